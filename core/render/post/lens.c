#include "post/lens.h"

// Of the picture's longer side.
static const float WIDEST_SHARE = 0.1f;

// A disc of a smaller radius, in pixels, stays within its own. As in defocus/lens.glsl.
static const float SHARP_RADIUS = 0.5f;

// Two levels share the discs within this share of the limit between them, so no seam shows.
static const float OVERLAP = 0.15f;

// The work goes with its square, and a disc's rim is as sharp as it is large.
static const float FINENESS[] = {
    [SCRIM_QUALITY_DRAFT] = 0.6f, [SCRIM_QUALITY_GOOD] = 1, [SCRIM_QUALITY_FINAL] = 1.5f};

// The radius in pixels at which a level hands over to the next. A coarser level has fewer texels,
// and so can afford discs that are more of them wide.
static float level_limit(const ScrimLens *lens, int level) {
    return lens->fineness * (level == 0 ? 8 : level == 1 ? 28 : 20.0f * (float)(1 << level));
}

ScrimLens scrim_lens_make(const ScrimCamera *camera, const ScrimFrustum *frustum,
                          const ScrimRenderOptions *options, int sub_samples) {
    int width = options->width, height = options->height;
    if (camera->opening <= 0) {
        return (ScrimLens){0};
    }
    // Few lenses focus nearer than life size, and at one focal length the formula has a pole.
    float length = camera->lens / 1000, focus = scrim_max(camera->focus, 2 * length);
    float pixels_per_metre = (float)width / (2 * frustum->half_size.x * length);
    // The circle of confusion of a thin lens is f^2 / (N (s - f)) * |z - s| / z across.
    float across = length * length * camera->opening / (focus - length);
    ScrimLens lens = {.at_infinity = across / 2 * pixels_per_metre,
                      .focus = focus,
                      .fineness = FINENESS[options->quality],
                      .has_tent = sub_samples >= 4};
    float nearest = scrim_max(frustum->near, frustum->clearance);
    lens.widest = scrim_min(lens.at_infinity * scrim_max(focus / nearest - 1, 1),
                            WIDEST_SHARE * (float)(width > height ? width : height));
    lens.level_count = lens.widest > SHARP_RADIUS;
    while (lens.level_count > 0 && lens.level_count < SCRIM_BLUR_MAX_LEVELS &&
           lens.widest > (1 - OVERLAP) * level_limit(&lens, lens.level_count - 1)) {
        lens.level_count++;
    }
    return lens;
}

// The variance, in pixels squared, that going down to a level and up again adds to its blur. The
// first step down may be a box of two, and every other step is a tent of four.
static float resampling_variance(const ScrimLens *lens, int level) {
    float variance = (lens->has_tent ? 0.75f : 0.25f) + 0.75f;
    for (int step = 1; step <= level; step++) {
        variance += 2 * 0.75f * (float)(1 << 2 * step);
    }
    return variance;
}

ScrimLensBlock scrim_lens_level(const ScrimLens *lens, const ScrimFrustum *frustum, int level) {
    ScrimVec2 nearness = scrim_frustum_nearness(frustum);
    float scale = lens->at_infinity * lens->focus, limit = level_limit(lens, level);
    float texels_per_pixel = ldexpf(0.5f, -level);
    return (ScrimLensBlock){
        .radius_from_depth = {lens->at_infinity - scale * nearness.x, -scale * nearness.y},
        .widest = lens->widest,
        .band = {limit * (1 - OVERLAP), limit * (1 + OVERLAP)},
        .texels_per_pixel = texels_per_pixel,
        .softness = resampling_variance(lens, level),
        .reach = (int)ceilf(limit * (1 + OVERLAP) * texels_per_pixel - 0.5f),
        .coarser_share = level + 1 < lens->level_count};
}
