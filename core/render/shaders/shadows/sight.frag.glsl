// The greatest depth of a cone under one cell of the mask. The cone is a row of balls that grow
// from its tip, and each step narrows down which of them can reach the cell.

#include "shadows/sight.glsl"

in vec2 from_tip;
flat in vec4 cone;

void main() {
    float first = 0.0, last = 1.0, radius = 0.0, slack = 0.0;
    for (int narrowing = 0; narrowing < 3; narrowing++) {
        radius = sight.margin + cone.y * max(last, 0.0);
        slack = radius * radius - from_tip.y * from_tip.y;
        float reach = sqrt(max(slack, 0.0));
        first = max((from_tip.x - reach) / cone.x, 0.0);
        last = min((from_tip.x + reach) / cone.x, 1.0);
    }
    float deepest = max(mix(cone.z, cone.w, first), mix(cone.z, cone.w, last)) + radius;
    float depth = sight.depth_mapping.y + sight.depth_mapping.x * deepest;
    // The depth test keeps the least.
    gl_FragDepth = slack < 0.0 || first > last ? 1.0 : clamp(1.0 - depth, 0.0, 1.0);
}
