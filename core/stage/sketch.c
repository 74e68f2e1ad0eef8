// The lines of the cloth's debug view.
#include "tracks/force_clips.h"

#include <scrim/cloth/sketch.h>

static const ScrimLine STYLES[SCRIM_STROKE_COUNT] = {
    [SCRIM_STROKE_COLLIDER] = {.color = {0.3f, 0.9f, 0.4f, 0.55f}, .width = 1},
    [SCRIM_STROKE_LINK] = {.color = {0.25f, 0.6f, 1, 0.9f}, .width = 1},
    [SCRIM_STROKE_BONE] = {.color = {1, 0.85f, 0.2f, 1}, .width = 1.5f},
    [SCRIM_STROKE_WIND] = {.color = {1, 1, 1, 0.9f}, .width = 1.5f},
    [SCRIM_STROKE_CONTACT] = {.color = {1, 0.2f, 1, 1}, .width = 3},
    [SCRIM_STROKE_PIN] = {.color = {1, 0.15f, 0.1f, 1}, .width = 7},
};

static const ScrimLine WIND_STYLE = {.color = {0.2f, 0.95f, 1, 0.7f}, .width = 1};
static const ScrimLine OBSTACLE_STYLE = {.color = {1, 0.4f, 0.05f, 1}, .width = 2};

typedef struct Sketching {
    ScrimFrame *frame;
    ScrimLine style;
    bool has_room;
} Sketching;

static void add_line(void *context, ScrimDouble3 from, ScrimDouble3 to) {
    Sketching *sketching = context;
    sketching->style.from = from;
    sketching->style.to = to;
    sketching->has_room =
        sketching->has_room && SCRIM_PUSH(sketching->frame->lines, sketching->style);
}

static void sketch_winds(Scene *scene, Sketching *sketching) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    sketching->style = WIND_STYLE;
    for (int index = 0; index < cues.count; index++) {
        Force force;
        if (scrim_force_find(scene, cues.items[index], SCRIM_CLIP_WIND, 0, &force)) {
            ScrimWind wind = scrim_force_wind(scene, cues.items[index], &force);
            scrim_wind_sketch(&wind, (ScrimPen){add_line, sketching});
        }
    }
}

/// They stand out from a body's many colliders, and show even if they affect no cloth.
static void sketch_obstacles(const Solver *solver, Sketching *sketching) {
    sketching->style = OBSTACLE_STYLE;
    for (int index = 0; index < solver->obstacles.count; index++) {
        const ScrimClothCollider *collider = &solver->obstacles.items[index].collider;
        sketching->style.width = collider->surface ? 1 : OBSTACLE_STYLE.width;
        scrim_cloth_sketch_collider(collider, collider->position, 1,
                                    (ScrimPen){add_line, sketching});
    }
}

bool scrim_stage_sketch(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    Solver *solver = &stage->solver;
    Sketching sketching = {.frame = frame, .has_room = true};
    frame->lines.count = 0;
    if (!scrim_solver_seek(solver, stage->scene.tick, error)) {
        return false;
    }
    sketch_winds(&stage->scene, &sketching);
    for (int stroke = 0; stroke < SCRIM_STROKE_COUNT; stroke++) {
        if (stroke == SCRIM_STROKE_COLLIDER + 1) {
            sketch_obstacles(solver, &sketching);
        }
        sketching.style = STYLES[stroke];
        for (int index = 0; index < solver->parts.count; index++) {
            const Part *part = solver->parts.items[index];
            if (part->is_running) {
                scrim_cloth_sketch(part->cloth, (ScrimStroke)stroke,
                                   (ScrimPen){add_line, &sketching});
            }
        }
    }
    return sketching.has_room || SCRIM_FAIL_MEMORY(error);
}
