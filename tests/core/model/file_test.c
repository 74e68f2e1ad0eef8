#include "document.h"

#include <stdio.h>
#include <string.h>

// The floats 0 0 0, 1 0 0, 0 1 0, and then FB FF, which needs "+", "/" and padding.
#define TRIANGLE_BASE64 "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA+/8="

static const char *save_text(const char *name, const char *text) {
    return document_save(name, text, strlen(text));
}

static void expect_triangle(const char *path) {
    const ScrimMesh *mesh = document_load_file(path)->pieces[0].mesh;
    assert_memory_equal(mesh->positions, ((float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}), 36);
    assert_string_equal(document_warnings(), "");
}

static const char *save_with_uri(const char *uri) {
    document_begin_triangle();
    document_set("buffers/0/uri", "'%s'", uri);
    return save_text("scène 1.gltf", document_text());
}

TEST(a_buffer_is_found_beside_the_model_however_its_name_is_escaped) {
    document_begin_triangle();
    document_save("Zoë 100%.bin", document_buffer().data, document_buffer().size);
    expect_triangle(save_with_uri("Zo%C3%ab%20100%25.bin"));
    expect_triangle(save_with_uri("Zoë 100%.bin"));
    expect_triangle(save_with_uri(".\\\\Zoë 100%.bin"));
}

TEST(a_data_uri_holds_a_buffer) {
    expect_triangle(save_with_uri("data:application/octet-stream;base64," TRIANGLE_BASE64));
    document_set("buffers/0/uri", "'data:,%s'", "%00%00%80%3Fab");
    document_set("buffers/0/byteLength", "6");
    document_set("bufferViews/0", "{'buffer': 0, 'byteLength': 6, 'byteStride': 0}");
    document_set("accessors/0",
                 "{'bufferView': 0, 'type': 'VEC3', 'componentType': 5121, 'count': 2}");
    document_set("accessors/1", "{'type': 'SCALAR', 'componentType': 5121, 'count': 3}");
    document_link(PRIMITIVE "indices", 1);
    assert_near(document_load()->pieces[0].mesh->positions[0].z, 0x80, 0);
}

TEST(every_base64_digit_has_its_value) {
    document_begin_triangle();
    document_set("buffers/0", "{'byteLength': 9, 'uri': 'data:;base64,AZaz09+/BYby'}");
    document_link("bufferViews/0/byteLength", 9);
    document_link("accessors/0/componentType", UINT8);
    assert_memory_equal(document_load()->pieces[0].mesh->positions,
                        ((float[]){0x01, 0x96, 0xB3, 0xD3, 0xDF, 0xBF, 0x05, 0x86, 0xF2}), 36);
}

TEST(a_bad_uri_is_named) {
    expect_file_refused(save_with_uri("lost.bin"), SCRIM_ERROR_FILE, "lost.bin: No such file");
    expect_file_refused(save_with_uri("."), SCRIM_ERROR_FILE, "buffers[0].uri: cannot read");
    expect_file_refused(save_with_uri("a%00b"), SCRIM_ERROR_FORMAT, "not the name of a file");
    expect_file_refused(save_with_uri("data:;base64,AA*A"), SCRIM_ERROR_FORMAT, "character 3");
    expect_file_refused(save_with_uri("data:;base64"), SCRIM_ERROR_FORMAT, "no comma");
    expect_file_refused(save_with_uri("data:;base64,AAAA"), SCRIM_ERROR_FORMAT, "cut short at 3");
    expect_file_refused(save_with_uri("C:/art/a.bin"), SCRIM_ERROR_UNSUPPORTED, "relative path");
}

TEST(a_byte_order_mark_and_windows_line_ends_change_nothing) {
    save_with_uri("data:;base64," TRIANGLE_BASE64);
    char text[4096] = "\xEF\xBB\xBF\r\n", *end = text + strlen(text);
    for (const char *letter = document_text(); *letter; letter++) {
        end += sprintf(end, *letter == '\n' ? "\r%c" : "%c", *letter);
    }
    expect_triangle(save_text("windows.gltf", text));
}

TEST(a_whole_number_may_be_written_with_a_point) {
    document_begin_triangle();
    document_set("accessors/0/count", "3.0");
    assert_contains(document_text(), "3.0");
    assert_int_equal(document_load()->pieces[0].mesh->vertex_count, 3);
}

TEST(what_is_no_model_is_told_apart) {
    const ScrimErrorCode format = SCRIM_ERROR_FORMAT;
    expect_file_refused(scratch_path("nobody.glb"), SCRIM_ERROR_FILE, "No such file");
    expect_file_refused(save_text("empty.glb", ""), format, "it is empty");
    expect_file_refused(save_text("notes.glb", "Export the model."), format, "is not a glTF");
    expect_file_refused(document_save("wide.gltf", "\xFF\xFE{\0}\0", 6), format, "UTF-16");
    expect_file_refused(save_text("latin.gltf", "{\"a\": \"Zo\xEB\"}"), format, "save it as UTF-8");
    expect_file_refused(save_text("other.gltf", "{\"a\": 1}"), format, "no asset.version");
    expect_file_refused(save_text("comma.gltf", "{\n\"a\": 1,\n}"), format, "line 3, column 1");
}

TEST(a_glb_that_is_cut_anywhere_is_refused) {
    document_begin_triangle();
    ScrimBytes glb = document_glb();
    for (size_t size = 4; size < glb.size; size++) {
        expect_file_refused(document_save("cut.glb", glb.data, size), SCRIM_ERROR_FORMAT,
                            "cut short");
    }
}

static const char *save_glb_with_byte(size_t offset, uint8_t byte) {
    document_begin_triangle();
    ScrimBytes glb = document_glb();
    glb.data[offset] = byte;
    return document_save("changed.glb", glb.data, glb.size);
}

TEST(a_glb_header_is_checked) {
    expect_file_refused(save_glb_with_byte(4, 1), SCRIM_ERROR_UNSUPPORTED, "version 1");
    expect_file_refused(save_glb_with_byte(15, 0xFF), SCRIM_ERROR_FORMAT, "chunk at byte 12 runs");
    expect_file_refused(save_glb_with_byte(16, 'X'), SCRIM_ERROR_FORMAT, "chunk is not JSON");
}

TEST(json_that_is_too_deep_or_too_long_is_refused) {
    size_t size = 8000010;
    char *text = scrim_allocate(size, 1);
    require(text);
    memset(text, '[', size);
    memcpy(text, VALUES(char, '{', '"', '"', ':'));
    expect_file_refused(document_save("deep.gltf", text, 9999), SCRIM_ERROR_FORMAT, "depth");
    expect_file_refused(document_save("long.gltf", text, size), SCRIM_ERROR_LIMIT, "JSON values");
    scrim_free(text);
}

static bool load_once(void *path, ScrimError *error) {
    ScrimModel *model = scrim_model_load(path, (ScrimReporter){0}, error);
    bool loaded = model != NULL;
    if (loaded) {
        check_model(model);
    }
    scrim_model_destroy(model);
    return loaded;
}

TEST(running_out_of_memory_is_an_error) {
    document_begin_everything();
    document_save("all.bin", document_buffer().data, document_buffer().size);
    document_set("buffers/0/uri", "'all.bin'");
    // Arenas allocate by the chunk. Names of many lengths move where the chunks run out.
    for (int length = 1; length < 3000; length += 48) {
        document_set("nodes/0/name", "'%0*d'", length, 0);
        fail_each_allocation(load_once, (void *)save_text("all.gltf", document_text()));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_is_found_beside_the_model_however_its_name_is_escaped),
        cmocka_unit_test(a_data_uri_holds_a_buffer),
        cmocka_unit_test(every_base64_digit_has_its_value),
        cmocka_unit_test(a_bad_uri_is_named),
        cmocka_unit_test(a_byte_order_mark_and_windows_line_ends_change_nothing),
        cmocka_unit_test(a_whole_number_may_be_written_with_a_point),
        cmocka_unit_test(what_is_no_model_is_told_apart),
        cmocka_unit_test(a_glb_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(a_glb_header_is_checked),
        cmocka_unit_test(json_that_is_too_deep_or_too_long_is_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
