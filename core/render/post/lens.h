/// How far a thin lens spreads each point, and the levels at which that blur is drawn.
#ifndef SCRIM_RENDER_LENS_H
#define SCRIM_RENDER_LENS_H

#include "view.h"

#include <scrim/render.h>

enum { SCRIM_BLUR_MAX_LEVELS = 8 };

/// A point `depth` metres away becomes a disc of `at_infinity * (1 - focus / depth)` pixels in
/// radius. That is below zero in front of the focus.
typedef struct ScrimLens {
    float at_infinity, focus;
    float widest;    ///< No disc's radius is more than this.
    float fineness;  ///< Scales how many texels wide a level draws its discs.
    bool has_tent;   ///< There are sub-samples enough to filter the first level smoothly.
    int level_count; ///< 0 if all is sharp.
} ScrimLens;

/// As in defocus/lens.glsl.
typedef struct ScrimLensBlock {
    ScrimVec2 radius_from_depth;
    float widest, side;
    ScrimVec2 band;
    float texels_per_pixel, softness;
    int32_t layer, reach;
    float coarser_share, sample_share;
    int32_t shift[2], padding[2];
} ScrimLensBlock;

/// The frustum must hold all that the camera sees. `sub_samples` is how many are blurred together.
ScrimLens scrim_lens_make(const ScrimCamera *camera, const ScrimFrustum *frustum,
                          const ScrimRenderOptions *options, int sub_samples);

/// Level 0 has half the picture's width, and each further one half as much again.
ScrimLensBlock scrim_lens_level(const ScrimLens *lens, const ScrimFrustum *frustum, int level);

#endif
