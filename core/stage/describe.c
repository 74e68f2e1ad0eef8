// From a scene to the draws of a frame.
#include "internal.h"

/// A plane is drawn as a square this wide, in metres.
#define PLANE_WIDTH 2000.0f

static void override_number(float *number, double given) {
    *number = isnan(given) ? *number : (float)given;
}

static void override_color(ScrimVec3 *color, ScrimDouble3 given) {
    *color = isnan(given.x) ? *color : to_floats(given);
}

static ScrimMaterial overridden(ScrimMaterial material, const MaterialValues *values) {
    override_color(&material.color, values->color);
    override_color(&material.emissive, values->emissive);
    override_color(&material.sheen, values->sheen);
    override_number(&material.alpha, values->alpha);
    override_number(&material.roughness, values->roughness);
    override_number(&material.metallic, values->metallic);
    override_number(&material.specular, values->specular);
    if (!isnan(values->sheen.x) && material.sheen_roughness == 0) {
        material.sheen_roughness = 0.5f;
    }
    if (values->alpha < 1) {
        material.alpha_mode = SCRIM_ALPHA_BLEND;
    }
    return material;
}

ScrimAffine *scrim_describe_joints(ScrimFrame *frame, ScrimDraw *draw, int count) {
    if (!SCRIM_RESERVE(frame->joints, frame->joints.count + count)) {
        return NULL;
    }
    draw->first_joint = frame->joints.count;
    draw->joint_count = count;
    frame->joints.count += count;
    return frame->joints.items + draw->first_joint;
}

/// Skins the last draw, which is of this piece. The pieces of one skin share their joints.
static bool skin_piece(ScrimFrame *frame, const ScrimPose *pose, int piece) {
    const ScrimPiece *pieces = pose->model->pieces;
    ScrimDraw *draw = &frame->draws.items[frame->draws.count - 1];
    for (int earlier = piece - 1; earlier >= 0; earlier--) {
        if (pieces[earlier].skin == pieces[piece].skin) {
            draw->first_joint = draw[earlier - piece].first_joint;
            draw->joint_count = draw[earlier - piece].joint_count;
            return true;
        }
    }
    const ScrimSkin *skin = &pose->model->skins[pieces[piece].skin];
    ScrimAffine *joints = scrim_describe_joints(frame, draw, skin->joint_count);
    if (joints) {
        scrim_pose_skin(pose, skin, joints);
    }
    return joints != NULL;
}

static bool add_model(ScrimFrame *frame, ScrimDraw common, const ScrimPose *pose,
                      const MaterialValues *overrides) {
    const ScrimModel *model = pose->model;
    common.first_weight = frame->weights.count;
    for (int weight = 0; weight < model->weight_count; weight++) {
        if (!SCRIM_PUSH(frame->weights, pose->weights[weight])) {
            return false;
        }
    }
    for (int index = 0; index < model->piece_count; index++) {
        const ScrimPiece *piece = &model->pieces[index];
        ScrimDraw draw = common;
        draw.id += (uint64_t)index;
        draw.mesh = piece->mesh;
        draw.material = overrides ? overridden(*piece->material, overrides) : *piece->material;
        draw.first_weight += model->nodes[piece->node].first_weight;
        if (piece->skin < 0) {
            draw.place = scrim_place_multiply(draw.place, pose->globals[piece->node]);
        }
        if (!SCRIM_PUSH(frame->draws, draw) ||
            (piece->skin >= 0 && !skin_piece(frame, pose, index))) {
            return false;
        }
    }
    return true;
}

/// What takes a shape's unit mesh to its size. Of a capsule, the end at `from`.
static ScrimAffine shape_sizing(ScrimShape shape) {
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
    ScrimAffine sizing = shape_sizing(shape);
    draw.material = overridden(scrim_material_default(), &values->material);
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
    if (record->cut) {
        return scrim_describe_cloth(stage, frame, draw, object, error);
    }
    if (!record->asset && state->values.solid.shape.geometry) {
        draw.mesh = record->facets;
        draw.material = overridden(scrim_material_default(), &state->values.solid.material);
        draw.material.double_sided = !state->values.solid.shape.geometry->is_closed;
        return !draw.mesh || SCRIM_PUSH(frame->draws, draw) || SCRIM_FAIL_MEMORY(error);
    }
    if (!record->asset) {
        return add_shape(stage, frame, draw, &state->values.solid, error);
    }
    const MaterialValues *overrides = is_prop ? &state->values.solid.material : NULL;
    return add_model(frame, draw, scrim_scene_pose(scene, object), overrides) ||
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
    if (stage->is_directing) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "a script cannot draw its own stage");
    }
    scrim_frame_clear(frame);
    frame->time = scrim_seconds_from_ticks(stage->scene.tick);
    frame->camera = scrim_scene_camera(&stage->scene);
    frame->cut = camera_jumped(stage, &frame->camera) || scrim_scene_cuts(&stage->scene);
    bool is_well = scrim_describe_lights(stage, frame, error);
    for (int object = 0; is_well && object < stage->scene.progress.object_count; object++) {
        is_well = add_object(stage, frame, object, error);
    }
    return is_well;
}
