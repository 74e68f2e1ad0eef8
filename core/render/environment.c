#include "environment.h"

#include "prefilter.h"
#include "reflectance.h"

#include <string.h>

enum { WIDEST_BACKGROUND = 8192 };

// As in common.glsl. A half float cannot hold much more.
static const float BRIGHTEST = 65000;

static void upload(ScrimGpu *gpu, ScrimGpuTexture *texture, ScrimGpuShape shape,
                   ScrimVec4 *pixels) {
    for (size_t index = 0; index < (size_t)shape.width * shape.height; index++) {
        ScrimVec4 *pixel = &pixels[index];
        *pixel = (ScrimVec4){scrim_min(pixel->x, BRIGHTEST), scrim_min(pixel->y, BRIGHTEST),
                             scrim_min(pixel->z, BRIGHTEST), 1};
    }
    scrim_gpu_texture_fill(gpu, texture, shape, pixels);
}

static bool make_reflectance(ScrimGpu *gpu, ScrimGpuTexture *texture) {
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                           .width = SCRIM_REFLECTANCE_SIDE,
                           .height = SCRIM_REFLECTANCE_SIDE};
    ScrimVec4 *table = scrim_allocate((size_t)shape.width * shape.height, sizeof *table);
    if (!table) {
        return false;
    }
    scrim_reflectance_tabulate(table);
    upload(gpu, texture, shape, table);
    scrim_free(table);
    return true;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool make_sky(ScrimGpu *gpu, ScrimSky *sky, const ScrimPanorama *panorama) {
    int widest = least(scrim_gpu_abilities(gpu)->texture_side, WIDEST_BACKGROUND);
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                           .width = least(panorama->width, widest),
                           .height = least(panorama->height, widest / 2),
                           .mipmaps = true};
    ScrimGpuShape atlas_shape = {
        .format = SCRIM_GPU_RGBA16F, .width = SCRIM_ATLAS_WIDTH, .height = SCRIM_ATLAS_HEIGHT};
    ScrimVec4 *background = scrim_allocate((size_t)shape.width * shape.height, sizeof *background);
    ScrimVec4 *atlas = scrim_allocate(SCRIM_ATLAS_WIDTH * SCRIM_ATLAS_HEIGHT, sizeof *atlas);
    bool has_memory = background && atlas && scrim_prefilter(panorama, atlas);
    if (has_memory) {
        scrim_panorama_resample(panorama, shape.width, shape.height, background);
        upload(gpu, &sky->background, shape, background);
        upload(gpu, &sky->atlas, atlas_shape, atlas);
        sky->id = panorama->id;
    }
    scrim_free(background);
    scrim_free(atlas);
    return has_memory;
}

bool scrim_environment_prepare(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                               const ScrimPanorama *panorama) {
    if (!maps->reflectance.name && !make_reflectance(gpu, &maps->reflectance)) {
        return false;
    }
    if (!panorama) {
        return true;
    }
    int index = 0;
    while (index < SCRIM_COUNT(maps->skies) - 1 && maps->skies[index].id != panorama->id) {
        index++;
    }
    ScrimSky sky = maps->skies[index];
    memmove(maps->skies + 1, maps->skies, index * sizeof sky);
    maps->skies[0] = sky;
    return sky.id == panorama->id || make_sky(gpu, &maps->skies[0], panorama);
}

void scrim_environment_free(ScrimEnvironmentMaps *maps) {
    scrim_gpu_texture_free(&maps->reflectance);
    for (int index = 0; index < SCRIM_COUNT(maps->skies); index++) {
        scrim_gpu_texture_free(&maps->skies[index].background);
        scrim_gpu_texture_free(&maps->skies[index].atlas);
    }
    *maps = (ScrimEnvironmentMaps){0};
}
