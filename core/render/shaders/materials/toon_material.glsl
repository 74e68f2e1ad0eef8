// MToon and its outline, as a surface function.

layout(binding = 5) uniform sampler2D shade_map;
layout(binding = 6) uniform sampler2D shade_shift_map;
layout(binding = 7) uniform sampler2D matcap_map;
layout(binding = 8) uniform sampler2D rim_map;

// The matcap's top stays toward the sky however the camera rolls.
vec2 matcap_uv(vec3 normal, vec3 toward_eye) {
    vec3 right = unit(vec3(toward_eye.z + 1e-9, 0.0, -toward_eye.x));
    return 0.5 + 0.495 * vec2(dot(right, normal), dot(cross(right, toward_eye), normal));
}

vec3 rim_color(Point point, vec3 normal) {
    vec3 toward_eye = unit(-point.position), rim = vec3(0.0);
#ifdef MATCAP_MAP
    vec2 place = map_uv(matcap_uv(normal, toward_eye).xyxy, toon.matcap_mapping);
    rim += toon.matcap * texture(matcap_map, place).rgb;
#endif
#ifdef TOON_RIM
    float edge = clamp(1.0 - dot(normal, toward_eye) + toon.rim_lift, 1e-30, 1.0);
    rim += toon.rim * pow(edge, toon.rim_power);
#endif
#ifdef RIM_MAP
    rim *= texture(rim_map, map_uv(point.uvs, toon.rim_mapping)).rgb;
#endif
    return rim;
}

// What is seen is linear in the lit colour, the shade and the emission. So the rim and the outline,
// which are each partly lit, can be put into those three, and no light need know of them.
Surface describe_surface(Point point) {
    point.uvs = move_uvs(point.uvs);
    Surface surface = plain_surface(point);
    surface.shade = toon.shade;
    surface.shade_shift = toon.shade_shift;
    surface.shade_softness = toon.softness;
    surface.evenness = toon.evenness;
#ifdef SHADE_MAP
    surface.shade *= texture(shade_map, map_uv(point.uvs, toon.shade_mapping)).rgb;
#endif
#ifdef SHADE_SHIFT_MAP
    float shift = texture(shade_shift_map, map_uv(point.uvs, toon.shade_shift_mapping)).r;
    surface.shade_shift += toon.shade_shift_map * shift;
#endif
#if defined(MATCAP_MAP) || defined(TOON_RIM)
    vec3 rim = rim_color(point, surface.normal);
    surface.color += rim * toon.rim_lighting;
    surface.shade += rim * toon.rim_lighting;
    surface.emissive += rim * (1.0 - toon.rim_lighting);
#endif
#ifdef OUTLINE
    surface.color *= toon.outline * toon.outline_lighting;
    surface.shade *= toon.outline * toon.outline_lighting;
    surface.emissive = toon.outline * mix(vec3(1.0), surface.emissive, toon.outline_lighting);
#endif
    return surface;
}
