// Lights a surface.

#include "lighting/environment.glsl"
#include "materials/surface.glsl"
#include "skin/marks.glsl"
#ifdef REFLECTED
#include "mirrors/mirrors.glsl"
#endif
#ifdef TOON
#include "materials/toon_shading.glsl"
#else
#include "materials/shading.glsl"
#endif
#include "lighting/lights.glsl"

layout(location = 0) out vec4 result;

#ifdef SCATTERED
// What scatter.frag.glsl reads.
layout(location = 1) out vec4 entered;
layout(location = 2) out vec4 leaving;
layout(location = 3) out vec4 reach;
#endif

vec3 light_surface(Point point, Surface surface) {
#ifdef REFLECTED
    Shading shading = prepare_shading(surface, unit(mirrors.eye - point.position));
#else
    Shading shading = prepare_shading(surface, unit(-point.position));
#endif
    add_lights(shading, point, surface.occlusion);
#ifdef SCATTERED
    float millimetres = 1000.0 * material.scatter * surface.share;
    entered = vec4(clamp(shading.entered, 0.0, BRIGHTEST), max(millimetres, 1e-3));
    leaving = vec4(shading.diffuse, surface.share);
    reach = vec4(material.scatter_color, 1.0);
    return outer_light(shading);
#else
    return all_light(shading);
#endif
}

vec3 view_surface(Point point, Surface surface) {
#if defined(VIEW_NORMAL)
    return 0.5 + 0.5 * surface.normal;
#elif defined(VIEW_ALBEDO)
    // In sRGB, so that a colour picked from it can be written in a script.
    vec3 curve = 1.055 * pow(max(surface.color, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * surface.color, lessThan(surface.color, vec3(0.0031308)));
#elif defined(UNLIT)
    return surface.color;
#else
    return light_surface(point, surface);
#endif
}

void main() {
    Point point = this_point();
    Surface surface = describe_surface(point);
    mark_skin(point, surface);
    result = vec4(clamp(view_surface(point, surface), 0.0, BRIGHTEST), 1.0);
#if defined(FRINGE)
    // What reaches the cutoff has been drawn as solid. The rest fades out from there.
    float cover = surface.alpha / material.alpha_cutoff;
    result *= cover;
    if (cover < 0.01 || cover >= 1.0) {
        discard;
    }
#elif defined(ALPHA_BLEND)
    result *= clamp(surface.alpha, 0.0, 1.0);
    // Some blended surfaces write their depth, and must not where they are clear.
    if (surface.alpha < 1e-3) {
        discard;
    }
#elif defined(ALPHA_MASK) && defined(OUTLINE)
    if (surface.alpha < material.alpha_cutoff) {
        discard;
    }
#endif
}
