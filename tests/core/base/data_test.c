#include "written.h"

#include <string.h>

static const char TREE[] = "{ 1.5, \"two\", { true, false, nil }, at = scrim.vec3(1, -2, 0.001), "
                           "empty = {}, [\"end\"] = 3, speed = scrim.keys({ { 0, 1 } }), "
                           "turn = scrim.quat(0, 0, 0, 1), [\"two words\"] = { [\"1st\"] = 1 } }";

static ScrimArena arena;

TEST(a_field_is_found_only_in_a_table) {
    const ScrimData *speed = scrim_data_field(written(TREE), "speed");
    require(speed);
    assert_int_equal(speed->type, SCRIM_DATA_KEYS);
    assert_null(scrim_data_field(written(TREE), "spee"));
    assert_null(scrim_data_field(written("scrim.vec3(0.1, 0.1, 0.1)"), "x"));
}

TEST(a_list_has_items_alone) {
    assert_true(scrim_data_is_list(written("{ 1, 2 }"), 2));
    assert_true(scrim_data_is_list(written("{ 1, 2 }"), -1));
    assert_true(scrim_data_is_list(written("{}"), 0));
    assert_false(scrim_data_is_list(written("{ 1, 2 }"), 3));
    assert_false(scrim_data_is_list(written("{ 1, 2, x = 3 }"), 2));
    assert_false(scrim_data_is_list(written("scrim.keys({ { 0, 1 } })"), -1));
    assert_false(scrim_data_is_list(written("0"), -1));
}

TEST(formatting_gives_back_the_source) {
    assert_string_equal(scrim_data_format(written(TREE), &arena), TREE);
    assert_string_equal(scrim_data_format(written("-nan"), &arena), "nan");
}

TEST(formatted_text_stays_on_one_line) {
    ScrimData text = {.type = SCRIM_DATA_TEXT, .text = "a\"b\\c\n1 %s é"};
    assert_string_equal(scrim_data_format(&text, &arena), "\"a\\\"b\\\\c\\0101 %s é\"");
}

TEST(a_copy_shares_nothing) {
    char name[] = "name", text[] = "text";
    ScrimData field = {.type = SCRIM_DATA_TEXT, .name = name, .text = text};
    ScrimData item = {.type = SCRIM_DATA_TABLE, .field_count = 1, .fields = &field};
    ScrimData keys = {.type = SCRIM_DATA_KEYS, .item_count = 1, .items = &item};
    const ScrimData *copy = scrim_data_copy(&keys, &arena);
    name[0] = text[0] = '?';
    field = item = keys = (ScrimData){0};
    assert_string_equal(scrim_data_format(copy, &arena), "scrim.keys({ { name = \"text\" } })");
}

static bool copy_and_format(void *data, ScrimError *error) {
    ScrimArena own = {0};
    const ScrimData *copy = scrim_data_copy(data, &own);
    const char *text = copy ? scrim_data_format(copy, &own) : NULL;
    assert_true(!text || strlen(text) > 6000);
    scrim_arena_free(&own);
    return text || SCRIM_FAIL_MEMORY(error);
}

TEST(running_out_of_memory_gives_no_half_copy) {
    // The texts are long enough to need chunks of their own.
    const ScrimData *data = written("{ { '%2000d' }, name = { '%4000d' } }", 1, 2);
    fail_each_allocation(copy_and_format, (void *)data);
}

TEST(a_mismatch_shows_what_was_written) {
    ScrimError error;
    scrim_data_mismatch(written("{ 1, 'a' }"), "a number", &error);
    assert_int_equal(error.code, SCRIM_ERROR_VALUE);
    assert_string_equal(error.message, "must be a number, not { 1, \"a\" }");
}

TEST(a_long_mismatch_is_cut_between_letters) {
    for (int shift = 0; shift < 3; shift++) {
        ScrimError error;
        const char *ten = "扉扉扉扉扉扉扉扉扉扉";
        scrim_data_mismatch(written("'%*s%s%s%s'", shift, "", ten, ten, ten), "a number", &error);
        assert_contains(error.message, "扉扉扉扉扉扉扉扉扉扉...");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_is_found_only_in_a_table),
        cmocka_unit_test(a_list_has_items_alone),
        cmocka_unit_test(formatting_gives_back_the_source),
        cmocka_unit_test(formatted_text_stays_on_one_line),
        cmocka_unit_test(a_copy_shares_nothing),
        cmocka_unit_test(running_out_of_memory_gives_no_half_copy),
        cmocka_unit_test(a_mismatch_shows_what_was_written),
        cmocka_unit_test(a_long_mismatch_is_cut_between_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
