// How the sub-samples of a pixel are added up.

#include "post/post.glsl"

// The weighted light, and in alpha its weight. A sample far brighter than white would fill its
// whole pixel and leave a jagged edge, so in the final view it weighs less.
vec4 weigh(vec3 light) {
#ifdef VIEW_FINAL
    return vec4(light, 1.0) / (HALF_TONE + post.exposure * largest(light));
#else
    return vec4(light, 1.0);
#endif
}
