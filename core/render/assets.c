#include "assets.h"

#include "materials/padding.h"

#include <string.h>

typedef enum Kind { KIND_MESH, KIND_IMAGE, KIND_SRGB_IMAGE, KIND_CUTOUT, KIND_COUNT } Kind;

typedef struct ScrimAsset {
    uint64_t key;
    int idle_pictures;
    size_t size; ///< Roughly, in bytes.
    bool is_uploaded;
    ScrimDeviceMesh mesh;
    ScrimGpuTexture texture;
} Asset;

static Asset *find_or_add(ScrimAssets *assets, uint64_t id, Kind kind) {
    uint64_t key = id * KIND_COUNT + kind;
    int low = 0, high = assets->sorted.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        Asset *asset = assets->sorted.items[middle];
        if (asset->key == key) {
            asset->idle_pictures = 0;
            return asset;
        }
        if (asset->key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Asset *asset = scrim_allocate(1, sizeof *asset);
    if (!asset || !SCRIM_RESERVE(assets->sorted, assets->sorted.count + 1)) {
        scrim_free(asset);
        return NULL;
    }
    Asset **place = assets->sorted.items + low;
    memmove(place + 1, place, (size_t)(assets->sorted.count++ - low) * sizeof(Asset *));
    asset->key = key;
    *place = asset;
    return asset;
}

ScrimDeviceMesh *scrim_assets_mesh(ScrimAssets *assets, ScrimGpu *gpu, const ScrimMesh *mesh) {
    Asset *asset = find_or_add(assets, mesh->id, KIND_MESH);
    if (asset && !asset->is_uploaded) {
        // Texture coordinates, colours and joints take about as much again as a vertex.
        asset->size = (size_t)mesh->vertex_count * 2 * sizeof(ScrimVertex) +
                      (size_t)mesh->index_count * sizeof *mesh->indices;
        asset->is_uploaded = scrim_device_mesh_upload(&asset->mesh, &assets->shelves, gpu, mesh);
        if (!asset->is_uploaded) {
            scrim_device_mesh_free(&asset->mesh, gpu);
        }
    }
    return asset && asset->is_uploaded ? &asset->mesh : NULL;
}

// The mean of the square of `factor` pixels a side from `left` and `top`, as far as the image goes.
static void average_square(const ScrimImage *image, int left, int top, int factor, uint8_t *mean) {
    uint32_t sums[4] = {0}, count = 0;
    for (int y = top; y < top + factor && y < image->height; y++) {
        for (int x = left; x < left + factor && x < image->width; x++, count++) {
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += image->pixels[4 * ((size_t)y * image->width + x) + channel];
            }
        }
    }
    for (int channel = 0; channel < 4 && count > 0; channel++) {
        mean[channel] = (uint8_t)((sums[channel] + count / 2) / count);
    }
}

// An image that is larger than the driver takes is shrunk to fit.
static bool upload_image(ScrimGpuTexture *texture, ScrimGpu *gpu, const ScrimImage *image,
                         ScrimGpuFormat format) {
    int side = image->width > image->height ? image->width : image->height;
    int factor = (side - 1) / scrim_gpu_abilities(gpu)->texture_side + 1;
    ScrimGpuShape shape = {.format = format,
                           .width = (image->width - 1) / factor + 1,
                           .height = (image->height - 1) / factor + 1,
                           .mipmaps = true};
    if (factor == 1) {
        scrim_gpu_texture_fill(gpu, texture, shape, image->pixels);
        return true;
    }
    uint8_t *pixels = scrim_allocate((size_t)shape.width * shape.height, 4);
    if (!pixels) {
        return false;
    }
    for (int y = 0; y < shape.height; y++) {
        for (int x = 0; x < shape.width; x++) {
            average_square(image, x * factor, y * factor, factor,
                           pixels + 4 * ((size_t)y * shape.width + x));
        }
    }
    scrim_gpu_texture_fill(gpu, texture, shape, pixels);
    scrim_free(pixels);
    return true;
}

static bool upload_cutout(ScrimGpuTexture *texture, ScrimGpu *gpu, const ScrimImage *image) {
    uint8_t *pixels = scrim_image_padded(image);
    ScrimImage padded = *image;
    padded.pixels = pixels;
    bool is_uploaded = pixels && upload_image(texture, gpu, &padded, SCRIM_GPU_SRGBA8);
    scrim_free(pixels);
    return is_uploaded;
}

static const ScrimGpuTexture *find_image(ScrimAssets *assets, ScrimGpu *gpu,
                                         const ScrimImage *image, Kind kind) {
    Asset *asset = find_or_add(assets, image->id, kind);
    if (asset && !asset->is_uploaded) {
        ScrimGpuFormat format = kind == KIND_IMAGE ? SCRIM_GPU_RGBA8 : SCRIM_GPU_SRGBA8;
        asset->size = (size_t)image->width * (size_t)image->height * 4 * 4 / 3; // With mipmaps.
        asset->is_uploaded = kind == KIND_CUTOUT
                                 ? upload_cutout(&asset->texture, gpu, image)
                                 : upload_image(&asset->texture, gpu, image, format);
    }
    return asset && asset->is_uploaded ? &asset->texture : NULL;
}

const ScrimGpuTexture *scrim_assets_image(ScrimAssets *assets, ScrimGpu *gpu,
                                          const ScrimImage *image, bool is_srgb) {
    return find_image(assets, gpu, image, is_srgb ? KIND_SRGB_IMAGE : KIND_IMAGE);
}

const ScrimGpuTexture *scrim_assets_cutout(ScrimAssets *assets, ScrimGpu *gpu,
                                           const ScrimImage *image) {
    return find_image(assets, gpu, image, KIND_CUTOUT);
}

static void free_asset(Asset *asset, const ScrimGpu *gpu) {
    scrim_device_mesh_free(&asset->mesh, gpu);
    if (gpu) {
        scrim_gpu_texture_free(&asset->texture);
    }
    scrim_free(asset);
}

/// The fewest pictures without an asset for which it is dropped now.
static int find_patience(const ScrimAssets *assets) {
    size_t sizes[SCRIM_ASSET_PATIENCE + 1] = {0}, total = 0;
    for (int index = 0; index < assets->sorted.count; index++) {
        sizes[assets->sorted.items[index]->idle_pictures] += assets->sorted.items[index]->size;
    }
    int patience = 1;
    while (patience < SCRIM_ASSET_PATIENCE &&
           (total += sizes[patience]) <= (size_t)SCRIM_IDLE_ASSET_MEGABYTES << 20) {
        patience++;
    }
    return patience;
}

void scrim_assets_age(ScrimAssets *assets, ScrimGpu *gpu) {
    int kept = 0, patience = find_patience(assets);
    for (int index = 0; index < assets->sorted.count; index++) {
        Asset *asset = assets->sorted.items[index];
        if (asset->idle_pictures++ < patience) {
            assets->sorted.items[kept++] = asset;
        } else {
            free_asset(asset, gpu);
        }
    }
    assets->sorted.count = kept;
    scrim_mesh_shelves_trim(&assets->shelves, gpu);
}

void scrim_assets_free(ScrimAssets *assets, const ScrimGpu *gpu) {
    for (int index = 0; index < assets->sorted.count; index++) {
        free_asset(assets->sorted.items[index], gpu);
    }
    scrim_free(assets->sorted.items);
    scrim_shelf_free(&assets->shelves.vertices, gpu);
    scrim_shelf_free(&assets->shelves.indices, gpu);
    scrim_places_free(&assets->places, gpu);
    *assets = (ScrimAssets){0};
}
