// Ambient occlusion, against formulas for how much of the sky a point sees.
#include "rig.h"

static void set_view(ScrimVec3 from, ScrimVec3 at, float radius) {
    rig.options.width = 200;
    rig.options.height = 150;
    rig.options.view = SCRIM_VIEW_OCCLUSION;
    rig.frame.post.occlusion = 1;
    rig.frame.post.occlusion_radius = radius;
    rig.frame.draws.count = 0;
    look(from, at);
}

static double darkest(void) {
    double least = 1;
    for (int index = 0; index < rig.picture.width * rig.picture.height; index++) {
        least = fmin(least, rig.picture.pixels[index].x);
    }
    return least;
}

TEST(an_open_floor_and_convex_things_see_the_whole_sky) {
    for (int height = 0; height < 3; height++) {
        set_view(scrim_vec3(1, 0.05f + (float)height * 2, 3), ORIGIN, 1);
        add_ground();
        render();
        assert_near(darkest(), 1, 0);
    }
    set_view(scrim_vec3(2, 1.5f, 3), ORIGIN, 1);
    add_box(ORIGIN, WHITE);
    render();
    assert_near(darkest(), 1, 0);
    rig.frame.draws.count = 0;
    add_sphere(ORIGIN, 0.8f);
    render();
    assert_at_least(darkest(), 0.99);
}

/// A ball that rests on a floor hides (radius / distance)^3 of the light of a point of it.
static double worst_error_beside_ball(float radius) {
    double worst = 0;
    for (int step = 0; step < 9; step++) {
        float out = 1.3f + 0.2f * (float)step;
        for (int turn = 0; turn <= 4; turn++) {
            float angle = (float)(turn * SCRIM_PI / 4);
            ScrimVec3 point = {radius * out * cosf(angle), 0, radius * out * sinf(angle)};
            worst = fmax(worst, fabs(seen_at(point).x - (1 - pow(1 + out * out, -1.5))));
        }
    }
    return worst;
}

TEST(a_ball_shades_its_floor_by_the_cube_law_at_any_size_and_quality) {
    for (int variant = 0; variant < 5; variant++) {
        float radius = variant == 3 ? 0.002f : variant == 4 ? 0.02f : 0.15f;
        set_view(scrim_vec3(0, 9 * radius, 8 * radius), ORIGIN, 1);
        rig.options.quality = variant < 3 ? (ScrimQuality)variant : SCRIM_QUALITY_GOOD;
        add_box(scrim_vec3(0, -radius, 0), scrim_vec3(40 * radius, 2 * radius, 40 * radius));
        add_sphere(scrim_vec3(0, radius, 0), radius);
        render();
        assert_at_most(worst_error_beside_ball(radius), variant == 0 ? 0.08 : 0.05);
    }
}

/// A long wall hides (1 - cos a) / 2, where its top is at the angle a.
static double beside_wall(double distance, double height) {
    return (1 + distance / hypot(distance, height)) / 2;
}

TEST(a_kerb_and_a_wall_in_one_picture_each_shade_the_floor_as_they_should) {
    set_view(scrim_vec3(0, 4, 5), scrim_vec3(0, 0.3f, 0), 10);
    rig.options.width = 400;
    rig.options.height = 300;
    add_ground();
    add_box(scrim_vec3(0, 0.5f, -0.5f), scrim_vec3(30, 1, 1));
    add_box(scrim_vec3(0, 0.03f, 1.17f), scrim_vec3(30, 0.06f, 0.06f));
    render();
    for (int step = 1; step <= 8; step++) {
        float out = 0.1f * (float)step;
        assert_near(seen_at(scrim_vec3(0, 0, out)).x, beside_wall(out, 1), 0.075);
        out = 0.02f + 0.02f * (float)step;
        assert_near(seen_at(scrim_vec3(0, 0, 1.2f + out)).x,
                    fmin(beside_wall(out, 0.06), beside_wall(1.2 + out, 1)), 0.075);
    }
}

TEST(the_shade_along_a_wall_is_even_up_to_the_pictures_edge) {
    set_view(scrim_vec3(0, 2, 3), ORIGIN, 0.5f);
    add_ground();
    add_box(scrim_vec3(0, 1, -0.5f), scrim_vec3(30, 2, 1));
    render();
    assert_at_most(darkest(), 0.65);
    double worst = 0;
    for (int y = 0; y < rig.picture.height; y++) {
        for (int x = 60; x < 140; x++) {
            worst = fmax(worst, fabsf(pixel(x, y).x - pixel(x + 1, y).x));
        }
    }
    assert_at_most(worst, 0.01);
    assert_near(pixel(1, 70).x, pixel(100, 70).x, 0.06);
}

TEST(a_post_in_front_of_a_wall_has_no_halo) {
    for (int is_far = 0; is_far < 2; is_far++) {
        // A long strip hides about half its width over its distance.
        float width = is_far ? 0.5f : 0.04f, gap = is_far ? 1.2f : 0.5f;
        set_view(scrim_vec3(0, 0, 4), ORIGIN, 1);
        add_box(scrim_vec3(0, 0, -0.5f), scrim_vec3(30, 30, 1));
        add_box(scrim_vec3(0, 0, gap), scrim_vec3(width, 30, 0.04f));
        render();
        assert_at_least(darkest(), is_far ? 1 : 1 - width / gap / 2 - 0.035);
    }
}

TEST(it_dims_the_environment_alone_and_its_strength_is_a_power) {
    ScrimVec3 point = {0, 0, 0.15f};
    set_view(scrim_vec3(0, 2, 3), ORIGIN, 1);
    add_ground();
    add_box(scrim_vec3(0, 1, -0.5f), scrim_vec3(30, 2, 1));
    render();
    double open = seen_at(point).x;
    assert_at_most(open, 0.7);
    rig.frame.post.occlusion = 2;
    render();
    assert_near(seen_at(point).x, open * open, 0.01);

    rig.options.view = SCRIM_VIEW_LINEAR;
    rig.frame.post.occlusion = 1;
    add_sun(scrim_vec3(0, -1, 0))->shadow = false;
    rig.frame.draws.items[0].material.color = grey(0.01f);
    render();
    assert_near(seen_at(point).x, 0.01, 1e-4);
    rig.frame.environment.color = WHITE;
    render();
    assert_near(seen_at(point).x, 0.01 * (1 + open), 3e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_open_floor_and_convex_things_see_the_whole_sky),
        RIG_TEST(a_ball_shades_its_floor_by_the_cube_law_at_any_size_and_quality),
        RIG_TEST(a_kerb_and_a_wall_in_one_picture_each_shade_the_floor_as_they_should),
        RIG_TEST(the_shade_along_a_wall_is_even_up_to_the_pictures_edge),
        RIG_TEST(a_post_in_front_of_a_wall_has_no_halo),
        RIG_TEST(it_dims_the_environment_alone_and_its_strength_is_a_power),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
