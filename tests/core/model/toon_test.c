// MToon, as VRM 1.0 and VRM 0.x store it.
#include "document.h"

#define TOON "materials/0/extensions/VRMC_materials_mtoon"
#define OLD "extensions/VRM/materialProperties/0"

// The light of 0.5 in sRGB.
static const float GREY = 0.214041f;

/// A texture's width is one more than its index.
static void begin(void) {
    static const uint8_t PIXELS[4 * 8] = {0};
    document_begin_triangle();
    document_link(PRIMITIVE "material", 0);
    document_set("materials/0", "{'extensions': {'KHR_materials_unlit': {}}}");
    for (int width = 1; width <= 8; width++) {
        document_texture(AS_PNG, width, 1, PIXELS);
    }
}

static const ScrimMaterial *load(void) {
    return document_load()->pieces[0].material;
}

static int texture_index(const ScrimMaterial *material, int slot) {
    const ScrimImage *image = material->textures[slot].image;
    return image ? image->width - 1 : -1;
}

static void check_toon(const ScrimToon *toon, ScrimToon want) {
    for (size_t index = 0; index < offsetof(ScrimToon, outline_mode) / sizeof(float); index++) {
        assert_near(((const float *)toon)[index], ((const float *)&want)[index], 1e-5);
    }
    assert_int_equal(toon->outline_mode, want.outline_mode);
}

TEST(mtoon_wins_over_unlit_and_has_the_defaults_of_its_schema) {
    begin();
    assert_false(load()->is_toon);
    document_set(TOON, "{'specVersion': '1.0'}");
    document_set("extensionsRequired", "['VRMC_materials_mtoon']");
    const ScrimMaterial *material = load();
    assert_true(material->is_toon && !material->unlit);
    check_toon(&material->toon, (ScrimToon){.shade = {1, 1, 1},
                                            .shade_shift_map = 1,
                                            .sharpness = 0.9f,
                                            .evenness = 0.9f,
                                            .matcap = {1, 1, 1},
                                            .rim_power = 5,
                                            .rim_lighting = 1,
                                            .outline_lighting = 1});
}

TEST(every_factor_and_texture_is_read) {
    begin();
    document_set(
        TOON, "{'shadeColorFactor': [0.1, 0.2, 1.5], 'shadingShiftFactor': -0.3,"
              " 'shadingToonyFactor': 0.4, 'giEqualizationFactor': 0.5, 'matcapFactor': [0, 1, 0],"
              " 'parametricRimColorFactor': [0.6, 0, 0], 'parametricRimFresnelPowerFactor': 7,"
              " 'parametricRimLiftFactor': 0.8, 'rimLightingMixFactor': 0.25,"
              " 'outlineWidthMode': 'screenCoordinates', 'outlineWidthFactor': 0.01,"
              " 'outlineColorFactor': [0, 0, 0.7], 'outlineLightingMixFactor': 0.75,"
              " 'uvAnimationScrollXSpeedFactor': 2, 'uvAnimationScrollYSpeedFactor': -3,"
              " 'uvAnimationRotationSpeedFactor': 4, 'shadeMultiplyTexture': {'index': 0},"
              " 'shadingShiftTexture': {'index': 1, 'scale': -2}, 'matcapTexture': {'index': 2},"
              " 'rimMultiplyTexture': {'index': 3}, 'outlineWidthMultiplyTexture': {'index': 4},"
              " 'uvAnimationMaskTexture': {'index': 5}}");
    const ScrimMaterial *material = load();
    check_toon(&material->toon, (ScrimToon){.shade = {0.1f, 0.2f, 1},
                                            .shade_shift = -0.3f,
                                            .shade_shift_map = -2,
                                            .sharpness = 0.4f,
                                            .evenness = 0.5f,
                                            .matcap = {0, 1, 0},
                                            .rim = {0.6f, 0, 0},
                                            .rim_power = 7,
                                            .rim_lift = 0.8f,
                                            .rim_lighting = 0.25f,
                                            .outline = {0, 0, 0.7f},
                                            .outline_width = 0.01f,
                                            .outline_lighting = 0.75f,
                                            .uv_scroll = {2, -3},
                                            .uv_spin = 4,
                                            .outline_mode = SCRIM_OUTLINE_SCREEN});
    for (int slot = SCRIM_TEXTURE_SHADE; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        assert_int_equal(texture_index(material, slot), slot - SCRIM_TEXTURE_SHADE);
    }
}

static void check_order(ScrimAlphaMode mode, ScrimHiding hiding, int queue) {
    const ScrimMaterial *material = load();
    assert_int_equal(material->alpha_mode, mode);
    assert_int_equal(material->hiding, hiding);
    assert_int_equal(material->queue, queue);
}

TEST(the_queue_counts_only_when_blended_and_within_its_range) {
    begin();
    document_set(TOON, "{'renderQueueOffsetNumber': -3}");
    check_order(SCRIM_ALPHA_OPAQUE, SCRIM_HIDES_WHERE_SOLID, 0);
    document_set("materials/0/alphaMode", "'BLEND'");
    check_order(SCRIM_ALPHA_BLEND, SCRIM_HIDES_NOWHERE, -3);
    document_set(TOON "/transparentWithZWrite", "true");
    check_order(SCRIM_ALPHA_BLEND, SCRIM_HIDES_EVERYWHERE, 0);
    document_set(TOON "/renderQueueOffsetNumber", "1e20");
    check_order(SCRIM_ALPHA_BLEND, SCRIM_HIDES_EVERYWHERE, 9);
}

TEST(the_old_multiplier_of_emission_is_read) {
    begin();
    document_set("materials/0",
                 "{'emissiveFactor': [1, 0.5, 0], 'extensions':"
                 " {'VRMC_materials_hdr_emissiveMultiplier': {'emissiveMultiplier': 4}}}");
    assert_vec3_near(load()->emissive, scrim_vec3(4, 2, 0), 0);
}

TEST(old_colours_and_numbers_get_the_new_units) {
    begin();
    document_set(OLD,
                 "{'shader': 'VRM/MToon', 'vectorProperties': {'_Color': [0.5, 1, 0, 0.5],"
                 " '_ShadeColor': [0, 0.5, 0], '_RimColor': [0, 0, 0.5, 1],"
                 " '_OutlineColor': [0.5, 0, 0, 1], '_EmissionColor': [0.5, 2, 0, 1]},"
                 " 'floatProperties': {'_ShadeToony': 1, '_IndirectLightIntensity': 0.25,"
                 " '_RimFresnelPower': 3, '_RimLift': 0.1, '_OutlineWidthMode': 1,"
                 " '_OutlineWidth': 0.2, '_OutlineScaledMaxDistance': 4, '_OutlineColorMode': 1,"
                 " '_OutlineLightingMix': 0.5, '_UvAnimScrollX': 1, '_UvAnimScrollY': 2,"
                 " '_UvAnimRotation': 0.5, '_CullMode': 0, '_BumpScale': 0.3}}");
    const ScrimMaterial *material = load();
    assert_true(material->is_toon && !material->unlit && material->double_sided);
    assert_vec3_near(material->color, scrim_vec3(GREY, 1, 0), 1e-5);
    assert_vec3_near(material->emissive, scrim_vec3(0.5f, 2, 0), 0);
    assert_near(material->alpha, 0.5, 0);
    assert_near(material->normal_scale, 0.3, 1e-6);
    check_toon(&material->toon, (ScrimToon){.shade = {0, GREY, 0},
                                            .sharpness = 1,
                                            .evenness = 0.75f,
                                            .matcap = {1, 1, 1},
                                            .rim = {0, 0, GREY},
                                            .rim_power = 3,
                                            .rim_lift = 0.1f,
                                            .rim_lighting = 1,
                                            .outline = {GREY, 0, 0},
                                            .outline_width = 0.002f,
                                            .outline_reach = 4,
                                            .outline_lighting = 0.5f,
                                            .uv_scroll = {1, -2},
                                            .uv_spin = (float)SCRIM_PI,
                                            .outline_mode = SCRIM_OUTLINE_WORLD});
    document_set(OLD "/floatProperties", "{'_OutlineWidthMode': 2, '_OutlineWidth': 1}");
    material = load();
    assert_false(material->double_sided);
    assert_near(material->toon.outline_width, 0.005, 1e-7);
    assert_near(material->toon.outline_lighting, 0, 0);
}

TEST(the_edge_of_the_shade_stays_where_the_old_shader_drew_it) {
    begin();
    for (int step = 0; step < 12; step++) {
        int row = step / 3;
        float shift = -1 + 0.6f * row, toony = 0.45f * (step % 3);
        document_set(
            OLD,
            "{'shader': 'VRM/MToon', 'floatProperties': {'_ShadeShift': %g, '_ShadeToony': %g}}",
            shift, toony);
        const ScrimToon *toon = &load()->toon;
        assert_near(toon->sharpness - 1 - toon->shade_shift, shift, 1e-5);
        assert_near(1 - toon->sharpness - toon->shade_shift, 1 + (shift - 1) * toony, 1e-5);
    }
}

TEST(old_textures_share_the_main_ones_tiling_turned_over) {
    begin();
    document_set(OLD,
                 "{'shader': 'VRM/MToon', 'vectorProperties': {'_MainTex': [0.1, 0.2, 2, 4]},"
                 " 'floatProperties': {'_UvAnimScrollX': 1}, 'textureProperties': {'_MainTex': 0,"
                 " '_BumpMap': 1, '_EmissionMap': 2, '_ShadeTexture': 3, '_SphereAdd': 4,"
                 " '_RimTexture': 5, '_OutlineWidthTexture': 6, '_UvAnimMaskTexture': 7}}");
    static const ScrimTextureSlot SLOTS[] = {SCRIM_TEXTURE_COLOR,         SCRIM_TEXTURE_NORMAL,
                                             SCRIM_TEXTURE_EMISSIVE,      SCRIM_TEXTURE_SHADE,
                                             SCRIM_TEXTURE_MATCAP,        SCRIM_TEXTURE_RIM,
                                             SCRIM_TEXTURE_OUTLINE_WIDTH, SCRIM_TEXTURE_UV_SPEED};
    const ScrimMaterial *material = load();
    int found = 0;
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        found += texture_index(material, slot) >= 0;
    }
    assert_int_equal(found, SCRIM_COUNT(SLOTS));
    for (int index = 0; index < SCRIM_COUNT(SLOTS); index++) {
        assert_int_equal(texture_index(material, SLOTS[index]), index);
    }
    // Unity takes the top right, (1, 1), to (2.1, 4.2), and that is 3.2 above the top.
    ScrimTexture rim = material->textures[SCRIM_TEXTURE_RIM];
    assert_near(rim.uv_origin.x + rim.u_axis.x, 2.1, 1e-6);
    assert_near(rim.uv_origin.y, -3.2, 1e-6);
    assert_near(rim.v_axis.y, 4, 0);
    assert_near(material->textures[SCRIM_TEXTURE_MATCAP].v_axis.y, 1, 0);
    assert_near(material->toon.uv_scroll.x * rim.u_axis.x, 1, 1e-6);
    document_set(OLD "/textureProperties/_ShadeTexture", "-1");
    assert_int_equal(texture_index(load(), SCRIM_TEXTURE_SHADE), 0);
}

TEST(old_blending_comes_from_its_mode_or_else_its_keywords) {
    begin();
    document_set(
        OLD, "{'shader': 'VRM/MToon', 'renderQueue': 2990, 'keywordMap': {'_ALPHATEST_ON': true}}");
    check_order(SCRIM_ALPHA_MASK, SCRIM_HIDES_WHERE_SOLID, 0);
    document_set(OLD "/keywordMap", "{'_ALPHABLEND_ON': true}");
    check_order(SCRIM_ALPHA_BLEND, SCRIM_HIDES_NOWHERE, -10);
    document_set(OLD "/floatProperties/_ZWrite", "1");
    document_set(OLD "/renderQueue", "2503");
    check_order(SCRIM_ALPHA_BLEND, SCRIM_HIDES_EVERYWHERE, 2);
    document_set(OLD "/floatProperties/_BlendMode", "2");
    document_set(OLD "/renderQueue", "-1");
    check_order(SCRIM_ALPHA_BLEND, SCRIM_HIDES_NOWHERE, 0);
}

TEST(the_old_unlit_shaders_are_unlit_and_any_other_leaves_the_material_alone) {
    begin();
    document_set("materials/0", "{'doubleSided': true, 'alphaCutoff': 0.9}");
    document_set(OLD, "{'shader': 'VRM/UnlitCutout', 'floatProperties': {'_Cutoff': 0.25},"
                      " 'textureProperties': {'_MainTex': 3}}");
    const ScrimMaterial *material = load();
    assert_true(material->unlit && !material->is_toon && material->double_sided);
    assert_int_equal(texture_index(material, SCRIM_TEXTURE_COLOR), 3);
    assert_near(material->alpha_cutoff, 0.25, 0);
    check_order(SCRIM_ALPHA_MASK, SCRIM_HIDES_WHERE_SOLID, 0);
    document_set(OLD "/shader", "'VRM/UnlitTexture'");
    check_order(SCRIM_ALPHA_OPAQUE, SCRIM_HIDES_WHERE_SOLID, 0);
    document_set(OLD "/shader", "'VRM/UnlitTransparent'");
    check_order(SCRIM_ALPHA_BLEND, SCRIM_HIDES_NOWHERE, 0);
    document_set(OLD "/shader", "'VRM/UnlitTransparentZWrite'");
    check_order(SCRIM_ALPHA_BLEND, SCRIM_HIDES_EVERYWHERE, 0);
    document_set(OLD "/shader", "'VRM_USE_GLTFSHADER'");
    assert_false(load()->unlit);
    assert_near(load()->alpha_cutoff, 0.9, 1e-6);
}

TEST(a_bad_value_is_refused_by_its_place) {
    begin();
    document_set(TOON, "{'outlineWidthMode': 'thick'}");
    expect_refused(SCRIM_ERROR_FORMAT, "VRMC_materials_mtoon.outlineWidthMode: is \"thick\"");
    begin();
    document_set(OLD, "{'shader': 'VRM/MToon', 'textureProperties': {'_SphereAdd': 8}}");
    expect_refused(SCRIM_ERROR_FORMAT, "materialProperties[0].textureProperties._SphereAdd: is 8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mtoon_wins_over_unlit_and_has_the_defaults_of_its_schema),
        cmocka_unit_test(every_factor_and_texture_is_read),
        cmocka_unit_test(the_queue_counts_only_when_blended_and_within_its_range),
        cmocka_unit_test(the_old_multiplier_of_emission_is_read),
        cmocka_unit_test(old_colours_and_numbers_get_the_new_units),
        cmocka_unit_test(the_edge_of_the_shade_stays_where_the_old_shader_drew_it),
        cmocka_unit_test(old_textures_share_the_main_ones_tiling_turned_over),
        cmocka_unit_test(old_blending_comes_from_its_mode_or_else_its_keywords),
        cmocka_unit_test(the_old_unlit_shaders_are_unlit_and_any_other_leaves_the_material_alone),
        cmocka_unit_test(a_bad_value_is_refused_by_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
