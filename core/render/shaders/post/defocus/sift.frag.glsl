// Adds a sub-sample to the first level's sums on one side of the focus. Each sample goes by its own
// depth, so a smooth edge leaks nothing of a sharp subject into the blur behind it.

#include "post/defocus/patch.glsl"

// The light and the cover of three layers, and then their extras.
layout(location = 0) out vec4 own;
layout(location = 1) out vec4 wider;
layout(location = 2) out vec4 extras;
#ifdef NEAR
layout(location = 3) out vec4 revealed;
#endif

void main() {
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy) + lens.shift;
    vec4 seen = own = wider = extras = vec4(0.0);
    float weight = 0.25 * lens.sample_share;
    for (int index = 0; index < 4; index++) {
        ivec2 pixel = clamp(corner + ivec2(index & 1, index >> 1), ivec2(0), view.last_pixel);
        vec3 light = texelFetch(scene_color, pixel, 0).rgb;
        float radius = lens.side * radius_at(pixel), share = weight * blurred_share(radius);
        float wider_share = share * layer_share(radius, FAR_WIDER, lens.band);
        own += (share - wider_share) * vec4(light, 1.0);
        wider += wider_share * vec4(light, 1.0);
        extras.xy += radius * vec2(share - wider_share, wider_share);
        extras.z += weight * blurred_share(-radius);
        seen += (weight - share) * vec4(squeeze(light), 1.0);
    }
#ifdef NEAR
    revealed = seen;
#endif
}
