// EXT_mesh_gpu_instancing.
#include "document.h"

#define INSTANCES "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/"

TEST(an_instance_is_scaled_then_turned_then_moved) {
    document_begin_triangle();
    document_set("extensionsRequired", "['EXT_mesh_gpu_instancing']");
    document_link(INSTANCES "TRANSLATION", FLOATS("VEC3", 1, 2, 3, 4, 5, 6));
    document_link(INSTANCES "SCALE", FLOATS("VEC3", 1, 1, 1, 2, 3, 4));
    document_link(
        INSTANCES "ROTATION",
        document_accessor("VEC4", INT8 + NORMALIZED, VALUES(int8_t, 0, 0, 0, 127, 0, 0, 90, 90)));
    const ScrimModel *model = document_load();
    assert_int_equal(model->piece_count, 2);
    assert_ptr_equal(model->pieces[0].mesh, model->pieces[1].mesh);
    ScrimVec3 corner = {1, 0, 0};
    assert_vec3_near(scrim_affine_apply(*model->pieces[0].instance, corner), scrim_vec3(2, 2, 3),
                     1e-6);
    assert_vec3_near(scrim_affine_apply(*model->pieces[1].instance, corner), scrim_vec3(4, 7, 6),
                     1e-5);
    assert_string_equal(document_warnings(), "");
}

TEST(an_applications_own_attribute_alone_gives_the_count) {
    document_begin_triangle();
    document_link(INSTANCES "_ID", FLOATS("SCALAR", 1, 2, 3));
    const ScrimModel *model = document_load();
    assert_int_equal(model->piece_count, 3);
    assert_vec3_near(scrim_affine_apply(*model->pieces[2].instance, scrim_vec3(1, 2, 3)),
                     scrim_vec3(1, 2, 3), 0);
}

TEST(faults_are_named) {
    document_begin_triangle();
    document_link(INSTANCES "TRANSLATION", FLOATS("VEC3", 1, 2, 3, 4, 5, 6));
    document_link(INSTANCES "SCALE", FLOATS("VEC3", 1, 1, 1));
    expect_refused(SCRIM_ERROR_FORMAT, "instances, but the attribute before it has");
    document_link(INSTANCES "SCALE", FLOATS("SCALAR", 1, 1));
    expect_refused(SCRIM_ERROR_FORMAT, "attributes.SCALE");
    document_link(INSTANCES "SCALE", 99);
    expect_refused(SCRIM_ERROR_FORMAT, "attributes.SCALE");
    document_begin_triangle();
    document_link(
        INSTANCES "SCALE",
        document_add("accessors", "{'type': 'VEC3', 'componentType': 5126, 'count': 250001}"));
    expect_refused(SCRIM_ERROR_LIMIT, "instances");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_is_scaled_then_turned_then_moved),
        cmocka_unit_test(an_applications_own_attribute_alone_gives_the_count),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
