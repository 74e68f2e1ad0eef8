// Baking and relighting the probes of a room, and of a town of 100,000 props, on one thread.
#include "bench.h"

#include <scrim/bake.h>
#include <scrim/frame/relight.h>
#include <scrim/frame/set.h>

#include <string.h>

enum { PROPS = 100000, HOUSES = 300, POINTS = 10000, TRIES = 5 };

typedef struct Layout {
    ScrimPlacement placements[1 + HOUSES + PROPS];
    int count;
    uint64_t random;
} Layout;

static void add_box(Layout *layout, ScrimVec3 centre, ScrimVec3 size) {
    layout->placements[layout->count] = (ScrimPlacement){
        .place = {scrim_basis_make(SCRIM_QUAT_IDENTITY, size), {centre.x, centre.y, centre.z}},
        .number = layout->count};
    layout->count++;
}

static ScrimVec3 anywhere(uint64_t *random, float reach, float height) {
    float x = 2 * (float)scrim_random_next(random) - 1,
          z = 2 * (float)scrim_random_next(random) - 1;
    return scrim_vec3(x * reach, height, z * reach);
}

/// 8 by 6 m, with a skylight.
static void lay_out_room(Layout *layout) {
    add_box(layout, scrim_vec3(0, -0.1f, 0), scrim_vec3(8.4f, 0.2f, 6.4f));
    for (int side = -1; side <= 1; side += 2) {
        add_box(layout, scrim_vec3(4.1f * (float)side, 1.5f, 0), scrim_vec3(0.2f, 3, 6.4f));
        add_box(layout, scrim_vec3(0, 1.5f, 3.1f * (float)side), scrim_vec3(8.4f, 3, 0.2f));
        add_box(layout, scrim_vec3(0, 3.1f, 1.9f * (float)side), scrim_vec3(8.4f, 0.2f, 2.6f));
    }
}

static void lay_out_town(Layout *layout) {
    add_box(layout, scrim_vec3(0, -0.5f, 0), scrim_vec3(220, 1, 220));
    for (int index = 0; index < HOUSES; index++) {
        add_box(layout, anywhere(&layout->random, 100, 3), scrim_vec3(5, 6, 5));
    }
    for (int index = 0; index < PROPS; index++) {
        add_box(layout, anywhere(&layout->random, 100, 0.15f), scrim_vec3(0.3f, 0.3f, 0.3f));
    }
}

static void time_relight(const char *name, const ScrimLightProbes *probes, float reach) {
    ScrimRelight relight = {0};
    if (!scrim_relight_begin(&relight, probes)) {
        give_up(&(ScrimError){SCRIM_ERROR_MEMORY, "out of memory"});
    }
    double least[3] = {INFINITY, INFINITY, INFINITY};
    for (int attempt = 0; attempt < TRIES; attempt++) {
        double marks[4] = {clock_us(1)};
        scrim_relight_shine(&relight, probes->daylight);
        marks[1] = clock_us(1);
        for (int index = 0; index < probes->mix_count; index++) {
            scrim_relight_mix(&relight, &probes->mixes[index]);
        }
        marks[2] = clock_us(1);
        uint64_t random = 0;
        for (int index = 0; index < POINTS; index++) {
            scrim_relight_point(
                &relight, SCRIM_PROPS_PROBES,
                scrim_double3_offset((ScrimDouble3){0}, anywhere(&random, reach, 1)));
        }
        marks[3] = clock_us(1);
        for (int step = 0; step < 3; step++) {
            least[step] = fmin(least[step], marks[step + 1] - marks[step]);
        }
    }
    report(least[0] / 1000, "probes.%s.relight_ms", name);
    report(least[1] / 1000, "probes.%s.instances_ms", name);
    report(least[2] / POINTS, "probes.%s.point_us", name);
    scrim_relight_free(&relight);
}

/// Notes when the probes were last worked on, which leaves out the visible set that follows them.
static bool note_progress(void *context, const char *step, double share) {
    (void)share;
    if (strstr(step, "probes")) {
        *(double *)context = clock_us(1);
    }
    return true;
}

static void measure(const char *name, void (*lay_out)(Layout *), float reach) {
    ScrimError error = {SCRIM_ERROR_MEMORY, "out of memory"};
    ScrimArena arena = {0};
    Layout *layout = SCRIM_NEW(&arena, Layout, 1);
    const ScrimMesh *box = scrim_mesh_box(&arena);
    if (!layout || !box) {
        give_up(&error);
    }
    lay_out(layout);
    ScrimMaterial material = scrim_material_default();
    material.color = scrim_vec3(0.6f, 0.6f, 0.6f);
    material.metallic = 0;
    ScrimSetLook look = scrim_set_look_plain(box, &material);
    ScrimFrame frame = {.set = scrim_set_create(&look, layout->placements, layout->count, &error),
                        .environment.color = {1, 1, 1}};
    ScrimLight sun = {.type = SCRIM_LIGHT_SUN,
                      .direction = {0.6f, -0.8f, 0},
                      .radiance = {3, 3, 3},
                      .shadow = true};
    frame.lights.items = &sun;
    frame.lights.count = 1;
    ScrimBakeSettings settings = SCRIM_BAKE_DEFAULTS;
    settings.lightmaps = SCRIM_LIGHTMAPS_NONE;
    settings.reflections = false;
    ScrimBytes contents;
    double start = clock_us(1), end = start;
    ScrimBakeOptions options = {SCRIM_BAKE_GOOD, note_progress, &end};
    if (!frame.set ||
        !scrim_bake_make(&frame, &settings, &options, NULL, &arena, &contents, &error)) {
        give_up(&error);
    }
    report((end - start) / 1e6, "probes.%s.bake_s", name);
    const ScrimStoredBake *stored = scrim_bake_read(contents, &arena, &error);
    if (!stored) {
        give_up(&error);
    }
    const ScrimLightProbes *probes = scrim_bake_fit(stored, &frame, &settings).bake.probes;
    report(probes->probe_count, "probes.%s.probes", name);
    report(probes->surfel_count, "probes.%s.surfels", name);
    report((double)contents.size / 1e6, "probes.%s.file_mb", name);
    time_relight(name, probes, reach);
    scrim_set_release(frame.set);
    scrim_arena_free(&arena);
}

void bench_probes(void) {
    measure("room", lay_out_room, 4);
    measure("town", lay_out_town, 100);
}
