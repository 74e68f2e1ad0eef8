#include "playing.h"

#include <scrim/animation/acting.h>

#define PRESET "extensions/VRMC_vrm/expressions/preset/"

/// One morph, "smile", which rests at 0.25; and a yellow material with two textures.
static ScrimPose *showing(const char *first, float first_weight, const char *second,
                          float second_weight) {
    ScrimPose *pose = rest_pose(document_load());
    scrim_pose_express(pose, first, first_weight, 1);
    scrim_pose_express(pose, second, second_weight, 1);
    scrim_expressions_apply(pose);
    return pose;
}

static float shown(const ScrimPose *pose, const char *name) {
    int index = scrim_expression_find(pose->model, name);
    require(index >= 0);
    return pose->expressions[index];
}

static ScrimMaterial material_of(const ScrimPose *pose) {
    return scrim_expressions_material(pose, pose->model->pieces[0].material);
}

TEST(expressions_add_their_morphs_and_a_plain_morph_is_replaced) {
    document_begin_everything();
    document_set(PRESET "happy/morphTargetBinds", "[{'node': 0, 'index': 0, 'weight': 0.5}]");
    document_set(PRESET "aa/morphTargetBinds", "[{'node': 0, 'index': 0, 'weight': -1}]");
    assert_near(showing("happy", 1, "aa", 0.1f)->weights[0], 0.25 + 0.5 - 0.1, 1e-6);
    assert_near(showing("happy", 7, "unknown", 1)->weights[0], 0.75, 1e-6);
    assert_near(showing("smile", 0.1f, "happy", 0.4f)->weights[0], 0.3, 1e-6);
}

TEST(overrides_hold_back_their_own_group_alone) {
    static const struct {
        const char *happy, *blink;
        float weight, left;
    } cases[] = {
        {"{'overrideBlink': 'blend'}", "{}", 0.25f, 0.6f},
        {"{'overrideBlink': 'block'}", "{}", 0.01f, 0},
        {"{'overrideBlink': 'block'}", "{}", 0, 0.8f},
        {"{'overrideMouth': 'block', 'overrideLookAt': 'block'}", "{}", 1, 0.8f},
        {"{}", "{'overrideBlink': 'block'}", 1, 0.8f},
        {"{}", "{'isBinary': true}", 1, 1},
        {"{'overrideBlink': 'blend'}", "{'isBinary': true}", 0.01f, 0},
        {"{'overrideBlink': 'blend', 'isBinary': true}", "{}", 0.5f, 0.8f},
        {"{'overrideBlink': 'blend', 'isBinary': true}", "{}", 0.51f, 0},
    };
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        document_begin_triangle();
        document_set(PRESET "happy", "%s", cases[index].happy);
        document_set(PRESET "blinkLeft", "%s", cases[index].blink);
        ScrimPose *pose = showing("happy", cases[index].weight, "blink_left", 0.8f);
        assert_near(shown(pose, "blink_left"), cases[index].left, 1e-6);
    }
    document_set(PRESET "sad", "{'overrideMouth': 'blend', 'overrideLookAt': 'block'}");
    document_set(PRESET "oh", "{}");
    document_set(PRESET "lookUp", "{}");
    assert_near(shown(showing("sad", 0.3f, "oh", 1), "oh"), 0.7, 1e-6);
    assert_near(shown(showing("sad", 0.3f, "lookUp", 1), "look_up"), 0, 0);
}

TEST(colours_add_their_differences_from_the_materials_own) {
    document_begin_everything();
    document_set(PRESET "angry/materialColorBinds",
                 "[{'material': 0, 'type': 'color', 'targetValue': [1, 0, 0, 0.5]},"
                 " {'material': 0, 'type': 'rimColor', 'targetValue': [0, 0, 1, 0]}]");
    document_set(PRESET "sad/materialColorBinds",
                 "[{'material': 0, 'type': 'color', 'targetValue': [0, 0, 1, 1]},"
                 " {'material': 0, 'type': 'emissionColor', 'targetValue': [0, 4, 0, 0]}]");
    ScrimPose *pose = showing("angry", 0.5f, "sad", 0.25f);
    ScrimMaterial material = material_of(pose), other = scrim_material_default();
    assert_vec3_near(material.color, scrim_vec3(0.75f, 0.25f, 0.25f), 1e-6);
    assert_near(material.alpha, 0.75, 1e-6);
    assert_vec3_near(material.emissive, scrim_vec3(0.75f, 1, 0), 1e-6);
    assert_vec3_near(material.toon.rim, scrim_vec3(0, 0, 0.5f), 1e-6);
    assert_vec3_near(scrim_expressions_material(pose, &other).color, other.color, 0);
    assert_near(material_of(showing("angry", 1, "sad", 1)).color.y, 0, 0);
}

TEST(a_texture_transform_moves_every_texture_and_keeps_its_rotation) {
    document_begin_everything();
    document_set(PRESET "blink/textureTransformBinds",
                 "[{'material': 0, 'scale': [4, 5], 'offset': [0.5, -1]}]");
    ScrimMaterial material = material_of(showing("blink", 0.5f, "", 0));
    ScrimTexture plain = material.textures[SCRIM_TEXTURE_COLOR];
    ScrimTexture turned = material.textures[SCRIM_TEXTURE_NORMAL];
    assert_near(plain.u_axis.x, 2.5, 1e-6);
    assert_near(plain.v_axis.y, 3, 1e-6);
    assert_near(plain.uv_origin.x, 0.25, 1e-6);
    assert_near(turned.uv_origin.y, -0.5, 1e-6);
    // Its own scale is 2 by 3, and it is turned by one radian.
    assert_near(turned.u_axis.y, -3 * sin(1), 1e-5);
    assert_near(turned.v_axis.y, 4 * cos(1), 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_add_their_morphs_and_a_plain_morph_is_replaced),
        cmocka_unit_test(overrides_hold_back_their_own_group_alone),
        cmocka_unit_test(colours_add_their_differences_from_the_materials_own),
        cmocka_unit_test(a_texture_transform_moves_every_texture_and_keeps_its_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
