// The first bytes tell the format, since a stated type or a file's extension is often wrong.
#include "image.h"

#include <stb_image.h>
#include <string.h>
#include <webp/decode.h>

enum { MAX_SIDE = 16384, MAX_FILE_SIZE = 1 << 30 };

static bool has_mark(ScrimBytes file, size_t offset, const char *mark) {
    return file.size >= offset + strlen(mark) &&
           memcmp(file.data + offset, mark, strlen(mark)) == 0;
}

static bool is_webp(ScrimBytes file) {
    return has_mark(file, 0, "RIFF") && has_mark(file, 8, "WEBP");
}

/// NULL if it is none of the three.
static const char *format_name(ScrimBytes file) {
    if (is_webp(file)) {
        return "WebP";
    }
    return has_mark(file, 0, "\x89PNG") ? "PNG" : has_mark(file, 0, "\xFF\xD8\xFF") ? "JPEG" : NULL;
}

bool image_measure(ScrimBytes file, ScrimImage *image, ScrimError *error) {
    if (!format_name(file)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED,
                          "is not a PNG, JPEG or WebP picture; save it as one of those");
    }
    int *width = &image->width, *height = &image->height;
    if (!(is_webp(file) ? WebPGetInfo(file.data, file.size, width, height)
                        : stbi_info_from_memory(file.data, (int)file.size, width, height, NULL))) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT,
                          "the %s picture's header is damaged, or it is huge", format_name(file));
    }
    int side = *width > *height ? *width : *height;
    return side <= MAX_SIDE ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "%d pixels along one side, but the limit is %d",
                      side, MAX_SIDE);
}

static bool decode_with_stb(ScrimBytes file, const ScrimImage *image, uint8_t *pixels) {
    int width, height;
    uint8_t *decoded = stbi_load_from_memory(file.data, (int)file.size, &width, &height, NULL, 4);
    bool intact = decoded && width == image->width && height == image->height;
    if (intact) {
        memcpy(pixels, decoded, 4 * (size_t)width * height);
    }
    stbi_image_free(decoded);
    return intact;
}

bool image_decode(ScrimBytes file, ScrimImage *image, uint8_t *pixels, ScrimError *error) {
    size_t size = 4 * (size_t)image->width * image->height;
    if (is_webp(file) ? !WebPDecodeRGBAInto(file.data, file.size, pixels, size, 4 * image->width)
                      : !decode_with_stb(file, image, pixels)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "the %s picture is damaged or cut short",
                          format_name(file));
    }
    image->id = scrim_unique_id();
    image->pixels = pixels;
    return true;
}

static const ScrimImage *read_image(ScrimBytes file, ScrimArena *arena, ScrimError *error) {
    ScrimImage measured = {0};
    if (!image_measure(file, &measured, error)) {
        return NULL;
    }
    ScrimImage *image = scrim_arena_copy(arena, &measured, 1, sizeof measured);
    uint8_t *pixels = SCRIM_NEW(arena, uint8_t, 4 * (size_t)measured.width * measured.height);
    bool has_room = (image && pixels) || SCRIM_FAIL_MEMORY(error);
    return has_room && image_decode(file, image, pixels, error) ? image : NULL;
}

const ScrimImage *scrim_image_load(const char *path, ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    ScrimBytes file;
    const ScrimImage *image = NULL;
    if (scrim_file_read(path, MAX_FILE_SIZE, &scratch, &file, error) &&
        !(image = read_image(file, arena, error))) {
        scrim_error_prefix(error, "%s: ", path);
    }
    scrim_arena_free(&scratch);
    return image;
}

double image_decode_srgb(double stored) {
    return stored <= 0.04045 ? stored / 12.92 : scrim_pow((stored + 0.055) / 1.055, 2.4);
}

ScrimVec4 scrim_image_mean(const ScrimImage *image, bool is_srgb) {
    // A Fibonacci lattice, which unlike a grid does not fall in step with a weave.
    enum { SAMPLES = 987, STRIDE = 610 };
    double sums[4] = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        size_t x = (size_t)(sample * STRIDE % SAMPLES) * image->width / SAMPLES;
        size_t y = (size_t)sample * image->height / SAMPLES;
        for (int channel = 0; channel < 4; channel++) {
            double stored = image->pixels[4 * (y * image->width + x) + channel] / 255.0;
            sums[channel] += is_srgb && channel < 3 ? image_decode_srgb(stored) : stored;
        }
    }
    return (ScrimVec4){sums[0] / SAMPLES, sums[1] / SAMPLES, sums[2] / SAMPLES, sums[3] / SAMPLES};
}
