// The baked light on white, with its texels as a chequer. What has no lightmap is blue.

#include "lightmaps/light.glsl"

in vec3 mesh_position, mesh_normal;

layout(location = 0) out vec4 result;

void main() {
    vec3 normal = unit(mesh_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 light = vec3(0.02, 0.08, 0.5) * (0.2 + abs(dot(normal, unit(mesh_position))));
#ifdef LIGHTMAP
    vec2 texel = floor(this_texel());
    light = lightmap_light(normal, light) * mix(0.85, 1.0, mod(texel.x + texel.y, 2.0));
#endif
    result = vec4(pow(light / (1.0 + light), vec3(1.0 / 2.2)), 1.0);
}
