#include "support.h"

#include <scrim/base/utf8.h>

#include <string.h>

TEST(the_first_fault_is_found_however_far_in) {
    const char *const faults[] = {"\xe9 ", "\x80", "\xc0\xaf", "\xed\xa0\x80", "\xe9\x9b"};
    static char text[10000];
    memset(text, 'a', 9000);
    assert_null(scrim_utf8_fault(text, sizeof text));
    for (int index = 0; index < SCRIM_COUNT(faults); index++) {
        memcpy(text + 9000, faults[index], strlen(faults[index]) + 1);
        assert_ptr_equal(scrim_utf8_fault(text, strlen(text)), text + 9000);
    }
}

TEST(decoding_stops_at_the_end_a_fault_or_the_room) {
    const wchar_t wanted[] = {'a', 0xe9, 0x96e8, 0x1f44d};
    wchar_t codes[8];
    assert_int_equal(scrim_utf8_decode("aé雨👍", codes, 8), 4);
    assert_memory_equal(codes, wanted, sizeof wanted);
    assert_int_equal(scrim_utf8_decode("aé雨👍", codes, 2), 2);
    assert_int_equal(scrim_utf8_decode("é\xff!", codes, 8), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_fault_is_found_however_far_in),
        cmocka_unit_test(decoding_stops_at_the_end_a_fault_or_the_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
