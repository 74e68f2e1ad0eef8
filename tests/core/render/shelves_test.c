// Spans of shared buffers are marked, and must still hold their marks when they are given back.
#include "shelves.h"
#include "support.h"

enum { HOLDERS = 40, LONGEST = 3000, ROUNDS = 600 };

static const ScrimShelfKind KIND = {.strides = {sizeof(uint32_t)}, .step = 4};

static ScrimGpuRange range_of(const ScrimShelf *shelf, ScrimSpan span) {
    return (ScrimGpuRange){shelf->buffers[0], span.first * sizeof(uint32_t),
                           span.count * sizeof(uint32_t)};
}

static ScrimSpan take_and_mark(ScrimShelf *shelf, ScrimGpu *gpu, int count, uint32_t mark) {
    uint32_t marks[LONGEST];
    ScrimSpan span = scrim_shelf_take(shelf, &KIND, gpu, count);
    assert_in_range(span.count, count, count + KIND.step - 1);
    assert_int_equal(span.first % KIND.step, 0);
    for (int index = 0; index < span.count; index++) {
        marks[index] = mark;
    }
    scrim_gpu_buffer_write(gpu, range_of(shelf, span), marks);
    return span;
}

static void check_and_give_back(ScrimShelf *shelf, ScrimGpu *gpu, ScrimSpan span, uint32_t mark) {
    uint32_t marks[LONGEST] = {0};
    scrim_gpu_buffer_read(gpu, range_of(shelf, span), marks);
    for (int index = 0; index < span.count; index++) {
        assert_int_equal(marks[index], mark);
    }
    scrim_shelf_give_back(shelf, span);
    scrim_shelf_trim(shelf, &KIND, gpu);
}

TEST(spans_keep_their_contents_and_are_used_again) {
    ScrimError error;
    ScrimGpu *gpu = scrim_gpu_create(&error);
    require(gpu && scrim_gpu_begin(gpu, &error));
    ScrimShelf shelf = {0};
    ScrimSpan spans[HOLDERS] = {0};
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        int holder = (int)(scrim_random_next(&seed) * HOLDERS);
        check_and_give_back(&shelf, gpu, spans[holder], holder + 1);
        int count = 1 + (int)(scrim_random_next(&seed) * LONGEST);
        spans[holder] = take_and_mark(&shelf, gpu, count, holder + 1);
        assert_at_most(shelf.end, HOLDERS * LONGEST);
    }
    size_t largest = shelf.buffers[0].size;
    for (int holder = 0; holder < HOLDERS; holder++) {
        check_and_give_back(&shelf, gpu, spans[holder], holder + 1);
    }
    assert_int_equal(shelf.end, 0);
    assert_int_equal(shelf.gaps.count, 0);
    assert_true(shelf.buffers[0].size < largest / 4);
    scrim_shelf_free(&shelf, gpu);
    assert_true(scrim_gpu_end(gpu, &error));
    scrim_gpu_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_keep_their_contents_and_are_used_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
