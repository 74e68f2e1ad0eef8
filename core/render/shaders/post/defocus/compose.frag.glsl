// The picture as the lens shows it. Each part of a pixel is sharp, or shows the far blur, or what it
// hides. The near blur lies over them all.

#include "post/defocus/patch.glsl"

layout(binding = 3) uniform sampler2D blurred_shares;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 sharp = mean_light(texelFetch(gathered, pixel, 0));
    vec2 shares = texelFetch(blurred_shares, pixel, 0).xy;
    vec4 far = coarser_at(FAR_BLUR), near = coarser_at(NEAR_BLUR), fill = coarser_at(FILL);
    float far_share = min(fill.a, 1.0);
    vec3 hidden = (1.0 - far_share * far.a) * unsqueeze(fill.rgb) + far_share * far.rgb;
    // A speck that the first level has missed keeps its own light.
    vec3 behind = (far.rgb + 1e-4 * sharp) / (far.a + 1e-4);
    // Half floats may leave a trace of a share, which a lamp's light would make into a spot.
    float sharp_share = max(1.0 - 1.004 * (shares.x + shares.y), 0.0);
    vec3 light = (sharp_share * sharp + shares.x * behind + shares.y * hidden) /
                 (sharp_share + shares.x + shares.y);
    result = vec4(min(near.rgb + max(1.0 - near.a, 0.0) * light, BRIGHTEST), 1.0);
}
