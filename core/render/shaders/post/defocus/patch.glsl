// What the shaders of depth of field share. passes/defocus.c says how they fit together.

#include "post/defocus/lens.glsl"
#include "post/post.glsl"

// On each side, a level's own band, and all that has wider discs. Then what its near band may
// reveal, which is all that lies behind that.
const int FAR_OWN = 0, FAR_WIDER = 1, NEAR_OWN = 2, NEAR_WIDER = 3, REVEALED = 4;
const int FAR_BLUR = 0, NEAR_BLUR = 1, FILL = 2;
const int TILE = 8;

layout(binding = 0) uniform sampler2DArray sorted;
layout(binding = 1) uniform sampler2D tiles;
layout(binding = 2) uniform sampler2DArray blurred;

// The part of a texel that lies in one layer. Its other members are multiplied by its cover.
struct Patch {
    vec3 light;
    float cover;
    float extra; // Its radius in pixels; or in REVEALED, how much of it is behind the focus.
};

Patch add_patch(Patch sum, Patch more, float weight) {
    return Patch(sum.light + weight * more.light, sum.cover + weight * more.cover,
                 sum.extra + weight * more.extra);
}

// Five numbers in one fetch. The upper half is never 0, so the float is not a denormal.
vec4 pack_patch(Patch part) {
    return vec4(part.light, uintBitsToFloat(packHalf2x16(vec2(part.cover, max(part.extra, 1e-4)))));
}

Patch patch_at(ivec2 texel, int layer) {
    vec4 stored = texelFetch(sorted, ivec3(texel, layer), 0);
    vec2 halves = unpackHalf2x16(floatBitsToUint(stored.a));
    return Patch(stored.rgb, halves.x, halves.y);
}

float radius_of(Patch part) {
    return part.extra / max(part.cover, 1e-4);
}

// REVEALED holds light that has been squeezed under a ceiling, so that a guess at what is hidden
// follows the wall and not the lamp on it.
const float CEILING = 4.0;

vec3 squeeze(vec3 light) {
    return light / (1.0 + largest(light) * post.exposure / CEILING);
}

vec3 unsqueeze(vec3 squeezed) {
    return squeezed / max(1.0 - largest(squeezed) * post.exposure / CEILING, 0.002);
}

// Of something on this layer's side that is too blurred for the levels before.
float layer_share(float radius, int layer, vec2 band) {
    float wider = clamp((radius - band.x) / (band.y - band.x), 0.0, 1.0);
    return layer == FAR_WIDER || layer == NEAR_WIDER ? wider : 1.0 - wider;
}

// From the level that has half as many texels across as this pass.
vec4 coarser_at(int layer) {
    vec2 place = 0.5 * gl_FragCoord.xy / vec2(textureSize(blurred, 0).xy);
    return textureLod(blurred, vec3(place, float(layer)), 0.0);
}
