// Times the renderer's opaque pass, which is the one that binds most for each draw.
#include "draws/draws.h"
#include "null_driver.h"

#include <scrim/render.h>

#include <string.h>

enum { OBJECTS = 5000, MATERIALS = 500, COLUMNS = 100 };

typedef struct Times {
    double last; ///< When the last pass ended.
    double opaque, frame;
} Times;

// Neighbours differ in material, as they would in a set that nobody has sorted.
static void add_objects(ScrimFrame *frame, ScrimArena *arena) {
    for (int index = 0; index < OBJECTS; index++) {
        int row = index / COLUMNS, column = index % COLUMNS;
        ScrimDraw draw = {
            .id = index + 1,
            .mesh = scrim_mesh_box(arena),
            .material = scrim_material_default(),
            .place = {scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(0.05f, 0.05f, 0.05f)),
                      {column * 0.1 - 5, row * 0.1 - 2.5, -20}},
            .lighting = -1};
        draw.material.color.x = (float)(index % MATERIALS) / MATERIALS;
        draw.material.metallic = 0;
        if (!draw.mesh || !SCRIM_PUSH(frame->draws, draw)) {
            ScrimError error;
            (void)SCRIM_FAIL_MEMORY(&error);
            give_up(&error);
        }
    }
}

static void after_pass(void *context, const char *name) {
    Times *times = context;
    double now = clock_us(1);
    if (strcmp(name, "opaque") == 0) {
        times->opaque = fmin(times->opaque, now - times->last);
    }
    times->last = now;
}

static Times time_renderer(ScrimFrame *frame, bool multi_draw, ScrimRenderStats *stats) {
    Times times = {.opaque = INFINITY, .frame = INFINITY};
    ScrimRenderOptions options = scrim_render_options_default();
    options.width = 160;
    options.height = 90;
    options.quality = SCRIM_QUALITY_DRAFT;
    options.multi_draw = multi_draw;
    options.after_pass = after_pass;
    options.context = &times;
    ScrimError error;
    ScrimPicture picture = {0};
    ScrimRenderer *renderer = scrim_renderer_create(&error);
    for (int run = 0; run < DRAWS_RUNS; run++) {
        frame->camera.position.x = 0.01 * run;
        double start = clock_us(1);
        if (!renderer || !scrim_renderer_draw(renderer, frame, &options, &picture, stats, &error)) {
            give_up(&error);
        }
        times.frame = fmin(times.frame, clock_us(1) - start);
    }
    scrim_renderer_destroy(renderer);
    scrim_picture_free(&picture);
    return times;
}

void bench_draws(void) {
    if (!runs_on_null_driver("draws")) {
        return;
    }
    ScrimArena arena = {0};
    ScrimFrame frame = {.camera = {.rotation = SCRIM_QUAT_IDENTITY, .lens = 50, .subject = 20},
                        .environment.color = {1, 1, 1}};
    add_objects(&frame, &arena);
    ScrimRenderStats stats;
    Times merged = time_renderer(&frame, true, &stats);
    report(merged.opaque, "draws_us");
    report(time_plain_draws(&frame), "plain_draws_us");
    report(stats.instances, "draws_objects");
    report(stats.driver_calls, "draws_frame_calls");
    report(merged.frame, "draws_frame_us");
    report(time_renderer(&frame, false, &stats).opaque, "draws_one_by_one_us");
    scrim_frame_free(&frame);
    scrim_arena_free(&arena);
}
