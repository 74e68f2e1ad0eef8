// Far taps are few and far between, and leave blotches. What they find changes slowly, so it can be
// blurred further than a crease can.

#include "post/occlusion/blur.glsl"

float broadness(vec2 shade) {
    return clamp(1.0 - shade.y / (shade.x + 0.02), 0.0, 1.0);
}

// The taps come in pairs that count alike, so that a shade that slopes stays where it is.
vec2 blur(vec4 own, ivec2 axis, float size) {
    vec2 shade = shade_of(own), sum = vec2(shade.x, 1.0);
    float weight = broadness(shade);
    for (int step = 1; step <= 3; step++) {
        vec3 before = neighbour(own, -3 * step * axis, size);
        vec3 after = neighbour(own, 3 * step * axis, size);
        before.z *= broadness(before.xy);
        after.z *= broadness(after.xy);
        // A little of each counts even so, or blotches would be left along outlines.
        vec2 weights = min(vec2(before.z, after.z), min(before.z, after.z) + 0.3 / float(step));
        weights *= weight * (1.0 - 0.25 * float(step));
        sum += vec2(dot(weights, vec2(before.x, after.x)), weights.x + weights.y);
    }
    return vec2(sum.x / sum.y, shade.y);
}
