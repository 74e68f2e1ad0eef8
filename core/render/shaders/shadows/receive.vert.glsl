// What a vertex shader works out for receive.glsl.

#include "shadows/shadows.glsl"

#ifdef SUN_SHADOW
out vec3 shadow_positions[SUNS], shadow_normals[SUNS];
#endif

void place_in_shadows(vec3 position, vec3 normal) {
#ifdef SUN_SHADOW
    for (int sun = 0; sun < SUNS; sun++) {
        shadow_positions[sun] = vec4(position, 1.0) * shadows.suns[sun].to_shadow;
        shadow_normals[sun] = vec4(normal, 0.0) * shadows.suns[sun].to_shadow;
    }
#endif
}
