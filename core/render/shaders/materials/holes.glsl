// Leaves holes where a surface is cut out or mostly clear.

#include "materials/surface.glsl"

void cut_holes() {
#if defined(ALPHA_MASK)
    if (describe_surface(this_point()).alpha < material.alpha_cutoff) {
        discard;
    }
#elif defined(ALPHA_BLEND)
    if (describe_surface(this_point()).alpha < view.solid_alpha) {
        discard;
    }
#endif
}
