// The baked light at a pixel.

#ifdef LIGHTMAP
#include "lightmaps/atlas.glsl"

in vec4 lightmap_texels;
#ifdef LATECOMERS
in vec3 latecomer_light;
#endif

vec2 this_texel() {
#ifdef OUTLINE
    return lightmap_texels.xy;
#else
    return gl_FrontFacing ? lightmap_texels.xy : lightmap_texels.zw;
#endif
}

vec4 read_lightmap(vec2 texel, float layer) {
    return textureLod(lightmap, vec3(texel / vec2(textureSize(lightmap, 0).xy), layer), 0.0);
}

// A cubic B-spline over 16 texels, as four blended reads (Sigg and Hadwiger, "Fast third-order
// texture filtering").
vec3 read_smoothly(vec2 texel) {
    vec2 centre = floor(texel - 0.5) + 0.5, past = texel - centre, left = 1.0 - past;
    vec2 first = left * left * left / 6.0, last = past * past * past / 6.0;
    vec2 second = 2.0 / 3.0 - past * past + 3.0 * last;
    vec2 low_share = first + second;
    vec2 low = centre - first / low_share, high = centre + 1.0 + last / (1.0 - low_share);
    vec4 upper = mix(read_lightmap(vec2(high.x, low.y), 0.0), read_lightmap(low, 0.0), low_share.x);
    vec4 lower =
        mix(read_lightmap(high, 0.0), read_lightmap(vec2(low.x, high.y), 0.0), low_share.x);
    return mix(lower.rgb, upper.rgb, low_share.y);
}

// 2 if a texel surely reaches a pixel: no straight wall lies between them, at any angle. 1 if it
// may, as in the corner of a room. Otherwise less, by how far it falls short, and least if it is
// in a wall.
float rank_corner(vec2 reach, vec2 gap) {
    float overshoot = reach.x + reach.y > 0.0 ? max(gap.x - reach.x, gap.y - reach.y) : 2.0;
    return overshoot >= 0.0 ? -overshoot : dot(gap, reach.yx) < reach.x * reach.y ? 2.0 : 1.0;
}

vec4 fetch_lightmap(ivec2 texel, int layer) {
    return texelFetch(lightmap, ivec3(texel, layer), 0);
}

vec2 leave_pocket(vec2 texel) {
    vec2 first = floor(texel - 0.5);
    vec4 pocket = fetch_lightmap(ivec2(first), 3);
    vec2 source = first + vec2(mod(pocket.w, 4.0), floor(pocket.w / 4.0)) - 0.5;
    return distance(texel - 0.5 - first, pocket.xy) < pocket.z ? source : texel;
}

// Those of a bilinear blend, without the texels that are behind a wall.
vec4 weigh_corners(ivec2 first, vec2 past) {
    vec2 left = 1.0 - past;
    vec4 ranks = vec4(rank_corner(fetch_lightmap(first, 2).yw, past),
                      rank_corner(fetch_lightmap(first + ivec2(1, 0), 2).xw, vec2(left.x, past.y)),
                      rank_corner(fetch_lightmap(first + ivec2(0, 1), 2).yz, vec2(past.x, left.y)),
                      rank_corner(fetch_lightmap(first + 1, 2).xz, left));
    vec4 weights = vec4(left.x, past.x, left.x, past.x) * vec4(left.yy, past.yy) + 1e-6;
    weights *= step(max(largest(ranks.xyz), ranks.w), ranks);
    return weights / dot(weights, vec4(1.0));
}

// What a white matte surface shows. `unbaked` is for an instance that came after the bake.
vec3 lightmap_light(vec3 normal, vec3 unbaked) {
    vec2 texel = leave_pocket(max(this_texel(), 0.5));
    ivec2 first = ivec2(texel - 0.5);
    vec4 weights = weigh_corners(first, fract(texel - 0.5));
    vec4 plain = mat4(fetch_lightmap(first, 0), fetch_lightmap(first + ivec2(1, 0), 0),
                      fetch_lightmap(first + ivec2(0, 1), 0), fetch_lightmap(first + 1, 0)) *
                 weights;
    vec3 light = plain.a > 0.0 ? mix(plain.rgb, read_smoothly(texel), plain.a) : plain.rgb;
#ifdef LATECOMERS
    unbaked = latecomer_light;
#endif
    vec2 middle = vec2(first) + 0.5 + vec2(weights.y + weights.w, weights.z + weights.w);
    float tilted = max(1.0 + dot(read_lightmap(middle, 1.0).xyz, normal), 0.1);
    return lightmap_texels.x < 0.0 ? unbaked : light * tilted;
}
#endif

// Where less light reaches a surface than the environment gives, walls hide that much of its
// reflection. Where more does, the rest comes from the walls, and is reflected evenly.
vec3 baked_reflection(vec3 reflection, vec3 environment, vec3 baked) {
    return reflection * min(baked / max(environment, 1e-6), 1.0) + max(baked - environment, 0.0);
}
