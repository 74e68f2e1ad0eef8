// Traces what each probe sees. Ambient light is noisy but changes slowly, so it is blurred along
// each surface before it meets the surface's colour, which stays sharp.
#include "reflections/reflections.h"

#include <scrim/frame/sky_image.h>

enum { AMBIENT_SAMPLES = 8, BLUR_PIXELS = 4, RAYS_ACROSS = 2 };

typedef struct Pixel {
    ScrimVec3 sharp; ///< All of its light but the ambient.
    ScrimVec3 albedo, ambient;
    ScrimVec3 position, normal; ///< Of where that was gathered. The normal is zero if nowhere.
} Pixel;

typedef struct Capture {
    const ScrimBaking *baking;
    const ScrimReflections *reflections;
    int width, height;
    Pixel *pixels; ///< Of all the pictures.
    ScrimPackedLight *packed;
} Capture;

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
            pixel.position = scrim_tracer_lift(hit.position, hit.normal);
            pixel.normal = hit.normal;
            ScrimVec3 direct =
                scrim_tracer_direct(tracer, pixel.position, hit.normal, SCRIM_FROM_ALL);
            ScrimVec3 light = scrim_vec3_add(hit.emission, scrim_vec3_multiply(hit.albedo, direct));
            pixel.sharp = scrim_vec3_add_scaled(pixel.sharp, light, share);
            pixel.albedo = scrim_vec3_add_scaled(pixel.albedo, hit.albedo, share);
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

static ScrimVec3 blur_ambient(const Capture *capture, const Pixel *picture, int x, int y) {
    const Pixel *pixel = &picture[y * capture->width + x];
    ScrimVec3 sum = {0};
    float total = 0;
    for (int down = -BLUR_PIXELS; down <= BLUR_PIXELS; down++) {
        int row = y + down;
        for (int across = -BLUR_PIXELS; row >= 0 && row < capture->height && across <= BLUR_PIXELS;
             across++) {
            const Pixel *other =
                &picture[row * capture->width + (x + across + capture->width) % capture->width];
            float weight =
                are_alike(pixel, other) ? 1 / (float)(8 + down * down + across * across) : 0;
            sum = scrim_vec3_add_scaled(sum, other->ambient, weight);
            total += weight;
        }
    }
    return total > 0 ? scrim_vec3_scale(sum, 1 / total) : sum;
}

static void finish_row(void *context, int row) {
    const Capture *capture = context;
    int y = row % capture->height;
    const Pixel *picture = capture->pixels + (size_t)(row - y) * capture->width;
    for (int x = 0; x < capture->width; x++) {
        const Pixel *pixel = &picture[y * capture->width + x];
        ScrimVec3 ambient =
            scrim_vec3_multiply(pixel->albedo, blur_ambient(capture, picture, x, y));
        capture->packed[(size_t)row * capture->width + x] =
            scrim_light_pack(scrim_vec3_add(pixel->sharp, ambient));
    }
}

bool scrim_reflections_capture(const ScrimBaking *baking, const ScrimReflections *reflections,
                               ScrimPackedLight *pixels, ScrimError *error) {
    int width = reflections->width, rows = reflections->count * width / 2;
    Capture capture = {
        baking, reflections, width, width / 2, scrim_allocate((size_t)rows * width, sizeof(Pixel)),
        NULL};
    capture.packed = pixels;
    bool is_traced = (capture.pixels || SCRIM_FAIL_MEMORY(error)) &&
                     scrim_baking_run(baking, "reflections", rows, trace_row, &capture, error);
    if (is_traced) {
        scrim_jobs_run(baking->jobs, rows, finish_row, &capture);
    }
    scrim_free(capture.pixels);
    return is_traced;
}
