// Tells a point that has sunk into a surface from one that is only behind it.
//
// Behind a solid is inside it. But a point can get behind an open mesh by going round its rim, and
// must not then be drawn through. So there a point has sunk only if its strand has gone in through
// the front, between it and the pin.
#include "surfaces/guard.h"

/// Metres, at a scale of 1, from which a point is brought out of a solid or a face, and out of an
/// open mesh.
static const float SOLID_RANGE = 0.15f, OPEN_RANGE = 0.05f;

static const Spot NO_SPOT = {.triangle = NO_TRIANGLE};

static bool has_inside(const ScrimClothSurface *surface) {
    return surface->is_solid || surface->cube_map;
}

float scrim_surface_rescue_range(const View *view, float cloth_scale) {
    return (has_inside(view->moment.surface) ? SOLID_RANGE : OPEN_RANGE) * cloth_scale /
           view->scale;
}

static bool is_behind(const Moment *moment, const Spot *spot) {
    return !moment->surface->facets[spot->triangle].is_two_sided &&
           scrim_surface_side(moment, spot) == SIDE_BACK;
}

/// The skin of a face that the point is beneath, as seen from the centre; or no spot.
static Spot skin_over(const Moment *moment, ScrimVec3 point) {
    int triangle = scrim_surface_look_up(moment, point);
    if (triangle == NO_TRIANGLE) {
        return NO_SPOT;
    }
    ScrimVec3 corner = point_now(moment, moment->surface->facets[triangle].corners[0]);
    if (scrim_vec3_dot(normal_now(moment, triangle), scrim_vec3_subtract(point, corner)) >= 0) {
        return NO_SPOT;
    }
    Spot spot = scrim_surface_spot(moment, triangle, point);
    scrim_surface_walk(moment, &spot, point);
    return is_behind(moment, &spot) ? spot : NO_SPOT;
}

Sinking scrim_surface_sinking(const Moment *moment, ScrimVec3 point, const Finding *finding,
                              bool has_entered, float range, bool uses_map) {
    const ScrimClothSurface *surface = moment->surface;
    Spot spot = finding->spot_count > 0 ? finding->spots[0] : NO_SPOT;
    bool seems_behind = spot.triangle != NO_TRIANGLE && is_behind(moment, &spot);
    bool may_be_sunk = has_entered || (seems_behind && surface->is_solid);
    if (surface->cube_map && uses_map && (seems_behind || spot.triangle == NO_TRIANGLE)) {
        Spot skin = skin_over(moment, point);
        may_be_sunk |= skin.triangle != NO_TRIANGLE;
        spot = seems_behind ? spot : skin;
    }
    if (!may_be_sunk) {
        return (Sinking){false, spot};
    }
    spot = scrim_surface_nearest(moment, point, range, spot);
    return (Sinking){spot.triangle == NO_TRIANGLE ? has_entered && has_inside(surface)
                                                  : is_behind(moment, &spot),
                     spot};
}

Sinking scrim_surface_pin_sinking(const Moment *moment, ScrimVec3 pin, ScrimVec3 next, float range,
                                  bool uses_map) {
    const ScrimClothSurface *surface = moment->surface;
    Spot spot = NO_SPOT;
    int seed = surface->cube_map && uses_map ? scrim_surface_look_up(moment, pin) : NO_TRIANGLE;
    if (seed != NO_TRIANGLE) {
        spot = scrim_surface_spot(moment, seed, pin);
        scrim_surface_walk(moment, &spot, pin);
    }
    spot = scrim_surface_nearest(moment, pin, range, spot);
    if (spot.triangle == NO_TRIANGLE || !is_behind(moment, &spot)) {
        return (Sinking){false, spot};
    }
    // A strand that heads away from the back of an open mesh hangs from it.
    ScrimVec3 span = scrim_vec3_subtract(next, pin);
    float leaving = scrim_vec3_dot(span, spot.apart);
    bool hangs = leaving > 0 && leaving * leaving > 0.25f * length_squared(span) * spot.squared;
    return (Sinking){has_inside(surface) || !hangs, spot};
}
