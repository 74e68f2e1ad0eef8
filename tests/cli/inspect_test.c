#include "shell.h"

#include <jansson.h>

// The buffer holds the floats 0 0 0, 1 0 0, 0 1 0 of a triangle. They serve as its morph too, and
// the third and fourth as the clip's times.
static void write_model(void) {
    write_text(
        "tête 1.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
        " \"nodes\": [{\"name\": \"mixamorig:Hips\", \"children\": [1]},"
        "  {\"name\": \"fa\\u001bce \\\"é\\\"\", \"mesh\": 0}],"
        " \"meshes\": [{\"extras\": {\"targetNames\": [\"smile\"]}, \"weights\": [0.3],"
        "  \"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"targets\": [{\"POSITION\": "
        "0}]}]}],"
        " \"animations\": [{\"name\": \"grin\", \"samplers\": [{\"input\": 1, \"output\": 1}],"
        "  \"channels\": [{\"sampler\": 0, \"target\": {\"node\": 1, \"path\": \"weights\"}}]}],"
        " \"accessors\": ["
        "  {\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
        "  {\"bufferView\": 0, \"componentType\": 5126, \"count\": 2, \"type\": \"SCALAR\","
        "   \"byteOffset\": 8}],"
        " \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        " \"buffers\": [{\"uri\": \"floats.bin\", \"byteLength\": 36}]}");
    const float floats[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    scratch_file("floats.bin", floats, sizeof floats);
}

TEST(the_text_lists_each_thing_on_a_line) {
    write_model();
    assert_string_equal(expect(0, WITHOUT_GL "scrim inspect 'tête 1.gltf' | tr -s ' '").output,
                        "Bones: 2\n mixamorig:Hips hips\n fa\\x1bce \"é\"\n\n"
                        "Clips: 1\n 1 grin 1.00 s\n\n"
                        "Morphs: 1\n 1 smile of fa\\x1bce \"é\"\n\n"
                        "Meshes: 1\n fa\\x1bce \"é\" 1 triangle\n");
}

TEST(the_json_holds_names_as_they_are) {
    write_model();
    json_t *got = json_loads(expect(0, "scrim inspect --json 'tête 1.gltf'").output, 0, NULL);
    const char *face = "fa\033ce \"é\"";
    json_t *want = json_pack(
        "{s[{si ss sn ss} {si ss si sn}] s[{si ss sf si}] s[{si ss ss sf}] s[{ss si si sb}]}",
        "bones", "index", 1, "name", "mixamorig:Hips", "parent", "humanoid", "hips", //
        "index", 2, "name", face, "parent", 1, "humanoid",                           //
        "clips", "index", 1, "name", "grin", "duration", 1.0, "channels", 1,         //
        "morphs", "index", 1, "name", "smile", "mesh", face, "weight", 0.3,          //
        "meshes", "name", face, "vertices", 3, "triangles", 1, "skinned", false);
    assert_true(json_equal(got, want));
    json_decref(got);
    json_decref(want);
}

TEST(a_broken_model_is_a_failure_with_no_output) {
    write_text("broken.gltf", "{\"asset\":");
    Outcome outcome = expect(1, "scrim inspect broken.gltf --json");
    assert_contains(outcome.errors, "broken.gltf");
    assert_string_equal(outcome.output, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_lists_each_thing_on_a_line),
        cmocka_unit_test(the_json_holds_names_as_they_are),
        cmocka_unit_test(a_broken_model_is_a_failure_with_no_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
