#include "document.h"

#include <string.h>

#define PACKING "bufferViews/2/extensions/EXT_meshopt_compression/"

/// One change to the document that has everything, and what the error must then say.
typedef struct Mistake {
    const char *path, *value, *message;
} Mistake;

static void expect_each_refused(ScrimErrorCode code, const Mistake *mistakes, size_t size) {
    for (size_t index = 0; index < size / sizeof *mistakes; index++) {
        document_begin_everything();
        document_set(mistakes[index].path, "%s", mistakes[index].value);
        expect_refused(code, mistakes[index].message);
    }
}

TEST(the_unchanged_document_loads_without_a_warning) {
    document_begin_everything();
    assert_int_equal(document_load()->piece_count, 2);
    assert_string_equal(document_warnings(), "");
}

TEST(every_reference_is_checked) {
    static const Mistake references[] = {
        {"scene", "1", "glb: scene: is 1, but the list that it refers to has only 1"},
        {"scenes/0/nodes/1", "4", "glb: scenes[0].nodes[1]: is 4"},
        {"nodes/0/mesh", "1", "nodes[0].mesh: is 1"},
        {"nodes/0/mesh", "-1", "nodes[0].mesh: must be a whole number"},
        {"nodes/0/skin", "1", "nodes[0].skin: is 1"},
        {"nodes/1/children/0", "4", "nodes[1].children[0]: is 4"},
        {"nodes/1/children/0", "1.5", "nodes[1].children[0]: must be a whole number"},
        {"nodes/3/extensions/KHR_lights_punctual/light", "1", "KHR_lights_punctual.light: is 1"},
        {"skins/0/joints/1", "4", "skins[0].joints[1]: is 4"},
        {ATTRIBUTES "NORMAL", "99", "meshes[0].primitives[0].attributes.NORMAL: is 99"},
        {PRIMITIVE "material", "1", "primitives[0].material: is 1"},
        {"materials/0/normalTexture/index", "2", "materials[0].normalTexture.index: is 2"},
        {"textures/0/source", "2", "textures[0].source: is 2"},
        {"textures/0/sampler", "1", "textures[0].sampler: is 1"},
        {"images/0/bufferView", "99", "images[0].bufferView: is 99"},
        {"accessors/0/bufferView", "99", "accessors[0].bufferView: is 99"},
        {"bufferViews/0/buffer", "2", "bufferViews[0].buffer: is 2"},
        {"animations/0/channels/0/sampler", "3", "channels[0].sampler: is 3"},
        {"animations/0/channels/0/target/node", "4", "channels[0].target.node: is 4"},
        {"extensions/VRMC_vrm/humanoid/humanBones/hips/node", "4", "hips.node: is 4"},
    };
    expect_each_refused(SCRIM_ERROR_FORMAT, references, sizeof references);
}

TEST(every_offset_and_count_is_checked) {
    static const Mistake ranges[] = {
        {"buffers/0/byteLength", "99999", "buffers[0].byteLength: is 99999, but the data is cut"},
        {"buffers/0/byteLength", "35", "but buffers[0] has only 35"},
        {"bufferViews/0/byteOffset", "4294967295", "bufferViews[0]: ends at byte 4294967331"},
        {"bufferViews/0/byteOffset", "4294967296", "byteOffset: must be a whole number"},
        {"bufferViews/0/byteLength", "35", "accessors[0]: ends at byte 36, but its bufferView"},
        {"bufferViews/0/byteStride", "8", "accessors[0]: has elements of 12 bytes"},
        {"bufferViews/0/byteStride", "2147483648", "accessors[0]: ends at byte 4294967308"},
        {"accessors/0/byteOffset", "1", "accessors[0]: ends at byte 37"},
        {"accessors/0/count", "0", "accessors[0].count: must be at least 1"},
        {"accessors/0/count", "2", "indices: element 2 is 2, but there are only 2 vertices"},
        {"accessors/1/count", "2", "has 2 corners"},
        {"accessors/2/count", "2", "NORMAL: has 2 elements, but the primitive has 3 vertices"},
        {"accessors/7/count", "1", "inverseBindMatrices: has 1 matrices for 2 joints"},
        {"accessors/8/count", "2", "sparse.indices: holds 2, but the accessor has only 2"},
        {"accessors/8/sparse/count", "4", "sparse.count: is 4"},
        {"accessors/8/sparse/count", "2", "sparse.indices: ends at byte 2"},
        {"accessors/8/sparse/values/byteOffset", "4", "sparse.values: ends at byte 16"},
        {"accessors/12/count", "5", "samplers[2].output: has 5 elements, but 2 keys need 3 each"},
        {"skins/0/joints", "[1]", "nodes[0].skin: has only 1 joints"},
        {"skins/0/joints", "[]", "skins[0].joints: must name at least one"},
        {"meshes/0/weights", "[0, 1]", "meshes[0].weights: must have 1 numbers, but has 2"},
        {"meshes/0/primitives/1/targets/1", "{}", "has 2 morphs, but an earlier primitive has 1"},
    };
    expect_each_refused(SCRIM_ERROR_FORMAT, ranges, sizeof ranges);
}

TEST(every_type_is_checked) {
    static const Mistake types[] = {
        {"nodes", "{}", "glb: nodes: must be an array"},
        {"nodes/2", "7", "nodes[2]: must be an object"},
        {"nodes/0/name", "7", "nodes[0].name: must be a string"},
        {"nodes/2/translation/1", "'up'", "nodes[2].translation[1]: must be a number"},
        {"nodes/2/translation/1", "1e39", "translation[1]: must be a number that fits"},
        {"materials/0/doubleSided", "1", "doubleSided: must be true or false"},
        {"materials/0/alphaCutoff", "[]", "alphaCutoff: must be a number"},
        {"materials/0/alphaMode", "'mask'", "\"mask\", but must be one of OPAQUE, MASK, BLEND"},
        {"samplers/0/wrapT", "7", "samplers[0].wrapT: 7 is not one of glTF's"},
        {PRIMITIVE "mode", "7", "mode: 7 is not one of glTF's"},
        {PRIMITIVE "attributes", "null", "primitives[0].attributes: is missing"},
        {PRIMITIVE "indices", "9", "indices: needs unsigned whole numbers"},
        {ATTRIBUTES "POSITION", "3", "POSITION: needs a VEC3, but accessors[3] is a VEC2"},
        {ATTRIBUTES "WEIGHTS_0", "null", "WEIGHTS_0: is missing"},
        {"accessors/5/normalized", "true", "JOINTS_0: needs unsigned whole numbers"},
        {"accessors/0/componentType", "5124", "componentType: 5124 is not one of glTF's"},
        {"accessors/8/sparse/indices/componentType", "5120", "must be an unsigned type"},
        {"buffers/0/uri", "7", "buffers[0].uri: must be a string"},
        {"extensionsRequired/0", "7", "extensionsRequired: must hold only strings"},
    };
    expect_each_refused(SCRIM_ERROR_FORMAT, types, sizeof types);
}

TEST(a_layout_that_meshopt_forbids_never_reaches_the_library) {
    static const Mistake layouts[] = {
        {PACKING "byteStride", "3", "byteStride: cannot be 3 with mode TRIANGLES"},
        {PACKING "mode", "'ATTRIBUTES'", "cannot be 2 with mode ATTRIBUTES"},
        {PACKING "filter", "'OCTAHEDRAL'", "and filter OCTAHEDRAL"},
        {PACKING "count", "4", "count: must be a multiple of 3"},
        {PACKING "count", "6", "unpacks to 12 bytes, but its view has 6"},
        {PACKING "byteLength", "99999", "EXT_meshopt_compression: ends at byte"},
        {PACKING "byteOffset", "0", "the compressed data is damaged"},
    };
    expect_each_refused(SCRIM_ERROR_FORMAT, layouts, sizeof layouts);
    const char *filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION"};
    const int strides[] = {260, 12, 4};
    for (int row = 0; row < SCRIM_COUNT(filters); row++) {
        document_set(PACKING "mode", "'ATTRIBUTES'");
        document_set(PACKING "filter", "'%s'", filters[row]);
        document_link(PACKING "byteStride", strides[row]);
        expect_refused(SCRIM_ERROR_FORMAT, "byteStride: cannot be");
    }
}

TEST(the_nodes_must_form_trees) {
    static const Mistake shapes[] = {
        {"nodes/0/children", "[0]", "nodes[0]: is its own ancestor"},
        {"nodes/3/children", "[1, 0]", "is its own ancestor"},
        {"nodes/0/children", "[3]", "nodes[2].children: nodes[3] is already a child of nodes[0]"},
        {"nodes/2/children", "[3, 3]", "already a child"},
    };
    expect_each_refused(SCRIM_ERROR_FORMAT, shapes, sizeof shapes);
}

TEST(numbers_are_finite_and_times_rise) {
    document_begin_triangle();
    document_link(ATTRIBUTES "POSITION", FLOATS("VEC3", [4] = NAN, [8] = 0));
    expect_refused(SCRIM_ERROR_FORMAT, "accessors[1]: element 1 holds nan");
    document_begin_everything();
    document_link("animations/0/samplers/0/input", FLOATS("SCALAR", 2, 1));
    expect_refused(SCRIM_ERROR_FORMAT, "samplers[0].input: time runs backward at key 1");
    document_begin_everything();
    document_set("nodes/1/scale", "[1e7, 1, 1]");
    document_set("nodes/2/scale", "[1e7, 1, 1]");
    expect_refused(SCRIM_ERROR_LIMIT, "nodes[2]: its place or scale");
}

TEST(what_is_not_supported_is_named_with_a_way_out) {
    static const Mistake needs[] = {
        {"extensionsRequired/2", "'KHR_draco_mesh_compression'",
         "KHR_draco_mesh_compression (Draco"},
        {"extensionsRequired/2", "'KHR_draco_mesh_compression'", "@gltf-transform/cli copy"},
        {"extensionsRequired/2", "'KHR_texture_basisu'", "@gltf-transform/cli ktxdecompress"},
        {"extensionsRequired/2", "'ACME_fur'", "ACME_fur is not supported; export the model"},
        {"asset/version", "'1.0'", "asset.version: is 1.0; export it as glTF 2.0"},
        {"asset/minVersion", "'2.1'", "asset.minVersion: is 2.1"},
        {"images/0/bufferView", "0", "images[0]: is not a PNG, JPEG or WebP"},
    };
    expect_each_refused(SCRIM_ERROR_UNSUPPORTED, needs, sizeof needs);
}

static void add_copies(const char *path, const char *value, int count) {
    for (int copy = 0; copy < count; copy++) {
        document_add(path, "%s", value);
    }
}

TEST(a_small_file_cannot_unpack_to_a_huge_model) {
    document_begin_triangle();
    document_set("accessors/0", "{'type': 'VEC3', 'componentType': 5126, 'count': 4000000000}");
    expect_refused(SCRIM_ERROR_LIMIT, "accessors[0]: 4000000000 elements; the limit is 50000000");
    document_link("accessors/0/count", 48000000);
    expect_refused(SCRIM_ERROR_LIMIT, "accessors[0]: the model unpacks to more than 256 MB");
    document_begin_everything();
    document_link(PACKING "count", 600000000);
    document_link("bufferViews/2/byteLength", 1200000000);
    expect_refused(SCRIM_ERROR_LIMIT, "EXT_meshopt_compression: the model unpacks to more than");
}

TEST(instances_cannot_multiply_without_bound) {
    document_begin_triangle();
    add_copies("meshes/0/primitives", "{'attributes': {'POSITION': 0}}", 999);
    add_copies("nodes", "{'mesh': 0}", 250);
    expect_refused(SCRIM_ERROR_LIMIT, "nodes[250]: 251000 primitives");

    document_begin_triangle();
    document_set("accessors/0", "{'type': 'VEC3', 'componentType': 5126, 'count': 150000}");
    add_copies("nodes", "{'mesh': 0}", 2000);
    expect_refused(SCRIM_ERROR_LIMIT, "nodes[2000]: 100050000 triangles");

    document_begin_triangle();
    add_copies(PRIMITIVE "targets", "{}", 1024);
    add_copies("nodes", "{'mesh': 0}", 64);
    expect_refused(SCRIM_ERROR_LIMIT, "nodes[64]: 66560 morph weights");
    document_set("accessors/0", "{'type': 'VEC3', 'componentType': 5126, 'count': 30000}");
    expect_refused(SCRIM_ERROR_LIMIT, "the model unpacks to more than");
    add_copies(PRIMITIVE "targets", "{}", 1);
    expect_refused(SCRIM_ERROR_LIMIT, "1025 morph targets; the limit is 1024");
}

TEST(the_longest_chain_of_nodes_loads_and_one_more_does_not) {
    document_begin();
    for (int node = 1; node < 100000; node++) {
        document_add("nodes", "{'children': [%d]}", node);
    }
    document_add("nodes", "{}");
    assert_int_equal(document_load()->nodes[99999].parent, 99998);
    document_add("nodes", "{}");
    expect_refused(SCRIM_ERROR_LIMIT, "nodes: 100001 nodes; the limit is 100000");
}

TEST(a_flood_of_warnings_is_cut_off) {
    document_begin();
    add_copies("extensionsUsed", "'ACME_fur'", 100);
    document_load();
    assert_contains(document_warnings(), "extensionsUsed: ACME_fur is not supported, so it is ign");
    const char *last = strstr(document_warnings(), "further warnings");
    require(last);
    assert_string_equal(last, "further warnings are left out\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_unchanged_document_loads_without_a_warning),
        cmocka_unit_test(every_reference_is_checked),
        cmocka_unit_test(every_offset_and_count_is_checked),
        cmocka_unit_test(every_type_is_checked),
        cmocka_unit_test(a_layout_that_meshopt_forbids_never_reaches_the_library),
        cmocka_unit_test(the_nodes_must_form_trees),
        cmocka_unit_test(numbers_are_finite_and_times_rise),
        cmocka_unit_test(what_is_not_supported_is_named_with_a_way_out),
        cmocka_unit_test(a_small_file_cannot_unpack_to_a_huge_model),
        cmocka_unit_test(instances_cannot_multiply_without_bound),
        cmocka_unit_test(the_longest_chain_of_nodes_loads_and_one_more_does_not),
        cmocka_unit_test(a_flood_of_warnings_is_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
