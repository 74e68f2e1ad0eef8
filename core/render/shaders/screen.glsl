// The graph's textures, in the order of ScrimResource, and what the pre-pass says of a pixel.

layout(binding = 34) uniform sampler2D scene_depth;
layout(binding = 35) uniform sampler2D scene_normals;
layout(binding = 36) uniform sampler2D scene_motion;
layout(binding = 37) uniform sampler2D scene_occlusion;
layout(binding = 38) uniform sampler2D scene_mask;
layout(binding = 39) uniform sampler2D scene_color;
layout(binding = 40) uniform sampler2D scene_diffuse;
layout(binding = 41) uniform sampler2D gathered;
layout(binding = 42) uniform sampler2D bloom;
layout(binding = 43) uniform sampler2D shown;

float depth_at(ivec2 pixel) {
    return texelFetch(scene_depth, pixel, 0).r;
}

// Metres in front of the camera. The background is at a depth of 1, and very far.
float distance_of(float depth) {
    return 1.0 / max(view.nearness.x + view.nearness.y * depth, 1e-9);
}

// From the camera, for a place in pixels: the middle of the first is at 0.5.
vec3 position_of(vec2 place, float depth) {
    vec2 offset = place * view.pixel_size - 1.0;
    return distance_of(depth) *
           (view.ray_forward + offset.x * view.ray_right + offset.y * view.ray_up);
}

// The mesh's own normal in the world, on the side that the camera sees.
vec3 normal_at(ivec2 pixel) {
    return unit(2.0 * texelFetch(scene_normals, pixel, 0).xyz - 1.0);
}

bool is_toon_at(ivec2 pixel) {
    return texelFetch(scene_normals, pixel, 0).a > 0.5;
}

// Whether it has a lightmap, and is no toon.
bool is_baked_at(ivec2 pixel) {
    return abs(texelFetch(scene_normals, pixel, 0).a - 0.25) < 0.1;
}
