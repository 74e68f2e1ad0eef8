#include "programs.h"

#include <stdio.h>
#include <string.h>

extern const ScrimEmbeddedFile SCRIM_SHADER_FILES[];

// In the order of ScrimFeature.
static const char *const FEATURE_NAMES[SCRIM_FEATURE_COUNT] = {
    "COLOR_MAP",
    "METALLIC_ROUGHNESS_MAP",
    "NORMAL_MAP",
    "OCCLUSION_MAP",
    "EMISSIVE_MAP",
    "SHADE_MAP",
    "SHADE_SHIFT_MAP",
    "MATCAP_MAP",
    "RIM_MAP",
    "OUTLINE_WIDTH_MAP",
    "UV_SPEED_MAP",
    "MAPPED_UVS",
    "MOVING_UVS",
    "VERTEX_COLORS",
    "ALPHA_MASK",
    "ALPHA_BLEND",
    "SHEEN",
    "UNLIT",
    "TOON",
    "TOON_RIM",
    "RIM",
    "SUN",
    "SECOND_SUN",
    "SUN_SHADOW",
    "MORE_LIGHTS",
    "PANORAMA",
    "MULTISAMPLE",
    "GATHERED",
    "DEFOCUS",
    "FADE",
    "VIEW_FINAL",
    "VIEW_LINEAR",
    "VIEW_SHADOW_MASK",
    "VIEW_NORMAL",
    "OUTLINE",
};

#define CUT_OUT (SCRIM_WITH(ALPHA_MASK) | SCRIM_WITH(ALPHA_BLEND))
#define UVS (SCRIM_WITH(MAPPED_UVS) | SCRIM_WITH(MOVING_UVS) | SCRIM_WITH(UV_SPEED_MAP))
#define ALPHA (CUT_OUT | UVS | SCRIM_WITH(COLOR_MAP) | SCRIM_WITH(VERTEX_COLORS) | SCRIM_WITH(TOON))
#define DEBUG_VIEWS (SCRIM_WITH(VIEW_SHADOW_MASK) | SCRIM_WITH(VIEW_NORMAL))
#define SHADED ((SCRIM_WITH(GATHERED) - 1) | DEBUG_VIEWS)
#define SAMPLES (SCRIM_WITH(MULTISAMPLE) | SCRIM_WITH(VIEW_FINAL))

#define MESH_FILES "common.glsl", "toon.glsl", "mesh.vert.glsl"
#define SCREEN_FILES "common.glsl", "screen.vert.glsl"
#define DEFOCUS_FILES "common.glsl", "samples.glsl", "defocus.glsl"
#define SURFACE_FILES "common.glsl", "toon.glsl", "surface.glsl", "gltf_material.glsl"
#define LIGHTING_FILES "environment.glsl", "shading.glsl", "sun_shadow.glsl", "forward.frag.glsl"

// A toon material has its own surface function and shading model, in place of glTF's.
static const char *const TOON_FILES[][2] = {{"gltf_material.glsl", "toon_material.glsl"},
                                            {"shading.glsl", "toon_shading.glsl"}};

typedef struct Recipe {
    ScrimFeatures features; ///< Those that it reads.
    const char *vertex[SCRIM_GPU_MAX_FILES];
    const char *fragment[SCRIM_GPU_MAX_FILES];
    const char *compute[SCRIM_GPU_MAX_FILES];
} Recipe;

static const Recipe RECIPES[] = {
    [SCRIM_SHADER_MORPH] = {.compute = {"vertices.glsl", "morph.comp.glsl"}},
    [SCRIM_SHADER_SKIN] = {.compute = {"vertices.glsl", "skin.comp.glsl"}},
    [SCRIM_SHADER_DEPTH] = {.features = ALPHA,
                            .vertex = {MESH_FILES},
                            .fragment = {SURFACE_FILES, "depth.frag.glsl"}},
    [SCRIM_SHADER_FORWARD] = {.features = SHADED & ~SCRIM_WITH(OUTLINE_WIDTH_MAP),
                              .vertex = {MESH_FILES},
                              .fragment = {SURFACE_FILES, LIGHTING_FILES}},
    [SCRIM_SHADER_OUTLINE] = {.features = SHADED | SCRIM_WITH(OUTLINE),
                              .vertex = {MESH_FILES},
                              .fragment = {SURFACE_FILES, LIGHTING_FILES}},
    [SCRIM_SHADER_BACKGROUND] = {.features = SCRIM_WITH(PANORAMA) | DEBUG_VIEWS,
                                 .vertex = {SCREEN_FILES},
                                 .fragment = {"common.glsl", "background.frag.glsl"}},
    [SCRIM_SHADER_FLOOR] = {.features = SCRIM_WITH(SUN_SHADOW),
                            .vertex = {"common.glsl", "floor.vert.glsl"},
                            .fragment = {"common.glsl", "sun_shadow.glsl", "floor.frag.glsl"}},
    [SCRIM_SHADER_SIFT] = {.features = SCRIM_WITH(MULTISAMPLE),
                           .vertex = {SCREEN_FILES},
                           .fragment = {DEFOCUS_FILES, "sift.frag.glsl"}},
    [SCRIM_SHADER_SHRINK] = {.vertex = {SCREEN_FILES},
                             .fragment = {DEFOCUS_FILES, "shrink.frag.glsl"}},
    [SCRIM_SHADER_SURVEY] = {.vertex = {SCREEN_FILES},
                             .fragment = {DEFOCUS_FILES, "survey.frag.glsl"}},
    [SCRIM_SHADER_SPREAD] = {.vertex = {SCREEN_FILES},
                             .fragment = {DEFOCUS_FILES, "spread.frag.glsl"}},
    [SCRIM_SHADER_FILL] = {.vertex = {SCREEN_FILES}, .fragment = {DEFOCUS_FILES, "fill.frag.glsl"}},
    [SCRIM_SHADER_GATHER] = {.features = SAMPLES | SCRIM_WITH(DEFOCUS),
                             .vertex = {SCREEN_FILES},
                             .fragment = {DEFOCUS_FILES, "gather.frag.glsl"}},
    [SCRIM_SHADER_DEVELOP] = {.features = SAMPLES | SCRIM_WITH(GATHERED) | SCRIM_WITH(FADE),
                              .vertex = {SCREEN_FILES},
                              .fragment = {"common.glsl", "samples.glsl", "develop.frag.glsl"}},
    [SCRIM_SHADER_LAYER] = {.vertex = {"layer.vert.glsl"}, .fragment = {"layer.frag.glsl"}},
};

static void find_files(const char *const *names, ScrimFeatures features,
                       const ScrimEmbeddedFile **files) {
    for (int index = 0; index < SCRIM_GPU_MAX_FILES && names[index]; index++) {
        const char *name = names[index];
        for (int row = 0; features & SCRIM_WITH(TOON) && row < SCRIM_COUNT(TOON_FILES); row++) {
            name = strcmp(name, TOON_FILES[row][0]) == 0 ? TOON_FILES[row][1] : name;
        }
        files[index] = scrim_embedded_find(SCRIM_SHADER_FILES, name);
    }
}

static ScrimGpuProgram compile(ScrimGpu *gpu, const Recipe *recipe, ScrimFeatures features) {
    char defines[SCRIM_COUNT(FEATURE_NAMES) * 32] = "";
    size_t length = 0;
    for (int bit = 0; bit < SCRIM_COUNT(FEATURE_NAMES); bit++) {
        if (features >> bit & 1) {
            length += snprintf(defines + length, sizeof defines - length, "#define %s\n",
                               FEATURE_NAMES[bit]);
        }
    }
    ScrimGpuSources sources = {.defines = defines};
    find_files(recipe->vertex, features, sources.vertex);
    find_files(recipe->fragment, features, sources.fragment);
    find_files(recipe->compute, features, sources.compute);
    return scrim_gpu_program_create(gpu, &sources);
}

bool scrim_programs_find(ScrimPrograms *programs, ScrimGpu *gpu, ScrimShader shader,
                         ScrimFeatures features, ScrimGpuProgram *program) {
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
