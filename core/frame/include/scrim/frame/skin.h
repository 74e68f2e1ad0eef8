/// What shows on an actor's skin.
#ifndef SCRIM_FRAME_SKIN_H
#define SCRIM_FRAME_SKIN_H

#include <scrim/model.h>

/// A zeroed one is pale and dry.
typedef struct ScrimSkinMarks {
    ScrimVec3 blush; ///< On the cheeks, the ears and the nose.
    float sweat;
} ScrimSkinMarks;

#endif
