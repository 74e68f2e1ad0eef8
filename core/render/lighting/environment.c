#include "lighting/environment.h"

#include "lighting/prefilter.h"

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

static int least(int a, int b) {
    return a < b ? a : b;
}

static ScrimSkyImage resample(const ScrimPanorama *panorama, int width, int height) {
    ScrimSkyImage image = {width, height,
                           scrim_allocate((size_t)width * height, sizeof(ScrimVec4))};
    if (image.pixels) {
        scrim_sky_image_resample(image, panorama);
    }
    return image;
}

static bool make_sky(ScrimGpu *gpu, ScrimFiltered *sky, const ScrimPanorama *panorama) {
    int widest = least(scrim_gpu_abilities(gpu)->texture_side, WIDEST_BACKGROUND);
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                           .width = least(panorama->width, widest),
                           .height = least(panorama->height, widest / 2),
                           .mipmaps = true};
    ScrimGpuShape atlas_shape = {
        .format = SCRIM_GPU_RGBA16F, .width = SCRIM_ATLAS_WIDTH, .height = SCRIM_ATLAS_HEIGHT};
    ScrimSkyImage background = resample(panorama, shape.width, shape.height);
    ScrimSkyImage light = resample(panorama, SCRIM_PREFILTER_WIDTH, SCRIM_PREFILTER_HEIGHT);
    ScrimVec4 *atlas = scrim_allocate(SCRIM_ATLAS_WIDTH * SCRIM_ATLAS_HEIGHT, sizeof *atlas);
    sky->id = 0;
    if (background.pixels && light.pixels && atlas) {
        sky->sun = scrim_sky_image_take_sun(light);
        if (scrim_prefilter(light, atlas)) {
            upload(gpu, &sky->background, shape, background.pixels);
            upload(gpu, &sky->atlas, atlas_shape, atlas);
            sky->id = panorama->id;
        }
    }
    scrim_free(background.pixels);
    scrim_free(light.pixels);
    scrim_free(atlas);
    return sky->id == panorama->id;
}

bool scrim_environment_prepare(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                               const ScrimPanorama *panorama) {
    if (!panorama) {
        return true;
    }
    int index = 0;
    while (index < SCRIM_COUNT(maps->skies) - 1 && maps->skies[index].id != panorama->id) {
        index++;
    }
    ScrimFiltered sky = maps->skies[index];
    memmove(maps->skies + 1, maps->skies, index * sizeof sky);
    maps->skies[0] = sky;
    return sky.id == panorama->id || make_sky(gpu, &maps->skies[0], panorama);
}

void scrim_environment_free(ScrimEnvironmentMaps *maps) {
    for (int index = 0; index < SCRIM_COUNT(maps->skies); index++) {
        scrim_gpu_texture_free(&maps->skies[index].background);
        scrim_gpu_texture_free(&maps->skies[index].atlas);
    }
    *maps = (ScrimEnvironmentMaps){0};
}
