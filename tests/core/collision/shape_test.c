#include "support.h"

#include <scrim/collision.h>

static const ScrimShape SPHERE = {.kind = SCRIM_SHAPE_SPHERE, .radius = 2};
static const ScrimShape CAPSULE = {
    .kind = SCRIM_SHAPE_CAPSULE, .radius = 1, .from = {1, 0, 0}, .to = {1, 4, 0}};
static const ScrimShape BOX = {.kind = SCRIM_SHAPE_BOX, .size = {2, 4, 6}};
static const ScrimShape PLANE = {.kind = SCRIM_SHAPE_PLANE, .normal = {0.6f, 0.8f, 0}};

static float distance(ScrimShape shape, float x, float y, float z) {
    return scrim_shape_distance(&shape, scrim_vec3(x, y, z));
}

TEST(distances_are_to_the_nearest_feature_and_negative_inside) {
    assert_near(distance(SPHERE, 3, 0, 4), 3, 1e-6);
    assert_near(distance(SPHERE, 0, 0, 0), -2, 1e-6);
    assert_near(distance(CAPSULE, 1, 2, 3), 2, 1e-6);
    assert_near(distance(CAPSULE, 4, 8, 0), 4, 1e-6);
    assert_near(distance(CAPSULE, 1, -0.25f, 0), -0.75, 1e-6);
    assert_near(distance(BOX, 0, -5, 0), 3, 1e-6);
    assert_near(distance(BOX, 4, 6, 0), 5, 1e-6);
    assert_near(distance(BOX, -2, 4, -5), 3, 1e-6);
    assert_near(distance(BOX, 0, 0, 2.5f), -0.5, 1e-6);
    assert_near(distance(PLANE, -3, -4, 9), -5, 1e-6);
}

TEST(a_capsule_whose_ends_coincide_is_a_sphere) {
    ScrimShape ball = CAPSULE;
    ball.to = ball.from;
    assert_near(distance(ball, 1, 3, 4), 4, 1e-6);
}

/// A box and a plane scale exactly. A round shape must hold all that it stands for.
TEST(a_scaled_shape_holds_its_scaled_points) {
    const ScrimShape shapes[] = {SPHERE, CAPSULE, BOX, PLANE};
    uint64_t seed = 1;
    for (int trial = 0; trial < 4000; trial++) {
        ScrimShape shape = shapes[trial % 4];
        float values[6];
        for (int index = 0; index < 6; index++) {
            values[index] = random_between(&seed, -3, 3);
        }
        ScrimVec3 point = {values[0], values[1], values[2]};
        ScrimVec3 scale = {values[3], values[4], values[5]};
        ScrimShape scaled = scrim_shape_scaled(shape, scale);
        bool was_inside = scrim_shape_distance(&shape, point) < 0;
        bool is_inside = scrim_shape_distance(&scaled, scrim_vec3_multiply(point, scale)) < 0;
        assert_true(is_inside == was_inside || (is_inside && shape.radius > 0));
    }
}

TEST(a_radius_takes_the_largest_scale_and_a_normal_stays_a_unit) {
    assert_near(scrim_shape_scaled(SPHERE, scrim_vec3(1, -3, 2)).radius, 6, 0);
    assert_vec3_near(scrim_shape_scaled(PLANE, scrim_vec3(1, 0, 1)).normal, scrim_vec3(0, 1, 0),
                     1e-6);
    assert_vec3_near(scrim_shape_scaled(PLANE, scrim_vec3(0, 0, 0)).normal, PLANE.normal, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_are_to_the_nearest_feature_and_negative_inside),
        cmocka_unit_test(a_capsule_whose_ends_coincide_is_a_sphere),
        cmocka_unit_test(a_scaled_shape_holds_its_scaled_points),
        cmocka_unit_test(a_radius_takes_the_largest_scale_and_a_normal_stays_a_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
