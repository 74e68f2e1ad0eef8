// The interface between materials and passes. A material is one function, `describe_surface`, and
// no pass knows anything else about it.

#include "materials/toon.glsl"

// A point on a mesh. On a back face, the three directions are reversed.
struct Point {
    vec3 position;
    vec3 normal, tangent, bitangent;
    vec4 uvs; // Both sets.
    vec4 color;
};

struct Surface {
    vec3 color;
    float alpha;
    vec3 normal;
    float metallic, roughness, specular;
    vec3 specular_color;
    float occlusion; // Dims the environment's light alone.
    vec3 emissive;
    vec3 sheen;
    float sheen_roughness;
    float clearcoat, clearcoat_roughness;
    vec3 clearcoat_normal;
    float share; // How far its kind of shading applies here.
    vec3 grain;  // The way that hairs or threads run.
    float tilt;  // Of the hair here, along its grain.
    vec3 shade; // This and the rest are for toon shading.
    float shade_shift, shade_softness, evenness;
};

Surface describe_surface(Point point);

#ifdef FOLIAGE_PASS
// It draws no mesh, and sets these from what the pre-pass kept.
vec3 mesh_position, mesh_normal;
vec4 mesh_tangent, mesh_uvs, mesh_color;
#else
in vec3 mesh_position, mesh_normal;
in vec4 mesh_tangent, mesh_uvs, mesh_color;
#endif

// An outline is made of back faces, but is lit as the surface that it rims.
float this_side() {
#ifdef OUTLINE
    return 1.0;
#else
    return gl_FrontFacing ? 1.0 : -1.0;
#endif
}

Point this_point() {
    float side = this_side();
    vec3 normal = unit(mesh_normal);
    vec3 tangent = unit(mesh_tangent.xyz - normal * dot(normal, mesh_tangent.xyz));
    vec3 bitangent = cross(normal, tangent) * (mesh_tangent.w < 0.0 ? -1.0 : 1.0);
#ifdef VERTEX_COLORS
    // A pixel's centre can lie outside a triangle that covers some of its samples.
    vec4 color = clamp(mesh_color, 0.0, 1.0);
#else
    vec4 color = vec4(1.0);
#endif
    return Point(mesh_position, normal * side, tangent * side, bitangent * side, mesh_uvs, color);
}

layout(binding = 0) uniform sampler2D color_map;
layout(binding = 2) uniform sampler2D normal_map;
layout(binding = 4) uniform sampler2D emissive_map;

vec3 read_normal(sampler2D map, Point point, TextureMapping mapping, vec2 scale) {
    vec3 bump = texture(map, map_uv(point.uvs, mapping)).xyz * 2.0 - 1.0;
    bump.xy *= scale;
    return unit(mat3(point.tangent, point.bitangent, point.normal) * bump);
}

// What every material starts from: a matte surface with its colour, normal and emission.
Surface plain_surface(Point point) {
    vec4 color = material.color * point.color;
#ifdef COLOR_MAP
    color *= texture(color_map, map_uv(point.uvs, material.mappings[0]));
#endif
    Surface surface;
    surface.color = color.rgb;
    surface.alpha = color.a;
    surface.emissive = material.emissive;
    surface.normal = surface.clearcoat_normal = point.normal;
    surface.grain = point.bitangent;
    surface.specular_color = vec3(1.0);
    surface.sheen = surface.shade = vec3(0.0);
    surface.roughness = surface.occlusion = surface.share = 1.0;
    surface.metallic = surface.specular = surface.sheen_roughness = surface.tilt = 0.0;
    surface.clearcoat = surface.clearcoat_roughness = 0.0;
    surface.shade_shift = surface.shade_softness = surface.evenness = 0.0;
#ifdef NORMAL_MAP
    surface.normal = read_normal(normal_map, point, material.mappings[2],
                                 material.normal_scale * vec2(1.0, material.green_sign));
#endif
#ifdef EMISSIVE_MAP
    surface.emissive *= texture(emissive_map, map_uv(point.uvs, material.mappings[4])).rgb;
#endif
    return surface;
}

#ifdef TOON
#include "materials/toon_material.glsl"
#else
#include "materials/gltf_material.glsl"
#endif
