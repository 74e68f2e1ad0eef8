// Culls the set for a sun's map. An instance is left out if no shadow of it can be seen.

#include "groups/boxes.glsl"

layout(std140, binding = 35) uniform CastersBlock {
    vec4 hole; // What lies wholly in this square is not needed: the least x and y, then the most.
    bool is_masked;
} casters;

// One minus the depth of the last receiver in each cell.
layout(binding = 1) uniform sampler2D receiver_mask;

// A caster that covers more cells is kept unread.
const int MOST_CELLS = 256;

bool reaches_receiver(vec3 low, vec3 high) {
    vec2 cells = vec2(textureSize(receiver_mask, 0));
    ivec2 first = ivec2(clamp((0.5 * low.xy + 0.5) * cells, vec2(0.0), cells - 1.0));
    ivec2 size = ivec2(clamp((0.5 * high.xy + 0.5) * cells, vec2(0.0), cells - 1.0)) - first + 1;
    float depth = max(0.5 * low.z + 0.5, 0.0);
    bool reaches = !casters.is_masked || size.x * size.y > MOST_CELLS;
    for (int index = 0; !reaches && index < size.x * size.y; index++) {
        ivec2 cell = first + ivec2(index % size.x, index / size.x);
        reaches = depth < 1.0 - texelFetch(receiver_mask, cell, 0).r;
    }
    return reaches;
}

bool is_wanted(vec3 centre, mat3 arms) {
    vec3 middle = (vec4(centre, 1.0) * cull.to_clip).xyz, reach = vec3(0.0);
    for (int arm = 0; arm < 3; arm++) {
        reach += abs((vec4(arms[arm], 0.0) * cull.to_clip).xyz);
    }
    vec3 low = middle - reach, high = middle + reach;
    bool is_in_hole = all(greaterThan(low.xy, casters.hole.xy)) && all(lessThan(high.xy, casters.hole.zw));
    return !is_in_hole && reaches_receiver(low, high);
}

#define FURTHER_TEST
#include "groups/cull.comp.glsl"
