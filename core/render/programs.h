/// Shaders, compiled on first use, once for each set of switches. A software renderer runs both
/// sides of every branch, so what a draw does not need is left out when its shader is compiled.
#ifndef SCRIM_RENDER_PROGRAMS_H
#define SCRIM_RENDER_PROGRAMS_H

#include "gpu/gpu.h"

/// Files of shaders/. A program has the first two, or the third. Each may `#include "file"` from
/// that folder, which counts only the first time. Drawing shaders start with common.glsl.
typedef struct ScrimRecipe {
    const char *vertex, *fragment, *compute;
    const char *const *switches; ///< The names of its own, if it has any. They end with NULL.
    /// It reads a material only to cut holes, unless one of its own is on that is not among these.
    bool is_of_depth;
    uint64_t depth_switches;
} ScrimRecipe;

/// Each bit defines a macro in the shaders. Each part of the renderer has its own list of names.
typedef struct ScrimSwitches {
    uint64_t material, lighting, shadows, skin;
    uint64_t is_instanced; ///< Defines INSTANCED. Drawing an item sets it.
    uint64_t own;          ///< The recipe's.
} ScrimSwitches;

extern const char *const SCRIM_MATERIAL_SWITCHES[], *const SCRIM_LIGHTING_SWITCHES[];
extern const char *const SCRIM_SHADOW_SWITCHES[], *const SCRIM_SKIN_SWITCHES[];

/// The bit of the switch at this place in its list.
#define SCRIM_ON(place) ((uint64_t)1 << (place))

typedef struct ScrimVariant {
    const ScrimRecipe *recipe;
    ScrimSwitches switches;
    ScrimGpuProgram program;
} ScrimVariant;

typedef SCRIM_ARRAY(ScrimVariant) ScrimPrograms;

/// The recipe must last as long as the list. A failure is the device's.
ScrimGpuProgram scrim_programs_find(ScrimPrograms *programs, ScrimGpu *gpu,
                                    const ScrimRecipe *recipe, ScrimSwitches switches);

#endif
