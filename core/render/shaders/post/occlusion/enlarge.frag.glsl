// Gives each pixel the occlusion of those of the four facets round it that it lies on.

#include "post/occlusion/facet.glsl"

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(facets, 0) - 1;
    float depth = depth_at(pixel), nearness = 1.0 / distance_of(depth), size = texel_size();
    vec2 place = vec2(pixel) / float(occlusion.stride);
    // A strand that no facet lies on is left open.
    vec2 sum = vec2(0.0, 1e-4);
    for (int index = 0; index < 4; index++) {
        ivec2 texel = min(ivec2(place + 0.01) + ivec2(index & 1, index >> 1), last);
        vec4 facet = facet_at(texel);
        vec2 offset = place - vec2(texel), shares = max(1.0 - abs(offset), 0.02);
        float weight = shares.x * shares.y * on_facet(facet, offset, nearness, size);
        sum += weight * vec2(shade_of(facet).x, 1.0);
    }
    // A toon's shade is drawn, and soft dirt in its creases would spoil that.
    bool is_left_open = depth >= 1.0 || is_toon_at(pixel);
    result = vec4(is_left_open ? 1.0 : pow(max(1.0 - sum.x / sum.y, 1e-9), occlusion.power));
}
