// The pattern repeats every four texels, so either of a pair can stand in for the other: those at
// -1 and 3, at 1 and -3, and at -2 and 2.

#include "post/occlusion/blur.glsl"

vec2 blur(vec4 own, ivec2 axis, float size) {
    const ivec2 PAIRS[3] = ivec2[](ivec2(-1, 3), ivec2(1, -3), ivec2(-2, 2));
    vec3 sum = vec3(shade_of(own), 1.0);
    for (int pair = 0; pair < 3; pair++) {
        vec3 first = neighbour(own, PAIRS[pair].x * axis, size);
        vec3 second = neighbour(own, PAIRS[pair].y * axis, size);
        second.z *= pair == 2 ? 1.0 : 1.0 - first.z;
        sum += (vec3(first.xy, 1.0) * first.z + vec3(second.xy, 1.0) * second.z) /
               max(first.z + second.z, 1.0);
    }
    return sum.xy / sum.z;
}
