#include "file/sections.h"
#include "lightmaps/atlas.h"

#include <scrim/frame/probes.h>

#include <stdio.h>
#include <string.h>

const Section SCRIM_BAKE_SECTIONS[SECTION_COUNT] = {
    [LIGHTMAP_SECTION] = {&scrim_lightmap_baker, offsetof(ScrimBake, lightmaps), 6},
    [PROBE_SECTION] = {&scrim_probe_baker, offsetof(ScrimBake, probes), 3},
    [REFLECTION_SECTION] = {&scrim_reflection_baker, offsetof(ScrimBake, reflections), 1},
    [VISIBLE_SECTION] = {&scrim_visible_set_baker, offsetof(ScrimBake, visible_set), 1},
};

bool scrim_bake_has(const ScrimBake *bake, const Section *section) {
    const void *member;
    memcpy(&member, (const char *)bake + section->member, sizeof member);
    return member != NULL;
}

void scrim_bake_drop(ScrimBake *bake, const Section *section) {
    const void *none = NULL;
    memcpy((char *)bake + section->member, &none, sizeof none);
}

/// Numbers the steps of all the bakers.
typedef struct Steps {
    const ScrimBakeOptions *options;
    const char *name;
    int number, count;
} Steps;

static bool show_step(void *context, const char *name, double share) {
    Steps *steps = context;
    steps->number += !steps->name || strcmp(steps->name, name) != 0;
    steps->name = name;
    char label[96];
    snprintf(label, sizeof label, "step %d of %d, %s", steps->number, steps->count, name);
    return steps->options->progress(steps->options->context, label, share);
}

static bool run_bakers(const ScrimBaking *baking, Steps *steps, ScrimStoredBake *stored,
                       ScrimError *error) {
    for (int index = 0; index < SECTION_COUNT; index++) {
        const Section *section = &SCRIM_BAKE_SECTIONS[index];
        stored->is_present[index] = section->baker->needs(&baking->settings).is_wanted;
        steps->count += stored->is_present[index] ? section->step_count : 0;
    }
    for (int index = 0; index < SECTION_COUNT; index++) {
        const Section *section = &SCRIM_BAKE_SECTIONS[index];
        if (stored->is_present[index]) {
            // A baker that finds nothing to do passes over its steps.
            int last_step = steps->number + section->step_count;
            if (!section->baker->bake(baking, &stored->bake, error)) {
                return false;
            }
            steps->number = last_step;
        }
    }
    scrim_bake_digest(baking->frame, &baking->settings, stored->inputs);
    return true;
}

bool scrim_bake_make(const ScrimFrame *frame, const ScrimBakeSettings *settings,
                     const ScrimBakeOptions *options, ScrimJobs *jobs, ScrimArena *arena,
                     ScrimBytes *contents, ScrimError *error) {
    if (!frame->set || frame->set->instance_count == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                          "there is nothing to bake: no prop has static = true at the start");
    }
    ScrimArena scratch = {0};
    ScrimAtlas atlas = {0};
    Steps steps = {.options = options};
    ScrimTracer *tracer = scrim_tracer_create(frame, settings->bounces, error);
    ScrimBaking baking = {.frame = frame,
                          .tracer = tracer,
                          .settings = *settings,
                          .quality = options->quality,
                          .jobs = jobs,
                          .arena = &scratch,
                          .atlas = &atlas,
                          .progress = options->progress ? show_step : NULL,
                          .context = &steps};
    ScrimStoredBake stored = {0};
    bool is_made = tracer &&
                   (!scrim_bounds_is_empty(scrim_tracer_bounds(tracer)) ||
                    SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                               "there is nothing to bake: no static prop has any size")) &&
                   run_bakers(&baking, &steps, &stored, error) &&
                   scrim_bake_write(&stored, arena, contents, error);
    scrim_tracer_destroy(tracer);
    scrim_arena_free(&atlas.scratch);
    scrim_arena_free(&scratch);
    return is_made;
}

/// From the mildest.
typedef enum Change { UNCHANGED, DAYLIGHT, SETTINGS, LIGHTS, MATERIALS, MISSING, SHAPES } Change;

static Change find_change(const Inputs *then, const Inputs *now) {
    return then->shapes != now->shapes         ? SHAPES
           : then->settings != now->settings   ? SETTINGS
           : then->materials != now->materials ? MATERIALS
           : then->lights != now->lights       ? LIGHTS
                                               : UNCHANGED;
}

static void append(ScrimBakeFit *fit, const char *text) {
    size_t used = strlen(fit->reason);
    snprintf(fit->reason + used, sizeof fit->reason - used, "%s", text);
}

/// Adds a clause such as "the lights have changed (kept as baked: lightmaps, probes)".
static void explain(ScrimBakeFit *fit, const Change *changes, Change change) {
    static const char *const CLAUSES[] = {
        [DAYLIGHT] = "a sun or the environment has changed (relit, but in their old pattern: ",
        [SETTINGS] = "the `bake` settings have changed (kept as baked: ",
        [LIGHTS] = "the lights or the environment have changed (kept as baked: ",
        [MATERIALS] = "materials have changed (kept as baked: ",
        [MISSING] = "more is asked for than it holds (missing: ",
        [SHAPES] = "static props have changed (not used: "};
    bool has_begun = false;
    for (int index = 0; index < SECTION_COUNT; index++) {
        if (changes[index] == change) {
            append(fit, !has_begun && fit->is_stale ? ", and " : "");
            append(fit, has_begun ? ", " : CLAUSES[change]);
            append(fit, SCRIM_BAKE_SECTIONS[index].baker->name);
            has_begun = fit->is_stale = true;
        }
    }
    append(fit, has_begun ? ")" : "");
}

/// Relit probes that are up to date show that only suns or the environment differ. They rescale
/// reflections and lightmaps of indirect light, and only the latter are the worse for it.
static void allow_for_relighting(const ScrimBake *bake, Change *changes) {
    if (!bake->probes || !bake->probes->is_relit || changes[PROBE_SECTION] != UNCHANGED) {
        return;
    }
    if (changes[REFLECTION_SECTION] == LIGHTS) {
        changes[REFLECTION_SECTION] = UNCHANGED;
    }
    if (changes[LIGHTMAP_SECTION] == LIGHTS && bake->lightmaps && !bake->lightmaps->holds_direct) {
        changes[LIGHTMAP_SECTION] = DAYLIGHT;
    }
}

ScrimBakeFit scrim_bake_fit(const ScrimStoredBake *stored, const ScrimFrame *frame,
                            const ScrimBakeSettings *settings) {
    ScrimBakeFit fit = {.bake = stored->bake};
    fit.bake.id = scrim_unique_id();
    fit.bake.set_version = frame->set ? frame->set->version : 0;
    Inputs now[SECTION_COUNT];
    scrim_bake_digest(frame, settings, now);
    Change changes[SECTION_COUNT];
    for (int index = 0; index < SECTION_COUNT; index++) {
        const Section *section = &SCRIM_BAKE_SECTIONS[index];
        bool is_wanted = section->baker->needs(settings).is_wanted;
        changes[index] = !is_wanted ? UNCHANGED
                         : stored->is_present[index]
                             ? find_change(&stored->inputs[index], &now[index])
                             : MISSING;
        if (!is_wanted || changes[index] == SHAPES) {
            scrim_bake_drop(&fit.bake, section);
        }
    }
    allow_for_relighting(&fit.bake, changes);
    for (int change = SHAPES; change > UNCHANGED; change--) {
        explain(&fit, changes, (Change)change);
    }
    return fit;
}
