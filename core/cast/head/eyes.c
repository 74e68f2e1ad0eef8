// The eyes of a face that has no nose to go by, such as a doll's: a pair of round pieces that are
// set in its front.
#include "survey.h"

/// Whether an island has the place and the shape of the eye at +X. Brows are too long.
static bool may_be_eye(const Relief *relief, ScrimBounds bounds) {
    ScrimVec3 centre = scrim_bounds_centre(bounds);
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    float width = relief->bounds.high.x - relief->bounds.low.x;
    float aside = centre.x - scrim_bounds_centre(relief->bounds).x;
    return aside > 0.5f * size.x && aside < 0.35f * width && size.x < 0.3f * width &&
           size.x < 2 * size.y && size.y < 3 * size.x &&
           centre.y > relief->bounds.low.y - 0.25f * width && centre.y < relief->bounds.high.y &&
           fabsf(bounds.high.z - scrim_relief_at(relief, centre.x, centre.y)->z) < 0.1f * width;
}

static bool has_twin(const Bust *bust, float middle, ScrimBounds bounds) {
    ScrimVec3 mirrored = scrim_bounds_centre(bounds);
    mirrored.x = 2 * middle - mirrored.x;
    for (int island = 0; island < bust->island_count; island++) {
        ScrimVec3 centre = scrim_bounds_centre(bust->island_bounds[island]);
        if (scrim_vec3_distance(centre, mirrored) < 0.5f * (bounds.high.x - bounds.low.x)) {
            return true;
        }
    }
    return false;
}

bool scrim_find_set_eye(const Relief *relief, const Bust *bust, ScrimVec3 *eye) {
    float middle = scrim_bounds_centre(relief->bounds).x, tallest = 0;
    for (int island = 0; island < bust->island_count; island++) {
        ScrimBounds bounds = bust->island_bounds[island];
        float height = bounds.high.y - bounds.low.y;
        if (height > tallest && may_be_eye(relief, bounds) && has_twin(bust, middle, bounds)) {
            tallest = height;
            *eye = scrim_bounds_centre(bounds);
        }
    }
    return tallest > 0;
}
