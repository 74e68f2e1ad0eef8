// Runs a workload as an author's cutscene: a script with a key on every tick, through the host.
#include "bench.h"
#include "workload.h"

#include <scrim/host.h>
#include <scrim/stage.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void put_point(FILE *script, Point point) {
    fprintf(script, "{ %.17g, %.17g, %.17g }", point.x, point.y, point.z);
}

static void put_cloth(FILE *script, const Workload *workload) {
    fprintf(script,
            "stage:cloth('cloth', { parent = 'root', links = '%s', density = %.17g, bend = %g,\n"
            "damping = %g, radius = %g, friction = %g, warm_up = 0, strands = { {",
            workload->is_ring ? "ring" : "none", DENSITY, BEND_STIFFNESS, DAMPING, POINT_RADIUS,
            FRICTION);
    for (int index = 0; index < POINT_COUNT; index++) {
        fputs(index == 0 ? "" : index % workload->strand_length ? ", " : "},\n{", script);
        put_point(script, workload->points[index]);
    }
    fputs("} } })\n", script);
}

static void put_keys(FILE *script, const char *field, const Point *values) {
    fprintf(script, "%s = scrim.keys({\n", field);
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        fprintf(script, "{ %d / %d, ", tick, SCRIM_TICKS_PER_SECOND);
        put_point(script, values[tick]);
        fputs(" },\n", script);
    }
    fputs("}),\n", script);
}

static void put_clips(FILE *script, const Workload *workload) {
    Point first[LAST_TICK + 1], second[LAST_TICK + 1];
    for (int capsule = -1; capsule < workload->capsule_count; capsule++) {
        bool is_root = capsule < 0;
        for (int tick = 0; tick <= LAST_TICK; tick++) {
            const Moment *moment = &workload->moments[tick];
            Point turn = {0, moment->yaw / SCRIM_RADIANS_PER_DEGREE, 0};
            first[tick] = is_root ? moment->centre : moment->capsules[capsule].from;
            second[tick] = is_root ? turn : moment->capsules[capsule].to;
        }
        fprintf(script,
                is_root ? "scrim.clip.set({ target = 'root',\n"
                        : "scrim.clip.set({ target = 'capsule%d',\n",
                capsule);
        put_keys(script, is_root ? "position" : "from", first);
        put_keys(script, is_root ? "rotation" : "to", second);
        fputs("}),\n", script);
    }
}

static void put_script(FILE *script, const Workload *workload, bool has_cloth) {
    fprintf(script,
            "local scrim = require('scrim')\nreturn function(stage)\n"
            "stage:set({ substeps = %d })\nstage:node('root', {})\n",
            SUBSTEPS);
    for (int index = 0; index < workload->capsule_count; index++) {
        fprintf(script, "stage:collider('capsule%d', { shape = 'capsule', radius = %g })\n", index,
                workload->moments[0].capsules[index].radius);
    }
    fputs("stage:play(scrim.timeline({\n", script);
    put_clips(script, workload);
    if (workload->blend_tick > 0) {
        fprintf(script, "scrim.clip.blend_pose({ target = 'cloth', at = %d / %d }),\n",
                workload->blend_tick, SCRIM_TICKS_PER_SECOND);
    }
    fputs("}))\n", script);
    if (has_cloth) {
        put_cloth(script, workload);
    }
    fputs("end\n", script);
}

static ScrimCutscene *open_cutscene(const Workload *workload, int threads, bool has_cloth) {
    char path[] = P_tmpdir "/scrim-bench-XXXXXX";
    ScrimError error = {SCRIM_ERROR_FILE, "cannot write a script in " P_tmpdir};
    FILE *script = fdopen(mkstemp(path), "w");
    if (!script) {
        give_up(&error);
    }
    put_script(script, workload, has_cloth);
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    options.threads = threads;
    options.history = false;
    ScrimCutscene *cutscene =
        fclose(script) == 0 ? scrim_cutscene_open(path, &options, &error) : NULL;
    unlink(path);
    if (!cutscene) {
        give_up(&error);
    }
    return cutscene;
}

static void *open_run(const Workload *workload, int threads) {
    return open_cutscene(workload, threads, true);
}

/// A cloth picks its code path when it is made.
static void *open_scalar_run(const Workload *workload, int threads) {
    char chosen[64];
    const char *variable = getenv("SCRIM_ISA");
    snprintf(chosen, sizeof chosen, "%s", variable ? variable : "");
    setenv("SCRIM_ISA", "scalar", true);
    void *run = open_run(workload, threads);
    setenv("SCRIM_ISA", chosen, true);
    return run;
}

/// Cloth is solved only when it is read, as here.
static const ScrimCloth *read_cloth(ScrimStage *stage) {
    ScrimError error;
    const ScrimCloth *cloth = scrim_stage_cloth(stage, scrim_stage_find(stage, "cloth"), &error);
    if (!cloth) {
        give_up(&error);
    }
    return cloth;
}

static void run_to(void *run, int last) {
    ScrimStage *stage = scrim_cutscene_stage(run);
    for (int tick = scrim_stage_tick(stage) + 1; tick <= last; tick++) {
        ScrimError error;
        if (!scrim_cutscene_seek(run, tick, &error)) {
            give_up(&error);
        }
        if (scrim_stage_find(stage, "cloth") >= 0) {
            read_cloth(stage);
        }
    }
}

static void read_points(void *run, Point *points) {
    ScrimStage *stage = scrim_cutscene_stage(run);
    const ScrimCloth *cloth = read_cloth(stage);
    int length = scrim_stage_cloth_shape(stage, scrim_stage_find(stage, "cloth"))->point_counts[0];
    for (int index = 0; index < POINT_COUNT; index++) {
        ScrimDouble3 point = scrim_cloth_point(cloth, index / length, index % length);
        points[index] = (Point){point.x, point.y, point.z};
    }
}

static void close_run(void *run) {
    scrim_cutscene_close(run);
}

const ClothDriver SCRIM_DRIVER = {open_run, run_to, read_points, close_run};
const ClothDriver SCRIM_SCALAR_DRIVER = {open_scalar_run, run_to, read_points, close_run};

double measure_cloth_bytes(const Workload *workload) {
    double bytes[2];
    count_memory();
    for (int has_cloth = 0; has_cloth < 2; has_cloth++) {
        ScrimCutscene *cutscene = open_cutscene(workload, 1, has_cloth);
        run_to(cutscene, LAST_TICK);
        bytes[has_cloth] = (double)counted_bytes();
        scrim_cutscene_close(cutscene);
    }
    stop_counting_memory();
    return bytes[1] - bytes[0];
}
