// Vectors, rotations and transforms, judged by what they do to points.
#include "support.h"

enum { SAMPLES = 2000 };

static const ScrimVec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static uint64_t seed = 1;

static ScrimVec3 random_vector(float low, float high) {
    float x = random_between(&seed, low, high), y = random_between(&seed, low, high);
    return scrim_vec3(x, y, random_between(&seed, low, high));
}

static ScrimVec3 random_direction(void) {
    return scrim_vec3_normalize(random_vector(-1, 1), X);
}

static ScrimQuat random_rotation(void) {
    ScrimVec3 axis = random_direction();
    return scrim_quat_from_axis(axis, random_between(&seed, -7, 7));
}

/// Half of them are mirrored.
static ScrimTransform random_transform(void) {
    ScrimTransform transform = {.position = random_vector(-3, 3)};
    transform.rotation = random_rotation();
    transform.scale = random_vector(0.3f, 3);
    transform.scale.y *= transform.position.x < 0 ? -1 : 1;
    return transform;
}

/// A direction from a ten-millionth to a tenth of a radian away.
static ScrimVec3 nudged(ScrimVec3 direction) {
    float distance = powf(10, random_between(&seed, -7, -1));
    return scrim_vec3_normalize(scrim_vec3_add_scaled(direction, random_direction(), distance), X);
}

static void assert_same_turn(ScrimQuat got, ScrimQuat want) {
    assert_vec3_near(scrim_quat_rotate(got, X), scrim_quat_rotate(want, X), 3e-6);
    assert_vec3_near(scrim_quat_rotate(got, Y), scrim_quat_rotate(want, Y), 3e-6);
}

TEST(a_turn_about_an_axis_follows_rodrigues) {
    assert_vec3_near(scrim_vec3_cross(X, Y), Z, 0);
    for (int sample = 0; sample < SAMPLES; sample++) {
        ScrimVec3 axis = random_direction(), point = random_direction();
        float angle = random_between(&seed, -7, 7);
        ScrimVec3 want = scrim_vec3_scale(point, cosf(angle));
        want = scrim_vec3_add_scaled(want, scrim_vec3_cross(axis, point), sinf(angle));
        want = scrim_vec3_add_scaled(want, axis, scrim_vec3_dot(axis, point) * (1 - cosf(angle)));
        assert_vec3_near(scrim_quat_rotate(scrim_quat_from_axis(axis, angle), point), want, 2e-6);
    }
}

TEST(rotations_compose_and_invert) {
    for (int sample = 0; sample < SAMPLES; sample++) {
        ScrimQuat a = random_rotation(), b = random_rotation();
        ScrimVec3 point = random_direction();
        assert_vec3_near(scrim_quat_rotate(scrim_quat_multiply(a, b), point),
                         scrim_quat_rotate(a, scrim_quat_rotate(b, point)), 3e-6);
        assert_same_turn(scrim_quat_multiply(a, scrim_quat_inverse(a)), SCRIM_QUAT_IDENTITY);
    }
}

TEST(euler_angles_roll_then_pitch_then_yaw) {
    ScrimQuat rotation = scrim_quat_from_euler((ScrimDouble3){30, 90, 90});
    assert_vec3_near(scrim_quat_rotate(rotation, Z), scrim_vec3(sqrtf(0.75f), -0.5f, 0), 1e-6);
    assert_vec3_near(scrim_quat_rotate(rotation, X), scrim_vec3(0.5f, sqrtf(0.75f), 0), 1e-6);
}

TEST(the_turn_between_directions_is_shortest_even_when_they_are_opposed) {
    for (int sample = 0; sample < SAMPLES; sample++) {
        ScrimVec3 from = random_direction(), back = scrim_vec3_scale(from, -1);
        const ScrimVec3 ends[] = {random_direction(), from, back, nudged(back)};
        for (int end = 0; end < SCRIM_COUNT(ends); end++) {
            ScrimQuat turn = scrim_quat_between(from, ends[end]);
            assert_vec3_near(scrim_quat_rotate(turn, from), ends[end], 1e-5);
            assert_near(scrim_vec3_dot(scrim_vec3(turn.x, turn.y, turn.z), from), 0, 1e-5);
        }
    }
}

TEST(facing_looks_forward_even_when_that_is_up) {
    for (int sample = 0; sample < SAMPLES; sample++) {
        ScrimQuat want = random_rotation();
        ScrimVec3 forward = scrim_quat_rotate(want, Z);
        ScrimVec3 up = scrim_vec3_add(scrim_quat_rotate(want, Y), forward);
        assert_same_turn(scrim_quat_facing(scrim_vec3_scale(forward, 5), up), want);
        ScrimQuat steep = scrim_quat_facing(forward, nudged(forward));
        assert_vec3_near(scrim_quat_rotate(steep, Z), forward, 3e-6);
    }
}

TEST(facing_straight_up_or_down_is_a_pure_pitch) {
    assert_same_turn(scrim_quat_facing(Y, Y), scrim_quat_from_axis(X, -SCRIM_PI / 2));
    assert_same_turn(scrim_quat_facing(scrim_vec3(0, -1, 0), Y),
                     scrim_quat_from_axis(X, SCRIM_PI / 2));
}

TEST(slerp_takes_the_short_way_at_an_even_speed) {
    for (int sample = 0; sample < SAMPLES; sample++) {
        ScrimQuat from = random_rotation();
        ScrimVec3 axis = random_direction();
        float angle = 3.1f * powf(10, random_between(&seed, -4, 0));
        float share = random_between(&seed, 0, 1);
        // A whole turn more is the same rotation, with the other sign.
        ScrimQuat whole = scrim_quat_from_axis(axis, angle + (sample % 2) * 2 * SCRIM_PI);
        assert_same_turn(scrim_quat_slerp(from, scrim_quat_multiply(whole, from), share),
                         scrim_quat_multiply(scrim_quat_from_axis(axis, angle * share), from));
    }
}

TEST(what_has_no_direction_falls_back) {
    ScrimVec3 zero = {0};
    assert_vec3_near(scrim_vec3_normalize(zero, Y), Y, 0);
    assert_near(scrim_quat_normalize((ScrimQuat){0}).w, 1, 0);
    assert_same_turn(scrim_basis_rotation((ScrimBasis){0}), SCRIM_QUAT_IDENTITY);
    assert_vec3_near(scrim_basis_inverse((ScrimBasis){Y, Y, Z}).x, X, 0);
    ScrimQuat rotation = random_rotation();
    const ScrimVec3 flat[] = {{0, 1, 2}, {1, 0, 2}, {1, 2, 0}};
    for (int axis = 0; axis < SCRIM_COUNT(flat); axis++) {
        assert_same_turn(scrim_basis_rotation(scrim_basis_make(rotation, flat[axis])), rotation);
        assert_near(scrim_vec3_dot(scrim_vec3_perpendicular(flat[axis]), flat[axis]), 0, 1e-6);
    }
}

TEST(a_transform_scales_then_turns_then_moves_and_survives_a_round_trip) {
    for (int sample = 0; sample < SAMPLES; sample++) {
        ScrimTransform transform = random_transform();
        ScrimVec3 point = random_direction();
        ScrimVec3 scaled = scrim_vec3_multiply(point, transform.scale);
        ScrimVec3 want =
            scrim_vec3_add(scrim_quat_rotate(transform.rotation, scaled), transform.position);
        ScrimAffine affine = scrim_affine_from_transform(transform);
        ScrimAffine again = scrim_affine_from_transform(scrim_transform_from_affine(affine));
        assert_vec3_near(scrim_affine_apply(affine, point), want, 1e-5);
        assert_vec3_near(scrim_affine_apply(again, point), want, 3e-5);
        assert_vec3_near(scrim_affine_apply(scrim_affine_inverse(affine), want), point, 3e-5);
    }
}

TEST(transforms_blend_part_by_part) {
    ScrimTransform to = {{4, 0, 0}, scrim_quat_from_axis(Y, 2), {5, 1, 1}};
    ScrimTransform blend = scrim_transform_blend(SCRIM_TRANSFORM_IDENTITY, to, 0.25f);
    assert_vec3_near(blend.position, X, 0);
    assert_same_turn(blend.rotation, scrim_quat_from_axis(Y, 0.5));
    assert_vec3_near(blend.scale, scrim_vec3(2, 1, 1), 0);
}

TEST(chains_keep_their_precision_far_from_the_origin) {
    const ScrimDouble3 far = {5e6, -5e6, 5e6};
    for (int sample = 0; sample < SAMPLES; sample++) {
        ScrimAffine parent = scrim_affine_from_transform(random_transform());
        ScrimAffine child = scrim_affine_from_transform(random_transform());
        ScrimVec3 point = random_direction();
        ScrimVec3 want = scrim_affine_apply(parent, scrim_affine_apply(child, point));
        assert_vec3_near(scrim_affine_apply(scrim_affine_multiply(parent, child), point), want,
                         1e-5);
        ScrimPlace place = {parent.basis, scrim_double3_offset(far, parent.origin)};
        ScrimAffine near = scrim_place_relative(scrim_place_multiply(place, child), far);
        assert_vec3_near(scrim_affine_apply(near, point), want, 1e-5);
    }
}

TEST(moved_bounds_are_those_of_the_moved_corners) {
    assert_true(
        scrim_bounds_is_empty(scrim_affine_bounds(SCRIM_AFFINE_IDENTITY, scrim_bounds_empty())));
    for (int sample = 0; sample < SAMPLES; sample++) {
        ScrimAffine affine = scrim_affine_from_transform(random_transform());
        ScrimVec3 low = random_vector(-2, 0), high = random_vector(0, 2);
        ScrimBounds want = scrim_bounds_empty();
        for (int corner = 0; corner < 8; corner++) {
            ScrimVec3 point = {corner & 1 ? low.x : high.x, corner & 2 ? low.y : high.y,
                               corner & 4 ? low.z : high.z};
            want = scrim_bounds_include(want, scrim_affine_apply(affine, point));
        }
        ScrimBounds got = scrim_affine_bounds(affine, (ScrimBounds){low, high});
        assert_vec3_near(got.low, want.low, 1e-5);
        assert_vec3_near(got.high, want.high, 1e-5);
    }
}

static bool jumps(double metres, double degrees) {
    ScrimQuat turn = scrim_quat_from_euler((ScrimDouble3){0, degrees, 0});
    ScrimPlace after = {scrim_basis_make(turn, scrim_vec3(2, 2, 2)), {metres, 0, 0}};
    return scrim_place_jumped(SCRIM_PLACE_IDENTITY, after);
}

TEST(a_jump_is_over_a_metre_or_a_right_angle) {
    assert_false(jumps(1, 90));
    assert_false(jumps(0, 350));
    assert_true(jumps(1.01, 0));
    assert_true(jumps(0, -90.1));
    assert_true(jumps(0, 180));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_about_an_axis_follows_rodrigues),
        cmocka_unit_test(rotations_compose_and_invert),
        cmocka_unit_test(euler_angles_roll_then_pitch_then_yaw),
        cmocka_unit_test(the_turn_between_directions_is_shortest_even_when_they_are_opposed),
        cmocka_unit_test(facing_looks_forward_even_when_that_is_up),
        cmocka_unit_test(facing_straight_up_or_down_is_a_pure_pitch),
        cmocka_unit_test(slerp_takes_the_short_way_at_an_even_speed),
        cmocka_unit_test(what_has_no_direction_falls_back),
        cmocka_unit_test(a_transform_scales_then_turns_then_moves_and_survives_a_round_trip),
        cmocka_unit_test(transforms_blend_part_by_part),
        cmocka_unit_test(chains_keep_their_precision_far_from_the_origin),
        cmocka_unit_test(moved_bounds_are_those_of_the_moved_corners),
        cmocka_unit_test(a_jump_is_over_a_metre_or_a_right_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
