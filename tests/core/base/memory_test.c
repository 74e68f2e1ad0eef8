#include "support.h"

#include <stdalign.h>
#include <string.h>

static void assert_filled(const uint8_t *block, size_t size, uint8_t value) {
    require(block);
    for (size_t index = 0; index < size; index++) {
        require(block[index] == value);
    }
}

TEST(blocks_are_aligned_and_zeroed) {
    for (size_t size = 0; size < 300; size++) {
        uint8_t *block = scrim_allocate(size, 1);
        require(block);
        assert_filled(block, size, 0);
        assert_int_equal((uintptr_t)block % SCRIM_ALIGNMENT, 0);
        memset(block, 0xff, size);
        scrim_free(block);
    }
}

TEST(a_size_that_overflows_is_refused) {
    ScrimArena arena = {0};
    assert_null(scrim_allocate(SIZE_MAX / 2 + 2, 2));
    assert_null(scrim_allocate(SIZE_MAX, 1));
    assert_null(SCRIM_NEW(&arena, double, (size_t)-1));
}

TEST(an_arena_gives_zeroed_blocks_that_never_overlap) {
    enum { BLOCKS = 500 };
    ScrimArena arena = {0};
    uint8_t *blocks[BLOCKS];
    size_t sizes[BLOCKS], total = 0;
    uint64_t seed = 1;
    for (int index = 0; index < BLOCKS; index++) {
        sizes[index] = index == 99 ? 1500000 : (size_t)exp2f(random_between(&seed, -1, 13));
        blocks[index] = SCRIM_NEW(&arena, uint8_t, sizes[index]);
        require(blocks[index]);
        assert_filled(blocks[index], sizes[index], 0);
        assert_int_equal((uintptr_t)blocks[index] % alignof(max_align_t), 0);
        memset(blocks[index], index % 255 + 1, sizes[index]);
        total += sizes[index];
    }
    for (int index = 0; index < BLOCKS; index++) {
        assert_filled(blocks[index], sizes[index], index % 255 + 1);
    }
    assert_in_range(arena.size, total, 2 * total);
    scrim_arena_free(&arena);
    assert_int_equal(arena.size, 0);
}

TEST(an_arena_copies_formats_and_may_hold_itself) {
    ScrimArena outside = {0};
    ScrimArena *inside = SCRIM_NEW(&outside, ScrimArena, 1);
    require(inside);
    *inside = outside;
    assert_string_equal(scrim_arena_copy(inside, "copy", 5, 1), "copy");
    assert_non_null(scrim_arena_copy(inside, NULL, 0, 8));
    assert_string_equal(scrim_arena_format(inside, "%s %d", "tick", 60), "tick 60");
    assert_int_equal(strlen(scrim_arena_format(inside, "%9000d", 1)), 9000);
    scrim_arena_free(inside);
}

/// What was pushed must survive both growth and a refusal to grow.
static bool fill_an_array(void *context, ScrimError *error) {
    (void)context;
    ScrimArena arena = {0};
    SCRIM_ARRAY(int) squares = {0};
    bool fits = true;
    for (int index = 0; fits && index < 100; index++) {
        fits = SCRIM_PUSH(squares, index * index) && scrim_arena_format(&arena, "%99d", index);
    }
    for (int index = 0; index < squares.count; index++) {
        assert_int_equal(squares.items[index], index * index);
    }
    assert_true(!fits || squares.count == 100);
    scrim_free(squares.items);
    scrim_arena_free(&arena);
    return fits || SCRIM_FAIL_MEMORY(error);
}

TEST(running_out_of_memory_loses_nothing) {
    fail_each_allocation(fill_an_array, NULL);
}

TEST(ids_are_above_zero_and_never_repeat) {
    uint64_t first = scrim_unique_id();
    assert_true(first > 0);
    assert_true(scrim_unique_id() > first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_aligned_and_zeroed),
        cmocka_unit_test(a_size_that_overflows_is_refused),
        cmocka_unit_test(an_arena_gives_zeroed_blocks_that_never_overlap),
        cmocka_unit_test(an_arena_copies_formats_and_may_hold_itself),
        cmocka_unit_test(running_out_of_memory_loses_nothing),
        cmocka_unit_test(ids_are_above_zero_and_never_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
