// How particles are drawn.
#include "rig.h"

static const ScrimVec3 RED = {1, 0, 0}, BLUE = {0, 0, 1};

/// The pointer lasts until the next is added.
static ScrimParticle *add_particle(ScrimParticleShading shading, ScrimVec3 at, float size,
                                   ScrimVec3 color) {
    rig.options.sub_samples = 1;
    require(SCRIM_PUSH(rig.frame.particles, (ScrimParticle){.position = {at.x, at.y, at.z},
                                                            .lived = 1,
                                                            .color = color,
                                                            .alpha = 1,
                                                            .size = size,
                                                            .shading = shading,
                                                            .lighting = -1}));
    return &rig.frame.particles.items[rig.frame.particles.count - 1];
}

/// All the red in the picture, in square metres at the origin.
static double total_red(void) {
    double sum = 0, side = 4 * 0.72 / rig.options.width;
    render();
    for (int at = 0; at < rig.options.width * rig.options.height; at++) {
        sum += pixel(at % rig.options.width, at / rig.options.width).x;
    }
    return sum * side * side;
}

// The mean of (1 - r^2)^2 over a disc is a third.
TEST(a_glow_gives_light_in_proportion_to_its_area_even_when_smaller_than_a_pixel) {
    ScrimParticle *particle = add_particle(SCRIM_PARTICLE_GLOW, ORIGIN, 1, grey(50));
    const float sizes[] = {1, 0.2f, 0.01f};
    for (int index = 0; index < 3 * SCRIM_COUNT(sizes); index++) {
        float size = particle->size = sizes[index % SCRIM_COUNT(sizes)];
        particle->position.x = 0.011 * index;
        assert_near(total_red() / (50 * SCRIM_PI * size * size / 12), 1, 0.07);
    }
}

TEST(a_glow_adds_and_a_matte_speck_hides_what_is_farther) {
    rig.frame.environment.color = WHITE;
    add_particle(SCRIM_PARTICLE_MATTE, scrim_vec3(0, 0, 1), 1, RED);
    add_particle(SCRIM_PARTICLE_MATTE, ORIGIN, 1, BLUE);
    render();
    assert_vec3_near(seen_at(ORIGIN), RED, 0.03);
    add_particle(SCRIM_PARTICLE_GLOW, scrim_vec3(0, 0, 2), 1, BLUE);
    render();
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3(1, 0, 1), 0.03);
}

TEST(a_solid_hides_it_and_it_fades_where_they_meet) {
    ScrimParticle *particle = add_particle(SCRIM_PARTICLE_GLOW, ORIGIN, 1, WHITE);
    add_card(0);
    for (int step = -2; step <= 2; step++) {
        particle->position.z = 0.4 * step;
        render();
        assert_near(seen_at(ORIGIN).x, scrim_clamp(0.5f + 0.4f * (float)step, 0, 1), 0.02);
    }
}

TEST(a_matte_speck_is_lit_as_a_surface_that_faces_the_light_and_is_shadowed) {
    add_particle(SCRIM_PARTICLE_MATTE, ORIGIN, 1, grey(0.5f));
    add_sun(scrim_vec3(0, -1, 0.2f))->shadow = true;
    render();
    assert_near(seen_at(ORIGIN).x, 0.5, 0.02);
    add_box(scrim_vec3(0, 3, -0.6f), scrim_vec3(2, 0.1f, 2));
    render();
    assert_near(seen_at(ORIGIN).x, 0, 0.01);
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(2, 0, 0), RED, (float)SCRIM_PI);
    render();
    assert_near(seen_at(ORIGIN).x, 0.5 / 4, 0.01);
}

TEST(a_drop_glints_toward_the_light_and_shows_what_is_behind_it) {
    add_particle(SCRIM_PARTICLE_WATER, ORIGIN, 2, WHITE);
    add_particle(SCRIM_PARTICLE_GLOW, scrim_vec3(0, 0, -3), 4, BLUE);
    add_sun(scrim_vec3(-1, 0, 0));
    render();
    assert_at_least(seen_at(scrim_vec3(0.7f, 0, 0)).x, 3);
    assert_at_most(seen_at(scrim_vec3(0, 0.7f, 0)).x, 0.2);
    assert_near(seen_at(ORIGIN).z - seen_at(ORIGIN).x, 0.8, 0.03);
}

TEST(a_streak_lies_along_its_tail) {
    add_particle(SCRIM_PARTICLE_GLOW, ORIGIN, 0.3f, WHITE)->tail = scrim_vec3(1, 1, 0);
    render();
    assert_at_least(seen_at(scrim_vec3(0.5f, 0.5f, 0)).x, 0.6);
    assert_near(seen_at(scrim_vec3(-0.3f, -0.3f, 0)).x, 0, 0);
    assert_near(seen_at(scrim_vec3(0.5f, 0, 0)).x, 0, 0);
}

TEST(a_spark_in_focus_stays_sharp_before_a_blurred_background) {
    add_particle(SCRIM_PARTICLE_GLOW, ORIGIN, 0.3f, WHITE);
    rig.options.view = SCRIM_VIEW_FINAL;
    render();
    float sharp = seen_at(ORIGIN).x;
    rig.frame.camera.focus = 4;
    rig.frame.camera.opening = 20;
    render();
    assert_near(seen_at(ORIGIN).x / sharp, 1, 0.05);
}

TEST(the_debug_view_tells_the_shadings_apart) {
    const ScrimVec3 wanted[] = {{0, 1, 0}, RED, BLUE};
    for (int shading = 0; shading < 3; shading++) {
        add_particle(shading, scrim_vec3((float)shading - 1, 0, 0), 0.5f, ORIGIN);
    }
    rig.options.view = SCRIM_VIEW_PARTICLES;
    render();
    for (int shading = 0; shading < 3; shading++) {
        assert_vec3_near(seen_at(scrim_vec3((float)shading - 1, 0, 0)), wanted[shading], 0.01);
    }
}

TEST(between_two_ticks_it_is_part_of_the_way_and_the_unborn_are_absent) {
    add_particle(SCRIM_PARTICLE_GLOW, scrim_vec3(1, 0, 0), 0.3f, WHITE)->step = scrim_vec3(2, 0, 0);
    add_particle(SCRIM_PARTICLE_GLOW, scrim_vec3(0, 1, 0), 0.3f, WHITE)->lived = 0.5f;
    ScrimFrame next = rig.frame;
    next.particles.items =
        scrim_arena_copy(&rig.arena, next.particles.items, 2, sizeof(ScrimParticle));
    scrim_frame_blend(&rig.frame, &next, 0.25f);
    render();
    assert_at_least(seen_at(scrim_vec3(-0.5f, 0, 0)).x, 0.8);
    assert_near(seen_at(scrim_vec3(0, 1, 0)).x, 0, 0);
    scrim_frame_blend(&rig.frame, &next, 0.75f);
    render();
    assert_at_least(seen_at(scrim_vec3(0, 1, 0)).x, 0.8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_glow_gives_light_in_proportion_to_its_area_even_when_smaller_than_a_pixel),
        RIG_TEST(a_glow_adds_and_a_matte_speck_hides_what_is_farther),
        RIG_TEST(a_solid_hides_it_and_it_fades_where_they_meet),
        RIG_TEST(a_matte_speck_is_lit_as_a_surface_that_faces_the_light_and_is_shadowed),
        RIG_TEST(a_drop_glints_toward_the_light_and_shows_what_is_behind_it),
        RIG_TEST(a_streak_lies_along_its_tail),
        RIG_TEST(a_spark_in_focus_stays_sharp_before_a_blurred_background),
        RIG_TEST(the_debug_view_tells_the_shadings_apart),
        RIG_TEST(between_two_ticks_it_is_part_of_the_way_and_the_unborn_are_absent),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
