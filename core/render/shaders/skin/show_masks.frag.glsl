// The masks of blush in red, green and blue, over a grey that is lighter where skin sweats.

#include "materials/surface.glsl"
#include "skin/marks.glsl"

layout(location = 0) out vec4 result;

void main() {
    Point point = this_point();
    Surface surface = describe_surface(point);
#ifdef MARKED
    vec4 masks = find_masks(point, surface);
#else
    vec4 masks = vec4(0.0);
#endif
    float grey = 0.1 * abs(dot(point.normal, unit(point.position))) + 0.25 * masks.a;
    result = vec4(masks.rgb + grey * (1.0 - largest(masks.rgb)), 1.0);
#ifdef ALPHA_BLEND
    if (surface.alpha < 0.5) {
        discard;
    }
#endif
}
