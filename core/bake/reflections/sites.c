// Where reflection probes go in a set whose author has placed none. Points are tried beside the
// props, and each feels for the walls, the floor and the ceiling around it.
#include "reflections/reflections.h"

#include <stdlib.h>

enum { TRIES = 512, MOST_ROOMS = 6, RAYS_PER_SIDE = 25, SIDES = 6, FLOOR = 1 };

/// A room has a floor and at least three more sides, as one on a film set does.
enum { LEAST_CLOSED_SIDES = 4 };

static const float LEAST_WALL_SHARE = 0.6f;

// Metres.
static const float OPEN_SIDE = 1000, LEAST_CLEARANCE = 0.4f, EYE_HEIGHT = 1.6f, BLEND = 0.5f;

typedef struct Room {
    ScrimVec3 position;
    float reach[SIDES]; ///< Toward -X, -Y, -Z, +X, +Y and +Z.
    float clearance;    ///< To the nearest surface. It is 0 for a point that will not do.
    int closed_sides;
} Room;

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

/// Furniture stops some rays short, and a door lets some through, so neither extreme is the wall.
static void feel_side(const ScrimTracer *tracer, Room *room, int side) {
    float reaches[RAYS_PER_SIDE];
    int axis = side % 3, misses = 0;
    for (int ray = 0; ray < RAYS_PER_SIDE; ray++) {
        int row = ray / 5;
        float way[3];
        way[axis] = side < 3 ? -1 : 1;
        way[(axis + 1) % 3] = 0.11f * (float)(ray % 5 - 2);
        way[(axis + 2) % 3] = 0.11f * (float)(row - 2);
        ScrimVec3 direction = scrim_vec3(way[0], way[1], way[2]);
        float slant = 1 / scrim_vec3_length(direction);
        ScrimSurfaceHit hit;
        reaches[ray] = OPEN_SIDE;
        if (scrim_tracer_cast(tracer, room->position, scrim_vec3_scale(direction, slant), OPEN_SIDE,
                              &hit)) {
            reaches[ray] = hit.distance * slant;
            room->clearance = hit.is_back ? 0 : scrim_min(room->clearance, hit.distance);
        } else {
            misses++;
        }
    }
    qsort(reaches, RAYS_PER_SIDE, sizeof *reaches, compare_floats);
    bool is_closed = 2 * misses < RAYS_PER_SIDE;
    room->reach[side] = is_closed ? reaches[(RAYS_PER_SIDE - misses) * 2 / 3] : OPEN_SIDE;
    room->closed_sides += is_closed;
}

static Room feel_room(const ScrimTracer *tracer, ScrimVec3 position) {
    Room room = {.position = position, .clearance = OPEN_SIDE};
    for (int side = 0; side < SIDES && room.clearance > 0; side++) {
        feel_side(tracer, &room, side);
    }
    room.clearance = room.reach[FLOOR] < OPEN_SIDE ? room.clearance : 0;
    return room;
}

static ScrimBounds box_of(const Room *room) {
    const float *reach = room->reach;
    return (ScrimBounds){{-reach[0], -reach[1], -reach[2]}, {reach[3], reach[4], reach[5]}};
}

static float between(uint64_t *random, float low, float high) {
    return scrim_lerp(low, high, (float)scrim_random_next(random));
}

/// Within a few metres of the middle of some instance, however large that is.
static ScrimVec3 point_to_try(const ScrimBaking *baking, uint64_t *random) {
    const ScrimSet *set = baking->frame->set;
    int index = (int)(scrim_random_next(random) * set->instance_count);
    const ScrimGroup *group = set->groups;
    while (index >= group->first_instance + group->instance_count) {
        group++;
    }
    ScrimAffine place = scrim_place_relative(scrim_instance_place(group, &set->instances[index]),
                                             scrim_tracer_origin(baking->tracer));
    ScrimBounds bounds = scrim_affine_bounds(place, group->mesh_bounds);
    ScrimVec3 point = scrim_bounds_centre(bounds);
    float spread = scrim_min(0.3f * scrim_vec3_distance(bounds.low, bounds.high) + 1, 8);
    point.x += between(random, -spread, spread);
    point.y += between(random, -1, 2);
    point.z += between(random, -spread, spread);
    return point;
}

/// From the room's point to its box, along a level direction.
static float distance_to_box(const Room *room, ScrimVec3 direction) {
    return scrim_min(room->reach[direction.x < 0 ? 0 : 3] / scrim_max(fabsf(direction.x), 1e-6f),
                     room->reach[direction.z < 0 ? 2 : 5] / scrim_max(fabsf(direction.z), 1e-6f));
}

/// Whether walls run along most of its box. A gap among scattered props has sides, but no walls.
static bool has_walls(const ScrimTracer *tracer, const Room *room) {
    enum { RAYS = 48 };
    int fitting = 0, counted = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        float angle = 2 * (float)SCRIM_PI * ((float)ray + 0.5f) / RAYS;
        ScrimVec3 direction = {cosf(angle), 0, sinf(angle)};
        float expected = distance_to_box(room, direction);
        ScrimSurfaceHit hit;
        bool is_hit = scrim_tracer_cast(tracer, room->position, direction, 1.15f * expected, &hit);
        fitting += is_hit && hit.distance > 0.85f * expected;
        counted += is_hit || expected < OPEN_SIDE;
    }
    return fitting >= LEAST_WALL_SHARE * (float)counted;
}

/// Moves its point to eye height in the middle of its box, if it can get there and has space.
static Room centred(const ScrimTracer *tracer, Room room) {
    const float *reach = room.reach;
    ScrimVec3 middle = scrim_bounds_centre(box_of(&room));
    ScrimVec3 step = {reach[0] + reach[3] < OPEN_SIDE ? middle.x : 0,
                      scrim_min(middle.y, EYE_HEIGHT - reach[FLOOR]),
                      reach[2] + reach[5] < OPEN_SIDE ? middle.z : 0};
    Room moved = feel_room(tracer, scrim_vec3_add(room.position, step));
    if (moved.clearance < 0.5f * scrim_min(room.clearance, EYE_HEIGHT) ||
        scrim_tracer_is_blocked(tracer, room.position,
                                scrim_vec3_normalize(step, scrim_vec3(0, 1, 0)),
                                scrim_vec3_length(step))) {
        return room;
    }
    const float steps[] = {step.x, step.y, step.z};
    for (int side = 0; side < SIDES; side++) {
        moved.reach[side] = reach[side] + (side < 3 ? steps[side] : -steps[side - 3]);
    }
    return moved;
}

/// A doorway or a window's recess counts as part of the room.
static bool holds(const Room *room, ScrimVec3 point) {
    ScrimBounds box = box_of(room);
    ScrimVec3 offset = scrim_vec3_subtract(point, room->position);
    ScrimVec3 nearest = scrim_vec3_max(box.low, scrim_vec3_min(box.high, offset));
    return scrim_vec3_distance(nearest, offset) <= 2 * BLEND;
}

static ScrimReflectionSite site_of(const ScrimTracer *tracer, const Room *room) {
    return (ScrimReflectionSite){scrim_double3_offset(scrim_tracer_origin(tracer), room->position),
                                 box_of(room), BLEND};
}

/// The more sides the better, and then the more space. NULL if there is no room left.
static Room *best_room(Room *rooms) {
    Room *best = NULL;
    for (Room *room = rooms; room < rooms + TRIES; room++) {
        if (room->closed_sides >= LEAST_CLOSED_SIDES && room->clearance >= LEAST_CLEARANCE &&
            (!best || room->closed_sides > best->closed_sides ||
             (room->closed_sides == best->closed_sides && room->clearance > best->clearance))) {
            best = room;
        }
    }
    return best;
}

/// Near the middle of the props, with nothing but the ground for a box.
static int find_open_site(const ScrimTracer *tracer, const Room *rooms, ScrimReflectionSite *site) {
    ScrimVec3 middle = {0};
    for (int index = 0; index < TRIES; index++) {
        middle = scrim_vec3_add_scaled(middle, rooms[index].position, 1.0f / TRIES);
    }
    Room best = {0};
    float most = 0;
    for (const Room *room = rooms; room < rooms + TRIES; room++) {
        float worth = scrim_min(room->clearance, EYE_HEIGHT) /
                      (5 + scrim_vec3_distance(room->position, middle));
        if (worth > most) {
            most = worth;
            best = *room;
        }
    }
    for (int side = 0; side < SIDES; side++) {
        best.reach[side] = side == FLOOR ? best.reach[side] : OPEN_SIDE;
    }
    *site = site_of(tracer, &best);
    return most > 0;
}

int scrim_reflections_find_sites(const ScrimBaking *baking, ScrimReflectionSite *sites) {
    Room rooms[TRIES];
    uint64_t random = 0;
    for (int index = 0; index < TRIES; index++) {
        rooms[index] = feel_room(baking->tracer, point_to_try(baking, &random));
    }
    int count = 0;
    for (Room *best; count < MOST_ROOMS && (best = best_room(rooms));) {
        if (!has_walls(baking->tracer, best)) {
            best->closed_sides = 0;
            continue;
        }
        Room room = centred(baking->tracer, *best);
        sites[count++] = site_of(baking->tracer, &room);
        for (Room *other = rooms; other < rooms + TRIES; other++) {
            other->clearance = holds(&room, other->position) ? 0 : other->clearance;
        }
    }
    return count > 0 ? count : find_open_site(baking->tracer, rooms, sites);
}
