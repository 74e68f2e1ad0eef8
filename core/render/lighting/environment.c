#include "lighting/environment.h"

#include "lighting/prefilter.h"

enum { WIDEST_BACKGROUND = 8192, SKY_WIDTH = 256, IDLE_PANORAMAS = 4 };
enum { ATLAS_PIXELS = SCRIM_ATLAS_WIDTH * SCRIM_ATLAS_HEIGHT };

static const ScrimGpuShape ATLAS_SHAPE = {
    .format = SCRIM_GPU_RGBA16F, .width = SCRIM_ATLAS_WIDTH, .height = SCRIM_ATLAS_HEIGHT};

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

static ScrimSkyImage new_image(int width, int height) {
    return (ScrimSkyImage){width, height,
                           scrim_allocate((size_t)width * height, sizeof(ScrimVec4))};
}

static void free_map(ScrimEnvironmentMap *map, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_texture_free(&map->atlas);
        scrim_gpu_texture_free(&map->background);
    }
    scrim_free(map->pixels);
    scrim_free(map);
}

/// The map of this key. A new one has black pixels, and no atlas yet.
static ScrimEnvironmentMap *find_map(ScrimEnvironmentMaps *maps, uint64_t key, bool is_panorama) {
    for (int index = 0; index < maps->count; index++) {
        ScrimEnvironmentMap *map = maps->items[index];
        if (map->key == key && map->is_panorama == is_panorama) {
            map->age = 0;
            return map;
        }
    }
    ScrimEnvironmentMap *map = scrim_allocate(1, sizeof *map);
    ScrimVec4 *pixels = scrim_allocate(ATLAS_PIXELS, sizeof *pixels);
    if (!map || !pixels || !SCRIM_PUSH(*maps, map)) {
        scrim_free(map);
        scrim_free(pixels);
        return NULL;
    }
    *map = (ScrimEnvironmentMap){.key = key, .is_panorama = is_panorama, .pixels = pixels};
    return map;
}

/// Gives the map if it could be filled.
static ScrimEnvironmentMap *finish_map(ScrimGpu *gpu, ScrimEnvironmentMap *map, bool is_filled) {
    if (!is_filled) {
        scrim_gpu_fail_memory(gpu);
        return NULL;
    }
    upload(gpu, &map->atlas, ATLAS_SHAPE, map->pixels);
    return map;
}

static ScrimEnvironmentMap *map_panorama(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                                         const ScrimPanorama *panorama) {
    ScrimEnvironmentMap *map = find_map(maps, panorama->id, true);
    if (map && map->atlas.name) {
        return map;
    }
    ScrimSkyImage image = new_image(SCRIM_PREFILTER_WIDTH, SCRIM_PREFILTER_HEIGHT);
    bool is_filled = map && image.pixels;
    if (is_filled) {
        scrim_sky_image_resample(image, panorama);
        map->sun = scrim_sky_image_take_sun(image);
        is_filled = scrim_prefilter(image, false, map->pixels);
    }
    scrim_free(image.pixels);
    return finish_map(gpu, map, is_filled);
}

static ScrimEnvironmentMap *map_sky(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                                    const ScrimSky *sky) {
    ScrimSkyColors colors = scrim_sky_colors(sky);
    ScrimEnvironmentMap *map = find_map(maps, scrim_hash_bytes(0, &colors, sizeof colors), false);
    if (map && map->atlas.name) {
        return map;
    }
    ScrimSkyImage image = new_image(SKY_WIDTH, SKY_WIDTH / 2);
    for (int index = 0; image.pixels && index < image.width * image.height; index++) {
        ScrimVec3 light = scrim_sky_radiance(
            &colors, scrim_sky_image_direction(image, index % image.width, index / image.width));
        image.pixels[index] = (ScrimVec4){light.x, light.y, light.z, 1};
    }
    bool is_filled = map && image.pixels && scrim_prefilter(image, true, map->pixels);
    scrim_free(image.pixels);
    return finish_map(gpu, map, is_filled);
}

/// Blurring is linear, so the atlas of a sum is the sum of the atlases.
static ScrimEnvironmentMap *map_sum(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                                    const ScrimSurround *parts, int count) {
    uint64_t key = 0;
    for (const ScrimSurround *part = parts; part < parts + count; part++) {
        key = scrim_hash_integer(key, part->map->key);
        key = scrim_hash_bytes(key, &part->color, sizeof part->color);
    }
    ScrimEnvironmentMap *map = find_map(maps, key, false);
    if (map && map->atlas.name) {
        return map;
    }
    for (const ScrimSurround *part = parts; map && part < parts + count; part++) {
        for (int index = 0; index < ATLAS_PIXELS; index++) {
            map->pixels[index].x += part->map->pixels[index].x * part->color.x;
            map->pixels[index].y += part->map->pixels[index].y * part->color.y;
            map->pixels[index].z += part->map->pixels[index].z * part->color.z;
        }
    }
    return finish_map(gpu, map, map != NULL);
}

static void make_background(ScrimGpu *gpu, ScrimEnvironmentMap *map,
                            const ScrimPanorama *panorama) {
    int widest = least(scrim_gpu_abilities(gpu)->texture_side, WIDEST_BACKGROUND);
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                           .width = least(panorama->width, widest),
                           .height = least(panorama->height, widest / 2),
                           .mipmaps = true};
    ScrimSkyImage image = new_image(shape.width, shape.height);
    if (!image.pixels) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    scrim_sky_image_resample(image, panorama);
    upload(gpu, &map->background, shape, image.pixels);
    scrim_free(image.pixels);
}

static int count_fresher_idle(const ScrimEnvironmentMaps *maps, const ScrimEnvironmentMap *map) {
    int count = 0;
    for (int index = 0; index < maps->count; index++) {
        const ScrimEnvironmentMap *other = maps->items[index];
        count += other->is_panorama && other->age > 0 && other->age < map->age;
    }
    return count;
}

static void age_maps(ScrimEnvironmentMaps *maps, const ScrimGpu *gpu) {
    for (int index = maps->count - 1; index >= 0; index--) {
        ScrimEnvironmentMap *map = maps->items[index];
        if (map->age > 0 &&
            (!map->is_panorama || count_fresher_idle(maps, map) >= IDLE_PANORAMAS)) {
            maps->items[index] = maps->items[--maps->count];
            free_map(map, gpu);
        }
    }
    for (int index = 0; index < maps->count; index++) {
        maps->items[index]->age++;
    }
}

ScrimSurround scrim_surround_of_set(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                                    const ScrimFrame *frame) {
    const ScrimPanorama *panorama = frame->environment.panorama;
    ScrimVec3 color = frame->environment.color;
    age_maps(maps, gpu);
    if (frame->sky.is_shown) {
        return (ScrimSurround){.map = map_sky(maps, gpu, &frame->sky), .color = color};
    }
    if (!panorama) {
        return (ScrimSurround){.sky = color, .ground = color};
    }
    ScrimEnvironmentMap *map = map_panorama(maps, gpu, panorama);
    if (map && !map->background.name) {
        make_background(gpu, map, panorama);
    }
    return (ScrimSurround){.map = map, .color = color};
}

static bool is_black(ScrimVec3 color) {
    return !(color.x + color.y + color.z > 0);
}

/// Adds a map to the parts of a sum, and gives their new count.
static int add_part(ScrimSurround *parts, int count, ScrimEnvironmentMap *map, ScrimVec3 color) {
    if (!map || is_black(color)) {
        return count;
    }
    for (int index = 0; index < count; index++) {
        if (parts[index].map == map) {
            parts[index].color = scrim_vec3_add(parts[index].color, color);
            return count;
        }
    }
    parts[count] = (ScrimSurround){.map = map, .color = color};
    return count + 1;
}

ScrimSurround scrim_surround_of_probe(ScrimEnvironmentMaps *maps, ScrimGpu *gpu,
                                      const ScrimProbe *probe, const ScrimSurround *set) {
    const ScrimVec3 white = {1, 1, 1};
    ScrimVec3 kept = scrim_vec3_subtract(white, probe->removed);
    ScrimSurround parts[1 + SCRIM_PROBE_MAPS] = {0};
    int count = add_part(parts, 0, set->map, scrim_vec3_multiply(set->color, kept));
    for (int index = 0; index < SCRIM_PROBE_MAPS; index++) {
        const ScrimPanorama *panorama = probe->maps[index].panorama;
        ScrimVec3 color = probe->maps[index].color;
        if (panorama && !is_black(color)) {
            count = add_part(parts, count, map_panorama(maps, gpu, panorama), color);
        }
    }
    ScrimSurround sum = parts[0];
    if (count > 1) {
        sum = (ScrimSurround){.map = map_sum(maps, gpu, parts, count), .color = white};
    }
    sum.removed = probe->removed;
    sum.sky = scrim_vec3_add(probe->sky, scrim_vec3_multiply(set->sky, kept));
    sum.ground = scrim_vec3_add(probe->ground, scrim_vec3_multiply(set->ground, kept));
    return sum;
}

void scrim_environment_free(ScrimEnvironmentMaps *maps, const ScrimGpu *gpu) {
    for (int index = 0; index < maps->count; index++) {
        free_map(maps->items[index], gpu);
    }
    scrim_free(maps->items);
    *maps = (ScrimEnvironmentMaps){0};
}
