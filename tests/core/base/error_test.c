#include "support.h"

#include <stdio.h>
#include <string.h>

TEST(a_message_is_built_from_both_ends) {
    ScrimError error;
    assert_false(SCRIM_FAIL(&error, SCRIM_ERROR_VALUE, "%d is too large", 7));
    scrim_error_prefix(&error, "%s: ", "100%s");
    scrim_error_append(&error, "; the limit is %d", 5);
    scrim_error_locate(&error, (ScrimSource){NULL, 1});
    scrim_error_locate(&error, (ScrimSource){"a.lua", 12});
    assert_int_equal(error.code, SCRIM_ERROR_VALUE);
    assert_string_equal(error.message, "a.lua:12: 100%s: 7 is too large; the limit is 5");
}

TEST(a_message_may_quote_the_old_one) {
    ScrimError error = {SCRIM_ERROR_FILE, "old"};
    scrim_error_set(&error, SCRIM_ERROR_FORMAT, "was %s", error.message);
    assert_string_equal(error.message, "was old");
}

TEST(a_long_message_loses_its_end) {
    ScrimError error;
    scrim_error_set(&error, SCRIM_ERROR_VALUE, "%5000d", 1);
    scrim_error_append(&error, "more");
    scrim_error_prefix(&error, "start");
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
    assert_memory_equal(error.message, "start ", 6);
}

static void keep(void *context, const char *message) {
    snprintf(context, 32, "%s", message);
}

TEST(a_report_reaches_its_reporter_if_there_is_one) {
    char kept[32] = "";
    scrim_report((ScrimReporter){keep, kept}, "%d lines", 3);
    scrim_report((ScrimReporter){NULL, kept}, "dropped");
    assert_string_equal(kept, "3 lines");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_built_from_both_ends),
        cmocka_unit_test(a_message_may_quote_the_old_one),
        cmocka_unit_test(a_long_message_loses_its_end),
        cmocka_unit_test(a_report_reaches_its_reporter_if_there_is_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
