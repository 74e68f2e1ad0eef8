// Spreads the light that has entered skin: along rows, and then with LAST along columns.
//
// Along each, the light falls off as two exponentials: a tight one that keeps creases crisp, and a
// wide one that bleeds into shadows. Each tap takes the exact integral over the pixels that it
// stands for, so the width is the same in metres at any distance and resolution.

#include "screen.glsl"

layout(binding = 0) uniform sampler2D entered; // With red's mean distance in alpha, in millimetres.
layout(binding = 1) uniform sampler2D leaving; // The colour, and in alpha how far it is skin.
layout(binding = 2) uniform sampler2D reach;   // Each channel's share of that distance.

layout(std140, binding = 2) uniform ScatterBlock {
    int most_taps; // On each side.
} scatter;

layout(location = 0) out vec4 result;

#ifdef LAST
const ivec2 STEP = ivec2(0, 1);
#else
const ivec2 STEP = ivec2(1, 0);
#endif

// In mean distances. Each has half of the light, so together they have a mean of 1.
const float TIGHT = 0.35, WIDE = 1.65;
// Past this many, under 0.5% of the light is left.
const float EXTENT = 8.0;

// The share of the light that goes farther than this, to one side.
vec3 share_beyond(vec3 distances) {
    return 0.25 * (exp(-distances / TIGHT) + exp(-distances / WIDE));
}

struct Centre {
    ivec2 pixel;
    float away, millimetres;
};

// Light does not jump from a nose to the cheek behind it, nor come from what is not skin.
void add_tap(Centre centre, int offset, vec3 weight, inout vec3 sum, inout vec3 total) {
    ivec2 pixel = clamp(centre.pixel + offset * STEP, ivec2(0), view.last_pixel);
    vec4 light = texelFetch(entered, pixel, 0);
    float gap =
        1000.0 * (distance_of(depth_at(pixel)) - centre.away) / (EXTENT * centre.millimetres);
    float near = max(1.0 - gap * gap, 0.0);
    weight *= near * near * min(2.0 * light.a / centre.millimetres, 1.0);
    sum += weight * light.rgb;
    total += weight;
}

vec3 gather(ivec2 pixel, vec4 own) {
    Centre centre = Centre(pixel, distance_of(depth_at(pixel)), own.a);
    float pixel_width = 1000.0 * centre.away * view.pixel_size.x * length(view.ray_right);
    vec3 means = max(own.a * texelFetch(reach, pixel, 0).rgb / pixel_width, 1e-3);
    float extent = EXTENT * largest(means);
    int taps = min(int(extent + 0.5), scatter.most_taps);
    // Taps crowd toward the middle, but never share a pixel.
    float slack = max(extent - float(taps), 0.0) / float(max(taps * taps, 1));
    float edge = 0.5;
    vec3 beyond = share_beyond(edge / means), total = 1.0 - 2.0 * beyond, sum = total * own.rgb;
    for (int tap = 1; tap <= taps; tap++) {
        float next_edge = 0.5 + float(tap) + floor(slack * float(tap * tap));
        vec3 next_beyond = share_beyond(next_edge / means);
        int offset = int(0.5 * (edge + next_edge) + 0.25);
        add_tap(centre, offset, beyond - next_beyond, sum, total);
        add_tap(centre, -offset, beyond - next_beyond, sum, total);
        edge = next_edge;
        beyond = next_beyond;
    }
    return sum / max(total, 1e-6);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 own = texelFetch(entered, pixel, 0);
    if (own.a <= 0.0) {
        discard;
    }
    result = vec4(gather(pixel, own), own.a);
#if defined(SHOWN)
    result = vec4(result.rgb * texelFetch(leaving, pixel, 0).a, 1.0);
#elif defined(LAST)
    result = vec4(result.rgb * texelFetch(leaving, pixel, 0).rgb, 0.0);
#endif
}
