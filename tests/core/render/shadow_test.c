// The sun's shadow, against rays cast toward the sun.
#include "rig.h"

static void show_mask(int side) {
    rig.options.view = SCRIM_VIEW_SHADOW_MASK;
    rig.options.width = rig.options.height = side;
}

static float distance_from_line(ScrimVec3 point, ScrimVec3 start, ScrimVec3 direction) {
    return scrim_vec3_length(scrim_vec3_cross(scrim_vec3_subtract(point, start), direction));
}

/// Checks all the ground that is further than `margin` from the edge of a ball's shadow.
static void check_ball_shadow(ScrimVec3 centre, float radius, ScrimVec3 sun, float margin) {
    ScrimVec3 eye = scrim_vec3_from_double3(rig.frame.camera.position);
    int shadowed = 0;
    for (int y = 0; y < rig.picture.height; y++) {
        for (int x = 0; x < rig.picture.width; x++) {
            float outside = distance_from_line(centre, ground_at(x, y), sun) - radius;
            bool is_hidden = distance_from_line(centre, eye, pixel_ray(x, y)) < 1.2f * radius;
            if (!is_hidden && fabsf(outside) > margin) {
                assert_near(pixel(x, y).x, outside > 0, 0.001);
                shadowed += outside < 0;
            }
        }
    }
    assert_at_least(shadowed, 5);
}

TEST(a_shadow_lies_where_rays_to_the_sun_are_blocked) {
    show_mask(96);
    ScrimVec3 centre = {0, 0.8f, 0};
    add_ground();
    add_sphere(centre, 0.4f);
    ScrimLight *sun = add_sun(WHITE);
    uint64_t seed = 3;
    for (int round = 0; round < 8; round++) {
        float turn = random_between(&seed, 0, 7), height = random_between(&seed, 0.2f, 2);
        sun->direction =
            round == 0 ? scrim_vec3(0, -1, 0) : unit(scrim_vec3(cosf(turn), -height, sinf(turn)));
        ScrimVec3 spot = scrim_vec3_add_scaled(centre, sun->direction, -0.8f / sun->direction.y);
        look(scrim_vec3_add(spot, scrim_vec3(3 * sinf(turn), 3, -3 * cosf(turn))), spot);
        render();
        check_ball_shadow(centre, 0.4f, sun->direction, 0.015f);
    }
}

TEST(shadows_carry_on_through_every_cascade) {
    show_mask(128);
    add_ground();
    ScrimDraw *ball = add_sphere(ORIGIN, 1);
    ScrimVec3 sun = add_sun(scrim_vec3(1, -1, 0))->direction;
    look(scrim_vec3(0, 3, 3), ORIGIN);
    rig.frame.camera.lens = 18;
    rig.frame.camera.subject = 1;
    for (int step = 0; step < 8; step++) {
        float radius = 0.2f * powf(1.35f, step);
        ScrimVec3 centre = {-2 * radius, 2 * radius, 3.6f - 8 * radius};
        ball->place = (ScrimPlace){scrim_basis_make(SCRIM_QUAT_IDENTITY, grey(radius)),
                                   {centre.x, centre.y, centre.z}};
        render();
        check_ball_shadow(centre, radius, sun, 0.05f + 0.2f * radius);
    }
}

TEST(a_caster_far_outside_the_picture_still_casts) {
    show_mask(32);
    add_ground();
    add_sphere(scrim_vec3(-300, 300, 0), 0.5f);
    ScrimVec3 sun = add_sun(scrim_vec3(1, -1, 0))->direction;
    look(scrim_vec3(0, 3, 2), ORIGIN);
    render();
    check_ball_shadow(scrim_vec3(-300, 300, 0), 0.5f, sun, 0.02f);
    rig.options.view = SCRIM_VIEW_LINEAR;
    render();
    assert_int_equal(rig.stats.instances, 1);
}

TEST(bare_ground_has_no_acne_under_any_sun_or_lens) {
    show_mask(48);
    add_ground();
    ScrimLight *sun = add_sun(WHITE);
    uint64_t seed = 5;
    for (int round = 0; round < 16; round++) {
        float turn = random_between(&seed, 0, 7), height = 0.04f * powf(1.35f, round);
        float distance = powf(10, random_between(&seed, -0.5f, 2));
        sun->direction = unit(scrim_vec3(cosf(turn), -height, sinf(turn)));
        look(scrim_vec3(0, distance * random_between(&seed, 0.1f, 1), distance), ORIGIN);
        rig.frame.camera.lens = random_between(&seed, 18, 135);
        render();
        assert_at_least(scrim_picture_mean(&rig.picture).x, 0.9999);
    }
}

TEST(a_curved_surface_does_not_shadow_itself) {
    rig.options.width = rig.options.height = 128;
    add_sphere(ORIGIN, 1);
    ScrimLight *sun = add_sun(scrim_vec3(1, -0.6f, -0.3f));
    render();
    ScrimPicture shadowed = keep_picture();
    sun->shadow = false;
    render();
    assert_at_most(largest_difference(shadowed), 0.03);
}

/// A strip across a full-length shot from above, with pixels of 3 mm.
static void look_down_at(ScrimVec3 point) {
    show_mask(1280);
    rig.options.height = 16;
    look(scrim_vec3_add(point, scrim_vec3(0, 5, 0)), point);
}

TEST(a_shadow_touches_the_foot_that_casts_it) {
    add_ground();
    add_box(scrim_vec3(-0.05f, 0.02f, 0), scrim_vec3(0.1f, 0.04f, 0.25f));
    ScrimLight *sun = add_sun(WHITE);
    look_down_at(ORIGIN);
    for (int degrees = 10; degrees <= 55; degrees += 15) {
        float angle = degrees * (float)SCRIM_RADIANS_PER_DEGREE;
        sun->direction = scrim_vec3(cosf(angle), -sinf(angle), 0);
        render();
        assert_at_most(pixel(640, 8).x, 0.001);
        assert_at_least(seen_at(scrim_vec3(-0.05f, 0.04f, 0)).x, 0.999);
    }
}

TEST(an_edge_is_soft_and_holds_still_while_the_camera_moves) {
    add_ground();
    add_box(scrim_vec3(-2, 1, 0), scrim_vec3(2, 1e-4f, 4));
    add_sun(scrim_vec3(1, -1, 0.37f));
    look_down_at(ORIGIN);
    render();
    ScrimPicture first = keep_picture();
    int partly_lit = 0;
    for (int x = 630; x < 650; x++) {
        partly_lit += fabsf(pixel(x, 8).x - 0.5f) < 0.48f;
    }
    assert_in_range(partly_lit, 3, 8);
    // Whole pixels of the picture, but not whole texels of the map.
    for (int step = 1; step < 6; step++) {
        float shift = step * 5 * 36.0f / 50 / 1280;
        look_down_at(scrim_vec3(shift, 0, shift));
        render();
        for (int x = 630; x < 650; x++) {
            assert_near(pixel(x - step, 8 - step).x, first.pixels[8 * 1280 + x].x, 0.01);
        }
    }
}

TEST(each_cascade_holds_the_ground_within_its_reach) {
    show_mask(128);
    rig.options.view = SCRIM_VIEW_SHADOW_CHOICE;
    add_ground();
    add_sun(scrim_vec3(0, -1, 0));
    look(scrim_vec3(0, 1, 1), ORIGIN);
    rig.frame.camera.lens = 12;
    render();
    // They reach 2.1, 10.6 and 53 m.
    const float distances[] = {1, 5, 16};
    for (int cascade = 0; cascade < 3; cascade++) {
        ScrimVec3 color = unit(seen_at(scrim_vec3(0, 0, -distances[cascade])));
        assert_vec3_near(color, scrim_vec3(cascade == 0, cascade == 1, cascade == 2), 0.01);
    }
}

TEST(leaving_casters_out_of_maps_changes_nothing) {
    show_mask(96);
    add_ground();
    add_sun(scrim_vec3(1, -1, 0.3f))->shadowing.softness = 0.2f;
    uint64_t seed = 9;
    for (int index = 0; index < 30; index++) {
        ScrimVec3 centre = {random_between(&seed, -3, 3), 0.5f, random_between(&seed, -9, 1)};
        add_box(centre, grey(0.3f));
    }
    look(scrim_vec3(0, 1.5f, 2), ORIGIN);
    rig.frame.camera.lens = 30;
    render();
    ScrimPicture culled = keep_picture();
    assert_at_most(rig.stats.shadow_instances, 2 * 31);
    rig.options.shadow_culling = false;
    render();
    assert_int_equal(rig.stats.shadow_instances, 3 * 31);
    assert_near(largest_difference(culled), 0, 0);
}

TEST(holes_and_clear_surfaces_let_the_sun_through) {
    static const uint8_t SOLID_THEN_CLEAR[] = {255, 255, 255, 255, 255, 255, 255, 30};
    show_mask(64);
    add_ground();
    ScrimDraw *card = add_mesh(card_mesh(), scrim_vec3(0, 1, -1), WHITE);
    card->material.textures[SCRIM_TEXTURE_COLOR] = make_texture(2, 1, SOLID_THEN_CLEAR);
    // From behind: a surface with one side stops light on both.
    add_sun(scrim_vec3(0, -1, 1));
    look(scrim_vec3(0, 4, 2), ORIGIN);
    for (int mode = SCRIM_ALPHA_OPAQUE; mode <= SCRIM_ALPHA_BLEND; mode++) {
        card->material.alpha_mode = mode;
        render();
        assert_near(seen_at(scrim_vec3(-0.5f, 0, 0)).x, 0, 0);
        assert_near(seen_at(scrim_vec3(0.5f, 0, 0)).x, mode != SCRIM_ALPHA_OPAQUE, 0.001);
    }
}

TEST(two_suns_each_cast_their_own_shadow) {
    add_ground();
    add_sphere(scrim_vec3(0, 1, 0), 0.3f);
    add_sun(scrim_vec3(0.6f, -0.8f, 0))->radiance.y = 0;
    ScrimLight *green = add_sun(scrim_vec3(-0.6f, -0.8f, 0));
    green->radiance.x = 0;
    look(scrim_vec3(0, 3, 3), ORIGIN);
    render();
    assert_vec3_near(seen_at(scrim_vec3(0.75f, 0, 0)), scrim_vec3(0, 0.8f, 0.8f), 0.002);
    assert_vec3_near(seen_at(scrim_vec3(-0.75f, 0, 0)), scrim_vec3(0.8f, 0, 0.8f), 0.002);
    green->shadow = false;
    render();
    assert_vec3_near(seen_at(scrim_vec3(-0.75f, 0, 0)), scrim_vec3(0.8f, 0.8f, 1.6f), 0.003);
}

TEST(the_backgrounds_floor_takes_the_shadow_that_a_real_one_would) {
    rig.options.width = rig.options.height = 96;
    rig.options.sub_samples = 1;
    look(scrim_vec3(0, 2, 4), ORIGIN);
    add_sun(scrim_vec3(1, -1, 0))->radiance = grey(0);
    add_box(scrim_vec3(-0.6f, 0.9f, 0), scrim_vec3(0.8f, 0.01f, 0.8f))->material.unlit = true;
    rig.frame.environment.color = WHITE;
    rig.frame.floor_shadow = 0.5f;
    render();
    ScrimPicture on_background = keep_picture();
    // It fades out over 3 m from its caster.
    float in_shadow = 1 - 0.5f * (1 - 0.9f * sqrtf(2) / 3);
    assert_near(seen_at(scrim_vec3(0.3f, 0, 0)).x, in_shadow, 0.01);
    add_ground();
    rig.options.view = SCRIM_VIEW_SHADOW_MASK;
    render();
    for (int index = 0; index < 96 * 96; index++) {
        float lit = rig.picture.pixels[index].x;
        assert_near(on_background.pixels[index].x, scrim_lerp(in_shadow, 1, lit), 0.03);
    }
}

TEST(the_backgrounds_floor_darkens_nothing_in_the_scene_and_is_unseen_from_below) {
    look(scrim_vec3(0, 2, 4), ORIGIN);
    add_sun(scrim_vec3(0, -1, 0));
    add_box(scrim_vec3(0, 0.9f, 0), scrim_vec3(1, 0.01f, 1))->material.unlit = true;
    add_box(scrim_vec3(0, -1, -2), scrim_vec3(3, 1, 1))->material.unlit = true;
    rig.frame.environment.color = WHITE;
    rig.frame.floor_shadow = 1;
    render();
    assert_near(seen_at(ORIGIN).x, 1, 0.001);
    look(scrim_vec3(0, -2, 4), ORIGIN);
    render();
    assert_near(seen_at(ORIGIN).x, 1, 0.001);
    rig.frame.draws.count = 1;
    look(scrim_vec3(0, 2, 4), ORIGIN);
    render();
    assert_near(seen_at(ORIGIN).x, 0.3, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_shadow_lies_where_rays_to_the_sun_are_blocked),
        RIG_TEST(shadows_carry_on_through_every_cascade),
        RIG_TEST(a_caster_far_outside_the_picture_still_casts),
        RIG_TEST(bare_ground_has_no_acne_under_any_sun_or_lens),
        RIG_TEST(a_curved_surface_does_not_shadow_itself),
        RIG_TEST(a_shadow_touches_the_foot_that_casts_it),
        RIG_TEST(an_edge_is_soft_and_holds_still_while_the_camera_moves),
        RIG_TEST(each_cascade_holds_the_ground_within_its_reach),
        RIG_TEST(leaving_casters_out_of_maps_changes_nothing),
        RIG_TEST(holes_and_clear_surfaces_let_the_sun_through),
        RIG_TEST(two_suns_each_cast_their_own_shadow),
        RIG_TEST(the_backgrounds_floor_takes_the_shadow_that_a_real_one_would),
        RIG_TEST(the_backgrounds_floor_darkens_nothing_in_the_scene_and_is_unseen_from_below),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
