/// A lock of hair as it is drawn: a ribbon with the section of a lens, which rides on a strand.
#ifndef SCRIM_CAST_HAIR_LOCK_H
#define SCRIM_CAST_HAIR_LOCK_H

#include "../cloth_mesh.h"
#include "path.h"

typedef struct Lock {
    float width;     ///< In metres, where it is widest.
    float plumpness; ///< Its thickness, as a share of its width.
    float root, tip; ///< The shares of the width that it has at its ends.
    /// The shares of its length over which it widens from the root, and narrows to the tip.
    float swell, taper;
    float shadow;    ///< The share of the hair's colour that it loses.
    float grain;     ///< From 0 to 1: where in the streaks of the texture it starts.
    float curvature; ///< Of what it lies on, across it, per metre.
    /// Each part of it moves with the nearest part of this strand. If NULL, it is fixed to the
    /// head.
    const Strand *strand;
} Lock;

/// Gives false when memory runs out.
bool scrim_mesher_add_lock(ClothMesher *mesher, const Path *path, const Lock *lock);

/// The first joint of any hair is a pin, and so moves as the head does.
#define FIXED_TO_HEAD ((ScrimInfluences){.weights = {1}})

/// Fine streaks along the v of a lock, for each slot of a material; or NULL if memory runs out.
const ScrimTexture *scrim_hair_grain(ScrimArena *arena);

#endif
