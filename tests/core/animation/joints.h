/// Skeletons whose bones have whatever axes a seed gives them, as those of real rigs do.
#ifndef SCRIM_TEST_JOINTS_H
#define SCRIM_TEST_JOINTS_H

#include "support.h"

#include <scrim/animation/acting.h>

enum { MOST_JOINTS = 8 };

typedef struct Joints {
    ScrimModel model;
    ScrimNode nodes[MOST_JOINTS];
    ScrimTransform locals[MOST_JOINTS];
    ScrimAffine rest[MOST_JOINTS], globals[MOST_JOINTS];
    ScrimPose pose;
} Joints;

static inline ScrimVec3 random_way(uint64_t *seed) {
    ScrimVec3 way;
    way.x = random_between(seed, -1, 1);
    way.y = random_between(seed, -1, 1);
    way.z = random_between(seed, -1, 1);
    return scrim_vec3_normalize(way, scrim_vec3(0, 1, 0));
}

static inline ScrimQuat random_turn(uint64_t *seed, float most_radians) {
    ScrimVec3 axis = random_way(seed);
    return scrim_quat_from_axis(axis, random_between(seed, -most_radians, most_radians));
}

/// Every other skeleton is mirrored, and all are in other units than metres.
static inline void joints_begin(Joints *joints, uint64_t *seed) {
    float size = random_between(seed, 0.01f, 2), mirror = random_between(seed, -1, 1) < 0 ? -1 : 1;
    *joints = (Joints){
        .model.nodes = joints->nodes,
        .pose = {.model = &joints->model, .locals = joints->locals, .globals = joints->globals}};
    joints->model.root.basis =
        scrim_basis_make(random_turn(seed, 3), scrim_vec3(size * mirror, size, size));
}

/// Adds a node that rests at this point of the model's space.
static inline int joints_add(Joints *joints, int parent, ScrimVec3 point, uint64_t *seed) {
    int node = joints->model.node_count++;
    ScrimAffine above = parent < 0 ? joints->model.root : joints->rest[parent];
    ScrimTransform local = {scrim_affine_apply(scrim_affine_inverse(above), point),
                            random_turn(seed, 3), scrim_vec3(1, 1, 1)};
    joints->nodes[node] = (ScrimNode){.name = "", .parent = parent, .rest = local};
    joints->locals[node] = local;
    joints->rest[node] = scrim_affine_multiply(above, scrim_affine_from_transform(local));
    joints->globals[node] = joints->rest[node];
    return node;
}

/// What has become of a direction that the node carried at rest.
static inline ScrimVec3 carried(const Joints *joints, int node, ScrimVec3 way) {
    ScrimVec3 own = scrim_basis_apply(scrim_basis_inverse(joints->rest[node].basis), way);
    return scrim_basis_apply(joints->globals[node].basis, own);
}

static inline void joints_bend(Joints *joints, ScrimBend bend) {
    scrim_bend_apply(&bend, &joints->pose);
    scrim_pose_finish(&joints->pose);
}

static inline void joints_reset(Joints *joints) {
    scrim_pose_reset(&joints->pose);
    scrim_pose_finish(&joints->pose);
}

static inline ScrimVec3 way_between(ScrimVec3 from, ScrimVec3 to) {
    return scrim_vec3_normalize(scrim_vec3_subtract(to, from), (ScrimVec3){0});
}

#endif
