#include "support.h"

#include <scrim/animation/spline.h>

static ScrimArena arena;

static const ScrimSpline *through(const ScrimDouble3 *points, int count) {
    ScrimSpline *spline = scrim_spline_create(count, &arena);
    require(spline);
    scrim_spline_fit(spline, points, count);
    return spline;
}

static ScrimVec3 way_to(const ScrimSpline *spline, double share, ScrimDouble3 point) {
    return scrim_double3_relative(point, scrim_spline_at(spline, share).position);
}

TEST(it_passes_each_point_in_turn_in_equal_steps_along_its_heading) {
    enum { POINTS = 6, STEPS = 2000 };
    uint64_t seed = 1;
    for (int trial = 0; trial < 10; trial++) {
        ScrimDouble3 points[POINTS] = {{5000, 0, -7000}};
        for (int index = 1; index < POINTS; index++) {
            float size = random_between(&seed, 0.3f, 5), aside = random_between(&seed, -2, 2);
            ScrimVec3 way = {aside, random_between(&seed, -1, 1), 1};
            points[index] = scrim_double3_offset(points[index - 1], scrim_vec3_scale(way, size));
        }
        const ScrimSpline *spline = through(points, POINTS);
        float stride = scrim_vec3_length(way_to(spline, 1.0 / STEPS, points[0]));
        int passed = 1;
        for (int step = 1; step <= STEPS; step++) {
            ScrimDouble3 now = scrim_spline_at(spline, (double)step / STEPS).position;
            ScrimVec3 taken = way_to(spline, (step - 1.0) / STEPS, now);
            assert_near(scrim_vec3_length(taken) / stride, 1, 0.005);
            assert_vec3_near(scrim_vec3_scale(taken, 1 / stride),
                             scrim_spline_at(spline, (step - 0.5) / STEPS).heading, 0.03);
            passed +=
                passed < POINTS &&
                scrim_vec3_length(scrim_double3_relative(now, points[passed])) < stride * 0.51;
        }
        assert_int_equal(passed, POINTS);
        assert_near(scrim_vec3_length(way_to(spline, 1, points[POINTS - 1])), 0, 0);
    }
}

TEST(points_in_a_row_give_a_straight_line_however_uneven_or_repeated) {
    const ScrimDouble3 points[] = {{0, 0, 0}, {0.01, 0, 0}, {0.01, 0, 0}, {9, 0, 0}, {10, 0, 0}};
    const ScrimSpline *spline = through(points, SCRIM_COUNT(points));
    for (int step = 0; step <= 100; step++) {
        ScrimDouble3 wanted = {step / 10.0, 0, 0};
        assert_near(scrim_vec3_length(way_to(spline, step / 100.0, wanted)), 0, 1e-5);
    }
}

TEST(a_loop_of_points_on_a_circle_follows_it_with_no_corner) {
    ScrimDouble3 points[13];
    for (int index = 0; index < 13; index++) {
        points[index] = (ScrimDouble3){sin(index * SCRIM_PI / 6), 0, cos(index * SCRIM_PI / 6)};
    }
    const ScrimSpline *spline = through(points, 13);
    for (int step = 0; step <= 50; step++) {
        double angle = step * SCRIM_PI / 25;
        ScrimDouble3 wanted = {sin(angle), 0, cos(angle)};
        assert_near(scrim_vec3_length(way_to(spline, step / 50.0, wanted)), 0, 0.003);
        assert_vec3_near(scrim_spline_at(spline, step / 50.0).heading,
                         scrim_vec3((float)cos(angle), 0, (float)-sin(angle)), 0.02);
    }
}

TEST(it_may_turn_straight_back_or_go_nowhere) {
    const ScrimDouble3 points[] = {{0, 0, 0}, {0, 0, 2}, {0, 0, 0}, {0, 0, 0}};
    const ScrimSpline *spline = through(points, 3);
    for (int step = 0; step <= 40; step++) {
        ScrimSplinePoint point = scrim_spline_at(spline, step / 40.0);
        assert_near(point.position.z, 2 - fabs(step / 10.0 - 2), 1e-5);
        assert_near(fabsf(point.heading.z), 1, 1e-6);
    }
    ScrimSplinePoint still = scrim_spline_at(through(points + 2, 2), 0.5);
    assert_near(still.position.z, 0, 0);
    assert_vec3_near(still.heading, scrim_vec3(0, 0, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_passes_each_point_in_turn_in_equal_steps_along_its_heading),
        cmocka_unit_test(points_in_a_row_give_a_straight_line_however_uneven_or_repeated),
        cmocka_unit_test(a_loop_of_points_on_a_circle_follows_it_with_no_corner),
        cmocka_unit_test(it_may_turn_straight_back_or_go_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
