// Judges from bounds alone how fast a picture is changing.
#include "history.h"

/// What is out of the picture counts for this much. It may have just left, or its shadow may show.
static const float UNSEEN_WEIGHT = 0.25f;

/// An item as one frame has it, measured from the present camera.
typedef struct Pose {
    ScrimAffine place;
    const ScrimAffine *joints;
} Pose;

static Pose pose_of(const ScrimFrame *frame, const ScrimDraw *draw, const ScrimScene *scene) {
    return (Pose){scrim_place_relative(draw->place, scene->frame->camera.position),
                  draw->joint_count > 0 ? frame->joints.items + draw->first_joint : NULL};
}

/// The angle under which the camera sees a step. Close to the lens that has no bound, and so
/// nothing counts as much nearer than the subject.
static float angle_of(const ScrimScene *scene, float metres, ScrimVec3 where) {
    float nearest = fmaxf(scene->frame->camera.subject / 4, scene->frustum.near);
    return metres / fmaxf(scrim_vec3_length(where), nearest);
}

static float box_angle(const ScrimScene *scene, ScrimBounds box, ScrimAffine now,
                       ScrimAffine before) {
    float angle = 0;
    for (int corner = 0; corner < 8 && box.low.x <= box.high.x; corner++) {
        ScrimVec3 point = {corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                           corner & 4 ? box.high.z : box.low.z};
        ScrimVec3 to = scrim_affine_apply(now, point), from = scrim_affine_apply(before, point);
        angle = fmaxf(angle, angle_of(scene, scrim_vec3_distance(from, to), to));
    }
    return angle;
}

static float morph_metres(const ScrimMesh *mesh, const ScrimFrame *now, const ScrimFrame *before,
                          int first_weight) {
    float metres = 0;
    for (int morph = 0; morph < mesh->morph_count; morph++) {
        ScrimBounds reach = mesh->morphs[morph].reach;
        int weight = first_weight + morph;
        metres += fabsf(now->weights.items[weight] - before->weights.items[weight]) *
                  fmaxf(scrim_vec3_length(reach.low), scrim_vec3_length(reach.high));
    }
    return metres;
}

static float item_angle(const ScrimHistory *history, const ScrimScene *scene,
                        const ScrimItem *item) {
    const ScrimDraw *draw = item->draw;
    Pose now = pose_of(scene->frame, draw, scene);
    Pose before = pose_of(&history->earlier, scrim_history_draw(history, scene, item), scene);
    float angle =
        item->is_skinned ? 0 : box_angle(scene, draw->mesh->bounds, now.place, before.place);
    for (int joint = 0; now.joints && before.joints && joint < item->mesh->joint_count; joint++) {
        angle = fmaxf(angle, box_angle(scene, item->mesh->joint_bounds[joint],
                                       scrim_affine_multiply(now.place, now.joints[joint]),
                                       scrim_affine_multiply(before.place, before.joints[joint])));
    }
    float morphed = morph_metres(draw->mesh, scene->frame, &history->earlier, draw->first_weight) *
                    scrim_vec3_length(now.place.basis.x);
    return angle + angle_of(scene, morphed, scrim_bounds_centre(item->bounds));
}

static float camera_angle(const ScrimScene *scene, const ScrimCamera *earlier) {
    const ScrimFrustum *now = &scene->frustum;
    ScrimFrustum before = scrim_frustum_make(earlier, scene->options.width, scene->options.height);
    const ScrimCamera *camera = &scene->frame->camera;
    float metres = scrim_vec3_length(scrim_double3_relative(earlier->position, camera->position));
    float roll = scrim_vec3_distance(now->up, before.up) * now->half_size.x;
    return scrim_vec3_distance(now->forward, before.forward) + roll +
           fabsf(now->half_size.x - before.half_size.x) +
           angle_of(scene, metres, scrim_vec3_scale(now->forward, camera->subject));
}

float scrim_history_travel(const ScrimHistory *history, const ScrimScene *scene) {
    float angle = 0;
    for (int index = 0; index < scene->items.count; index++) {
        const ScrimItem *item = &scene->items.items[index];
        // Not `is_seen`, since the picture must be the same with culling off.
        ScrimFrustum frustum = scene->frustum;
        float weight = scrim_frustum_include(&frustum, item->bounds) ? 1 : UNSEEN_WEIGHT;
        angle = fmaxf(angle, weight * item_angle(history, scene, item));
    }
    return (angle + camera_angle(scene, &history->earlier.camera)) /
           (2 * scene->frustum.half_size.x);
}
