// Choosing how an animation is to reach a model: by its nodes' names, or through postures.
#include "performance.h"

#include <scrim/animation/acting.h>
#include <string.h>

static bool keys(const ScrimAnimation *animation, int node, ScrimChannelPath path) {
    for (int index = 0; index < animation->channel_count; index++) {
        if (animation->channels[index].node == node && animation->channels[index].path == path) {
            return true;
        }
    }
    return false;
}

/// Whether copying this node's keys, and those of all above it, gives the very same pose.
static bool is_same_branch(const ScrimModel *source, int from, const ScrimAnimation *animation,
                           const ScrimModel *target, int to) {
    for (; from >= 0 && to >= 0; from = source->nodes[from].parent, to = target->nodes[to].parent) {
        ScrimTransform one = source->nodes[from].rest, other = target->nodes[to].rest;
        bool is_turned = keys(animation, from, SCRIM_CHANNEL_ROTATION);
        bool is_keyed = is_turned || keys(animation, from, SCRIM_CHANNEL_POSITION);
        const char *name = source->nodes[from].name;
        if ((is_keyed && (!name[0] || strcmp(name, target->nodes[to].name) != 0)) ||
            (!is_turned && fabsf(scrim_quat_dot(one.rotation, other.rotation)) < 0.99999f) ||
            scrim_vec3_distance(one.position, other.position) >
                1e-5f + 0.002f * scrim_vec3_length(one.position)) {
            return false;
        }
    }
    return from < 0 && to < 0;
}

static bool is_same_skeleton(const ScrimPerformer *source, const ScrimAnimation *animation,
                             const ScrimPerformer *target) {
    for (int bone = 0; source->model != target->model && bone < BONE_COUNT; bone++) {
        int from = source->humanoid.nodes[bone], to = target->humanoid.nodes[bone];
        bool is_in_both = from >= 0 && to >= 0;
        if (is_in_both ? !is_same_branch(source->model, from, animation, target->model, to)
                       : bone == SCRIM_BONE_HIPS) {
            return false;
        }
    }
    return scrim_vec3_dot(source->model->root.basis.z, target->model->root.basis.z) > 0;
}

/// With no source it is for generated motions. Eyes and a jaw are left to other clips unless the
/// source has its own.
static const Puppet *make_puppet(const ScrimPerformer *target, const Physique *source,
                                 ScrimArena *arena, ScrimError *error) {
    static const int FACE[] = {SCRIM_BONE_JAW, SCRIM_BONE_EYE, SCRIM_BONE_FIRST_RIGHT};
    ScrimPerformer body = *target;
    for (int index = 0; index < SCRIM_COUNT(FACE); index++) {
        if (!source || source->nodes[FACE[index]] < 0) {
            body.humanoid.nodes[FACE[index]] = -1;
        }
    }
    ScrimArena scratch = {0};
    Puppet *puppet = SCRIM_NEW(arena, Puppet, 1);
    ScrimPose *rest = scrim_pose_create(target->model, &scratch);
    bool is_made = ((puppet && rest) || SCRIM_FAIL_MEMORY(error)) &&
                   scrim_physique_measure(&body, rest, NULL, 0, &puppet->physique, error) &&
                   (scrim_puppet_string(puppet, rest, arena) || SCRIM_FAIL_MEMORY(error));
    if (is_made && !source) {
        puppet->physique.arm_clearance = scrim_physique_arm_clearance(&puppet->physique, rest);
    }
    scrim_arena_free(&scratch);
    return is_made ? puppet : NULL;
}

/// Whether a node that is matched by name rests as its namesake does, so that one's rotations mean
/// the same on the other.
static bool rests_alike(const ScrimModel *source, const ScrimModel *target, int node) {
    int namesake = scrim_model_find_node(source, target->nodes[node].name);
    return namesake < 0 || fabsf(scrim_quat_dot(source->nodes[namesake].rest.rotation,
                                                target->nodes[node].rest.rotation)) >= 0.98f;
}

/// Morphs, tails and props still go by name, but no node whose axes differ between the two rigs.
static const ScrimMotion *keep_extras(const ScrimMotion *by_name, const ScrimModel *source,
                                      const Puppet *puppet, ScrimArena *arena) {
    const ScrimModel *target = puppet->physique.model;
    bool *is_left_out =
        scrim_arena_copy(arena, puppet->is_driven, target->node_count, sizeof(bool));
    for (int node = 0; is_left_out && node < target->node_count; node++) {
        if (!is_left_out[node] && scrim_motion_drives(by_name, node)) {
            is_left_out[node] = !rests_alike(source, target, node);
        }
    }
    return is_left_out ? scrim_motion_without(by_name, is_left_out, arena) : NULL;
}

static bool retarget(const ScrimPerformer *source, int index, const ScrimPerformer *target,
                     ScrimPerformance *performance, ScrimArena *arena, ScrimError *error) {
    Recording *recording = SCRIM_NEW(arena, Recording, 1);
    if (!recording) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!scrim_recording_study(source, index, arena, recording, error) ||
        !(performance->puppet = make_puppet(target, &recording->physique, arena, error))) {
        return false;
    }
    if (!scrim_carriage_plan(recording, &performance->puppet->physique, arena,
                             &performance->carriage)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    performance->recording = recording;
    performance->traveller = target->humanoid.nodes[SCRIM_BONE_HIPS];
    if (!performance->by_name) {
        return true;
    }
    performance->by_name =
        keep_extras(performance->by_name, source->model, performance->puppet, arena);
    return performance->by_name || SCRIM_FAIL_MEMORY(error);
}

/// The hips are what travels; without any, the first node that moves at all.
static bool find_traveller(const ScrimPerformer *target, ScrimPerformance *performance,
                           ScrimArena *arena) {
    int hips = target->humanoid.nodes[SCRIM_BONE_HIPS];
    for (int node = 0; performance->traveller < 0 && node < target->model->node_count; node++) {
        if ((hips < 0 || scrim_node_descends(target->model, hips, node)) &&
            scrim_motion_shifts(performance->by_name, node)) {
            performance->carrier = node;
            performance->traveller = hips < 0 ? node : hips;
        }
    }
    if (performance->traveller < 0) {
        return true;
    }
    performance->pose = scrim_pose_create(target->model, arena);
    if (performance->pose) {
        performance->home = performance->pose->globals[performance->traveller].origin;
    }
    return performance->pose != NULL;
}

static bool is_half_human(const ScrimPerformer *performer) {
    int count = 0;
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        count += performer->humanoid.nodes[bone] >= 0;
    }
    return count >= 6;
}

/// Whether a node lies the same way from its parent as its namesake does.
static bool lies_alike(const ScrimModel *source, const ScrimModel *target, int node) {
    int namesake = scrim_model_find_node(source, target->nodes[node].name);
    ScrimVec3 zero = {0, 0, 0}, way = direction_between(zero, target->nodes[node].rest.position);
    return namesake < 0 ||
           scrim_vec3_distance(
               way, direction_between(zero, source->nodes[namesake].rest.position)) < 0.3f;
}

/// Part of a humanoid may share its names with a whole one, and not its axes. To copy rotations
/// between those would fold the body up.
static bool would_mangle(const ScrimPerformer *source, const ScrimPerformer *target,
                         const ScrimMotion *by_name) {
    ScrimError missing;
    if (scrim_humanoid_check(&source->humanoid, source->model, &missing) ==
        scrim_humanoid_check(&target->humanoid, target->model, &missing)) {
        return false;
    }
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        int node = target->humanoid.nodes[bone];
        if (node >= 0 && scrim_motion_drives(by_name, node) &&
            !(rests_alike(source->model, target->model, node) &&
              lies_alike(source->model, target->model, node))) {
            return true;
        }
    }
    return false;
}

/// If the motion cannot go by name, `error` already says why.
static bool bind_body(const ScrimPerformer *source, int index, const ScrimPerformer *target,
                      ScrimPerformance *performance, ScrimArena *arena, ScrimError *error) {
    const ScrimAnimation *animation = &source->model->animations[index];
    ScrimError obstacle = {0};
    bool is_same = performance->by_name && is_same_skeleton(source, animation, target);
    if (!is_same && retarget(source, index, target, performance, arena, &obstacle)) {
        return true;
    }
    if (obstacle.code == SCRIM_ERROR_MEMORY) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (is_same || (performance->by_name && !would_mangle(source, target, performance->by_name))) {
        return find_traveller(target, performance, arena) || SCRIM_FAIL_MEMORY(error);
    }
    // A VRM animation may be of a face alone.
    if (performance->face && source->model->declared_bone_count == 0) {
        return true;
    }
    if (is_half_human(source) || is_half_human(target)) {
        scrim_error_set(error, obstacle.code, "the motion cannot be retargeted: %s",
                        obstacle.message);
    }
    return false;
}

const ScrimPerformance *scrim_performance_bind(const ScrimPerformer *source, int index,
                                               const ScrimPerformer *target, ScrimArena *arena,
                                               ScrimError *error) {
    const ScrimModel *model = source->model;
    const ScrimMotion *by_name = scrim_motion_bind(model, index, target->model, arena, error);
    if (!by_name && error->code != SCRIM_ERROR_NAME) {
        return NULL;
    }
    ScrimPerformance *performance = SCRIM_NEW(arena, ScrimPerformance, 1);
    bool has_face = scrim_face_is_animated(model);
    const FaceTracks *face =
        has_face ? scrim_face_bind(model, index, &target->humanoid, arena) : NULL;
    if (!performance || (has_face && !face)) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    *performance = (ScrimPerformance){.duration = model->animations[index].duration,
                                      .by_name = by_name,
                                      .face = face,
                                      .traveller = -1};
    bool is_bound =
        bind_body(source, index, target, performance, arena, error) &&
        (scrim_grounding_make(target, arena, &performance->grounding) || SCRIM_FAIL_MEMORY(error));
    return is_bound ? performance : NULL;
}

const ScrimPerformance *scrim_performance_generate(int index, const ScrimPerformer *target,
                                                   ScrimArena *arena, ScrimError *error) {
    ScrimPerformance performance = {.duration = SCRIM_GENERATORS[index].duration,
                                    .generator = &SCRIM_GENERATORS[index],
                                    .puppet = make_puppet(target, NULL, arena, error),
                                    .traveller = target->humanoid.nodes[SCRIM_BONE_HIPS]};
    if (!performance.puppet) {
        return NULL;
    }
    const ScrimPerformance *kept =
        scrim_grounding_make(target, arena, &performance.grounding)
            ? scrim_arena_copy(arena, &performance, 1, sizeof performance)
            : NULL;
    return kept || SCRIM_FAIL_MEMORY(error) ? kept : NULL;
}
