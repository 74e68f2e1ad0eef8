// Reads the bloom, which has a texel for each two pixels.

#include "screen.glsl"

vec3 glow_at(ivec2 pixel) {
    return textureLod(bloom, 0.5 * (vec2(pixel) + 0.5) / vec2(textureSize(bloom, 0)), 0.0).rgb;
}
