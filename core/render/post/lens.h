/// How far a thin lens spreads each point, and the levels at which that blur is drawn.
#ifndef SCRIM_RENDER_LENS_H
#define SCRIM_RENDER_LENS_H

#include "view.h"

enum { SCRIM_BLUR_MAX_LEVELS = 7 };

/// Two levels share the discs within this share of the limit between them, so no seam shows.
#define SCRIM_BLUR_OVERLAP 0.15f

/// A point `depth` metres away becomes a disc of `at_infinity * (1 - focus / depth)` pixels in
/// radius. That is below zero in front of the focus.
typedef struct ScrimLens {
    float at_infinity, focus;
    float widest;    ///< No disc's radius is more than this.
    int level_count; ///< 0 if all is sharp.
} ScrimLens;

/// The frustum must hold all that the camera sees.
ScrimLens scrim_lens_make(const ScrimCamera *camera, const ScrimFrustum *frustum, int width,
                          int height);

/// The radius in pixels at which a level hands over to the next. Level 0 has half the picture's
/// width, and each further one half as much again.
float scrim_blur_level_limit(int level);

#endif
