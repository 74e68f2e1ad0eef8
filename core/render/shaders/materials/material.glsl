// The numbers of a draw's material.

struct TextureMapping {
    vec4 axes;
    vec2 origin;
    float uv_set, channel;
};

layout(std140, binding = 4) uniform MaterialBlock {
    vec4 color;
    vec3 emissive;
    float metallic;
    vec3 sheen;
    float sheen_roughness;
    float roughness, specular, normal_scale, occlusion_strength;
    vec3 specular_color;
    float alpha_cutoff;
    vec3 scatter_color;
    float scatter;
    vec3 mask_color;
    float mask_tolerance;
    float mask_roughness, mask_specular, green_sign, padding;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale, pores;
    float translucency, anisotropy, catchlight, grain;
    TextureMapping mappings[15]; // By ScrimTextureSlot.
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
