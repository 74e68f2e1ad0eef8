/// Bare humanoid skeletons, rigged in the many ways that real ones are. No node has a name.
#ifndef SCRIM_TEST_MANNEQUIN_H
#define SCRIM_TEST_MANNEQUIN_H

#include "support.h"

#include <scrim/cast/performance.h>

/// A zeroed one is 1.7 m tall, and stands on the floor in a T pose that faces +Z.
typedef struct MannequinStyle {
    uint64_t axes_seed;           ///< Unless it is 0, each node's axes lie some random way.
    float thigh, shin, hip_width; ///< Metres; 0 for the usual.
    float arm_drop, elbow_bend, leg_splay; ///< Degrees, at rest. The feet stay flat.
    float unit;                            ///< Of its root's children, to the metre; 0 means 1.
    float yaw;                             ///< Degrees.
    bool is_z_up;

    bool has_twist_bones, has_tail, is_on_all_fours;
    bool has_loose_limbs;  ///< They hang from the root, as Rigify's do.
    bool is_hung_as_biped; ///< With its legs from the spine, and its arms from the neck.
    bool has_palm_bones;   ///< A short one before each finger but the thumb.
    bool has_markers;      ///< See mannequin_marker.
} MannequinStyle;

/// It lasts until exit, as does all that the functions below make.
ScrimPerformer mannequin_make(MannequinStyle style);

/// The node of a point that rides on a bone. In a T pose it is the same way off it in any style.
int mannequin_marker(const ScrimPerformer *rig, int bone);

/// A copy of the rig with one animation: the locals of these poses, which are evenly spaced in
/// time.
ScrimPerformer mannequin_record(ScrimPerformer rig, ScrimPose *const *poses, int count,
                                float seconds);

/// A finished pose: the rest pose if there is no performance.
ScrimPose *mannequin_pose(const ScrimPerformer *rig, const ScrimPerformance *performance,
                          double seconds);
const ScrimPerformance *mannequin_bind(const ScrimPerformer *source, const ScrimPerformer *target);
const ScrimPerformance *mannequin_generate(const ScrimPerformer *rig, const char *name);

static inline ScrimVec3 mannequin_joint(const ScrimPerformer *rig, const ScrimPose *pose,
                                        int bone) {
    return pose->globals[rig->humanoid.nodes[bone]].origin;
}

#endif
