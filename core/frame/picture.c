#include <scrim/frame/picture.h>

#include <stb_image_write.h>

static size_t count_pixels(const ScrimPicture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

bool scrim_picture_resize(ScrimPicture *picture, int width, int height, ScrimError *error) {
    if (width < 1 || height < 1 || width > SCRIM_PICTURE_MAX_SIDE ||
        height > SCRIM_PICTURE_MAX_SIDE) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "a picture cannot be %dx%d: each side must be from 1 to %d pixels", width,
                          height, SCRIM_PICTURE_MAX_SIDE);
    }
    if (picture->width == width && picture->height == height) {
        return true;
    }
    ScrimVec4 *pixels = scrim_allocate((size_t)width * (size_t)height, sizeof *pixels);
    if (!pixels) {
        return SCRIM_FAIL_MEMORY(error);
    }
    scrim_free(picture->pixels);
    *picture = (ScrimPicture){width, height, pixels, picture->is_linear};
    return true;
}

void scrim_picture_free(ScrimPicture *picture) {
    scrim_free(picture->pixels);
    *picture = (ScrimPicture){0};
}

ScrimVec4 scrim_picture_mean(const ScrimPicture *picture) {
    size_t count = count_pixels(picture);
    if (count == 0) {
        return (ScrimVec4){0};
    }
    double red = 0, green = 0, blue = 0, alpha = 0;
    for (size_t index = 0; index < count; index++) {
        red += picture->pixels[index].x;
        green += picture->pixels[index].y;
        blue += picture->pixels[index].z;
        alpha += picture->pixels[index].w;
    }
    return (ScrimVec4){red / count, green / count, blue / count, alpha / count};
}

bool scrim_picture_difference(const ScrimPicture *a, const ScrimPicture *b, double *mean,
                              double *largest, ScrimError *error) {
    if (a->width != b->width || a->height != b->height) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "cannot compare a picture of %dx%d with one of %dx%d", a->width,
                          a->height, b->width, b->height);
    }
    size_t count = count_pixels(a);
    double sum = 0;
    float most = 0;
    for (size_t index = 0; index < count; index++) {
        float red = fabsf(a->pixels[index].x - b->pixels[index].x);
        float green = fabsf(a->pixels[index].y - b->pixels[index].y);
        float blue = fabsf(a->pixels[index].z - b->pixels[index].z);
        sum += (double)red + green + blue;
        most = scrim_max(scrim_max(most, red), scrim_max(green, blue));
    }
    *mean = count > 0 ? sum / (3.0 * count) : 0;
    *largest = most;
    return true;
}

// The sRGB transfer function of IEC 61966-2-1.
static float encode_srgb(float light) {
    return light <= 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

static uint8_t to_byte(float value, bool is_linear) {
    float clamped = scrim_clamp(value, 0, 1);
    return (uint8_t)lrintf(255 * (is_linear ? encode_srgb(clamped) : clamped));
}

void scrim_picture_to_rgb(const ScrimPicture *picture, uint8_t *bytes) {
    size_t count = count_pixels(picture);
    for (size_t index = 0; index < count; index++) {
        ScrimVec4 pixel = picture->pixels[index];
        bytes[3 * index] = to_byte(pixel.x, picture->is_linear);
        bytes[3 * index + 1] = to_byte(pixel.y, picture->is_linear);
        bytes[3 * index + 2] = to_byte(pixel.z, picture->is_linear);
    }
}

typedef struct Destination {
    const char *path;
    ScrimError *error;
    bool written;
} Destination;

// stb hands over the whole of a PNG file in one call.
static void write_encoded(void *context, void *bytes, int size) {
    Destination *destination = context;
    destination->written =
        scrim_file_write(destination->path, bytes, (size_t)size, destination->error);
}

bool scrim_picture_save(const ScrimPicture *picture, const char *path, ScrimError *error) {
    if (!scrim_path_has_extension(path, ".png")) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s: a picture's name must end in .png", path);
    }
    if (count_pixels(picture) == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s: the picture is empty", path);
    }
    uint8_t *bytes = scrim_allocate(count_pixels(picture), 3);
    if (!bytes) {
        return SCRIM_FAIL_MEMORY(error);
    }
    scrim_picture_to_rgb(picture, bytes);
    Destination destination = {path, error, false};
    bool encoded = stbi_write_png_to_func(write_encoded, &destination, picture->width,
                                          picture->height, 3, bytes, 3 * picture->width);
    scrim_free(bytes);
    return encoded ? destination.written : SCRIM_FAIL_MEMORY(error);
}
