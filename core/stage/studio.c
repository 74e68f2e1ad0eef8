// The default studio's surroundings: a portrait set for a subject that faces +Z.
#include "studio.h"

enum { STUDIO_WIDTH = 128, STUDIO_HEIGHT = 64 };

/// A soft round patch of light.
typedef struct Glow {
    ScrimVec3 toward;
    float degrees; ///< From its middle to where it has about 60% of its light.
    ScrimVec3 light;
} Glow;

// Their tints are slight and nearly cancel, so that colours stay true.
static const Glow GLOWS[] = {
    // Around the sun, to soften its shadows.
    {{-0.5f, 0.7f, 0.6f}, 21, {1.3f, 1.25f, 1.2f}},
    // The fill, on the other side, and light from the floor for under brows and chins.
    {{0.85f, 0.2f, 0.55f}, 26, {0.56f, 0.5f, 0.46f}},
    {{0, -0.8f, 0.6f}, 28, {0.3f, 0.26f, 0.22f}},
    // Two from behind and above the picture, which draw the edges of hair and shoulders.
    {{0.55f, 0.68f, -0.6f}, 8, {9.0f, 9.0f, 9.3f}},
    {{-0.6f, 0.7f, -0.55f}, 7, {6.0f, 6.1f, 6.5f}},
    // A pool on the backdrop.
    {{-0.22f, -0.17f, -1}, 15, {0.13f, 0.128f, 0.128f}},
};

static const ScrimVec3 WALLS = {0.082f, 0.088f, 0.102f};

static ScrimVec3 studio_light(int column, int row) {
    double from_top = SCRIM_PI * (row + 0.5) / STUDIO_HEIGHT;
    double from_back = 2 * SCRIM_PI * ((column + 0.5) / STUDIO_WIDTH - 0.5);
    double level = scrim_sin(from_top);
    ScrimVec3 direction = {level * scrim_sin(from_back), scrim_cos(from_top),
                           -level * scrim_cos(from_back)};
    ScrimVec3 light = WALLS;
    for (int index = 0; index < SCRIM_COUNT(GLOWS); index++) {
        const Glow *glow = &GLOWS[index];
        double cosine = scrim_vec3_dot(direction, glow->toward) / scrim_vec3_length(glow->toward);
        double width = glow->degrees * SCRIM_RADIANS_PER_DEGREE;
        light = scrim_vec3_add_scaled(light, glow->light,
                                      (float)scrim_exp((cosine - 1) / (width * width)));
    }
    return light;
}

const ScrimPanorama *scrim_studio_make(ScrimArena *arena) {
    ScrimVec3 *pixels = SCRIM_NEW(arena, ScrimVec3, STUDIO_WIDTH * STUDIO_HEIGHT);
    for (int pixel = 0; pixels && pixel < STUDIO_WIDTH * STUDIO_HEIGHT; pixel++) {
        pixels[pixel] = studio_light(pixel % STUDIO_WIDTH, pixel / STUDIO_WIDTH);
    }
    ScrimPanorama studio = {scrim_unique_id(), STUDIO_WIDTH, STUDIO_HEIGHT, pixels};
    return pixels ? scrim_arena_copy(arena, &studio, 1, sizeof studio) : NULL;
}
