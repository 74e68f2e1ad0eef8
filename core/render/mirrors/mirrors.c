// How the scene is seen in each mirror.
#include "passes/passes.h"

// The side of a mirror's image over the picture's, for each quality.
static const float IMAGE_SIZES[] = {0.5f, 0.5f, 0.75f};
// Ripples and blur read past a mirror's edge. Its image goes this share of the picture further.
static const float MARGIN = 0.04f;
// Metres behind its plane at which the scene is cut, so that what stands on it keeps its sole.
static const float SUNK = 2e-4f;
// From one blurred layer to the next, at most.
static const float ROUGHNESS_STEP = 0.15f;

static ScrimVec3 reflected(ScrimVec3 way, ScrimVec3 normal) {
    return scrim_vec3_add_scaled(way, normal, -2 * scrim_vec3_dot(way, normal));
}

// The pixel of an image at a place in the picture, moved by some margins.
static int pixel_at(float place, float margins, int side) {
    float share = 0.5f + (0.5f * place + margins * MARGIN) / (1 + 2 * MARGIN);
    return (int)roundf(scrim_clamp(share, 0, 1) * (float)side);
}

static void aim(ScrimMirror *mirror, const ScrimFrustum *camera, int width, int height) {
    mirror->frustum =
        (ScrimFrustum){.right = scrim_vec3_scale(reflected(camera->right, mirror->normal), -1),
                       .up = reflected(camera->up, mirror->normal),
                       .forward = reflected(camera->forward, mirror->normal),
                       .half_size = {camera->half_size.x * (1 + 2 * MARGIN),
                                     camera->half_size.y * (1 + 2 * MARGIN)},
                       .pixel_size = {2.0f / (float)width, 2.0f / (float)height},
                       .near = camera->near};
    int left = pixel_at(-mirror->shown.high.x, -1, width);
    int bottom = pixel_at(mirror->shown.low.y, -1, height);
    int right = pixel_at(-mirror->shown.low.x, 1, width);
    int top = pixel_at(mirror->shown.high.y, 1, height);
    mirror->area = right > left && top > bottom
                       ? (ScrimGpuArea){left, bottom, right - left, top - bottom}
                       : (ScrimGpuArea){0, 0, width, height};
}

static ScrimVec4 combine(ScrimVec4 one, float scale, ScrimVec4 other, float other_scale) {
    return (ScrimVec4){one.x * scale + other.x * other_scale, one.y * scale + other.y * other_scale,
                       one.z * scale + other.z * other_scale,
                       one.w * scale + other.w * other_scale};
}

static ScrimVec3 axis_of(ScrimVec4 row) {
    return (ScrimVec3){row.x, row.y, row.z};
}

// Nothing is further from the plane than from the eye, so no depth passes 1.
float scrim_mirror_depth_scale(const ScrimMirror *mirror) {
    ScrimVec2 half = mirror->frustum.half_size;
    return 1.01f * scrim_vec3_length(scrim_vec3(half.x, half.y, 1));
}

ScrimViewBlock scrim_mirror_view(const ScrimMirror *mirror, int sub_sample, int count) {
    ScrimViewBlock view = scrim_frustum_view(&mirror->frustum, sub_sample, count);
    for (int row = 0; row < 4; row++) {
        view.to_clip[row].w = -scrim_vec3_dot(axis_of(view.to_clip[row]), scrim_mirror_eye(mirror));
    }
    ScrimVec4 plane = scrim_matrix_row(mirror->normal, 1, mirror->height + SUNK);
    view.to_clip[2] = combine(plane, 2 / scrim_mirror_depth_scale(mirror), view.to_clip[3], -1);
    return view;
}

static ScrimVec4 crop_row(ScrimVec4 row, ScrimVec4 ahead, int first, int count, float pixel_size) {
    float half = 0.5f * (float)count * pixel_size, middle = (float)first * pixel_size - 1 + half;
    return combine(row, 1 / half, ahead, -middle / half);
}

ScrimViewBlock scrim_mirror_crop(const ScrimMirror *mirror, ScrimViewBlock view) {
    ScrimGpuArea area = mirror->area;
    ScrimVec4 *rows = view.to_clip;
    rows[0] = crop_row(rows[0], rows[3], area.x, area.width, view.pixel_size.x);
    rows[1] = crop_row(rows[1], rows[3], area.y, area.height, view.pixel_size.y);
    return view;
}

bool scrim_mirror_shows(const ScrimMirror *mirror, ScrimBounds bounds) {
    ScrimViewBlock view = scrim_mirror_crop(mirror, scrim_mirror_view(mirror, 0, 1));
    // The four sides, which a sub-sample may shift by half a pixel, and the near plane.
    const float slack[] = {1 + 1.0f / (float)mirror->area.width,
                           1 + 1.0f / (float)mirror->area.height, 1};
    for (int side = 0; side < 5; side++) {
        ScrimVec4 inward =
            combine(view.to_clip[side / 2], side % 2 ? -1 : 1, view.to_clip[3], slack[side / 2]);
        if (scrim_bounds_reach(bounds, axis_of(inward)) + inward.w < 0) {
            return false;
        }
    }
    return true;
}

bool scrim_mirrors_show(const ScrimMirrors *mirrors, ScrimBounds bounds) {
    for (int index = 0; index < mirrors->count; index++) {
        if (scrim_mirror_shows(&mirrors->all[index], bounds)) {
            return true;
        }
    }
    return false;
}

void scrim_mirrors_prepare(ScrimGraph *graph) {
    ScrimMirrors *mirrors = &graph->mirrors;
    ScrimScene *scene = &graph->scene;
    float size = IMAGE_SIZES[scene->options.quality];
    scrim_mirrors_find(mirrors, scene);
    mirrors->shape = (ScrimGpuShape){.format = SCRIM_GPU_RGBA16F,
                                     .width = (int)ceilf(size * (float)scene->options.width),
                                     .height = (int)ceilf(size * (float)scene->options.height)};
    for (int index = 0; index < mirrors->count; index++) {
        ScrimMirror *mirror = &mirrors->all[index];
        aim(mirror, &scene->frustum, mirrors->shape.width, mirrors->shape.height);
        mirror->first_layer = mirrors->shape.layers;
        mirror->layer_count =
            1 + (int)ceilf((mirror->roughest - mirror->smoothest) / ROUGHNESS_STEP);
        mirrors->shape.layers += mirror->layer_count + 1;
    }
    for (int index = 0; index < scene->items.count; index++) {
        ScrimItem *item = &scene->items.items[index];
        item->is_reflected = scrim_mirrors_show(mirrors, item->bounds);
        if (mirrors->count == 0) {
            item->switches.material &= ~SCRIM_WITH(MIRROR);
        }
    }
}

void scrim_mirrors_bind(ScrimGraph *graph) {
    if (scrim_graph_has(graph, SCRIM_RESOURCE_MIRRORS)) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_MIRRORS, &graph->mirrors.images,
                               (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    }
}
