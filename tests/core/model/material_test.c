#include "document.h"

#include <string.h>

static const uint8_t PIXELS[] = {255, 0,  0,  255, 0,  255, 0,  128, 0,   0,   255, 1,
                                 10,  20, 30, 40,  50, 60,  70, 80,  200, 210, 220, 230};

static void begin_with_texture(Encoding encoding, int width, int height, const uint8_t *pixels) {
    document_begin_triangle();
    document_link(PRIMITIVE "material", 0);
    document_link("materials/0/emissiveTexture/index",
                  document_texture(encoding, width, height, pixels));
}

static const ScrimMaterial *load_material(void) {
    return document_load()->pieces[0].material;
}

static ScrimTexture load_texture(void) {
    return load_material()->textures[SCRIM_TEXTURE_EMISSIVE];
}

TEST(a_primitive_without_a_material_has_the_default_one) {
    document_begin_triangle();
    document_set("materials/0", "{'doubleSided': true}");
    ScrimMaterial want = scrim_material_default();
    const ScrimMaterial *material = load_material();
    assert_memory_equal(material, &want, offsetof(ScrimMaterial, unlit));
    assert_null(material->textures[SCRIM_TEXTURE_COLOR].image);
}

TEST(factors_and_modes_are_read) {
    begin_with_texture(AS_PNG, 3, 2, PIXELS);
    document_set("materials/0",
                 "{'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 1.01, 0.4],"
                 " 'metallicFactor': 0.5, 'roughnessFactor': 0.6}, 'doubleSided': true,"
                 " 'normalTexture': {'index': 0, 'scale': -2}, 'alphaMode': 'MASK',"
                 " 'occlusionTexture': {'index': 0, 'strength': 0.7}, 'alphaCutoff': 0.8,"
                 " 'emissiveFactor': [1, 0.5, 0], 'extensions': {'KHR_materials_unlit': {},"
                 " 'KHR_materials_emissive_strength': {'emissiveStrength': 6},"
                 " 'KHR_materials_specular': {'specularFactor': 0.25}, 'KHR_materials_sheen':"
                 " {'sheenColorFactor': [0, 0.5, 1], 'sheenRoughnessFactor': 0.3}}}");
    const ScrimMaterial *material = load_material();
    assert_vec3_near(material->color, scrim_vec3(0.1f, 0.2f, 1), 0);
    assert_vec3_near(material->emissive, scrim_vec3(6, 3, 0), 0);
    assert_vec3_near(material->sheen, scrim_vec3(0, 0.5f, 1), 0);
    const float got[] = {material->alpha,
                         material->metallic,
                         material->roughness,
                         material->specular,
                         material->sheen_roughness,
                         material->normal_scale,
                         material->occlusion_strength,
                         material->alpha_cutoff};
    const float wanted[] = {0.4f, 0.5f, 0.6f, 0.25f, 0.3f, -2, 0.7f, 0.8f};
    assert_memory_equal(got, wanted, sizeof wanted);
    assert_int_equal(material->alpha_mode, SCRIM_ALPHA_MASK);
    assert_true(material->double_sided);
    assert_true(material->unlit);
    document_set("materials/0/alphaMode", "'BLEND'");
    assert_int_equal(load_material()->alpha_mode, SCRIM_ALPHA_BLEND);
}

TEST(each_slot_gets_its_own_texture_and_an_image_is_decoded_once) {
    begin_with_texture(AS_PNG, 1, 1, PIXELS);
    for (int width = 2; width <= 4; width++) {
        document_texture(AS_PNG, width, 1, PIXELS);
    }
    document_set("materials/0/pbrMetallicRoughness",
                 "{'baseColorTexture': {'index': 0}, 'metallicRoughnessTexture': {'index': 1}}");
    document_link("materials/0/normalTexture/index", 2);
    document_link("materials/0/occlusionTexture/index", 3);
    const ScrimTexture *textures = load_material()->textures;
    for (int slot = SCRIM_TEXTURE_COLOR; slot <= SCRIM_TEXTURE_OCCLUSION; slot++) {
        assert_int_equal(textures[slot].image->width, slot + 1);
    }
    assert_ptr_equal(textures[SCRIM_TEXTURE_EMISSIVE].image, textures[SCRIM_TEXTURE_COLOR].image);
}

TEST(png_and_webp_give_back_their_pixels) {
    const Encoding encodings[] = {AS_PNG, AS_WEBP};
    for (int index = 0; index < SCRIM_COUNT(encodings); index++) {
        begin_with_texture(encodings[index], 3, 2, PIXELS);
        const ScrimImage *image = load_texture().image;
        assert_true(image->width == 3 && image->height == 2);
        assert_memory_equal(image->pixels, PIXELS, sizeof PIXELS);
    }
}

TEST(jpeg_comes_close_and_is_opaque) {
    begin_with_texture(AS_JPEG, 3, 2, PIXELS);
    const ScrimImage *image = load_texture().image;
    for (int byte = 0; byte < SCRIM_COUNT(PIXELS); byte++) {
        assert_near(image->pixels[byte], byte % 4 == 3 ? 255 : PIXELS[byte], 4);
    }
}

TEST(a_damaged_or_huge_picture_is_refused) {
    begin_with_texture(AS_WEBP, 3, 2, PIXELS);
    document_link("bufferViews/1/byteLength", 32);
    expect_refused(SCRIM_ERROR_FORMAT, "images[0]: the WebP picture");
    begin_with_texture(AS_PNG, 3, 2, PIXELS);
    document_link("bufferViews/1/byteLength", 50);
    expect_refused(SCRIM_ERROR_FORMAT, "images[0]: the PNG picture is damaged or cut short");
    // After the triangle, the signature and a chunk's header come the width and the height.
    uint8_t *size = document_buffer().data + 36 + 16;
    memcpy(size, VALUES(uint8_t, 0, 0, 0x40, 1, 0, 0, 0, 1));
    expect_refused(SCRIM_ERROR_LIMIT, "images[0]: 16385 pixels along one side");
    memcpy(size, VALUES(uint8_t, 0, 0, 0x30, 0, 0, 0, 0x30, 0));
    expect_refused(SCRIM_ERROR_LIMIT, "images[0]: the model unpacks to more than");
}

TEST(a_texture_with_no_readable_source_is_left_out_with_a_warning) {
    begin_with_texture(AS_PNG, 1, 1, PIXELS);
    document_set("textures/0", "{'extensions': {'KHR_texture_basisu': {'source': 0}}}");
    assert_null(load_texture().image);
    assert_contains(document_warnings(), "textures[0]: has no PNG, JPEG or WebP source");
}

TEST(samplers_give_wrapping_and_filtering) {
    begin_with_texture(AS_PNG, 1, 1, PIXELS);
    ScrimTexture plain = load_texture();
    assert_true(plain.wrap_u == SCRIM_WRAP_REPEAT && plain.wrap_v == SCRIM_WRAP_REPEAT);
    assert_true(!plain.nearest && plain.u_axis.x == 1 && plain.v_axis.y == 1);
    document_set("samplers/0", "{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}");
    document_link("textures/0/sampler", 0);
    ScrimTexture texture = load_texture();
    assert_true(texture.wrap_u == SCRIM_WRAP_CLAMP && texture.wrap_v == SCRIM_WRAP_MIRROR);
    assert_true(texture.nearest);
}

/// As in the extension's own example, a quarter turn about the lower left corner stays in the
/// picture.
TEST(a_transform_scales_then_turns_then_moves) {
    begin_with_texture(AS_PNG, 1, 1, PIXELS);
    document_set(
        "materials/0/emissiveTexture/extensions/KHR_texture_transform",
        "{'offset': [0, 1], 'rotation': 1.57079632679, 'scale': [0.5, 0.25], 'texCoord': 1}");
    ScrimTexture texture = load_texture();
    assert_near(texture.u_axis.x, 0, 1e-6);
    assert_near(texture.u_axis.y, -0.5, 1e-6);
    assert_near(texture.v_axis.x, 0.25, 1e-6);
    assert_near(texture.v_axis.y, 0, 1e-6);
    assert_true(texture.uv_origin.x == 0 && texture.uv_origin.y == 1 && texture.uv_set == 1);
}

TEST(any_one_further_set_of_coordinates_can_be_used) {
    begin_with_texture(AS_PNG, 1, 1, PIXELS);
    document_link(ATTRIBUTES "TEXCOORD_1", FLOATS("VEC2", 1, [5] = 0));
    document_link(ATTRIBUTES "TEXCOORD_3", FLOATS("VEC2", 3, [5] = 0));
    document_set("materials/0/occlusionTexture", "{'index': 0, 'texCoord': 3}");
    document_link("materials/0/emissiveTexture/texCoord", 1);
    const ScrimPiece *piece = &document_load()->pieces[0];
    assert_int_equal(piece->material->textures[SCRIM_TEXTURE_OCCLUSION].uv_set, 1);
    assert_near(piece->mesh->uvs[1][0].x, 3, 0);
    assert_null(piece->material->textures[SCRIM_TEXTURE_EMISSIVE].image);
    assert_contains(document_warnings(), "emissiveTexture: needs a third set");
}

TEST(extensions_give_their_factors_and_textures_with_the_channels_of_their_specs) {
    begin_with_texture(AS_PNG, 1, 1, PIXELS);
    document_set("materials/0/name", "'Lacquer'");
    document_set("materials/0/extensions",
                 "{'KHR_materials_specular': {'specularTexture': {'index': 0},"
                 " 'specularColorFactor': [0.1, 5, 0.2], 'specularColorTexture': {'index': 0}},"
                 " 'KHR_materials_sheen': {'sheenColorTexture': {'index': 0},"
                 " 'sheenRoughnessTexture': {'index': 0}}, 'KHR_materials_clearcoat':"
                 " {'clearcoatFactor': 0.5, 'clearcoatRoughnessFactor': 0.25,"
                 " 'clearcoatTexture': {'index': 0}, 'clearcoatRoughnessTexture': {'index': 0},"
                 " 'clearcoatNormalTexture': {'index': 0, 'scale': 3}}}");
    const ScrimMaterial *material = load_material();
    assert_string_equal(material->name, "Lacquer");
    assert_vec3_near(material->specular_color, scrim_vec3(0.1f, 5, 0.2f), 0);
    assert_near(material->clearcoat, 0.5, 0);
    assert_near(material->clearcoat_roughness, 0.25, 0);
    assert_near(material->clearcoat_normal_scale, 3, 0);
    const ScrimTexture *textures = material->textures;
    for (int slot = SCRIM_TEXTURE_SPECULAR; slot <= SCRIM_TEXTURE_CLEARCOAT_NORMAL; slot++) {
        assert_ptr_equal(textures[slot].image, textures[SCRIM_TEXTURE_EMISSIVE].image);
    }
    assert_int_equal(textures[SCRIM_TEXTURE_SPECULAR].channel, 3);
    assert_int_equal(textures[SCRIM_TEXTURE_SHEEN_ROUGHNESS].channel, 3);
    assert_int_equal(textures[SCRIM_TEXTURE_CLEARCOAT].channel, 0);
    assert_int_equal(textures[SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS].channel, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_primitive_without_a_material_has_the_default_one),
        cmocka_unit_test(factors_and_modes_are_read),
        cmocka_unit_test(each_slot_gets_its_own_texture_and_an_image_is_decoded_once),
        cmocka_unit_test(png_and_webp_give_back_their_pixels),
        cmocka_unit_test(jpeg_comes_close_and_is_opaque),
        cmocka_unit_test(a_damaged_or_huge_picture_is_refused),
        cmocka_unit_test(a_texture_with_no_readable_source_is_left_out_with_a_warning),
        cmocka_unit_test(samplers_give_wrapping_and_filtering),
        cmocka_unit_test(a_transform_scales_then_turns_then_moves),
        cmocka_unit_test(any_one_further_set_of_coordinates_can_be_used),
        cmocka_unit_test(
            extensions_give_their_factors_and_textures_with_the_channels_of_their_specs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
