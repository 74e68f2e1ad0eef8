#include <scrim/frame/sky_image.h>

// A sun is what rises, within the first angle of the brightest pixel, far above all that lies
// between that angle and the second. A window or a soft box is wider, and stays in the image.
static const float SUN_RADIANS = 2 * SCRIM_RADIANS_PER_DEGREE;
static const float HALO_RADIANS = 4 * SCRIM_RADIANS_PER_DEGREE;
static const float LEAST_PEAK_OVER_HALO = 20;
// Of all the light. A fainter spot is not worth a shadow map.
static const float LEAST_SUN_SHARE = 0.1f;

// A stretch of the panorama's rows or columns.
typedef struct Span {
    double low, high;
    int first;
} Span;

// What pixel `index` of `count` covers. It is never under one pixel wide, which turns a mean into
// a linear blend where a small panorama is magnified, and would otherwise show as blocks.
static Span cover(int index, int count, int source_count) {
    double scale = (double)source_count / count;
    double middle = (index + 0.5) * scale, half = scale > 1 ? scale / 2 : 0.5;
    return (Span){middle - half, middle + half, (int)floor(middle - half)};
}

static float share_of(Span span, int index) {
    double low = index > span.low ? index : span.low;
    double high = index + 1 < span.high ? index + 1 : span.high;
    return (float)((high - low) / (span.high - span.low));
}

static ScrimVec3 mean_over(const ScrimPanorama *panorama, Span rows, Span columns) {
    ScrimVec3 sum = {0};
    for (int row = rows.first; row < rows.high; row++) {
        int inside = row < 0 ? 0 : row < panorama->height ? row : panorama->height - 1;
        const ScrimVec3 *source = panorama->pixels + (size_t)inside * panorama->width;
        float share = share_of(rows, row);
        for (int column = columns.first; column < columns.high; column++) {
            sum = scrim_vec3_add_scaled(sum, source[(column + panorama->width) % panorama->width],
                                        share * share_of(columns, column));
        }
    }
    return sum;
}

void scrim_sky_image_resample(ScrimSkyImage image, const ScrimPanorama *panorama) {
    ScrimVec4 *pixel = image.pixels;
    for (int y = 0; y < image.height; y++) {
        Span rows = cover(y, image.height, panorama->height);
        for (int x = 0; x < image.width; x++) {
            ScrimVec3 mean = mean_over(panorama, rows, cover(x, image.width, panorama->width));
            *pixel++ = (ScrimVec4){mean.x, mean.y, mean.z, 1};
        }
    }
}

static float angle_from_top(ScrimSkyImage image, int y) {
    return (float)SCRIM_PI * (y + 0.5f) / image.height;
}

ScrimVec3 scrim_sky_image_direction(ScrimSkyImage image, int x, int y) {
    float down = angle_from_top(image, y), turn = 2 * (float)SCRIM_PI * (x + 0.5f) / image.width;
    return scrim_vec3(-sinf(down) * sinf(turn), cosf(down), sinf(down) * cosf(turn));
}

float scrim_sky_image_area(ScrimSkyImage image, int y) {
    return sinf(angle_from_top(image, y)) * (float)(2 * SCRIM_PI * SCRIM_PI) /
           (float)(image.width * image.height);
}

static float brightness(ScrimVec3 light) {
    return light.x + light.y + light.z;
}

typedef struct Spot {
    ScrimVec3 direction;
    int first_row, after_row; ///< Those that its halo may touch.
    double total;             ///< The brightness of the whole image, times area.
    float peak, halo;         ///< Its brightest pixel, and that of the ring around it.
} Spot;

static Spot find_brightest(ScrimSkyImage image) {
    Spot spot = {.peak = -1};
    int rows = (int)(HALO_RADIANS / SCRIM_PI * image.height) + 1;
    for (int y = 0; y < image.height; y++) {
        float area = scrim_sky_image_area(image, y);
        for (int x = 0; x < image.width; x++) {
            float value = brightness(scrim_sky_image_light(image, x, y));
            spot.total += value * area;
            if (value > spot.peak) {
                spot.peak = value;
                spot.direction = scrim_sky_image_direction(image, x, y);
                spot.first_row = y > rows ? y - rows : 0;
                spot.after_row = y + rows < image.height ? y + rows + 1 : image.height;
            }
        }
    }
    return spot;
}

static float measure_halo(ScrimSkyImage image, const Spot *spot) {
    float halo = 0;
    for (int y = spot->first_row; y < spot->after_row; y++) {
        for (int x = 0; x < image.width; x++) {
            float cosine = scrim_vec3_dot(spot->direction, scrim_sky_image_direction(image, x, y));
            if (cosine < cosf(SUN_RADIANS) && cosine >= cosf(HALO_RADIANS)) {
                halo = scrim_max(halo, brightness(scrim_sky_image_light(image, x, y)));
            }
        }
    }
    return halo;
}

static ScrimSkySun sum_excess(ScrimSkyImage image, const Spot *spot, bool removes) {
    ScrimSkySun sun = {0};
    for (int y = spot->first_row; y < spot->after_row; y++) {
        for (int x = 0; x < image.width; x++) {
            ScrimVec3 light = scrim_sky_image_light(image, x, y);
            ScrimVec3 direction = scrim_sky_image_direction(image, x, y);
            if (brightness(light) <= spot->halo ||
                scrim_vec3_dot(spot->direction, direction) < cosf(SUN_RADIANS)) {
                continue;
            }
            float kept = spot->halo / brightness(light);
            ScrimVec3 excess = scrim_vec3_scale(light, (1 - kept) * scrim_sky_image_area(image, y));
            sun.radiance = scrim_vec3_add(sun.radiance, excess);
            sun.direction = scrim_vec3_add_scaled(sun.direction, direction, -brightness(excess));
            if (removes) {
                image.pixels[(size_t)y * image.width + x] =
                    (ScrimVec4){light.x * kept, light.y * kept, light.z * kept, 1};
            }
        }
    }
    sun.direction = scrim_vec3_normalize(sun.direction, scrim_vec3_scale(spot->direction, -1));
    return sun;
}

ScrimSkySun scrim_sky_image_take_sun(ScrimSkyImage image) {
    Spot spot = find_brightest(image);
    spot.halo = measure_halo(image, &spot);
    if (spot.peak < LEAST_PEAK_OVER_HALO * spot.halo ||
        brightness(sum_excess(image, &spot, false).radiance) <= LEAST_SUN_SHARE * spot.total) {
        return (ScrimSkySun){0};
    }
    return sum_excess(image, &spot, true);
}
