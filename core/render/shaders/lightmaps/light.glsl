// The baked light at a pixel.

#ifdef LIGHTMAP
#include "lightmaps/atlas.glsl"

in vec4 lightmap_texels;
#ifdef RELIT
in vec3 lightmap_change;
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
    vec4 lower = mix(read_lightmap(high, 0.0), read_lightmap(vec2(low.x, high.y), 0.0), low_share.x);
    return mix(lower.rgb, upper.rgb, low_share.y);
}

// What a white matte surface shows. `unbaked` is for an instance that came after the bake.
vec3 lightmap_light(vec3 normal, vec3 unbaked) {
    vec2 texel = this_texel();
    vec4 plain = read_lightmap(texel, 0.0);
    vec3 light = plain.a > 0.0 ? mix(plain.rgb, read_smoothly(texel), plain.a) : plain.rgb;
#ifdef RELIT
    light *= lightmap_change;
    unbaked = lightmap_change;
#endif
    float tilted = max(1.0 + dot(read_lightmap(texel, 1.0).xyz, normal), 0.1);
    return texel.x < 0.0 ? unbaked : light * tilted;
}
#endif

// Where less light reaches a surface than the environment gives, walls hide that much of its
// reflection. Where more does, the rest comes from the walls, and is reflected evenly.
vec3 baked_reflection(vec3 reflection, vec3 environment, vec3 baked) {
    return reflection * min(baked / max(environment, 1e-6), 1.0) + max(baked - environment, 0.0);
}

// A lightmap has the set's own shade already, but not an actor's, so half of it is kept.
float unbaked_occlusion(float open) {
#ifdef LIGHTMAP
    return sqrt(open);
#else
    return open;
#endif
}
