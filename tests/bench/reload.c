// The group `reload`: saves, seeks and memory, in a scene of two dressed actors.
#include "scene.h"

#include <scrim/host/reload.h>

#include <malloc.h>
#include <stdlib.h>

enum { SECONDS = 60, PLAYHEAD = 58 * SCRIM_TICKS_PER_SECOND, LONG_SECONDS = 600 };
enum { EDIT_COUNT = 20, SEEK_COUNT = 200, SEEK_TRIES = 3, RELOAD_COUNT = 1000, ROUND = 20 };
enum { THREADS = 1 };

static ScrimError error;

static void must(bool is_well) {
    if (!is_well) {
        give_up(&error);
    }
}

static void get_ready_to_draw(ScrimCutscene *cutscene, int tick) {
    must(scrim_cutscene_frame(cutscene, scrim_seconds_from_ticks(tick), &error) != NULL);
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
            save_broken_timeline();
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
    save_scene("");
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
    remove_scene();
}
