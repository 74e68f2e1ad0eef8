// The mask in grey. A pixel that was filtered finely is red if it lies in a penumbra, and yellow
// if it is unlike its tile.

#include "shadows/penumbra.glsl"

layout(binding = 1) uniform sampler2D pending_depth;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float pending = texelFetch(pending_depth, pixel, 0).r;
    vec3 mask = texelFetch(scene_mask, pixel, 0).rgb;
    result = vec4(vec3(0.1 + 0.4 * min(mask.r, min(mask.g, mask.b))), 1.0);
    if (pending < 1.0 && distance_of(pending) < shadows.mask_distance) {
        result.rgb = vec3(1.0, 0.0, 0.0);
#ifdef DETECTED
        result.g = float(in_penumbra(coarse_at(pixel)) == 0);
#endif
    }
}
