// What every shader knows. blocks.h lays out the same blocks and slots for C.
// Positions are along the world's axes, and are measured from the camera.
// On llvmpipe, a fragment shader fetches each number of a block once for every pixel, which costs
// more than the lighting does. So vertex shaders do what they can with them.

const float PI = 3.14159265;
// Just under the largest half float.
const float BRIGHTEST = 65000.0;

// One way of looking at the scene: a sub-sample of the camera, or a shadow cascade.
layout(std140, binding = 0) uniform ViewBlock {
    mat4 to_clip; // Multiplies from the right.
    vec3 ray_right;
    float solid_alpha; // From where a blended surface counts as solid, in a depth pass.
    vec3 ray_up;
    vec3 ray_forward;
} view;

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

#ifdef SECOND_SUN
const int SUNS = 2;
#else
const int SUNS = 1;
#endif

layout(std140, binding = 1) uniform SceneBlock {
    vec3 environment;
    float exposure;
    float panorama_level, sub_sample_share;
    int light_count, last_row;
    vec3 floor_corner; // Of the part of the background's floor on which a shadow may fall.
    float floor_shadow;
    vec3 floor_size;
    int last_column;
    vec3 fade_color;
    float fade;
    Sun suns[2];
} scene;

struct TextureMapping {
    vec4 axes;
    vec2 origin;
    float uv_set;
};

layout(std140, binding = 2) uniform DrawBlock {
    mat3x4 to_world, normal_to_world; // Both multiply from the right.
    vec4 color;
    vec3 emissive;
    float metallic;
    vec3 sheen;
    float sheen_roughness;
    float roughness, specular, normal_scale, occlusion_strength;
    vec3 key; // The radiance of the frame's first sun.
    float alpha_cutoff;
    vec3 rim;
    float handedness;
    vec3 toward_rim;
    vec3 suns[2]; // Their radiance.
    TextureMapping mappings[5];
} draw;

// Where a map is read, for these two sets of coordinates.
vec2 map_uv(vec4 uvs, TextureMapping mapping) {
#ifdef MAPPED_UVS
    vec2 uv = mapping.uv_set > 0.5 ? uvs.zw : uvs.xy;
    return mapping.origin + uv.x * mapping.axes.xy + uv.y * mapping.axes.zw;
#else
    return uvs.xy;
#endif
}

float largest(vec3 value) {
    return max(value.x, max(value.y, value.z));
}

// Zero for a zero vector, where normalize gives NaN.
vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}
