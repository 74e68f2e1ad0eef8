// Green where the picture is sharp. Red in front of the focus and blue behind it give a disc's
// radius, up to a fiftieth of the picture's longer side.

#include "post/defocus/lens.glsl"

layout(location = 0) out vec4 result;

void main() {
    float radius = radius_at(ivec2(gl_FragCoord.xy));
    float size = 50.0 * radius / float(max(view.last_pixel.x, view.last_pixel.y) + 1);
    result = vec4(clamp(vec3(-size, 1.0 - blurred_share(abs(radius)), size), 0.0, 1.0), 1.0);
}
