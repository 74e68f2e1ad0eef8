#include "specimen.h"

enum { HULL_POINTS = 6 };

int random_below(Maker *maker, int count) {
    return (int)random_between(&maker->seed, 0, 1e6f) % count;
}

static float random_length(Maker *maker, float low, float high) {
    float length = random_between(&maker->seed, low, high);
    return (maker->is_on_grid ? roundf(2 * length) / 2 : length) * maker->size;
}

ScrimVec3 random_vector(Maker *maker, float sizes) {
    float x = random_length(maker, -sizes, sizes), y = random_length(maker, -sizes, sizes);
    return scrim_vec3(x, y, random_length(maker, -sizes, sizes));
}

Point random_direction(Maker *maker) {
    Point direction = point_of(random_vector(maker, 0.6f));
    double length = length_of(direction);
    return length > 0 ? scaled(direction, 1 / length) : random_direction(maker);
}

ScrimQuat random_rotation(Maker *maker) {
    ScrimVec3 axis = scrim_vec3_from_double3(random_direction(maker));
    bool is_turned = !maker->is_on_grid && random_below(maker, 4) > 0;
    return scrim_quat_from_axis(axis, is_turned ? random_between(&maker->seed, -3, 3) : 0);
}

/// Is sometimes zero.
static float random_extent(Maker *maker, float high) {
    return random_below(maker, 8) == 0 ? 0 : random_length(maker, 0.1f, high);
}

static ScrimVec3 random_scale(Maker *maker) {
    static const float FACTORS[] = {1, 1, 1, 2, 0.5f, -1, -2};
    float x = FACTORS[random_below(maker, 7)], y = FACTORS[random_below(maker, 7)];
    return scrim_vec3(x, y, FACTORS[random_below(maker, 7)]);
}

static void add_facet(Figure *figure, ScrimVec3 a, ScrimVec3 b, ScrimVec3 c) {
    require(figure->count < MOST_FACETS);
    figure->facets[figure->count++] = (Facet){{point_of(a), point_of(b), point_of(c)}};
}

static void make_box(Figure *figure, ScrimVec3 size) {
    static const int SIDES[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    for (int side = 0; side < 6; side++) {
        ScrimVec3 at[4];
        for (int corner = 0; corner < 4; corner++) {
            int bits = SIDES[side][corner];
            at[corner] = scrim_vec3_multiply(
                size, scrim_vec3((bits & 1) - 0.5f, (bits >> 1 & 1) - 0.5f, (bits >> 2) - 0.5f));
        }
        add_facet(figure, at[0], at[1], at[2]);
        add_facet(figure, at[0], at[2], at[3]);
    }
    figure->is_closed = size.x > 0 && size.y > 0 && size.z > 0;
}

/// Three points are a face if no other lies on one side of them.
static void try_face(Figure *figure, const ScrimVec3 *points, int a, int b, int c) {
    Facet facet = {{point_of(points[a]), point_of(points[b]), point_of(points[c])}};
    bool has_above = false, has_below = false;
    for (int index = 0; index < HULL_POINTS; index++) {
        Point offset = add(point_of(points[index]), facet.corners[0], -1);
        Point normal = facet_normal(&facet);
        double height = inner(normal, offset), zero = 1e-12 * length_of(normal) * length_of(offset);
        has_above |= height > zero;
        has_below |= height < -zero;
    }
    figure->is_closed |= has_above || has_below;
    if (!has_above || !has_below) {
        add_facet(figure, points[a], points[has_above ? c : b], points[has_above ? b : c]);
    }
}

static const ScrimGeometry *make_hull(Maker *maker, Figure *figure) {
    static const ScrimVec3 SQUASHES[] = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1},    {1, 1, 1},
                                         {1, 0, 1}, {0, 0, 1}, {0, 0, 0}, {1, 1, 1e-3f}};
    ScrimVec3 points[HULL_POINTS];
    ScrimVec3 squash = SQUASHES[random_below(maker, SCRIM_COUNT(SQUASHES) - maker->is_on_grid)];
    for (int index = 0; index < HULL_POINTS; index++) {
        points[index] = scrim_vec3_multiply(random_vector(maker, 1), squash);
        for (int a = 0; a < index; a++) {
            points[index] = random_below(maker, 30) == 0 ? points[a] : points[index];
        }
    }
    for (int a = 0; a < HULL_POINTS; a++) {
        for (int b = a + 1; b < HULL_POINTS; b++) {
            for (int c = b + 1; c < HULL_POINTS; c++) {
                try_face(figure, points, a, b, c);
            }
        }
    }
    return scrim_geometry_hull(points, HULL_POINTS, &maker->arena, &(ScrimError){0});
}

/// A star: two tips, and a ring of points that are near and far in turn.
static void make_star(Maker *maker, Figure *figure) {
    static const ScrimVec3 RING[] = {{1, 0, 0},  {0.25f, 0, -0.25f}, {0, 0, -1},
                                     {-1, 0, 0}, {-0.25f, 0, 0.25f}, {0, 0, 1}};
    ScrimVec3 top = {0, random_length(maker, 0.5f, 1.5f), 0};
    ScrimVec3 bottom = {0, -random_length(maker, 0.5f, 1.5f), 0};
    float width = random_length(maker, 1, 2);
    for (int index = 0; index < 6; index++) {
        ScrimVec3 a = scrim_vec3_scale(RING[index], width);
        ScrimVec3 b = scrim_vec3_scale(RING[(index + 1) % 6], width);
        add_facet(figure, a, b, top);
        add_facet(figure, b, a, bottom);
    }
    figure->is_closed = true;
}

/// A strip of triangles, of which some are slivers or have no area.
static void make_strip(Maker *maker, Figure *figure) {
    ScrimVec3 a = random_vector(maker, 1), b = random_vector(maker, 1);
    for (int index = 0; index < 10; index++) {
        ScrimVec3 c = random_vector(maker, 1);
        if (index > 0 && random_below(maker, 4) == 0) {
            c = scrim_vec3_add_scaled(scrim_vec3_lerp(a, b, 0.5f), c,
                                      maker->is_on_grid ? 0 : 1e-6f);
        }
        add_facet(figure, a, b, c);
        a = b;
        b = c;
    }
}

static const ScrimGeometry *make_mesh(Maker *maker, Figure *figure, bool is_closed) {
    ScrimVec3 points[3 * MOST_FACETS];
    ScrimTriangle triangles[MOST_FACETS];
    (is_closed ? make_star : make_strip)(maker, figure);
    for (int index = 0; index < 3 * figure->count; index++) {
        points[index] = scrim_vec3_from_double3(figure->facets[index / 3].corners[index % 3]);
        triangles[index / 3].corners[index % 3] = index;
    }
    figure->is_convex = false;
    return scrim_geometry_mesh(points, 3 * figure->count, triangles, figure->count, &maker->arena,
                               &(ScrimError){0});
}

static ScrimShape make_shape(Maker *maker, int kind, Figure *figure) {
    ScrimShape shape = {.kind = kind == OPEN_MESH ? SCRIM_SHAPE_MESH : kind, .scale = {1, 1, 1}};
    if (kind == SCRIM_SHAPE_BOX) {
        float x = random_extent(maker, 3), y = random_extent(maker, 3);
        shape.size = scrim_vec3(x, y, random_extent(maker, 3));
        make_box(figure, shape.size);
    } else if (kind >= SCRIM_SHAPE_CONVEX) {
        shape.geometry = kind == SCRIM_SHAPE_CONVEX ? make_hull(maker, figure)
                                                    : make_mesh(maker, figure, kind != OPEN_MESH);
        require(shape.geometry);
        shape.scale = random_scale(maker);
    } else if (kind == SCRIM_SHAPE_PLANE) {
        shape.normal = maker->is_on_grid ? scrim_vec3(0, random_below(maker, 2) ? 1 : -1, 0)
                                         : scrim_vec3_from_double3(random_direction(maker));
        figure->is_plane = true;
        figure->count = 1;
    } else {
        figure->radius = shape.radius = random_extent(maker, 1);
        if (kind == SCRIM_SHAPE_CAPSULE) {
            shape.from = random_vector(maker, 1);
            shape.to = random_below(maker, 8) == 0 ? shape.from : random_vector(maker, 1);
        }
        add_facet(figure, shape.from, shape.to, shape.to);
    }
    return shape;
}

static Point rotated(ScrimQuat rotation, Point point) {
    Point axis = {rotation.x, rotation.y, rotation.z};
    double w = rotation.w, whole = inner(axis, axis) + w * w;
    return add(point, outer(axis, add(outer(axis, point), point, w)), 2 / whole);
}

Specimen random_specimen(Maker *maker, int kind, float spread) {
    Specimen specimen = {.figure.is_convex = true};
    Figure *figure = &specimen.figure;
    ScrimShape shape = make_shape(maker, kind, figure);
    Point position = point_of(random_vector(maker, spread));
    ScrimQuat rotation = random_rotation(maker);
    specimen.solid = (ScrimSolid){shape, add(maker->origin, position, 1), rotation};
    figure->normal = rotated(rotation, point_of(shape.normal));
    for (int index = 0; index < 3 * figure->count; index++) {
        Point *at = &figure->facets[index / 3].corners[index % 3];
        Point own = {at->x * shape.scale.x, at->y * shape.scale.y, at->z * shape.scale.z};
        *at = add(position, rotated(rotation, own), 1);
    }
    return specimen;
}

ScrimWorld *new_world(void) {
    ScrimWorld *world = scrim_world_create(&(ScrimError){0});
    require(world);
    return world;
}

ScrimCollider add_collider(ScrimWorld *world, ScrimColliderDefinition definition) {
    ScrimCollider collider;
    require(scrim_world_add(world, &definition, &collider, &(ScrimError){0}));
    return collider;
}

void assert_same_hit(const ScrimHit *hit, const ScrimHit *other) {
    assert_int_equal(hit->tag, other->tag);
    assert_int_equal(hit->triangle, other->triangle);
    assert_near(hit->distance, other->distance, 0);
    assert_near(length_of(add(hit->point, other->point, -1)), 0, 0);
    assert_vec3_near(hit->normal, other->normal, 0);
}
