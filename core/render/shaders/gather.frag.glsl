// Adds one sub-sample's share to the picture, as the lens shows it.

layout(location = 0) out vec4 result;

#ifdef DEFOCUS
// Each sample is sharp, or shows the far blur, or what it hides. The near blur lies over them all.
vec4 weigh_defocused(ivec2 pixel) {
    vec4 far = coarser_at(FAR_BLUR), near = coarser_at(NEAR_BLUR), fill = coarser_at(FILL);
    float far_share = min(fill.a, 1.0);
    vec3 hidden = (1.0 - far_share * far.a) * unsqueeze(fill.rgb) + far_share * far.rgb;
    vec4 sum = vec4(0.0);
    for (int index = 0; index < SAMPLES; index++) {
        vec3 light = texelFetch(scene_color, pixel, index).rgb;
        float radius = radius_at(pixel, index);
        // A speck that the first level has missed keeps its own light.
        vec3 blur = radius > 0.0 ? (far.rgb + 1e-4 * light) / (far.a + 1e-4) : hidden;
        light = mix(light, blur, blurred_share(abs(radius)));
        sum += weigh(near.rgb + max(1.0 - near.a, 0.0) * light);
    }
    return sum / float(SAMPLES);
}
#endif

void main() {
#ifdef DEFOCUS
    result = weigh_defocused(ivec2(gl_FragCoord.xy)) * scene.sub_sample_share;
#else
    result = weigh_samples(ivec2(gl_FragCoord.xy)) * scene.sub_sample_share;
#endif
}
