// For each light and tile: 1 if it is lit, 0 if it is shadowed, and a half in a penumbra.

#include "shadows/pixels.glsl"

// Pixels. The filter takes in the whole tile, so that a wire's shadow cannot slip between two.
const float REACH = 3.5;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = sampled_in_tile(ivec2(gl_FragCoord.xy));
    float depth = depth_at(pixel);
    Receiver receiver = receiver_at(pixel);
    float slant = max(abs(dot(receiver.normal, unit(receiver.position))), 0.4);
    receiver.width = REACH * pixel_metres(distance_of(depth)) / slant;
    vec3 lit = filter_masked(pixel, receiver, depth < 1.0 ? shadows.masked : 0, vec3(1.0));
    result = vec4(0.5 * (step(1e-4, lit) + step(1.0 - 1e-4, lit)), 1.0);
}
