/// The figure's textures. Each has no image if memory runs out.
#ifndef SCRIM_CAST_FIGURE_PAINT_H
#define SCRIM_CAST_FIGURE_PAINT_H

#include "face.h"

/// A picture, as its colour at any place.
typedef struct Canvas {
    int width, height;
    bool is_linear; ///< Or else it is stored as sRGB.
    bool mirrors;   ///< Across u. Or else its edges run on.
    int uv_set;
    ScrimVec4 (*paint)(const void *context, ScrimVec2 uv);
    const void *context;
} Canvas;

ScrimTexture scrim_paint(Canvas canvas, ScrimArena *arena);

/// Brows, lips and lids, as a tint on the skin. It uses the second set of UVs, which is this.
ScrimTexture scrim_paint_face(const Face *face, const ScrimFigureDef *def, ScrimArena *arena);
ScrimVec2 scrim_paint_face_uv(ScrimVec2 chart_uv);
/// The share of the skin's roughness, in green, on the same UVs.
ScrimTexture scrim_paint_gloss(const Face *face, ScrimArena *arena);
/// Where the head blushes and sweats.
ScrimTexture scrim_paint_head_masks(ScrimArena *arena);
/// The rest of the skin only sweats.
ScrimTexture scrim_paint_body_masks(ScrimArena *arena);
ScrimTexture scrim_paint_iris(const ScrimFigureDef *def, ScrimArena *arena);
/// Fine streaks that run along v, and thin out to a hairline toward 0.
ScrimTexture scrim_paint_strands(ScrimArena *arena);

/// A normal map, with the second set of UVs and the tangents that it needs.
ScrimTexture scrim_paint_folds(const Anatomy *anatomy, ScrimFigureOutfit outfit, ScrimArena *arena);
ScrimVec2 scrim_paint_folds_uv(ScrimVec3 point);
ScrimVec4 scrim_paint_folds_tangent(ScrimVec3 point, ScrimVec3 normal, bool is_back);

#endif
