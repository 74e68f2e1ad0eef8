// Light under skin and on it, against what its numbers promise.
#include "rig.h"

static const float MILLIMETRE = 0.001f;

static ScrimMaterial *make_skin(ScrimDraw *draw) {
    scrim_material_shade(&draw->material, SCRIM_SHADING_SKIN);
    draw->material.specular = draw->material.pores = draw->material.translucency = 0;
    return &draw->material;
}

static ScrimDraw *add_patch(float x, float z, float half_width) {
    return add_mesh(card_mesh(), scrim_vec3(x, 0, z), grey(half_width));
}

static void light_from(ScrimVec3 direction) {
    rig.options.sub_samples = 1;
    add_sun(scrim_vec3_scale(direction, -1))->shadow = false;
}

/// Its normal map turns its right half from the sun, so that the light ends at a line.
static ScrimMaterial *add_half_lit_skin(ScrimVec3 half) {
    static const uint8_t TEXELS[] = {128, 128, 255, 255, 255, 128, 120, 255};
    ScrimMaterial *skin = make_skin(add_patch(0, 0, 0.2f));
    skin->textures[SCRIM_TEXTURE_NORMAL] = make_texture(2, 1, TEXELS);
    if (half.y != 0) {
        skin->textures[SCRIM_TEXTURE_NORMAL].u_axis = (ScrimVec2){0, 1};
        skin->textures[SCRIM_TEXTURE_NORMAL].v_axis = (ScrimVec2){1, 0};
    }
    light_from(scrim_vec3(0, 0, 1));
    return skin;
}

/// Half of all light goes toward the dark side, so what lies there is half its mean distance.
static ScrimVec3 mean_distance(float away, bool goes_down) {
    ScrimVec3 sum = {0};
    for (int step = 32; step < 64; step++) {
        sum = scrim_vec3_add(sum, goes_down ? pixel(32, step) : pixel(step, 32));
    }
    return scrim_vec3_scale(sum, 2 * away * 36 / rig.frame.camera.lens / 64 / MILLIMETRE);
}

TEST(light_strays_by_its_millimetres_at_any_distance_and_quality) {
    ScrimMaterial *skin = add_half_lit_skin(scrim_vec3(1, 0, 0));
    skin->scatter = 4 * MILLIMETRE;
    skin->scatter_color = scrim_vec3(1, 0.7f, 0.5f);
    for (int quality = SCRIM_QUALITY_DRAFT; quality <= SCRIM_QUALITY_FINAL; quality++) {
        for (int step = 1; step <= 2; step++) {
            rig.options.quality = quality;
            look(scrim_vec3(0, 0, 0.1f * step), ORIGIN);
            render();
            assert_vec3_near(mean_distance(0.1f * step, false), scrim_vec3(4, 2.8f, 2), 0.45);
        }
    }
    // What the dark side gains, the lit side loses.
    assert_vec3_near(scrim_vec3_add(pixel(30, 32), pixel(33, 32)), WHITE, 0.01);
}

TEST(it_strays_as_far_down_as_across) {
    add_half_lit_skin(scrim_vec3(0, 1, 0))->scatter = 4 * MILLIMETRE;
    look(scrim_vec3(0, 0, 0.1f), ORIGIN);
    render();
    assert_near(mean_distance(0.1f, true).x, 4, 0.3);
}

TEST(the_scatter_view_shows_that_light_without_the_skins_colour) {
    ScrimMaterial *skin = add_half_lit_skin(scrim_vec3(1, 0, 0));
    skin->color = scrim_vec3(0.5f, 0.25f, 0.125f);
    look(scrim_vec3(0, 0, 0.1f), ORIGIN);
    render();
    ScrimVec3 seen = pixel(33, 32);
    rig.options.view = SCRIM_VIEW_SCATTER;
    render();
    assert_true(seen.x > 0.03f);
    assert_vec3_near(scrim_vec3_multiply(pixel(33, 32), skin->color), seen, 0.001);
    rig.options.view = SCRIM_VIEW_ALBEDO;
    render();
    assert_vec3_near(pixel(33, 32), scrim_vec3(0.7354f, 0.5371f, 0.3886f), 0.002);
}

TEST(markings_stay_sharp_and_an_even_light_loses_nothing) {
    static const uint8_t TEXELS[] = {255, 255, 255, 255, 0, 0, 0, 255};
    ScrimMaterial *skin = make_skin(add_patch(0, 0, 0.2f));
    skin->textures[SCRIM_TEXTURE_COLOR] = make_texture(2, 1, TEXELS);
    skin->scatter = 5 * MILLIMETRE;
    look(scrim_vec3(0, 0, 0.1f), ORIGIN);
    light_from(scrim_vec3(0, 0, 1));
    render();
    assert_vec3_near(pixel(31, 32), WHITE, 0.003);
    assert_vec3_near(pixel(32, 32), ORIGIN, 0.001);
}

TEST(no_light_crosses_a_gap_in_depth_or_the_edge_of_the_skin) {
    static const uint8_t AWAY[] = {255, 128, 120, 255};
    make_skin(add_patch(-0.2f, 0, 0.2f))->scatter = 3 * MILLIMETRE;
    ScrimDraw *dark = add_patch(0.2f, 0, 0.2f);
    make_skin(dark)->scatter = 3 * MILLIMETRE;
    dark->material.textures[SCRIM_TEXTURE_NORMAL] = make_texture(1, 1, AWAY);
    look(scrim_vec3(0, 0, 0.1f), ORIGIN);
    light_from(scrim_vec3(0, 0, 1));
    render();
    assert_true(pixel(32, 32).x > 0.3f);
    for (int step = 0; step < 2; step++) {
        dark->place.origin.z = step ? 0 : -0.03;
        dark->material.scatter = step ? 0 : dark->material.scatter;
        render();
        assert_vec3_near(pixel(31, 32), WHITE, 0.003);
        assert_vec3_near(pixel(32, 32), ORIGIN, 0.001);
    }
}

TEST(a_thin_part_glows_red_unless_a_thick_one_is_behind_it) {
    ScrimDraw *ear = add_box(ORIGIN, scrim_vec3(0.1f, 0.1f, 4 * MILLIMETRE));
    ScrimMaterial *skin = make_skin(ear);
    skin->translucency = 1;
    look(scrim_vec3(0, 0, 0.3f), ORIGIN);
    light_from(scrim_vec3(0, 0, -1));
    render();
    ScrimVec3 thin = pixel(32, 32);
    assert_true(thin.x > 0.2f && thin.x > 1.7f * thin.y && thin.y > 1.3f * thin.z);
    // By Beer's law, half the flesh passes the square root.
    ear->place.basis.z.z /= 2;
    render();
    assert_vec3_near(scrim_vec3_multiply(pixel(32, 32), pixel(32, 32)), thin, 0.01);
    add_box(scrim_vec3(0, 0, -0.1f), grey(0.1f))->material = *skin;
    render();
    assert_vec3_near(pixel(32, 32), ORIGIN, 0.001);
}

TEST(a_finger_glows_only_at_its_edge_however_soft_its_skin) {
    ScrimMaterial *skin = make_skin(add_sphere(ORIGIN, 8 * MILLIMETRE));
    skin->translucency = 1;
    skin->scatter = 2.2f * MILLIMETRE;
    look(scrim_vec3(0, 0, 0.3f), ORIGIN);
    rig.frame.camera.lens = 500;
    light_from(scrim_vec3(0, 0, -1));
    render();
    float edge = seen_at(scrim_vec3(7 * MILLIMETRE, 0, 3.9f * MILLIMETRE)).x;
    assert_true(edge > 0.03f && edge < 0.2f);
    assert_near(pixel(32, 32).x, 0, 0.015);
}

TEST(it_glows_within_its_own_shadow_but_not_within_anothers) {
    make_skin(add_box(ORIGIN, scrim_vec3(0.1f, 0.1f, 8 * MILLIMETRE)))->translucency = 1;
    look(scrim_vec3(0, 0, 0.3f), ORIGIN);
    light_from(scrim_vec3(0, 0, -1));
    render();
    float unshadowed = pixel(32, 32).x;
    assert_true(unshadowed > 0.1f);
    rig.frame.lights.items[0].shadow = true;
    render();
    assert_near(pixel(32, 32).x, unshadowed, 0.01);
    add_box(scrim_vec3(0, 0, -0.3f), grey(0.2f));
    render();
    assert_near(pixel(32, 32).x, 0, 0.001);
}

/// A glossy ball under a rim light, seen from close by.
static ScrimMaterial *add_rim_lit_skin(float radius, ScrimVec3 rim_direction, float lens) {
    ScrimDraw *ball = add_sphere(ORIGIN, radius);
    ScrimMaterial *skin = make_skin(ball);
    skin->specular = 1;
    light_as_actor(ball,
                   (ScrimActorLighting){.id = 1, .rim = grey(3), .rim_direction = rim_direction});
    look(scrim_vec3(0, 0, 0.3f), ORIGIN);
    rig.frame.camera.lens = lens;
    return skin;
}

TEST(a_rim_light_does_not_glint_on_a_nose_through_the_head) {
    ScrimMaterial *skin = add_rim_lit_skin(0.015f, scrim_vec3(-0.866f, 0, 0.5f), 300);
    skin->color = ORIGIN;
    skin->translucency = 1;
    ScrimVec3 glint = {0.013f, 0, 0.0075f};
    render();
    float alone = seen_at(glint).x;
    assert_true(alone > 0.03f);
    add_sphere(scrim_vec3(0, 0, -0.1f), 0.09f)->material = *skin;
    render();
    assert_near(seen_at(glint).x, 0, 0.02 * alone);
}

TEST(a_rim_light_stays_out_of_the_hollow_of_an_ear) {
    ScrimMaterial *skin = add_rim_lit_skin(0.008f, scrim_vec3(-0.6f, 0, 0.8f), 150);
    skin->translucency = 0.001f;
    ScrimVec3 edge = {0.007f, 0, 0.0035f};
    render();
    float alone = seen_at(edge).x;
    assert_true(alone > 0.05f);
    ScrimDraw *flap = add_box(scrim_vec3(0.015f, 0, -0.025f), scrim_vec3(0.05f, 0.05f, 0.005f));
    flap->material = *skin;
    render();
    assert_near(seen_at(edge).x, 0, 0.03 * alone);
    // What is far behind it, and out of the light's way, takes nothing from an outline.
    flap->place.origin.z = -0.5;
    render();
    assert_near(seen_at(edge).x, alone, 0.1 * alone);
}

TEST(its_highlight_has_a_brighter_core_and_a_wider_skirt_than_one_lobe) {
    ScrimDraw *ball = add_sphere(ORIGIN, 1);
    ball->material.color = ORIGIN;
    ball->material.roughness = 0.5f;
    ball->material.specular = 1;
    light_from(scrim_vec3(0, 0, 1));
    ScrimVec3 core = {0, 0, 1}, skirt = {0.5f, 0, 0.866f};
    render();
    float one_core = seen_at(core).x, one_skirt = seen_at(skirt).x;
    make_skin(ball)->specular = 1;
    render();
    assert_true(seen_at(core).x > 1.3f * one_core);
    assert_true(seen_at(skirt).x > 1.05f * one_skirt);
}

/// The mean step from one pixel of the middle row to the next.
static float graininess(void) {
    render();
    float sum = 0;
    for (int x = 1; x < 64; x++) {
        sum += fabsf(pixel(x, 32).x - pixel(x - 1, 32).x) / 63;
    }
    return sum;
}

TEST(pores_break_up_a_close_highlight_and_fade_before_they_would_sparkle) {
    ScrimMaterial *skin = make_skin(add_patch(0, 0, 0.5f));
    skin->specular = 1;
    light_from(scrim_vec3(0.4f, 0, 1));
    look(scrim_vec3(0, 0, 0.1f), ORIGIN);
    rig.frame.camera.lens = 200;
    float smooth = graininess();
    skin->pores = 1;
    assert_true(graininess() > 10 * smooth);
    look(scrim_vec3(0, 0, 1), ORIGIN);
    assert_near(graininess(), smooth, 0.2 * smooth);
}

TEST(a_mask_confines_it_by_colour_or_by_a_map) {
    static const uint8_t COLORS[] = {200, 140, 110, 255, 200, 140, 230, 255};
    static const uint8_t SHARES[] = {0, 0, 0, 255, 255, 0, 0, 255};
    ScrimMaterial *skin = add_half_lit_skin(scrim_vec3(0, 1, 0));
    skin->scatter = 4 * MILLIMETRE;
    skin->textures[SCRIM_TEXTURE_COLOR] = make_texture(2, 1, COLORS);
    skin->mask.color = scrim_vec3(0.45f, 0.2f, 0.12f);
    skin->mask.tolerance = 0.3f;
    look(scrim_vec3(0, 0, 0.1f), ORIGIN);
    render();
    assert_true(pixel(20, 33).x > 0.1f && pixel(44, 33).x < 0.001f);
    skin->mask.tolerance = 0;
    skin->textures[SCRIM_TEXTURE_SHADING] = make_texture(2, 1, SHARES);
    render();
    assert_true(pixel(44, 33).x > 0.1f && pixel(20, 33).x < 0.001f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(light_strays_by_its_millimetres_at_any_distance_and_quality),
        RIG_TEST(it_strays_as_far_down_as_across),
        RIG_TEST(the_scatter_view_shows_that_light_without_the_skins_colour),
        RIG_TEST(markings_stay_sharp_and_an_even_light_loses_nothing),
        RIG_TEST(no_light_crosses_a_gap_in_depth_or_the_edge_of_the_skin),
        RIG_TEST(a_thin_part_glows_red_unless_a_thick_one_is_behind_it),
        RIG_TEST(a_finger_glows_only_at_its_edge_however_soft_its_skin),
        RIG_TEST(it_glows_within_its_own_shadow_but_not_within_anothers),
        RIG_TEST(a_rim_light_does_not_glint_on_a_nose_through_the_head),
        RIG_TEST(a_rim_light_stays_out_of_the_hollow_of_an_ear),
        RIG_TEST(its_highlight_has_a_brighter_core_and_a_wider_skirt_than_one_lobe),
        RIG_TEST(pores_break_up_a_close_highlight_and_fade_before_they_would_sparkle),
        RIG_TEST(a_mask_confines_it_by_colour_or_by_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
