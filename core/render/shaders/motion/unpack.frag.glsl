// Unpacks the vectors once, for the passes that read each many times. The background and still
// foliage have none there, and move only as the camera does.

#include "motion/motion.glsl"
#include "motion/packing.glsl"
#include "screen.glsl"

layout(binding = 0) uniform sampler2D packed_motion;

in vec3 seen_now, seen_before;
flat in vec3 travel;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint code = packUnorm4x8(texelFetch(packed_motion, pixel, 0));
    float depth = depth_at(pixel), metres = distance_of(depth);
    Motion kept = unpack_motion(code);
    if (depth == 1.0) {
        // It is so far away that only turning and zooming move it.
        result = vec4(motion_between(seen_before, seen_now).xy, BRIGHTEST, BRIGHTEST);
    } else if (holds_map_place(code)) {
        result = motion_between(metres * seen_before + travel, metres * seen_now);
    } else {
        result = vec4(kept.pixels, min(metres * vec2(kept.receding, 1.0), BRIGHTEST));
    }
}
