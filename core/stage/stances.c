#include "stances.h"

/// A snap sweeps any change of scale up to this factor. Past it a cloth would be all but remade.
static const float MOST_SWEPT_GROWTH = 4;
/// A pace goes on if it changes by less than this share, and this many metres a tick (0.5 m/s).
static const float STEADY_SHARE = 0.25f, STEADY_CHANGE = 0.5f / SCRIM_TICKS_PER_SECOND;

void scrim_stances_free(Stances *stances) {
    scrim_scene_free(&stances->before);
    scrim_scene_free(&stances->after);
    scrim_free(stances->movers.items);
}

int scrim_asset_trunk(const ScrimModelAsset *asset) {
    const ScrimModel *model = asset->model;
    int trunk = asset->humanoid.nodes[SCRIM_BONE_HIPS];
    const ScrimSkin *skin = trunk < 0 && model->skin_count > 0 ? model->skins : NULL;
    // Parents come before their children.
    for (int joint = 0; skin && joint < skin->joint_count; joint++) {
        trunk = trunk < 0 || skin->joints[joint] < trunk ? skin->joints[joint] : trunk;
    }
    return trunk;
}

static bool length_jumped(float before, float after, float factor) {
    return before * after < 0 || fabsf(after) > factor * fabsf(before) ||
           fabsf(before) > factor * fabsf(after);
}

bool scrim_scale_jumped(ScrimVec3 before, ScrimVec3 after, float factor) {
    return length_jumped(before.x, after.x, factor) || length_jumped(before.y, after.y, factor) ||
           length_jumped(before.z, after.z, factor);
}

static bool scale_jumps(const Stances *stances, ScrimVec3 before, ScrimVec3 after) {
    return scrim_scale_jumped(
        before, after, stances->way == WAY_OF_A_SNAP ? MOST_SWEPT_GROWTH : SCRIM_SUDDEN_GROWTH);
}

static bool seek_beside(Scene *own, const Scene *scene, int tick, ScrimError *error) {
    own->journal = scene->journal;
    own->checkpoints = scene->checkpoints;
    return scrim_scene_seek(own, tick, error);
}

static ScrimPlace parent_place(Scene *scene, ScrimHandle parent) {
    return parent.object > STAGE_OBJECT ? scrim_scene_place(scene, parent) : SCRIM_PLACE_IDENTITY;
}

static Mover mover_at(int object, const ObjectValues *values) {
    return (Mover){object, values->position, values->scale, values->rotation, .has_past = false};
}

/// Where it was, within the parent that it now has.
static Mover find_start(Stances *stances, int object, ScrimHandle parent) {
    const ObjectState *before = scrim_scene_values(&stances->before, object);
    Mover mover = mover_at(object, &before->values);
    if (before->parent.object != parent.object || before->parent.bone != parent.bone) {
        ScrimPlace place =
            scrim_place_within(parent_place(&stances->before, before->parent), &before->values);
        ScrimPlace space = parent_place(&stances->before, parent);
        ScrimBasis basis = scrim_basis_multiply(scrim_basis_inverse(space.basis), place.basis);
        mover.position = scrim_point_within(space, place.origin);
        mover.scale = to_doubles(scrim_basis_scale(basis));
        mover.rotation = scrim_basis_rotation(basis);
    }
    return mover;
}

/// By its own move within its parent.
static bool object_jumps(Stances *stances, const Mover *start) {
    const ObjectState *after = scrim_scene_object(&stances->after, start->object);
    const ObjectValues *end = &after->values;
    ObjectValues from = {.position = start->position,
                         .rotation =
                             stances->way == WAY_OF_A_SNAP ? end->rotation : start->rotation,
                         .scale = end->scale};
    ScrimPlace space = parent_place(&stances->after, after->parent);
    return scale_jumps(stances, to_floats(start->scale), to_floats(end->scale)) ||
           (after->teleport >= 0 ? after->teleport
                                 : scrim_place_jumped(scrim_place_within(space, &from),
                                                      scrim_place_within(space, end)));
}

static bool bone_jumps(Stances *stances, int object, int node) {
    const ScrimPose *after = scrim_scene_pose(&stances->after, object);
    ScrimTransform from = scrim_scene_pose(&stances->before, object)->locals[node];
    int parent = after->model->nodes[node].parent;
    ScrimBasis space = parent < 0 ? after->model->root.basis : after->globals[parent].basis;
    ScrimVec3 move =
        scrim_basis_apply(space, scrim_vec3_subtract(after->locals[node].position, from.position));
    const ObjectState *state = scrim_scene_object(&stances->after, object);
    // As in the guess of a teleport, a giant's bones are allowed more.
    float size = scrim_min(scrim_vec3_length(state->place.basis.y), 1);
    return scale_jumps(stances, from.scale, after->locals[node].scale) ||
           (state->teleport != 0 && scrim_vec3_length(move) * size > 1);
}

static Mover find_mover(Stances *stances, int object, bool is_posed) {
    const ObjectState *after = scrim_scene_values(&stances->after, object);
    Mover mover = mover_at(object, &after->values);
    if (!scrim_scene_exists(&stances->before, object) ||
        after->parent.object >= stances->before.progress.object_count) {
        return mover;
    }
    Mover start = find_start(stances, object, after->parent);
    mover.has_jumped = object_jumps(stances, &start);
    mover = mover.has_jumped ? mover : start;
    mover.has_past = true;
    mover.is_posed = is_posed;
    for (int node = 0; is_posed && node < after->pose->model->node_count; node++) {
        mover.has_jumped = mover.has_jumped || bone_jumps(stances, object, node);
    }
    return mover;
}

/// Leaves `before` on the tick that is given.
static bool begin_way(Stances *stances, const Scene *scene, Way way, int tick, ScrimError *error) {
    stances->way = way;
    stances->movers.count = 0;
    return seek_beside(&stances->after, scene, scene->tick, error) &&
           seek_beside(&stances->before, scene, tick, error);
}

bool scrim_stances_from_rest(Stances *stances, const Scene *scene, ScrimError *error) {
    return begin_way(stances, scene, WAY_FROM_REST, scene->tick, error);
}

/// The trunk is where it will be, and the rest of the body is at rest upon it.
static void unpose(Stances *stances, int actor, bool stands) {
    const ScrimModelAsset *asset = scrim_scene_record(&stances->after, actor)->asset;
    const ScrimPose *posed = scrim_scene_pose(&stances->after, actor);
    ObjectState *state = stances->before.states.items[actor];
    ScrimPose *pose = state->pose;
    int trunk = scrim_asset_trunk(asset);
    scrim_pose_reset(pose);
    scrim_pose_finish(pose);
    if (stands) {
        scrim_pose_stand(pose, &asset->humanoid);
    }
    for (int node = 0; node < asset->model->node_count; node++) {
        bool carries = trunk >= 0 && scrim_node_descends(asset->model, trunk, node);
        ScrimQuat rotation = (carries ? posed : pose)->locals[node].rotation;
        pose->locals[node] = posed->locals[node];
        pose->locals[node].rotation = rotation;
    }
    state->pose_stamp = stances->before.stamp;
}

bool scrim_stances_unpose(Stances *stances, int actor, bool stands, ScrimError *error) {
    for (int index = 0; index < stances->movers.count; index++) {
        if (stances->movers.items[index].object == actor) {
            return true;
        }
    }
    unpose(stances, actor, stands);
    return SCRIM_PUSH(stances->movers, (Mover){.object = actor, .is_posed = true}) ||
           SCRIM_FAIL_MEMORY(error);
}

bool scrim_stances_from_last_tick(Stances *stances, const Scene *scene, Way way,
                                  ScrimError *error) {
    if (!begin_way(stances, scene, way, scene->tick - 1, error)) {
        return false;
    }
    for (int object = STAGE_OBJECT + 1; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        const ObjectState *state = scene->states.items[object];
        bool may_move =
            scrim_scene_is_driven(scene, object) || scrim_scene_is_driven(&stances->before, object);
        if (may_move && state->stamp == scene->stamp &&
            !SCRIM_PUSH(stances->movers, find_mover(stances, object, state->pose != NULL))) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return true;
}

static void blend_shape(const ShapeValues *from, float share, ShapeValues *shape) {
    shape->radius = from->radius + (shape->radius - from->radius) * share;
    shape->from = scrim_double3_lerp(from->from, shape->from, share);
    shape->to = scrim_double3_lerp(from->to, shape->to, share);
    shape->size = scrim_double3_lerp(from->size, shape->size, share);
    shape->normal =
        to_doubles(to_direction(to_floats(scrim_double3_lerp(from->normal, shape->normal, share))));
}

static void place_mover(Stances *stances, const Mover *mover, float share, ObjectValues *values) {
    values->position = scrim_double3_lerp(mover->position, values->position, share);
    values->scale = scrim_double3_lerp(mover->scale, values->scale, share);
    values->rotation = scrim_quat_slerp(mover->rotation, values->rotation, share);
    if (scrim_object_collides(scrim_scene_record(&stances->after, mover->object))) {
        blend_shape(&scrim_scene_values(&stances->before, mover->object)->values.solid.shape, share,
                    &values->solid.shape);
    }
}

static void pose_mover(Stances *stances, const Mover *mover, float share, ScrimPose *pose) {
    const ScrimPose *before = scrim_scene_pose(&stances->before, mover->object);
    const ScrimPose *after = scrim_scene_pose(&stances->after, mover->object);
    for (int node = 0; node < pose->model->node_count; node++) {
        bool is_there =
            share == 1 || (mover->has_jumped && bone_jumps(stances, mover->object, node));
        pose->locals[node] =
            is_there ? after->locals[node]
                     : scrim_transform_blend(before->locals[node], after->locals[node], share);
    }
    for (int morph = 0; morph < pose->model->weight_count; morph++) {
        pose->weights[morph] = scrim_lerp(before->weights[morph], after->weights[morph], share);
    }
    scrim_pose_finish(pose);
}

void scrim_stances_take(Stances *stances, Scene *scene, float share) {
    scene->stamp++;
    for (int index = 0; index < stances->movers.count; index++) {
        const Mover *mover = &stances->movers.items[index];
        ObjectState *state = scene->states.items[mover->object];
        scrim_scene_values(scene, mover->object);
        state->teleport = 0;
        if (mover->has_past && share < 1) {
            place_mover(stances, mover, share, &state->values);
        }
        if (mover->is_posed) {
            pose_mover(stances, mover, share, state->pose);
            state->pose_stamp = scene->stamp;
        }
    }
}

bool scrim_stances_jumped(Stances *stances, int object) {
    for (int depth = 0; depth < DEEPEST_NESTING && scrim_scene_exists(&stances->after, object);
         depth++) {
        for (int index = 0; index < stances->movers.count; index++) {
            const Mover *mover = &stances->movers.items[index];
            if (mover->object == object && mover->has_jumped) {
                return true;
            }
        }
        object = scrim_scene_values(&stances->after, object)->parent.object;
    }
    return false;
}

bool scrim_stances_find_pace(Stances *stances, const Scene *scene, int object, ScrimVec3 *pace,
                             ScrimError *error) {
    enum { TICKS = 3 };
    ScrimDouble3 places[TICKS];
    *pace = scrim_vec3(0, 0, 0);
    if (scrim_scene_record(scene, object)->made_tick > scene->tick - (TICKS - 1)) {
        return true;
    }
    for (int index = 0; index < TICKS; index++) {
        Scene *own = index < TICKS - 1 ? &stances->before : &stances->after;
        if (!seek_beside(own, scene, scene->tick - (TICKS - 1) + index, error)) {
            return false;
        }
        places[index] = scrim_scene_place(own, (ScrimHandle){object, -1}).origin;
    }
    ScrimVec3 last = scrim_double3_relative(places[1], places[0]);
    ScrimVec3 now = scrim_double3_relative(places[2], places[1]);
    if (scrim_vec3_distance(last, now) < STEADY_SHARE * scrim_vec3_length(last) + STEADY_CHANGE &&
        scrim_vec3_length(last) > 0) {
        *pace = now;
    }
    return true;
}
