// The picture as a whole: edges, tone, depth, culling, and its independence of earlier ones.
#include "rig.h"

/// How far the pixels along a slanted edge are from the share of each that is covered.
static double edge_error(int sub_samples) {
    rig.options.sub_samples = sub_samples;
    render();
    ScrimVec3 across = rig.frame.draws.items[0].place.basis.y;
    double error = 0;
    for (int x = 0; x < 64; x++) {
        double covered = 0;
        for (int y = 0; y < 64; y++) {
            covered += pixel(x, y).x;
        }
        error += fabs(covered - (32 + (x + 0.5 - 32) * -across.x / across.y));
    }
    return error / 64;
}

TEST(an_edge_is_as_bright_as_the_share_that_it_covers) {
    ScrimDraw *card = add_card(0);
    card->material.unlit = true;
    card->place.basis = scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 0, 1), 0.11), grey(9));
    card->place.origin = (ScrimDouble3){-card->place.basis.y.x, -card->place.basis.y.y, 0};
    assert_near(edge_error(1), 0.25, 0.03);
    assert_at_most(edge_error(4), 0.09);
    assert_at_most(edge_error(16), 0.03);
}

TEST(an_edge_against_a_blinding_light_is_still_smooth) {
    rig.options.view = SCRIM_VIEW_FINAL;
    rig.frame.environment.color = grey(1000);
    ScrimDraw *card = add_card(0);
    card->material.color = ORIGIN;
    card->place.basis = scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 0, 1), 0.11), WHITE);
    render();
    int between = 0;
    for (int index = 0; index < 64 * 64; index++) {
        between += fabsf(rig.picture.pixels[index].x - 0.55f) < 0.3f;
    }
    assert_at_least(between, 60);
}

TEST(even_a_draft_has_smoother_edges_than_one_sub_sample) {
    rig.options.view = SCRIM_VIEW_FINAL;
    ScrimDraw *card = add_card(0);
    card->material.unlit = true;
    card->place.basis = scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 0, 1), 0.3), WHITE);
    rig.options.quality = SCRIM_QUALITY_FINAL;
    render();
    ScrimPicture finest = keep_picture();
    rig.options.sub_samples = 1;
    render();
    double error = mean_difference(finest);
    rig.options.sub_samples = 0;
    for (int quality = SCRIM_QUALITY_DRAFT; quality < SCRIM_QUALITY_FINAL; quality++) {
        rig.options.quality = (ScrimQuality)quality;
        render();
        assert_at_most(mean_difference(finest), 0.55 * error);
        assert_at_least(mean_difference(finest), 1e-4);
    }
}

static ScrimVec3 developed(ScrimVec3 light, float exposure) {
    rig.options.view = SCRIM_VIEW_FINAL;
    rig.options.width = rig.options.height = 8;
    rig.frame.environment.color = light;
    rig.frame.post.exposure = exposure;
    render();
    ScrimVec4 mean = scrim_picture_mean(&rig.picture);
    return scrim_vec3(mean.x, mean.y, mean.z);
}

static float decode_srgb(float value) {
    return powf((value + 0.055f) / 1.055f, 2.4f);
}

TEST(the_tone_map_rises_from_black_to_white_and_keeps_hues) {
    assert_vec3_near(developed(ORIGIN, 0), ORIGIN, 0);
    assert_vec3_near(developed(scrim_vec3(1e30f, 0, 0), 0), WHITE, 0.005);
    assert_near(decode_srgb(developed(grey(0.18f), 0).x), 0.2, 0.003);
    float darker = 0;
    for (int stops = -7; stops <= 3; stops++) {
        float tone = developed(grey(exp2f(stops)), 0).x;
        assert_at_least(tone, darker + 0.005);
        assert_near(developed(WHITE, stops).x, tone, 0.001);
        darker = tone;
    }
    ScrimVec3 orange = developed(scrim_vec3(2, 1, 0.4f), 0);
    float low = decode_srgb(orange.z);
    assert_near((decode_srgb(orange.y) - low) / (decode_srgb(orange.x) - low), 0.375, 0.02);
    assert_at_most(developed(scrim_vec3(1, 0, 0), 0).y, 0.25);
    assert_false(rig.picture.is_linear);
}

TEST(the_linear_view_comes_before_exposure) {
    rig.frame.environment.color = scrim_vec3(0.25f, 3, 500);
    rig.frame.post.exposure = 2;
    render();
    assert_vec3_near(pixel(0, 0), rig.frame.environment.color, 0);
    assert_true(rig.picture.is_linear);
}

TEST(surfaces_a_millimetre_apart_keep_their_order_through_a_long_lens) {
    add_card(0.001f)->material.unlit = true;
    add_box(scrim_vec3(0, 0, -0.5f), scrim_vec3(2, 2, 1));
    look(scrim_vec3(30, 20, 200), ORIGIN);
    rig.frame.camera.lens = 5000;
    render();
    assert_at_least(scrim_picture_mean(&rig.picture).x, 0.999);
}

TEST(a_thing_close_to_a_wide_lens_is_not_clipped) {
    look(ORIGIN, scrim_vec3(0, 0, -10));
    rig.frame.camera.lens = 6;
    ScrimVec3 centre = scrim_vec3_scale(pixel_ray(4, 4), 2);
    add_sphere(centre, 0.2f)->material.unlit = true;
    render();
    assert_near(pixel(4, 4).x, 1, 0.001);
}

TEST(a_set_far_from_the_origin_looks_the_same) {
    add_everything();
    rig.frame.lights.items[0].shadow = false;
    render();
    ScrimPicture at_home = keep_picture();
    rig.frame.camera.position.x += 1e7;
    rig.frame.lights.items[1].position.x += 1e7;
    for (int index = 0; index < rig.frame.draws.count; index++) {
        rig.frame.draws.items[index].place.origin.x += 1e7;
    }
    render();
    assert_at_most(mean_difference(at_home), 1e-5);
}

TEST(culling_saves_draws_and_changes_no_pixel) {
    uint64_t seed = 9;
    add_ground();
    add_sun(scrim_vec3(1, -0.5f, 0.3f));
    for (int index = 0; index < 60; index++) {
        float reach = 0.3f * powf(1.1f, index), turn = random_between(&seed, 0, 7);
        add_box(scrim_vec3(reach * cosf(turn), 0.2f * reach, reach * sinf(turn)),
                grey(0.15f * reach));
    }
    for (int round = 0; round < 6; round++) {
        look(scrim_vec3(3 * cosf(round), 0.5f + 0.3f * round, 3 * sinf(round)), ORIGIN);
        rig.options.culling = rig.options.shadow_culling = true;
        render();
        ScrimPicture culled = keep_picture();
        assert_at_most(rig.stats.instances, 45);
        assert_at_most(rig.stats.shadow_instances, 140);
        rig.options.culling = rig.options.shadow_culling = false;
        render();
        assert_int_equal(rig.stats.instances, 61);
        assert_int_equal(rig.stats.shadow_instances, 3 * 61);
        assert_near(largest_difference(culled), 0, 0);
    }
}

TEST(a_picture_depends_on_no_earlier_one) {
    add_everything();
    rig_close(NULL);
    render();
    ScrimPicture first = keep_picture();
    ScrimFrame frame = rig.frame;
    ScrimRenderOptions options = rig.options;

    rig.frame.joints.items[1].origin.x += 1;
    look(scrim_vec3(3, 1, -2), ORIGIN);
    rig.options.sub_samples = 2;
    render();
    rig.frame.joints.items[1].origin.x -= 1;
    // Long enough with nothing drawn for the renderer to drop its meshes and images.
    rig.frame.draws.count = rig.frame.lights.count = 0;
    rig.options.width = rig.options.height = rig.options.sub_samples = 1;
    for (int round = 0; round < 250; round++) {
        render();
    }
    rig.frame = frame;
    rig.options = options;
    render();
    assert_near(largest_difference(first), 0, 0);

    rig.options.sub_samples = 2;
    render();
    ScrimPicture gathered = keep_picture();
    render();
    assert_near(largest_difference(gathered), 0, 0);
}

TEST(things_with_no_size_or_no_place_leave_the_picture_alone) {
    add_ground();
    add_sun(scrim_vec3(1, -1, 0));
    look(scrim_vec3(0, 2, 4), ORIGIN);
    render();
    ScrimPicture bare = keep_picture();
    add_sphere(scrim_vec3(0, 1, 0), 0);
    add_sphere(scrim_vec3(0, NAN, 0), 1);
    add_sphere(ORIGIN, INFINITY);
    render();
    assert_near(mean_difference(bare), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_edge_is_as_bright_as_the_share_that_it_covers),
        RIG_TEST(an_edge_against_a_blinding_light_is_still_smooth),
        RIG_TEST(even_a_draft_has_smoother_edges_than_one_sub_sample),
        RIG_TEST(the_tone_map_rises_from_black_to_white_and_keeps_hues),
        RIG_TEST(the_linear_view_comes_before_exposure),
        RIG_TEST(surfaces_a_millimetre_apart_keep_their_order_through_a_long_lens),
        RIG_TEST(a_thing_close_to_a_wide_lens_is_not_clipped),
        RIG_TEST(a_set_far_from_the_origin_looks_the_same),
        RIG_TEST(culling_saves_draws_and_changes_no_pixel),
        RIG_TEST(a_picture_depends_on_no_earlier_one),
        RIG_TEST(things_with_no_size_or_no_place_leave_the_picture_alone),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
