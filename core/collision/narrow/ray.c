// Rays against each shape.
#include "narrow.h"

/// From the ray's nearest approach, which keeps its digits when the origin is far away.
static double enter_sphere(Vector origin, Vector direction, double radius) {
    double ahead = -dot(origin, direction);
    double within = radius * radius - squared(along(origin, direction, ahead));
    return within >= 0 && ahead > 0 ? greater(ahead - sqrt(within), 0) : MISS;
}

double scrim_ray_capsule(Vector origin, Vector direction, Vector half, double radius) {
    double length = squared(half);
    if (length < 1e-30) {
        return enter_sphere(origin, direction, radius);
    }
    // First the endless cylinder, as a circle seen along the axis. Heights are in halves.
    double height = dot(origin, half) / length, rise = dot(direction, half) / length;
    Vector across = along(origin, half, -height), drift = along(direction, half, -rise);
    if (squared(across) >= radius * radius) {
        double speed = magnitude(drift);
        double distance =
            speed > 1e-15 ? enter_sphere(across, times(drift, 1 / speed), radius) / speed : MISS;
        height += distance == MISS ? 0 : rise * distance;
        if (distance == MISS || fabs(height) <= 1) {
            return distance;
        }
    }
    return enter_sphere(along(origin, half, height < 0 ? 1 : -1), direction, radius);
}

static Vector from_axis(Vector point, Vector half) {
    return along(point, half, -clamped(dot(point, half) / greater(squared(half), 1e-200), -1, 1));
}

static Contact cast_at_capsule(Vector origin, Vector direction, const Placed *capsule) {
    Vector half = widen(capsule->half);
    double radius = capsule->radius, distance = scrim_ray_capsule(origin, direction, half, radius);
    if (distance == MISS || squared(from_axis(origin, half)) < radius * radius) {
        return (Contact){.distance = MISS};
    }
    Vector outward = from_axis(along(origin, direction, distance), half);
    // With no radius to speak of that is only rounding, so face the ray from across the axis.
    if (radius <= 1e-9 * distance) {
        outward = cross(half, cross(half, direction));
    }
    return (Contact){.distance = distance, .normal = normalized(outward, times(direction, -1))};
}

static Contact cast_at_box(Vector origin, Vector direction, const Placed *box) {
    const ScrimVec3 *axes[3] = {&box->axes.x, &box->axes.y, &box->axes.z};
    const float halves[3] = {box->half.x, box->half.y, box->half.z};
    Contact contact = {.distance = -INFINITY};
    double leave = INFINITY;
    for (int index = 0; index < 3; index++) {
        Vector axis = widen(*axes[index]);
        double start = dot(origin, axis), speed = dot(direction, axis), sign = copysign(1, speed);
        if (speed == 0) {
            leave = fabs(start) > halves[index] ? -INFINITY : leave;
            continue;
        }
        double pace = 1 / speed, enter = (-sign * halves[index] - start) * pace;
        leave = lesser(leave, (sign * halves[index] - start) * pace);
        if (enter > contact.distance) {
            contact.distance = enter;
            contact.normal = times(axis, -sign);
        }
    }
    contact.distance = contact.distance >= 0 && contact.distance <= leave ? contact.distance : MISS;
    return contact;
}

static Contact cast_at_plane(Vector origin, Vector direction, const Placed *plane) {
    Vector normal = widen(plane->half);
    double height = dot(origin, normal), closing = -dot(direction, normal);
    return (Contact){.distance = height >= 0 && closing > 0 ? height / closing : MISS,
                     .normal = normal};
}

Contact scrim_ray_cast(Vector origin, Travel travel, const Placed *target) {
    if (target->geometry) {
        return scrim_mesh_ray_cast(origin, travel, target);
    }
    Vector offset = minus(origin, target->centre), direction = travel.direction;
    Contact contact = target->kind == SCRIM_SHAPE_BOX ? cast_at_box(offset, direction, target)
                      : target->kind == SCRIM_SHAPE_PLANE
                          ? cast_at_plane(offset, direction, target)
                          : cast_at_capsule(offset, direction, target);
    if (!(contact.distance <= travel.limit)) {
        return (Contact){.distance = MISS};
    }
    contact.point = along(origin, direction, contact.distance);
    contact.triangle = -1;
    return contact;
}
