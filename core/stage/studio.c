#include "studio.h"

enum { STUDIO_WIDTH = 64, STUDIO_HEIGHT = 32 };

/// Grey walls that darken toward the floor and the back, under a broad soft light. A subject
/// that faces +Z stands out against them, and metal has something to reflect.
static float studio_brightness(int column, int row) {
    double from_top = SCRIM_PI * (row + 0.5) / STUDIO_HEIGHT;
    double from_back = 2 * SCRIM_PI * ((column + 0.5) / STUDIO_WIDTH - 0.5);
    double up = scrim_cos(from_top), front = -scrim_sin(from_top) * scrim_cos(from_back);
    double toward_light = (1 + 0.8 * up + 0.6 * front) / 2;
    return (float)(0.1 + 0.06 * up + 0.9 * toward_light * toward_light);
}

const ScrimPanorama *scrim_studio_make(ScrimArena *arena) {
    ScrimVec3 *pixels = SCRIM_NEW(arena, ScrimVec3, STUDIO_WIDTH * STUDIO_HEIGHT);
    for (int pixel = 0; pixels && pixel < STUDIO_WIDTH * STUDIO_HEIGHT; pixel++) {
        float grey = studio_brightness(pixel % STUDIO_WIDTH, pixel / STUDIO_WIDTH);
        pixels[pixel] = scrim_vec3(grey, grey, grey);
    }
    ScrimPanorama studio = {scrim_unique_id(), STUDIO_WIDTH, STUDIO_HEIGHT, pixels};
    return pixels ? scrim_arena_copy(arena, &studio, 1, sizeof studio) : NULL;
}
