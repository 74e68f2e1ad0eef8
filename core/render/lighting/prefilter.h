/// A panorama, blurred as surfaces of each roughness reflect it.
#ifndef SCRIM_RENDER_PREFILTER_H
#define SCRIM_RENDER_PREFILTER_H

#include <scrim/frame/sky_image.h>

/// The atlas holds a square for each of six roughnesses from 0 to 1, side by side along its first
/// rows. A square is the sphere folded out as an octahedron, with texel centres on its edges, so
/// that it has no seam. The last is the cosine-weighted mean that a diffuse surface gathers.
enum { SCRIM_ATLAS_WIDTH = 640, SCRIM_ATLAS_HEIGHT = 256 };

/// The largest image that it takes. It also takes one of a half or a quarter that size.
enum { SCRIM_PREFILTER_WIDTH = 512, SCRIM_PREFILTER_HEIGHT = 256 };

/// The blurs of a smooth image are worked out at few points and stretched, which is quick enough
/// for every frame. False if memory runs out.
bool scrim_prefilter(ScrimSkyImage image, bool is_smooth, ScrimVec4 *atlas);

#endif
