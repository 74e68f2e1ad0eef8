// What the pre-pass does for foliage.

#include "materials/surface.glsl"
#include "motion/packing.glsl"

layout(std140, binding = 28) uniform LeafBlock {
    int number;
    ivec2 wraps; // As ScrimWrap.
} leaf;

// Where this point reads its colour map.
MapPlace find_map_place() {
#ifdef COLOR_MAP
    vec2 uv = map_uv(mesh_uvs, material.mappings[0]), texel = uv * vec2(textureSize(color_map, 0));
    float stride = max(length(dFdx(texel)), length(dFdy(texel)));
    return MapPlace(uv, log2(max(stride, 1.0)));
#else
    return MapPlace(vec2(0.0), 0.0);
#endif
}

// The same texels, between 0 and 1.
MapPlace wrap_map_place(MapPlace place) {
    const int CLAMP = 1, MIRROR = 2;
    vec2 mirrored = 1.0 - abs(mod(place.uv, 2.0) - 1.0), clamped = clamp(place.uv, 0.0, 1.0);
    place.uv = mix(fract(place.uv), clamped, equal(leaf.wraps, ivec2(CLAMP)));
    place.uv = mix(place.uv, mirrored, equal(leaf.wraps, ivec2(MIRROR)));
    return place;
}

// In a small mipmap, a thin blade's alpha is averaged to below the cutoff, and a far field would go
// bald. So the cut reads a finer one than the colour does, and the sub-samples smooth it.
void cut_leaves(MapPlace place) {
    float alpha = material.color.a * this_point().color.a;
#ifdef COLOR_MAP
    alpha *= textureLod(color_map, place.uv, min(0.5 * place.level, 1.0)).a;
#endif
    if (alpha < material.alpha_cutoff) {
        discard;
    }
}
