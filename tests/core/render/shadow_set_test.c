// A set's shadows. The oracles are the same things as ordinary draws, and the same picture with
// nothing culled or kept.
#include "rig.h"

#include <scrim/frame/set.h>

static const ScrimVec3 SUN = {0.7f, -1, -0.3f};

static int tear_down(void **fixture) {
    scrim_set_release(rig.frame.set);
    rig.frame.set = NULL;
    return rig_tear_down(fixture);
}

#define SET_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, tear_down)

// Moves every draw so far into the set.
static void make_static(void) {
    ScrimError error = {0};
    scrim_set_release(rig.frame.set);
    rig.frame.set = scrim_set_from_draws(rig.frame.draws.items, rig.frame.draws.count, &error);
    assert_non_null(rig.frame.set);
    rig.frame.draws.count = 0;
}

static void add_spot(void) {
    ScrimLight *spot = add_light(SCRIM_LIGHT_SPOT, scrim_vec3(-3, 4, 1), SUN, 20);
    spot->outer_angle = 0.8f;
    spot->shadow = true;
}

// Posts on a square of ground, `count` along each side.
static void add_town(int count, float spacing) {
    float side = (float)count * spacing;
    ScrimDraw post = *add_box(scrim_vec3(0, -0.5f, 0), scrim_vec3(side, 1, side));
    post.place.basis =
        scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(0.3f * spacing, 2, 0.3f * spacing));
    for (int index = 0; index < count * count; index++) {
        int row = index / count;
        post.id++;
        post.place.origin = (ScrimDouble3){(index % count + 0.5) * spacing - side / 2, 1,
                                           (row + 0.5) * spacing - side / 2};
        require(SCRIM_PUSH(rig.frame.draws, post));
    }
}

// Gives the share of the casters that culling leaves.
static double assert_culling_changes_nothing(void) {
    rig.options.shadow_culling = false;
    render();
    ScrimPicture whole = keep_picture();
    int all = rig.stats.shadow_instances;
    rig.options.shadow_culling = true;
    render();
    assert_true(largest_difference(whole) < 1e-3);
    return (double)rig.stats.shadow_instances / all;
}

static void a_set_casts_and_receives_as_other_draws_do(void **fixture) {
    (void)fixture;
    look(scrim_vec3(1, 5, 7), ORIGIN);
    add_town(4, 2);
    add_sun(SUN);
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(0, 3, 0), SUN, 9)->shadow = true;
    add_spot();
    render();
    ScrimPicture loose = keep_picture();
    make_static();
    render();
    assert_true(mean_difference(loose) < 1e-3);
    for (int index = 0; index < rig.frame.lights.count; index++) {
        rig.frame.lights.items[index].shadow = false;
    }
    render();
    assert_true(mean_difference(loose) > 0.02);
}

// Its corners are hundreds of times as far from the lamps as what they light.
static void a_vast_ground_does_not_shade_itself(void **fixture) {
    (void)fixture;
    look(scrim_vec3(0, 5, 3), ORIGIN);
    add_ground();
    make_static();
    for (int index = 0; index < 4; index++) {
        float turn = 1.6f * (float)index;
        ScrimVec3 place = {1.5f * cosf(turn), 2.5f, 1.5f * sinf(turn)};
        ScrimLight *spot = add_light(SCRIM_LIGHT_SPOT, place, scrim_vec3_scale(place, -1), 6);
        spot->range = 8;
        spot->outer_angle = 0.8f;
    }
    render();
    ScrimPicture unshadowed = keep_picture();
    for (int index = 0; index < 4; index++) {
        rig.frame.lights.items[index].shadow = true;
    }
    render();
    assert_true(largest_difference(unshadowed) < 1e-3);
}

static void a_lamp_keeps_its_map_of_a_set_until_that_changes(void **fixture) {
    (void)fixture;
    look(scrim_vec3(1, 9, 14), ORIGIN);
    add_town(4, 2);
    make_static();
    add_spot();
    render();
    for (int changes = 0; changes < 2; changes++) {
        look(scrim_vec3(1.37f + (float)changes, 9, 14), ORIGIN);
        rig.options.shadow_atlas_cache = true;
        render();
        assert_int_equal(rig.stats.shadow_instances > 0, changes);
        ScrimPicture kept = keep_picture();
        rig.options.shadow_atlas_cache = false;
        render();
        assert_true(largest_difference(kept) == 0);
        add_town(3, 2);
        make_static();
    }
}

// The cascades are the same in both pictures, so only the mask can tell them apart.
static void what_shades_only_hidden_ground_is_left_out(void **fixture) {
    (void)fixture;
    look(scrim_vec3(0, 4, 12), scrim_vec3(0, 1, 2));
    add_town(20, 3);
    make_static();
    add_sun(SUN)->shadowing.softness = 0.2f;
    double in_the_open = assert_culling_changes_nothing();
    add_box(scrim_vec3(0, 5, 2), scrim_vec3(30, 10, 0.3f));
    assert_true(assert_culling_changes_nothing() < 0.5 * in_the_open);
}

// A post outside the picture, whose shadow falls at the origin.
static void add_far_caster(void) {
    add_box(scrim_vec3_scale(SUN, -8), grey(0.6f));
    make_static();
}

static void assert_shadow_at(ScrimVec3 shadowed, ScrimVec3 lit) {
    assert_true(assert_culling_changes_nothing() > 0);
    assert_true(seen_at(shadowed).x < 0.6 * seen_at(lit).x);
}

static void glass_with_no_depth_keeps_its_shadows(void **fixture) {
    (void)fixture;
    look(scrim_vec3(0, 3, 3), ORIGIN);
    add_far_caster();
    add_sun(SUN);
    ScrimDraw *glass = add_box(ORIGIN, scrim_vec3(4, 0.01f, 4));
    glass->material.alpha_mode = SCRIM_ALPHA_BLEND;
    glass->material.alpha = 0.4f;
    assert_shadow_at(ORIGIN, scrim_vec3(1.2f, 0, 0));
}

static void the_backgrounds_floor_keeps_its_shadows(void **fixture) {
    (void)fixture;
    look(scrim_vec3(0, 3, 3), ORIGIN);
    add_box(scrim_vec3_scale(SUN, -0.8f), grey(0.6f));
    make_static();
    add_sun(SUN);
    rig.frame.environment.color = WHITE;
    rig.frame.floor_shadow = 1;
    assert_shadow_at(scrim_vec3(0.1f, 0, 0), scrim_vec3(1.2f, 0, 0));
}

static void ground_seen_only_in_a_mirror_keeps_its_shadows(void **fixture) {
    (void)fixture;
    rig.options.width = rig.options.height = 128;
    look(scrim_vec3(0, 4, -6), scrim_vec3(0, 3.2f, -8));
    add_far_caster();
    add_sun(SUN);
    add_box(scrim_vec3(0, -0.5f, 0), scrim_vec3(14, 1, 14));
    ScrimDraw *mirror = add_box(scrim_vec3(0, 4, -8.05f), scrim_vec3(8, 8, 0.1f));
    mirror->material.is_mirror = true;
    mirror->material.metallic = 1;
    mirror->material.roughness = 0;
    assert_shadow_at(scrim_vec3(0, 0, -16), scrim_vec3(1.5f, 0, -16));
}

// The slit is a quarter of a pixel wide, and is moved so that each sub-sample has its turn.
static void ground_that_one_sub_sample_sees_keeps_its_shadows(void **fixture) {
    (void)fixture;
    rig.options.sub_samples = 4;
    look(scrim_vec3(0, 3, 20), ORIGIN);
    add_box(scrim_vec3_scale(SUN, -8), grey(3));
    make_static();
    add_sun(SUN);
    add_box(scrim_vec3(0, -0.5f, 0), scrim_vec3(14, 1, 14));
    ScrimDraw *left = add_box(ORIGIN, scrim_vec3(4, 8, 1e-3f));
    ScrimDraw *right = add_box(ORIGIN, scrim_vec3(4, 8, 1e-3f));
    double pixel = 4 * scrim_camera_half_width(&rig.frame.camera) / rig.options.width;
    for (int quarter = 0; quarter < 4; quarter++) {
        left->place.origin = (ScrimDouble3){quarter * pixel / 4 - 2, 3, 18};
        right->place.origin = (ScrimDouble3){(quarter + 1) * pixel / 4 + 2, 3, 18};
        assert_true(assert_culling_changes_nothing() > 0);
    }
}

// Most of this view is in the last cascade, whose edge runs through the town.
static ScrimLight *fly_over_town(void) {
    add_town(24, 3);
    make_static();
    ScrimLight *sun = add_sun(SUN);
    sun->shadowing.distance = 25;
    rig.options.shadow_cache = true;
    return sun;
}

static void fly_to(float x) {
    look(scrim_vec3(x, 4, 9), scrim_vec3(x, 3.6f, 8));
}

// Draws the frame with the cache as it is, and then without. Gives the share of casters that it
// drew.
static double assert_cache_changes_nothing(void) {
    render();
    ScrimPicture cached = keep_picture();
    int drawn = rig.stats.shadow_instances;
    rig.options.shadow_cache = false;
    render();
    rig.options.shadow_cache = true;
    assert_true(mean_difference(cached) < 2e-5);
    return (double)drawn / rig.stats.shadow_instances;
}

static void fill_cache_at(float x) {
    fly_to(x);
    render();
    render();
}

static void the_cache_scrolls_with_the_camera(void **fixture) {
    (void)fixture;
    fly_over_town();
    for (int step = -1; step <= 1; step++) {
        fill_cache_at(0);
        fly_to(0.83f * (float)step);
        assert_true(assert_cache_changes_nothing() < 0.6);
    }
}

static void the_cache_is_filled_again_now_and_then(void **fixture) {
    (void)fixture;
    fly_over_town();
    fill_cache_at(0);
    int filling = rig.stats.shadow_instances, fills = 0;
    for (int picture = 0; picture < 16; picture++) {
        render();
        fills += rig.stats.shadow_instances == filling;
    }
    assert_int_equal(fills, 2);
}

static void the_cache_leaves_no_stale_shadow(void **fixture) {
    (void)fixture;
    ScrimLight *sun = fly_over_town();
    fill_cache_at(0);
    sun->direction = unit(scrim_vec3(0.75f, -1, -0.3f));
    assert_cache_changes_nothing();

    fill_cache_at(0);
    add_town(20, 3.5f);
    make_static();
    assert_cache_changes_nothing();

    fill_cache_at(0);
    fly_to(20);
    assert_cache_changes_nothing();

    ScrimDraw *mover = add_box(scrim_vec3(-2, 4, -4), grey(2));
    fill_cache_at(0);
    mover->place.origin.x += 3;
    assert_true(assert_cache_changes_nothing() < 0.6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SET_TEST(a_set_casts_and_receives_as_other_draws_do),
        SET_TEST(a_vast_ground_does_not_shade_itself),
        SET_TEST(a_lamp_keeps_its_map_of_a_set_until_that_changes),
        SET_TEST(what_shades_only_hidden_ground_is_left_out),
        SET_TEST(glass_with_no_depth_keeps_its_shadows),
        SET_TEST(the_backgrounds_floor_keeps_its_shadows),
        SET_TEST(ground_seen_only_in_a_mirror_keeps_its_shadows),
        SET_TEST(ground_that_one_sub_sample_sees_keeps_its_shadows),
        SET_TEST(the_cache_scrolls_with_the_camera),
        SET_TEST(the_cache_is_filled_again_now_and_then),
        SET_TEST(the_cache_leaves_no_stale_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
