#include "body.h"

#include <stdlib.h>
#include <string.h>

Body *body_create(void) {
    Body *body = calloc(1, sizeof *body);
    require(body);
    body->pose.place = SCRIM_PLACE_IDENTITY;
    return body;
}

void body_destroy(Body *body) {
    scrim_cloth_surface_destroy(body->surface);
    scrim_arena_free(&body->arena);
    free(body);
}

void body_add_chart(Body *body, Chart *chart, int columns, int rows) {
    require(body->point_count + (columns + 1) * (rows + 1) <= BODY_POINTS &&
            body->triangle_count + 2 * columns * rows <= BODY_TRIANGLES);
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            int corner = body->point_count++, below = corner + columns + 1;
            body->points[corner] = chart((float)column / (float)columns, (float)row / (float)rows);
            if (row < rows && column < columns) {
                body->triangles[body->triangle_count++] =
                    (ScrimTriangle){{corner, below, corner + 1}};
                body->triangles[body->triangle_count++] =
                    (ScrimTriangle){{corner + 1, below, below + 1}};
            }
        }
    }
}

static void add_scaled_chart(Body *body, Chart *chart, int columns, int rows, ScrimVec3 origin,
                             ScrimVec3 size) {
    int first = body->point_count;
    body_add_chart(body, chart, columns, rows);
    for (int index = first; index < body->point_count; index++) {
        body->points[index] =
            scrim_vec3_add(origin, scrim_vec3_multiply(body->points[index], size));
    }
}

static ScrimVec3 square(float u, float v) {
    return scrim_vec3(u, 0, v);
}

void body_add_floor(Body *body, ScrimVec3 low, ScrimVec3 high, int columns, int rows) {
    add_scaled_chart(body, square, columns, rows, low, scrim_vec3_subtract(high, low));
}

/// The triangles at its poles have no area, as a model's often have.
static ScrimVec3 sphere(float u, float v) {
    double around = u == 1 ? 0 : 2 * SCRIM_PI * u, ring = v == 1 ? 0 : scrim_sin(SCRIM_PI * v);
    return scrim_vec3((float)(ring * scrim_sin(around)), (float)scrim_cos(SCRIM_PI * v),
                      (float)(ring * scrim_cos(around)));
}

void body_add_ball(Body *body, ScrimVec3 centre, float radius, int rings) {
    add_scaled_chart(body, sphere, 2 * rings, rings, centre, scrim_vec3(radius, radius, radius));
}

void body_place(Body *body, Rig *rig, const ScrimVec3 *centre) {
    ScrimError error;
    body->geometry = scrim_geometry_mesh(body->points, body->point_count, body->triangles,
                                         body->triangle_count, &body->arena, &error);
    require(body->geometry);
    body->point_count = body->geometry->point_count;
    memcpy(body->points, body->geometry->points, body->point_count * sizeof *body->points);
    body->surface = scrim_cloth_surface_create(body->geometry, centre, &error);
    require(body->surface && rig->input.collider_count < RIG_COLLIDERS);
    scrim_cloth_surface_pose(body->surface, &body->pose);
    int index = rig->input.collider_count++;
    rig->colliders[index] =
        (ScrimClothCollider){.id = (uint64_t)index + 1, .surface = body->surface};
}

ScrimClothMeasure body_run(Body *body, Rig *rig, ScrimVec3 velocity, int ticks) {
    ScrimVec3 step = scrim_vec3_scale(velocity, 1.0f / SCRIM_TICKS_PER_SECOND);
    ScrimClothMeasure worst = {0};
    for (int tick = 0; tick < ticks; tick++) {
        for (int index = 0; body->pose.points && index < body->point_count; index++) {
            body->points[index] = scrim_vec3_add(body->points[index], step);
        }
        if (!body->pose.points) {
            body->pose.place.origin = scrim_double3_offset(body->pose.place.origin, step);
        }
        scrim_cloth_surface_pose(body->surface, &body->pose);
        ScrimClothMeasure now = rig_worst(rig, 1);
        worst.penetration = scrim_max(worst.penetration, now.penetration);
        worst.speed = scrim_max(worst.speed, now.speed);
    }
    return worst;
}
