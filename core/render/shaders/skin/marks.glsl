// Blush and sweat, laid on a surface of any material before it is lit.

#include "skin/skin.glsl"

#ifdef MARKED
#include "skin/masks.glsl"
#endif
#ifdef BLUSH
#include "skin/blush.glsl"
#endif
#ifdef SWEAT
#include "skin/sweat.glsl"
#endif

void mark_skin(Point point, inout Surface surface) {
#if defined(MARKED) && !defined(OUTLINE)
    vec4 masks = find_masks(point, surface);
#ifdef BLUSH
    add_blush(surface, masks.rgb);
#endif
#ifdef SWEAT
    add_sweat(surface, point, masks.a);
#endif
#endif
}
