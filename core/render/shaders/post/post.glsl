// The numbers of the post effects.

layout(std140, binding = 20) uniform PostBlock {
    vec3 fade_color;
    float fade;
    vec3 balance;
    float exposure;
    vec3 lift;
    float contrast;
    vec3 power; // One over the gamma.
    float saturation;
    vec3 gain;
    float bloom;
    vec2 half_opening; // Pixels from the picture's middle to the letterbox's bars.
    float vignette;
} post;

// The exposed light that the tone map takes halfway to white. Middle grey, 0.18, comes out at 0.2.
const float HALF_TONE = 0.45;

// Of a sum of sub-samples, whose weight is in alpha.
vec3 mean_light(vec4 sum) {
    return sum.rgb / max(sum.a, 1e-30);
}
