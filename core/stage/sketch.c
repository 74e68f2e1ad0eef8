// The lines of the cloth's debug view.
#include "guides/guides.h"

static const ScrimLine OBSTACLE_STYLE = {.color = {1, 0.4f, 0.05f, 1}, .width = 2};

/// They stand out from a body's many colliders, and show even if they affect no cloth.
static void sketch_obstacles(const Solver *solver, Sketching *sketching) {
    sketching->style = OBSTACLE_STYLE;
    for (int index = 0; index < solver->obstacles.count; index++) {
        const ScrimClothCollider *collider = &solver->obstacles.items[index].collider;
        sketching->style.width = collider->surface ? 1 : OBSTACLE_STYLE.width;
        scrim_cloth_sketch_collider(collider, collider->position, 1, scrim_sketch_pen(sketching));
    }
}

bool scrim_stage_sketch(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    Sketching sketching = {stage, frame, .has_room = true, .error = error};
    frame->lines.count = 0;
    if (!scrim_solver_seek(&stage->solver, stage->scene.tick, error)) {
        return false;
    }
    scrim_sketch_currents(&sketching);
    for (int stroke = 0; stroke < SCRIM_STROKE_COUNT; stroke++) {
        if (stroke == SCRIM_STROKE_COLLIDER + 1) {
            sketch_obstacles(&stage->solver, &sketching);
        }
        if (!scrim_sketch_strokes(&sketching, (ScrimStroke)stroke)) {
            return false;
        }
    }
    return sketching.has_room || SCRIM_FAIL_MEMORY(error);
}
