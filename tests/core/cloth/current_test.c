// Winds that differ from place to place. tests/scripts/wind_test.lua compares their flow with
// theory.
#include "rig.h"

#include <scrim/cloth/sketch.h>

#include <stdlib.h>

static ScrimVec3 any_vector(uint64_t *seed, float size) {
    ScrimVec3 vector;
    vector.x = size * (float)(2 * scrim_random_next(seed) - 1);
    vector.y = size * (float)(2 * scrim_random_next(seed) - 1);
    vector.z = size * (float)(2 * scrim_random_next(seed) - 1);
    return vector;
}

static ScrimShape any_shape(ScrimShapeKind kind, uint64_t *seed, ScrimArena *arena) {
    ScrimError error;
    ScrimVec3 points[12];
    for (int index = 0; index < SCRIM_COUNT(points); index++) {
        points[index] = any_vector(seed, 0.3f);
    }
    ScrimShape shape = {.kind = kind,
                        .radius = 0.2f,
                        .from = points[0],
                        .to = points[1],
                        .size = {0.3f, 0.4f, 0.5f},
                        .normal = scrim_vec3_normalize(points[2], scrim_vec3(0, 1, 0)),
                        .scale = {-1, 1.5f, 1}};
    const ScrimGeometry *hull = scrim_geometry_hull(points, SCRIM_COUNT(points), arena, &error);
    require(hull);
    shape.geometry = kind == SCRIM_SHAPE_MESH
                         ? scrim_geometry_mesh(hull->points, hull->point_count, hull->triangles,
                                               hull->triangle_count, arena, &error)
                         : hull;
    return shape;
}

static void confine(ScrimWind *wind, ScrimShape shape, ScrimDouble3 position) {
    wind->is_confined = true;
    wind->shape = shape;
    wind->position = position;
    wind->rotation = SCRIM_QUAT_IDENTITY;
}

static uint64_t play_on(ScrimIsa isa, uint64_t seed, bool is_blown) {
    ScrimArena arena = {0};
    ScrimShapeKind kind = (ScrimShapeKind)(seed % 6);
    require(setenv("SCRIM_ISA", scrim_isa_name(isa), 1) == 0);
    Rig *rig = rig_create_random(&seed);
    rig->input.material.drag = EVEN(3);
    rig->input.wind_count = 0;
    ScrimWind *wind = rig_add_wind(rig, any_vector(&seed, 3), 0.5f);
    wind->swirl = any_vector(&seed, 3);
    wind->outward = -2;
    wind->gusts = wind->gust_period = 0.5f;
    wind->falloff = kind % 2 ? 0.1f : 0;
    confine(wind, any_shape(kind, &seed, &arena), (ScrimDouble3){0, -0.1, 0});
    rig->input.wind_count = is_blown;
    rig_start(rig, 0.1f);
    require(unsetenv("SCRIM_ISA") == 0);
    for (int tick = 0; tick < 20; tick++) {
        wind->position.x += 0.01;
        rig_stir(rig, &seed);
        rig_run(rig, 1);
    }
    uint64_t digest = scrim_cloth_hash(rig->cloth, 0);
    rig_destroy(rig);
    scrim_arena_free(&arena);
    return digest;
}

TEST(every_instruction_set_gives_the_same_bits_in_every_shape) {
    if (!scrim_isa_available(SCRIM_ISA_AVX2)) {
        skip();
    }
    int blown = 0;
    for (uint64_t seed = 0; seed < 36; seed++) {
        uint64_t digest = play_on(SCRIM_ISA_AVX2, seed, true);
        assert_int_equal(play_on(SCRIM_ISA_SCALAR, seed, true), digest);
        blown += play_on(SCRIM_ISA_AVX2, seed, false) != digest;
    }
    assert_at_least(blown, 33);
}

static Rig *create_curtain(void) {
    Rig *rig = rig_create();
    rig_add_curtain(rig, 5, 17, 0.05f);
    rig->input.material.drag = EVEN(2);
    rig->input.material.damping = EVEN(6);
    return rig;
}

TEST(cloth_sleeps_beside_a_storm_until_the_tick_when_that_reaches_a_point) {
    Rig *rig = create_curtain();
    ScrimWind *storm = rig_add_wind(rig, scrim_vec3(9, 0, 0), 1);
    confine(storm, sphere_shape(0.1f), (ScrimDouble3){0});
    storm->position.z = 0.3;
    rig_start(rig, 1);
    storm->position = scrim_cloth_point(rig->cloth, 3, 11);
    storm->position.z = 0.301;
    for (int tick = 0; tick < 101; tick++) {
        rig_run(rig, 1);
        assert_true(scrim_cloth_is_asleep(rig->cloth) || tick < 70);
        storm->position.z -= 0.002;
    }
    rig_run(rig, 1);
    assert_false(scrim_cloth_is_asleep(rig->cloth));
    rig_destroy(rig);
}

TEST(cloth_sleeps_in_a_steady_wind_and_wakes_for_any_change_of_it) {
    for (int way = 0; way < 8; way++) {
        Rig *rig = create_curtain();
        ScrimWind *wind = rig_add_wind(rig, scrim_vec3(0, 0, 1), 0);
        confine(wind, sphere_shape(1), (ScrimDouble3){-0.3, 0, 0});
        wind->falloff = wind->gust_period = 1;
        rig_start(rig, 4);
        rig_run(rig, 120);
        assert_true(scrim_cloth_is_asleep(rig->cloth));
        float *const numbers[] = {&wind->velocity.z,  &wind->outward, &wind->swirl.y,
                                  &wind->turbulence,  &wind->gusts,   &wind->falloff,
                                  &wind->shape.radius};
        if (way < SCRIM_COUNT(numbers)) {
            *numbers[way] += 0.1f;
        } else {
            rig->input.wind_count = 0;
        }
        rig_run(rig, 1);
        assert_false(scrim_cloth_is_asleep(rig->cloth));
        rig_destroy(rig);
    }
}

TEST(a_wind_that_is_not_sane_is_refused) {
    for (int way = 0; way < 7; way++) {
        ScrimError error;
        Rig *rig = create_curtain();
        ScrimWind *wind = rig_add_wind(rig, scrim_vec3(0, 0, 1), 0);
        confine(wind, sphere_shape(1), (ScrimDouble3){0});
        wind->gusts = wind->gust_period = 1;
        rig_start(rig, 0);
        float *const numbers[] = {&wind->outward,     &wind->swirl.y, &wind->gusts,
                                  &wind->gust_period, &wind->falloff, &wind->shape.radius,
                                  &wind->rotation.w};
        *numbers[way] = NAN;
        assert_false(scrim_cloth_step(rig->cloth, &rig->input, NULL, &error));
        assert_contains(error.message, "a wind's");
        rig_destroy(rig);
    }
}

typedef struct Tally {
    int on_shape, around, against;
} Tally;

/// For a vortex about Y in a ball of radius 2 at (5, 0, 0).
static void tally_line(void *context, ScrimDouble3 from, ScrimDouble3 to) {
    Tally *tally = context;
    ScrimVec3 arm = scrim_double3_relative(from, (ScrimDouble3){5, 0, 0});
    ScrimVec3 way = scrim_double3_relative(to, from), none = {0};
    ScrimVec3 tangent = scrim_vec3_normalize(scrim_vec3_cross(scrim_vec3(0, 1, 0), arm), none);
    float agreement = scrim_vec3_dot(scrim_vec3_normalize(way, none), tangent);
    assert_at_most(scrim_vec3_length(arm), 2.001);
    if (scrim_vec3_length(arm) > 1.999f) {
        tally->on_shape++;
    } else {
        tally->around += agreement > 0.99f;
        tally->against += agreement < -0.99f;
    }
}

TEST(a_sketch_shows_the_shape_and_follows_the_flow) {
    Tally tally = {0};
    ScrimWind wind = {.velocity = {1, 0, 0}};
    scrim_wind_sketch(&wind, (ScrimPen){tally_line, &tally});
    assert_int_equal(tally.on_shape + tally.around, 0);
    wind = (ScrimWind){.swirl = {0, 3, 0}};
    confine(&wind, sphere_shape(2), (ScrimDouble3){5, 0, 0});
    scrim_wind_sketch(&wind, (ScrimPen){tally_line, &tally});
    assert_at_least(tally.on_shape, 72);
    assert_at_least(tally.around, 100);
    assert_int_equal(tally.against, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_same_bits_in_every_shape),
        cmocka_unit_test(cloth_sleeps_beside_a_storm_until_the_tick_when_that_reaches_a_point),
        cmocka_unit_test(cloth_sleeps_in_a_steady_wind_and_wakes_for_any_change_of_it),
        cmocka_unit_test(a_wind_that_is_not_sane_is_refused),
        cmocka_unit_test(a_sketch_shows_the_shape_and_follows_the_flow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
