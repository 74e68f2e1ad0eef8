// glTF's metallic-roughness material, as a surface function.

layout(binding = 1) uniform sampler2D metallic_roughness_map;
layout(binding = 3) uniform sampler2D occlusion_map;

Surface describe_surface(Point point) {
    Surface surface = plain_surface(point);
    surface.metallic = material.metallic;
    surface.roughness = material.roughness;
    surface.specular = material.specular;
    surface.sheen = material.sheen;
    surface.sheen_roughness = material.sheen_roughness;
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 factors = texture(metallic_roughness_map, map_uv(point.uvs, material.mappings[1]));
    surface.roughness *= factors.g;
    surface.metallic *= factors.b;
#endif
#ifdef OCCLUSION_MAP
    float open = texture(occlusion_map, map_uv(point.uvs, material.mappings[3])).r;
    surface.occlusion = mix(1.0, open, material.occlusion_strength);
#endif
    return surface;
}
