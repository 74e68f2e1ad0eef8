// One layer of the first level, from the scene. Each sample goes by its own depth, so a smooth edge
// leaks nothing of a sharp subject into the blur behind it.

#include "post/defocus.glsl"

layout(location = 0) out vec4 result;

void main() {
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy), last = view.last_pixel;
    int layer = lens.layer;
    float side = lens.side;
    vec2 band = lens.band;
    Patch sum = Patch(vec3(0.0), 0.0, 0.0);
    for (int index = 0; index < 4; index++) {
        ivec2 pixel = min(corner + ivec2(index & 1, index >> 1), last);
        float radius = side * radius_at(pixel), share = blurred_share(radius);
        Patch part = Patch(texelFetch(scene_color, pixel, 0).rgb, 1.0, radius);
        if (layer == REVEALED) {
            part = Patch(squeeze(part.light), 1.0, blurred_share(-radius));
            share = 1.0 - share;
        } else {
            share *= layer_share(radius, layer, band);
        }
        sum = add_patch(sum, part, 0.25 * share);
    }
    result = pack_patch(sum);
}
