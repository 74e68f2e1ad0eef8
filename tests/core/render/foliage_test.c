// Foliage that is shaded in one pass, against the same drawn as any other mesh is.
#include "rig.h"

enum { MAP_SIDE = 64 };

/// Upright blades, two texels in eight, whose colour changes along them.
static ScrimTexture make_blades(uint8_t blue) {
    static uint8_t pixels[MAP_SIDE][MAP_SIDE][4];
    for (int y = 0; y < MAP_SIDE; y++) {
        for (int x = 0; x < MAP_SIDE; x++) {
            bool is_blade = x % 8 < 2;
            pixels[y][x][0] = is_blade && y % 4 < 2 ? 255 : 0;
            pixels[y][x][1] = is_blade ? (uint8_t)(128 + 2 * y) : 0;
            pixels[y][x][2] = is_blade ? blue : 0;
            pixels[y][x][3] = is_blade ? 255 : 0;
        }
    }
    ScrimTexture texture = make_texture(MAP_SIDE, MAP_SIDE, &pixels[0][0][0]);
    texture.nearest = false;
    return texture;
}

static ScrimDraw *add_leaf(ScrimVec3 centre, float size, float turn) {
    ScrimDraw *draw = add_mesh(card_mesh(), centre, WHITE);
    draw->place.basis =
        scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 1, 0), turn), grey(size));
    scrim_material_shade(&draw->material, SCRIM_SHADING_FOLIAGE);
    draw->material.specular = 0;
    return draw;
}

/// With each way of wrapping, and at many sizes.
static void add_bush(int maps) {
    ScrimTexture textures[6];
    for (int map = 0; map < maps; map++) {
        textures[map] = make_blades((uint8_t)(50 * map));
        textures[map].wrap_u = textures[map].wrap_v = (ScrimWrap)(map % 3);
        textures[map].v_axis.y = 2;
    }
    for (int index = 0; index < 12; index++) {
        float turn = 2.4f * (float)index;
        ScrimVec3 centre = {cosf(turn), sinf(turn), -0.3f * (float)index};
        ScrimMaterial *material = &add_leaf(centre, 0.3f + 0.1f * (float)index, turn)->material;
        material->textures[SCRIM_TEXTURE_COLOR] = textures[index % maps];
        material->color.x = 1 - 0.05f * (float)index;
        material->translucency = 0.05f * (float)index;
    }
    rig.frame.environment.color = grey(0.2f);
    add_sun(scrim_vec3(0.3f, -0.4f, 1));
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(1, 1, 2), ORIGIN, 10);
}

/// Gives how many draws the pre-pass spares.
static int compare_with_ordinary(void) {
    rig.options.light_prepass = false;
    render();
    ScrimPicture ordinary = keep_picture();
    int draws = rig.stats.draw_calls;
    rig.options.light_prepass = true;
    render();
    assert_at_least(scrim_picture_mean(&ordinary).y, 0.22);
    assert_at_most(mean_difference(ordinary), 0.001);
    assert_at_most(largest_difference(ordinary), 0.06);
    return draws - rig.stats.draw_calls;
}

TEST(several_materials_are_shaded_in_one_draw_and_look_the_same) {
    add_bush(4);
    // The light volumes and the foliage pass are one draw each.
    assert_int_equal(compare_with_ordinary(), 12 - 2);
}

TEST(those_past_four_maps_are_drawn_again_and_look_the_same) {
    add_bush(6);
    assert_int_equal(compare_with_ordinary(), 8 - 2);
}

TEST(a_set_of_foliage_looks_the_same) {
    add_bush(3);
    ScrimError error;
    ScrimSet *set = scrim_set_from_draws(rig.frame.draws.items, rig.frame.draws.count, &error);
    require(set);
    rig.frame.set = set;
    rig.frame.draws.count = 0;
    assert_at_least(compare_with_ordinary(), 12 - 2);
    rig.frame.set = NULL;
    scrim_set_release(set);
}

TEST(a_lamp_lights_a_leaf_from_behind) {
    add_leaf(ORIGIN, 1, 0)->material.translucency = 0.25f;
    for (int index = 0; index < 8; index++) {
        add_light(SCRIM_LIGHT_POINT, scrim_vec3(0, 0, -2), ORIGIN, (float)SCRIM_PI);
    }
    rig.options.light_prepass = true;
    render();
    assert_near(seen_at(ORIGIN).y, 0.25 * 8 / 4, 0.01);
}

TEST(thin_blades_keep_their_cover_and_colour_far_away) {
    ScrimTexture blades = make_blades(255);
    ScrimDraw *leaf = add_leaf(ORIGIN, 2, 0);
    leaf->material.translucency = 0;
    add_sun(scrim_vec3(0, 0, -1))->shadow = false;
    rig.options.sub_samples = 16;
    for (int repeats = 1; repeats < 16; repeats += 7) {
        blades.u_axis.x = blades.v_axis.y = (float)repeats;
        leaf->material.textures[SCRIM_TEXTURE_COLOR] = blades;
        for (int is_deferred = 0; is_deferred < 2; is_deferred++) {
            rig.options.light_prepass = is_deferred;
            render();
            assert_near(scrim_picture_mean(&rig.picture).z, 0.25, 0.06);
        }
    }
}

// One leaf moves, the rest stand, and a pane of glass lies over some.
TEST(the_shutter_blurs_it_as_it_does_other_meshes) {
    add_bush(2);
    ScrimMaterial *glass = &add_mesh(card_mesh(), scrim_vec3(0, -0.6f, 1), grey(0.4f))->material;
    glass->alpha_mode = SCRIM_ALPHA_BLEND;
    glass->alpha = 0.6f;
    static ScrimFrame earlier;
    require(scrim_frame_copy(&earlier, &rig.frame));
    earlier.camera.position.x += 0.3;
    earlier.draws.items[5].place.origin.y += 0.5;
    rig.options.past = (ScrimPast){.frames = {&earlier}, .count = 1, .gap = 1};
    rig.options.frames_per_second = 30;
    rig.options.quality = SCRIM_QUALITY_DRAFT;
    rig.frame.camera.shutter = 0.5f;
    assert_int_equal(compare_with_ordinary(), 11 - 2);
    scrim_frame_free(&earlier);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(several_materials_are_shaded_in_one_draw_and_look_the_same),
        RIG_TEST(those_past_four_maps_are_drawn_again_and_look_the_same),
        RIG_TEST(a_set_of_foliage_looks_the_same),
        RIG_TEST(a_lamp_lights_a_leaf_from_behind),
        RIG_TEST(thin_blades_keep_their_cover_and_colour_far_away),
        RIG_TEST(the_shutter_blurs_it_as_it_does_other_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
