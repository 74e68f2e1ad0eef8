/// The textures for light from all around: of panoramas, of the sky, and of sums of those.
/// Filtering a panorama takes a while, so the last few are kept, and cutting between two places
/// filters neither again.
#ifndef SCRIM_RENDER_ENVIRONMENT_H
#define SCRIM_RENDER_ENVIRONMENT_H

#include "gpu/gpu.h"
#include <scrim/frame/sky_image.h>

#include <scrim/frame.h>

typedef struct ScrimEnvironmentMap {
    uint64_t key; ///< A panorama's id, or a digest of what it was made from.
    bool is_panorama;
    int age;           ///< Pictures since it was last used.
    ScrimVec4 *pixels; ///< The atlas, kept for making sums.
    ScrimGpuTexture atlas;
    ScrimGpuTexture background; ///< Only once a panorama has been one.
    ScrimSkySun sun;            ///< It is in the background, but not in the atlas.
} ScrimEnvironmentMap;

/// A zeroed one is empty.
typedef SCRIM_ARRAY(ScrimEnvironmentMap *) ScrimEnvironmentMaps;

/// Light from all around, as a shader adds it up.
typedef struct ScrimSurround {
    ScrimEnvironmentMap *map; ///< Or NULL. It lasts until the next picture.
    ScrimVec3 color;          ///< What the map is multiplied by.
    ScrimVec3 sky, ground;    ///< As in a ScrimProbe.
    ScrimVec3 removed;        ///< The same.
} ScrimSurround;

// A lack of memory fails the device, and leaves a surround with no map.

/// Starts a picture: drops maps that have gone unused, and gives the set's surround.
ScrimSurround scrim_surround_of_set(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                                    const ScrimFrame *frame);
ScrimSurround scrim_surround_of_probe(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                                      const ScrimProbe *probe, const ScrimSurround *set);
/// With a NULL device it frees host memory alone.
void scrim_environment_free(ScrimEnvironmentMaps *maps, const ScrimGpu *gpu);

#endif
