// The group `reload`: saves, seeks and memory, in a scene of two dressed actors.
#include "bench.h"

#include <scrim/host/reload.h>

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS = 60, PLAYHEAD = 58 * SCRIM_TICKS_PER_SECOND, LONG_SECONDS = 600 };
enum { EDIT_COUNT = 20, SEEK_COUNT = 200, SEEK_TRIES = 3, RELOAD_COUNT = 1000, ROUND = 20 };
enum { THREADS = 1 };

static const char SCRIPT[] =
    "return function(stage)\n"
    "  stage:prop('floor', { shape = 'box', size = { 20, 0.2, 20 }, position = { 0, -0.1, 0 },\n"
    "    collide = true })\n"
    "  stage:prop('sign', { model = 'sign.gltf', position = { 0, 2, -3 } })\n"
    "  stage:light('sun', { type = 'sun', direction = { -1, -1, -0.4 }, intensity = 3 })\n"
    "  stage:light('lamp', { type = 'point', position = { 1, 2, 1 } })\n"
    "  local mira = stage:actor('mira', { figure = { hair = 'close' }, position = { -1, 0, 0 } })\n"
    "  mira:wear('skirt', { garment = 'skirt' })\n"
    "  mira:wear('hair', { garment = 'ponytail' })\n"
    "  local ren = stage:actor('ren', { figure = { body = 'man' }, position = { 1, 0, 0 } })\n"
    "  ren:wear('cape', { garment = 'cape' })\n"
    "  stage:play('timeline.lua'):wait()\n"
    "end\n";

/// It takes the length in seconds, the lamp's intensity and the lens.
#define TIMELINE                                                                                   \
    "local scrim = require('scrim')\n"                                                             \
    "local clip, length, lamp, lens = scrim.clip, %d, %d, %d\n"                                    \
    "local clips = {\n"                                                                            \
    "  clip.set({ at = 0, target = 'lamp', intensity = lamp }),\n"                                 \
    "  clip.wind({ at = 0, direction = { 1, 0, 0 }, speed = 3, turbulence = 0.5 }),\n"             \
    "}\n"                                                                                          \
    "local motions = { 'walk', 'turn', 'idle' }\n"                                                 \
    "for beat = 0, length / 4 - 1 do\n"                                                            \
    "  for number, actor in ipairs({ 'mira', 'ren' }) do\n"                                        \
    "    local motion = motions[(beat + number) %% 3 + 1]\n"                                       \
    "    clips[#clips + 1] = clip.animate({ at = 4 * beat, duration = 4.5, target = actor,\n"      \
    "      animation = motion, loop = motion ~= 'turn', root_motion = true, blend = 0.5 })\n"      \
    "  end\n"                                                                                      \
    "  clips[#clips + 1] = clip.shot({ at = 4 * beat, position = { beat %% 3, 1.5, 6 },\n"         \
    "    look_at = beat %% 2 == 0 and 'mira/chest' or 'ren/chest', lens = lens })\n"               \
    "end\n"                                                                                        \
    "return scrim.timeline(clips)\n"

/// A triangle, whose corners are in sign.bin.
static const char SIGN[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
    "\"buffers\":[{\"uri\":\"sign.bin\",\"byteLength\":36}]}";

enum { SCENE_FILE, TIMELINE_FILE, SIGN_FILE, CORNERS_FILE, FILE_COUNT };
static const char *const FILE_NAMES[] = {"scene.lua", "timeline.lua", "sign.gltf", "sign.bin"};

static const char FOLDER_PATTERN[] = "/tmp/scrim-bench-XXXXXX";

static char folder[sizeof FOLDER_PATTERN];
static ScrimError error;

static void must(bool is_well) {
    if (!is_well) {
        give_up(&error);
    }
}

/// It lasts until the next call.
static const char *path_of(int file) {
    static char path[sizeof folder + 32];
    snprintf(path, sizeof path, "%s/%s", folder, FILE_NAMES[file]);
    return path;
}

static void save(int file, const void *bytes, size_t size) {
    FILE *stream = fopen(path_of(file), "wb");
    must((stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0) ||
         SCRIM_FAIL(&error, SCRIM_ERROR_FILE, "cannot write %s", path_of(file)));
}

static void save_timeline(int seconds, int lamp, int lens) {
    char text[sizeof TIMELINE + 32];
    save(TIMELINE_FILE, text, (size_t)snprintf(text, sizeof text, TIMELINE, seconds, lamp, lens));
}

static void save_corners(int height, bool is_whole) {
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, (float)height, 0};
    save(CORNERS_FILE, corners, is_whole ? sizeof corners : sizeof corners / 2);
}

static void get_ready_to_draw(ScrimCutscene *cutscene, int tick) {
    must(scrim_cutscene_frame(cutscene, scrim_seconds_from_ticks(tick), &error) != NULL);
}

static ScrimCutscene *open_scene(int seconds) {
    save_timeline(seconds, 1, 35);
    save_corners(1, true);
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    options.threads = THREADS;
    ScrimCutscene *cutscene = scrim_cutscene_open(path_of(SCENE_FILE), &options, &error);
    must(cutscene != NULL);
    return cutscene;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// Lighting and camera edits in turn, each from the save to the frame.
static void time_edits(ScrimCutscene *cutscene) {
    double times[EDIT_COUNT];
    for (int edit = 0; edit < EDIT_COUNT; edit++) {
        save_timeline(SECONDS, 2 + edit / 2, 35 + (edit + 1) / 2);
        double start = clock_us(THREADS);
        must(scrim_cutscene_reload(cutscene, NULL, &error));
        get_ready_to_draw(cutscene, PLAYHEAD);
        times[edit] = (clock_us(THREADS) - start) / 1000;
    }
    qsort(times, EDIT_COUNT, sizeof *times, compare_times);
    report(times[EDIT_COUNT / 2], "reload_ms");
    report(times[EDIT_COUNT - 1], "reload_worst_ms");
}

/// The worst of many jumps. Each counts at its best of a few passes, which leaves out the noise of
/// other programs but no slow place.
static double time_seeks(ScrimCutscene *cutscene, int last_tick) {
    double times[SEEK_COUNT];
    for (int pass = 0; pass < SEEK_TRIES; pass++) {
        uint64_t seed = 1;
        for (int seek = 0; seek < SEEK_COUNT; seek++) {
            double start = clock_us(THREADS);
            get_ready_to_draw(cutscene, (int)(scrim_random_next(&seed) * last_tick));
            double time = (clock_us(THREADS) - start) / 1000;
            times[seek] = pass == 0 ? time : fmin(times[seek], time);
        }
    }
    qsort(times, SEEK_COUNT, sizeof *times, compare_times);
    return times[SEEK_COUNT - 1];
}

/// All that the C library has handed out, so Lua's memory too.
static double heap_megabytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return ldexp((double)(heap.uordblks + heap.hblkhd), -20);
}

/// In each five saves: two edits, a broken timeline, a half-written model and a changed one.
static void watch_memory(ScrimCutscene *cutscene) {
    double early = 0;
    for (int count = 0; count < RELOAD_COUNT + ROUND; count++) {
        int turn = count % 5;
        early = count == ROUND ? heap_megabytes() : early;
        save_timeline(SECONDS, count, 20 + count % 60);
        save_corners(1 + (count + 1) / 5, turn != 3);
        if (turn == 2) {
            save(TIMELINE_FILE, "return {{", strlen("return {{"));
        }
        must(scrim_cutscene_reload(cutscene, NULL, &error) || turn == 2 || turn == 3);
        get_ready_to_draw(cutscene, PLAYHEAD);
    }
    report(early, "reload_heap_mb");
    report(heap_megabytes() - early, "reload_growth_mb");
}

static double checkpoint_megabytes(ScrimCutscene *cutscene) {
    return ldexp((double)scrim_stage_stats(scrim_cutscene_stage(cutscene)).checkpoint_bytes, -20);
}

static void play_long_scene(void) {
    ScrimCutscene *cutscene = open_scene(LONG_SECONDS);
    double most = 0;
    for (int second = 0; second <= LONG_SECONDS; second++) {
        get_ready_to_draw(cutscene, second * SCRIM_TICKS_PER_SECOND);
        most = fmax(most, checkpoint_megabytes(cutscene));
    }
    report(most, "long_checkpoints_mb");
    report(ldexp((double)scrim_cutscene_options_default().checkpoint_budget, -20),
           "checkpoint_budget_mb");
    report(time_seeks(cutscene, LONG_SECONDS * SCRIM_TICKS_PER_SECOND), "long_seek_ms");
    scrim_cutscene_close(cutscene);
}

void bench_reload(void) {
    must(mkdtemp(memcpy(folder, FOLDER_PATTERN, sizeof folder)) ||
         SCRIM_FAIL(&error, SCRIM_ERROR_FILE, "cannot make %s", folder));
    save(SCENE_FILE, SCRIPT, strlen(SCRIPT));
    save(SIGN_FILE, SIGN, strlen(SIGN));
    double start = clock_us(THREADS);
    ScrimCutscene *cutscene = open_scene(SECONDS);
    get_ready_to_draw(cutscene, PLAYHEAD);
    report((clock_us(THREADS) - start) / 1000, "cold_start_ms");
    get_ready_to_draw(cutscene, SECONDS * SCRIM_TICKS_PER_SECOND);
    report(checkpoint_megabytes(cutscene), "checkpoints_mb");
    get_ready_to_draw(cutscene, PLAYHEAD);
    time_edits(cutscene);
    report(time_seeks(cutscene, SECONDS * SCRIM_TICKS_PER_SECOND), "seek_ms");
    get_ready_to_draw(cutscene, PLAYHEAD);
    watch_memory(cutscene);
    scrim_cutscene_close(cutscene);
    play_long_scene();
    for (int file = 0; file < FILE_COUNT; file++) {
        remove(path_of(file));
    }
    rmdir(folder);
}
