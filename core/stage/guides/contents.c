// What "frame all" frames. The default camera goes by rest shapes, so as to keep still; this goes
// by where an animation has taken the bones.
#include "internal.h"

#include <scrim/stage/inspection.h>

/// A prop is a floor if it is so many times wider than it is high.
static const float FLOOR_FLATNESS = 10;

/// Its box at rest, carried along by its hips.
static ScrimBounds actor_bounds(Scene *scene, int object) {
    const ScrimModelAsset *asset = scrim_scene_record(scene, object)->asset;
    const ScrimPose *pose = scrim_scene_animated_pose(scene, object);
    int hips = asset->humanoid.nodes[SCRIM_BONE_HIPS];
    ScrimAffine rest = SCRIM_AFFINE_IDENTITY;
    for (int node = hips; node >= 0; node = asset->model->nodes[node].parent) {
        rest = scrim_affine_multiply(scrim_affine_from_transform(asset->model->nodes[node].rest),
                                     rest);
    }
    rest = scrim_affine_inverse(scrim_affine_multiply(asset->model->root, rest));
    return hips < 0 ? asset->rest_bounds
                    : scrim_affine_bounds(scrim_affine_multiply(pose->globals[hips], rest),
                                          asset->rest_bounds);
}

/// In its own space. Garments go with their wearers, and count for nothing.
static ScrimBounds own_bounds(Scene *scene, int object) {
    const Object *record = scrim_scene_record(scene, object);
    switch (record->kind) {
    case SCRIM_OBJECT_ACTOR:
        return actor_bounds(scene, object);
    case SCRIM_OBJECT_PROP:
        return scrim_solid_bounds(record, &scrim_scene_object(scene, object)->values);
    case SCRIM_OBJECT_CLOTH:
        return record->cut->rest_bounds;
    default:
        return scrim_bounds_empty();
    }
}

void scrim_stage_contents(ScrimStage *stage, ScrimDouble3 *low, ScrimDouble3 *high) {
    Scene *scene = &stage->scene;
    ScrimBounds floors = scrim_bounds_empty(), rest = scrim_bounds_empty();
    for (int object = 0; object < scene->progress.object_count; object++) {
        if (scrim_scene_exists(scene, object) && scrim_scene_object(scene, object)->is_shown) {
            ScrimPlace place = scrim_scene_object(scene, object)->place;
            ScrimBounds box = scrim_affine_bounds(scrim_place_relative(place, (ScrimDouble3){0}),
                                                  own_bounds(scene, object));
            ScrimVec3 size = scrim_vec3_subtract(box.high, box.low);
            bool is_floor = scrim_scene_record(scene, object)->kind == SCRIM_OBJECT_PROP &&
                            size.y * FLOOR_FLATNESS < scrim_min(size.x, size.z);
            floors = scrim_bounds_merge(floors, box);
            rest = is_floor ? rest : scrim_bounds_merge(rest, box);
        }
    }
    rest = scrim_bounds_is_empty(rest) ? floors : rest;
    rest = scrim_bounds_is_empty(rest) ? (ScrimBounds){{-1, 0, -1}, {1, 2, 1}} : rest;
    *low = to_doubles(rest.low);
    *high = to_doubles(rest.high);
}
