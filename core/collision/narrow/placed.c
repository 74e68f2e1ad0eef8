#include "narrow.h"

static ScrimBasis axes_of(ScrimQuat rotation) {
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    double length = x * x + y * y + z * z + w * w, twice = length > 0 ? 2 / length : 0;
    return (ScrimBasis){
        scrim_vec3_from_double3((Vector){1 - twice * (y * y + z * z), twice * (x * y + z * w),
                                         twice * (x * z - y * w)}),
        scrim_vec3_from_double3((Vector){twice * (x * y - z * w), 1 - twice * (x * x + z * z),
                                         twice * (y * z + x * w)}),
        scrim_vec3_from_double3((Vector){twice * (x * z + y * w), twice * (y * z - x * w),
                                         1 - twice * (x * x + y * y)}),
    };
}

/// A ray is divided by the scale, so that is kept away from zero.
static float usable_scale(float scale) {
    return scale == 0 ? 1 : copysignf(scrim_max(fabsf(scale), 1e-9f), scale);
}

Placed scrim_placed(const ScrimSolid *solid) {
    const ScrimShape *shape = &solid->shape;
    Placed placed = {.centre = solid->position, .kind = shape->kind};
    placed.axes =
        shape->kind == SCRIM_SHAPE_SPHERE ? SCRIM_BASIS_IDENTITY : axes_of(solid->rotation);
    if (shape->kind == SCRIM_SHAPE_SPHERE) {
        placed.radius = shape->radius;
    } else if (shape->kind == SCRIM_SHAPE_CAPSULE) {
        Vector from = widen(shape->from), to = widen(shape->to);
        placed.centre = along(placed.centre, turned(&placed.axes, plus(from, to)), 0.5);
        placed.half = scrim_vec3_from_double3(times(turned(&placed.axes, minus(to, from)), 0.5));
        placed.radius = shape->radius;
    } else if (shape->kind == SCRIM_SHAPE_BOX) {
        placed.half = scrim_vec3_scale(shape->size, 0.5f);
    } else if (shape->kind == SCRIM_SHAPE_PLANE) {
        Vector normal = normalized(turned(&placed.axes, widen(shape->normal)), unit_axis(1));
        placed.half = scrim_vec3_from_double3(normal);
    } else {
        placed.geometry = shape->geometry;
        placed.half = scrim_vec3(usable_scale(shape->scale.x), usable_scale(shape->scale.y),
                                 usable_scale(shape->scale.z));
    }
    return placed;
}

Convex scrim_placed_convex(const Placed *placed) {
    Convex convex = {.centre = placed->centre, .radius = placed->radius};
    if (placed->kind == SCRIM_SHAPE_CAPSULE) {
        convex.core = CORE_SEGMENT;
        convex.arms[0] = widen(placed->half);
    } else if (placed->kind != SCRIM_SHAPE_SPHERE) {
        convex.core = placed->kind == SCRIM_SHAPE_BOX ? CORE_BOX : CORE_HULL;
        convex.arms[0] = times(widen(placed->axes.x), placed->half.x);
        convex.arms[1] = times(widen(placed->axes.y), placed->half.y);
        convex.arms[2] = times(widen(placed->axes.z), placed->half.z);
        convex.geometry = placed->geometry;
    }
    return convex;
}

static Vector reach_of_box(const ScrimBasis *axes, Vector half) {
    Vector reach = absolute(times(widen(axes->x), half.x));
    reach = plus(reach, absolute(times(widen(axes->y), half.y)));
    return plus(reach, absolute(times(widen(axes->z), half.z)));
}

Probe scrim_placed_probe(const Placed *placed) {
    Probe probe = {.centre = placed->centre, .half = absolute(widen(placed->half))};
    if (placed->kind == SCRIM_SHAPE_PLANE) {
        probe.half = (Vector){ENDLESS, ENDLESS, ENDLESS};
    } else if (placed->kind == SCRIM_SHAPE_BOX) {
        probe.half = reach_of_box(&placed->axes, probe.half);
    } else if (placed->geometry) {
        Vector scale = times(widen(placed->half), 0.5);
        Vector low = widen(placed->geometry->bounds.low);
        Vector high = widen(placed->geometry->bounds.high);
        probe.centre = plus(probe.centre, turned(&placed->axes, product(plus(low, high), scale)));
        probe.half = reach_of_box(&placed->axes, product(minus(high, low), scale));
    }
    probe.half = plus(probe.half, (Vector){placed->radius, placed->radius, placed->radius});
    return probe;
}

ScrimBounds scrim_probe_bounds(const Probe *probe) {
    // More than a float rounds by, and than its axes are out of square.
    Vector half = along(probe->half, absolute(probe->centre), 2e-7);
    double slack = 1e-6 * (probe->half.x + probe->half.y + probe->half.z);
    half = plus(half, (Vector){slack, slack, slack});
    return (ScrimBounds){scrim_vec3_from_double3(minus(probe->centre, half)),
                         scrim_vec3_from_double3(plus(probe->centre, half))};
}

Contact scrim_plane_gap(const Convex *convex, const Placed *plane) {
    Vector normal = widen(plane->half);
    Vector lowest = plus(convex->centre, scrim_convex_support(convex, times(normal, -1)));
    double height = dot(minus(lowest, plane->centre), normal) - plane->radius;
    return (Contact){height - convex->radius, along(lowest, normal, -height), normal, -1};
}
