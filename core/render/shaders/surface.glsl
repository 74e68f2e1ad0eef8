// The interface between materials and passes. A material is one function, `describe_surface`, and
// no pass knows anything else about it.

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
    float occlusion; // Dims the environment's light alone.
    vec3 emissive;
    vec3 sheen;
    float sheen_roughness;
};

Surface describe_surface(Point point);

in vec3 mesh_position, mesh_normal;
in vec4 mesh_tangent, mesh_uvs, mesh_color;

Point this_point() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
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
