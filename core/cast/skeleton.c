// A limb is one of two chains that mirror each other. The legs are the pair that reaches lowest,
// and the arms the pair above them that reaches widest.
#include "skeleton.h"

#include <string.h>

/// Where along a limb, from the middle of the body to its tip, its first and last joints tend to
/// be.
typedef struct Proportions {
    float top, end;
} Proportions;

static const Proportions LEG = {0.1f, 0.85f}, ARM = {0.21f, 0.85f};

typedef struct LimbPair {
    int fork;
    int joints[2][3]; ///< On the side of +X, and on the other.
    float merit;
} LimbPair;

int scrim_node_fork(const ScrimModel *model, int one, int other) {
    while (one != other && one >= 0 && other >= 0) {
        int *later = one > other ? &one : &other;
        *later = model->nodes[*later].parent;
    }
    return one == other ? one : -1;
}

NodeChain scrim_node_chain(const ScrimModel *model, int top, int bottom) {
    NodeChain chain = {0};
    int node = bottom;
    for (; node > top && chain.count < SKELETON_MAX_CHAIN; node = model->nodes[node].parent) {
        chain.count++;
    }
    chain.count = node == top ? chain.count : 0;
    for (int index = chain.count - 1; index >= 0; index--, bottom = model->nodes[bottom].parent) {
        chain.nodes[index] = bottom;
    }
    return chain;
}

void scrim_humanoid_share_spine(const NodeChain *back, int *nodes) {
    nodes[SCRIM_BONE_SPINE] = back->count >= 1 ? back->nodes[0] : -1;
    nodes[SCRIM_BONE_CHEST] = back->count >= 2 ? back->nodes[back->count / 2] : -1;
    nodes[SCRIM_BONE_UPPER_CHEST] = back->count >= 3 ? back->nodes[back->count - 1] : -1;
}

static void find_bones(Skeleton *skeleton) {
    const ScrimModel *model = skeleton->model;
    bool has_mesh[SKELETON_MAX_NODES] = {0};
    for (int index = 0; index < model->piece_count; index++) {
        const ScrimPiece *piece = &model->pieces[index];
        has_mesh[piece->node] = true;
        int count = piece->skin >= 0 && piece->mesh->influences ? piece->mesh->vertex_count : 0;
        for (int vertex = 0; vertex < count; vertex++) {
            const ScrimSkin *skin = &model->skins[piece->skin];
            skeleton->vertex_counts[skin->joints[piece->mesh->influences[vertex].joints[0]]]++;
            if (!skeleton->skin || skin->joint_count > skeleton->skin->joint_count) {
                skeleton->skin = skin;
            }
        }
    }
    for (int node = model->node_count - 1; node >= 0; node--) {
        int parent = model->nodes[node].parent;
        skeleton->is_bone[node] |=
            skeleton->skin ? skeleton->vertex_counts[node] > 0 : !has_mesh[node];
        if (skeleton->is_bone[node] && parent >= 0) {
            skeleton->is_bone[parent] = true;
            skeleton->child_counts[parent]++;
        }
    }
}

static void look_from(Skeleton *skeleton, ScrimBasis view, bool as_bound) {
    const ScrimModel *model = skeleton->model;
    ScrimAffine globals[SKELETON_MAX_NODES];
    ScrimBounds bounds = scrim_bounds_empty();
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        globals[node] = scrim_affine_multiply(parent < 0 ? model->root : globals[parent],
                                              scrim_affine_from_transform(model->nodes[node].rest));
        for (int joint = 0; as_bound && joint < skeleton->skin->joint_count; joint++) {
            if (skeleton->skin->joints[joint] == node) {
                globals[node] = scrim_affine_inverse(skeleton->skin->inverse_binds[joint]);
            }
        }
        skeleton->points[node] = scrim_basis_apply(view, globals[node].origin);
        // A root may lie anywhere, and so may a camera or a light.
        if (skeleton->is_bone[node] && parent >= 0 && model->nodes[parent].parent >= 0) {
            bounds = scrim_bounds_include(bounds, skeleton->points[node]);
        }
    }
    skeleton->height = bounds.high.y - bounds.low.y;
}

/// A chain, and how far along it each node is from the middle of the body.
typedef struct Limb {
    NodeChain chain;
    float along[SKELETON_MAX_CHAIN];
    int top, middle, end;
} Limb;

/// Picks three joints that make two bones of much the same length, in the usual places. The chain
/// may also hold a collar bone, twist bones, and toes or a finger.
static bool pick_joints(const Skeleton *skeleton, Proportions usual, Limb *limb) {
    const float *along = limb->along;
    float best = INFINITY;
    for (int end = 2; end < limb->chain.count; end++) {
        float total = along[limb->chain.count - 1];
        float fingered = skeleton->child_counts[limb->chain.nodes[end]] >= 3 ? 0.3f : 0;
        for (int middle = 1; middle < end; middle++) {
            for (int top = 0; top < middle; top++) {
                float upper = along[middle] - along[top], lower = along[end] - along[middle];
                float imbalance = fabsf(upper - lower) / (upper + lower);
                float cost = imbalance + 3 * fabsf(along[top] / total - usual.top) +
                             2 * fabsf(along[end] / total - usual.end) - fingered;
                if (cost < best && imbalance < 0.45f && upper + lower > 0.15f * skeleton->height) {
                    best = cost;
                    limb->top = top;
                    limb->middle = middle;
                    limb->end = end;
                }
            }
        }
    }
    return isfinite(best);
}

static bool fit_limb(const Skeleton *skeleton, int fork, int tip, Proportions usual, int *joints) {
    Limb limb = {.chain = scrim_node_chain(skeleton->model, fork, tip)};
    const int *nodes = limb.chain.nodes;
    for (int index = 0; index < limb.chain.count; index++) {
        ScrimVec3 point = skeleton->points[nodes[index]];
        limb.along[index] = index > 0
                                ? limb.along[index - 1] +
                                      scrim_vec3_distance(point, skeleton->points[nodes[index - 1]])
                                : fabsf(point.x - skeleton->points[fork].x);
    }
    if (!pick_joints(skeleton, usual, &limb)) {
        return false;
    }
    // Of nodes that crowd together at either end, the one nearest the middle is the true joint.
    float crowded = 0.11f * (limb.along[limb.end] - limb.along[limb.top]);
    int top = limb.top, end = limb.end;
    while (top + 1 < limb.middle && limb.along[top + 1] - limb.along[limb.top] < crowded / 2) {
        top++;
    }
    while (end - 1 > limb.middle && limb.along[limb.end] - limb.along[end - 1] < crowded) {
        end--;
    }
    memcpy(joints, (int[]){nodes[top], nodes[limb.middle], nodes[end]}, 3 * sizeof *joints);
    return true;
}

/// The tip that best mirrors this one, which is on the side of +X; or -1.
static int find_twin(const Skeleton *skeleton, int tip) {
    ScrimVec3 point = skeleton->points[tip];
    float best = 0.06f * skeleton->height;
    int twin = -1;
    for (int node = 0; node < skeleton->model->node_count; node++) {
        ScrimVec3 other = skeleton->points[node];
        if (!skeleton->is_bone[node] || skeleton->child_counts[node] > 0 ||
            !(point.x - other.x > 0.03f * skeleton->height) || fabsf(point.y - other.y) > best) {
            continue;
        }
        int fork = scrim_node_fork(skeleton->model, tip, node);
        other.x = fork < 0 ? INFINITY : 2 * skeleton->points[fork].x - other.x;
        if (scrim_vec3_distance(point, other) < best) {
            best = scrim_vec3_distance(point, other);
            twin = node;
        }
    }
    return twin;
}

/// Finds the legs, or else the arms that go with them.
static bool find_pair(const Skeleton *skeleton, const LimbPair *legs, LimbPair *best) {
    const ScrimVec3 *points = skeleton->points;
    best->merit = -INFINITY;
    for (int tip = 0; tip < skeleton->model->node_count; tip++) {
        int twin = skeleton->is_bone[tip] && skeleton->child_counts[tip] == 0
                       ? find_twin(skeleton, tip)
                       : -1;
        if (twin < 0) {
            continue;
        }
        LimbPair pair = {.fork = scrim_node_fork(skeleton->model, tip, twin),
                         .merit = legs ? points[tip].x - points[twin].x : -points[tip].y};
        if (pair.merit <= best->merit ||
            !fit_limb(skeleton, pair.fork, tip, legs ? ARM : LEG, pair.joints[0]) ||
            !fit_limb(skeleton, pair.fork, twin, legs ? ARM : LEG, pair.joints[1])) {
            continue;
        }
        ScrimVec3 top = points[pair.joints[0][0]];
        ScrimVec3 rise =
            scrim_vec3_subtract(top, points[legs ? legs->joints[0][0] : pair.joints[0][2]]);
        // A leg stands, and so does the trunk from the legs to the arms. A beast's lies level.
        if (rise.y > 0.1f * skeleton->height && rise.y > 1.5f * fabsf(rise.z) &&
            (legs || rise.y > fabsf(rise.x))) {
            *best = pair;
        }
    }
    return isfinite(best->merit);
}

/// Along Z: toes reach further forward than a heel does back. With neither, it faces as glTF's do.
static float find_forward(const Skeleton *skeleton, int foot) {
    float ahead = 0, behind = 0.01f * skeleton->height;
    const ScrimModel *model = skeleton->model;
    for (int node = foot + 1; node < model->node_count && model->nodes[node].parent >= foot;
         node++) {
        float reach = skeleton->points[node].z - skeleton->points[foot].z;
        ahead = scrim_max(ahead, reach);
        behind = scrim_min(behind, reach);
    }
    return ahead + behind > -0.01f * skeleton->height ? 1 : -1;
}

/// The hips are where the legs leave the back. But Biped hangs its legs from the spine, and its
/// pelvis is the node above that, which lies between them.
static int find_hips(const Skeleton *skeleton, const LimbPair *legs, const LimbPair *arms) {
    const ScrimNode *nodes = skeleton->model->nodes;
    const ScrimVec3 *points = skeleton->points;
    int fork = scrim_node_fork(skeleton->model, legs->fork, arms->fork);
    int above = fork < 0 ? -1 : nodes[fork].parent;
    if (above < 0 || nodes[above].parent < 0 || skeleton->child_counts[above] > 1) {
        return fork;
    }
    ScrimVec3 middle =
        scrim_vec3_lerp(points[legs->joints[0][0]], points[legs->joints[1][0]], 0.5f);
    bool is_nearer = scrim_vec3_distance(points[above], middle) <
                     scrim_vec3_distance(points[fork], middle) - 0.02f * skeleton->height;
    return is_nearer ? above : fork;
}

static bool map_trunk(const Skeleton *skeleton, const LimbPair *legs, const LimbPair *arms,
                      int *nodes) {
    const ScrimVec3 *points = skeleton->points;
    nodes[SCRIM_BONE_HIPS] = find_hips(skeleton, legs, arms);
    // Arms that meet beneath the tops of the legs hang from the rig itself, and show no back.
    if (nodes[SCRIM_BONE_HIPS] < 0 ||
        points[arms->fork].y < points[legs->joints[0][0]].y - 0.1f * skeleton->height ||
        !scrim_skeleton_find_head(skeleton, arms->fork, nodes)) {
        return false;
    }
    NodeChain back = scrim_node_chain(skeleton->model, nodes[SCRIM_BONE_HIPS], arms->fork);
    // Biped also hangs its arms from the neck.
    if (nodes[SCRIM_BONE_NECK] < 0 && back.count > 1 &&
        points[arms->fork].y > points[arms->joints[0][0]].y) {
        nodes[SCRIM_BONE_NECK] = back.nodes[--back.count];
    }
    scrim_humanoid_share_spine(&back, nodes);
    return true;
}

static bool map_view(const Skeleton *skeleton, int *nodes) {
    const ScrimModel *model = skeleton->model;
    LimbPair legs = {0}, arms = {0};
    if (!(skeleton->height > 0) || !find_pair(skeleton, NULL, &legs) ||
        !find_pair(skeleton, &legs, &arms)) {
        return false;
    }
    float forward = find_forward(skeleton, legs.joints[0][2]);
    for (ScrimSide side = 0; side < 2; side++) {
        int which = forward > 0 ? side : !side;
        int *arm = &nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, side)];
        memcpy(&nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side)], legs.joints[which],
               sizeof legs.joints[0]);
        memcpy(arm, arms.joints[which], sizeof arms.joints[0]);
        NodeChain collar = scrim_node_chain(model, arms.fork, arm[0]);
        arm[-1] = collar.count > 1 ? collar.nodes[0] : -1;
        scrim_skeleton_find_toes(skeleton, side, forward, nodes);
        scrim_skeleton_find_fingers(skeleton, side, nodes);
    }
    return map_trunk(skeleton, &legs, &arms, nodes);
}

bool scrim_skeleton_map(const ScrimModel *model, ScrimHumanoid *humanoid) {
    // Y is up and then Z, with either of the other axes across the body.
    static const ScrimBasis VIEWS[] = {
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
        {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
        {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
    };
    if (model->node_count > SKELETON_MAX_NODES) {
        return false;
    }
    Skeleton skeleton = {.model = model};
    find_bones(&skeleton);
    // A file may rest in the midst of some action, but its skin was bound standing.
    for (int view = 0; view < (skeleton.skin ? 2 : 1) * SCRIM_COUNT(VIEWS); view++) {
        int nodes[SCRIM_HUMANOID_BONE_COUNT];
        memset(nodes, -1, sizeof nodes);
        look_from(&skeleton, VIEWS[view % SCRIM_COUNT(VIEWS)], view >= SCRIM_COUNT(VIEWS));
        if (map_view(&skeleton, nodes)) {
            memcpy(humanoid->nodes, nodes, sizeof nodes);
            return true;
        }
    }
    return false;
}
