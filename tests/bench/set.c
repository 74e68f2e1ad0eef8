// The group `set`: what a frame of many static props costs the CPU, from the script to the driver.
#include "null_driver.h"

#include <scrim/host.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { FRAMES_PER_SECOND = 30, FRAMES = 60, ROUNDS = 5 };

/// It takes the count. The ground is the same for both, so ten times as many props are in view.
#define SCRIPT                                                                                     \
    "local scrim = require('scrim')\n"                                                             \
    "return function(stage)\n"                                                                     \
    "  stage:set({ environment = { 0.2, 0.25, 0.3 } })\n"                                          \
    "  stage:light('sun', { type = 'sun', direction = { 0.6, -1, -0.4 }, intensity = 3 })\n"       \
    "  for i = 1, %d do\n"                                                                         \
    "    local kind = i %% 50\n"                                                                   \
    "    stage:prop('p' .. i, { shape = kind < 25 and 'box' or 'sphere', static = true,\n"         \
    "      material = { color = { kind / 50, 0.5, 0.5 } }, rotation = { 0, i, 0 },\n"              \
    "      position = { math.random() * 800 - 400, 0.5, math.random() * 800 - 400 } })\n"          \
    "  end\n"                                                                                      \
    "  stage:play(scrim.timeline({ scrim.clip.shot({ duration = 20, look_at = { 0, 0, 0 },\n"      \
    "    position = scrim.keys({ { 0, { -100, 8, 60 } }, { 20, { 100, 8, 60 } } }) }) }))\n"       \
    "end\n"

/// Of all of the process's threads.
static double processor_us(void) {
    return 1e6 * (double)clock() / CLOCKS_PER_SEC;
}

static ScrimCutscene *open_set(int count) {
    ScrimError error;
    char path[] = "/tmp/scrim-bench-XXXXXX";
    int file = mkstemp(path);
    if (file < 0 || dprintf(file, SCRIPT, count) < 0 || close(file) != 0) {
        scrim_error_set(&error, SCRIM_ERROR_FILE, "cannot write %s", path);
        give_up(&error);
    }
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    ScrimCutscene *cutscene = scrim_cutscene_open(path, &options, &error);
    remove(path);
    if (!cutscene) {
        give_up(&error);
    }
    return cutscene;
}

/// The mean of this many frames. The picture is tiny, since reading it back is work for the CPU
/// that would hide the set's.
static double time_frames(ScrimCutscene *cutscene, int first, int count, ScrimPicture *picture) {
    ScrimRenderOptions options = scrim_render_options_default();
    options.width = 64;
    options.height = 36;
    options.sub_samples = 1;
    double started = processor_us();
    for (int frame = first; frame < first + count; frame++) {
        ScrimError error;
        if (!scrim_cutscene_render(cutscene, (double)frame / FRAMES_PER_SECOND, &options, picture,
                                   &error)) {
            give_up(&error);
        }
    }
    return (processor_us() - started) / count;
}

static double time_set(int thousands) {
    ScrimPicture picture = {0};
    double started = processor_us(), best = INFINITY;
    ScrimCutscene *cutscene = open_set(1000 * thousands);
    report((processor_us() - started) / 1000, "set_%dk_open_ms", thousands);
    report(time_frames(cutscene, 0, 1, &picture) / 1000, "set_%dk_first_frame_ms", thousands);
    for (int round = 0; round < ROUNDS; round++) {
        best = fmin(best, time_frames(cutscene, 1 + round * FRAMES, FRAMES, &picture));
    }
    report(best, "set_%dk_us", thousands);
    scrim_picture_free(&picture);
    scrim_cutscene_close(cutscene);
    return best;
}

void bench_set(void) {
    if (runs_on_null_driver("set")) {
        double few = time_set(10);
        report(time_set(100) / few, "set_ratio");
    }
}
