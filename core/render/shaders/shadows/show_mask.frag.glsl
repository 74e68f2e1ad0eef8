// The mask. A surface that faces away from a light shows 0 for it, however thin it is.

#include "screen.glsl"
#include "shadows/choice.glsl"

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    vec3 position = position_of(gl_FragCoord.xy, depth), normal = normal_at(pixel);
    result = texelFetch(scene_mask, pixel, 0);
    for (int light = 0; light < MASKED_LIGHTS; light++) {
        if (depth < 1.0 && (shadows.masked & 1 << light) != 0) {
            result[light] *= step(0.0, dot(normal, toward_shadowed_light(light, position)));
        }
    }
}
