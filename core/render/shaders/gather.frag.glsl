// Adds one sub-sample's share to the picture, as the lens shows it.

#include "samples.glsl"
#include "screen.glsl"
#ifdef DEFOCUS
#include "post/through_lens.glsl"
#endif

layout(std140, binding = 24) uniform GatherBlock {
    float share;
} gather;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 light = texelFetch(scene_color, pixel, 0).rgb;
#ifdef DEFOCUS
    light = through_lens(pixel, light);
#endif
    result = weigh(light) * gather.share;
}
