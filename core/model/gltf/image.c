// PNG, JPEG and WebP. The first bytes tell which it is, since a stated mimeType is often wrong.
#include "materials.h"

#include <stb_image.h>
#include <string.h>
#include <webp/decode.h>

static bool has_mark(ScrimBytes bytes, size_t offset, const char *mark) {
    return bytes.size >= offset + strlen(mark) &&
           memcmp(bytes.data + offset, mark, strlen(mark)) == 0;
}

static bool decode_with_stb(ScrimBytes bytes, const ScrimImage *image, uint8_t *pixels) {
    int width, height;
    uint8_t *decoded = stbi_load_from_memory(bytes.data, (int)bytes.size, &width, &height, NULL, 4);
    bool intact = decoded && width == image->width && height == image->height;
    if (intact) {
        memcpy(pixels, decoded, 4 * (size_t)width * height);
    }
    stbi_image_free(decoded);
    return intact;
}

static bool decode(GltfReader *reader, const json_t *owner, ScrimBytes bytes, ScrimImage *image) {
    bool is_webp = has_mark(bytes, 0, "RIFF") && has_mark(bytes, 8, "WEBP");
    bool is_png = has_mark(bytes, 0, "\x89PNG");
    if (!is_webp && !is_png && !has_mark(bytes, 0, "\xFF\xD8\xFF")) {
        return GLTF_REFUSE(reader, owner, NULL,
                           "is not a PNG, JPEG or WebP picture; save it as one of those");
    }
    const char *kind = is_webp ? "WebP" : is_png ? "PNG" : "JPEG";
    int *width = &image->width, *height = &image->height;
    if (!(is_webp ? WebPGetInfo(bytes.data, bytes.size, width, height)
                  : stbi_info_from_memory(bytes.data, (int)bytes.size, width, height, NULL))) {
        return GLTF_FAIL(reader, owner, NULL, "the %s picture's header is damaged, or it is huge",
                         kind);
    }
    gltf_within_limit(reader, owner, *width > *height ? *width : *height, GLTF_MAX_IMAGE_SIDE,
                      "pixels along one side");
    size_t size = 4 * (size_t)*width * *height;
    uint8_t *pixels = GLTF_KEEP(reader, owner, uint8_t, size);
    if (!pixels) {
        return false;
    }
    if (is_webp ? !WebPDecodeRGBAInto(bytes.data, bytes.size, pixels, size, 4 * *width)
                : !decode_with_stb(bytes, image, pixels)) {
        return GLTF_FAIL(reader, owner, NULL, "the %s picture is damaged or cut short", kind);
    }
    image->id = scrim_unique_id();
    image->pixels = pixels;
    return true;
}

GltfImage *gltf_read_image(GltfReader *reader, int index) {
    GltfImage *entry = &reader->images[index];
    if (entry->decoded) {
        return entry;
    }
    const json_t *owner = json_array_get(gltf_list(reader, "images"), index);
    ScrimImage *image = GLTF_KEEP(reader, owner, ScrimImage, 1);
    ScrimBytes bytes;
    uint64_t stride;
    bool found = gltf_has(reader, owner, "bufferView")
                     ? gltf_read_view(reader, owner, &bytes, &stride)
                     : gltf_read_uri(reader, owner, &bytes);
    if (!image || !found || !gltf_spend(reader, owner, bytes.size) ||
        !decode(reader, owner, bytes, image)) {
        return NULL;
    }
    entry->decoded = image;
    return entry;
}
