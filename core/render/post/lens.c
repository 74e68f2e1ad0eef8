#include "post/lens.h"

// Of the picture's longer side.
static const float WIDEST_SHARE = 0.1f;

// A disc of a smaller radius, in pixels, stays within its own. As in defocus.glsl.
static const float SHARP_RADIUS = 0.5f;

// A coarser level has fewer texels, and so can afford discs that are more of them wide.
float scrim_blur_level_limit(int level) {
    return level == 0 ? 8 : level == 1 ? 28 : 20.0f * (float)(1 << level);
}

ScrimLens scrim_lens_make(const ScrimCamera *camera, const ScrimFrustum *frustum, int width,
                          int height) {
    if (camera->opening <= 0) {
        return (ScrimLens){0};
    }
    // Few lenses focus nearer than life size, and at one focal length the formula has a pole.
    float length = camera->lens / 1000, focus = scrim_max(camera->focus, 2 * length);
    float pixels_per_metre = (float)width / (2 * frustum->half_size.x * length);
    // The circle of confusion of a thin lens is f^2 / (N (s - f)) * |z - s| / z across.
    float across = length * length * camera->opening / (focus - length);
    ScrimLens lens = {.at_infinity = across / 2 * pixels_per_metre, .focus = focus};
    float nearest = scrim_max(frustum->near, frustum->clearance);
    lens.widest = scrim_min(lens.at_infinity * scrim_max(focus / nearest - 1, 1),
                            WIDEST_SHARE * (float)(width > height ? width : height));
    lens.level_count = lens.widest > SHARP_RADIUS;
    while (lens.level_count > 0 && lens.level_count < SCRIM_BLUR_MAX_LEVELS &&
           lens.widest > (1 - SCRIM_BLUR_OVERLAP) * scrim_blur_level_limit(lens.level_count - 1)) {
        lens.level_count++;
    }
    return lens;
}
