// From a scene to the draws of a frame.
#include "describe_worn.h"
#include "internal.h"

#include <scrim/stage/inspection.h>

/// A plane is drawn as a square this wide, in metres.
#define PLANE_WIDTH 2000.0f

ScrimAffine *scrim_describe_joints(ScrimFrame *frame, ScrimDraw *draw, int count) {
    if (!SCRIM_RESERVE(frame->joints, frame->joints.count + count)) {
        return NULL;
    }
    draw->first_joint = frame->joints.count;
    draw->joint_count = count;
    frame->joints.count += count;
    return frame->joints.items + draw->first_joint;
}

/// The pieces of one skin share their joints. The model's draws so far start at `first_draw`.
static bool skin_piece(ScrimFrame *frame, int first_draw, const ScrimPose *pose, int skin,
                       ScrimDraw *draw) {
    for (int index = frame->draws.count - 1; index >= first_draw; index--) {
        const ScrimDraw *earlier = &frame->draws.items[index];
        // The low half of an id is the piece's index.
        if (pose->model->pieces[(uint32_t)earlier->id].skin == skin) {
            draw->first_joint = earlier->first_joint;
            draw->joint_count = earlier->joint_count;
            return true;
        }
    }
    ScrimAffine *joints = scrim_describe_joints(frame, draw, pose->model->skins[skin].joint_count);
    if (joints) {
        scrim_pose_skin(pose, &pose->model->skins[skin], joints);
    }
    return joints != NULL;
}

/// Its own, under expressions or a garment's dye, and all that authors set. False if it is hidden.
static bool find_material(ScrimStage *stage, int object, const ScrimModel *model, int piece,
                          ScrimMaterial *material) {
    Scene *scene = &stage->scene;
    int node = model->pieces[piece].node;
    if (scrim_scene_record(scene, object)->cut) {
        ScrimDouble3 dye = scrim_scene_object(scene, object)->values.cloth.color;
        *material = *model->pieces[piece].material;
        if (!isnan(dye.x)) {
            scrim_material_dye(material, to_floats(dye));
        }
    } else {
        *material = scrim_scene_material(scene, object, piece);
    }
    *material = scrim_stage_change_material(stage, object, node, *material);
    return scrim_scene_shows_mesh(scene, object, node);
}

static bool add_model(ScrimStage *stage, ScrimFrame *frame, ScrimDraw common, int object,
                      const ScrimPose *pose) {
    const ScrimModel *model = pose->model;
    common.first_weight = frame->weights.count;
    for (int weight = 0; weight < model->weight_count; weight++) {
        if (!SCRIM_PUSH(frame->weights, pose->weights[weight])) {
            return false;
        }
    }
    int first_draw = frame->draws.count;
    for (int index = 0; index < model->piece_count; index++) {
        const ScrimPiece *piece = &model->pieces[index];
        ScrimDraw draw = common;
        if (!find_material(stage, object, model, index, &draw.material)) {
            continue;
        }
        draw.id += (uint64_t)index;
        draw.mesh = piece->mesh;
        draw.first_weight += model->nodes[piece->node].first_weight;
        if (piece->skin < 0) {
            draw.place = scrim_place_multiply(draw.place, scrim_pose_piece_place(pose, piece));
        }
        if ((piece->skin >= 0 && !skin_piece(frame, first_draw, pose, piece->skin, &draw)) ||
            !SCRIM_PUSH(frame->draws, draw)) {
            return false;
        }
    }
    return true;
}

ScrimAffine scrim_shape_sizing(ScrimShape shape) {
    ScrimVec3 up = scrim_vec3(0, 1, 0),
              round = scrim_vec3(shape.radius, shape.radius, shape.radius);
    ScrimAffine sizing = {0};
    if (shape.kind == SCRIM_SHAPE_CAPSULE) {
        ScrimVec3 axis = scrim_vec3_normalize(scrim_vec3_subtract(shape.to, shape.from), up);
        sizing = (ScrimAffine){scrim_basis_make(scrim_quat_between(up, axis), round), shape.from};
    } else if (shape.kind == SCRIM_SHAPE_PLANE) {
        ScrimVec3 size = scrim_vec3(PLANE_WIDTH, PLANE_WIDTH, PLANE_WIDTH);
        sizing.basis = scrim_basis_make(scrim_quat_between(up, shape.normal), size);
    } else {
        ScrimVec3 size = shape.kind == SCRIM_SHAPE_BOX ? shape.size : round;
        sizing.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, size);
    }
    return sizing;
}

static bool add_shape(ScrimStage *stage, ScrimFrame *frame, ScrimDraw draw,
                      const SolidValues *values, ScrimError *error) {
    ScrimShape shape = scrim_shape_from_values(&values->shape);
    ScrimAffine sizing = scrim_shape_sizing(shape);
    draw.mesh = scrim_assets_shape(stage->options.assets, shape.kind, error);
    if (shape.kind == SCRIM_SHAPE_CAPSULE) {
        ScrimAffine *ends = scrim_describe_joints(frame, &draw, 2);
        if (!ends) {
            return SCRIM_FAIL_MEMORY(error);
        }
        ends[0] = sizing;
        ends[1] = (ScrimAffine){sizing.basis, shape.to};
    } else {
        draw.place = scrim_place_multiply(draw.place, sizing);
    }
    return draw.mesh && (SCRIM_PUSH(frame->draws, draw) || SCRIM_FAIL_MEMORY(error));
}

static bool add_object(ScrimStage *stage, ScrimFrame *frame, int object, ScrimError *error) {
    Scene *scene = &stage->scene;
    const Object *record = scrim_scene_record(scene, object);
    bool is_prop = record->kind == SCRIM_OBJECT_PROP;
    if (!(is_prop || record->asset || record->cut) || !scrim_scene_exists(scene, object) ||
        !scrim_scene_object(scene, object)->is_shown) {
        return true;
    }
    const ObjectState *state = scrim_scene_object(scene, object);
    ScrimDraw draw = {.id = (uint64_t)object << 32,
                      .place = state->place,
                      .lighting = is_prop ? -1 : scrim_describe_lighting_of(scene, frame, object),
                      .teleported = scrim_scene_teleported(scene, object)};
    scrim_scene_remember(scene, object);
    if (record->cut && record->cut->costume) {
        const ScrimPose *pose = scrim_stage_costume_pose(stage, object, error);
        draw.place = scrim_scene_object(scene, record->cut->actor)->place;
        return pose && (add_model(stage, frame, draw, object, pose) || SCRIM_FAIL_MEMORY(error)) &&
               scrim_describe_tears(stage, frame, object, error);
    }
    if (record->cut) {
        return scrim_describe_cloth(stage, frame, draw, object, error);
    }
    if (!record->asset) {
        draw.material = scrim_stage_change_material(stage, object, -1, scrim_plain_material());
    }
    if (!record->asset && state->values.solid.shape.geometry) {
        draw.mesh = record->facets;
        draw.material.double_sided = !state->values.solid.shape.geometry->is_closed;
        return !draw.mesh || SCRIM_PUSH(frame->draws, draw) || SCRIM_FAIL_MEMORY(error);
    }
    if (!record->asset) {
        return add_shape(stage, frame, draw, &state->values.solid, error);
    }
    return add_model(stage, frame, draw, object, scrim_scene_pose(scene, object)) ||
           SCRIM_FAIL_MEMORY(error);
}

/// A stepped key or a teleported parent can move the camera as a cut does.
static bool camera_jumped(ScrimStage *stage, const ScrimCamera *camera) {
    ScrimPlace place = {scrim_basis_make(camera->rotation, scrim_vec3(1, 1, 1)), camera->position};
    bool jumped = stage->described_tick == stage->scene.tick - 1 &&
                  scrim_place_jumped(stage->described_camera, place);
    stage->described_tick = stage->scene.tick;
    stage->described_camera = place;
    return jumped;
}

bool scrim_stage_describe(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    return scrim_stage_describe_from(stage, NULL, frame, error);
}

bool scrim_stage_describe_from(ScrimStage *stage, const ScrimCamera *camera, ScrimFrame *frame,
                               ScrimError *error) {
    if (stage->is_directing) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "a script cannot draw its own stage");
    }
    ScrimShot shot;
    if (!scrim_stage_camera(stage, &shot, error) || !scrim_stage_solve_all(stage, error)) {
        return false;
    }
    scrim_frame_clear(frame);
    frame->time = scrim_scene_scaled_seconds(&stage->scene, stage->scene.tick);
    frame->camera = camera ? *camera : shot.camera;
    frame->cut = camera_jumped(stage, &shot.camera) || shot.is_cut;
    bool is_well =
        scrim_describe_set(stage, frame, error) && scrim_describe_lights(stage, frame, error);
    for (int object = 0; is_well && object < stage->scene.progress.object_count;
         object = scrim_scene_next(&stage->scene, object)) {
        bool is_in_set = scrim_scene_record(&stage->scene, object)->still &&
                         !scrim_static_is_loose(&stage->scene, object);
        is_well = is_in_set || add_object(stage, frame, object, error);
    }
    if (is_well) {
        scrim_describe_worn(&stage->scene, frame);
        scrim_describe_bake(stage, frame);
        scrim_describe_probe_points(stage, frame);
    }
    return is_well && scrim_describe_tangents(stage, frame, error) &&
           scrim_describe_shadows(stage, frame, error) && scrim_describe_skin(stage, frame, error);
}
