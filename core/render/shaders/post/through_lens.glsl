// A pixel of the scene as the lens shows it.

#include "post/defocus.glsl"

// It is sharp, or shows the far blur, or what it hides. The near blur lies over them all.
vec3 through_lens(ivec2 pixel, vec3 light) {
    vec4 far = coarser_at(FAR_BLUR), near = coarser_at(NEAR_BLUR), fill = coarser_at(FILL);
    float far_share = min(fill.a, 1.0);
    vec3 hidden = (1.0 - far_share * far.a) * unsqueeze(fill.rgb) + far_share * far.rgb;
    float radius = radius_at(pixel);
    // A speck that the first level has missed keeps its own light.
    vec3 blur = radius > 0.0 ? (far.rgb + 1e-4 * light) / (far.a + 1e-4) : hidden;
    return near.rgb + max(1.0 - near.a, 0.0) * mix(light, blur, blurred_share(abs(radius)));
}
