// How much of a sun reaches a point. cascades.h describes the maps.

#include "shadows/shadows.glsl"

#ifdef SUN_SHADOW
layout(binding = 26) uniform sampler2DArray shadow_maps;

in vec3 shadow_positions[SUNS], shadow_normals[SUNS];

// The filter reads this many blocks of 2x2 texels along each side.
const int BLOCKS = 2;
// Where, as a share of its reach, a cascade starts to fade into the next.
const float FADE_START = 0.85;
const float STEEPEST = 32.0;

// A point in shadow space, and how the depth of its triangle changes across the sunlight.
struct Receiver {
    vec3 position, normal;
    vec2 slope;
    float fade; // The share of a shadow that is lost for each metre from its caster.
};

vec2 filter_weights(vec2 offsets, float blur) {
    vec2 closeness = max(1.0 - offsets * offsets / (blur * blur), 0.0);
    return closeness * closeness;
}

// Each texel is compared with the receiver's own plane at that texel. A flat surface then never
// shadows itself, with no large bias that would part a shadow from the feet that cast it.
float filter_cascade(Cascade cascade, float layer, Receiver receiver) {
    float blur = cascade.blur;
    // Stepping off the surface clears the creases between the triangles of a curved one.
    vec3 position = receiver.position + receiver.normal * (0.5 * blur / cascade.scale);
    vec2 texel = position.xy * cascade.scale + cascade.offset;
    float depth = min(position.z * cascade.depth_scale + cascade.depth_offset, 1.0) - 5e-7;
    vec2 slope = receiver.slope * (cascade.depth_scale / cascade.scale);
    vec2 nearest_corner = floor(texel + 0.5);
    vec2 texel_size = 1.0 / vec2(textureSize(shadow_maps, 0).xy);

    float lit = 0.0, total = 0.0;
    for (int row = 0; row < BLOCKS; row++) {
        for (int column = 0; column < BLOCKS; column++) {
            vec2 corner = nearest_corner + vec2(2 * ivec2(column, row) + 1 - BLOCKS);
            vec2 across = corner.x - texel.x + vec2(-0.5, 0.5);
            vec2 down = corner.y - texel.y + vec2(-0.5, 0.5);
            vec4 casters = textureGather(shadow_maps, vec3(corner * texel_size, layer));
            vec4 plane = depth + min(across.xyyx * slope.x + down.yyxx * slope.y, 0.0);
            vec4 weights = filter_weights(across, blur).xyyx * filter_weights(down, blur).yyxx;
            vec4 faded = min((plane - casters) * (receiver.fade / cascade.depth_scale), 1.0);
            lit += dot(weights, max(step(plane, casters), faded));
            total += dot(weights, vec4(1.0));
        }
    }
    return lit / total;
}

// `side` is -1 on a back face.
Receiver find_receiver(int sun, float side) {
    vec3 position = shadow_positions[sun];
    vec3 normal = unit(shadow_normals[sun]) * side;
    vec3 across = dFdx(position), down = dFdy(position);
    vec3 face = unit(cross(across, down));
    // A pixel's centre can lie outside a triangle that covers some of its samples. In a hollow,
    // that is under the surface, by a share of a pixel that grows with the curve.
    float pixel = sqrt(min(dot(across, across), dot(down, down)));
    position += normal * (0.5 * pixel * min(length(fwidth(normal)), 1.0));
    vec2 slope = -face.xy * (face.z < 0.0 ? -1.0 : 1.0) / max(abs(face.z), 1e-4);
    // On a curved surface one triangle may be edge-on to the sun while the surface is well lit.
    // Trusting its plane would let light through.
    float limit = min(2.0 / max(abs(normal.z), 1e-4), STEEPEST);
    return Receiver(position, normal, slope * min(limit / max(length(slope), 1e-4), 1.0), 0.0);
}

float sun_visibility(int sun, Receiver receiver) {
    vec3 reach = shadows.suns[sun].reach;
    float from_centre = max(abs(receiver.position.x), abs(receiver.position.y));
    // From 0 in the first cascade to 3 beyond the last, where all is lit.
    float level = dot(smoothstep(FADE_START * reach, reach, vec3(from_centre)), vec3(1.0));
    float lit = max(level - 2.0, 0.0);
    float cascade = min(floor(level), 2.0);
    do {
        Cascade map = shadows.suns[sun].cascades[int(cascade)];
        float share = 1.0 - abs(level - cascade);
        lit += share * filter_cascade(map, float(3 * sun) + cascade, receiver);
        cascade += 1.0;
    } while (cascade < min(level + 1.0, 3.0));
    return lit;
}
#endif
