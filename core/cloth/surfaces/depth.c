// How deep a cloth is in a surface, found afresh from where its points and the triangles are.
#include "surfaces/guard.h"

/// No triangle is farther than this from a point.
static float whole_range(const Moment *moment, ScrimVec3 point) {
    ScrimBounds all =
        scrim_bounds_include(moment->surface->hash.bounds, scrim_vec3_add(point, moment->pivot));
    return 2 * longest_side(all);
}

/// A skin that folds through itself shows its back to points that are far outside it.
static bool is_clear(const Moment *moment, ScrimVec3 point) {
    ScrimBounds own = moment->surface->hash.bounds;
    ScrimBounds all = scrim_bounds_include(own, scrim_vec3_add(point, moment->pivot));
    return moment->surface->is_solid &&
           scrim_vec3_distance(all.low, own.low) + scrim_vec3_distance(all.high, own.high) > 0;
}

static float depth_of_strand(const ScrimCloth *cloth, const View *view, int strand) {
    const Moment *moment = &view->moment;
    ScrimVec3 start = scrim_affine_apply(view->inward, scrim_cloth_position(cloth, strand, 0));
    ScrimVec3 next = scrim_affine_apply(view->inward, scrim_cloth_position(cloth, strand, 1));
    float pin_range = moment->surface->is_solid ? whole_range(moment, start)
                                                : scrim_surface_rescue_range(view, cloth->scale);
    bool is_sunk = scrim_surface_pin_sinking(moment, start, next, pin_range, true).is_sunk;
    float deepest = 0;
    for (int row = 1; row < cloth->strands[strand].count; row++) {
        float radius = *POINT_FIELD(cloth, strand, row, makeup.radius);
        if (is_torn(cloth, strand, row)) {
            start = scrim_affine_apply(view->inward, scrim_cloth_position(cloth, strand, row));
            is_sunk = false;
        }
        Probe probe = {
            .start = start,
            .end = scrim_affine_apply(view->inward, scrim_cloth_position(cloth, strand, row)),
            .reach = radius / view->scale,
            .has_point = true};
        Finding finding;
        scrim_surface_search(moment, &probe, &finding);
        Sinking sinking =
            scrim_surface_sinking(moment, probe.end, &finding, is_sunk || finding.enters,
                                  whole_range(moment, probe.end), true);
        is_sunk = sinking.is_sunk && !is_clear(moment, probe.end);
        if (sinking.way_out.triangle != NO_TRIANGLE) {
            float distance = sqrtf(sinking.way_out.squared) * view->scale;
            deepest = scrim_max(deepest, radius + (is_sunk ? distance : -distance));
        }
        start = probe.end;
    }
    return deepest;
}

float scrim_cloth_surface_depth(const ScrimCloth *cloth, const ScrimClothSurface *surface) {
    if (surface->is_absent) {
        return 0;
    }
    View view = scrim_surface_view_still(surface, cloth->anchor.origin);
    float deepest = 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        deepest = scrim_max(deepest, depth_of_strand(cloth, &view, strand));
    }
    return deepest;
}
