// The shadow maps of a picture, as shadows/block.c describes them.

// Lights are numbered so. The first three have the mask's red, green and blue.
const int FIRST_SUN = 0, MASKED_LIGHTS = 3, SECOND_SUN_NUMBER = 3;

// A map's own space is in metres, with Z along the light.
struct Map {
    mat3x4 to_map;
    vec2 middle; // Of its tile, in texels.
    float layer;
    float scale; // Texels in a metre: for a lamp, at one metre from it.
    // It holds offset + scale * Z, or for a lamp offset - scale / Z. No caster is before `nearest`.
    float depth_scale, depth_offset, nearest;
    float growth; // Texels of blur, for each unit of depth between a caster and its shadow.
    float least_blur, widest_blur; // Radii, in texels.
    float bias, bias_limit;        // Metres.
    // It is used within a square across the light or, with a roundness of 1, a sphere.
    float reach_scale, roundness;
    float far;      // The Z past which it is not used.
    float strength; // It may fade as the camera leaves.
    vec3 centre;    // Of that sphere.
    float half_side; // Of its tile, in texels.
    float fade_start; // The share of its reach past which it fades.
};

// A point takes the first of a light's maps that holds it. A cube's faces count as the last.
struct ShadowedLight {
    vec4 place; // A lamp's position and 1, or the way toward a sun and 0.
    int first_map, last_map;
    float distance_scale; // One over its shadow distance.
    bool is_cube;
};

layout(std140, binding = 12) uniform ShadowBlock {
    vec3 floor_corner; // Of the part of the background's floor on which a shadow may fall.
    float floor_shadow;
    vec3 floor_size;
    float mask_distance; // Metres past which no light of the mask casts a shadow.
    vec2 turn;           // Of the filter's pattern, which differs in each sub-sample.
    float texel;         // One over the side of a layer.
    float search_taps;
    float filter_taps; // The most.
    float wide_taps;   // The most for a wide blur.
    int masked;        // A bit for each light of the mask that is there.
    ShadowedLight each[32];
} shadows;

layout(std140, binding = 13) uniform MapBlock {
    Map light_maps[112];
};

layout(binding = 26) uniform sampler2DArray shadow_maps;
