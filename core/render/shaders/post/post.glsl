// The numbers of the post effects.

layout(std140, binding = 20) uniform PostBlock {
    vec3 fade_color;
    float fade;
    float exposure;
} post;

// The exposed light that the tone map takes halfway to white. Middle grey, 0.18, comes out at 0.2.
const float HALF_TONE = 0.45;
