// glTF's metallic-roughness material, as a surface function.

layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D metallic_roughness_map;
layout(binding = 2) uniform sampler2D normal_map;
layout(binding = 3) uniform sampler2D occlusion_map;
layout(binding = 4) uniform sampler2D emissive_map;

vec2 map_uv(Point point, TextureMapping mapping) {
#ifdef MAPPED_UVS
    vec2 uv = mapping.uv_set > 0.5 ? point.uvs.zw : point.uvs.xy;
    return mapping.origin + uv.x * mapping.axes.xy + uv.y * mapping.axes.zw;
#else
    return point.uvs.xy;
#endif
}

Surface describe_surface(Point point) {
    vec4 color = draw.color * point.color;
#ifdef COLOR_MAP
    color *= texture(color_map, map_uv(point, draw.mappings[0]));
#endif
    Surface surface = Surface(color.rgb, color.a, point.normal, draw.metallic, draw.roughness,
                              draw.specular, 1.0, draw.emissive, draw.sheen, draw.sheen_roughness);
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 factors = texture(metallic_roughness_map, map_uv(point, draw.mappings[1]));
    surface.roughness *= factors.g;
    surface.metallic *= factors.b;
#endif
#ifdef NORMAL_MAP
    vec3 bump = texture(normal_map, map_uv(point, draw.mappings[2])).xyz * 2.0 - 1.0;
    bump.xy *= draw.normal_scale;
    surface.normal = unit(mat3(point.tangent, point.bitangent, point.normal) * bump);
#endif
#ifdef OCCLUSION_MAP
    float open = texture(occlusion_map, map_uv(point, draw.mappings[3])).r;
    surface.occlusion = mix(1.0, open, draw.occlusion_strength);
#endif
#ifdef EMISSIVE_MAP
    surface.emissive *= texture(emissive_map, map_uv(point, draw.mappings[4])).rgb;
#endif
    return surface;
}
