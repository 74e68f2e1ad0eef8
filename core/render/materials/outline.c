#include "materials/outline.h"

#include <float.h>

bool scrim_has_outline(const ScrimMaterial *material) {
    return material->is_toon && material->toon.outline_mode != SCRIM_OUTLINE_NONE &&
           material->toon.outline_width > 0;
}

ScrimOutlineWidth scrim_outline_width(const ScrimFrustum *frustum, const ScrimToon *toon) {
    if (toon->outline_mode != SCRIM_OUTLINE_SCREEN) {
        return (ScrimOutlineWidth){.fixed = toon->outline_width};
    }
    return (ScrimOutlineWidth){.growth = toon->outline_width * 2 * frustum->half_size.y,
                               .reach = toon->outline_reach > 0 ? toon->outline_reach : FLT_MAX};
}

ScrimBounds scrim_outline_bounds(const ScrimFrustum *frustum, const ScrimMaterial *material,
                                 ScrimBounds bounds) {
    if (!scrim_has_outline(material)) {
        return bounds;
    }
    ScrimOutlineWidth width = scrim_outline_width(frustum, &material->toon);
    float depth = scrim_clamp(scrim_bounds_reach(bounds, frustum->forward), 0, width.reach);
    float most = width.fixed + width.growth * depth;
    ScrimVec3 margin = {most, most, most};
    return (ScrimBounds){scrim_vec3_subtract(bounds.low, margin),
                         scrim_vec3_add(bounds.high, margin)};
}
