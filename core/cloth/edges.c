// How deep segments and links are in colliders, from the geometry alone.
#include "surfaces/guard.h"

#include <scrim/cloth/edges.h>

/// Each narrowing leaves two thirds of an edge, so these find a place to a 20,000th of it.
enum { NARROWINGS = 25 };
/// Depth behind triangles may rise and fall, so it is read at this many steps between crossings.
enum { DEPTH_STEPS = 32 };

/// A segment or a link, in a collider's space.
typedef struct Span {
    ScrimVec3 start, end;
    float radius;
    bool is_pinned; ///< At its start.
} Span;

static float distance_at(const ScrimShape *shape, const Span *span, float share) {
    return scrim_shape_distance(shape, scrim_vec3_lerp(span->start, span->end, share));
}

/// The distance to a convex solid has one minimum along a line.
static float depth_in_solid(const ScrimShape *shape, const Span *span, float known) {
    float half = scrim_vec3_distance(span->start, span->end) / 2, low = 0, high = 1;
    if (span->radius - distance_at(shape, span, 0.5f) + half <= known ||
        (span->is_pinned && distance_at(shape, span, 0) < span->radius)) {
        return 0;
    }
    for (int narrowing = 0; narrowing < NARROWINGS; narrowing++) {
        float third = (high - low) / 3;
        if (distance_at(shape, span, low + third) < distance_at(shape, span, high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return span->radius - distance_at(shape, span, (low + high) / 2);
}

/// How a span meets the triangles around it. Shares run along it.
typedef struct Encounter {
    const Moment *moment;
    Probe probe;
    ScrimBounds box;
    float nearest;     ///< To an edge of a triangle.
    float first, last; ///< Of its crossings; or 1 and 0.
    bool starts_behind, ends_behind;
} Encounter;

static void note_crossing(Encounter *encounter, int triangle, Side side) {
    const Moment *moment = encounter->moment;
    const Probe *probe = &encounter->probe;
    ScrimVec3 corner = point_now(moment, moment->surface->facets[triangle].corners[0]);
    ScrimVec3 normal = normal_now(moment, triangle);
    float share = scrim_vec3_dot(normal, scrim_vec3_subtract(corner, probe->start)) /
                  scrim_vec3_dot(normal, scrim_vec3_subtract(probe->end, probe->start));
    if (share <= encounter->first) {
        encounter->first = share;
        encounter->starts_behind = side == SIDE_BACK;
    }
    if (share >= encounter->last) {
        encounter->last = share;
        encounter->ends_behind = side == SIDE_FRONT;
    }
    encounter->nearest = 0;
}

static void meet_patch(void *context, const Patch *patch) {
    Encounter *encounter = context;
    const Probe *probe = &encounter->probe;
    for (int index = 0; index < patch->count; index++) {
        ScrimBounds box = {vector_at(&patch->low, index), vector_at(&patch->high, index)};
        int triangle = patch->first + index;
        if (!bounds_overlap(&box, &encounter->box)) {
            continue;
        }
        Side side = scrim_surface_crossing(encounter->moment, triangle, probe->start, probe->end);
        if (side != SIDE_NEITHER) {
            note_crossing(encounter, triangle, side);
        }
        for (int edge = 0; edge < 3 && encounter->nearest > 0; edge++) {
            Ridge ridge = scrim_surface_ridge(encounter->moment, triangle, edge, probe);
            encounter->nearest = scrim_min(encounter->nearest, ridge.distance);
        }
    }
}

/// Negative in front of the triangles, and at its least where none is within `range`.
static float depth_behind(const Moment *moment, ScrimVec3 point, float range) {
    Spot spot = scrim_surface_nearest(moment, point, range, (Spot){.triangle = NO_TRIANGLE});
    bool is_behind = spot.triangle != NO_TRIANGLE && scrim_surface_side(moment, &spot) == SIDE_BACK;
    return is_behind ? sqrtf(spot.squared) : -sqrtf(spot.squared);
}

/// One that crosses no triangle is nearest to them at an edge of theirs, or else at its own end.
static float depth_in_surface(const Moment *moment, const Span *span) {
    ScrimBounds box = bounds_grown(bounds_between(span->start, span->end), span->radius);
    Encounter encounter = {.moment = moment,
                           .probe = {.start = span->start, .end = span->end},
                           .box = bounds_in_space(moment, box),
                           .nearest = span->radius,
                           .first = 1};
    scrim_surface_visit(moment->surface, encounter.box, meet_patch, &encounter);
    float range = scrim_vec3_distance(span->start, span->end) + span->radius;
    if (span->is_pinned && encounter.nearest < span->radius &&
        depth_behind(moment, span->start, 2 * range) > -span->radius) {
        return 0;
    }
    float from = encounter.starts_behind ? 0 : encounter.first;
    float to = encounter.ends_behind ? 1 : encounter.last, depth = -encounter.nearest;
    for (int step = 1; from < to && step < DEPTH_STEPS; step++) {
        float share = scrim_lerp(from, to, (float)step / DEPTH_STEPS);
        depth = scrim_max(
            depth, depth_behind(moment, scrim_vec3_lerp(span->start, span->end, share), range));
    }
    return span->radius + depth;
}

static View view_of(const ScrimCloth *cloth, const ScrimClothCollider *collider) {
    if (collider->surface) {
        return scrim_surface_view_still(collider->surface, cloth->anchor.origin);
    }
    ScrimBasis back = scrim_basis_make(scrim_quat_inverse(collider->rotation), scrim_vec3(1, 1, 1));
    ScrimVec3 origin = scrim_double3_relative(cloth->anchor.origin, collider->position);
    return (View){.inward = {back, scrim_basis_apply(back, origin)}, .scale = 1};
}

static float deepen(const ScrimClothCollider *collider, const View *view, const Span *span,
                    float known) {
    return scrim_max(known, collider->surface ? depth_in_surface(&view->moment, span) * view->scale
                                              : depth_in_solid(&collider->shape, span, known));
}

static float deepen_by_strand(const ScrimCloth *cloth, const ScrimClothCollider *collider,
                              const View *view, int strand, float known) {
    ScrimVec3 before = scrim_affine_apply(view->inward, scrim_cloth_position(cloth, strand, 0));
    for (int row = 1; row < cloth->strands[strand].count; row++) {
        ScrimVec3 point =
            scrim_affine_apply(view->inward, scrim_cloth_position(cloth, strand, row));
        float radius = *POINT_FIELD(cloth, strand, row, makeup.radius) / view->scale;
        int next = scrim_cloth_neighbour(cloth, strand, row, 1);
        if (!is_torn(cloth, strand, row)) {
            known = deepen(collider, view, &(Span){before, point, radius, row == 1}, known);
        }
        if (next != strand) {
            ScrimVec3 beside =
                scrim_affine_apply(view->inward, scrim_cloth_position(cloth, next, row));
            known = deepen(collider, view, &(Span){point, beside, radius, false}, known);
        }
        before = point;
    }
    return known;
}

float scrim_cloth_edge_penetration(const ScrimCloth *cloth, float known) {
    for (int index = 0; index < cloth->colliders.count; index++) {
        const ScrimClothCollider *collider = &cloth->colliders.items[index];
        // An edge is deepest in a plane, or in the wall of a hollow, at one of its points.
        if (collider->surface ? collider->surface->is_absent
                              : collider->is_hollow || collider->shape.kind == SCRIM_SHAPE_PLANE) {
            continue;
        }
        View view = view_of(cloth, collider);
        for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
            known = deepen_by_strand(cloth, collider, &view, cloth->slots[strand], known);
        }
    }
    return known;
}
