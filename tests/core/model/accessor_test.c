#include "document.h"

#include <meshoptimizer.h>

static const ScrimMesh *load_mesh(void) {
    return document_load()->pieces[0].mesh;
}

static void expect_positions(int accessor, const float *want, size_t size) {
    document_link(ATTRIBUTES "POSITION", accessor);
    const ScrimMesh *mesh = load_mesh();
    assert_int_equal(mesh->vertex_count, size / sizeof(ScrimVec3));
    for (size_t vertex = 0; vertex < size / sizeof(ScrimVec3); vertex++, want += 3) {
        assert_vec3_near(mesh->positions[vertex], scrim_vec3(want[0], want[1], want[2]), 1e-6);
    }
}

static int add_accessor(int view, const char *type, int component, int count) {
    return document_add("accessors",
                        "{'bufferView': %d, 'type': '%s', 'componentType': %d, 'count': %d,"
                        " 'normalized': %s}",
                        view, type, component, count, component <= UINT16 ? "true" : "false");
}

TEST(whole_numbers_keep_their_value_and_sign) {
    document_begin_triangle();
    expect_positions(document_accessor("VEC3", INT8, VALUES(int8_t, -128, 127, -1, [8] = 5)),
                     VALUES(float, -128, 127, -1, [8] = 5));
    expect_positions(document_accessor("VEC3", UINT8, VALUES(uint8_t, 255, 128, [8] = 5)),
                     VALUES(float, 255, 128, [8] = 5));
    expect_positions(document_accessor("VEC3", INT16, VALUES(int16_t, -32768, 32767, [8] = -300)),
                     VALUES(float, -32768, 32767, [8] = -300));
    expect_positions(document_accessor("VEC3", UINT16, VALUES(uint16_t, 65535, [8] = 258)),
                     VALUES(float, 65535, [8] = 258));
}

TEST(normalized_numbers_reach_one_and_stop_at_minus_one) {
    document_begin_triangle();
    expect_positions(
        document_accessor("VEC3", INT8 | NORMALIZED, VALUES(int8_t, -128, -127, 127, [8] = 64)),
        VALUES(float, -1, -1, 1, [8] = 64 / 127.0f));
    expect_positions(document_accessor("VEC3", UINT8 | NORMALIZED, VALUES(uint8_t, 255, [8] = 51)),
                     VALUES(float, 1, [8] = 0.2f));
    expect_positions(
        document_accessor("VEC3", INT16 | NORMALIZED, VALUES(int16_t, -32768, [8] = 32767)),
        VALUES(float, -1, [8] = 1));
    expect_positions(
        document_accessor("VEC3", UINT16 | NORMALIZED, VALUES(uint16_t, 65535, [8] = 13107)),
        VALUES(float, 1, [8] = 0.2f));
}

TEST(interleaved_attributes_come_apart) {
    document_begin_triangle();
    // The view stops at the last element's end, short of a whole stride.
    int view = document_view(
        VALUES(float, .1f, .2f, 1, 2, 3, -1, .3f, .4f, 4, 5, 6, -1, .5f, .6f, 7, 8, 9));
    document_link("bufferViews/1/byteStride", 24);
    int positions = add_accessor(view, "VEC3", FLOAT, 3);
    document_link("accessors/1/byteOffset", 8);
    document_link(ATTRIBUTES "TEXCOORD_0", add_accessor(view, "VEC2", FLOAT, 3));
    expect_positions(positions, VALUES(float, 1, 2, 3, 4, 5, 6, 7, 8, 9));
    assert_memory_equal(load_mesh()->uvs[0], ((float[]){.1f, .2f, .3f, .4f, .5f, .6f}), 24);
}

TEST(sparse_values_replace_a_view_or_zeros) {
    document_begin_triangle();
    int places = document_view(VALUES(uint16_t, 9, 0, 2));
    int values = document_view(VALUES(float, 9, 1, 2, 3, 4, 5, 6));
    document_set("accessors/0/sparse",
                 "{'count': 2, 'indices': {'bufferView': %d, 'byteOffset': 2, 'componentType': %d},"
                 " 'values': {'bufferView': %d, 'byteOffset': 4}}",
                 places, UINT16, values);
    expect_positions(0, VALUES(float, 1, 2, 3, 1, 0, 0, 4, 5, 6));
    document_set("accessors/0/bufferView", "null");
    expect_positions(0, VALUES(float, 1, 2, 3, 0, 0, 0, 4, 5, 6));
}

TEST(indices_come_in_three_sizes) {
    document_begin_triangle();
    int accessors[] = {document_accessor("SCALAR", UINT8, VALUES(uint8_t, 2, 0, 1)),
                       document_accessor("SCALAR", UINT16, VALUES(uint16_t, 2, 0, 1)),
                       document_accessor("SCALAR", UINT32, VALUES(uint32_t, 2, 0, 1))};
    for (int kind = 0; kind < SCRIM_COUNT(accessors); kind++) {
        document_link(PRIMITIVE "indices", accessors[kind]);
        expect_positions(0, VALUES(float, 0, 1, 0, 0, 0, 0, 1, 0, 0));
    }
}

TEST(meshopt_unpacks_each_mode_and_leaves_the_fallback_unread) {
    static const float points[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    const char *modes[] = {"TRIANGLES", "INDICES"};
    for (int mode = 0; mode < SCRIM_COUNT(modes); mode++) {
        document_begin_triangle();
        int view = document_packed_view(modes[mode], "NONE", (uint32_t[]){0, 2, 1}, 3, 4);
        document_link(PRIMITIVE "indices", add_accessor(view, "SCALAR", UINT32, 3));
        view = document_packed_view("ATTRIBUTES", "NONE", points, 3, 12);
        expect_positions(add_accessor(view, "VEC3", FLOAT, 3),
                         VALUES(float, 1, 2, 3, 7, 8, 9, 4, 5, 6));
    }
}

TEST(meshopt_undoes_each_filter) {
    static const float points[] = {0.5f, -2, 3, 400, 5, 6, 7, 8, -0.25f};
    static const float units[] = {0.6f, 0, -0.8f, 0, 0, -0.8f, 0.6f, 0, 0.48f, 0.6f, 0.64f, 0};
    uint32_t filtered[9];
    document_begin_triangle();
    meshopt_encodeFilterOct(filtered, 3, 8, 14, units);
    int view = document_packed_view("ATTRIBUTES", "OCTAHEDRAL", filtered, 3, 8);
    document_link("bufferViews/2/byteStride", 8);
    document_link(ATTRIBUTES "NORMAL", add_accessor(view, "VEC3", INT16, 3));
    meshopt_encodeFilterQuat(filtered, 3, 8, 14, units);
    view = document_packed_view("ATTRIBUTES", "QUATERNION", filtered, 3, 8);
    int turns = add_accessor(view, "VEC4", INT16, 3);
    document_channel(0, "rotation", "LINEAR", FLOATS("SCALAR", 0, 1, 2), turns);
    meshopt_encodeFilterExp(filtered, 3, 12, 20, points);
    view = document_packed_view("ATTRIBUTES", "EXPONENTIAL", filtered, 3, 12);
    expect_positions(add_accessor(view, "VEC3", FLOAT, 3), points, sizeof points);

    const ScrimModel *model = document_load();
    for (int index = 0; index < 3; index++) {
        const float *unit = &units[4 * index];
        const float *turn = &model->animations[0].channels[0].values[4 * index];
        ScrimVec3 want = {unit[0], unit[1], unit[2]};
        assert_vec3_near(model->pieces[0].mesh->normals[index], want, 1e-3);
        assert_near(fabsf(scrim_vec3_dot(scrim_vec3(turn[0], turn[1], turn[2]), want)), 1, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_numbers_keep_their_value_and_sign),
        cmocka_unit_test(normalized_numbers_reach_one_and_stop_at_minus_one),
        cmocka_unit_test(interleaved_attributes_come_apart),
        cmocka_unit_test(sparse_values_replace_a_view_or_zeros),
        cmocka_unit_test(indices_come_in_three_sizes),
        cmocka_unit_test(meshopt_unpacks_each_mode_and_leaves_the_fallback_unread),
        cmocka_unit_test(meshopt_undoes_each_filter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
