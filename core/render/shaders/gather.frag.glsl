// Adds one sub-sample's share to the picture. What is out of focus is left to the lens.

#include "samples.glsl"
#include "screen.glsl"
#ifdef DEFOCUS
#include "post/defocus/lens.glsl"
#endif

layout(std140, binding = 24) uniform GatherBlock {
    float share;
} gather;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 light = texelFetch(scene_color, pixel, 0).rgb;
    result = weigh(light) * gather.share;
#ifdef DEFOCUS
    result *= sharp_weight(pixel);
#endif
}
