// Lights a surface.

#include "lighting/environment.glsl"
#include "materials/surface.glsl"
#include "skin/marks.glsl"
#ifdef TOON
#include "materials/toon_shading.glsl"
#else
#include "materials/shading.glsl"
#endif
#include "lighting/lights.glsl"

layout(location = 0) out vec4 result;

vec3 view_surface(Point point, Surface surface) {
#if defined(VIEW_NORMAL)
    return 0.5 + 0.5 * surface.normal;
#elif defined(UNLIT)
    return surface.color;
#else
    Shading shading = prepare_shading(surface, unit(-point.position));
    add_lights(shading, point, surface.occlusion);
    return surface.emissive + shading.light;
#endif
}

void main() {
    Point point = this_point();
    Surface surface = describe_surface(point);
    mark_skin(point, surface);
    result = vec4(clamp(view_surface(point, surface), 0.0, BRIGHTEST), 1.0);
#if defined(ALPHA_BLEND)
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
