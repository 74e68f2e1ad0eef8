// The maps that actors ask for, on a ground that stands in for the actor.
#include "rig.h"

static ScrimActorShadow *add_actor(void) {
    rig.options.view = SCRIM_VIEW_SHADOW_MASK;
    rig.options.width = 400;
    rig.options.height = 8;
    look(scrim_vec3(0, 0.5f, 2), ORIGIN);
    ScrimCloseup inherits = {.softness = -1, .bias = -1, .bias_limit = -1};
    light_as_actor(add_ground(), (ScrimActorLighting){.shadow.closeup = inherits});
    return &rig.frame.lightings.items[rig.frame.lightings.count - 1].shadow;
}

static void add_roof(float height) {
    add_box(scrim_vec3(0, height, 0), scrim_vec3(20, 0.01f, 20));
}

// The ground at x < 0 lies in its shadow.
static void add_edge(void) {
    add_box(scrim_vec3(-1, 0.7f, 0), scrim_vec3(2, 0.001f, 2));
}

static int edge_pixels(int channel) {
    render();
    int count = 0;
    for (int x = 0; x < rig.picture.width; x++) {
        count += fabsf((channel ? pixel(x, 4).y : pixel(x, 4).x) - 0.5f) < 0.45f;
    }
    return count;
}

static ScrimVec3 choice_at(float x) {
    rig.options.view = SCRIM_VIEW_SHADOW_CHOICE;
    render();
    rig.options.view = SCRIM_VIEW_SHADOW_MASK;
    ScrimVec3 color = seen_at(scrim_vec3(x, 0, 0));
    return scrim_vec3_scale(color, 1 / fmaxf(color.x, fmaxf(color.y, color.z)));
}

TEST(a_pixel_takes_whichever_map_is_finer) {
    ScrimActorShadow *actor = add_actor();
    add_edge();
    add_sun(scrim_vec3(0, -1, 0));
    // The cascades are fitted to something far behind.
    rig.frame.camera.subject = 20;
    int coarse = edge_pixels(0);
    assert_vec3_near(choice_at(0), scrim_vec3(0, 1, 0), 0.01);
    actor->body.radius = 0.5f;
    assert_vec3_near(choice_at(0), scrim_vec3(1, 0, 1), 0.01);
    assert_in_range(edge_pixels(0), 0, coarse / 8);
    actor->closeup.sphere.radius = 0.2f;
    assert_vec3_near(choice_at(0.19f), scrim_vec3(1, 1, 0), 0.01);
    assert_vec3_near(choice_at(0.3f), scrim_vec3(1, 0, 1), 0.01);
    assert_vec3_near(choice_at(0.65f), scrim_vec3(0, 1, 0), 0.01);
    assert_at_least(coarse, 16);
    rig.frame.camera.subject = 2;
    actor->body.radius = actor->closeup.sphere.radius = 3;
    assert_vec3_near(choice_at(0), scrim_vec3(1, 0, 0), 0.01);
}

TEST(a_soft_shadow_crosses_the_spheres_edge_with_no_seam) {
    ScrimActorShadow *actor = add_actor();
    add_edge();
    add_sun(scrim_vec3(0, -1, 0))->shadowing.softness = 0.05f;
    render();
    ScrimPicture without = keep_picture();
    actor->closeup.sphere = (ScrimShadowSphere){{0.28, 0, 0}, 0.25f};
    render();
    assert_at_most(largest_difference(without), 0.04);
    assert_vec3_near(choice_at(0.04f), scrim_vec3(1, 1, 0), 0.01);
}

TEST(the_near_plane_drops_casters_and_the_far_plane_receivers) {
    ScrimCloseup *closeup = &add_actor()->closeup;
    add_roof(3);
    add_edge();
    add_sun(scrim_vec3(0, -1, 0));
    closeup->sphere = (ScrimShadowSphere){{0, 0.3, 0}, 0.5f};
    render();
    assert_near(seen_at(scrim_vec3(0.2f, 0, 0)).x, 0, 0);
    closeup->near = 2.6f;
    render();
    assert_near(seen_at(scrim_vec3(-0.2f, 0, 0)).x, 0, 0);
    assert_near(seen_at(scrim_vec3(0.39f, 0, 0)).x, 1, 0.001);
    assert_near(seen_at(scrim_vec3(0.7f, 0, 0)).x, 0.09, 0.03);
    closeup->near = 2.8f;
    render();
    assert_near(seen_at(scrim_vec3(0.2f, 0, 0)).x, 0, 0);
    closeup->near = 1;
    for (int round = 0; round < 2; round++) {
        closeup->far = round ? 0.2f : 0.31f;
        render();
        assert_near(seen_at(scrim_vec3(0.2f, 0, 0)).x, !round, 0.001);
    }
}

TEST(with_a_near_plane_its_edge_is_a_long_fade) {
    ScrimCloseup *closeup = &add_actor()->closeup;
    add_roof(3);
    add_sun(scrim_vec3(0, -1, 0));
    closeup->sphere.radius = 0.3f;
    closeup->near = 1;
    render();
    assert_near(seen_at(scrim_vec3(0.29f, 0, 0)).x, 1, 0.001);
    assert_near(seen_at(scrim_vec3(0.39f, 0, 0)).x, 0.5, 0.1);
    assert_near(seen_at(scrim_vec3(0.56f, 0, 0)).x, 0, 0);
}

TEST(it_fades_out_at_its_distance) {
    ScrimCloseup *closeup = &add_actor()->closeup;
    add_roof(3);
    add_sun(scrim_vec3(0, -1, 0));
    closeup->sphere.radius = 0.3f;
    closeup->near = 1;
    const float shares[] = {0.7f, 0.9f, 1.01f}, lit[] = {1, 0.5f, 0};
    for (int index = 0; index < SCRIM_COUNT(shares); index++) {
        closeup->distance = hypotf(0.5f, 2) / shares[index];
        render();
        assert_near(seen_at(ORIGIN).x, lit[index], 0.01);
    }
}

TEST(it_has_its_own_light_softness_and_bias) {
    ScrimCloseup *closeup = &add_actor()->closeup;
    add_edge();
    add_sun(scrim_vec3(0, -1, 0))->id = 1;
    ScrimLight *spot = add_light(SCRIM_LIGHT_SPOT, scrim_vec3(0, 8, 0), scrim_vec3(0, -1, 0), 1);
    spot->id = closeup->light = 2;
    spot->outer_angle = 1;
    spot->shadow = true;
    // Or the spot would get a map of the subject.
    rig.frame.camera.subject = 20;
    int of_sun = edge_pixels(0), of_spot = edge_pixels(1);
    closeup->sphere.radius = 0.4f;
    assert_in_range(edge_pixels(1), 0, of_spot / 4);
    closeup->softness = 0.08f;
    // Nine tenths of the change lies within 0.8 of the penumbra, and a pixel is 3.7 mm.
    assert_near(edge_pixels(1), 0.8 * 0.08 * 0.7 * 8 / 7.3 / 0.0037, 2);
    assert_int_equal(edge_pixels(0), of_sun);
    closeup->bias = 0.8f;
    render();
    assert_vec3_near(seen_at(scrim_vec3(-0.2f, 0, 0)), scrim_vec3(0, 1, 1), 0.001);
}

TEST(a_distant_lamp_is_sharp_and_steady_on_the_subject_of_a_close_shot) {
    add_actor();
    add_edge();
    ScrimLight *spot = add_light(SCRIM_LIGHT_SPOT, scrim_vec3(0, 8, 0), scrim_vec3(0, -1, 0), 1);
    spot->outer_angle = 1;
    spot->shadow = true;
    rig.frame.camera.subject = 20;
    int coarse = edge_pixels(1);
    for (int step = 0; step < 8; step++) {
        look(scrim_vec3(0.02f * step, 0.5f, 1), scrim_vec3(0.02f * step, 0, 0));
        assert_in_range(edge_pixels(1), 0, coarse / 4);
        assert_at_most(seen_at(scrim_vec3(-0.005f, 0, 0)).y, 0.02);
        assert_at_least(seen_at(scrim_vec3(0.005f, 0, 0)).y, 0.98);
    }
}

TEST(each_actor_has_its_own_maps) {
    for (int index = 0; index < 3; index++) {
        ScrimActorShadow *actor = add_actor();
        actor->closeup.sphere = (ScrimShadowSphere){{0.5 * (index - 1), 0, 0}, 0.1f};
        actor->closeup.near = 1;
    }
    add_roof(3);
    add_sun(scrim_vec3(0, -1, 0));
    render();
    for (int step = -2; step <= 2; step++) {
        assert_near(seen_at(scrim_vec3(0.25f * step, 0, 0)).x, step % 2 == 0, 0.001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_pixel_takes_whichever_map_is_finer),
        RIG_TEST(a_soft_shadow_crosses_the_spheres_edge_with_no_seam),
        RIG_TEST(the_near_plane_drops_casters_and_the_far_plane_receivers),
        RIG_TEST(with_a_near_plane_its_edge_is_a_long_fade),
        RIG_TEST(it_fades_out_at_its_distance),
        RIG_TEST(it_has_its_own_light_softness_and_bias),
        RIG_TEST(a_distant_lamp_is_sharp_and_steady_on_the_subject_of_a_close_shot),
        RIG_TEST(each_actor_has_its_own_maps),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
