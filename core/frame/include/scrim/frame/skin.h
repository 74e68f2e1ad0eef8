/// What shows on an actor's skin.
#ifndef SCRIM_FRAME_SKIN_H
#define SCRIM_FRAME_SKIN_H

#include <scrim/model.h>
#include <scrim/model/face.h>

/// A zeroed one is pale and dry.
typedef struct ScrimSkinMarks {
    ScrimVec3 blush; ///< On the cheeks, the ears and the nose, before each one's curve.
    float sweat;
    float head_start; ///< Seconds added to the frame's time, so that no two actors drip in step.
    /// For the vertices of the draw's mesh. With none, nothing shows.
    const ScrimSkinChart *chart;
    /// From which masks are made for a material that has none. Or NULL.
    const ScrimFeatures *features;
    ScrimVec3 tone; ///< The colour of bare skin. Those masks leave out what is unlike it.
} ScrimSkinMarks;

#endif
