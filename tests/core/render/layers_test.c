// Hair, fabric, eyes, and the layers of glTF's extensions.
#include "rig.h"

static const ScrimVec3 FRONT = {0, 0, 1};

static ScrimTexture one_texel(uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha,
                              int channel) {
    ScrimTexture texture = make_texture(1, 1, (const uint8_t[]){red, green, blue, alpha});
    texture.channel = channel;
    return texture;
}

static ScrimLight *light_from(ScrimVec3 direction) {
    rig.options.sub_samples = 1;
    ScrimLight *sun = add_sun(scrim_vec3_scale(direction, -1));
    sun->shadow = false;
    return sun;
}

static ScrimMaterial *shaded_as(ScrimDraw *draw, ScrimShading shading) {
    scrim_material_shade(&draw->material, shading);
    return &draw->material;
}

static ScrimVec3 middle(void) {
    render();
    return seen_at(ORIGIN);
}

/// What GGX of this roughness shows head on, under a sun of pi, for a reflectance of 1.
static float peak(float roughness) {
    return 0.25f / powf(roughness, 4);
}

TEST(specular_and_its_colour_scale_the_reflection_and_the_diffuse_gets_the_rest) {
    ScrimMaterial *card = &add_card(0)->material;
    card->color = ORIGIN;
    card->roughness = 0.5f;
    card->specular = 0.5f;
    card->specular_color = scrim_vec3(1, 4, 100);
    light_from(FRONT);
    assert_vec3_near(middle(), scrim_vec3_scale(scrim_vec3(0.02f, 0.08f, 0.5f), peak(0.5f)), 0.02);
    card->textures[SCRIM_TEXTURE_SPECULAR] = one_texel(0, 0, 0, 102, 3);
    card->textures[SCRIM_TEXTURE_SPECULAR_COLOR] = one_texel(255, 188, 0, 255, 0);
    assert_vec3_near(middle(), scrim_vec3_scale(scrim_vec3(0.008f, 0.0161f, 0), peak(0.5f)), 0.001);
    rig.frame.lights.count = 0;
    rig.frame.environment.color = WHITE;
    card->color = WHITE;
    assert_near(middle().y, 1, 0.002);
}

TEST(a_clear_coat_reflects_by_its_own_maps_and_dims_all_beneath) {
    ScrimMaterial *card = &add_card(0)->material;
    card->color = scrim_vec3(1, 0, 0);
    card->emissive = scrim_vec3(0, 1, 0);
    card->clearcoat = 1;
    card->clearcoat_roughness = 0.4f;
    light_from(FRONT);
    float gloss = 0.04f * peak(0.4f);
    assert_vec3_near(middle(), scrim_vec3(0.96f + gloss, 0.96f + gloss, gloss), 0.01);
    card->clearcoat_roughness = 1;
    card->textures[SCRIM_TEXTURE_CLEARCOAT] = one_texel(51, 0, 0, 0, 0);
    card->textures[SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS] = one_texel(0, 102, 0, 0, 1);
    assert_near(middle().z, 0.2f * gloss, 0.002);
    // Its normal is its own: the base's map leaves it be, and its map leaves the base.
    card->textures[SCRIM_TEXTURE_NORMAL] = one_texel(204, 128, 230, 255, 0);
    assert_near(middle().z, 0.2f * gloss, 0.002);
    card->textures[SCRIM_TEXTURE_CLEARCOAT_NORMAL] = card->textures[SCRIM_TEXTURE_NORMAL];
    card->textures[SCRIM_TEXTURE_NORMAL].image = NULL;
    assert_vec3_near(middle(), scrim_vec3(0.992f, 0.992f, 0), 0.003);
}

TEST(sheens_maps_do_what_its_factors_would) {
    ScrimMaterial *ball = &add_sphere(ORIGIN, 1)->material;
    ball->color = ORIGIN;
    ball->sheen = scrim_vec3(1, 0.5029f, 0);
    ball->sheen_roughness = 0.4f;
    light_from(FRONT);
    render();
    ScrimPicture by_factors = keep_picture();
    ball->sheen = WHITE;
    ball->sheen_roughness = 1;
    ball->textures[SCRIM_TEXTURE_SHEEN] = one_texel(255, 188, 0, 255, 0);
    render();
    assert_true(largest_difference(by_factors) > 0.05);
    ball->textures[SCRIM_TEXTURE_SHEEN_ROUGHNESS] = one_texel(0, 0, 0, 102, 3);
    render();
    assert_near(largest_difference(by_factors), 0, 0.003);
}

TEST(maps_past_the_limit_count_by_their_means) {
    ScrimMaterial *ball = &add_sphere(ORIGIN, 1)->material;
    ball->specular = ball->sheen_roughness = ball->clearcoat = ball->clearcoat_roughness = 0.4f;
    ball->sheen = ball->specular_color = grey(0.5029f);
    ball->roughness = 0.5f;
    light_from(scrim_vec3(1, 1, 1));
    render();
    ScrimPicture by_factors = keep_picture();
    ball->specular = ball->sheen_roughness = ball->clearcoat = ball->clearcoat_roughness = 1;
    ball->sheen = ball->specular_color = WHITE;
    for (int slot = 0; slot <= SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS; slot++) {
        ball->textures[slot] = slot < SCRIM_TEXTURE_SPECULAR ? one_texel(255, 255, 255, 255, 0)
                                                             : one_texel(188, 188, 188, 102, 3);
    }
    ball->textures[SCRIM_TEXTURE_NORMAL].image = NULL;
    render();
    assert_near(largest_difference(by_factors), 0, 0.01);
}

TEST(fabric_passes_its_share_to_the_far_side_and_loses_it_from_the_near) {
    ScrimMaterial *cloth = shaded_as(add_card(0), SCRIM_SHADING_FABRIC);
    cloth->color = scrim_vec3(1, 0.5f, 0);
    cloth->sheen = ORIGIN;
    cloth->specular = 0;
    cloth->translucency = 0.3f;
    cloth->double_sided = true;
    light_from(scrim_vec3(0, 0.6f, -0.8f))->shadow = true;
    assert_vec3_near(middle(), scrim_vec3_scale(cloth->color, 0.3f * 0.8f), 0.005);
    look(scrim_vec3(0, 0, -4), ORIGIN);
    assert_vec3_near(middle(), scrim_vec3_scale(cloth->color, 0.7f * 0.8f), 0.005);
    look(scrim_vec3(0, 0, 4), ORIGIN);
    add_box(scrim_vec3(0, 0.6f, -0.8f), grey(0.6f));
    assert_vec3_near(middle(), ORIGIN, 0.005);
}

/// How bright the highlight is a little to the right of its middle, over a little above it.
static float stretch(void) {
    render();
    return seen_at(scrim_vec3(0.4f, 0, 0.917f)).x / seen_at(scrim_vec3(0, 0.4f, 0.917f)).x;
}

TEST(a_highlight_on_hair_runs_across_its_grain) {
    ScrimMaterial *hair = shaded_as(add_sphere(ORIGIN, 1), SCRIM_SHADING_HAIR);
    hair->color = ORIGIN;
    light_from(FRONT);
    assert_true(stretch() > 10);
    hair->grain = SCRIM_GRAIN_U;
    assert_true(stretch() < 0.1f);
    hair->anisotropy = 0;
    assert_near(stretch(), 1, 0.5);
}

TEST(hair_has_a_white_highlight_and_a_coloured_one_beside_it) {
    ScrimMaterial *hair = shaded_as(add_sphere(ORIGIN, 1), SCRIM_SHADING_HAIR);
    hair->color = scrim_vec3(0.2f, 0, 0);
    hair->specular = 0;
    light_from(FRONT);
    render();
    float matte[64], most_white = 0, most_red = 0;
    int white_row = 0, red_row = 0;
    for (int row = 0; row < 64; row++) {
        matte[row] = pixel(32, row).x;
    }
    hair->specular = 1;
    render();
    for (int row = 0; row < 64; row++) {
        float white = pixel(32, row).z, red = pixel(32, row).x - white - matte[row];
        white_row = white > most_white ? row : white_row;
        red_row = red > most_red ? row : red_row;
        most_white = scrim_max(most_white, white);
        most_red = scrim_max(most_red, red);
    }
    assert_true(most_white > 0.03f && most_red > 0.03f);
    // The white one lies toward the roots, which are at the top.
    assert_true(red_row >= white_row + 3);
}

TEST(hair_that_is_cut_out_fades_at_its_edge) {
    static const uint8_t TEXELS[] = {255, 255, 255, 204, 255, 255, 255, 51};
    ScrimMaterial *card = &add_card(0)->material;
    card->textures[SCRIM_TEXTURE_COLOR] = make_texture(2, 1, TEXELS);
    card->alpha_mode = SCRIM_ALPHA_MASK;
    light_from(FRONT);
    ScrimVec3 dense = {-0.5f, 0, 0}, sparse = {0.5f, 0, 0};
    render();
    assert_near(seen_at(sparse).x, 0, 0.001);
    scrim_material_shade(card, SCRIM_SHADING_HAIR);
    card->specular = 0;
    render();
    assert_near(seen_at(sparse).x / seen_at(dense).x, 0.2 / 0.5, 0.01);
}

TEST(solid_hair_thins_out_past_its_outline_in_a_close_up) {
    ScrimDraw *ball = add_sphere(ORIGIN, 0.05f);
    shaded_as(ball, SCRIM_SHADING_HAIR)->color = ORIGIN;
    ball->material.specular = 0;
    rig.frame.environment.color = WHITE;
    rig.frame.camera.lens = 900;
    ScrimVec3 top = {0, 0.05f, 0};
    look(scrim_vec3(0, 0.05f, 1), top);
    render();
    float near = seen_at(scrim_vec3(0, 0.0508f, 0)).x;
    assert_true(near > 0.05f && near < 0.95f);
    assert_near(seen_at(scrim_vec3(0, 0.054f, 0)).x, 1, 0.001);
    rig.options.quality = SCRIM_QUALITY_DRAFT;
    render();
    assert_near(seen_at(scrim_vec3(0, 0.0512f, 0)).x, 1, 0.001);
}

static float brightest(void) {
    render();
    float most = 0;
    for (int index = 0; index < 32 * 32; index++) {
        most = scrim_max(most, pixel(16 + index % 32, 16 + index / 32).x);
    }
    return most;
}

TEST(an_eye_catches_a_highlight_in_any_light_but_none_in_the_dark) {
    ScrimMaterial *eye = shaded_as(add_sphere(ORIGIN, 1), SCRIM_SHADING_EYE);
    eye->color = ORIGIN;
    rig.options.sub_samples = 1;
    assert_near(brightest(), 0, 0);
    rig.frame.environment.color = grey(0.1f);
    float dim = brightest();
    assert_true(dim > 0.15f);
    rig.frame.environment.color = grey(1);
    assert_near(brightest(), 10 * dim, 0.02);
    rig.frame.environment.color = ORIGIN;
    light_from(scrim_vec3(0, 0, -1));
    assert_true(brightest() > 0.2f);
    eye->catchlight = 0;
    assert_near(brightest(), 0, 0.001);
}

static ScrimVec3 red_sky(ScrimVec3 direction) {
    (void)direction;
    return scrim_vec3(2, 0, 0);
}

TEST(a_material_mirrors_its_own_panorama_but_is_lit_by_its_surroundings) {
    ScrimMaterial *card = &add_card(0)->material;
    rig.frame.environment.color = scrim_vec3(0, 1, 0);
    card->reflection = make_panorama(32, red_sky);
    assert_vec3_near(middle(), scrim_vec3(0, 1, 0), 0.01);
    card->metallic = 1;
    assert_vec3_near(middle(), scrim_vec3(2, 0, 0), 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(specular_and_its_colour_scale_the_reflection_and_the_diffuse_gets_the_rest),
        RIG_TEST(a_clear_coat_reflects_by_its_own_maps_and_dims_all_beneath),
        RIG_TEST(sheens_maps_do_what_its_factors_would),
        RIG_TEST(maps_past_the_limit_count_by_their_means),
        RIG_TEST(fabric_passes_its_share_to_the_far_side_and_loses_it_from_the_near),
        RIG_TEST(a_highlight_on_hair_runs_across_its_grain),
        RIG_TEST(hair_has_a_white_highlight_and_a_coloured_one_beside_it),
        RIG_TEST(hair_that_is_cut_out_fades_at_its_edge),
        RIG_TEST(solid_hair_thins_out_past_its_outline_in_a_close_up),
        RIG_TEST(an_eye_catches_a_highlight_in_any_light_but_none_in_the_dark),
        RIG_TEST(a_material_mirrors_its_own_panorama_but_is_lit_by_its_surroundings),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
