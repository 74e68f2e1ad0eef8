// Bad input, extreme input and a lack of memory.
#include "rig.h"

#include <stdlib.h>

static void assert_shape_refused(const ScrimClothShape *shape, ScrimErrorCode code,
                                 const char *words) {
    ScrimError error;
    assert_null(scrim_cloth_create(shape, &error));
    assert_int_equal(error.code, code);
    assert_contains(error.message, words);
}

TEST(a_bad_shape_is_refused_with_the_strand_and_the_point) {
    Rig *rig = rig_create();
    assert_shape_refused(&rig->shape, SCRIM_ERROR_VALUE, "at least one strand");
    rig_add_curtain(rig, 3, 4, 0.1f);
    rig->points[6].y = NAN;
    assert_shape_refused(&rig->shape, SCRIM_ERROR_VALUE, "strand 2, point 3");
    rig->points[5] = rig->points[6] = rig->points[7] = rig->points[4];
    rig->shape.stems = (ScrimClothPlace[]){{-1, 0}, {1, 0}};
    assert_shape_refused(&rig->shape, SCRIM_ERROR_VALUE, "strand 2 grows from point 1 of strand 2");
    rig->shape.stems = (ScrimClothPlace[]){{-1, 0}, {0, 4}};
    assert_shape_refused(&rig->shape, SCRIM_ERROR_VALUE, "strand 2 grows from point 5 of strand 1");
    rig->shape.stems = NULL;
    rig->counts[1] = 1;
    assert_shape_refused(&rig->shape, SCRIM_ERROR_VALUE, "strand 2 needs at least 2 points");
    rig->counts[1] = SCRIM_CLOTH_MAX_STRAND_POINTS + 1;
    assert_shape_refused(&rig->shape, SCRIM_ERROR_LIMIT, "strand 2 has 257 points");
    rig->shape.strand_count = SCRIM_CLOTH_MAX_STRANDS + 1;
    assert_shape_refused(&rig->shape, SCRIM_ERROR_LIMIT, "the limit is 4096");
    rig_destroy(rig);
}

TEST(the_points_are_limited_in_all) {
    enum { FULL = SCRIM_CLOTH_MAX_POINTS / SCRIM_CLOTH_MAX_STRAND_POINTS };
    static int counts[FULL + 1];
    static ScrimVec3 points[SCRIM_CLOTH_MAX_POINTS + SCRIM_CLOTH_MAX_STRAND_POINTS];
    for (int index = 0; index < SCRIM_COUNT(points); index++) {
        counts[index / SCRIM_CLOTH_MAX_STRAND_POINTS]++;
        points[index].y = (float)index;
    }
    ScrimClothShape shape = {.strand_count = FULL + 1, .point_counts = counts, .points = points};
    assert_shape_refused(&shape, SCRIM_ERROR_LIMIT, "strand 257 takes it past the limit");
}

TEST(an_unknown_instruction_set_is_refused) {
    Rig *rig = rig_create();
    rig_add_beam(rig, 2);
    require(setenv("SCRIM_ISA", "mmx", 1) == 0);
    assert_shape_refused(&rig->shape, SCRIM_ERROR_UNSUPPORTED, "SCRIM_ISA is \"mmx\"");
    require(unsetenv("SCRIM_ISA") == 0);
    rig_destroy(rig);
}

static void assert_step_refused(Rig *rig, const char *words) {
    ScrimError error;
    uint64_t before = scrim_cloth_hash(rig->cloth, 0);
    assert_false(scrim_cloth_step(rig->cloth, &rig->input, NULL, &error));
    assert_contains(error.message, words);
    assert_int_equal(scrim_cloth_hash(rig->cloth, 0), before);
}

TEST(a_bad_input_is_refused_by_name_and_changes_nothing) {
    Rig *rig = rig_create();
    rig_add_beam(rig, 4);
    rig_add_collider(rig, sphere_shape(1), scrim_vec3(0, -2, 0));
    rig_add_wind(rig, scrim_vec3(1, 0, 0), 0);
    ScrimAffine move = SCRIM_AFFINE_IDENTITY;
    rig->input.pin_moves = &move;
    rig_start(rig, 0);
    const struct {
        float *field;
        const char *words;
    } cases[] = {{&rig->input.gravity.x, "gravity"},
                 {&rig->input.place.basis.y.z, "scaled by at most"},
                 {&move.origin.x, "the pin of strand 1"},
                 {&rig->input.material.density.tip, "density"},
                 {&rig->input.material.twist.root, "twist"},
                 {&rig->colliders[0].shape.radius, "a collider at (0, -2, 0)"},
                 {&rig->colliders[0].rotation.w, "unit quaternion"},
                 {&rig->winds[0].turbulence, "a wind's"}};
    const float values[] = {NAN, INFINITY, -1e20f};
    for (int index = 0; index < SCRIM_COUNT(cases) * SCRIM_COUNT(values); index++) {
        float *field = cases[index / SCRIM_COUNT(values)].field, good = *field;
        *field = values[index % SCRIM_COUNT(values)];
        assert_step_refused(rig, cases[index / SCRIM_COUNT(values)].words);
        *field = good;
    }
    rig->input.substeps = -1;
    assert_step_refused(rig, "substeps is -1");
    rig_destroy(rig);
}

TEST(a_cloth_does_not_step_until_it_has_started) {
    ScrimError error;
    Rig *rig = rig_create();
    rig_add_beam(rig, 4);
    rig->cloth = scrim_cloth_create(&rig->shape, &error);
    assert_false(scrim_cloth_start(rig->cloth, &rig->input, 1e9f, NULL, &error));
    assert_contains(error.message, "warm_up");
    assert_step_refused(rig, "must be started");
    rig_destroy(rig);
}

TEST(only_colliders_within_reach_count_against_the_limit) {
    static ScrimClothCollider colliders[1000];
    Rig *rig = rig_create();
    rig_add_beam(rig, 4);
    for (int index = 0; index < SCRIM_COUNT(colliders); index++) {
        colliders[index] =
            (ScrimClothCollider){.id = index,
                                 .shape = sphere_shape(0.01f),
                                 .position.y = index < SCRIM_CLOTH_MAX_NEAR_COLLIDERS ? 0.1 : 5,
                                 .rotation = SCRIM_QUAT_IDENTITY};
    }
    rig->input.colliders = colliders;
    rig->input.collider_count = SCRIM_COUNT(colliders);
    rig_start(rig, 0.1f);
    colliders[999].position.y = 0.1;
    assert_step_refused(rig, "limit of 256 colliders");
    rig_destroy(rig);
}

static float extreme(uint64_t *seed, float usual) {
    const float values[] = {0, 1e-30f, 1e-9f, 1e-3f, 1e3f, 1e6f};
    int index = (int)random_between(seed, 0, 3 * SCRIM_COUNT(values));
    return index < SCRIM_COUNT(values) ? values[index] : usual;
}

static ScrimVec3 extreme_vector(uint64_t *seed, float usual) {
    float x = extreme(seed, usual), y = -extreme(seed, usual);
    return scrim_vec3(x, y, extreme(seed, usual));
}

static void make_extreme(Rig *rig, uint64_t *seed) {
    ScrimClothMaterial *material = &rig->input.material;
    ScrimTaper *tapers[] = {&material->density, &material->bend,    &material->bend_side,
                            &material->twist,   &material->damping, &material->drag,
                            &material->lift,    &material->radius,  &material->friction};
    for (int index = 0; index < SCRIM_COUNT(tapers); index++) {
        float least = index == 0 ? 1e-9f : 0;
        tapers[index]->root = scrim_max(extreme(seed, 0.01f), least);
        tapers[index]->tip = scrim_max(extreme(seed, 0.01f), least);
    }
    rig->input.gravity = extreme_vector(seed, 5);
    rig->input.substeps = 1 + (int)random_between(seed, 0, 8);
    rig->input.teleported = random_between(seed, 0, 1) < 0.1f;
    rig->input.place.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, extreme_vector(seed, 1));
    rig->input.place.origin.x = 1000.0 * extreme(seed, 0);
    for (int index = 0; index < rig->input.collider_count; index++) {
        ScrimShape *shape = &rig->colliders[index].shape;
        shape->radius = extreme(seed, 0.1f);
        shape->to = shape->size = extreme_vector(seed, 0.1f);
        shape->size.y *= -1;
        rig->colliders[index].position.x = 1000.0 * extreme(seed, 0);
    }
    for (int index = 0; index < rig->input.wind_count; index++) {
        rig->winds[index].velocity = extreme_vector(seed, 3);
        rig->winds[index].turbulence = extreme(seed, 0.5f);
    }
}

static bool is_finite(ScrimVec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static void assert_finite(const Rig *rig) {
    static ScrimAffine matrices[RIG_POINTS];
    scrim_cloth_skin(rig->cloth, rig->input.place.origin, matrices);
    for (const ScrimAffine *matrix = matrices; matrix < matrices + rig->point_count; matrix++) {
        require(is_finite(matrix->origin) && is_finite(matrix->basis.x) &&
                is_finite(matrix->basis.y) && is_finite(matrix->basis.z));
    }
    ScrimClothMeasure worst = scrim_cloth_measure(rig->cloth);
    require(isfinite(worst.stretch + worst.link_stretch + worst.penetration + worst.speed));
}

TEST(no_input_leaves_a_nan_and_the_cloth_recovers) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        uint64_t random = seed;
        Rig *rig = rig_create_random(&random);
        ScrimClothInput calm = rig->input;
        rig_start(rig, 0);
        for (int round = 0; round < 8; round++) {
            make_extreme(rig, &random);
            rig_run(rig, 2);
            assert_finite(rig);
        }
        rig->input = calm;
        rig->input.collider_count = rig->input.wind_count = 0;
        rig->input.material.damping = EVEN(6);
        rig_run(rig, 180);
        assert_at_most(rig_worst(rig, 1).speed, 1);
        assert_at_most(rig_tip(rig, 0).y, 0.02);
        rig_destroy(rig);
    }
}

static bool live_briefly(void *context, ScrimError *error) {
    const Rig *rig = context;
    ScrimClothInput bare = rig->input;
    bare.collider_count = bare.wind_count = 0;
    ScrimCloth *cloth = scrim_cloth_create(&rig->shape, error);
    bool lived = cloth && scrim_cloth_start(cloth, &bare, 0.05f, NULL, error) &&
                 scrim_cloth_step(cloth, &rig->input, NULL, error);
    scrim_cloth_destroy(cloth);
    return lived;
}

static Rig *create_busy_rig(void) {
    Rig *rig = rig_create();
    rig_add_curtain(rig, 10, 5, 0.05f);
    rig_add_collider(rig, sphere_shape(0.05f), scrim_vec3(0, -0.1f, 0.03f));
    rig_add_wind(rig, scrim_vec3(0, 0, 2), 0.5f);
    return rig;
}

TEST(any_allocation_may_fail) {
    Rig *rig = create_busy_rig();
    fail_each_allocation(live_briefly, rig);
    rig_destroy(rig);
}

static void *refuse(size_t size) {
    (void)size;
    return NULL;
}

TEST(a_tick_allocates_nothing) {
    ScrimError error;
    Rig *rig = create_busy_rig();
    rig->colliders[0].position.z = 100;
    rig_start(rig, 0);
    rig->colliders[0].position.z = 0.03;
    rig->input.substeps = SCRIM_CLOTH_MAX_SUBSTEPS;
    rig->input.material.drag = EVEN(1);
    scrim_set_allocator(&(ScrimAllocator){refuse, free});
    bool stepped = scrim_cloth_step(rig->cloth, &rig->input, NULL, &error);
    scrim_set_allocator(NULL);
    assert_true(stepped);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_shape_is_refused_with_the_strand_and_the_point),
        cmocka_unit_test(the_points_are_limited_in_all),
        cmocka_unit_test(an_unknown_instruction_set_is_refused),
        cmocka_unit_test(a_bad_input_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(a_cloth_does_not_step_until_it_has_started),
        cmocka_unit_test(only_colliders_within_reach_count_against_the_limit),
        cmocka_unit_test(no_input_leaves_a_nan_and_the_cloth_recovers),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
