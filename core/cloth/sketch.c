#include "easel.h"
#include "state.h"
#include "surfaces/mesh.h"

#include <scrim/cloth/sketch_tools.h>

enum { CIRCLE_SIDES = 24, PLANE_LINES = 5, WIND_SPACING = 4, MOST_WIND_STRANDS = 6 };

static const float WIND_SECONDS = 0.05f;
/// Metres, which follow the cloth's scale: how near a point is to touch, and its stroke's length.
static const float CONTACT_GAP = 0.002f, CONTACT_LENGTH = 0.03f;

/// From `first` toward `second`, which are as long as the radius, for this many of a circle's
/// sides.
static void arc(const Easel *easel, ScrimVec3 centre, ScrimVec3 first, ScrimVec3 second,
                int sides) {
    ScrimVec3 last = scrim_vec3_add(centre, first);
    for (int side = 1; side <= sides; side++) {
        double angle = 2 * SCRIM_PI * side / CIRCLE_SIDES;
        ScrimVec3 next = scrim_vec3_add_scaled(centre, first, (float)scrim_cos(angle));
        next = scrim_vec3_add_scaled(next, second, (float)scrim_sin(angle));
        draw_line(easel, last, next);
        last = next;
    }
}

static void draw_capsule(const Easel *easel, ScrimVec3 from, ScrimVec3 to, float radius) {
    ScrimVec3 axis = scrim_vec3_normalize(scrim_vec3_subtract(to, from), scrim_vec3(0, 1, 0));
    ScrimVec3 across[2] = {scrim_vec3_scale(scrim_vec3_perpendicular(axis), radius)};
    across[1] = scrim_vec3_cross(axis, across[0]);
    for (int index = 0; index < 2; index++) {
        ScrimVec3 side = across[index];
        arc(easel, index ? to : from, across[0], across[1], CIRCLE_SIDES);
        arc(easel, to, side, scrim_vec3_scale(axis, radius), CIRCLE_SIDES / 2);
        arc(easel, from, side, scrim_vec3_scale(axis, -radius), CIRCLE_SIDES / 2);
        draw_line(easel, scrim_vec3_add(from, side), scrim_vec3_add(to, side));
        draw_line(easel, scrim_vec3_subtract(from, side), scrim_vec3_subtract(to, side));
    }
}

static ScrimVec3 corner_of(ScrimVec3 size, int corner) {
    return scrim_vec3_multiply(size,
                               scrim_vec3(corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f,
                                          corner & 4 ? 0.5f : -0.5f));
}

static void draw_box(const Easel *easel, ScrimVec3 size) {
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                draw_line(easel, corner_of(size, corner), corner_of(size, corner | bit));
            }
        }
    }
}

/// A grid beneath `above`.
static void draw_plane(const Easel *easel, ScrimVec3 normal, ScrimVec3 above, float reach) {
    ScrimVec3 centre = scrim_vec3_add_scaled(above, normal, -scrim_vec3_dot(above, normal));
    ScrimVec3 ways[2] = {scrim_vec3_scale(scrim_vec3_perpendicular(normal), reach)};
    ways[1] = scrim_vec3_cross(normal, ways[0]);
    for (int index = 0; index < 2 * PLANE_LINES; index++) {
        int step = index / 2;
        ScrimVec3 middle =
            scrim_vec3_add_scaled(centre, ways[index % 2], 2.0f * step / (PLANE_LINES - 1) - 1);
        draw_line(easel, scrim_vec3_subtract(middle, ways[1 - index % 2]),
                  scrim_vec3_add(middle, ways[1 - index % 2]));
    }
}

static void draw_surface(ScrimPen pen, const ScrimClothSurface *surface) {
    Easel easel = {pen, surface->to.frame};
    for (int index = 0; !surface->is_absent && index < 3 * surface->facet_count; index++) {
        const Facet *facet = &surface->facets[index / 3];
        if (facet->neighbours[index % 3] < index / 3) {
            draw_line(&easel, surface->to.points[facet->corners[index % 3]],
                      surface->to.points[facet->corners[next_corner(index % 3)]]);
        }
    }
}

static ScrimVec3 within(ScrimDouble3 origin, ScrimQuat rotation, ScrimDouble3 point) {
    return scrim_quat_rotate(scrim_quat_inverse(rotation), scrim_double3_relative(point, origin));
}

static void draw_geometry(const Easel *easel, const ScrimShape *shape) {
    const ScrimGeometry *geometry = shape->geometry;
    for (int index = 0; index < 3 * geometry->triangle_count; index++) {
        const int *corners = geometry->triangles[index / 3].corners;
        int from = corners[index % 3], to = corners[next_corner(index % 3)];
        // In a closed one, each edge also runs the other way.
        if (from < to || !geometry->is_closed) {
            draw_line(easel, scrim_vec3_multiply(geometry->points[from], shape->scale),
                      scrim_vec3_multiply(geometry->points[to], shape->scale));
        }
    }
}

void scrim_easel_shape(const Easel *easel, const ScrimShape *shape, ScrimVec3 near, float reach) {
    if (shape->kind >= SCRIM_SHAPE_CONVEX) {
        ScrimShape sized = scrim_shape_scaled(*shape, scrim_vec3(1, 1, 1));
        draw_geometry(easel, &sized);
    } else if (shape->kind == SCRIM_SHAPE_BOX) {
        draw_box(easel, shape->size);
    } else if (shape->kind == SCRIM_SHAPE_PLANE) {
        draw_plane(easel, shape->normal, near, reach);
    } else if (shape->kind == SCRIM_SHAPE_CAPSULE) {
        draw_capsule(easel, shape->from, shape->to, shape->radius);
    } else {
        draw_capsule(easel, (ScrimVec3){0}, (ScrimVec3){0}, shape->radius);
    }
}

void scrim_easel_arrow(const Easel *easel, ScrimVec3 from, ScrimVec3 to, float head) {
    ScrimVec3 way = scrim_vec3_normalize(scrim_vec3_subtract(to, from), scrim_vec3(0, 1, 0));
    ScrimVec3 base = scrim_vec3_add_scaled(to, way, -head);
    ScrimVec3 across[2] = {scrim_vec3_perpendicular(way)};
    across[1] = scrim_vec3_cross(way, across[0]);
    draw_line(easel, from, to);
    // Four barbs, so that it shows from any side.
    for (int barb = 0; barb < 4; barb++) {
        draw_line(
            easel, to,
            scrim_vec3_add_scaled(base, across[barb / 2], (barb % 2 ? 0.35f : -0.35f) * head));
    }
}

void scrim_pen_arrow(ScrimPen pen, ScrimDouble3 from, ScrimVec3 way, float head_share) {
    scrim_easel_arrow(&(Easel){pen, {SCRIM_BASIS_IDENTITY, from}}, (ScrimVec3){0}, way,
                      head_share * scrim_vec3_length(way));
}

void scrim_pen_circle(ScrimPen pen, ScrimDouble3 centre, ScrimVec3 unit_axis, float radius) {
    ScrimVec3 first = scrim_vec3_scale(scrim_vec3_perpendicular(unit_axis), radius);
    arc(&(Easel){pen, {SCRIM_BASIS_IDENTITY, centre}}, (ScrimVec3){0}, first,
        scrim_vec3_cross(unit_axis, first), CIRCLE_SIDES);
}

const ScrimClothCollider *scrim_cloth_met_colliders(const ScrimCloth *cloth, int *count) {
    *count = cloth->colliders.count;
    return cloth->colliders.items;
}

void scrim_cloth_sketch_collider(const ScrimClothCollider *collider, ScrimDouble3 near, float reach,
                                 ScrimPen pen) {
    if (collider->surface) {
        draw_surface(pen, collider->surface);
        return;
    }
    Easel easel = {pen,
                   {scrim_basis_make(collider->rotation, scrim_vec3(1, 1, 1)), collider->position}};
    scrim_easel_shape(&easel, &collider->shape,
                      within(collider->position, collider->rotation, near), reach);
}

static void draw_air(const ScrimCloth *cloth, const Easel *easel, ScrimVec3 position) {
    ScrimVec3 way = scrim_vec3_scale(scrim_cloth_air_at(cloth, position), WIND_SECONDS);
    float length = scrim_vec3_length(way);
    if (length > 0) {
        scrim_easel_arrow(easel, position, scrim_vec3_add(position, way), length / 14);
    }
}

/// The way out of the collider, if the point is within `range` of it; or else zero.
static ScrimVec3 contact_normal(const ScrimClothCollider *collider, ScrimDouble3 point,
                                float range) {
    const ScrimClothSurface *surface = collider->surface;
    const ScrimVec3 none = {0};
    if (surface && surface->is_absent) {
        return none;
    }
    if (surface) {
        const Posture *posture = &surface->to;
        ScrimVec3 own = scrim_vec3_scale(within(posture->frame.origin, posture->rotation, point),
                                         1 / posture->scale);
        Spot spot = scrim_surface_nearest(&(Moment){surface, own, 0}, none, range / posture->scale,
                                          (Spot){.triangle = NO_TRIANGLE, .squared = INFINITY});
        bool touches =
            spot.triangle != NO_TRIANGLE && sqrtf(spot.squared) * posture->scale <= range;
        return touches ? scrim_quat_rotate(posture->rotation, posture->normals[spot.triangle])
                       : none;
    }
    ScrimVec3 own = within(collider->position, collider->rotation, point);
    float distance = scrim_shape_distance(&collider->shape, own), step = range / 4;
    if (distance > range) {
        return none;
    }
    ScrimVec3 slope = {
        scrim_shape_distance(&collider->shape, scrim_vec3(own.x + step, own.y, own.z)) - distance,
        scrim_shape_distance(&collider->shape, scrim_vec3(own.x, own.y + step, own.z)) - distance,
        scrim_shape_distance(&collider->shape, scrim_vec3(own.x, own.y, own.z + step)) - distance};
    return scrim_quat_rotate(collider->rotation, scrim_vec3_normalize(slope, none));
}

static void draw_contacts(const ScrimCloth *cloth, const Easel *easel, int strand, int row) {
    ScrimVec3 position = scrim_cloth_position(cloth, strand, row);
    float range = *POINT_FIELD(cloth, strand, row, makeup.radius) + CONTACT_GAP * cloth->scale;
    for (int index = 0; index < cloth->colliders.count; index++) {
        ScrimVec3 normal = contact_normal(&cloth->colliders.items[index],
                                          scrim_place_apply(easel->place, position), range);
        if (scrim_vec3_length(normal) > 0) {
            draw_line(easel, position,
                      scrim_vec3_add_scaled(position, normal, CONTACT_LENGTH * cloth->scale));
        }
    }
}

static void draw_point(const ScrimCloth *cloth, ScrimStroke stroke, const Easel *easel, int strand,
                       int row) {
    ScrimVec3 position = scrim_cloth_position(cloth, strand, row);
    int next = scrim_cloth_neighbour(cloth, strand, row, 1);
    int spacing = (cloth->layout.strand_count - 1) / MOST_WIND_STRANDS + 1;
    bool has_arrow =
        (cloth->strands[strand].count - 1 - row) % WIND_SPACING == 0 &&
        cloth->strands[strand].number % (spacing > WIND_SPACING ? spacing : WIND_SPACING) == 0;
    if (stroke == SCRIM_STROKE_BONE && row > 0 && !is_torn(cloth, strand, row)) {
        draw_line(easel, scrim_cloth_position(cloth, strand, row - 1), position);
    } else if (stroke == SCRIM_STROKE_LINK && next != strand) {
        draw_line(easel, position, scrim_cloth_position(cloth, next, row));
    } else if (stroke == SCRIM_STROKE_WIND && has_arrow && cloth->winds.count > 0) {
        draw_air(cloth, easel, position);
    } else if (stroke == SCRIM_STROKE_CONTACT && row > 0) {
        draw_contacts(cloth, easel, strand, row);
    } else if (stroke == SCRIM_STROKE_PIN && row == 0) {
        draw_line(easel, position, position);
    }
}

void scrim_cloth_sketch(const ScrimCloth *cloth, ScrimStroke stroke, ScrimPen pen) {
    Easel easel = {pen, {SCRIM_BASIS_IDENTITY, cloth->anchor.origin}};
    for (int index = 0; stroke == SCRIM_STROKE_COLLIDER && index < cloth->colliders.count;
         index++) {
        scrim_cloth_sketch_collider(&cloth->colliders.items[index], cloth->anchor.origin,
                                    cloth->reach, pen);
    }
    for (int number = 0; number < cloth->layout.strand_count; number++) {
        for (int row = 0; row < cloth->strands[cloth->slots[number]].count; row++) {
            draw_point(cloth, stroke, &easel, cloth->slots[number], row);
        }
    }
}
