// The facet of each texel, from the pre-pass.

#include "post/occlusion/facet.glsl"

layout(location = 0) out vec4 result;

// The least cosine between a normal and the way to the camera. At a mesh's outline, its smooth
// normals may even face away.
const float LEAST_FACING = 0.02;

void main() {
    ivec2 pixel = pixel_of(ivec2(gl_FragCoord.xy));
    float depth = depth_at(pixel), nearness = 1.0 / distance_of(depth);
    vec3 right = unit(view.ray_right), up = unit(view.ray_up), ray = ray_through(pixel);
    vec3 normal = normal_at(pixel) * mat3(right, up, cross(up, right));
    normal -= unit(ray) * max(dot(normal, unit(ray)) + LEAST_FACING, 0.0);
    vec2 slope = nearness * texel_size() * normal.xy / dot(normal, ray);
    result = depth < 1.0 ? vec4(nearness, slope, is_baked_at(pixel))
                         : vec4(NOTHING, 0.0, 0.0, 0.0);
}
