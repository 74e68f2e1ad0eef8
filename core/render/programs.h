/// Shaders, compiled on first use, once for each set of features. A software renderer runs both
/// sides of every branch, so what a draw does not need is left out when its shader is compiled.
#ifndef SCRIM_RENDER_PROGRAMS_H
#define SCRIM_RENDER_PROGRAMS_H

#include "gpu/gpu.h"

#include <scrim/model.h>

typedef enum ScrimShader {
    SCRIM_SHADER_MORPH,
    SCRIM_SHADER_SKIN,
    SCRIM_SHADER_DEPTH,
    SCRIM_SHADER_FORWARD,
    SCRIM_SHADER_OUTLINE,
    SCRIM_SHADER_BACKGROUND,
    SCRIM_SHADER_FLOOR,
    SCRIM_SHADER_SIFT,
    SCRIM_SHADER_SHRINK,
    SCRIM_SHADER_SURVEY,
    SCRIM_SHADER_SPREAD,
    SCRIM_SHADER_FILL,
    SCRIM_SHADER_GATHER,
    SCRIM_SHADER_DEVELOP,
    SCRIM_SHADER_LAYER,
} ScrimShader;

/// Each is a macro in the shaders, without the prefix.
typedef enum ScrimFeature {
    SCRIM_FEATURE_COLOR_MAP, ///< The other maps follow, in the order of ScrimTextureSlot.
    SCRIM_FEATURE_OUTLINE_WIDTH_MAP = SCRIM_TEXTURE_OUTLINE_WIDTH,
    SCRIM_FEATURE_UV_SPEED_MAP,
    SCRIM_FEATURE_MAPPED_UVS, ///< A map has a transform, or uses the second set.
    SCRIM_FEATURE_MOVING_UVS,
    SCRIM_FEATURE_VERTEX_COLORS,
    SCRIM_FEATURE_ALPHA_MASK,
    SCRIM_FEATURE_ALPHA_BLEND,
    SCRIM_FEATURE_SHEEN,
    SCRIM_FEATURE_UNLIT,
    SCRIM_FEATURE_TOON,
    SCRIM_FEATURE_TOON_RIM, ///< The material's own, where RIM is a light.
    SCRIM_FEATURE_RIM,
    SCRIM_FEATURE_SUN,
    SCRIM_FEATURE_SECOND_SUN,
    SCRIM_FEATURE_SUN_SHADOW,
    SCRIM_FEATURE_MORE_LIGHTS,
    SCRIM_FEATURE_PANORAMA,
    SCRIM_FEATURE_MULTISAMPLE,
    SCRIM_FEATURE_GATHERED,
    SCRIM_FEATURE_DEFOCUS,
    SCRIM_FEATURE_FADE,
    SCRIM_FEATURE_VIEW_FINAL, ///< The other views follow, in the order of ScrimView.
    SCRIM_FEATURE_VIEW_LINEAR,
    SCRIM_FEATURE_VIEW_SHADOW_MASK,
    SCRIM_FEATURE_VIEW_NORMAL,
    SCRIM_FEATURE_OUTLINE,
    SCRIM_FEATURE_COUNT,
} ScrimFeature;

/// A set of them, and a feature's bit in one.
typedef uint64_t ScrimFeatures;
#define SCRIM_WITH(feature) ((ScrimFeatures)1 << SCRIM_FEATURE_##feature)

typedef struct ScrimVariant {
    ScrimShader shader;
    ScrimFeatures features;
    ScrimGpuProgram program;
} ScrimVariant;

typedef SCRIM_ARRAY(ScrimVariant) ScrimPrograms;

/// Features that make no difference to this shader are ignored. False if memory runs out.
bool scrim_programs_find(ScrimPrograms *programs, ScrimGpu *gpu, ScrimShader shader,
                         ScrimFeatures features, ScrimGpuProgram *program);

#endif
