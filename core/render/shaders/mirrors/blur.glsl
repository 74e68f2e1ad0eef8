// One level of a mirror's image, as mirrors/blur.c blurs it.

layout(std140, binding = 2) uniform BlurBlock {
    vec3 normal; // Of the mirror: across the image, up it, and into it.
    float depth_scale;
    vec2 half_size; // Of the image, one metre ahead.
    vec2 texel;     // Of the target.
    float widest;   // The blur of what is farthest off, in texels of the first level.
    float level;    // That is read.
} blur;

// Both are multiplied by the weight of what has come down to this level, which is the second's x.
// Its y is one over the share of the widest blur that that has, so that where a texel mixes a sharp
// thing with what is behind it, the sharp one counts for most.
layout(binding = 0) uniform sampler2D level_light;
layout(binding = 1) uniform sampler2D level_spread;

// At a grazing angle a blur narrows into a streak, which is at most this many times as long as wide.
const float LONGEST_STREAK = 3.0;

vec2 this_place() {
    return gl_FragCoord.xy * blur.texel;
}

// One metre ahead.
vec3 this_ray() {
    return vec3((2.0 * this_place() - 1.0) * blur.half_size, 1.0);
}

// The way that the mirror's normal runs in the image.
vec2 rising(vec3 ray) {
    return unit(vec3(blur.normal.xy - blur.normal.z * ray.xy, 0.0)).xy;
}

float narrowing(vec3 ray) {
    return max(dot(blur.normal, normalize(ray)), 1.0 / LONGEST_STREAK);
}

// The level from which the way down and back up blurs by this standard deviation.
float level_for(float texels) {
    return 0.5 * log2(1.0 + 1.2 * texels * texels);
}

// The share of what is here that goes on to the next level.
float going_on(vec2 spread) {
#ifdef LAST
    return 0.0;
#else
    return clamp(level_for(blur.widest * spread.x / spread.y) - blur.level, 0.0, 1.0);
#endif
}

// One of the four places around this one.
vec2 corner_at(int corner, vec2 reach) {
    return this_place() + reach * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
}
