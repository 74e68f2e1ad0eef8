/// What the camera sees. Positions are along the world's axes, measured from the camera.
#ifndef SCRIM_RENDER_VIEW_H
#define SCRIM_RENDER_VIEW_H

#include <scrim/frame.h>

typedef struct ScrimFrustum {
    ScrimVec3 right, up, forward;
    ScrimVec2 half_size;  ///< Of the picture, one metre in front of the camera.
    ScrimVec2 pixel_size; ///< In a picture that runs from -1 to 1.
    float near;           ///< The least that the near plane may be, in metres.
    float clearance;      ///< Nothing that it sees is nearer than this, along `forward`.
} ScrimFrustum;

/// As in common.glsl.
typedef struct ScrimViewBlock {
    ScrimVec4 to_clip[4]; ///< Rows.
    ScrimVec3 ray_right;
    float solid_alpha;
    ScrimVec4 ray_up, ray_forward;
    ScrimVec2 nearness, pixel_size;
    int32_t last_column, last_row, padding[2];
} ScrimViewBlock;

ScrimFrustum scrim_frustum_make(const ScrimCamera *camera, int width, int height);

/// False only if no sub-sample can see any of the box. Otherwise the clearance shrinks to hold it.
bool scrim_frustum_include(ScrimFrustum *frustum, ScrimBounds bounds);

/// The mipmap level at which a texel of a panorama is as wide as a pixel, or 0 if it is magnified.
float scrim_frustum_panorama_level(const ScrimFrustum *frustum, int panorama_width);

/// One over a point's metres along `forward` is `x + y * depth`, for its depth in a texture.
ScrimVec2 scrim_frustum_nearness(const ScrimFrustum *frustum);

/// For one of `count` sub-samples, which are spread evenly over a pixel. `count` is a power of two.
ScrimViewBlock scrim_frustum_view(const ScrimFrustum *frustum, int sub_sample, int count);

/// The row of a matrix that gives `offset` plus `scale` times the distance along `axis`.
static inline ScrimVec4 scrim_matrix_row(ScrimVec3 axis, float scale, float offset) {
    return (ScrimVec4){axis.x * scale, axis.y * scale, axis.z * scale, offset};
}

/// The most that the box reaches along `axis`.
static inline float scrim_bounds_reach(ScrimBounds bounds, ScrimVec3 axis) {
    ScrimVec3 most = scrim_vec3_max(scrim_vec3_multiply(bounds.low, axis),
                                    scrim_vec3_multiply(bounds.high, axis));
    return most.x + most.y + most.z;
}

#endif
