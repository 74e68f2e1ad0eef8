// The group `frame`: one picture of two dressed actors in a small lit set, pass by pass.
#include "scene.h"

#include <string.h>
#include <time.h>

enum { SECONDS = 60, PLAYHEAD = 58, ROUNDS = 9, MOST_PASSES = 32 };

// A courtyard under the scene's sun, with two shadowed spots.
static const char SET[] =
    "  local stone = { color = '#b8a890', roughness = 0.9 }\n"
    "  local function box(name, size, position)\n"
    "    stage:prop(name, { shape = 'box', size = size, position = position, material = stone })\n"
    "  end\n"
    "  box('ground', { 40, 0.2, 40 }, { 0, -0.09, 0 })\n"
    "  box('wall', { 16, 4, 0.3 }, { 0, 2, -5 })\n"
    "  box('bench', { 1.8, 0.45, 0.5 }, { 2.2, 0.225, -2 })\n"
    "  for i = 1, 6 do box('pillar' .. i, { 0.35, 3.2, 0.35 }, { 2 * i - 7, 1.6, -3.5 }) end\n"
    "  for i, x in ipairs({ -3, 3 }) do\n"
    "    stage:light('spot' .. i, { type = 'spot', position = { x, 3, 3 }, angle = 60,\n"
    "      direction = { -x, -2.5, -3 }, intensity = 20, range = 14, shadow = true })\n"
    "  end\n"
    "  stage:set({ environment = { 0.2, 0.24, 0.3 } })\n";

typedef struct Time {
    double passed, processor; ///< Milliseconds. The second is of all the driver's threads.
} Time;

/// Each pass at its best.
typedef struct Laps {
    const char *names[MOST_PASSES];
    Time best[MOST_PASSES], started;
    int next, count;
} Laps;

static Time now(void) {
    return (Time){clock_us(2) / 1000, 1000.0 * (double)clock() / CLOCKS_PER_SEC};
}

static void end_lap(void *context, const char *name) {
    Laps *laps = context;
    Time ended = now();
    Time lap = {ended.passed - laps->started.passed, ended.processor - laps->started.processor};
    if (laps->next < MOST_PASSES) {
        Time best = laps->next < laps->count ? laps->best[laps->next] : lap;
        laps->names[laps->next] = name;
        laps->best[laps->next++] =
            (Time){fmin(best.passed, lap.passed), fmin(best.processor, lap.processor)};
    }
    laps->started = ended;
}

static void time_picture(ScrimRenderer *renderer, const ScrimFrame *frame, bool penumbra,
                         Laps *laps, ScrimPicture *picture) {
    ScrimRenderOptions options = scrim_render_options_default();
    options.sub_samples = 1;
    options.penumbra = penumbra;
    // The frame is the same each time, though in a film the actors would move in the spots.
    options.shadow_atlas_cache = false;
    options.after_pass = end_lap;
    options.context = laps;
    laps->next = 0;
    laps->started = now();
    ScrimError error;
    if (!scrim_renderer_draw(renderer, frame, &options, picture, NULL, &error)) {
        give_up(&error);
    }
    laps->count = laps->next;
}

static Time time_of(const Laps *laps, const char *name) {
    Time sum = {0};
    for (int pass = 0; pass < laps->count; pass++) {
        if (!name || strcmp(laps->names[pass], name) == 0) {
            sum.passed += laps->best[pass].passed;
            sum.processor += laps->best[pass].processor;
        }
    }
    return sum;
}

static void report_laps(const Laps *with, const Laps *without) {
    for (int pass = 0; pass < with->count; pass++) {
        report(with->best[pass].passed, "frame_%s_ms", with->names[pass]);
    }
    report(time_of(with, NULL).passed, "frame_ms");
    report(time_of(with, NULL).processor, "frame_cpu_ms");
    Time quick = time_of(with, "mask"), slow = time_of(without, "mask");
    report(slow.passed, "no_penumbra_mask_ms");
    report(time_of(without, NULL).passed, "no_penumbra_frame_ms");
    report(100 * (1 - quick.passed / slow.passed), "penumbra_saving_percent");
    report(100 * (1 - quick.processor / slow.processor), "penumbra_cpu_saving_percent");
}

void bench_frame(void) {
    save_scene(SET);
    ScrimCutscene *cutscene = open_scene(SECONDS);
    ScrimError error;
    const ScrimFrame *frame = scrim_cutscene_frame(cutscene, PLAYHEAD, &error);
    ScrimRenderer *renderer = frame ? scrim_renderer_create(&error) : NULL;
    if (!renderer) {
        give_up(&error);
    }
    Laps with = {0}, without = {0};
    ScrimPicture picture = {0};
    for (int round = 0; round < ROUNDS; round++) {
        time_picture(renderer, frame, true, &with, &picture);
        time_picture(renderer, frame, false, &without, &picture);
    }
    report_laps(&with, &without);
    scrim_picture_free(&picture);
    scrim_renderer_destroy(renderer);
    scrim_cutscene_close(cutscene);
    remove_scene();
}
