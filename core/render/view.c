#include "view.h"

// The depth that the horizon gets. It is short of 1 so that rounding cannot clip it.
static const float FARTHEST = 1 - 1e-6f;

// Metres.
static const float FARTHEST_NEAR_PLANE = 1000;

// A blended surface hides those behind it where it is at least this opaque.
static const float SOLID_ALPHA = 0.98f;

ScrimFrustum scrim_frustum_make(const ScrimCamera *camera, int width, int height) {
    float half_width = scrim_camera_half_width(camera);
    return (ScrimFrustum){.right = scrim_quat_rotate(camera->rotation, scrim_vec3(1, 0, 0)),
                          .up = scrim_quat_rotate(camera->rotation, scrim_vec3(0, 1, 0)),
                          .forward = scrim_quat_rotate(camera->rotation, scrim_vec3(0, 0, -1)),
                          .half_size = {half_width, half_width * height / width},
                          .pixel_size = {2.0f / width, 2.0f / height},
                          .near = scrim_clamp(camera->subject / 40, 0.001f, 0.1f),
                          .clearance = FARTHEST_NEAR_PLANE};
}

// The box comes no nearer than its nearest point would if that were in a corner of the picture.
static float least_depth(const ScrimFrustum *frustum, ScrimBounds bounds) {
    ScrimVec3 nearest = scrim_vec3_max(bounds.low, scrim_vec3_min(bounds.high, (ScrimVec3){0}));
    ScrimVec3 corner = {frustum->half_size.x, frustum->half_size.y, 1};
    return scrim_vec3_length(nearest) / scrim_vec3_length(corner);
}

bool scrim_frustum_include(ScrimFrustum *frustum, ScrimBounds bounds) {
    ScrimVec3 wide =
        scrim_vec3_scale(frustum->forward, frustum->half_size.x * (1 + frustum->pixel_size.x));
    ScrimVec3 tall =
        scrim_vec3_scale(frustum->forward, frustum->half_size.y * (1 + frustum->pixel_size.y));
    const ScrimVec3 inward[] = {frustum->forward, scrim_vec3_add(wide, frustum->right),
                                scrim_vec3_subtract(wide, frustum->right),
                                scrim_vec3_add(tall, frustum->up),
                                scrim_vec3_subtract(tall, frustum->up)};
    for (int side = 0; side < SCRIM_COUNT(inward); side++) {
        if (scrim_bounds_reach(bounds, inward[side]) < 0) {
            return false;
        }
    }
    frustum->clearance = scrim_min(frustum->clearance, least_depth(frustum, bounds));
    return true;
}

float scrim_frustum_panorama_level(const ScrimFrustum *frustum, int panorama_width) {
    float pixel_radians = frustum->half_size.x * frustum->pixel_size.x;
    return log2f(scrim_max(pixel_radians * panorama_width / (2 * (float)SCRIM_PI), 1));
}

// Depth is only as precise as the near plane is far. Through a long lens, a cape would otherwise
// fight with the body beneath it.
static float near_plane(const ScrimFrustum *frustum) {
    return scrim_max(frustum->near, frustum->clearance / 2);
}

ScrimVec2 scrim_frustum_nearness(const ScrimFrustum *frustum) {
    float near = near_plane(frustum);
    return (ScrimVec2){(FARTHEST + 1) / (2 * near), -1 / near};
}

// Hammersley's points, from -0.5 to 0.5. With every other bit of y flipped, they keep off the
// pixel's diagonal. They are taken in long strides, so that any run of them is spread out.
static ScrimVec2 place_in_pixel(int sub_sample, int count) {
    int index = 11 * sub_sample % count;
    int reversed = 0;
    for (int bit = 1; bit < count; bit *= 2) {
        reversed = 2 * reversed + ((index & bit) != 0);
    }
    reversed ^= 0x5 & (count - 1);
    return (ScrimVec2){(index + 0.5f) / count - 0.5f, (reversed + 0.5f) / count - 0.5f};
}

ScrimViewBlock scrim_frustum_view(const ScrimFrustum *frustum, int sub_sample, int count) {
    ScrimVec2 place = place_in_pixel(sub_sample, count), half = frustum->half_size;
    ScrimVec2 shift = {place.x * frustum->pixel_size.x * half.x,
                       place.y * frustum->pixel_size.y * half.y};
    ScrimVec3 centre = scrim_vec3_add_scaled(
        scrim_vec3_add_scaled(frustum->forward, frustum->right, shift.x), frustum->up, shift.y);
    ScrimVec3 across = scrim_vec3_add_scaled(frustum->right, frustum->forward, -shift.x);
    ScrimVec3 upward = scrim_vec3_add_scaled(frustum->up, frustum->forward, -shift.y);
    float near = near_plane(frustum);
    return (ScrimViewBlock){.to_clip = {scrim_matrix_row(across, 1 / half.x, 0),
                                        scrim_matrix_row(upward, 1 / half.y, 0),
                                        scrim_matrix_row(frustum->forward, FARTHEST, -2 * near),
                                        scrim_matrix_row(frustum->forward, 1, 0)},
                            .ray_right = scrim_vec3_scale(frustum->right, half.x),
                            .solid_alpha = SOLID_ALPHA,
                            .ray_up = scrim_matrix_row(frustum->up, half.y, 0),
                            .ray_forward = scrim_matrix_row(centre, 1, 0),
                            .nearness = scrim_frustum_nearness(frustum),
                            .pixel_size = frustum->pixel_size,
                            .last_column = (int)roundf(2 / frustum->pixel_size.x) - 1,
                            .last_row = (int)roundf(2 / frustum->pixel_size.y) - 1};
}
