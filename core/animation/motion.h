/// What binding works out once, so that sampling need not.
#ifndef SCRIM_ANIMATION_MOTION_H
#define SCRIM_ANIMATION_MOTION_H

#include <scrim/animation.h>

typedef struct MotionTrack {
    ScrimChannel channel; ///< Its node is the target's. One that never changes has a single key.
    /// A position or a scale is `value * gain + offset` on the target.
    ScrimVec3 gain, offset;
    /// For each of a channel's morph weights, the target's weight that it drives, or -1.
    const int *weights;
} MotionTrack;

struct ScrimMotion {
    int track_count;
    const MotionTrack *tracks;
};

#endif
