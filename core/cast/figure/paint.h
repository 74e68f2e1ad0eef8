/// The figure's textures. Each has no image if memory runs out.
#ifndef SCRIM_CAST_FIGURE_PAINT_H
#define SCRIM_CAST_FIGURE_PAINT_H

#include "face.h"

/// Brows, lips and lids, as a tint on the skin. It uses the second set of UVs, which is this.
ScrimTexture scrim_paint_face(const Face *face, const ScrimFigureDef *def, ScrimArena *arena);
ScrimVec2 scrim_paint_face_uv(ScrimVec2 chart_uv);
/// Where the head blushes and sweats.
ScrimTexture scrim_paint_head_masks(ScrimArena *arena);
/// The rest of the skin only sweats.
ScrimTexture scrim_paint_body_masks(ScrimArena *arena);
ScrimTexture scrim_paint_iris(const ScrimFigureDef *def, ScrimArena *arena);
/// Fine streaks that run along v.
ScrimTexture scrim_paint_strands(ScrimArena *arena);

#endif
