// Adds up how much of each pixel is blurred: behind the focus, and in front of it.

#include "post/defocus/lens.glsl"

layout(location = 0) out vec4 result;

void main() {
    float radius = radius_at(ivec2(gl_FragCoord.xy));
    result = lens.sample_share * vec4(blurred_share(radius), blurred_share(-radius), 0.0, 0.0);
}
