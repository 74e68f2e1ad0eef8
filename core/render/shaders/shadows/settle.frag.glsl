// Fills the mask with all that is known without filtering a pixel. One that does need filtering
// keeps its depth, and the others get the farthest, which fails the next draw's depth test.

#include "shadows/penumbra.glsl"

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    result = vec4(1.0, 1.0, 1.0, occlusion_at(pixel));
#ifdef DETECTED
    vec3 coarse = coarse_at(pixel);
    bool is_in_reach = depth < 1.0 && distance_of(depth) < shadows.mask_distance;
    result.rgb = is_in_reach ? coarse : result.rgb;
    depth = lights_to_refine(pixel, coarse) != 0 ? depth : 1.0;
#endif
    gl_FragDepth = depth;
}
