// Halves what must be blurred more than one level would blur it.

#include "mirrors/blur.glsl"

// A trace of everything goes on, so that no texel is left with nothing to show.
const float LEAST_WEIGHT = 0.004;

layout(location = 0) out vec4 shrunk_light;
layout(location = 1) out vec4 shrunk_spread;

void main() {
    shrunk_light = shrunk_spread = vec4(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 place = corner_at(corner, 0.375 * blur.texel);
        vec2 spread = textureLod(level_spread, place, 0.0).xy;
        float share = 0.25 * max(going_on(spread), LEAST_WEIGHT / spread.x);
        shrunk_light += share * textureLod(level_light, place, 0.0);
        shrunk_spread.xy += share * spread;
    }
}
