// All that a lamp needs to know of a surface, in one RGBA8 texel. The normal is a place on an
// octahedron, with 11 bits each way: 8 in red and green, and 3 more in alpha. Blue is the
// roughness, and alpha's top two bits are the kind. Foliage is too rough to need the finer bits,
// and has the number of its material there.

// As in volumes.h.
const int ON_GRID = 0, OF_SET = 1, OF_ACTOR = 2, FOLIAGE = 3;

struct PackedSurface {
    vec3 normal;
    float roughness;
    int kind, number;
};

// The count is even, so that a floor's or a wall's normal is kept exactly.
float normal_steps(int kind) {
    return kind == FOLIAGE ? 254.0 : 2046.0;
}

// Swaps the inner half of the square with its four corners.
vec2 fold_octahedron(vec2 place) {
    return (1.0 - abs(place.yx)) * vec2(place.x < 0.0 ? -1.0 : 1.0, place.y < 0.0 ? -1.0 : 1.0);
}

// `noise` runs from -0.5 to 0.5. It breaks the steps in a highlight into a fine grain.
vec4 pack_surface(PackedSurface surface, vec2 noise) {
    vec3 size = abs(surface.normal);
    vec2 place = surface.normal.xz / max(size.x + size.y + size.z, 1e-9);
    place = surface.normal.y < 0.0 ? fold_octahedron(place) : place;
    float steps = normal_steps(surface.kind);
    ivec2 code = ivec2(clamp((0.5 + 0.5 * place) * steps + 0.5 + noise, 0.0, steps));
    bool is_foliage = surface.kind == FOLIAGE;
    int rest = is_foliage ? surface.number : 8 * (code.x & 7) + (code.y & 7);
    // The root gives finer steps to glossy surfaces, where they would show.
    return vec4(is_foliage ? code : code >> 3, 255.0 * sqrt(surface.roughness),
                64 * surface.kind + rest) /
           255.0;
}

PackedSurface unpack_surface(vec4 texel) {
    ivec4 bytes = ivec4(255.0 * texel + 0.5);
    int kind = bytes.a >> 6, rest = bytes.a & 63;
    ivec2 code = kind == FOLIAGE ? bytes.rg : 8 * bytes.rg + ivec2(rest >> 3, rest & 7);
    vec2 place = 2.0 * vec2(code) / normal_steps(kind) - 1.0;
    float height = 1.0 - abs(place.x) - abs(place.y);
    place = height < 0.0 ? fold_octahedron(place) : place;
    return PackedSurface(unit(vec3(place.x, height, place.y)), texel.b * texel.b, kind, rest);
}
