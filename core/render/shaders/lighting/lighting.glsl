// How the set, or one actor, is lit.

// Light from all around: an atlas times a colour, and an even light above and below the horizon.
struct Surround {
    vec3 color;
    vec3 level, slope; // The upper light is their sum, and the lower their difference.
    vec3 kept;         // The share of the set's own light that is in it.
};

layout(std140, binding = 8) uniform LightingBlock {
    vec3 key; // The radiance of the frame's first sun.
    int listed_suns;
    vec3 rim, toward_rim;
    float flag_cut;
    vec3 flag_centre;
    float flag_scale; // One over its radius.
    vec3 suns[2], toward_suns[2];
    Surround ambient, reflection;
    vec4 own_lamps, own_shares; // An actor's presets' lamps: their places in the list, and then -1.
    vec2 camera_tile;
    float end_of_tile_lamps; // The place in the list from which a tile's lamps are passed over.
} lighting;

// As in light_grid.h.
const float TILE_METRES = 2.0, LAST_TILE = 127.0;

// In tiles, from the corner of the light grid.
vec2 grid_place(vec3 position) {
    return lighting.camera_tile + position.xz / TILE_METRES;
}

ivec2 tile_at(vec3 position) {
    return ivec2(clamp(grid_place(position), 0.0, LAST_TILE));
}
