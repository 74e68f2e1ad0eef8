// Hulls, and rays through the seams of a mesh.
#include "specimen.h"

static ScrimVec3 points[2 * SCRIM_HULL_MAX_CORNERS];

static const ScrimGeometry *hull_of_ball(Maker *maker, int count, ScrimError *error) {
    for (int index = 0; index < count; index++) {
        points[index] = maker->is_on_grid ? random_vector(maker, 1)
                                          : scrim_vec3_from_double3(random_direction(maker));
    }
    return scrim_geometry_hull(points, count, &maker->arena, error);
}

static Facet facet_of(const ScrimGeometry *geometry, int triangle) {
    const int *at = geometry->triangles[triangle].corners;
    const ScrimVec3 *own = geometry->points;
    return (Facet){{point_of(own[at[0]]), point_of(own[at[1]]), point_of(own[at[2]])}};
}

TEST(a_hull_is_closed_and_holds_every_point) {
    for (int trial = 0; trial < 40; trial++) {
        Maker maker = {.seed = trial, .size = 1, .is_on_grid = trial % 2};
        int count = 10 + 5 * trial;
        const ScrimGeometry *hull = hull_of_ball(&maker, count, &(ScrimError){0});
        require(hull && hull->is_closed && hull->triangle_count == 2 * hull->point_count - 4);
        for (int index = 0; index < count * hull->triangle_count; index++) {
            Facet facet = facet_of(hull, index / count);
            Point offset = add(point_of(points[index % count]), facet.corners[0], -1);
            assert_at_most(inner(facet_normal(&facet), offset), 1e-5);
        }
        scrim_arena_free(&maker.arena);
    }
}

TEST(a_geometry_that_is_wrong_or_too_large_is_refused) {
    Maker maker = {.size = 1};
    ScrimError error;
    assert_null(hull_of_ball(&maker, SCRIM_COUNT(points), &error));
    assert_contains(error.message, "over 4096 corners");
    assert_null(scrim_geometry_hull(points, SCRIM_HULL_MAX_POINTS + 1, &maker.arena, &error));
    assert_int_equal(error.code, SCRIM_ERROR_LIMIT);
    assert_null(
        scrim_geometry_mesh(points, 3, &(ScrimTriangle){{0, 1, 3}}, 1, &maker.arena, &error));
    assert_contains(error.message, "uses point 4");
    points[2].y = NAN;
    assert_null(scrim_geometry_hull(points, 5, &maker.arena, &error));
    assert_contains(error.message, "point 3");
    scrim_arena_free(&maker.arena);
}

TEST(no_ray_slips_through_an_edge_or_a_corner) {
    for (int trial = 0; trial < 8; trial++) {
        Maker maker = {.seed = trial, .size = 1, .is_on_grid = trial % 2};
        const ScrimGeometry *ball = hull_of_ball(&maker, 200, &(ScrimError){0});
        require(ball);
        ScrimWorld *world = new_world();
        add_collider(
            world, (ScrimColliderDefinition){.solid.shape = {SCRIM_SHAPE_MESH, .geometry = ball}});
        for (int index = 0; index < 12 * ball->triangle_count; index++) {
            Facet facet = facet_of(ball, index / 12);
            Point from = facet.corners[index % 3], to = facet.corners[(index + 1) % 3];
            Point seam = add(from, add(to, from, -1), index % 4 / 4.0);
            ScrimRay ray = {scaled(seam, 3), scaled(seam, -1), INFINITY};
            ScrimHit hit;
            require(scrim_world_raycast(world, &ray, NULL, &hit));
            assert_near(hit.distance, 2 * length_of(seam), 1e-6);
        }
        scrim_world_destroy(world);
        scrim_arena_free(&maker.arena);
    }
}

static bool build_hull(void *context, ScrimError *error) {
    (void)context;
    Maker maker = {.size = 1};
    bool is_built = hull_of_ball(&maker, 100, error);
    scrim_arena_free(&maker.arena);
    return is_built;
}

TEST(a_hull_reports_each_failed_allocation) {
    fail_each_allocation(build_hull, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hull_is_closed_and_holds_every_point),
        cmocka_unit_test(a_geometry_that_is_wrong_or_too_large_is_refused),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_corner),
        cmocka_unit_test(a_hull_reports_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
