/// How wide a toon material's outline is.
#ifndef SCRIM_RENDER_MATERIALS_OUTLINE_H
#define SCRIM_RENDER_MATERIALS_OUTLINE_H

#include "view.h"

/// An outline is `fixed + growth * min(depth, reach)` metres wide.
typedef struct ScrimOutlineWidth {
    float fixed, growth, reach;
} ScrimOutlineWidth;

bool scrim_has_outline(const ScrimMaterial *material);
ScrimOutlineWidth scrim_outline_width(const ScrimFrustum *frustum, const ScrimToon *toon);
/// A mesh's bounds, grown to hold its outline if it has one.
ScrimBounds scrim_outline_bounds(const ScrimFrustum *frustum, const ScrimMaterial *material,
                                 ScrimBounds bounds);

#endif
