// Each feature of glTF's material, on a card that fills the middle of the picture.
#include "rig.h"

static const ScrimVec3 RED = {1, 0, 0}, GREEN = {0, 1, 0}, BLUE = {0, 0, 1};
static const ScrimVec3 LEFT = {-0.5f, 0, 0}, RIGHT = {0.5f, 0, 0};

// The sRGB byte 188 is this much light.
static const float HALF = 0.5029f;

static ScrimTexture one_texel(uint8_t red, uint8_t green, uint8_t blue) {
    return make_texture(1, 1, (const uint8_t[]){red, green, blue, 255});
}

static ScrimMaterial *add_unlit_card(float z, ScrimVec3 color) {
    ScrimMaterial *material = &add_card(z)->material;
    material->unlit = true;
    material->color = color;
    return material;
}

static ScrimTexture *add_quartered_card(void) {
    static const uint8_t TEXELS[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                     0,   0, 255, 255, 255, 255, 255, 255};
    ScrimTexture *texture = &add_unlit_card(0, WHITE)->textures[SCRIM_TEXTURE_COLOR];
    *texture = make_texture(2, 2, TEXELS);
    return texture;
}

/// In reading order.
static void check_quarters(ScrimVec3 first, ScrimVec3 second, ScrimVec3 third, ScrimVec3 fourth) {
    render();
    assert_vec3_near(seen_at(scrim_vec3(-0.2f, 0.2f, 0)), first, 0.001);
    assert_vec3_near(seen_at(scrim_vec3(0.2f, 0.2f, 0)), second, 0.001);
    assert_vec3_near(seen_at(scrim_vec3(-0.2f, -0.2f, 0)), third, 0.001);
    assert_vec3_near(seen_at(scrim_vec3(0.2f, -0.2f, 0)), fourth, 0.001);
}

TEST(colour_is_the_product_of_factor_texture_and_vertices) {
    static const ScrimVec4 COLORS[] = {{1, 1, 0, 1}, {1, 1, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 1}};
    ScrimMesh *mesh = card_mesh();
    mesh->colors = COLORS;
    ScrimMaterial *material = &add_mesh(mesh, ORIGIN, WHITE)->material;
    material->color = scrim_vec3(0.3f, 1, 1);
    material->textures[SCRIM_TEXTURE_COLOR] = one_texel(255, 188, 255);
    rig.frame.environment.color = grey(2);
    render();
    assert_vec3_near(seen_at(RIGHT), scrim_vec3(0.6f, 2 * HALF, 1.5f), 0.01);
    material->unlit = true;
    render();
    assert_vec3_near(seen_at(LEFT), scrim_vec3(0.3f, HALF, 0.25f), 0.005);
}

TEST(a_texture_is_upright_and_follows_its_transform_and_wrapping) {
    ScrimTexture *texture = add_quartered_card();
    check_quarters(RED, GREEN, BLUE, WHITE);
    texture->uv_origin.x = 1;
    check_quarters(RED, GREEN, BLUE, WHITE);
    texture->wrap_u = SCRIM_WRAP_MIRROR;
    check_quarters(GREEN, RED, WHITE, BLUE);
    texture->uv_origin.y = -1;
    texture->wrap_v = SCRIM_WRAP_CLAMP;
    check_quarters(GREEN, RED, GREEN, RED);
    texture->uv_origin = (ScrimVec2){1, 0};
    texture->u_axis = (ScrimVec2){0, 1};
    texture->v_axis = (ScrimVec2){-1, 0};
    check_quarters(GREEN, WHITE, RED, BLUE);
}

TEST(a_texture_can_use_the_second_set_of_coordinates) {
    static const ScrimVec2 TURNED[] = {{1, 1}, {0, 1}, {1, 0}, {0, 0}};
    add_quartered_card()->uv_set = 1;
    ScrimMesh *mesh = card_mesh();
    mesh->uvs[1] = TURNED;
    rig.frame.draws.items[0].mesh = mesh;
    check_quarters(WHITE, BLUE, GREEN, RED);
}

TEST(a_texture_blends_when_near_and_averages_its_light_when_far) {
    ScrimTexture *texture = add_quartered_card();
    texture->nearest = false;
    render();
    assert_vec3_near(seen_at(scrim_vec3(-0.25f, 0.5f, 0)), scrim_vec3(0.75f, 0.25f, 0), 0.04);
    texture->u_axis.x = texture->v_axis.y = 317;
    render();
    for (int x = 16; x < 48; x++) {
        assert_vec3_near(pixel(x, 30), grey(0.5f), 0.02);
    }
}

TEST(an_image_too_large_for_the_driver_is_shrunk) {
    enum { WIDTH = 70000 };
    static uint8_t texels[WIDTH][4];
    for (int x = 0; x < WIDTH; x++) {
        texels[x][x < WIDTH / 2 ? 0 : 1] = 255;
    }
    add_unlit_card(0, WHITE)->textures[SCRIM_TEXTURE_COLOR] = make_texture(WIDTH, 1, texels[0]);
    check_quarters(RED, GREEN, RED, GREEN);
}

TEST(roughness_and_metal_come_from_green_and_blue) {
    ScrimMaterial *material = &add_card(0)->material;
    material->color = scrim_vec3(0.9f, 0.5f, 0.2f);
    material->roughness = 0.4f;
    material->metallic = 0.6f;
    add_sun(scrim_vec3(0, 0, -1));
    render();
    ScrimPicture by_factors = keep_picture();
    material->roughness = 0.5f;
    material->metallic = 1;
    material->textures[SCRIM_TEXTURE_METALLIC_ROUGHNESS] = one_texel(0, 204, 153);
    render();
    assert_at_most(largest_difference(by_factors), 0.02);
}

TEST(occlusion_dims_the_environment_but_not_lights_or_emission) {
    ScrimMaterial *material = &add_card(0)->material;
    material->textures[SCRIM_TEXTURE_OCCLUSION] = one_texel(51, 255, 255);
    material->occlusion_strength = 0.5f;
    material->textures[SCRIM_TEXTURE_EMISSIVE] = one_texel(0, 0, 188);
    material->emissive = grey(4);
    rig.frame.environment.color = scrim_vec3(1, 0, 0);
    add_sun(scrim_vec3(0, 0, -1))->radiance = scrim_vec3(0, (float)SCRIM_PI, 0);
    render();
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3(0.6f, 1, 4 * HALF), 0.02);
}

static void check_normal(ScrimVec3 want) {
    rig.options.view = SCRIM_VIEW_NORMAL;
    render();
    assert_vec3_near(scrim_vec3_add_scaled(grey(-1), seen_at(ORIGIN), 2), unit(want), 0.005);
}

TEST(a_normal_map_follows_its_scale_a_mirror_and_the_back_face) {
    ScrimDraw *card = add_card(0);
    card->material.textures[SCRIM_TEXTURE_NORMAL] = one_texel(204, 153, 255);
    check_normal(scrim_vec3(0.6f, 0.2f, 1));
    card->material.normal_scale = 2;
    check_normal(scrim_vec3(1.2f, 0.4f, 1));
    card->place.basis.x.x = -1;
    check_normal(scrim_vec3(-1.2f, 0.4f, 1));
    card->material.double_sided = true;
    look(scrim_vec3(0, 0, -4), ORIGIN);
    check_normal(scrim_vec3(1.2f, -0.4f, -1));
}

TEST(a_normal_stays_at_right_angles_to_a_sheared_surface) {
    add_card(0)->place.basis.x = scrim_vec3(2, 0, 1);
    check_normal(scrim_vec3(-1, 0, 2));
}

TEST(only_the_front_is_drawn_of_a_mirrored_node_too) {
    ScrimMaterial *material = add_unlit_card(0, WHITE);
    for (int variant = 0; variant < 8; variant++) {
        bool is_behind = variant & 1;
        material->double_sided = variant & 2;
        rig.frame.draws.items[0].place.basis.y.y = variant & 4 ? -1 : 1;
        look(scrim_vec3(0, 0, is_behind ? -4 : 4), ORIGIN);
        render();
        assert_near(seen_at(ORIGIN).x, material->double_sided || !is_behind, 0.001);
    }
}

TEST(a_mask_cuts_at_its_cutoff_and_an_opaque_surface_ignores_alpha) {
    static const uint8_t TEXELS[] = {255, 255, 255, 51, 255, 255, 255, 153};
    ScrimMaterial *material = add_unlit_card(0, RED);
    material->textures[SCRIM_TEXTURE_COLOR] = make_texture(2, 1, TEXELS);
    material->alpha = 0.5f;
    add_unlit_card(-0.1f, BLUE);
    check_quarters(RED, RED, RED, RED);
    material->alpha_mode = SCRIM_ALPHA_MASK;
    material->alpha_cutoff = 0.29f;
    check_quarters(BLUE, RED, BLUE, RED);
    material->alpha_cutoff = 0.31f;
    check_quarters(BLUE, BLUE, BLUE, BLUE);
}

TEST(blended_surfaces_lie_over_each_other_from_the_farthest) {
    rig.frame.environment.color = BLUE;
    ScrimMaterial *red = add_unlit_card(0.2f, RED), *green = add_unlit_card(0, GREEN);
    red->alpha_mode = green->alpha_mode = SCRIM_ALPHA_BLEND;
    red->double_sided = green->double_sided = true;
    red->alpha = 0.5f;
    green->alpha = 0.25f;
    render();
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3(0.5f, 0.125f, 0.375f), 0.002);
    look(scrim_vec3(0, 0, -4), ORIGIN);
    render();
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3(0.375f, 0.25f, 0.375f), 0.002);
    add_unlit_card(0.1f, WHITE)->double_sided = true;
    render();
    assert_vec3_near(seen_at(ORIGIN), scrim_vec3(0.75f, 1, 0.75f), 0.002);
}

TEST(the_solid_part_of_a_blended_surface_hides_what_is_sorted_before_it) {
    add_unlit_card(0, RED)->alpha_mode = SCRIM_ALPHA_BLEND;
    add_unlit_card(0.1f, GREEN)->alpha_mode = SCRIM_ALPHA_BLEND;
    rig.frame.draws.items[1].place.basis.x = scrim_vec3(1, 0, 1);
    render();
    assert_vec3_near(seen_at(LEFT), RED, 0.001);
    assert_vec3_near(seen_at(RIGHT), GREEN, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(colour_is_the_product_of_factor_texture_and_vertices),
        RIG_TEST(a_texture_is_upright_and_follows_its_transform_and_wrapping),
        RIG_TEST(a_texture_can_use_the_second_set_of_coordinates),
        RIG_TEST(a_texture_blends_when_near_and_averages_its_light_when_far),
        RIG_TEST(an_image_too_large_for_the_driver_is_shrunk),
        RIG_TEST(roughness_and_metal_come_from_green_and_blue),
        RIG_TEST(occlusion_dims_the_environment_but_not_lights_or_emission),
        RIG_TEST(a_normal_map_follows_its_scale_a_mirror_and_the_back_face),
        RIG_TEST(a_normal_stays_at_right_angles_to_a_sheared_surface),
        RIG_TEST(only_the_front_is_drawn_of_a_mirrored_node_too),
        RIG_TEST(a_mask_cuts_at_its_cutoff_and_an_opaque_surface_ignores_alpha),
        RIG_TEST(blended_surfaces_lie_over_each_other_from_the_farthest),
        RIG_TEST(the_solid_part_of_a_blended_surface_hides_what_is_sorted_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
