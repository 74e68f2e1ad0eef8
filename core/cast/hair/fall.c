#include "fall.h"

/// Degrees of descent between which hair may leave the head.
enum { HIGHEST_BRINK = 86, LOWEST_BRINK = 112 };
/// In the scalp's units: over what drop a lock drifts, and turns to lie flat on the body.
static const float SETTLING_FROM = 0.3f, SETTLING_TO = 2.2f;

/// Arms move, and the solver keeps hair off them.
static bool bears_hair(int bone) {
    int left =
        bone >= SCRIM_BONE_FIRST_RIGHT ? bone - SCRIM_BONE_FIRST_RIGHT + SCRIM_BONE_EYE : bone;
    return left != SCRIM_BONE_HEAD && left <= SCRIM_BONE_UPPER_ARM;
}

const Trunk *scrim_trunk_map(const Surface *surface, const Scalp *scalp, float length,
                             ScrimArena *arena) {
    Trunk *trunk = SCRIM_NEW(arena, Trunk, 1);
    if (!trunk) {
        return NULL;
    }
    float reach = 2 * scalp->unit + scalp->half_size.x;
    ScrimVec2 high = {scalp->centre.x + reach, scalp->centre.y};
    ScrimVec2 low = {scalp->centre.x - reach,
                     scrim_max(high.y - length, -surface->height) - scalp->unit};
    scrim_relief_begin(&trunk->front, low, high, -surface->height - scalp->unit);
    trunk->back = trunk->front;
    for (int i = 0; i < surface->triangle_count; i++) {
        SurfaceTriangle triangle = surface->triangles[i];
        if (bears_hair(triangle.bone)) {
            scrim_relief_raise(&trunk->front, triangle.corners);
            for (int corner = 0; corner < 3; corner++) {
                triangle.corners[corner].z *= -1;
            }
            scrim_relief_raise(&trunk->back, triangle.corners);
        }
    }
    return trunk;
}

float scrim_fall_brink(const Scalp *scalp, float bearing) {
    float brink = HIGHEST_BRINK, widest = 0;
    for (int descent = HIGHEST_BRINK; descent <= LOWEST_BRINK; descent += 2) {
        ScrimVec3 way = scrim_vec3_subtract(
            scrim_scalp_point(scalp, scrim_spot(bearing, (float)descent), 1, 0), scalp->centre);
        float width = way.x * way.x + way.z * way.z;
        brink = width > widest ? (float)descent : brink;
        widest = scrim_max(width, widest);
    }
    return brink;
}

/// Turns the least height that each place may have into that of a weighted string, which is tied at
/// the first: straight from one summit to the next, and hanging free past the last.
static void pull_taut(float *heights, int count) {
    for (int from = 0; from < count - 1;) {
        int to = count - 1;
        float steepest = 0;
        for (int i = from + 1; i < count; i++) {
            float slope = (heights[i] - heights[from]) / (float)(i - from);
            to = slope > steepest ? i : to;
            steepest = scrim_max(slope, steepest);
        }
        for (; from < to; from++) {
            heights[from + 1] = heights[from] + steepest;
        }
    }
}

void scrim_fall(const Trunk *trunk, const Scalp *scalp, Fall fall, Path *path) {
    int first = path->count;
    PathPlace brink = path->places[first - 1];
    const Relief *relief = fall.facing > 0 ? &trunk->front : &trunk->back;
    float drop = scrim_max(brink.point.y - fall.end_level, 0.2f * scalp->unit);
    float heights[FALL_PLACES + 1] = {fall.facing * brink.point.z};
    ScrimVec3 level = scrim_vec3_normalize(scrim_vec3(brink.outward.x, 0, brink.outward.z),
                                           scrim_vec3(0, 0, fall.facing));
    for (int i = 1; i <= FALL_PLACES; i++) {
        float below = drop * (float)i / FALL_PLACES;
        float settled = scrim_ramp(SETTLING_FROM, SETTLING_TO, below / scalp->unit);
        ScrimVec2 place = {brink.point.x + fall.drift * settled, brink.point.y - below};
        heights[i] = scrim_relief_peak(relief, place, fall.clearance) + fall.clearance;
        ScrimVec3 outward = scrim_vec3_lerp(level, scrim_vec3(0, 0, fall.facing), 0.75f * settled);
        scrim_path_add(path, scrim_vec3(place.x, place.y, 0), scrim_vec3_normalize(outward, level));
    }
    pull_taut(heights, FALL_PLACES + 1);
    for (int i = 1; i <= FALL_PLACES; i++) {
        path->places[first + i - 1].point.z = fall.facing * heights[i];
    }
    scrim_path_smooth(path, first > 4 ? first - 4 : 1, 6);
}
