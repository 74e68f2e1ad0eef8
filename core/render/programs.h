/// Shaders, compiled on first use, once for each set of features. A software renderer runs both
/// sides of every branch, so what a draw does not need is left out when its shader is compiled.
#ifndef SCRIM_RENDER_PROGRAMS_H
#define SCRIM_RENDER_PROGRAMS_H

#include "gpu/gpu.h"

typedef enum ScrimShader {
    SCRIM_SHADER_MORPH,
    SCRIM_SHADER_SKIN,
    SCRIM_SHADER_DEPTH,
    SCRIM_SHADER_FORWARD,
    SCRIM_SHADER_BACKGROUND,
    SCRIM_SHADER_GATHER,
    SCRIM_SHADER_DEVELOP,
} ScrimShader;

/// Each is a macro in the shaders, without the prefix.
enum {
    SCRIM_FEATURE_COLOR_MAP = 1 << 0,  ///< The other maps follow, in the order of ScrimTextureSlot.
    SCRIM_FEATURE_MAPPED_UVS = 1 << 5, ///< A map has a transform, or uses the second set.
    SCRIM_FEATURE_VERTEX_COLORS = 1 << 6,
    SCRIM_FEATURE_ALPHA_MASK = 1 << 7,
    SCRIM_FEATURE_ALPHA_BLEND = 1 << 8,
    SCRIM_FEATURE_SHEEN = 1 << 9,
    SCRIM_FEATURE_UNLIT = 1 << 10,
    SCRIM_FEATURE_RIM = 1 << 11,
    SCRIM_FEATURE_SUN = 1 << 12,
    SCRIM_FEATURE_SECOND_SUN = 1 << 13,
    SCRIM_FEATURE_SUN_SHADOW = 1 << 14,
    SCRIM_FEATURE_MORE_LIGHTS = 1 << 15,
    SCRIM_FEATURE_PANORAMA = 1 << 16,
    SCRIM_FEATURE_MULTISAMPLE = 1 << 17,
    SCRIM_FEATURE_GATHERED = 1 << 18,
    SCRIM_FEATURE_VIEW_FINAL = 1 << 19, ///< The other views follow, in the order of ScrimView.
    SCRIM_FEATURE_VIEW_SHADOW_MASK = 1 << 21,
    SCRIM_FEATURE_VIEW_NORMAL = 1 << 22,
};

typedef struct ScrimVariant {
    ScrimShader shader;
    unsigned features;
    ScrimGpuProgram program;
} ScrimVariant;

typedef SCRIM_ARRAY(ScrimVariant) ScrimPrograms;

/// Features that make no difference to this shader are ignored. False if memory runs out.
bool scrim_programs_find(ScrimPrograms *programs, ScrimGpu *gpu, ScrimShader shader,
                         unsigned features, ScrimGpuProgram *program);

#endif
