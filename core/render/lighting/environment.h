/// The textures for light from all around. Filtering a panorama takes a while, so the last few
/// are kept, and cutting between two places filters neither again.
#ifndef SCRIM_RENDER_ENVIRONMENT_H
#define SCRIM_RENDER_ENVIRONMENT_H

#include "gpu/gpu.h"
#include "lighting/panorama.h"

typedef struct ScrimFiltered {
    uint64_t id; ///< The panorama's, or 0.
    ScrimGpuTexture background, atlas;
    ScrimSkySun sun; ///< It is in the background, but not in the atlas.
} ScrimFiltered;

/// A zeroed one is empty.
typedef struct ScrimEnvironmentMaps {
    ScrimFiltered skies[4]; ///< From the one last used.
} ScrimEnvironmentMaps;

/// Puts the panorama, if there is one, first among the skies.
/// False if memory runs out.
bool scrim_environment_prepare(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                               const ScrimPanorama *panorama);
void scrim_environment_free(ScrimEnvironmentMaps *maps);

#endif
