// The mask: softness against theory, the shadow distance, bias, and penumbra detection.
#include "rig.h"

#define DEGREES(angle) ((angle) * (float)SCRIM_RADIANS_PER_DEGREE)

static void show(ScrimView view, int width, int height) {
    rig.options.view = view;
    rig.options.width = width;
    rig.options.height = height;
}

// The share of a disc of radius 1 that is left by an edge this far past its middle.
static double disc_share(double edge) {
    edge = fmax(-1, fmin(edge, 1));
    return 0.5 + (edge * sqrt(1 - edge * edge) + asin(edge)) / SCRIM_PI;
}

/// A roof that ends at x = 0 is seen from beneath it, where its penumbra has this radius.
static void check_penumbra(float radius) {
    look(scrim_vec3(0, 0.4f, 3), ORIGIN);
    render();
    for (int step = -8; step <= 8; step++) {
        float x = radius * step / 5;
        assert_near(seen_at(scrim_vec3(x, 0, 0)).x, disc_share(x / radius), 0.07);
    }
}

TEST(a_penumbra_is_as_wide_as_the_sun_and_the_casters_height_make_it) {
    show(SCRIM_VIEW_SHADOW_MASK, 320, 16);
    add_ground();
    ScrimDraw *roof = add_box(scrim_vec3(-2, 0, 0), scrim_vec3(4, 0.001f, 4));
    ScrimLight *sun = add_sun(scrim_vec3(0, -1, 0));
    for (int round = 0; round < 4; round++) {
        float height = round % 2 ? 1.2f : 0.6f;
        roof->place.origin.y = height;
        sun->shadowing.softness = DEGREES(round / 2 ? 8 : 4);
        check_penumbra(height * tanf(sun->shadowing.softness / 2));
    }
}

TEST(a_lamps_penumbra_follows_its_radius) {
    show(SCRIM_VIEW_LINEAR, 320, 16);
    add_ground();
    add_box(scrim_vec3(-2, 1, 0), scrim_vec3(4, 0.001f, 4));
    // It shows 1 on the ground beneath it.
    ScrimLight *lamp =
        add_light(SCRIM_LIGHT_POINT, scrim_vec3(0, 3, 0), WHITE, 9 * (float)SCRIM_PI);
    lamp->shadow = true;
    lamp->shadowing.radius = 0.2f;
    check_penumbra(0.2f * 1 / 2);
}

TEST(a_wide_low_sun_leaves_no_acne_and_no_leak) {
    show(SCRIM_VIEW_SHADOW_MASK, 64, 64);
    add_ground();
    add_sun(scrim_vec3(1, -0.15f, 0))->shadowing.softness = DEGREES(10);
    look(scrim_vec3(0, 3, 3), ORIGIN);
    render();
    assert_at_least(scrim_picture_mean(&rig.picture).x, 0.999);
    add_box(scrim_vec3(-4, 5, 0), scrim_vec3(0.02f, 10, 40));
    render();
    assert_at_most(scrim_picture_mean(&rig.picture).x, 0.002);
}

TEST(shadows_end_at_their_distance_and_nothing_past_it_is_filtered) {
    show(SCRIM_VIEW_SHADOW_MASK, 32, 128);
    add_ground();
    add_box(scrim_vec3(0, 50, 0), scrim_vec3(500, 1, 500));
    ScrimLight *sun = add_sun(scrim_vec3(0, -1, 0));
    look(scrim_vec3(0, 2, 0), scrim_vec3(0, 2, -3));
    for (int round = 0; round < 4; round++) {
        float distance = sun->shadowing.distance = round % 2 ? 8 : 20;
        rig.options.penumbra = round / 2;
        rig.options.view = SCRIM_VIEW_SHADOW_MASK;
        render();
        assert_near(seen_at(scrim_vec3(0, 0, -0.75f * distance)).x, 0, 0.001);
        assert_near(seen_at(scrim_vec3(0, 0, -1.3f * distance)).x, 1, 0.001);
        rig.options.view = SCRIM_VIEW_PENUMBRA;
        render();
        assert_vec3_near(seen_at(scrim_vec3(0, 0, -1.3f * distance)), grey(0.5f), 0.001);
    }
}

TEST(the_least_bias_passes_over_near_casters_and_the_most_brings_acne_back) {
    show(SCRIM_VIEW_SHADOW_MASK, 64, 64);
    add_ground();
    ScrimLight *sun = add_sun(scrim_vec3(1, -0.3f, 0));
    look(scrim_vec3(0, 3, 3), ORIGIN);
    sun->shadowing.bias_limit = 1e-4f;
    render();
    assert_at_most(scrim_picture_mean(&rig.picture).x, 0.8);
    sun->shadowing.bias_limit = 0.1f;
    render();
    assert_at_least(scrim_picture_mean(&rig.picture).x, 0.999);
    // It is 0.52 m from the origin, along the light.
    add_box(scrim_vec3(-0.5f, 0.5f, 0), scrim_vec3(0.001f, 1, 1));
    sun->shadowing = (ScrimLightShadow){.bias = 0.4f};
    render();
    assert_near(seen_at(ORIGIN).x, 0, 0.001);
    sun->shadowing.bias = 0.6f;
    render();
    assert_near(seen_at(ORIGIN).x, 1, 0.001);
}

static void add_clutter(void) {
    add_ground();
    add_sphere(scrim_vec3(0.8f, 0.3f, 0.5f), 0.3f);
    // A wire and a pebble, whose shadows are thinner than a tile.
    add_box(scrim_vec3(-1, 0.5f, 0), scrim_vec3(0.015f, 1, 0.015f));
    add_box(scrim_vec3(0, 0.02f, 1), grey(0.04f));
    add_box(scrim_vec3(0, 0.4f, -0.8f), grey(0.8f));
    add_sun(scrim_vec3(1, -0.8f, 0.4f))->shadowing.softness = DEGREES(2);
    ScrimLight *spot = add_light(SCRIM_LIGHT_SPOT, scrim_vec3(2, 3, 1), scrim_vec3(-2, -3, -1), 9);
    spot->outer_angle = 0.7f;
    spot->shadow = true;
    look(scrim_vec3(0, 3, 4), ORIGIN);
}

TEST(penumbra_detection_changes_little_and_spares_most_pixels) {
    show(SCRIM_VIEW_SHADOW_MASK, 257, 190);
    add_clutter();
    rig.options.penumbra = false;
    render();
    ScrimPicture full = keep_picture();
    rig.options.penumbra = true;
    render();
    assert_at_most(mean_difference(full), 1e-4);
    assert_at_most(largest_difference(full), 0.25);
    rig.options.view = SCRIM_VIEW_PENUMBRA;
    render();
    int refined = 0, unlike = 0, count = full.width * full.height;
    for (int index = 0; index < count; index++) {
        ScrimVec4 shown = rig.picture.pixels[index];
        refined += shown.x == 1;
        unlike += shown.y == 1;
        if (fabsf(full.pixels[index].x - 0.5f) < 0.25f) {
            assert_near(shown.x, 1, 0);
        }
    }
    assert_in_range(refined, count / 50, count / 3);
    assert_at_least(unlike, 20);
}

TEST(alpha_holds_the_ambient_occlusion_with_shadows_or_without) {
    add_clutter();
    rig.frame.post.occlusion = rig.frame.post.occlusion_radius = 1;
    rig.options.view = SCRIM_VIEW_OCCLUSION;
    render();
    ScrimPicture occlusion = keep_picture();
    assert_at_most(scrim_picture_mean(&occlusion).x, 0.98);
    rig.options.view = SCRIM_VIEW_SHADOW_MASK;
    for (int round = 0; round < 2; round++) {
        render();
        for (int index = 0; index < occlusion.width * occlusion.height; index++) {
            assert_near(rig.picture.pixels[index].w, occlusion.pixels[index].x, 0.004);
        }
        rig.frame.lights.count = 0;
    }
}

TEST(a_transparent_surface_takes_its_own_shadows_and_not_those_behind_it) {
    rig.options.sub_samples = 1;
    add_card(-1)->material.unlit = true;
    rig.frame.draws.items[0].material.color = grey(0);
    ScrimDraw *glass = add_card(0);
    glass->material.alpha_mode = SCRIM_ALPHA_BLEND;
    glass->material.alpha = 0.4f;
    add_sphere(scrim_vec3(2, 0, 2), 0.3f);
    ScrimLight *light = add_light(SCRIM_LIGHT_SUN, scrim_vec3(4, 0, 4), scrim_vec3(-1, 0, -1), 9);
    light->outer_angle = 0.6f;
    const ScrimLightType types[] = {SCRIM_LIGHT_SUN, SCRIM_LIGHT_SPOT, SCRIM_LIGHT_POINT};
    for (int index = 0; index < SCRIM_COUNT(types); index++) {
        light->type = types[index];
        light->shadow = false;
        render();
        float middle = seen_at(ORIGIN).x, aside = seen_at(scrim_vec3(0, 0.85f, 0)).x;
        light->shadow = true;
        render();
        assert_at_least(middle, 0.01);
        assert_near(seen_at(ORIGIN).x, 0, 1e-4);
        assert_near(seen_at(scrim_vec3(0, 0.85f, 0)).x, aside, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_penumbra_is_as_wide_as_the_sun_and_the_casters_height_make_it),
        RIG_TEST(a_lamps_penumbra_follows_its_radius),
        RIG_TEST(a_wide_low_sun_leaves_no_acne_and_no_leak),
        RIG_TEST(shadows_end_at_their_distance_and_nothing_past_it_is_filtered),
        RIG_TEST(the_least_bias_passes_over_near_casters_and_the_most_brings_acne_back),
        RIG_TEST(penumbra_detection_changes_little_and_spares_most_pixels),
        RIG_TEST(alpha_holds_the_ambient_occlusion_with_shadows_or_without),
        RIG_TEST(a_transparent_surface_takes_its_own_shadows_and_not_those_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
