// A texel of scene_motion holds the pixels that its point has moved, to the right and up, and then
// the point's metres in front of the camera: as they were, and as they are.

in vec3 seen_now, seen_before;

layout(location = 1) out vec4 motion;

// A point that was behind the camera comes from far outside the picture.
vec2 pixels_moved() {
    vec2 moved = seen_now.xy / seen_now.z - seen_before.xy / max(seen_before.z, 1e-6);
    return moved * min(BRIGHTEST / max(length(moved), 1e-9), 1.0);
}
