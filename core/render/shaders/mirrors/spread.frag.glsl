// Makes the first level of a mirror's image. A texel is blurred by the share of its ray that lies
// past the mirror, since only there do rays stray.

#include "mirrors/blur.glsl"

layout(binding = 2) uniform sampler2D image;
layout(binding = 3) uniform sampler2D image_depth;

// Texels. What is this near the plane stands on it.
const float FOOT = 2.0;

layout(location = 0) out vec4 first_light;
layout(location = 1) out vec4 first_spread;
layout(location = 2) out vec4 way_on; // Past the mirror, over the way to it.

// Metres from the plane, over metres ahead.
float height_at(ivec2 texel) {
    return texelFetch(image_depth, texel, 0).r * blur.depth_scale;
}

// The texel beneath a wall's foot is half in view. It holds the sky or the wall's sole, either of which
// would show as a bright seam, so it takes the foot's place instead.
ivec2 mended_texel(vec3 ray) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 above = clamp(ivec2(gl_FragCoord.xy + 1.2 * rising(ray)), ivec2(0), textureSize(image, 0) - 1);
    float foot = FOOT * 2.0 * blur.half_size.x * blur.texel.x;
    bool is_beneath = height_at(texel) > 2.0 * foot || height_at(texel) < 0.1 * foot;
    return is_beneath && height_at(above) < foot ? above : texel;
}

void main() {
    vec3 ray = this_ray();
    ivec2 texel = mended_texel(ray);
    float past = min(height_at(texel) / max(dot(blur.normal, ray), 1e-6), 1.0);
    first_light = texelFetch(image, texel, 0);
    first_spread = vec4(1.0, 1.0 / max(past * narrowing(ray), 1e-3), 0.0, 0.0);
    way_on = vec4(past / max(1.0 - past, past));
}
