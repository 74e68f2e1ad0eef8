// One layer of a level, from the level before. A tent keeps the centre of a small light where it
// is, so that its disc glides and does not hop from texel to texel.

#include "post/defocus/patch.glsl"

layout(location = 0) out vec4 result;

ivec2 tap_at(ivec2 corner, int index) {
    return clamp(corner + ivec2(index & 3, index >> 2), ivec2(0), textureSize(sorted, 0).xy - 1);
}

float tent(int index) {
    vec2 weights = (2.0 - abs(vec2(index & 3, index >> 2) - 1.5)) / 4.0;
    return weights.x * weights.y;
}

void main() {
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy) - 1;
    int layer = lens.layer;
    int source = layer == REVEALED ? REVEALED : layer < NEAR_OWN ? FAR_WIDER : NEAR_WIDER;
    vec2 band = lens.band;
    Patch sum = Patch(vec3(0.0), 0.0, 0.0);
    for (int index = 0; index < 16; index++) {
        Patch part = patch_at(tap_at(corner, index), source);
        float share = layer == REVEALED ? 1.0 : layer_share(radius_of(part), layer, band);
        sum = add_patch(sum, part, tent(index) * share);
    }
    // The near band of the level before lies behind this one's.
    for (int index = 0; layer == REVEALED && index < 16; index++) {
        Patch part = patch_at(tap_at(corner, index), NEAR_OWN);
        vec3 light = squeeze(part.light / max(part.cover, 1e-4));
        sum = add_patch(sum, Patch(light, 1.0, 0.0), tent(index) * part.cover);
    }
    result = pack_patch(sum);
}
