// The guides, in the order in which they are drawn, and what they share.
#include "guides/guides.h"

#include <scrim/stage/inspection.h>

const char *const SCRIM_GUIDE_NAMES[] = {"bones",  "colliders", "contacts", "wind",
                                         "lights", "triggers",  NULL};

static const ScrimLine STROKE_STYLES[SCRIM_STROKE_COUNT] = {
    [SCRIM_STROKE_COLLIDER] = {.color = {0.3f, 0.9f, 0.4f, 0.55f}, .width = 1},
    [SCRIM_STROKE_LINK] = {.color = {0.25f, 0.6f, 1, 0.9f}, .width = 1},
    [SCRIM_STROKE_BONE] = {.color = {1, 0.85f, 0.2f, 1}, .width = 1.5f},
    [SCRIM_STROKE_WIND] = {.color = {1, 1, 1, 0.9f}, .width = 1.5f},
    [SCRIM_STROKE_CONTACT] = {.color = {1, 0.2f, 1, 1}, .width = 3},
    [SCRIM_STROKE_PIN] = {.color = {1, 0.15f, 0.1f, 1}, .width = 7},
};

void scrim_sketch_line(Sketching *sketching, ScrimDouble3 from, ScrimDouble3 to) {
    sketching->style.from = from;
    sketching->style.to = to;
    sketching->has_room =
        sketching->has_room && SCRIM_PUSH(sketching->frame->lines, sketching->style);
}

static void draw_with_pen(void *context, ScrimDouble3 from, ScrimDouble3 to) {
    scrim_sketch_line(context, from, to);
}

ScrimPen scrim_sketch_pen(Sketching *sketching) {
    return (ScrimPen){draw_with_pen, sketching};
}

ScrimDouble3 scrim_sketch_subject(const Sketching *sketching) {
    const ScrimCamera *camera = &sketching->frame->camera;
    return scrim_double3_offset(
        camera->position, scrim_quat_rotate(camera->rotation, scrim_vec3(0, 0, -camera->subject)));
}

float scrim_sketch_span(const Sketching *sketching, ScrimDouble3 point) {
    const ScrimCamera *camera = &sketching->frame->camera;
    return 2 * scrim_camera_half_width(camera) *
           scrim_max(scrim_camera_project(camera, 1, point).z, 0);
}

bool scrim_sketch_solve(const Sketching *sketching) {
    ScrimStage *stage = sketching->stage;
    for (int object = 0; object < stage->scene.progress.object_count;
         object = scrim_scene_next(&stage->scene, object)) {
        if (scrim_scene_record(&stage->scene, object)->cut &&
            !scrim_stage_part(stage, object, sketching->error)) {
            return false;
        }
    }
    return true;
}

const ScrimCloth *scrim_sketch_cloth_of(const Sketching *sketching, int object) {
    const ScrimStage *stage = sketching->stage;
    const Cut *cut = scrim_scene_record(&stage->scene, object)->cut;
    const Part *part = cut ? stage->solver.parts.items[cut->part] : NULL;
    return part && part->is_running ? part->cloth : NULL;
}

bool scrim_sketch_strokes(Sketching *sketching, ScrimStroke stroke) {
    if (!scrim_sketch_solve(sketching)) {
        return false;
    }
    sketching->style = STROKE_STYLES[stroke];
    for (int object = 0; object < sketching->stage->scene.progress.object_count;
         object = scrim_scene_next(&sketching->stage->scene, object)) {
        const ScrimCloth *cloth = scrim_sketch_cloth_of(sketching, object);
        if (cloth) {
            scrim_cloth_sketch(cloth, stroke, scrim_sketch_pen(sketching));
        }
    }
    return true;
}

static bool sketch_contacts(Sketching *sketching) {
    return scrim_sketch_strokes(sketching, SCRIM_STROKE_CONTACT);
}

bool scrim_stage_sketch_guides(ScrimStage *stage, unsigned guides, ScrimFrame *frame,
                               ScrimError *error) {
    // The finest come last, and so lie on top.
    static const struct {
        ScrimGuide guide;
        bool (*sketch)(Sketching *sketching);
    } LAYERS[SCRIM_GUIDE_COUNT] = {
        {SCRIM_GUIDE_COLLIDERS, scrim_sketch_colliders},
        {SCRIM_GUIDE_TRIGGERS, scrim_sketch_triggers},
        {SCRIM_GUIDE_WIND, scrim_sketch_wind},
        {SCRIM_GUIDE_LIGHTS, scrim_sketch_lights},
        {SCRIM_GUIDE_BONES, scrim_sketch_bones},
        {SCRIM_GUIDE_CONTACTS, sketch_contacts},
    };
    Sketching sketching = {stage, frame, .has_room = true, .error = error};
    frame->lines.count = 0;
    for (int index = 0; index < SCRIM_GUIDE_COUNT; index++) {
        if (guides >> LAYERS[index].guide & 1 && !LAYERS[index].sketch(&sketching)) {
            return false;
        }
    }
    return sketching.has_room || SCRIM_FAIL_MEMORY(error);
}
