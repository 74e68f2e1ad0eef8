// The ends of a body whose limbs have been found: toes, fingers and the head.
#include "skeleton.h"

#include <string.h>

enum { FINGER_COUNT = 5 };

bool scrim_skeleton_is_end(const Skeleton *skeleton, int node) {
    // With a skin such nodes are no bones at all. BVH's always are, and its reader names them.
    const char *name = skeleton->model->nodes[node].name;
    size_t length = strlen(name);
    return length >= 4 && strcmp(name + length - 4, "_End") == 0;
}

/// The node after the last that hangs from `top`.
static int end_of_subtree(const ScrimModel *model, int top) {
    int node = top + 1;
    while (node < model->node_count && model->nodes[node].parent >= top) {
        node++;
    }
    return node;
}

void scrim_skeleton_find_toes(const Skeleton *skeleton, ScrimSide side, float forward, int *nodes) {
    int *foot = &nodes[scrim_bone_on_side(SCRIM_BONE_FOOT, side)];
    float least = 0.01f * skeleton->height, furthest = least;
    for (int node = *foot + 1, end = end_of_subtree(skeleton->model, *foot); node < end; node++) {
        float reach = forward * (skeleton->points[node].z - skeleton->points[*foot].z);
        // The toes are the first joint that is ahead of the ankle, and need not be its child.
        float parents = skeleton->points[skeleton->model->nodes[node].parent].z;
        if (forward * (parents - skeleton->points[*foot].z) <= least && skeleton->is_bone[node] &&
            !scrim_skeleton_is_end(skeleton, node) && reach > furthest) {
            furthest = reach;
            foot[1] = node;
        }
    }
}

/// The bones from a tip up to where the hand forks, without a mere end.
static NodeChain finger_to(const Skeleton *skeleton, int hand, int tip) {
    const ScrimNode *nodes = skeleton->model->nodes;
    int fork = nodes[tip].parent;
    while (fork != hand && skeleton->child_counts[fork] == 1) {
        fork = nodes[fork].parent;
    }
    return scrim_node_chain(skeleton->model, fork,
                            scrim_skeleton_is_end(skeleton, tip) ? nodes[tip].parent : tip);
}

static void swap_fingers(NodeChain *fingers, int one, int other) {
    NodeChain kept = fingers[one];
    fingers[one] = fingers[other];
    fingers[other] = kept;
}

static ScrimVec3 tip_of(const ScrimVec3 *points, const NodeChain *finger) {
    return points[finger->nodes[finger->count - 1]];
}

/// The thumb reaches least far along the hand. The others follow it across the hand.
static void sort_fingers(const ScrimVec3 *points, int hand, NodeChain *fingers, int count) {
    ScrimVec3 zero = {0, 0, 0}, mean = zero;
    for (int finger = 0; finger < count; finger++) {
        mean = scrim_vec3_add(mean,
                              scrim_vec3_subtract(tip_of(points, &fingers[finger]), points[hand]));
    }
    for (int other = 1; other < count; other++) {
        if (scrim_vec3_dot(
                scrim_vec3_subtract(tip_of(points, &fingers[other]), tip_of(points, fingers)),
                mean) < 0) {
            swap_fingers(fingers, 0, other);
        }
    }
    mean = scrim_vec3_normalize(mean, zero);
    ScrimVec3 thumbward =
        count > 0 ? scrim_vec3_subtract(tip_of(points, fingers), points[hand]) : zero;
    thumbward = scrim_vec3_add_scaled(thumbward, mean, -scrim_vec3_dot(thumbward, mean));
    for (int place = 1; place < count; place++) {
        for (int other = place + 1; other < count; other++) {
            ScrimVec3 gap = scrim_vec3_subtract(points[fingers[other].nodes[1]],
                                                points[fingers[place].nodes[1]]);
            if (scrim_vec3_dot(gap, thumbward) > 0) {
                swap_fingers(fingers, place, other);
            }
        }
    }
}

void scrim_skeleton_find_fingers(const Skeleton *skeleton, ScrimSide side, int *nodes) {
    const ScrimVec3 *points = skeleton->points;
    int hand = nodes[scrim_bone_on_side(SCRIM_BONE_HAND, side)], count = 0;
    NodeChain fingers[FINGER_COUNT];
    for (int tip = hand + 1, end = end_of_subtree(skeleton->model, hand); tip < end; tip++) {
        bool is_tip = skeleton->is_bone[tip] && skeleton->child_counts[tip] == 0;
        NodeChain finger = is_tip ? finger_to(skeleton, hand, tip) : (NodeChain){0};
        if (finger.count >= 2 && count == FINGER_COUNT) {
            return;
        }
        if (finger.count >= 2) {
            fingers[count++] = finger;
        }
    }
    sort_fingers(points, hand, fingers, count);
    for (int finger = 0; count >= 2 && finger < count; finger++) {
        const NodeChain *chain = &fingers[finger];
        // A fourth node is a tip, or a bone within the palm. That bone makes a finger outnumber a
        // whole thumb, or is longer than the way to it from the wrist.
        bool outnumbers = fingers[0].count >= 3 && chain->count > fingers[0].count;
        bool is_long = scrim_vec3_distance(points[chain->nodes[0]], points[chain->nodes[1]]) >
                       scrim_vec3_distance(points[chain->nodes[0]], points[hand]);
        bool skips = finger > 0 && chain->count > 3 && (outnumbers || is_long);
        for (int joint = 0; joint < 3 && joint + skips < chain->count; joint++) {
            nodes[scrim_bone_on_side(SCRIM_BONE_FINGERS + 3 * finger + joint, side)] =
                chain->nodes[joint + skips];
        }
    }
}

/// On the way up from the chest, the head is the first bone past the neck that has a good share of
/// the skin. With no skin it is the first that forks, for eyes or hair. Or else it is the last.
static int pick_head(const Skeleton *skeleton, const NodeChain *way, int last) {
    int most = 0;
    for (int index = 0; index <= last; index++) {
        int count = skeleton->vertex_counts[way->nodes[index]];
        most = count > most ? count : most;
    }
    for (int index = 1; index < last; index++) {
        int node = way->nodes[index];
        if (skeleton->skin ? 5 * skeleton->vertex_counts[node] > most
                           : skeleton->child_counts[node] > 1) {
            return index;
        }
    }
    return last;
}

bool scrim_skeleton_find_head(const Skeleton *skeleton, int chest, int *nodes) {
    const ScrimModel *model = skeleton->model;
    int top = -1;
    for (int node = chest + 1, end = end_of_subtree(model, chest); node < end; node++) {
        bool is_of_arm = false;
        for (ScrimSide side = 0; side < 2; side++) {
            int arm = nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, side)];
            is_of_arm |= scrim_node_fork(model, node, arm) != chest;
        }
        if (skeleton->is_bone[node] && !is_of_arm &&
            skeleton->points[node].y > skeleton->points[top < 0 ? chest : top].y) {
            top = node;
        }
    }
    if (top < 0) {
        return false;
    }
    NodeChain way = scrim_node_chain(model, chest, top);
    int head = pick_head(skeleton, &way, way.count - 1 - scrim_skeleton_is_end(skeleton, top));
    nodes[SCRIM_BONE_NECK] = head > 0 ? way.nodes[0] : -1;
    nodes[SCRIM_BONE_HEAD] = head >= 0 ? way.nodes[head] : -1;
    return head >= 0;
}
