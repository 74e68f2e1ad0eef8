#include "materials/padding.h"

#include <string.h>

typedef struct Pixels {
    uint8_t *bytes;
    int width, height;
} Pixels;

typedef struct Square {
    int x, y, side;
} Square;

/// Of colours times their alphas, and then of those alphas.
typedef struct Sum {
    uint64_t parts[4];
} Sum;

static uint8_t *pixel_at(Pixels pixels, int x, int y) {
    return pixels.bytes + 4 * ((size_t)y * pixels.width + x);
}

static Square quarter_of(Square square, int index) {
    int side = square.side / 2;
    return (Square){square.x + index % 2 * side, square.y + index / 2 * side, side};
}

static void paint(Pixels pixels, Square square, Sum sum) {
    uint8_t color[3];
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = (uint8_t)(sum.parts[channel] / sum.parts[3]);
    }
    for (int y = square.y; y < square.y + square.side && y < pixels.height; y++) {
        for (int x = square.x; x < square.x + square.side && x < pixels.width; x++) {
            memcpy(pixel_at(pixels, x, y), color, sizeof color);
        }
    }
}

// A quarter that is all clear takes the mean of the rest, as it would share a mipmap's texel with.
static Sum pad(Pixels pixels, Square square) {
    if (square.x >= pixels.width || square.y >= pixels.height) {
        return (Sum){0};
    }
    if (square.side == 1) {
        const uint8_t *pixel = pixel_at(pixels, square.x, square.y);
        uint64_t alpha = pixel[3];
        return (Sum){{pixel[0] * alpha, pixel[1] * alpha, pixel[2] * alpha, alpha}};
    }
    Sum quarters[4], whole = {0};
    for (int index = 0; index < 4; index++) {
        quarters[index] = pad(pixels, quarter_of(square, index));
        for (int part = 0; part < 4; part++) {
            whole.parts[part] += quarters[index].parts[part];
        }
    }
    for (int index = 0; index < 4 && whole.parts[3] > 0; index++) {
        if (quarters[index].parts[3] == 0) {
            paint(pixels, quarter_of(square, index), whole);
        }
    }
    return whole;
}

uint8_t *scrim_image_padded(const ScrimImage *image) {
    size_t count = (size_t)image->width * image->height;
    Pixels pixels = {scrim_allocate(count, 4), image->width, image->height};
    if (pixels.bytes) {
        memcpy(pixels.bytes, image->pixels, 4 * count);
        Square all = {0, 0, 1};
        while (all.side < image->width || all.side < image->height) {
            all.side *= 2;
        }
        pad(pixels, all);
    }
    return pixels.bytes;
}
