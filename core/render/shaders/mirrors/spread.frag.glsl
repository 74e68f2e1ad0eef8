// How much each texel of a mirror's image is blurred: by the share of its ray that lies past the
// mirror, since only there do rays stray.

#include "mirrors/blur.glsl"

layout(binding = 2) uniform sampler2D image_depth;

layout(location = 0) out vec4 result;

void main() {
    vec3 ray = this_ray();
    float depth = texelFetch(image_depth, ivec2(gl_FragCoord.xy), 0).r;
    float past = min(depth * blur.depth_scale / max(dot(blur.normal, ray), 1e-6), 1.0);
    result = vec4(1.0, past * narrowing(ray), 0.0, 0.0);
}
