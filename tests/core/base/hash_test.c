#include "support.h"

TEST(random_numbers_are_splitmix64) {
    // The generator's first outputs from a seed of zero.
    const uint64_t outputs[] = {0xe220a8397b1dcdafu, 0x6e789e6aa1b965f4u, 0x06c45d188009454fu};
    uint64_t state = 0;
    for (int index = 0; index < SCRIM_COUNT(outputs); index++) {
        assert_int_equal((uint64_t)ldexp(scrim_random_next(&state), 53), outputs[index] >> 11);
    }
}

TEST(any_flipped_bit_changes_about_half_of_the_digest) {
    uint8_t bytes[21] = {0};
    uint64_t before = scrim_hash_bytes(0, bytes, sizeof bytes);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        uint64_t after = scrim_hash_bytes(0, bytes, sizeof bytes);
        bytes[bit / 8] = 0;
        assert_near(__builtin_popcountll(before ^ after), 32, 16);
    }
}

TEST(length_order_and_grouping_all_count) {
    const uint8_t zeros[17] = {0};
    for (size_t size = 0; size < sizeof zeros; size++) {
        assert_int_not_equal(scrim_hash_bytes(0, zeros, size),
                             scrim_hash_bytes(0, zeros, size + 1));
    }
    assert_int_not_equal(scrim_hash_integer(scrim_hash_integer(0, 1), 2),
                         scrim_hash_integer(scrim_hash_integer(0, 2), 1));
    assert_int_not_equal(scrim_hash_text(scrim_hash_text(0, "ab"), "c"),
                         scrim_hash_text(scrim_hash_text(0, "a"), "bc"));
    assert_int_equal(scrim_hash_text(7, ""), scrim_hash_bytes(7, NULL, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_numbers_are_splitmix64),
        cmocka_unit_test(any_flipped_bit_changes_about_half_of_the_digest),
        cmocka_unit_test(length_order_and_grouping_all_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
