#include "programs.h"

#include <stdio.h>

extern const ScrimEmbeddedFile SCRIM_SHADER_FILES[];

// In the order of their bits.
static const char *const FEATURE_NAMES[] = {
    "COLOR_MAP",     "METALLIC_ROUGHNESS_MAP",
    "NORMAL_MAP",    "OCCLUSION_MAP",
    "EMISSIVE_MAP",  "MAPPED_UVS",
    "VERTEX_COLORS", "ALPHA_MASK",
    "ALPHA_BLEND",   "SHEEN",
    "UNLIT",         "RIM",
    "SUN",           "SECOND_SUN",
    "SUN_SHADOW",    "MORE_LIGHTS",
    "PANORAMA",      "MULTISAMPLE",
    "GATHERED",      "VIEW_FINAL",
    "VIEW_LINEAR",   "VIEW_SHADOW_MASK",
    "VIEW_NORMAL",
};

enum {
    CUT_OUT = SCRIM_FEATURE_ALPHA_MASK | SCRIM_FEATURE_ALPHA_BLEND,
    ALPHA =
        CUT_OUT | SCRIM_FEATURE_COLOR_MAP | SCRIM_FEATURE_MAPPED_UVS | SCRIM_FEATURE_VERTEX_COLORS,
    DEBUG_VIEWS = SCRIM_FEATURE_VIEW_SHADOW_MASK | SCRIM_FEATURE_VIEW_NORMAL,
    SAMPLES = SCRIM_FEATURE_MULTISAMPLE | SCRIM_FEATURE_VIEW_FINAL,
};

typedef struct Recipe {
    unsigned features; ///< Those that it reads.
    const char *vertex[SCRIM_GPU_MAX_FILES];
    const char *fragment[SCRIM_GPU_MAX_FILES];
    const char *compute[SCRIM_GPU_MAX_FILES];
} Recipe;

static const Recipe RECIPES[] = {
    [SCRIM_SHADER_MORPH] = {.compute = {"vertices.glsl", "morph.comp.glsl"}},
    [SCRIM_SHADER_SKIN] = {.compute = {"vertices.glsl", "skin.comp.glsl"}},
    [SCRIM_SHADER_DEPTH] = {.features = ALPHA,
                            .vertex = {"common.glsl", "mesh.vert.glsl"},
                            .fragment = {"common.glsl", "surface.glsl", "gltf_material.glsl",
                                         "depth.frag.glsl"}},
    [SCRIM_SHADER_FORWARD] = {.features = (SCRIM_FEATURE_GATHERED - 1) | DEBUG_VIEWS,
                              .vertex = {"common.glsl", "mesh.vert.glsl"},
                              .fragment = {"common.glsl", "surface.glsl", "gltf_material.glsl",
                                           "shading.glsl", "sun_shadow.glsl", "forward.frag.glsl"}},
    [SCRIM_SHADER_BACKGROUND] = {.features = SCRIM_FEATURE_PANORAMA | DEBUG_VIEWS,
                                 .vertex = {"common.glsl", "screen.vert.glsl"},
                                 .fragment = {"common.glsl", "background.frag.glsl"}},
    [SCRIM_SHADER_GATHER] = {.features = SAMPLES,
                             .vertex = {"common.glsl", "screen.vert.glsl"},
                             .fragment = {"common.glsl", "samples.glsl", "gather.frag.glsl"}},
    [SCRIM_SHADER_DEVELOP] = {.features = SAMPLES | SCRIM_FEATURE_GATHERED,
                              .vertex = {"common.glsl", "screen.vert.glsl"},
                              .fragment = {"common.glsl", "samples.glsl", "develop.frag.glsl"}},
};

static void find_files(const char *const *names, const ScrimEmbeddedFile **files) {
    for (int index = 0; index < SCRIM_GPU_MAX_FILES && names[index]; index++) {
        files[index] = scrim_embedded_find(SCRIM_SHADER_FILES, names[index]);
    }
}

static ScrimGpuProgram compile(ScrimGpu *gpu, const Recipe *recipe, unsigned features) {
    char defines[SCRIM_COUNT(FEATURE_NAMES) * 32] = "";
    size_t length = 0;
    for (int bit = 0; bit < SCRIM_COUNT(FEATURE_NAMES); bit++) {
        if (features & 1u << bit) {
            length += snprintf(defines + length, sizeof defines - length, "#define %s\n",
                               FEATURE_NAMES[bit]);
        }
    }
    ScrimGpuSources sources = {.defines = defines};
    find_files(recipe->vertex, sources.vertex);
    find_files(recipe->fragment, sources.fragment);
    find_files(recipe->compute, sources.compute);
    return scrim_gpu_program_create(gpu, &sources);
}

bool scrim_programs_find(ScrimPrograms *programs, ScrimGpu *gpu, ScrimShader shader,
                         unsigned features, ScrimGpuProgram *program) {
    features &= RECIPES[shader].features;
    if (shader == SCRIM_SHADER_DEPTH && !(features & CUT_OUT)) {
        features = 0;
    }
    for (int index = 0; index < programs->count; index++) {
        const ScrimVariant *variant = &programs->items[index];
        if (variant->shader == shader && variant->features == features) {
            *program = variant->program;
            return true;
        }
    }
    if (!SCRIM_RESERVE(*programs, programs->count + 1)) {
        return false;
    }
    *program = compile(gpu, &RECIPES[shader], features);
    if (program->name) {
        programs->items[programs->count++] = (ScrimVariant){shader, features, *program};
    }
    return true;
}
