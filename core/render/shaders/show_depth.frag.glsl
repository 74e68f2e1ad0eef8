// White at the camera, mid grey at its subject, and black at the horizon.

#include "screen.glsl"

layout(std140, binding = 2) uniform ShowBlock {
    float subject;
} show;

layout(location = 0) out vec4 result;

void main() {
    float metres = distance_of(depth_at(ivec2(gl_FragCoord.xy)));
    result = vec4(vec3(show.subject / (show.subject + metres)), 1.0);
}
