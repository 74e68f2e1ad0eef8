// Where the shadow maps are.

// Takes shadow space to a map's texels and depths.
struct Cascade {
    vec2 offset;
    float scale, blur;
    float depth_scale, depth_offset;
};

struct Sun {
    vec3 toward;
    mat3x4 to_shadow; // Into metres across and along its light, from its cascades' centre.
    vec3 reach;       // Of each cascade.
    Cascade cascades[3];
};

#ifdef SECOND_SUN_SHADOW
const int SUNS = 2;
#else
const int SUNS = 1;
#endif

layout(std140, binding = 12) uniform ShadowBlock {
    vec3 floor_corner; // Of the part of the background's floor on which a shadow may fall.
    float floor_shadow;
    vec3 floor_size;
    Sun suns[2];
} shadows;
