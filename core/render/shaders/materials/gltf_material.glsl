// glTF's metallic-roughness material and its extensions, as a surface function.

#include "materials/detail.glsl"

layout(binding = 1) uniform sampler2D metallic_roughness_map;
layout(binding = 3) uniform sampler2D occlusion_map;
layout(binding = 5) uniform sampler2D roughness_map;
layout(binding = 6) uniform sampler2D metallic_map;
layout(binding = 7) uniform sampler2D specular_map;
layout(binding = 8) uniform sampler2D specular_color_map;
layout(binding = 9) uniform sampler2D sheen_map;
layout(binding = 10) uniform sampler2D sheen_roughness_map;
layout(binding = 11) uniform sampler2D clearcoat_map;
layout(binding = 12) uniform sampler2D clearcoat_roughness_map;
layout(binding = 13) uniform sampler2D clearcoat_normal_map;
layout(binding = 14) uniform sampler2D shading_map;

vec4 read_texel(sampler2D map, Point point, TextureMapping mapping) {
    return texture(map, map_uv(point.uvs, mapping));
}

float read_number(sampler2D map, Point point, TextureMapping mapping) {
    return read_texel(map, point, mapping)[int(mapping.channel)];
}

void describe_gloss(Point point, inout Surface surface) {
    vec2 factors = vec2(1.0);
#ifdef METALLIC_ROUGHNESS_MAP
    factors = read_texel(metallic_roughness_map, point, material.mappings[1]).gb;
#endif
#ifdef ROUGHNESS_MAP
    factors.x = read_number(roughness_map, point, material.mappings[5]);
#endif
#ifdef METALLIC_MAP
    factors.y = read_number(metallic_map, point, material.mappings[6]);
#endif
    surface.roughness = material.roughness * factors.x;
    surface.metallic = material.metallic * factors.y;
    surface.specular = material.specular;
    surface.specular_color = material.specular_color;
#ifdef SPECULAR_MAP
    surface.specular *= read_number(specular_map, point, material.mappings[7]);
#endif
#ifdef SPECULAR_COLOR_MAP
    surface.specular_color *= read_texel(specular_color_map, point, material.mappings[8]).rgb;
#endif
}

void describe_layers(Point point, inout Surface surface) {
#ifdef SHEEN
    surface.sheen = material.sheen;
    surface.sheen_roughness = material.sheen_roughness;
#endif
#ifdef SHEEN_MAP
    surface.sheen *= read_texel(sheen_map, point, material.mappings[9]).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
    surface.sheen_roughness *= read_number(sheen_roughness_map, point, material.mappings[10]);
#endif
#ifdef CLEARCOAT
    surface.clearcoat = material.clearcoat;
    surface.clearcoat_roughness = material.clearcoat_roughness;
#endif
#ifdef CLEARCOAT_MAP
    surface.clearcoat *= read_number(clearcoat_map, point, material.mappings[11]);
#endif
#ifdef CLEARCOAT_ROUGHNESS_MAP
    surface.clearcoat_roughness *=
        read_number(clearcoat_roughness_map, point, material.mappings[12]);
#endif
#ifdef CLEARCOAT_NORMAL_MAP
    surface.clearcoat_normal = read_normal(clearcoat_normal_map, point, material.mappings[13],
                                           vec2(material.clearcoat_normal_scale));
#endif
}

// Hue counts for more than brightness, since a painted or scanned skin has shadows in it.
float color_distance(vec3 color, vec3 other) {
    vec3 ratios = log(color + 0.004) - log(other + 0.004);
    float brightness = (ratios.r + ratios.g + ratios.b) / 3.0;
    return length(vec4(0.5 * (ratios - brightness), 0.2 * brightness));
}

void confine_shading(Point point, inout Surface surface) {
#ifdef CONFINED
#ifdef SHADING_MAP
    surface.share = read_number(shading_map, point, material.mappings[14]);
#endif
    float unlikeness = color_distance(surface.color, material.mask_color) / material.mask_tolerance;
    surface.share *= 1.0 - smoothstep(1.0, 1.4, unlikeness);
    surface.roughness *=
        mix(material.mask_roughness / max(material.roughness, 1e-3), 1.0, surface.share);
    surface.roughness = min(surface.roughness, 1.0);
    surface.specular = mix(material.mask_specular, surface.specular, surface.share);
    surface.sheen *= surface.share;
#endif
}

Surface describe_surface(Point point) {
    Surface surface = plain_surface(point);
    describe_gloss(point, surface);
    describe_layers(point, surface);
#ifdef OCCLUSION_MAP
    float open = read_texel(occlusion_map, point, material.mappings[3]).r;
    surface.occlusion = mix(1.0, open, material.occlusion_strength);
#endif
    confine_shading(point, surface);
    add_detail(point, surface);
    return surface;
}
