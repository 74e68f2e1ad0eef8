// The light pre-pass, against theory and against the light grid.
#include "rig.h"

static ScrimLight *add_lamp(ScrimVec3 position, float shown, float range) {
    ScrimLight *lamp =
        add_light(SCRIM_LIGHT_POINT, position, scrim_vec3(0, -1, 0), shown * (float)SCRIM_PI);
    lamp->range = range;
    return lamp;
}

/// What the ground shows at a pixel, from the formula in the manual.
static double ground_light(int x, int y) {
    double total = 0;
    for (int index = 0; index < rig.frame.lights.count; index++) {
        const ScrimLight *lamp = &rig.frame.lights.items[index];
        double metres =
            scrim_vec3_distance(scrim_vec3_from_double3(lamp->position), ground_at(x, y));
        double window = lamp->range > 0 ? fmax(1 - pow(metres / lamp->range, 4), 0) : 1;
        total += lamp->radiance.x / SCRIM_PI * window * lamp->position.y / pow(metres, 3);
    }
    return total;
}

/// Leaves the pre-pass's picture in the rig, and gives the grid's.
static ScrimPicture render_both(void) {
    rig.options.light_prepass = false;
    render();
    ScrimPicture grid = keep_picture();
    rig.options.light_prepass = true;
    render();
    return grid;
}

TEST(all_256_lamps_light_a_pixel_wherever_the_camera_is) {
    add_ground();
    for (int index = 0; index < SCRIM_RENDER_MAX_LIGHTS; index++) {
        // Some have no range, and the camera is inside some of the rest.
        float turn = 2.4f * (float)index, radius = 0.008f * (float)index;
        add_lamp(scrim_vec3(radius * cosf(turn), 0.6f, radius * sinf(turn)), 0.01f,
                 index % 16 ? radius + 0.8f : 0);
    }
    rig.options.light_prepass = true;
    rig.options.sub_samples = 1;
    rig.frame.camera.lens = 30;
    const ScrimVec3 eyes[] = {{0, 12, 4}, {0.3f, 1, 0.5f}};
    for (int eye = 0; eye < SCRIM_COUNT(eyes); eye++) {
        look(eyes[eye], ORIGIN);
        render();
        for (int y = 2; y < 64; y += 3) {
            for (int x = 2; x < 64; x += 3) {
                double wanted = ground_light(x, y);
                assert_near(pixel(x, y).x, wanted, 0.02 * wanted + (eye == 0 ? 0.02 : 0));
            }
        }
    }
}

TEST(a_volume_holds_all_that_its_lamp_lights) {
    add_ground();
    ScrimLight *lamp = add_lamp(ORIGIN, 5, 3);
    look(scrim_vec3(0, 1, 3), ORIGIN);
    for (int step = 0; step < 24; step++) {
        float turn = 2.4f * (float)step;
        lamp->type = step % 4 ? SCRIM_LIGHT_SPOT : SCRIM_LIGHT_POINT;
        lamp->position = (ScrimDouble3){2.5 * cosf(turn), 0.5, 1 + 2.5 * sinf(turn)};
        lamp->direction = unit(scrim_vec3(-cosf(turn), -0.4f, -sinf(turn)));
        lamp->outer_angle = 0.2f + 0.08f * (float)step;
        lamp->inner_angle = 0.7f * lamp->outer_angle;
        ScrimPicture grid = render_both();
        assert_at_most(largest_difference(grid), 0.02);
    }
}

TEST(glossy_metal_with_a_normal_map_is_as_on_the_grid) {
    static const uint8_t BUMPS[] = {100, 128, 250, 255, 156, 140, 250, 255};
    ScrimMaterial *ball = &add_sphere(scrim_vec3(0, 0, 1), 0.5f)->material;
    ScrimMaterial *card = &add_card(0)->material;
    card->textures[SCRIM_TEXTURE_NORMAL] = make_texture(2, 1, BUMPS);
    card->metallic = ball->metallic = 1;
    card->color = ball->color = scrim_vec3(1, 0.7f, 0.3f);
    card->roughness = ball->roughness = 0.2f;
    add_lamp(scrim_vec3(1.5f, 1, 3), 0.1f, 0);
    ScrimPicture grid = render_both();
    float peak = 0;
    for (int index = 0; index < grid.width * grid.height; index++) {
        peak = fmaxf(peak, grid.pixels[index].x);
    }
    assert_at_least(peak, 0.5);
    // Normals of 8 bits would be out by a fifth of the peak.
    assert_at_most(largest_difference(grid), 0.03 * peak);
}

TEST(shadows_of_the_mask_and_the_atlas_are_as_on_the_grid) {
    add_box(scrim_vec3(0, -0.1f, 0), scrim_vec3(10, 0.2f, 10));
    add_box(scrim_vec3(0, 0.5f, 0), grey(0.6f));
    look(scrim_vec3(0, 5, 3), ORIGIN);
    for (int index = 0; index < 4; index++) {
        ScrimVec3 place = {1.5f * cosf(1.6f * (float)index), 2.5f,
                           1.5f * sinf(1.6f * (float)index)};
        ScrimLight *lamp = add_lamp(place, 2, 8);
        lamp->type = index < 3 ? SCRIM_LIGHT_SPOT : SCRIM_LIGHT_POINT;
        lamp->direction = unit(scrim_vec3_scale(place, -1));
        lamp->inner_angle = 0.6f;
        lamp->outer_angle = 0.8f;
        lamp->shadow = false;
    }
    ScrimPicture unshadowed = render_both();
    for (int index = 0; index < 4; index++) {
        rig.frame.lights.items[index].shadow = true;
    }
    ScrimPicture grid = render_both();
    assert_at_least(mean_difference(unshadowed), 0.01);
    assert_at_most(mean_difference(grid), 0.001);
}

static void make_fabric(ScrimMaterial *material) {
    material->sheen = grey(1e-3f);
}

static void make_toon(ScrimMaterial *material) {
    material->is_toon = true;
}

static void make_blended(ScrimMaterial *material) {
    material->alpha_mode = SCRIM_ALPHA_BLEND;
}

TEST(other_models_take_four_lamps_and_those_that_force_the_standard_one) {
    static const struct {
        void (*change)(ScrimMaterial *material);
        double three_forced, nine_forced;
    } MODELS[] = {{make_fabric, 0.7, 0.9}, {make_toon, 0.7, 0.9}, {make_blended, 0.4, 0.4}};
    ScrimDraw *card = add_card(0);
    ScrimMaterial plain = card->material;
    for (int index = 0; index < 9; index++) {
        add_lamp(scrim_vec3(0, 0, 2), 0.4f, 0);
    }
    rig.options.light_prepass = true;
    for (int model = 0; model < SCRIM_COUNT(MODELS); model++) {
        card->material = plain;
        MODELS[model].change(&card->material);
        const double wanted[] = {0.4, MODELS[model].three_forced, MODELS[model].nine_forced};
        for (int round = 0; round < 3; round++) {
            for (int index = 0; index < 9; index++) {
                rig.frame.lights.items[index].forces_standard = index < 3 * round * round;
            }
            render();
            assert_near(seen_at(ORIGIN).x, wanted[round], 0.01);
        }
    }
    card->material = plain;
    render();
    assert_near(seen_at(ORIGIN).x, 0.9, 0.01);
}

TEST(a_presets_lamp_reaches_its_actor_and_the_set_once) {
    ScrimDraw *cards[3];
    for (int index = 0; index < 3; index++) {
        cards[index] =
            add_mesh(card_mesh(), scrim_vec3(0.6f * (float)(index - 1), 0, 0), grey(0.25f));
    }
    light_as_actor(cards[0], (ScrimActorLighting){.id = 1});
    light_as_actor(cards[1], (ScrimActorLighting){.id = 2});
    add_lamp(scrim_vec3(0, 0, 20), 0.2f * 400, 0);
    ScrimLight *extra = add_lamp(scrim_vec3(0, 0, 20), 0.5f * 400, 0);
    extra->is_extra = true;
    extra->owner = 1;
    rig.options.light_prepass = true;
    render();
    assert_near(seen_at(scrim_vec3(-0.6f, 0, 0)).x, 0.7, 0.01);
    assert_near(seen_at(ORIGIN).x, 0.2, 0.01);
    assert_near(seen_at(scrim_vec3(0.6f, 0, 0)).x, 0.7, 0.01);
}

TEST(lamps_on_another_storey_push_none_off) {
    ScrimDraw *card = add_card(0);
    add_lamp(scrim_vec3(0, 0, 1), 0.5f, 100);
    for (int index = 0; index < 4; index++) {
        add_lamp(scrim_vec3(0, 8, 0), 10, 5);
    }
    for (int is_fabric = 0; is_fabric < 2; is_fabric++) {
        card->material.sheen = grey(is_fabric ? 1e-3f : 0);
        ScrimPicture grid = render_both();
        assert_near(grid.pixels[32 * 64 + 32].x, 0, 0.001);
        assert_near(seen_at(ORIGIN).x, 0.5, 0.01);
    }
}

TEST(the_view_shows_the_sum_with_no_albedo) {
    add_card(0)->material.color = scrim_vec3(0.1f, 0.2f, 0.3f);
    add_lamp(scrim_vec3(0, 0, 2), 2, 0);
    rig.options.view = SCRIM_VIEW_SUMMED_LIGHT;
    ScrimPicture grid = render_both();
    assert_near(scrim_picture_mean(&grid).x, 0, 0);
    assert_vec3_near(seen_at(ORIGIN), grey(0.5f), 0.01);
    assert_vec3_near(pixel(0, 0), ORIGIN, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(all_256_lamps_light_a_pixel_wherever_the_camera_is),
        RIG_TEST(a_volume_holds_all_that_its_lamp_lights),
        RIG_TEST(glossy_metal_with_a_normal_map_is_as_on_the_grid),
        RIG_TEST(shadows_of_the_mask_and_the_atlas_are_as_on_the_grid),
        RIG_TEST(other_models_take_four_lamps_and_those_that_force_the_standard_one),
        RIG_TEST(a_presets_lamp_reaches_its_actor_and_the_set_once),
        RIG_TEST(lamps_on_another_storey_push_none_off),
        RIG_TEST(the_view_shows_the_sum_with_no_albedo),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
