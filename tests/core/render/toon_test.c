// Toon materials, against the formulas of VRMC_materials_mtoon.
#include "rig.h"

static const ScrimVec3 RED = {1, 0, 0}, GREEN = {0, 1, 0}, BLUE = {0, 0, 1}, BLACK = {0, 0, 0};
static const ScrimVec3 LIT = {0.9f, 0.6f, 0.3f}, SHADE = {0.1f, 0.2f, 0.4f};
static const ScrimVec3 LEFT = {-0.5f, 0, 0}, RIGHT = {0.5f, 0, 0};

// The sRGB byte 188 is this much light.
static const float HALF = 0.5029f;

static ScrimTexture one_texel(uint8_t red, uint8_t green, uint8_t blue) {
    return make_texture(1, 1, (const uint8_t[]){red, green, blue, 255});
}

/// Red, green, blue and white, in reading order.
static ScrimTexture quarters(void) {
    static const uint8_t TEXELS[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                     0,   0, 255, 255, 255, 255, 255, 255};
    return make_texture(2, 2, TEXELS);
}

static ScrimMaterial *make_toon(ScrimDraw *draw) {
    draw->material.is_toon = true;
    draw->material.color = LIT;
    draw->material.toon = (ScrimToon){.shade = SHADE, .sharpness = 0.9f, .matcap = WHITE};
    return &draw->material;
}

static ScrimVec3 toward_eye(ScrimVec3 point) {
    return unit(scrim_vec3_subtract(scrim_vec3_from_double3(rig.frame.camera.position), point));
}

/// On the front of the unit sphere, where it is also the normal.
static ScrimVec3 on_ball(float x, float y) {
    return scrim_vec3(x, y, sqrtf(1 - x * x - y * y));
}

static ScrimVec3 expected_color(float cosine, float shift, float toony) {
    float low = toony - 1, high = 1 - toony;
    return scrim_vec3_lerp(SHADE, LIT, scrim_clamp((cosine + shift - low) / (high - low), 0, 1));
}

TEST(a_light_blends_from_the_shade_to_the_lit_colour_across_a_shifted_edge) {
    static const float CASES[][2] = {{0, 0}, {0.3f, 0.5f}, {-0.4f, 0.7f}, {0.6f, 0.7f}};
    ScrimToon *toon = &make_toon(add_sphere(ORIGIN, 1))->toon;
    add_sun(scrim_vec3(-1, 0, 0))->shadow = false;
    for (int row = 0; row < SCRIM_COUNT(CASES); row++) {
        toon->shade_shift = CASES[row][0];
        toon->sharpness = CASES[row][1];
        render();
        for (int step = -7; step <= 7; step++) {
            assert_vec3_near(seen_at(on_ball(step / 10.0f, 0.1f)),
                             expected_color(step / 10.0f, CASES[row][0], CASES[row][1]), 0.02);
        }
    }
}

TEST(a_perfectly_sharp_edge_is_smoothed_over_one_pixel) {
    rig.options.sub_samples = 1;
    make_toon(add_sphere(ORIGIN, 1))->toon.sharpness = 1;
    add_sun(scrim_vec3(-1, -1, 0))->shadow = false;
    render();
    assert_vec3_near(pixel(31, 31), scrim_vec3_lerp(SHADE, LIT, 0.5f), 0.1);
    assert_vec3_near(pixel(32, 31), LIT, 0.01);
    assert_vec3_near(pixel(31, 32), SHADE, 0.01);
}

TEST(textures_multiply_the_colours_and_add_to_the_shift_and_vertex_colours_do_nothing) {
    static const ScrimVec4 COLORS[4] = {{0}};
    ScrimMesh *mesh = card_mesh();
    mesh->colors = COLORS;
    ScrimMaterial *material = make_toon(add_mesh(mesh, ORIGIN, WHITE));
    material->textures[SCRIM_TEXTURE_COLOR] = one_texel(188, 255, 255);
    material->textures[SCRIM_TEXTURE_SHADE] = one_texel(255, 255, 188);
    material->textures[SCRIM_TEXTURE_SHADE_SHIFT] = one_texel(102, 0, 0);
    material->toon.sharpness = 0;
    material->toon.shade_shift = -0.7f;
    material->toon.shade_shift_map = -2;
    material->emissive = scrim_vec3(0, 0.25f, 0);
    add_sun(scrim_vec3(0, 0, -1));
    render();
    ScrimVec3 lit = {LIT.x * HALF, LIT.y + 0.25f, LIT.z};
    ScrimVec3 shade = {SHADE.x, SHADE.y + 0.25f, SHADE.z * HALF};
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3_lerp(shade, lit, 0.25f), 0.005);
}

TEST(a_point_light_fades_with_distance_and_adds_to_a_sun) {
    make_toon(add_card(0));
    add_sun(scrim_vec3(0, 0, 1));
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(0, 0, 2), ORIGIN, 2 * (float)SCRIM_PI);
    render();
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3_add_scaled(SHADE, LIT, 0.5f), 0.005);
}

TEST(a_cast_shadow_shows_the_shade_but_a_head_does_not_cut_its_own_edge_short) {
    look(scrim_vec3(0, 0, 0.4f), ORIGIN);
    make_toon(add_sphere(ORIGIN, 0.1f))->toon.shade_shift = 0.5f;
    ScrimLight *sun = add_sun(scrim_vec3(-1, 0, 0));
    sun->shadow = false;
    render();
    ScrimPicture unshadowed = keep_picture();
    sun->shadow = true;
    render();
    assert_at_most(largest_difference(unshadowed), 0.01);
    add_box(scrim_vec3(1, 0.5f, 0), scrim_vec3(0.1f, 1, 1));
    render();
    assert_vec3_near(seen_at(scrim_vec3_scale(on_ball(0.3f, 0.4f), 0.1f)), SHADE, 0.005);
    assert_vec3_near(seen_at(scrim_vec3_scale(on_ball(0.3f, -0.4f), 0.1f)), LIT, 0.005);
}

TEST(an_actors_rim_light_leaves_the_side_away_from_it_dark) {
    ScrimDraw *ball = add_sphere(ORIGIN, 1);
    make_toon(ball)->toon.shade_shift = 1;
    light_as_actor(ball, (ScrimActorLighting){
                             .id = 1, .rim = grey((float)SCRIM_PI), .rim_direction = {-1, 0, 0}});
    render();
    assert_vec3_near(seen_at(on_ball(-0.3f, 0)), BLACK, 0.001);
    assert_vec3_near(seen_at(on_ball(0.6f, 0)), scrim_vec3_scale(LIT, 0.6f), 0.02);
}

static ScrimVec3 brighter_above(ScrimVec3 direction) {
    return grey(1 + 0.9f * direction.y);
}

TEST(the_environment_lights_the_lit_colour_and_is_evened_out) {
    rig.frame.environment = (ScrimEnvironment){make_panorama(64, brighter_above), WHITE};
    ScrimToon *toon = &make_toon(add_sphere(ORIGIN, 1))->toon;
    for (int step = 0; step <= 2; step++) {
        toon->evenness = step / 2.0f;
        render();
        // A cosine lobe keeps two thirds of a light's slope.
        float light = 1 + 0.9f * 0.7f * 2 / 3 * (1 - toon->evenness);
        assert_vec3_near(seen_at(on_ball(0, 0.7f)), scrim_vec3_scale(LIT, light), 0.02);
    }
}

TEST(the_rim_follows_its_power_lift_texture_and_share_of_the_light) {
    ScrimMaterial *material = make_toon(add_sphere(ORIGIN, 1));
    material->color = BLACK;
    material->toon = (ScrimToon){.rim = {1, 1, 0}, .rim_power = 2, .rim_lift = 0.3f};
    material->textures[SCRIM_TEXTURE_RIM] = one_texel(255, 188, 255);
    rig.frame.environment.color = grey(0.25f);
    add_sun(scrim_vec3(1, 0, 0))->radiance = grey(0.25f * (float)SCRIM_PI);
    for (int step = 0; step <= 2; step++) {
        material->toon.rim_lighting = step / 2.0f;
        render();
        for (int across = 0; across < 8; across++) {
            ScrimVec3 point = on_ball(across / 10.0f, 0);
            float edge = scrim_min(1.3f - scrim_vec3_dot(point, toward_eye(point)), 1);
            float rim = edge * edge * scrim_lerp(1, 0.5f, material->toon.rim_lighting);
            assert_vec3_near(seen_at(point), scrim_vec3(rim, rim * HALF, 0), 0.02);
        }
    }
}

TEST(a_matcap_is_upright_from_any_side_and_does_not_scroll) {
    ScrimMaterial *material = make_toon(add_sphere(ORIGIN, 1));
    material->textures[SCRIM_TEXTURE_MATCAP] = quarters();
    material->toon.matcap = scrim_vec3(1, 1, 0.5f);
    material->toon.uv_scroll.x = 0.5f;
    rig.frame.time = 1;
    for (int side = 0; side < 2; side++) {
        look(side ? scrim_vec3(-4, 0, 0) : scrim_vec3(0, 0, 4), ORIGIN);
        render();
        assert_vec3_near(pixel(24, 24), RED, 0.001);
        assert_vec3_near(pixel(40, 24), GREEN, 0.001);
        assert_vec3_near(pixel(24, 40), scrim_vec3(0, 0, 0.5f), 0.001);
    }
}

/// The specification's matrices, and then the texture's own transform.
static ScrimVec2 expected_uv(const ScrimMaterial *material, ScrimVec2 uv, float seconds) {
    float turn = material->toon.uv_spin * seconds, u = uv.x - 0.5f, v = uv.y - 0.5f;
    return (ScrimVec2){
        2 * (cosf(turn) * u + sinf(turn) * v + 0.5f + material->toon.uv_scroll.x * seconds),
        -sinf(turn) * u + cosf(turn) * v + 0.5f + material->toon.uv_scroll.y * seconds};
}

static void check_moved_texture(const ScrimMaterial *material, float seconds) {
    const ScrimVec3 colors[] = {RED, GREEN, BLUE, WHITE};
    render();
    int checked = 0;
    for (int cell = 0; cell < 81; cell++) {
        int column = cell % 9, row = cell / 9;
        ScrimVec2 uv = {(column + 1) / 10.0f, (row + 1) / 10.0f};
        ScrimVec2 moved = expected_uv(material, uv, seconds);
        float x = 2 * (moved.x - floorf(moved.x)), y = 2 * (moved.y - floorf(moved.y));
        if (fabsf(x - roundf(x)) > 0.15f && fabsf(y - roundf(y)) > 0.15f) {
            assert_vec3_near(seen_at(scrim_vec3(2 * uv.x - 1, 1 - 2 * uv.y, 0)),
                             colors[2 * (int)y + (int)x], 0.001);
            checked++;
        }
    }
    assert_at_least(checked, 20);
}

TEST(textures_turn_and_scroll_with_time_at_the_speed_of_their_mask) {
    ScrimMaterial *material = make_toon(add_card(0));
    material->color = WHITE;
    material->textures[SCRIM_TEXTURE_COLOR] = quarters();
    material->textures[SCRIM_TEXTURE_COLOR].u_axis.x = 2;
    material->toon.uv_scroll = (ScrimVec2){0.13f, -0.31f};
    material->toon.uv_spin = 0.7f;
    rig.frame.environment.color = WHITE;
    static const float TIMES[] = {0, 1, 3600.5f};
    for (int index = 0; index < SCRIM_COUNT(TIMES); index++) {
        rig.frame.time = TIMES[index];
        check_moved_texture(material, TIMES[index]);
    }
    material->textures[SCRIM_TEXTURE_UV_SPEED] = one_texel(255, 255, 102);
    rig.frame.time = 5;
    check_moved_texture(material, 2);
}

TEST(the_holes_in_a_shadow_move_with_the_texture) {
    ScrimMaterial *material = make_toon(add_card(1));
    material->textures[SCRIM_TEXTURE_COLOR] = make_texture(2, 1, (uint8_t[8]){[3] = 255});
    material->alpha_mode = SCRIM_ALPHA_MASK;
    material->toon.uv_scroll.x = 0.5f;
    add_card(0);
    add_sun(scrim_vec3(0, 0, -1));
    look(scrim_vec3(0, -3, 0.9f), ORIGIN);
    for (int second = 0; second < 2; second++) {
        rig.frame.time = second;
        render();
        assert_near(seen_at(LEFT).x, second, 0.01);
        assert_near(seen_at(RIGHT).x, 1 - second, 0.01);
    }
}

static ScrimMaterial *add_veil(float z, ScrimVec3 color, ScrimHiding hiding, int queue) {
    ScrimMaterial *material = make_toon(add_card(z));
    material->emissive = color;
    material->alpha = 0.5f;
    material->alpha_mode = SCRIM_ALPHA_BLEND;
    material->hiding = hiding;
    material->queue = queue;
    return material;
}

TEST(blended_surfaces_go_by_their_queue_before_their_distance) {
    ScrimMaterial *near = add_veil(0.5f, RED, SCRIM_HIDES_NOWHERE, 0);
    add_veil(0, GREEN, SCRIM_HIDES_NOWHERE, 0);
    render();
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3(0.5f, 0.25f, 0), 0.002);
    near->queue = -1;
    near->alpha = 1;
    render();
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3(0.5f, 0.5f, 0), 0.002);
}

TEST(a_surface_that_writes_depth_goes_first_and_hides_the_rest_except_where_it_is_clear) {
    ScrimMaterial *near = add_veil(0.5f, RED, SCRIM_HIDES_EVERYWHERE, 9);
    near->textures[SCRIM_TEXTURE_COLOR] = make_texture(2, 1, (uint8_t[8]){[3] = 255});
    add_veil(0, GREEN, SCRIM_HIDES_NOWHERE, -9);
    render();
    assert_vec3_near(seen_at(LEFT), scrim_vec3(0.5f, 0, 0), 0.002);
    assert_vec3_near(seen_at(RIGHT), scrim_vec3(0, 0.5f, 0), 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_light_blends_from_the_shade_to_the_lit_colour_across_a_shifted_edge),
        RIG_TEST(a_perfectly_sharp_edge_is_smoothed_over_one_pixel),
        RIG_TEST(textures_multiply_the_colours_and_add_to_the_shift_and_vertex_colours_do_nothing),
        RIG_TEST(a_point_light_fades_with_distance_and_adds_to_a_sun),
        RIG_TEST(a_cast_shadow_shows_the_shade_but_a_head_does_not_cut_its_own_edge_short),
        RIG_TEST(an_actors_rim_light_leaves_the_side_away_from_it_dark),
        RIG_TEST(the_environment_lights_the_lit_colour_and_is_evened_out),
        RIG_TEST(the_rim_follows_its_power_lift_texture_and_share_of_the_light),
        RIG_TEST(a_matcap_is_upright_from_any_side_and_does_not_scroll),
        RIG_TEST(textures_turn_and_scroll_with_time_at_the_speed_of_their_mask),
        RIG_TEST(the_holes_in_a_shadow_move_with_the_texture),
        RIG_TEST(blended_surfaces_go_by_their_queue_before_their_distance),
        RIG_TEST(
            a_surface_that_writes_depth_goes_first_and_hides_the_rest_except_where_it_is_clear),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
