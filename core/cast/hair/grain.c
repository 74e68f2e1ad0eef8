/// The textures that divide a lock into hairs: streaks of shade, and ridges that break a highlight.
#include "lock.h"

enum { WIDTH = 256, HEIGHT = 32 };

/// Streaks of one size.
typedef struct Octave {
    int columns, rows; ///< Of its random values, over the whole image.
    float shade, slope;
} Octave;

static const Octave OCTAVES[] = {
    {20, 2, 0.07f, 0.1f}, {56, 4, 0.08f, 0.12f}, {128, 4, 0.06f, 0.1f}};

/// From -1 to 1. It repeats at the image's edges.
static float lattice(const Octave *octave, uint64_t seed, int column, int row) {
    int cell = row % octave->rows * WIDTH + column % octave->columns;
    uint64_t state = scrim_hash_integer(seed, (uint64_t)cell);
    return 2 * (float)scrim_random_next(&state) - 1;
}

static float noise(const Octave *octave, uint64_t seed, int x, int y) {
    int column = x * octave->columns / WIDTH, row = y * octave->rows / HEIGHT;
    float right = scrim_ramp(0, WIDTH, (float)(x * octave->columns % WIDTH));
    float down = scrim_ramp(0, HEIGHT, (float)(y * octave->rows % HEIGHT));
    float levels[2];
    for (int i = 0; i < 2; i++) {
        levels[i] = scrim_lerp(lattice(octave, seed, column, row + i),
                               lattice(octave, seed, column + 1, row + i), right);
    }
    return scrim_lerp(levels[0], levels[1], down);
}

static uint8_t to_byte(float share) {
    return (uint8_t)(255 * scrim_clamp(share, 0, 1) + 0.5f);
}

static void paint(int x, int y, uint8_t color[4], uint8_t normal[4]) {
    float shade = 0.92f, across = 0, along = 0;
    for (int i = 0; i < SCRIM_COUNT(OCTAVES); i++) {
        const Octave *octave = &OCTAVES[i];
        uint64_t seed = 3 * (uint64_t)i;
        shade += octave->shade * noise(octave, seed, x, y);
        across += 2 * octave->slope * noise(octave, seed + 1, x, y);
        // Hairs that tilt along their length shift the highlight, and so give it a ragged edge.
        along += 0.6f * octave->slope * noise(octave, seed + 2, x, y);
    }
    ScrimVec3 tilted = scrim_vec3_normalize(scrim_vec3(across, along, 1), scrim_vec3(0, 0, 1));
    color[0] = color[1] = color[2] = to_byte(shade);
    normal[0] = to_byte(0.5f + tilted.x / 2);
    normal[1] = to_byte(0.5f + tilted.y / 2);
    normal[2] = to_byte(0.5f + tilted.z / 2);
    color[3] = normal[3] = 255;
}

const ScrimTexture *scrim_hair_grain(ScrimArena *arena) {
    ScrimTexture *textures = SCRIM_NEW(arena, ScrimTexture, SCRIM_TEXTURE_SLOT_COUNT);
    ScrimImage *images = SCRIM_NEW(arena, ScrimImage, 2);
    uint8_t *colors = SCRIM_NEW(arena, uint8_t, 4 * WIDTH * HEIGHT);
    uint8_t *normals = SCRIM_NEW(arena, uint8_t, 4 * WIDTH * HEIGHT);
    if (!textures || !images || !colors || !normals) {
        return NULL;
    }
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        paint(i % WIDTH, i / WIDTH, colors + 4 * i, normals + 4 * i);
    }
    images[0] = (ScrimImage){scrim_unique_id(), WIDTH, HEIGHT, colors};
    images[1] = (ScrimImage){scrim_unique_id(), WIDTH, HEIGHT, normals};
    ScrimTexture plain = {.image = &images[0], .u_axis = {1, 0}, .v_axis = {0, 1}};
    textures[SCRIM_TEXTURE_COLOR] = textures[SCRIM_TEXTURE_NORMAL] = plain;
    textures[SCRIM_TEXTURE_NORMAL].image = &images[1];
    return textures;
}
