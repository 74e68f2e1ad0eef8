// The group `set`: what a frame of many static props costs the CPU, from the script to the driver.
#include "null_driver.h"

#include <scrim/host.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { FRAMES_PER_SECOND = 30, FRAMES = 30, ROUNDS = 20 };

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

/// The mean of a run of frames. The picture is tiny, since reading it back is work for the CPU
/// that would hide the set's.
static double time_frames(ScrimCutscene *cutscene, int first, ScrimPicture *picture) {
    ScrimRenderOptions options = scrim_render_options_default();
    options.width = 64;
    options.height = 36;
    options.sub_samples = 1;
    double started = processor_us();
    for (int frame = first; frame < first + FRAMES; frame++) {
        ScrimError error;
        if (!scrim_cutscene_render(cutscene, (double)frame / FRAMES_PER_SECOND, &options, picture,
                                   &error)) {
            give_up(&error);
        }
    }
    return (processor_us() - started) / FRAMES;
}

/// The two take turns, so that whatever else the machine is doing weighs on both.
void bench_set(void) {
    if (!runs_on_null_driver("set")) {
        return;
    }
    static const int THOUSANDS[] = {10, 100};
    ScrimCutscene *cutscenes[2];
    ScrimPicture picture = {0};
    double best[] = {INFINITY, INFINITY};
    for (int size = 0; size < 2; size++) {
        double started = processor_us();
        cutscenes[size] = open_set(1000 * THOUSANDS[size]);
        double opened = processor_us();
        ScrimError error;
        if (!scrim_cutscene_frame(cutscenes[size], 0, &error)) {
            give_up(&error);
        }
        report((processor_us() - opened) / 1000, "set_%dk_build_ms", THOUSANDS[size]);
        report((opened - started) / 1000, "set_%dk_open_ms", THOUSANDS[size]);
    }
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        int size = turn % 2;
        best[size] = fmin(best[size], time_frames(cutscenes[size], turn / 2 * FRAMES, &picture));
    }
    for (int size = 0; size < 2; size++) {
        report(best[size], "set_%dk_us", THOUSANDS[size]);
        scrim_cutscene_close(cutscenes[size]);
    }
    report(best[1] / best[0], "set_ratio");
    scrim_picture_free(&picture);
}
