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

// The weighted light, and in alpha its weight. A sample far brighter than white would fill its
// whole pixel and leave a jagged edge, so in the final view it weighs less.
vec4 weigh(vec3 light) {
#ifdef VIEW_FINAL
    return vec4(light, 1.0) / (HALF_TONE + scene.exposure * largest(light));
#else
    return vec4(light, 1.0);
#endif
}

vec4 weigh_samples(ivec2 pixel) {
    vec4 sum = vec4(0.0);
    for (int index = 0; index < SAMPLES; index++) {
        sum += weigh(texelFetch(scene_color, pixel, index).rgb);
    }
    return sum / float(SAMPLES);
}
