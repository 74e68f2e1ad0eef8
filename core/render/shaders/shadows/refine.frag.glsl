// Filters the mask's lights at full resolution.

#include "shadows/penumbra.glsl"

layout(early_fragment_tests) in;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef DETECTED
    vec3 lit = coarse_at(pixel);
    int wanted = lights_to_refine(pixel, lit);
#else
    vec3 lit = vec3(1.0);
    int wanted = shadows.masked;
#endif
    result = vec4(filter_masked(pixel, receiver_at(pixel), wanted, lit), occlusion_at(pixel));
}
