/// Finding a humanoid's bones by where they are, for a rig whose names say nothing.
#ifndef SCRIM_CAST_SKELETON_H
#define SCRIM_CAST_SKELETON_H

#include <scrim/cast/humanoid.h>

enum { SKELETON_MAX_NODES = 1024, SKELETON_MAX_CHAIN = 64 };

/// A model's nodes at rest, as seen with Y up and X across the body.
typedef struct Skeleton {
    const ScrimModel *model;
    ScrimVec3 points[SKELETON_MAX_NODES];
    /// With a skin, the joints that move it and all above them. Without, the nodes with no mesh.
    bool is_bone[SKELETON_MAX_NODES];
    int child_counts[SKELETON_MAX_NODES];  ///< Of bones.
    int vertex_counts[SKELETON_MAX_NODES]; ///< That follow each node more than any other.
    const ScrimSkin *skin;                 ///< The largest that is in use, or NULL.
    float height;
} Skeleton;

/// Nodes from the top down.
typedef struct NodeChain {
    int count;
    int nodes[SKELETON_MAX_CHAIN];
} NodeChain;

/// The lowest node that is, or is above, both; or -1.
int scrim_node_fork(const ScrimModel *model, int one, int other);
/// From just below `top` down to `bottom`. It is empty if that is too long, or no such way exists.
NodeChain scrim_node_chain(const ScrimModel *model, int top, int bottom);
/// Shares a back, from above the hips up to what carries the arms, among the three spine bones.
void scrim_humanoid_share_spine(const NodeChain *back, int *nodes);

/// Writes every bone but the eyes and the jaw, or else nothing and is false.
bool scrim_skeleton_map(const ScrimModel *model, ScrimHumanoid *humanoid);

// skeleton_tips.c

/// Whether the node only marks where the one above it ends.
bool scrim_skeleton_is_end(const Skeleton *skeleton, int node);
/// Each of these starts from the bones that `nodes` already has. `forward` is 1 or -1, along Z.
void scrim_skeleton_find_toes(const Skeleton *skeleton, ScrimSide side, float forward, int *nodes);
void scrim_skeleton_find_fingers(const Skeleton *skeleton, ScrimSide side, int *nodes);
bool scrim_skeleton_find_head(const Skeleton *skeleton, int chest, int *nodes);

#endif
