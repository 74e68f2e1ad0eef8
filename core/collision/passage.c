// Whether two solids touch at any moment while both slide, turn and change size.
//
// Sliding alone is one exact sweep. The rest is bounded: a solid in its pose at the middle of a
// span, thickened by the most that a point of it can stray in half the span, holds all its poses
// there. A span in which even those do not meet is clear, and any other is halved.
#include "world.h"

/// Halving stops at this share of the way, or once no point can stray by this many metres.
#define SHORTEST_SPAN (1.0 / 4096)
#define FINEST_STRAY 1e-4
/// A plane that turns is swept as far as this from its origin, in metres.
#define PLANE_REACH 100.0

/// The turn of its carrier over the way, by up to half a turn.
typedef struct Swing {
    Vector axis;
    double angle;
} Swing;

static Swing swing_of(Passage passage) {
    const ScrimCarrier *from = passage.carrier_from, *to = passage.carrier_to;
    if (from == to || !from->id || from->id != to->id) {
        return (Swing){0};
    }
    ScrimQuat turn = scrim_quat_multiply(scrim_quat_normalize(to->rotation),
                                         scrim_quat_inverse(scrim_quat_normalize(from->rotation)));
    Vector sines = times((Vector){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    double angle = 2 * scrim_atan2(magnitude(sines), fabsf(turn.w));
    return (Swing){normalized(sines, unit_axis(1)), angle > 1e-6 ? angle : 0};
}

static Vector swung(Swing swing, Vector vector, double share) {
    Vector upright = times(swing.axis, dot(vector, swing.axis));
    return along(along(upright, minus(vector, upright), scrim_cos(swing.angle * share)),
                 cross(swing.axis, vector), scrim_sin(swing.angle * share));
}

/// A carrier that is itself carried goes along the one helix that has its turn, which is exact when
/// a single joint above it turns.
static Vector position_at(Passage passage, double share) {
    Swing swing = swing_of(passage);
    if (swing.angle == 0) {
        return scrim_double3_lerp(passage.from->position, passage.to->position, share);
    }
    Vector start = passage.carrier_from->position,
           chord = minus(passage.carrier_to->position, start);
    Vector upright =
        passage.carrier_to->is_carried ? times(swing.axis, dot(chord, swing.axis)) : chord;
    double reach = scrim_sin(swing.angle * share / 2) / scrim_sin(swing.angle / 2);
    Vector carrier = along(along(start, upright, share),
                           swung(swing, minus(chord, upright), (share - 1) / 2), reach);
    Vector last_arm = swung(swing, minus(passage.to->position, passage.carrier_to->position), -1);
    return plus(carrier,
                swung(swing,
                      scrim_double3_lerp(minus(passage.from->position, start), last_arm, share),
                      share));
}

/// How far that path can take it from the straight slide, over the whole way.
static double bow_of(Passage passage) {
    double angle = swing_of(passage).angle;
    if (angle == 0) {
        return 0;
    }
    const ScrimCarrier *from = passage.carrier_from, *to = passage.carrier_to;
    double arms = magnitude(minus(passage.from->position, from->position)) +
                  magnitude(minus(passage.to->position, to->position));
    return angle *
           (2 * arms + (to->is_carried ? magnitude(minus(to->position, from->position)) : 0));
}

static ScrimSolid solid_at(Passage passage, double share) {
    const ScrimShape *from = &passage.from->shape, *to = &passage.to->shape;
    ScrimShape shape = *to;
    float part = (float)share;
    shape.radius = scrim_lerp(from->radius, to->radius, part);
    shape.from = scrim_vec3_lerp(from->from, to->from, part);
    shape.to = scrim_vec3_lerp(from->to, to->to, part);
    shape.size = scrim_vec3_lerp(from->size, to->size, part);
    shape.normal = scrim_vec3_lerp(from->normal, to->normal, part);
    if (shape.geometry) {
        shape.scale =
            scrim_vec3_lerp(scrim_placed(passage.from).half, scrim_placed(passage.to).half, part);
    }
    return (ScrimSolid){shape, position_at(passage, share),
                        scrim_quat_slerp(scrim_quat_normalize(passage.from->rotation),
                                         scrim_quat_normalize(passage.to->rotation), part)};
}

static double apart(ScrimVec3 a, ScrimVec3 b) {
    return magnitude(minus(widen(a), widen(b)));
}

static Vector farthest_corner(const ScrimGeometry *geometry) {
    ScrimBounds bounds = geometry->bounds;
    return widen(scrim_vec3_max(scrim_vec3_scale(bounds.low, -1), bounds.high));
}

/// How far a point of its core lies from its origin, at most.
static double reach_of(const ScrimSolid *solid) {
    const ScrimShape *shape = &solid->shape;
    switch (shape->kind) {
    case SCRIM_SHAPE_SPHERE:
        return 0;
    case SCRIM_SHAPE_CAPSULE:
        return greater(magnitude(widen(shape->from)), magnitude(widen(shape->to)));
    case SCRIM_SHAPE_BOX:
        return magnitude(widen(shape->size)) / 2;
    case SCRIM_SHAPE_PLANE:
        return PLANE_REACH;
    default:
        return magnitude(
            product(farthest_corner(shape->geometry), widen(scrim_placed(solid).half)));
    }
}

static double reshaping_of(Passage passage) {
    const ScrimShape *from = &passage.from->shape, *to = &passage.to->shape;
    double swelling = fabs((double)to->radius - from->radius);
    switch (to->kind) {
    case SCRIM_SHAPE_SPHERE:
        return swelling;
    case SCRIM_SHAPE_CAPSULE:
        return swelling + greater(apart(from->from, to->from), apart(from->to, to->to));
    case SCRIM_SHAPE_BOX:
        return apart(from->size, to->size) / 2;
    case SCRIM_SHAPE_PLANE:
        return 2 * PLANE_REACH * apart(from->normal, to->normal);
    default:
        return magnitude(
            product(farthest_corner(to->geometry), minus(widen(scrim_placed(passage.from).half),
                                                         widen(scrim_placed(passage.to).half))));
    }
}

/// How far a point can move over the whole way, apart from the slide.
static double stray_of(Passage passage) {
    if (passage.from == passage.to) {
        return 0;
    }
    ScrimQuat turn =
        scrim_quat_multiply(scrim_quat_inverse(scrim_quat_normalize(passage.from->rotation)),
                            scrim_quat_normalize(passage.to->rotation));
    // An angle of up to half a turn is at most pi times the sine of its half.
    double angle = SCRIM_PI * magnitude((Vector){turn.x, turn.y, turn.z});
    return angle * greater(reach_of(passage.from), reach_of(passage.to)) + reshaping_of(passage) +
           bow_of(passage);
}

ScrimBounds scrim_passage_bounds(Passage passage) {
    Placed from = scrim_placed(passage.from), to = scrim_placed(passage.to);
    from.radius += (float)(stray_of(passage) / 2);
    to.radius += (float)(stray_of(passage) / 2);
    // Each half of the way stays within a slide of the pose at its own end.
    Probe first = scrim_placed_probe(&from), last = scrim_placed_probe(&to);
    Vector quarter = times(minus(passage.to->position, passage.from->position), 0.25);
    first =
        (Probe){.centre = plus(first.centre, quarter), .half = plus(first.half, absolute(quarter))};
    last =
        (Probe){.centre = minus(last.centre, quarter), .half = plus(last.half, absolute(quarter))};
    return scrim_bounds_merge(scrim_probe_bounds(&first), scrim_probe_bounds(&last));
}

typedef struct Meeting {
    Passage a, b;
    Vector slide; ///< Of `a`, as `b` sees it.
    double stray;
} Meeting;

static double meet_within(const Meeting *meeting, double start, double span) {
    ScrimSolid a = solid_at(meeting->a, start + span / 2),
               b = solid_at(meeting->b, start + span / 2);
    Placed moving = scrim_placed(&a), still = scrim_placed(&b);
    double stray = meeting->stray * span / 2, length = magnitude(meeting->slide) * span;
    moving.radius += (float)stray;
    moving.centre = along(moving.centre, meeting->slide, -span / 2);
    Travel travel = {normalized(meeting->slide, unit_axis(1)), length};
    double distance = scrim_placed_cast(&moving, &still, travel).distance;
    if (distance == MISS) {
        return MISS;
    }
    if (stray <= FINEST_STRAY || span <= SHORTEST_SPAN) {
        return start + (length > 0 ? span * distance / length : 0);
    }
    double first = meet_within(meeting, start, span / 2);
    return first != MISS ? first : meet_within(meeting, start + span / 2, span / 2);
}

double scrim_passage_meet(Passage a, Passage b) {
    Vector slide =
        minus(minus(a.to->position, a.from->position), minus(b.to->position, b.from->position));
    return meet_within(&(Meeting){a, b, slide, stray_of(a) + stray_of(b)}, 0, 1);
}
