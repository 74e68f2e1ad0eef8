// Lights a particle, or with SHOWN tells its kind. It tests the depth itself, so that a large one
// fades where it meets a surface and shows no hard line there.

#include "screen.glsl"
#include "skin/speck.glsl"
#ifdef LIT
#include "skin/speck_shading.glsl"
// It needs the shading model.
#include "lighting/lights.glsl"
#endif

layout(location = 0) out vec4 result;

// Already multiplied by its alpha.
vec4 shade_speck() {
    vec4 glowing = vec4(speck_color.rgb, 0.0);
#if defined(SHOWN)
    return vec4(speck_shape.w == GLOW, speck_shape.w < GLOW, speck_shape.w == WATER, 1.0);
#elif defined(LIT)
    vec3 toward_eye = unit(-speck_position);
    Shading shading = Shading(speck_normal(toward_eye), toward_eye,
                              smoothstep(1.5, 4.0, speck_shape.z), vec3(0.0), vec3(0.0), vec3(0.0));
    add_lights(shading, Point(speck_position), 1.0);
    vec4 matte = vec4(speck_color.rgb * shading.scattered, 1.0);
    // A drop is clearest in its middle.
    float opacity = 0.2 + 0.7 * shading.detail * (1.0 - dot(shading.normal, toward_eye));
    vec4 water = vec4(shading.mirrored + speck_color.rgb * shading.refracted, opacity);
    return speck_shape.w == GLOW ? glowing : speck_shape.w == WATER ? water : matte;
#else
    return glowing;
#endif
}

void main() {
    float behind = distance_of(depth_at(ivec2(gl_FragCoord.xy))) -
                   dot(speck_position, view.ray_forward);
    float cover = speck_cover() * clamp(0.5 + 0.5 * behind / speck_shape.x, 0.0, 1.0);
#ifdef SHOWN
    cover = min(4.0 * cover, 1.0);
#else
    cover *= speck_along.w;
#endif
    result = min(shade_speck(), BRIGHTEST) * cover;
}
