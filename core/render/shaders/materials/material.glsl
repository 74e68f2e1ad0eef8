// The numbers of a draw's material.

struct TextureMapping {
    vec4 axes;
    vec2 origin;
    float uv_set;
};

layout(std140, binding = 4) uniform MaterialBlock {
    vec4 color;
    vec3 emissive;
    float metallic;
    vec3 sheen;
    float sheen_roughness;
    float roughness, specular, normal_scale, occlusion_strength;
    float alpha_cutoff;
    TextureMapping mappings[5];
} material;

// Where a map is read, for these two sets of coordinates.
vec2 map_uv(vec4 uvs, TextureMapping mapping) {
#ifdef MAPPED_UVS
    vec2 uv = mapping.uv_set > 0.5 ? uvs.zw : uvs.xy;
    return mapping.origin + uv.x * mapping.axes.xy + uv.y * mapping.axes.zw;
#else
    return uvs.xy;
#endif
}
