#include "document.h"

#include <scrim/model/acting.h>

#define VRM1 "extensions/VRMC_vrm/"
#define HAPPY VRM1 "expressions/preset/happy/"
#define GROUP "extensions/VRM/blendShapeMaster/blendShapeGroups/0/"
#define CONSTRAINT(node) "nodes/" #node "/extensions/VRMC_node_constraint/constraint"

typedef struct Mistake {
    const char *path, *value, *message;
} Mistake;

/// A second node carries the mesh too. It comes after the first in the file, and before it in the
/// model.
static void begin_two_faces(void) {
    document_begin_everything();
    document_set("nodes/4", "{'mesh': 0, 'children': [0]}");
    document_set("scenes/0/nodes", "[1, 4]");
    document_set("materials/0/name", "'skin'");
}

static void begin_vrm1(void) {
    begin_two_faces();
    document_set(VRM1 "expressions",
                 "{'custom': {'lookUp2': {}}, 'preset': {'blinkRight': {'isBinary': true}, 'happy':"
                 " {'overrideMouth': 'blend', 'morphTargetBinds': [{'node': 0, 'index': 0,"
                 " 'weight': 0.5}], 'materialColorBinds': [{'material': 0, 'type': 'shadeColor',"
                 " 'targetValue': [0.1, 0.2, 0.3, 1]}], 'textureTransformBinds': [{'material': 0,"
                 " 'offset': [0.5, 0.25]}]}}}");
    document_set(VRM1 "lookAt", "{'type': 'expression', 'offsetFromHeadBone': [0, 1, 2],"
                                " 'rangeMapVerticalUp': {'inputMaxValue': 30, 'outputScale': 2}}");
    document_set(CONSTRAINT(2), "{'roll': {'source': 0, 'rollAxis': 'X'}}");
}

static void begin_vrm0(void) {
    begin_two_faces();
    json_object_del(json_object_get(document_root(), "extensions"), "VRMC_vrm");
    document_set("extensions/VRM/blendShapeMaster/blendShapeGroups",
                 "[{'name': 'Joy', 'presetName': 'joy', 'binds': [{'mesh': 0, 'index': 0, 'weight':"
                 " 40}, {'mesh': -1, 'index': -1}], 'materialValues': [{'materialName': 'skin',"
                 " 'propertyName': '_Color', 'targetValue': [0.5, 1, 0, 0.5]}, {'materialName':"
                 " 'skin', 'propertyName': '_MainTex_ST', 'targetValue': [2, 0.25, 0.1, 0.5]}]},"
                 " {'name': 'Wink', 'presetName': 'blink_l', 'isBinary': true},"
                 " {'name': 'Smug', 'presetName': 'unknown'},"
                 " {'name': 'Surprised', 'presetName': 'unknown'}]");
    document_set("extensions/VRM/firstPerson",
                 "{'lookAtTypeName': 'BlendShape', 'firstPersonBoneOffset': {'y': 1, 'z': 2},"
                 " 'lookAtVerticalUp': {'xRange': 30, 'yRange': 2}}");
}

static const ScrimActing *load_acting(void) {
    const ScrimActing *acting = document_load()->acting;
    require(acting);
    return acting;
}

static void check_eyes(const ScrimEyes *eyes, float z) {
    require(eyes);
    assert_true(eyes->use_expressions && eyes->has_offset);
    assert_vec3_near(eyes->offset, scrim_vec3(0, 1, z), 0);
    assert_true(eyes->up.input == 30 && eyes->up.output == 2);
    assert_true(eyes->down.input == 90 && eyes->down.output == 1);
}

TEST(vrm1_expressions_and_eyes_are_read) {
    begin_vrm1();
    const ScrimModel *model = document_load();
    const ScrimExpression *blink = model->acting->expressions, *happy = blink + 1;
    assert_string_equal(document_warnings(), "");
    assert_int_equal(model->acting->expression_count, 3);
    assert_string_equal(blink->name, "blink_right");
    assert_true(blink->is_binary && blink->group == SCRIM_GROUP_BLINK);
    assert_string_equal(blink[2].name, "lookUp2");
    assert_int_equal(happy->overrides[SCRIM_GROUP_MOUTH], SCRIM_OVERRIDE_BLEND);
    assert_int_equal(happy->morph_bind_count, 1);
    assert_int_equal(happy->morph_binds[0].weight,
                     model->nodes[scrim_model_find_node(model, "body")].first_weight);
    assert_int_equal(happy->material_bind_count, 3);
    assert_ptr_equal(happy->material_binds[0].material, model->pieces[0].material);
    assert_int_equal(happy->material_binds[0].part, SCRIM_MATERIAL_SHADE);
    assert_int_equal(happy->material_binds[2].part, SCRIM_MATERIAL_V);
    assert_true(happy->material_binds[2].target.x == 1 &&
                happy->material_binds[2].target.y == 0.25);
    check_eyes(model->acting->eyes, 2);
}

TEST(vrm0_groups_come_in_the_terms_of_vrm1) {
    begin_vrm0();
    const ScrimActing *acting = load_acting();
    const ScrimExpression *happy = acting->expressions;
    assert_string_equal(document_warnings(), "");
    const char *const names[] = {"happy", "blink_left", "Smug", "surprised"};
    for (int index = 0; index < SCRIM_COUNT(names); index++) {
        assert_string_equal(happy[index].name, names[index]);
    }
    assert_string_equal(happy->file_name, "Joy");
    assert_true(happy[1].is_binary);
    assert_int_equal(happy->morph_bind_count, 2);
    assert_int_equal(happy->morph_binds[0].weight + happy->morph_binds[1].weight, 1);
    assert_near(happy->morph_binds[1].amount, 0.4, 1e-6);
    const ScrimMaterialBind *binds = happy->material_binds;
    assert_near(binds[0].target.x, 0.21404, 1e-5);
    assert_near(binds[0].target.w, 0.5, 0);
    assert_near(binds[1].target.y, 0.1, 1e-6);
    // The second quarter from the top is the third from the bottom.
    assert_near(binds[2].target.y, 0.25, 0);
    check_eyes(acting->eyes, -2);
}

TEST(an_animation_names_the_nodes_that_play_its_face) {
    document_begin();
    document_set("nodes", "[{'name': 'gaze'}, {'name': 'wink', 'children': [0]}]");
    document_set("extensions/VRMC_vrm_animation",
                 "{'expressions': {'preset': {'blinkLeft': {'node': 1}}}, 'lookAt': {'node': 0}}");
    const ScrimModel *model = document_load();
    assert_int_equal(model->acting->expression_node_count, 1);
    assert_string_equal(model->acting->expression_nodes[0].name, "blink_left");
    assert_string_equal(model->nodes[model->acting->expression_nodes[0].node].name, "wink");
    assert_string_equal(model->nodes[model->acting->gaze_node].name, "gaze");
}

static void expect_each_refused(void (*begin)(void), const Mistake *mistakes, int count) {
    for (int index = 0; index < count; index++) {
        begin();
        document_set(mistakes[index].path, "%s", mistakes[index].value);
        expect_refused(SCRIM_ERROR_FORMAT, mistakes[index].message);
    }
}

TEST(a_wrong_index_or_form_is_refused_with_its_place) {
    static const Mistake in_vrm1[] = {
        {HAPPY "morphTargetBinds/0/node", "5", "happy.morphTargetBinds[0].node: is 5"},
        {HAPPY "morphTargetBinds/0/index", "-1", "index: must be a whole number"},
        {HAPPY "morphTargetBinds/0/weight", "null", "weight: is missing"},
        {HAPPY "materialColorBinds/0/material", "1", "materialColorBinds[0].material: is 1"},
        {HAPPY "materialColorBinds/0/type", "'tint'", "must be one of color, emissionColor"},
        {HAPPY "materialColorBinds/0/targetValue", "[1]", "must have 4 numbers"},
        {HAPPY "textureTransformBinds/0/material", "1", "textureTransformBinds[0].material: is 1"},
        {HAPPY "overrideBlink", "'mute'", "must be one of none, block, blend"},
        {VRM1 "expressions/custom/odd", "3", "custom.odd: must be an object"},
        {VRM1 "lookAt/type", "'eyes'", "must be one of bone, expression"},
        {"extensions/VRMC_vrm_animation/lookAt/node", "5", "lookAt.node: is 5"},
        {"extensions/VRMC_vrm_animation/expressions/custom/a/node", "5", "a.node: is 5"},
        {CONSTRAINT(2) "/roll/source", "5", "roll.source: is 5"},
        {CONSTRAINT(2) "/roll/rollAxis", "'W'", "must be one of X, Y, Z"},
        {CONSTRAINT(2) "/rotation/source", "0", "must have one of roll, aim and rotation"},
        {CONSTRAINT(2), "{}", "must have one of roll, aim and rotation"},
        {CONSTRAINT(2), "{'aim': {'source': 0}}", "aimAxis: is missing"},
        {CONSTRAINT(2) "/roll/source", "2", "the constraints form a cycle"},
        {CONSTRAINT(0), "{'rotation': {'source': 2}}", "the constraints form a cycle"},
        {CONSTRAINT(0), "{'aim': {'source': 3, 'aimAxis': 'PositiveY'}}", "form a cycle"},
    };
    static const Mistake in_vrm0[] = {
        {GROUP "binds/0/mesh", "1", "blendShapeGroups[0].binds[0].mesh: is 1"},
        {GROUP "materialValues/0/targetValue", "[1, 2]", "must have 4 numbers"},
        {GROUP "binds", "[1]", "binds[0]: must be an object"},
    };
    expect_each_refused(begin_vrm1, in_vrm1, SCRIM_COUNT(in_vrm1));
    expect_each_refused(begin_vrm0, in_vrm0, SCRIM_COUNT(in_vrm0));
}

TEST(a_bind_to_what_the_model_lacks_is_left_out_with_a_warning) {
    begin_vrm0();
    document_set(GROUP "binds/0/index", "1");
    document_set(GROUP "materialValues/0/materialName", "'gone'");
    document_set(GROUP "materialValues/1/propertyName", "'_Wobble'");
    const ScrimExpression *happy = load_acting()->expressions;
    assert_int_equal(happy->morph_bind_count + happy->material_bind_count, 0);
    assert_contains(document_warnings(), "binds[0].index: is 1, but the mesh has only 1 morphs");
    assert_contains(document_warnings(), "no material is named \"gone\"");
    assert_contains(document_warnings(), "_Wobble cannot be bound");
}

TEST(too_many_expressions_or_constraints_are_refused) {
    begin_vrm0();
    for (int count = 0; count < 4096; count++) {
        document_add("extensions/VRM/blendShapeMaster/blendShapeGroups", "{}");
    }
    expect_refused(SCRIM_ERROR_LIMIT, "4100 expressions; the limit is 4096");
    document_begin();
    for (int node = 0; node <= 1024; node++) {
        document_add("nodes", "{'extensions': {'VRMC_node_constraint': {'constraint':"
                              " {'rotation': {'source': 0}}}}}");
    }
    expect_refused(SCRIM_ERROR_LIMIT, "1025 node constraints; the limit is 1024");
}

static bool load_once(void *path, ScrimError *error) {
    ScrimModel *model = scrim_model_load(path, (ScrimReporter){0}, error);
    scrim_model_destroy(model);
    return model != NULL;
}

static void check_acting(const ScrimModel *model) {
    const ScrimActing *acting = model->acting;
    for (int index = 0; acting && index < acting->expression_count; index++) {
        const ScrimExpression *expression = &acting->expressions[index];
        for (int bind = 0; bind < expression->morph_bind_count; bind++) {
            assert_in_range(expression->morph_binds[bind].weight, 0, model->weight_count - 1);
            assert_near(expression->morph_binds[bind].amount, 0, 1e6);
        }
    }
    for (int index = 0; acting && index < acting->constraint_count; index++) {
        assert_in_range(acting->constraints[index].source, 0, model->node_count - 1);
    }
}

/// Loads the document with each member at or below `owner` replaced, in turn, by each of `junk`.
static void spoil_each(json_t *owner, const json_t *junk) {
    for (size_t index = 0; index < json_array_size(owner); index++) {
        spoil_each(json_array_get(owner, index), junk);
    }
    for (void *at = json_object_iter(owner); at; at = json_object_iter_next(owner, at)) {
        json_t *own = json_incref(json_object_iter_value(at));
        for (size_t index = 0; index < json_array_size(junk); index++) {
            json_object_iter_set(owner, at, json_array_get(junk, index));
            ScrimBytes file = document_glb();
            ScrimError error;
            ScrimModel *model = scrim_model_load(document_save("junk.vrm", file.data, file.size),
                                                 (ScrimReporter){0}, &error);
            if (model) {
                check_acting(model);
            } else {
                assert_contains(error.message, "junk.vrm: ");
            }
            scrim_model_destroy(model);
        }
        json_object_iter_set_new(owner, at, own);
        spoil_each(own, junk);
    }
}

TEST(junk_in_any_member_is_refused_or_harmless) {
    json_t *junk = json_loads("[null, -1, 3, 3e38, \"\", {}, [{}]]", 0, NULL);
    begin_vrm0();
    spoil_each(json_object_get(document_root(), "extensions"), junk);
    begin_vrm1();
    spoil_each(json_object_get(document_root(), "extensions"), junk);
    spoil_each(json_array_get(json_object_get(document_root(), "nodes"), 2), junk);
    json_decref(junk);
}

TEST(running_out_of_memory_is_an_error) {
    for (int version = 0; version < 2; version++) {
        (version == 0 ? begin_vrm0 : begin_vrm1)();
        ScrimBytes file = document_glb();
        fail_each_allocation(load_once, (void *)document_save("face.vrm", file.data, file.size));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vrm1_expressions_and_eyes_are_read),
        cmocka_unit_test(vrm0_groups_come_in_the_terms_of_vrm1),
        cmocka_unit_test(an_animation_names_the_nodes_that_play_its_face),
        cmocka_unit_test(a_wrong_index_or_form_is_refused_with_its_place),
        cmocka_unit_test(a_bind_to_what_the_model_lacks_is_left_out_with_a_warning),
        cmocka_unit_test(too_many_expressions_or_constraints_are_refused),
        cmocka_unit_test(junk_in_any_member_is_refused_or_harmless),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
