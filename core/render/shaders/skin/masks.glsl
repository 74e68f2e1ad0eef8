// Where skin blushes and sweats: the cheeks in red, the ears in green, the nose in blue, and sweat
// in alpha. They are painted, or else drawn around the features of the face.

#include "skin/skin.glsl"

in vec4 chart_position;
in vec3 chart_normal;

#ifdef PAINTED_MASKS
layout(binding = 31) uniform sampler2D mask_map;

vec4 find_masks(Point point, Surface surface) {
    vec2 uv = skin.mask_uv_set > 0.5 ? point.uvs.zw : point.uvs.xy;
    return texture(mask_map, skin.mask_origin + mat2(skin.mask_axes) * uv);
}
#else
// 1 at the middle of an ellipsoid, falling softly to 0 at its surface.
float blob(vec3 offset, vec3 radii) {
    vec3 share = offset / radii;
    float inside = max(1.0 - dot(share, share), 0.0);
    return inside * inside;
}

// Tells skin from the hair, eyes and clothes that are painted on the same mesh. It goes by ratios,
// which mean the same on dark skin as on light.
float likeness(vec3 color) {
    vec3 ratio = log((color + 0.01) / (skin.tone + 0.01));
    float lighter = (ratio.r + ratio.g + ratio.b) / 3.0;
    return (1.0 - smoothstep(0.7, 1.2, abs(lighter))) *
           (1.0 - smoothstep(0.42, 0.68, length(ratio - lighter)));
}

// 0 on and in the eyes and the mouth, which may be joined to the face.
float clear_of_openings(vec3 place) {
    float eye = length((place.xy - skin.eye.xy) / vec2(0.019, 0.01));
    float mouth = length((place.xy - skin.mouth.xy) / vec2(0.027, 0.009));
    return smoothstep(0.9, 1.8, min(eye, mouth));
}

// A core on the cheekbone, in a wide flush. The core alone would look like rouge.
float find_cheek(vec3 place) {
    vec3 offset = place - skin.cheek;
    return 0.5 * blob(offset, vec3(0.042, 0.034, 0.06)) +
           0.5 * blob(offset, vec3(0.06, 0.075, 0.09));
}

// It fades slowly up the bridge, and stops short of the lip.
float find_nose(vec3 place) {
    vec3 offset = place - skin.nose;
    return blob(offset, vec3(0.028, offset.y > 0.0 ? 0.04 : 0.02, 0.045));
}

float find_ear(vec3 place) {
    // Above the ear, the skull is as wide as the ear's root.
    float root = skin.side + 0.008 * smoothstep(0.01, 0.03, place.y - skin.ear.y);
    return smoothstep(root - 0.009, root + 0.005, place.x) *
           min(3.0 * blob(place - skin.ear, vec3(0.05, 0.046, 0.042)), 1.0);
}

// The face up to the hairline, most on the brow and down the middle, and the throat.
float find_sweat(vec3 place) {
    float front = smoothstep(-0.03, 0.0, place.z - skin.ear.z);
    float throat = 1.0 - smoothstep(-0.03, 0.0, place.y - skin.chin.y);
    float cheeks = smoothstep(0.015, 0.04, place.x) * (1.0 - smoothstep(-0.01, 0.02, place.y));
    return max(front, throat) * (1.0 - max(0.4 * throat, 0.25 * cheeks)) *
           (1.0 - smoothstep(0.065, 0.1, place.y)) *
           smoothstep(-0.13, -0.05, place.y - skin.chin.y) *
           (1.0 - smoothstep(0.09, 0.13, place.x));
}

vec4 find_masks(Point point, Surface surface) {
    vec3 place = vec3(abs(chart_position.x), chart_position.yz);
    float ear = find_ear(place);
    vec4 masks = vec4(find_cheek(place), ear, find_nose(place),
                      find_sweat(place) * (1.0 - ear));
    // An ear is often painted redder or darker than the face.
    float bare = likeness(surface.color);
#if defined(SKIN) && defined(SHADING_MAP)
    masks *= surface.share;
#endif
    return masks * chart_position.w * clear_of_openings(place) * vec4(bare, sqrt(bare), bare, bare);
}
#endif
