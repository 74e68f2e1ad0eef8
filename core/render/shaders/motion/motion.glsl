// A texel of scene_motion holds the pixels that its point has moved, to the right and up, and then
// the point's metres in front of the camera: as they were, and as they are.

// For two places as vectors.glsl gives them. A point that was behind the camera comes from far
// outside the picture.
vec4 motion_between(vec3 before, vec3 now) {
    vec2 moved = now.xy / now.z - before.xy / max(before.z, 1e-6);
    return vec4(moved * min(BRIGHTEST / max(length(moved), 1e-9), 1.0),
                clamp(vec2(before.z, now.z), 0.0, BRIGHTEST));
}
