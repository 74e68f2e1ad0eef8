/// Changing a cloth while no time passes: moving it whole, stopping it, and giving it a shape that
/// it had before.
#ifndef SCRIM_CLOTH_POSE_H
#define SCRIM_CLOTH_POSE_H

#include <scrim/cloth.h>

/// The segment that ends at a point, in the cloth's own space. So it holds for any place, and says
/// nothing of how the solver works. The first of each strand is unused.
typedef struct ScrimSegmentPose {
    ScrimQuat turn; ///< From the rest shape.
    ScrimVec3 spin; ///< Radians a second, relative to the place.
    float strain;   ///< How far it is stretched, as a share of its length.
    bool is_torn;
    ScrimVec3 gap, parting; ///< If so, the way from the point before, and how fast that changes.
} ScrimSegmentPose;

/// Writes one for each point, in the shape's order.
void scrim_cloth_read_pose(const ScrimCloth *cloth, ScrimSegmentPose *pose);

/// Takes each segment this share of the way to a pose, and leaves the velocities as they are. It
/// neither tears nor mends.
void scrim_cloth_approach_pose(ScrimCloth *cloth, const ScrimSegmentPose *pose, float share);
/// Gives it the pose's motion.
void scrim_cloth_take_motion(ScrimCloth *cloth, const ScrimSegmentPose *pose);
/// Leaves it this share of its motion relative to its pins.
void scrim_cloth_slow(ScrimCloth *cloth, float share);

/// Takes it unchanged to the input's place, size and pins, but for any piece that is torn off. The
/// next step sweeps the colliders on from where this input has them.
bool scrim_cloth_carry(ScrimCloth *cloth, const ScrimClothInput *input, const ScrimJobs *jobs,
                       ScrimError *error);

/// Sets how fast it travels as a whole, which its next step's motion is felt against. It forgets
/// the winds that it has met, and takes those of that step to have been steady.
void scrim_cloth_set_pace(ScrimCloth *cloth, ScrimVec3 velocity);

#endif
