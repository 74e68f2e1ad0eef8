// What the far sides of all skin tell of the flesh between a point and a light behind it.

#include "screen.glsl"

// One minus the depth of the farthest skin that faces away.
layout(binding = 18) uniform sampler2D far_sides;

float far_side_at(ivec2 pixel) {
    return distance_of(1.0 - texelFetch(far_sides, pixel, 0).r);
}

// Metres from here to where the line of sight last leaves skin. An eyelid is thin too, but has a
// head behind it.
float flesh_behind() {
    float thickness = far_side_at(ivec2(gl_FragCoord.xy)) - distance_of(gl_FragCoord.z);
    return thickness > -0.001 ? max(thickness, 0.002) : 1.0;
}

// The share of a light that crosses this many metres. It goes straight on farther than it strays
// sideways, but a `scatter` that is raised to soften a face must not turn hands to wax.
vec3 through_flesh(float thickness) {
    vec3 reach =
        4.5 * min(material.scatter, 0.0012) * pow(material.scatter_color + 1e-6, vec3(0.8));
    // Whatever is thicker than an ear has a bone in it.
    float boneless = 1.0 - smoothstep(0.004, 0.014, thickness);
    return boneless * exp(-thickness / max(reach, 1e-6));
}

// 0 if the way to a light comes out through a far side within a few centimetres, and so has crossed
// flesh. From a body's outline it leads off into the open instead.
float clear_of_flesh(vec3 position, vec3 toward_light) {
    const int STEPS = 8;
    mat3 to_screen = inverse(mat3(view.ray_right, view.ray_up, view.ray_forward));
    vec3 start = to_screen * position, way = to_screen * toward_light;
    ivec2 last = textureSize(far_sides, 0) - 1;
    // Nearer than two pixels, the way cannot be told from the surface that it leaves.
    float metres = max(0.006, 2.0 * start.z * view.pixel_size.y * length(view.ray_up));
    float hidden = 0.0;
    for (int index = 0; index < STEPS; index++, metres *= 1.4) {
        vec3 place = start + metres * way;
        vec2 pixel = (place.xy / max(place.z, 1e-4) + 1.0) / view.pixel_size;
        float ahead = far_side_at(clamp(ivec2(pixel), ivec2(0), last)) - place.z;
        // The far side of the very curve that the way skims is farther ahead than the way is long.
        float depth = min(1.2 * metres, 0.05);
        hidden += smoothstep(-0.04, -0.02, ahead) * (1.0 - smoothstep(0.3 * depth, depth, ahead));
    }
    // A light from the side or front passes before far sides without crossing them.
    float from_behind = smoothstep(0.1, 0.4, dot(unit(position), toward_light));
    return 1.0 - from_behind * smoothstep(0.0, 1.3, hidden);
}
