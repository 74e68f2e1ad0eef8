#include "shell.h"

#include <jansson.h>

// The buffer holds the floats 0 0 0, 1 0 0, 0 1 0 of a triangle. They serve as its morph too, and
// the third and fourth as the clip's times.
static void write_model(void) {
    write_text(
        "tête 1.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
        " \"nodes\": [{\"name\": \"Root\", \"children\": [1]},"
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
                        "Bones: 2\n Root\n fa\\x1bce \"é\"\n\n"
                        "Clips: 1\n 1 grin 1.00 s\n\n"
                        "Morphs: 1\n 1 smile of fa\\x1bce \"é\"\n\n"
                        "Meshes: 1\n fa\\x1bce \"é\" 1 triangle\n");
}

TEST(the_json_holds_names_as_they_are) {
    write_model();
    json_t *got = json_loads(expect(0, "scrim inspect --json 'tête 1.gltf'").output, 0, NULL);
    const char *face = "fa\033ce \"é\"";
    json_t *want = json_pack(
        "{s[] s[] s[] s[] s[{si ss sn sn} {si ss si sn}] s[{si ss sf si}] s[{si ss ss sf}] s[{ss "
        "si si sb}]}",
        "missing_bones", "expressions", "springs", "constraints",            //
        "bones", "index", 1, "name", "Root", "parent", "humanoid",           //
        "index", 2, "name", face, "parent", 1, "humanoid",                   //
        "clips", "index", 1, "name", "grin", "duration", 1.0, "channels", 1, //
        "morphs", "index", 1, "name", "smile", "mesh", face, "weight", 0.3,  //
        "meshes", "name", face, "vertices", 3, "triangles", 1, "skinned", false);
    assert_true(json_equal(got, want));
    json_decref(got);
    json_decref(want);
}

TEST(motion_shows_its_humanoid_bones_and_those_that_it_lacks) {
    write_text("nod.bvh",
               "HIERARCHY\nROOT Bip01 Pelvis\n{\nCHANNELS 1 Xrotation\nJOINT Bip01 Head\n{\n}\n}\n"
               "MOTION\nFrames: 2\nFrame Time: 0.5\n0\n9\n");
    const char *output = expect(0, "scrim inspect nod.bvh | tr -s ' '").output;
    assert_contains(output, "Bones: 2\n Bip01 Pelvis hips\n Bip01 Head head\n\n"
                            "Missing humanoid bones: 12\n left_upper_leg\n");
    assert_contains(output, " 1 (unnamed) 0.50 s\n");
    write_text("grin.vrma", "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}], \"extensions\": "
                            "{\"VRMC_vrm_animation\": {\"expressions\": {\"preset\": "
                            "{\"blinkLeft\": {\"node\": 0}}}}}}");
    output = expect(0, "scrim inspect grin.vrma | tr -s ' '").output;
    assert_contains(output, "Bones: 1\n 1 (unnamed)\n");
    assert_contains(output, "Expressions: 1\n blink_left\n");
}

TEST(spring_bones_and_constraints_are_listed) {
    write_text(
        "tail.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"a\", \"children\": [1]},"
        " {\"name\": \"b\", \"translation\": [0, 1, 0]}, {\"name\": \"c\", \"extensions\":"
        " {\"VRMC_node_constraint\": {\"constraint\": {\"rotation\": {\"source\": 0}}}}}],"
        " \"extensions\": {\"VRMC_springBone\": {\"springs\": [{\"name\": \"tail\","
        " \"joints\": [{\"node\": 0}, {\"node\": 1}]}]}}}");
    assert_contains(expect(0, "scrim inspect tail.gltf | tr -s ' '").output,
                    "Spring bones: 1\n tail from a, 0 colliders\n\n"
                    "Constraints: 1\n c rotation from a\n");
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
        cmocka_unit_test(motion_shows_its_humanoid_bones_and_those_that_it_lacks),
        cmocka_unit_test(spring_bones_and_constraints_are_listed),
        cmocka_unit_test(a_broken_model_is_a_failure_with_no_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
