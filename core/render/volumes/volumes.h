/// The light pre-pass: which surfaces take their lamps from light volumes, and those volumes.
#ifndef SCRIM_RENDER_VOLUMES_VOLUMES_H
#define SCRIM_RENDER_VOLUMES_VOLUMES_H

#include "volumes/foliage.h"

/// As in volumes/surfaces.glsl.
typedef enum ScrimSurfaceKind {
    SCRIM_SURFACE_ON_GRID, ///< Only the lamps that force the standard model are summed for it.
    SCRIM_SURFACE_OF_SET,
    SCRIM_SURFACE_OF_ACTOR, ///< It takes its presets' lamps itself.
    SCRIM_SURFACE_FOLIAGE,
} ScrimSurfaceKind;

/// A zeroed one is empty.
typedef struct ScrimVolumes {
    bool has_lamps, has_forced_lamps; ///< Both are false unless the pre-pass is on.
    ScrimFoliage foliage;
    ScrimGpuTexture surfaces, motion; ///< What the depth pre-pass packs for each pixel.
    ScrimGpuTexture diffuse, specular;
} ScrimVolumes;

/// After the materials' and the skin's switches are set, and before the lighting's are.
void scrim_volumes_prepare(struct ScrimGraph *graph);
/// Of one of the scene's items.
ScrimSurfaceKind scrim_volumes_kind(const struct ScrimGraph *graph, int index);
/// The lighting switch by which an item reads the summed light, or 0.
uint64_t scrim_volumes_switches(const struct ScrimGraph *graph, int index);
/// For a pass that shades solid things. It must read LAMP_LIGHT.
void scrim_volumes_bind(struct ScrimGraph *graph);
/// Gives one of its textures this format, and the picture's size.
const ScrimGpuTexture *scrim_volumes_target(struct ScrimGraph *graph, ScrimGpuTexture *texture,
                                            ScrimGpuFormat format);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_volumes_free(ScrimVolumes *volumes, const ScrimGpu *gpu);

/// A preset's lamp never does.
static inline bool scrim_light_forces_standard(const ScrimLight *light) {
    return light->forces_standard && !light->is_extra;
}

#endif
