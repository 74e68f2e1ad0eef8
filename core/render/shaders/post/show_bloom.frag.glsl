// The picture's light as it would be if the lens scattered all of it.

#include "post/bloom.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(glow_at(ivec2(gl_FragCoord.xy)), 1.0);
}
