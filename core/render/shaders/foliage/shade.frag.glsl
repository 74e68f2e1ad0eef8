// Lights simple foliage just as forward.frag.glsl would, but finds its surface in the pre-pass's
// targets.

#include "foliage/table.glsl"
#include "lighting/environment.glsl"
#include "materials/surface.glsl"
#include "motion/packing.glsl"
#include "screen.glsl"
#include "volumes/surfaces.glsl"
// Each of these needs those above it.
#include "materials/shading.glsl"

#include "lighting/lights.glsl"

// This shader reads none of a material's own maps, whose slots these are.
layout(binding = 0) uniform sampler2D surfaces;
layout(binding = 1) uniform sampler2D packed_motion;
layout(binding = 2) uniform sampler2D first_map;
layout(binding = 3) uniform sampler2D second_map;
layout(binding = 4) uniform sampler2D third_map;
layout(binding = 5) uniform sampler2D fourth_map;

layout(location = 0) out vec4 result;

// A neighbouring pixel may show another leaf, so the mipmap's level comes from the pre-pass too.
vec3 read_map(float map, MapPlace place) {
    vec3 color = vec3(1.0);
#ifdef FIRST_MAP
    color = map == 0.0 ? textureLod(first_map, place.uv, place.level).rgb : color;
#endif
#ifdef SECOND_MAP
    color = map == 1.0 ? textureLod(second_map, place.uv, place.level).rgb : color;
#endif
#ifdef THIRD_MAP
    color = map == 2.0 ? textureLod(third_map, place.uv, place.level).rgb : color;
#endif
#ifdef FOURTH_MAP
    color = map == 3.0 ? textureLod(fourth_map, place.uv, place.level).rgb : color;
#endif
    return color;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint code = packUnorm4x8(texelFetch(packed_motion, pixel, 0));
    if (!holds_map_place(code)) {
        discard;
    }
    PackedSurface kept = unpack_surface(texelFetch(surfaces, pixel, 0));
    Leaf leaf = leaves[kept.number];
    mesh_position = position_of(gl_FragCoord.xy, depth_at(pixel));
    mesh_normal = kept.normal;
    mesh_tangent = mesh_uvs = mesh_color = vec4(0.0);

    Point point = this_point();
    Surface surface = plain_surface(point);
    surface.color = leaf.color * read_map(leaf.map, unpack_map_place(code));
    surface.emissive = leaf.emissive;
    surface.roughness = kept.roughness;
    surface.specular = leaf.specular;
    surface.specular_color = leaf.specular_color;

    Shading shading = prepare_shading(surface, unit(-point.position));
    shading.passed = vec3(leaf.translucency);
    add_lights(shading, point, 1.0);
    result = vec4(clamp(all_light(shading), 0.0, BRIGHTEST), 1.0);
}
