#include "checkpoints.h"

#include <stdlib.h>
#include <string.h>

void scrim_checkpoints_free(Checkpoints *checkpoints) {
    for (int index = 0; index < checkpoints->list.count; index++) {
        scrim_free(checkpoints->list.items[index].bytes);
    }
    scrim_free(checkpoints->list.items);
}

static int count_up_to(const Checkpoints *checkpoints, int tick) {
    int low = 0, high = checkpoints->list.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (checkpoints->list.items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Checkpoint *scrim_checkpoints_before(const Checkpoints *checkpoints, int tick) {
    int count = count_up_to(checkpoints, tick);
    return count > 0 ? &checkpoints->list.items[count - 1] : NULL;
}

/// The one whose loss leaves the smallest gap for its distance from the playhead. Gaps then grow
/// in proportion to that distance, so a short seek stays quick and a long one stays bounded.
static int least_missed(const Checkpoints *checkpoints, int playhead) {
    const Checkpoint *list = checkpoints->list.items;
    int count = checkpoints->list.count, best = 0;
    double best_loss = INFINITY;
    for (int index = 0; index < count; index++) {
        int tick = list[index].tick, before = index > 0 ? list[index - 1].tick : -1;
        int after = index + 1 < count ? list[index + 1].tick : tick + (tick - before);
        double loss = (double)(after - before) / (abs(tick - playhead) + 1);
        if (loss < best_loss) {
            best = index;
            best_loss = loss;
        }
    }
    return best;
}

static size_t cost_of(size_t size) {
    return size + sizeof(Checkpoint) + SCRIM_ALIGNMENT;
}

static void drop(Checkpoints *checkpoints, int index) {
    Checkpoint *dropped = &checkpoints->list.items[index];
    checkpoints->size -= cost_of(dropped->size);
    scrim_free(dropped->bytes);
    memmove(dropped, dropped + 1, (size_t)(--checkpoints->list.count - index) * sizeof *dropped);
}

void *scrim_checkpoints_add(Checkpoints *checkpoints, int tick, size_t size) {
    if (cost_of(size) > checkpoints->budget ||
        !SCRIM_RESERVE(checkpoints->list, checkpoints->list.count + 1)) {
        return NULL;
    }
    while (checkpoints->size + cost_of(size) > checkpoints->budget) {
        drop(checkpoints, least_missed(checkpoints, tick));
    }
    void *bytes = scrim_allocate(size, 1);
    if (bytes) {
        int index = count_up_to(checkpoints, tick);
        Checkpoint *added = &checkpoints->list.items[index];
        memmove(added + 1, added, (size_t)(checkpoints->list.count++ - index) * sizeof *added);
        *added = (Checkpoint){tick, size, bytes};
        checkpoints->size += cost_of(size);
    }
    return bytes;
}
