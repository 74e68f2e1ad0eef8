#include "internal.h"
#include "sets/statics.h"

#include <string.h>
#include <unistd.h>

/// Where the author last set a member of BakeValues.
static ScrimSource source_of(const Scene *scene, size_t member) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = cues.count - 1; index >= 0; index--) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        if (cue->kind == SCRIM_CLIP_SET &&
            scrim_settings_find(cue->settings, offsetof(ObjectValues, stage.bake) + member)) {
            return cue->source;
        }
    }
    return (ScrimSource){0};
}

/// Where an actor stands must not matter to a bake, so a lamp that one carries is left out.
static bool leaves_out_lamps_of(Scene *scene, int object) {
    const Object *record = scrim_scene_record(scene, object);
    return (record->kind == SCRIM_OBJECT_LIGHT && !record->values.light.baked) ||
           record->kind == SCRIM_OBJECT_ACTOR || scrim_scene_actor_above(scene, object) >= 0;
}

static void mark_unbaked_lamps(Scene *scene, ScrimFrame *frame) {
    for (int index = 0; index < frame->lights.count; index++) {
        ScrimLight *light = &frame->lights.items[index];
        int object = (int)(light->id >> 32);
        light->is_unbaked = light->type != SCRIM_LIGHT_SUN && !light->is_extra &&
                            object > STAGE_OBJECT && object < scene->progress.object_count &&
                            leaves_out_lamps_of(scene, object);
    }
}

void scrim_describe_bake(ScrimStage *stage, ScrimFrame *frame) {
    frame->bake = stage->baked.bake;
    if (frame->bake) {
        mark_unbaked_lamps(&stage->scene, frame);
        scrim_stage_watch_lamps(stage, frame);
    }
}

/// Just the set and the light, which need no cloth to be solved.
static bool describe_inputs(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    frame->camera.rotation = SCRIM_QUAT_IDENTITY;
    if (!scrim_describe_lights(stage, frame, error) || !scrim_describe_set(stage, frame, error)) {
        return false;
    }
    mark_unbaked_lamps(&stage->scene, frame);
    return true;
}

static bool adopt(Baked *baked, ScrimBytes contents, const ScrimFrame *frame, ScrimBakeFit *fit,
                  ScrimError *error) {
    const ScrimStoredBake *stored = scrim_bake_read(contents, &baked->arena, error);
    if (!stored) {
        return false;
    }
    *fit = scrim_bake_fit(stored, frame, &baked->settings);
    const ScrimBake *bake = scrim_arena_copy(&baked->arena, &fit->bake, 1, sizeof fit->bake);
    if (!bake || !scrim_baked_keep_lamps(baked, frame)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    baked->bake = bake;
    baked->status = fit->is_stale ? SCRIM_BAKE_STALE : SCRIM_BAKE_FRESH;
    return true;
}

static bool load(ScrimStage *stage, ScrimError *error) {
    Baked *baked = &stage->baked;
    ScrimArena scratch = {0};
    ScrimFrame frame = {0};
    ScrimBytes contents;
    ScrimBakeFit fit = {0};
    bool is_well = describe_inputs(stage, &frame, error) &&
                   scrim_file_read(baked->path, SCRIM_BAKE_MAX_BYTES, &scratch, &contents, error);
    if (is_well && !(is_well = adopt(baked, contents, &frame, &fit, error))) {
        scrim_error_prefix(error, "%s: ", baked->path);
        scrim_error_append(error, "; run `scrim bake` to replace it");
    }
    if (fit.is_stale) {
        scrim_report(scrim_assets_warnings(stage->options.assets),
                     "%s is stale: %s; run `scrim bake` again", baked->path, fit.reason);
    }
    scrim_frame_free(&frame);
    scrim_arena_free(&scratch);
    return is_well;
}

static bool choose_path(ScrimStage *stage, const char *named, ScrimError *error) {
    const char *script = stage->options.script_path;
    Baked *baked = &stage->baked;
    if (named && !scrim_path_has_extension(named, ".bake")) {
        scrim_error_set(error, SCRIM_ERROR_VALUE, "bake.file must end with .bake, but is %s",
                        named);
        scrim_error_locate(error, source_of(&stage->scene, offsetof(BakeValues, file)));
        return false;
    }
    if (named || !script) {
        baked->path = named;
        return true;
    }
    size_t stem = strlen(script) - (scrim_path_has_extension(script, ".lua") ? strlen(".lua") : 0);
    baked->path = scrim_arena_format(&baked->arena, "%.*s.bake", (int)stem, script);
    return baked->path || SCRIM_FAIL_MEMORY(error);
}

bool scrim_stage_open_bake(ScrimStage *stage, ScrimError *error) {
    Baked *baked = &stage->baked;
    BakeValues values = scrim_scene_values(&stage->scene, STAGE_OBJECT)->values.stage.bake;
    if (!scrim_bake_values_read(&values, &baked->settings, error)) {
        scrim_error_locate(error, source_of(&stage->scene, offsetof(BakeValues, reflections)));
        return false;
    }
    if (!choose_path(stage, values.file, error)) {
        return false;
    }
    baked->is_enabled = values.enabled;
    if (!values.enabled || !baked->path || stage->options.ignores_bake ||
        !scrim_scene_statics_key(&stage->scene)) {
        return true;
    }
    if (access(baked->path, F_OK) == 0) {
        return load(stage, error);
    }
    // So that the first bake sets off a reload too.
    scrim_file_note(baked->path);
    if (values.file) {
        scrim_report(scrim_assets_warnings(stage->options.assets),
                     "%s does not exist yet; `scrim bake` makes it", baked->path);
    }
    return true;
}

ScrimBakeStatus scrim_stage_bake_status(const ScrimStage *stage) {
    return stage->baked.status;
}

const char *scrim_stage_bake_path(const ScrimStage *stage) {
    return stage->baked.path;
}

/// A bake may take minutes, so a folder that will refuse it is found out first.
static bool check_writable(const char *path, ScrimArena *arena, ScrimError *error) {
    const char *draft = scrim_file_draft(path, arena, error);
    if (draft) {
        unlink(draft);
    }
    return draft != NULL;
}

bool scrim_stage_bake(ScrimStage *stage, const ScrimBakeOptions *options, const char *path,
                      ScrimError *error) {
    if (stage->is_directing || stage->visited < 0 || stage->scene.tick != 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "a stage is baked from outside, at its start");
    }
    Baked *baked = &stage->baked;
    if (!baked->is_enabled) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                          "there is nothing to bake: the script has set bake = false");
    }
    ScrimArena scratch = {0};
    ScrimFrame frame = {0};
    ScrimBytes contents;
    ScrimBakeFit fit;
    bool is_well = (!path || check_writable(path, &scratch, error)) &&
                   describe_inputs(stage, &frame, error) &&
                   scrim_bake_make(&frame, &baked->settings, options, stage->options.jobs, &scratch,
                                   &contents, error) &&
                   adopt(baked, contents, &frame, &fit, error) &&
                   (!path || scrim_file_write(path, contents.data, contents.size, error));
    scrim_frame_free(&frame);
    scrim_arena_free(&scratch);
    return is_well;
}
