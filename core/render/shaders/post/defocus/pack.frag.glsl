// One layer of the first level, from the sums of the sub-samples.

#include "post/defocus/patch.glsl"

layout(binding = 3) uniform sampler2D sums;
layout(binding = 4) uniform sampler2D extras;

layout(location = 0) out vec4 result;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 sum = texelFetch(sums, texel, 0), more = texelFetch(extras, texel, 0);
    float extra = lens.layer == REVEALED ? more.z : (lens.layer & 1) == 0 ? more.x : more.y;
    result = pack_patch(Patch(sum.rgb, sum.a, extra));
}
