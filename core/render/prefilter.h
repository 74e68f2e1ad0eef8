/// A panorama, blurred as surfaces of each roughness reflect it.
#ifndef SCRIM_RENDER_PREFILTER_H
#define SCRIM_RENDER_PREFILTER_H

#include <scrim/model.h>

/// The atlas holds a square for each of six roughnesses from 0 to 1, side by side along its first
/// rows. A square is the sphere folded out as an octahedron, with texel centres on its edges, so
/// that it has no seam. The last is the cosine-weighted mean that a diffuse surface gathers.
enum { SCRIM_ATLAS_WIDTH = 544, SCRIM_ATLAS_HEIGHT = 256 };

/// False if memory runs out.
bool scrim_prefilter(const ScrimPanorama *panorama, ScrimVec4 *atlas);

/// Gives the mean of the panorama over each pixel of a picture of this size.
void scrim_panorama_resample(const ScrimPanorama *panorama, int width, int height,
                             ScrimVec4 *pixels);

#endif
