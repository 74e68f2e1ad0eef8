// What a face has that a mesh has not. It leaves out the triangles that cannot be seen from
// outside, such as the backs of the eyes and the inside of the mouth, since hair that met those
// would be held within the head. And a cube map gives its skin in any direction from its centre.
#include "surfaces/mesh.h"

enum { CUBE_CELLS = 6 * CUBE_SIDE * CUBE_SIDE, GLANCES = 6 };

static ScrimDouble3 widened(ScrimVec3 vector) {
    return (ScrimDouble3){vector.x, vector.y, vector.z};
}

static ScrimWorld *make_world(const ScrimGeometry *geometry, ScrimError *error) {
    ScrimWorld *world = scrim_world_create(error);
    ScrimColliderDefinition definition = {
        .solid.shape = {.kind = SCRIM_SHAPE_MESH, .geometry = geometry}};
    ScrimCollider collider;
    if (world && !scrim_world_add(world, &definition, &collider, error)) {
        scrim_world_destroy(world);
        return NULL;
    }
    return world;
}

/// Whether a ray gets away from the triangle's front: straight out from the centre, along the
/// normal, or slanting to any side. It must not leave through the opening of the neck.
static bool is_seen(const ScrimWorld *world, const ScrimGeometry *geometry, int triangle,
                    ScrimVec3 centre) {
    const int *corners = geometry->triangles[triangle].corners;
    ScrimVec3 a = geometry->points[corners[0]], b = geometry->points[corners[1]];
    ScrimVec3 c = geometry->points[corners[2]], none = {0, 0, 0};
    ScrimVec3 normal = scrim_vec3_normalize(
        scrim_vec3_cross(scrim_vec3_subtract(b, a), scrim_vec3_subtract(c, a)), none);
    ScrimVec3 middle = scrim_vec3_lerp(scrim_vec3_lerp(a, b, 0.5f), c, 1.0f / 3);
    ScrimVec3 outward = scrim_vec3_normalize(scrim_vec3_subtract(middle, centre), normal);
    ScrimVec3 across = scrim_vec3_perpendicular(normal), along = scrim_vec3_cross(normal, across);
    ScrimVec3 ways[GLANCES + 2] = {outward, normal};
    for (int glance = 0; glance < GLANCES; glance++) {
        double angle = 2 * SCRIM_PI * glance / GLANCES;
        ScrimVec3 way = scrim_vec3_add_scaled(normal, across, 2 * (float)scrim_cos(angle));
        ways[glance + 2] = scrim_vec3_add_scaled(way, along, 2 * (float)scrim_sin(angle));
    }
    float lift = 1e-4f * longest_side(geometry->bounds);
    ScrimRay ray = {.origin = widened(scrim_vec3_add_scaled(middle, normal, lift)),
                    .distance = INFINITY};
    for (int index = 0; index < SCRIM_COUNT(ways); index++) {
        ray.direction = widened(ways[index]);
        bool heads_out =
            scrim_vec3_dot(ways[index], outward) > -0.3f * scrim_vec3_length(ways[index]);
        if (scrim_vec3_dot(ways[index], normal) > 0 && heads_out &&
            !scrim_world_raycast_any(world, &ray, NULL)) {
            return true;
        }
    }
    return false;
}

bool scrim_surface_find_hidden(const ScrimGeometry *geometry, ScrimVec3 centre, bool *hidden,
                               ScrimError *error) {
    // A ray does not hit a closed mesh from within, but it hits an open one from both sides.
    ScrimGeometry open = *geometry;
    open.is_closed = false;
    ScrimWorld *world = make_world(&open, error);
    if (!world) {
        return false;
    }
    for (int triangle = 0; triangle < geometry->triangle_count; triangle++) {
        hidden[triangle] = !is_seen(world, geometry, triangle, centre);
    }
    scrim_world_destroy(world);
    return true;
}

/// A direction, as seen through one of the cube's six sides: z points at that side.
static ScrimVec3 through_side(int side, ScrimVec3 way) {
    float sign = side % 2 ? -1 : 1;
    return side < 2   ? scrim_vec3(way.y, way.z, sign * way.x)
           : side < 4 ? scrim_vec3(way.z, way.x, sign * way.y)
                      : scrim_vec3(way.x, way.y, sign * way.z);
}

static int column_of(float slope) {
    return (int)scrim_clamp((slope + 1) * (CUBE_SIDE / 2.0f), 0, CUBE_SIDE - 1);
}

static float slope_of(int column) {
    return ((float)column + 0.5f) * (2.0f / CUBE_SIDE) - 1;
}

/// Draws a triangle on a side, where it is farther from the centre than what is there.
static void draw(ScrimClothSurface *surface, int triangle, int side, const ScrimVec3 *corners,
                 float *depths) {
    ScrimVec3 a = through_side(side, corners[0]), b = through_side(side, corners[1]);
    ScrimVec3 c = through_side(side, corners[2]);
    int first_x = 0, last_x = CUBE_SIDE - 1, first_y = 0, last_y = CUBE_SIDE - 1;
    if (a.z <= 0 && b.z <= 0 && c.z <= 0) {
        return;
    }
    if (a.z > 0 && b.z > 0 && c.z > 0) {
        ScrimBounds box = scrim_bounds_include(
            bounds_between(scrim_vec3_scale(a, 1 / a.z), scrim_vec3_scale(b, 1 / b.z)),
            scrim_vec3_scale(c, 1 / c.z));
        first_x = column_of(box.low.x), last_x = column_of(box.high.x);
        first_y = column_of(box.low.y), last_y = column_of(box.high.y);
    }
    ScrimBasis planes = {scrim_vec3_cross(b, c), scrim_vec3_cross(c, a), scrim_vec3_cross(a, b)};
    float volume = scrim_vec3_dot(a, planes.x), sign = volume < 0 ? -1 : 1;
    for (int y = first_y; y <= last_y; y++) {
        for (int x = first_x; x <= last_x; x++) {
            ScrimVec3 way = scrim_vec3_scale(scrim_vec3(slope_of(x), slope_of(y), 1), sign);
            float u = scrim_vec3_dot(way, planes.x), v = scrim_vec3_dot(way, planes.y);
            float w = scrim_vec3_dot(way, planes.z), depth = fabsf(volume) / (u + v + w);
            int cell = (side * CUBE_SIDE + y) * CUBE_SIDE + x;
            if (u >= 0 && v >= 0 && w >= 0 && depth > depths[cell]) {
                depths[cell] = depth;
                surface->cube_map[cell] = triangle;
            }
        }
    }
}

bool scrim_surface_map_cube(ScrimClothSurface *surface) {
    float depths[CUBE_CELLS] = {0};
    surface->cube_map = SCRIM_NEW(&surface->arena, int, CUBE_CELLS);
    if (!surface->cube_map) {
        return false;
    }
    for (int cell = 0; cell < CUBE_CELLS; cell++) {
        surface->cube_map[cell] = NO_TRIANGLE;
    }
    for (int triangle = 0; triangle < surface->facet_count; triangle++) {
        ScrimVec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = scrim_vec3_subtract(
                surface->geometry->points[surface->facets[triangle].corners[corner]],
                surface->centre);
        }
        bool faces_out = scrim_vec3_dot(corners[0], scrim_vec3_cross(corners[1], corners[2])) > 0;
        for (int side = 0; faces_out && side < 6; side++) {
            draw(surface, triangle, side, corners, depths);
        }
    }
    return true;
}

int scrim_surface_look_up(const Moment *moment, ScrimVec3 point) {
    const ScrimClothSurface *surface = moment->surface;
    ScrimVec3 way = scrim_vec3_subtract(
        scrim_basis_apply(surface->unstretch, scrim_vec3_add(point, moment->pivot)),
        surface->centre);
    float x = fabsf(way.x), y = fabsf(way.y), z = fabsf(way.z);
    int side = x >= y && x >= z ? (way.x < 0) : y >= z ? 2 + (way.y < 0) : 4 + (way.z < 0);
    way = through_side(side, way);
    int row = side * CUBE_SIDE + column_of(way.y / way.z);
    return surface->cube_map[row * CUBE_SIDE + column_of(way.x / way.z)];
}
