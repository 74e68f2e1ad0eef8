#include "shelves.h"

#include <limits.h>
#include <string.h>

enum { LEAST_CAPACITY = 4096 };

static size_t capacity(const ScrimShelf *shelf, const ScrimShelfKind *kind) {
    return shelf->buffers[0].size / kind->strides[0];
}

// Leaves room for half as much again.
static void fit(ScrimShelf *shelf, const ScrimShelfKind *kind, ScrimGpu *gpu) {
    size_t wanted = LEAST_CAPACITY + (size_t)shelf->end + shelf->end / 2;
    for (int index = 0; index < SCRIM_SHELF_BUFFERS; index++) {
        scrim_gpu_buffer_resize(gpu, &shelf->buffers[index], wanted * kind->strides[index],
                                kind->has_indices);
    }
}

static void remove_gap(ScrimShelf *shelf, int index) {
    ScrimSpan *gap = shelf->gaps.items + index;
    memmove(gap, gap + 1, (size_t)(--shelf->gaps.count - index) * sizeof *gap);
}

ScrimSpan scrim_shelf_take(ScrimShelf *shelf, const ScrimShelfKind *kind, ScrimGpu *gpu,
                           int count) {
    if (count > INT_MAX - kind->step - shelf->end) {
        return (ScrimSpan){0};
    }
    count = (count + kind->step - 1) / kind->step * kind->step;
    for (int index = 0; index < shelf->gaps.count; index++) {
        ScrimSpan gap = shelf->gaps.items[index];
        if (gap.count >= count) {
            shelf->gaps.items[index] = (ScrimSpan){gap.first + count, gap.count - count};
            if (gap.count == count) {
                remove_gap(shelf, index);
            }
            return (ScrimSpan){gap.first, count};
        }
    }
    shelf->end += count;
    if ((size_t)shelf->end > capacity(shelf, kind)) {
        fit(shelf, kind, gpu);
    }
    return (ScrimSpan){shelf->end - count, count};
}

static int end_of(ScrimSpan span) {
    return span.first + span.count;
}

void scrim_shelf_give_back(ScrimShelf *shelf, ScrimSpan span) {
    // Without the memory to note the gap, it merely goes unused.
    if (span.count == 0 || !SCRIM_RESERVE(shelf->gaps, shelf->gaps.count + 1)) {
        return;
    }
    ScrimSpan *gaps = shelf->gaps.items;
    int place = shelf->gaps.count;
    while (place > 0 && gaps[place - 1].first > span.first) {
        place--;
    }
    if (place < shelf->gaps.count && gaps[place].first == end_of(span)) {
        span.count += gaps[place].count;
        remove_gap(shelf, place);
    }
    if (place > 0 && end_of(gaps[place - 1]) == span.first) {
        place--;
        span = (ScrimSpan){gaps[place].first, gaps[place].count + span.count};
        remove_gap(shelf, place);
    }
    if (end_of(span) == shelf->end) {
        shelf->end = span.first;
        return;
    }
    memmove(gaps + place + 1, gaps + place, (size_t)(shelf->gaps.count++ - place) * sizeof *gaps);
    gaps[place] = span;
}

void scrim_shelf_trim(ScrimShelf *shelf, const ScrimShelfKind *kind, ScrimGpu *gpu) {
    if (capacity(shelf, kind) / 4 > LEAST_CAPACITY + (size_t)shelf->end) {
        fit(shelf, kind, gpu);
    }
}

void scrim_shelf_free(ScrimShelf *shelf, const ScrimGpu *gpu) {
    for (int index = 0; gpu && index < SCRIM_SHELF_BUFFERS; index++) {
        scrim_gpu_buffer_free(&shelf->buffers[index]);
    }
    scrim_free(shelf->gaps.items);
    *shelf = (ScrimShelf){0};
}
