// The visible set against rays: whatever a ray from a point meets must be in that point's set.
#include "support.h"

#include <scrim/bake.h>
#include <scrim/bake/tracer.h>
#include <scrim/frame/visible_set.h>

#define SET_TEST(name) cmocka_unit_test_teardown(name, clear_scene)

static ScrimArena arena;
static ScrimFrame frame;
static ScrimSet *set;
static ScrimBake bake;

static int clear_scene(void **fixture) {
    (void)fixture;
    scrim_set_release(set);
    scrim_frame_free(&frame);
    scrim_arena_free(&arena);
    return 0;
}

/// Each has a colour of its own, and so a cluster.
static ScrimDraw *add_box(ScrimVec3 centre, ScrimVec3 size, double turn) {
    ScrimDraw draw = {
        .mesh = scrim_mesh_box(&arena),
        .material = scrim_material_default(),
        .place = {scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 1, 0), turn), size),
                  {centre.x, centre.y, centre.z}}};
    draw.material.color.x = 0.01f * (float)frame.draws.count;
    require(draw.mesh && SCRIM_PUSH(frame.draws, draw));
    return &frame.draws.items[frame.draws.count - 1];
}

static void bake_set(void) {
    ScrimBakeSettings settings = {.lightmaps = SCRIM_LIGHTMAPS_NONE, .probes = SCRIM_PROBES_NONE};
    ScrimError error;
    ScrimBytes contents;
    require(frame.set = set = scrim_set_from_draws(frame.draws.items, frame.draws.count, &error));
    require(scrim_bake_make(&frame, &settings, &(ScrimBakeOptions){0}, NULL, &arena, &contents,
                            &error));
    const ScrimStoredBake *stored = scrim_bake_read(contents, &arena, &error);
    require(stored);
    bake = scrim_bake_fit(stored, &frame, &settings).bake;
    frame.bake = &bake;
}

static bool may_see(ScrimDouble3 eye, int number) {
    const uint8_t *bits = scrim_visible_clusters(&frame, eye, 0.1f);
    int cluster = 0;
    while (set->instances[set->clusters[cluster].first_instance].number != number) {
        cluster++;
    }
    return !bits || bits[cluster / 8] >> cluster % 8 & 1;
}

/// A crate, which is number 0, behind a wall of two halves with this gap between them.
static ScrimDraw *add_crate_and_wall(float gap) {
    add_box(scrim_vec3(0, 0, -3), scrim_vec3(1, 1, 1), 0);
    add_box(scrim_vec3(-2 - gap / 2, 0, 0), scrim_vec3(4, 6, 0.2f), 0);
    return add_box(scrim_vec3(2 + gap / 2, 0, 0), scrim_vec3(4, 6, 0.2f), 0);
}

static const ScrimDouble3 EYE = {0, 0, 3};

TEST(two_props_that_meet_hide_as_one_wall) {
    add_crate_and_wall(0);
    bake_set();
    assert_false(may_see(EYE, 0));
    assert_true(may_see((ScrimDouble3){0, 0, -1}, 0));
    assert_true(may_see((ScrimDouble3){0, 0, 0.15}, 0));
    assert_null(scrim_visible_clusters(&frame, EYE, 0.3f));
    assert_null(scrim_visible_clusters(&frame, (ScrimDouble3){0, 0, 99}, 0.1f));
    bake.set_version++;
    assert_true(may_see(EYE, 0));
}

TEST(a_crack_of_half_a_millimetre_is_seen_through) {
    add_crate_and_wall(0.0005f);
    bake_set();
    assert_true(may_see(EYE, 0));
}

TEST(a_wall_that_may_have_holes_hides_nothing) {
    add_crate_and_wall(0)->material.alpha_mode = SCRIM_ALPHA_MASK;
    bake_set();
    assert_true(may_see(EYE, 0));
}

TEST(no_ray_meets_what_is_left_out_of_a_maze) {
    uint64_t seed = 5;
    for (int index = 0; index < 40; index++) {
        ScrimVec3 centre = {random_between(&seed, -8, 8), 0, random_between(&seed, -8, 8)};
        ScrimVec3 size =
            index < 10 ? scrim_vec3(index % 2 ? -9 : 9, 8, 0.2f) : scrim_vec3(0.5f, 0.5f, 0.5f);
        add_box(centre, size, random_between(&seed, 0, 3));
    }
    bake_set();
    ScrimError error;
    ScrimTracer *tracer = scrim_tracer_create(&frame, 0, &error);
    require(tracer);
    int left_out = 0, pairs = 0;
    for (int point = 0; point < 3000; point++) {
        ScrimDouble3 eye = {random_between(&seed, -10, 10), random_between(&seed, -5, 5),
                            random_between(&seed, -10, 10)};
        ScrimVec3 from = scrim_double3_relative(eye, scrim_tracer_origin(tracer));
        for (int number = 0; number < frame.draws.count; number++, pairs++) {
            bool is_left_out = !may_see(eye, number);
            left_out += is_left_out;
            for (int corner = 0; is_left_out && corner < 8; corner++) {
                ScrimVec3 own = {corner & 1 ? 0.499f : -0.499f, corner & 2 ? 0.499f : -0.499f,
                                 corner & 4 ? 0.499f : -0.499f};
                ScrimVec3 way = scrim_double3_relative(
                    scrim_place_apply(frame.draws.items[number].place, own), eye);
                ScrimSurfaceHit hit;
                require(scrim_tracer_cast(tracer, from, scrim_vec3_normalize(way, way), INFINITY,
                                          &hit));
                assert_int_not_equal(set->instances[hit.instance].number, number);
            }
        }
    }
    assert_at_least((double)left_out / pairs, 0.2);
    scrim_tracer_destroy(tracer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SET_TEST(two_props_that_meet_hide_as_one_wall),
        SET_TEST(a_crack_of_half_a_millimetre_is_seen_through),
        SET_TEST(a_wall_that_may_have_holes_hides_nothing),
        SET_TEST(no_ray_meets_what_is_left_out_of_a_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
