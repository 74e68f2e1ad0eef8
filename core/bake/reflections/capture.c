// Traces what each probe sees. A surface shows the light of its lightmap. Without one its ambient
// light is gathered here, and is blurred before it meets the surface's colour, which stays sharp.
#include "lightmaps/atlas.h"
#include "reflections/reflections.h"

#include <scrim/frame/sky_image.h>

enum { AMBIENT_SAMPLES = 16, RAYS_ACROSS = 4, TAPS_ACROSS = 5, TAPS = TAPS_ACROSS * TAPS_ACROSS };

/// Radians between the taps of the first blur. Each later one halves it, down to about a pixel.
static const float WIDEST_BLUR = 0.2f;

typedef struct Pixel {
    ScrimVec3 sharp; ///< All of its light but the gathered ambient.
    ScrimVec3 albedo, ambient, blurred;
    ScrimVec3 position, normal; ///< Of where that was gathered. The normal is zero if nowhere.
} Pixel;

typedef struct Capture {
    const ScrimBaking *baking;
    const ScrimReflections *reflections;
    int width, height;
    Pixel *pixels; ///< Of all the pictures.
    float spacing; ///< Of the blur that is under way.
} Capture;

static bool read_lightmap(const ScrimAtlas *atlas, const ScrimSurfaceHit *hit, ScrimVec3 *light) {
    ScrimSpot spot;
    const ScrimPatch *patch = atlas->patch_count > 0 ? scrim_atlas_find(atlas, hit, &spot) : NULL;
    if (!patch) {
        return false;
    }
    ScrimFootprint footprint = scrim_patch_footprint(atlas, patch, spot.place);
    ScrimShine shine = scrim_footprint_read(&footprint, atlas->ambient);
    float tilt =
        scrim_vec3_dot(shine.lean, spot.normal) / scrim_max(scrim_brightness(shine.light), 1e-12f);
    *light = scrim_vec3_scale(shine.light, scrim_max(1 + tilt, 0.1f));
    return true;
}

static void add_hit(const ScrimBaking *baking, const ScrimSurfaceHit *hit, float share,
                    Pixel *pixel) {
    ScrimVec3 lifted = scrim_tracer_lift(hit->position, hit->normal), light = {0};
    bool is_mapped = read_lightmap(baking->atlas, hit, &light);
    if (!is_mapped || baking->settings.lightmaps != SCRIM_LIGHTMAPS_FULL) {
        light = scrim_vec3_add(
            light, scrim_tracer_direct(baking->tracer, lifted, hit->normal, SCRIM_FROM_ALL));
    }
    light = scrim_vec3_add(hit->emission, scrim_vec3_multiply(hit->albedo, light));
    pixel->sharp = scrim_vec3_add_scaled(pixel->sharp, light, share);
    if (!is_mapped) {
        pixel->position = lifted;
        pixel->normal = hit->normal;
        pixel->albedo = scrim_vec3_add_scaled(pixel->albedo, hit->albedo, share);
    }
}

static Pixel trace_pixel(const Capture *capture, ScrimVec3 eye, int x, int y, uint64_t seed) {
    const ScrimTracer *tracer = capture->baking->tracer;
    const float share = 1.0f / (RAYS_ACROSS * RAYS_ACROSS);
    ScrimSkyImage fine = {capture->width * RAYS_ACROSS, capture->height * RAYS_ACROSS, NULL};
    Pixel pixel = {0};
    for (int ray = 0; ray < RAYS_ACROSS * RAYS_ACROSS; ray++) {
        ScrimVec3 direction = scrim_sky_image_direction(fine, x * RAYS_ACROSS + ray % RAYS_ACROSS,
                                                        y * RAYS_ACROSS + ray / RAYS_ACROSS);
        ScrimSurfaceHit hit;
        if (!scrim_tracer_cast(tracer, eye, direction, INFINITY, &hit)) {
            pixel.sharp = scrim_vec3_add_scaled(pixel.sharp,
                                                scrim_tracer_environment(tracer, direction), share);
        } else if (!hit.is_back) {
            add_hit(capture->baking, &hit, share, &pixel);
        }
    }
    if (scrim_vec3_length(pixel.normal) > 0) {
        ScrimGather gather = {.position = pixel.position,
                              .normal = pixel.normal,
                              .sample_count = AMBIENT_SAMPLES,
                              .seed = seed,
                              .sources = SCRIM_FROM_ALL};
        pixel.ambient = scrim_tracer_gather(tracer, &gather).light;
    }
    return pixel;
}

/// Rows are counted through all the pictures.
static void trace_row(void *context, int row) {
    const Capture *capture = context;
    ScrimVec3 eye =
        scrim_double3_relative(capture->reflections->sites[row / capture->height].position,
                               scrim_tracer_origin(capture->baking->tracer));
    for (int x = 0; x < capture->width; x++) {
        size_t index = (size_t)row * capture->width + x;
        capture->pixels[index] = trace_pixel(capture, eye, x, row % capture->height, index);
    }
}

/// Whether they lie on one smooth surface.
static bool are_alike(const Pixel *pixel, const Pixel *other) {
    ScrimVec3 step = scrim_vec3_subtract(other->position, pixel->position);
    return scrim_vec3_dot(pixel->normal, other->normal) > 0.8f &&
           fabsf(scrim_vec3_dot(step, pixel->normal)) <= 0.3f * scrim_vec3_length(step) + 1e-3f;
}

typedef struct Tap {
    int row, shift; ///< The shift is along that row, from the pixel's own column.
    float weight;
} Tap;

/// Taps are spaced on the sphere. Spaced in pixels, they would draw a star at each pole.
static Tap place_tap(const Capture *capture, int y, int index) {
    static const float WEIGHTS[TAPS_ACROSS] = {1, 4, 6, 4, 1};
    const float pixel_angle = (float)SCRIM_PI / (float)capture->height;
    int across = index % TAPS_ACROSS - TAPS_ACROSS / 2;
    int down = index / TAPS_ACROSS - TAPS_ACROSS / 2;
    float from_pole = ((float)y + 0.5f) * pixel_angle + (float)down * capture->spacing;
    ScrimVec3 way = {sinf(from_pole), cosf(from_pole), (float)across * capture->spacing};
    int row = (int)(atan2f(hypotf(way.x, way.z), way.y) / pixel_angle);
    return (Tap){row < capture->height ? row : capture->height - 1,
                 (int)lroundf(atan2f(way.z, way.x) / pixel_angle) + capture->width,
                 WEIGHTS[index % TAPS_ACROSS] * WEIGHTS[index / TAPS_ACROSS]};
}

static void blur_row(void *context, int row) {
    const Capture *capture = context;
    int y = row % capture->height, width = capture->width;
    Pixel *picture = capture->pixels + (size_t)(row - y) * width;
    Tap taps[TAPS];
    for (int index = 0; index < TAPS; index++) {
        taps[index] = place_tap(capture, y, index);
    }
    for (int x = 0; x < width; x++) {
        Pixel *pixel = &picture[y * width + x];
        bool was_gathered = scrim_vec3_length(pixel->normal) > 0;
        ScrimVec3 sum = {0};
        float total = 0;
        for (const Tap *tap = taps; was_gathered && tap < taps + TAPS; tap++) {
            const Pixel *other = &picture[tap->row * width + (x + tap->shift) % width];
            float weight = are_alike(pixel, other) ? tap->weight : 0;
            sum = scrim_vec3_add_scaled(sum, other->ambient, weight);
            total += weight;
        }
        pixel->blurred = total > 0 ? scrim_vec3_scale(sum, 1 / total) : sum;
    }
}

static void blur_ambient(Capture *capture, int rows) {
    capture->spacing = WIDEST_BLUR;
    while (capture->spacing * (float)capture->height > (float)SCRIM_PI / 3) {
        scrim_jobs_run(capture->baking->jobs, rows, blur_row, capture);
        for (int index = 0; index < rows * capture->width; index++) {
            capture->pixels[index].ambient = capture->pixels[index].blurred;
        }
        capture->spacing /= 2;
    }
}

bool scrim_reflections_capture(const ScrimBaking *baking, const ScrimReflections *reflections,
                               ScrimPackedLight *pixels, ScrimError *error) {
    int width = reflections->width, rows = reflections->count * width / 2;
    Capture capture = {.baking = baking,
                       .reflections = reflections,
                       .width = width,
                       .height = width / 2,
                       .pixels = scrim_allocate((size_t)rows * width, sizeof(Pixel))};
    bool is_traced = (capture.pixels || SCRIM_FAIL_MEMORY(error)) &&
                     scrim_baking_run(baking, "reflections", rows, trace_row, &capture, error);
    if (is_traced) {
        blur_ambient(&capture, rows);
        for (int index = 0; index < rows * width; index++) {
            const Pixel *pixel = &capture.pixels[index];
            pixels[index] = scrim_light_pack(
                scrim_vec3_add(pixel->sharp, scrim_vec3_multiply(pixel->albedo, pixel->ambient)));
        }
    }
    scrim_free(capture.pixels);
    return is_traced;
}
