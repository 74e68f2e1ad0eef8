// One colour, which is darker on faces that are turned away, so that triangles show.

layout(std140, binding = 2) uniform LevelBlock {
    vec3 level_color;
};

in vec3 mesh_position;

layout(location = 0) out vec4 shown;

void main() {
    vec3 facet = unit(cross(dFdx(mesh_position), dFdy(mesh_position)));
    shown = vec4(level_color * mix(0.35, 1.0, abs(dot(facet, unit(mesh_position)))), 1.0);
}
