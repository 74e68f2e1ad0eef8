// The pre-pass's pixels, as receivers of shadows.

#include "screen.glsl"
#include "shadows/filter.glsl"
#include "shadows/toon_clearance.glsl"

// Pixels along the side of a tile, for which the coarse mask has one texel.
const int TILE = 4;

ivec2 sampled_in_tile(ivec2 tile) {
    return min(TILE * tile + TILE / 2, view.last_pixel);
}

vec3 position_at(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), view.last_pixel);
    return position_of(vec2(pixel) + 0.5, depth_at(pixel));
}

// The width of a pixel this far in front of the camera.
float pixel_metres(float ahead) {
    return ahead * view.pixel_size.x * length(view.ray_right);
}

// The way to whichever neighbour is more likely to lie on the same surface.
vec3 along_surface(ivec2 pixel, ivec2 stride, vec3 position, vec3 normal) {
    vec3 after = unit(position_at(pixel + stride) - position);
    vec3 before = unit(position - position_at(pixel - stride));
    // Past the picture's edge, a neighbour is the pixel itself.
    float after_error = abs(dot(after, normal)) + 1.0 - dot(after, after);
    float before_error = abs(dot(before, normal)) + 1.0 - dot(before, before);
    return after_error < before_error ? after : before;
}

Receiver receiver_at(ivec2 pixel) {
    vec3 position = position_at(pixel), normal = normal_at(pixel);
    vec3 face = unit(cross(along_surface(pixel, ivec2(1, 0), position, normal),
                           along_surface(pixel, ivec2(0, 1), position, normal)));
    // Depths are too coarse to better the normal of a flat thing, and say nothing of a thin one.
    float agreement = dot(face, normal);
    face = agreement > 0.9995 || agreement < 0.7 ? normal : face;
    float ahead = distance_of(depth_at(pixel));
    float rounding = -2e-7 * view.nearness.y * ahead * ahead + 0.02 * pixel_metres(ahead);
    return Receiver(position, normal, face, rounding, 0.0, 0.0);
}

// The mask's colour. Only the lights that have a bit in `wanted` are changed in `lit`.
vec3 filter_masked(ivec2 pixel, Receiver receiver, int wanted, vec3 lit) {
    float is_toon = float(is_toon_at(pixel));
    for (; wanted != 0; wanted &= wanted - 1) {
        int light = findLSB(wanted);
        float facing = dot(receiver.normal, toward_shadowed_light(light, receiver.position));
        float found = filter_light(light, receiver, is_toon * toon_clearance(facing));
        lit = mix(lit, vec3(found), equal(ivec3(light), ivec3(0, 1, 2)));
    }
    return lit;
}

float occlusion_at(ivec2 pixel) {
#ifdef OCCLUDED
    return texelFetch(scene_occlusion, pixel, 0).r;
#else
    return 1.0;
#endif
}
