// Gaps and sweeps between two convex pieces.
#include "narrow.h"

enum { MOST_ADVANCES = 64 };

static Vector farthest_of_hull(const Convex *hull, Vector direction) {
    const ScrimVec3 *points = hull->geometry->points;
    Vector local = {dot(hull->arms[0], direction), dot(hull->arms[1], direction),
                    dot(hull->arms[2], direction)};
    int best = 0;
    double farthest = -INFINITY;
    for (int index = 0; index < hull->geometry->point_count; index++) {
        double reach = dot(widen(points[index]), local);
        best = reach > farthest ? index : best;
        farthest = greater(reach, farthest);
    }
    Vector point = widen(points[best]);
    return along(along(times(hull->arms[0], point.x), hull->arms[1], point.y), hull->arms[2],
                 point.z);
}

static Vector toward(Vector arm, Vector direction) {
    return times(arm, copysign(1, dot(arm, direction)));
}

static Vector farther(Vector a, Vector b, Vector direction) {
    return dot(b, direction) > dot(a, direction) ? b : a;
}

Vector scrim_convex_support(const Convex *convex, Vector direction) {
    const Vector *arms = convex->arms;
    switch (convex->core) {
    case CORE_POINT:
        return (Vector){0, 0, 0};
    case CORE_SEGMENT:
        return toward(arms[0], direction);
    case CORE_BOX:
        return plus(plus(toward(arms[0], direction), toward(arms[1], direction)),
                    toward(arms[2], direction));
    case CORE_TRIANGLE:
        return farther(farther(arms[0], arms[1], direction), arms[2], direction);
    default:
        return farthest_of_hull(convex, direction);
    }
}

/// Of a core whose arms are square to each other, and both ways from its centre. False if it is a
/// box that holds the point, which its arms are not square enough to give back exactly.
static bool nearest_by_arms(const Convex *convex, Vector point, Vector *nearest) {
    int arm_count = convex->core == CORE_BOX ? 3 : convex->core == CORE_SEGMENT;
    bool is_outside = arm_count < 3;
    *nearest = (Vector){0, 0, 0};
    for (int arm = 0; arm < arm_count; arm++) {
        double length = squared(convex->arms[arm]), reach = dot(point, convex->arms[arm]);
        is_outside |= fabs(reach) > length || length == 0;
        *nearest =
            along(*nearest, convex->arms[arm], clamped(reach / greater(length, 1e-200), -1, 1));
    }
    return is_outside;
}

/// From the target's core to the other's, by the shortest way, which starts at `on_target`.
static Vector core_offset(const Convex *convex, const Convex *target, Vector *on_target) {
    Vector offset = minus(convex->centre, target->centre);
    // A box's arms are out of square by a float's last digit. Only a radius can hide that.
    double rounding = convex->radius + target->radius;
    bool is_padded = rounding * rounding > 1e-8 * squared(offset);
    if (convex->core == CORE_POINT &&
        (target->core < CORE_BOX || (target->core == CORE_BOX && is_padded))) {
        if (!nearest_by_arms(target, offset, on_target)) {
            return (Vector){0, 0, 0};
        }
        // The same lack of squareness would tilt a very short offset.
        Vector shortest = minus(offset, *on_target);
        if (target->core != CORE_BOX || squared(shortest) > 1e-6 * squared(offset)) {
            return shortest;
        }
    }
    Simplex simplex;
    Vector shortest = scrim_simplex_search(convex, target, &simplex);
    *on_target = (Vector){0, 0, 0};
    for (int corner = 0; corner < simplex.count; corner++) {
        *on_target = along(*on_target, simplex.on_target[corner], simplex.weights[corner]);
    }
    return shortest;
}

Contact scrim_convex_gap(const Convex *convex, const Convex *target) {
    Vector on_target, offset = core_offset(convex, target, &on_target);
    double distance = magnitude(offset);
    Vector normal = times(offset, distance > TOUCHING ? 1 / distance : 0);
    return (Contact){distance - convex->radius - target->radius,
                     along(plus(target->centre, on_target), normal, target->radius), normal, -1};
}

/// Newton's method on the gap. That is a convex function of the way travelled, so no step goes past
/// the contact, and once it stops closing there is none.
Contact scrim_convex_cast(const Convex *convex, const Convex *target, Travel travel) {
    Convex moved = *convex;
    double travelled = 0;
    for (int advance = 0;; advance++) {
        Contact contact = scrim_convex_gap(&moved, target);
        double gap = contact.distance, closing = -dot(contact.normal, travel.direction);
        if (gap <= TOUCHING && advance == 0) {
            contact.distance = 0;
            return contact;
        }
        if (gap > TOUCHING && gap >= closing * (travel.limit - travelled) + TOUCHING) {
            return (Contact){.distance = MISS};
        }
        if (gap < 2 * SKIN || advance == MOST_ADVANCES) {
            contact.normal = is_resolved(&contact) ? contact.normal : times(travel.direction, -1);
            double rest = gap > 0 ? gap / greater(closing, 1e-3) : 0;
            contact.distance = lesser(travelled + rest, travel.limit);
            // At a grazing angle the last step slides the contact a long way.
            if (rest > 2 * SKIN) {
                moved.centre = along(convex->centre, travel.direction, contact.distance);
                contact.point = scrim_convex_gap(&moved, target).point;
            }
            return contact;
        }
        travelled += (gap - SKIN) / closing;
        moved.centre = along(convex->centre, travel.direction, travelled);
    }
}
