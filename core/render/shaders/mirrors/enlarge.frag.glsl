// Lays what stayed at one level over what went on, which has been blurred already.

#include "mirrors/blur.glsl"

layout(binding = 2) uniform sampler2D coarser;

#ifdef STREAKED
const int REACH = 4; // Taps on each side, which span two standard deviations.
#else
const int REACH = 0;
#endif

layout(location = 0) out vec4 result;

vec2 streak_stride() {
    vec3 ray = this_ray();
    float stretch = 1.0 / narrowing(ray);
    return 0.45 * sqrt(max(stretch * stretch - 1.0, 0.0)) * rising(ray) * blur.texel;
}

void main() {
    vec2 stride = streak_stride();
    vec4 stayed = vec4(0.0);
    float total = 0.0, gone = 0.0;
    for (int tap = -REACH; tap <= REACH; tap++) {
        vec2 place = this_place() + float(tap) * stride;
        vec2 spread = textureLod(level_spread, place, 0.0).xy;
        float weight = exp(-0.125 * float(tap * tap)), share = going_on(spread);
        stayed += weight * (1.0 - share) * textureLod(level_light, place, 0.0);
        gone += weight * share * spread.x;
        total += weight * spread.x;
    }
#ifndef LAST
    for (int corner = 0; corner < 4; corner++) {
        stayed += 0.25 * gone * textureLod(coarser, corner_at(corner, blur.texel), 0.0);
    }
#endif
    result = stayed / total;
}
