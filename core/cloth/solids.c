// Turns colliders into the solids of each substep, as seen from the anchor.
#include "state.h"

/// Colliders mostly keep their order, so the search starts after the last one found.
static const ScrimClothCollider *find_past(const ScrimCloth *cloth, uint64_t id, int *cursor) {
    for (int tried = 0; tried < cloth->colliders.count; tried++) {
        int index = (*cursor + tried) % cloth->colliders.count;
        if (cloth->colliders.items[index].id == id && !cloth->colliders.items[index].surface) {
            *cursor = index + 1;
            return &cloth->colliders.items[index];
        }
    }
    return NULL;
}

static ScrimVec3 plane_normal(const ScrimClothCollider *plane) {
    return scrim_quat_rotate(plane->rotation, plane->shape.normal);
}

/// Metres from the plane, in doubles, since its origin may be kilometres away.
static float height_over(const ScrimClothCollider *plane, ScrimDouble3 point) {
    ScrimVec3 normal = plane_normal(plane);
    return (float)((point.x - plane->position.x) * normal.x +
                   (point.y - plane->position.y) * normal.y +
                   (point.z - plane->position.z) * normal.z);
}

/// Describes a plane by the spot on it that ends beneath the anchor.
static void pass_plane(Passage *passage, ScrimDouble3 start, ScrimDouble3 end) {
    const ScrimClothCollider *from = passage->from, *to = passage->to;
    ScrimVec3 from_normal = plane_normal(from), to_normal = plane_normal(to);
    passage->to_position = scrim_vec3_scale(to_normal, -height_over(to, end));
    ScrimVec3 arm = scrim_vec3_add(scrim_double3_relative(end, to->position), passage->to_position);
    ScrimVec3 move = scrim_vec3_add(scrim_double3_relative(to->position, from->position),
                                    scrim_vec3_cross(passage->turn, arm));
    move = scrim_vec3_subtract(move, scrim_double3_relative(end, start));
    ScrimVec3 spot = scrim_vec3_subtract(passage->to_position, move);
    passage->from_position = scrim_vec3_add_scaled(
        spot, from_normal, -height_over(from, start) - scrim_vec3_dot(spot, from_normal));
    // The normal can also change without the collider turning.
    passage->turn = scrim_vec3_add_scaled(scrim_vec3_cross(from_normal, to_normal), to_normal,
                                          scrim_vec3_dot(passage->turn, to_normal));
}

static Passage make_passage(const ScrimClothCollider *from, const ScrimClothCollider *to,
                            ScrimDouble3 start, ScrimDouble3 end) {
    Passage passage = {.from = from,
                       .to = to,
                       .from_position = scrim_double3_relative(from->position, start),
                       .to_position = scrim_double3_relative(to->position, end),
                       .turn = scrim_cloth_turn_between(from->rotation, to->rotation)};
    if (to->shape.kind == SCRIM_SHAPE_PLANE) {
        pass_plane(&passage, start, end);
    }
    return passage;
}

/// Without how it is changing.
static Solid solid_at(const Passage *passage, float share) {
    const ScrimShape *from = &passage->from->shape, *to = &passage->to->shape;
    ScrimQuat rotation = passage->to->rotation;
    if (scrim_vec3_dot(passage->turn, passage->turn) > 0) {
        rotation = scrim_quat_slerp(passage->from->rotation, rotation, share);
    }
    Solid solid = {.kind = to->kind,
                   .origin = scrim_vec3_lerp(passage->from_position, passage->to_position, share)};
    if (to->kind == SCRIM_SHAPE_BOX) {
        solid.extent = scrim_vec3_scale(scrim_vec3_lerp(from->size, to->size, share), 0.5f);
        solid.axes = scrim_basis_make(rotation, scrim_vec3(1, 1, 1));
    } else if (to->kind == SCRIM_SHAPE_PLANE) {
        ScrimVec3 normal = scrim_vec3_lerp(from->normal, to->normal, share);
        solid.extent = scrim_quat_rotate(rotation, scrim_vec3_normalize(normal, to->normal));
    } else {
        bool is_hollow = passage->to->is_hollow;
        solid.kind = is_hollow ? SOLID_HOLLOW : SCRIM_SHAPE_CAPSULE;
        solid.radius = scrim_lerp(from->radius, to->radius, share) * (is_hollow ? -1.0f : 1.0f);
    }
    if (to->kind == SCRIM_SHAPE_CAPSULE) {
        ScrimVec3 first = scrim_vec3_lerp(from->from, to->from, share);
        ScrimVec3 second = scrim_vec3_lerp(from->to, to->to, share);
        solid.origin = scrim_vec3_add(solid.origin, scrim_quat_rotate(rotation, first));
        solid.extent = scrim_quat_rotate(rotation, scrim_vec3_subtract(second, first));
        float squared = scrim_vec3_dot(solid.extent, solid.extent);
        solid.inverse_extent_squared = squared > 1e-18f ? 1 / squared : 0;
    }
    return solid;
}

/// The most by which a surface within `range` of the anchor differs between two moments.
static float travel(const Solid *from, const Solid *to, float range) {
    ScrimVec3 move = scrim_vec3_subtract(to->origin, from->origin);
    ScrimVec3 change = scrim_vec3_subtract(to->extent, from->extent);
    if (to->kind == SCRIM_SHAPE_CAPSULE || to->kind == SOLID_HOLLOW) {
        return scrim_max(scrim_vec3_length(move), scrim_vec3_length(scrim_vec3_add(move, change))) +
               fabsf(to->radius - from->radius);
    }
    if (to->kind == SCRIM_SHAPE_PLANE) {
        return fabsf(scrim_vec3_dot(move, to->extent)) +
               scrim_vec3_length(change) * (range + scrim_vec3_length(from->origin));
    }
    return scrim_vec3_length(move) + scrim_vec3_length(change) +
           scrim_vec3_distance(from->axes.x, to->axes.x) * to->extent.x +
           scrim_vec3_distance(from->axes.y, to->axes.y) * to->extent.y +
           scrim_vec3_distance(from->axes.z, to->axes.z) * to->extent.z;
}

static Solid swept_solid(const Passage *passage, float range) {
    Solid start = solid_at(passage, 0), middle = solid_at(passage, 0.5f),
          end = solid_at(passage, 1);
    middle.radius += scrim_max(travel(&start, &middle, range), travel(&end, &middle, range));
    return middle;
}

static float distance_to(const Solid *solid, ScrimVec3 from) {
    ScrimShape shape = {.kind = solid->kind,
                        .to = solid->extent,
                        .size = scrim_vec3_scale(solid->extent, 2),
                        .normal = solid->extent};
    ScrimVec3 point = scrim_vec3_subtract(from, solid->origin);
    if (solid->kind == SCRIM_SHAPE_BOX) {
        point =
            scrim_vec3(scrim_vec3_dot(solid->axes.x, point), scrim_vec3_dot(solid->axes.y, point),
                       scrim_vec3_dot(solid->axes.z, point));
    }
    return scrim_shape_distance(&shape, point) - solid->radius;
}

static bool is_within(const Solid *solid, float range, ScrimBounds loose) {
    return distance_to(solid, scrim_vec3(0, 0, 0)) <= range ||
           (!scrim_bounds_is_empty(loose) && distance_to(solid, scrim_bounds_centre(loose)) <=
                                                 scrim_vec3_distance(loose.low, loose.high) / 2);
}

/// Writes a solid for each end of each substep, `stride` apart.
static void divide_passage(const Passage *passage, int substeps, Solid *solid, int stride) {
    *solid = solid_at(passage, 0);
    for (int substep = 1; substep <= substeps; substep++, solid += stride) {
        Solid *next = solid + stride;
        *next = solid_at(passage, (float)substep / (float)substeps);
        solid->move = scrim_vec3_subtract(next->origin, solid->origin);
        solid->extent_change = scrim_vec3_subtract(next->extent, solid->extent);
        solid->radius_change = next->radius - solid->radius;
        solid->most_radius = scrim_max(next->radius, solid->radius);
        solid->turn = scrim_vec3_scale(passage->turn, 1 / (float)substeps);
    }
}

/// Along the axes of the cloth's own space, which has this rotation then.
static ScrimVec3 middle_at(const Passage *passage, float share, ScrimQuat rotation) {
    Solid solid = solid_at(passage, share);
    return scrim_quat_rotate(scrim_quat_inverse(rotation),
                             scrim_vec3_add_scaled(solid.origin, solid.extent, 0.5f));
}

static bool escapes(const ScrimCloth *cloth, const Passage *passage, const Anchor *next) {
    ScrimVec3 least = scrim_vec3_scale(passage->to->escape, cloth->scale * cloth->recipe.seconds);
    if (scrim_vec3_dot(least, least) == 0 || passage->from == passage->to) {
        return false;
    }
    ScrimVec3 move = scrim_vec3_subtract(middle_at(passage, 1, next->rotation),
                                         middle_at(passage, 0, cloth->anchor.rotation));
    return scrim_vec3_dot(move, least) > scrim_vec3_dot(least, least);
}

bool scrim_cloth_find_solids(ScrimCloth *cloth, const ScrimClothInput *input, const Anchor *next,
                             Tick *tick, ScrimError *error) {
    float range = scrim_cloth_pin_spread(cloth) + cloth->reach;
    float whole_range = cloth->tear_count > 0 ? scrim_cloth_range(cloth) : range;
    ScrimBounds loose = scrim_cloth_loose_bounds(cloth);
    int count = 0, cursor = 0;
    for (int index = 0; index < input->collider_count; index++) {
        const ScrimClothCollider *to = &input->colliders[index];
        if (to->surface || input->disabled & SCRIM_CLOTH_CONTACTS) {
            continue;
        }
        const ScrimClothCollider *from = to->teleported ? NULL : find_past(cloth, to->id, &cursor);
        // One that jumps with the cloth travels with it too.
        ScrimDouble3 start =
            to->teleported && input->teleported ? next->origin : cloth->anchor.origin;
        Passage passage = make_passage(from && from->shape.kind == to->shape.kind ? from : to, to,
                                       start, next->origin);
        Solid swept = swept_solid(&passage, whole_range);
        if ((!to->is_hollow && !is_within(&swept, range, loose)) ||
            escapes(cloth, &passage, next)) {
            continue;
        }
        if (count == SCRIM_CLOTH_MAX_NEAR_COLLIDERS) {
            return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                              "more than the limit of %d colliders are within its reach", count);
        }
        cloth->passages.items[count] = passage;
        cloth->solids.items[count++] = swept;
    }
    for (int index = 0; index < count; index++) {
        divide_passage(&cloth->passages.items[index], input->substeps,
                       cloth->solids.items + count + index, count);
    }
    tick->solid_count = count;
    tick->swept = cloth->solids.items;
    tick->solids = cloth->solids.items + count;
    return true;
}
