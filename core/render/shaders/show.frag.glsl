// A debug view as the picture, top row first.

#include "screen.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = texelFetch(shown, ivec2(gl_FragCoord.x, view.last_pixel.y - int(gl_FragCoord.y)), 0);
}
