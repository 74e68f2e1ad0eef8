/// What is done to a frame's light to make a picture of it.
#ifndef SCRIM_FRAME_POST_H
#define SCRIM_FRAME_POST_H

#include <scrim/model.h>

/// A zeroed one has no effects.
typedef struct ScrimPost {
    float exposure; ///< Stops.
    /// How far the final picture has gone to `fade_color`, which is linear but is not tone-mapped.
    float fade;
    ScrimVec3 fade_color;
} ScrimPost;

#endif
