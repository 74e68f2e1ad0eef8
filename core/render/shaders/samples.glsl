// Adds up the samples of a pixel of the scene.

#ifdef MULTISAMPLE
layout(binding = 1) uniform sampler2DMS scene_color;
const int SAMPLES = 4;
#else
layout(binding = 1) uniform sampler2D scene_color;
const int SAMPLES = 1;
#endif

// The exposed light that the tone map takes halfway to white. Middle grey, 0.18, comes out at 0.2.
const float HALF_TONE = 0.45;

// The weighted mean of the light, and in alpha the mean weight. A sample far brighter than white
// would fill its whole pixel and leave a jagged edge, so in the final view it weighs less.
vec4 weigh_samples(ivec2 pixel) {
    vec4 sum = vec4(0.0);
    for (int index = 0; index < SAMPLES; index++) {
        vec3 light = texelFetch(scene_color, pixel, index).rgb;
#ifdef VIEW_FINAL
        sum += vec4(light, 1.0) / (HALF_TONE + scene.exposure * largest(light));
#else
        sum += vec4(light, 1.0);
#endif
    }
    return sum / float(SAMPLES);
}
