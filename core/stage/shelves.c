#include "shelves.h"

#include <stdlib.h>
#include <string.h>

/// All that are worth less than this many times the least go at once, so that thinning is rare.
static const double THINNING = 1.125;

static size_t cost_of(size_t size) {
    return size + sizeof(Snapshot) + sizeof(Snapshot *) + SCRIM_ALIGNMENT;
}

void scrim_snapshot_release(Snapshot *snapshot) {
    if (snapshot && --snapshot->holder_count == 0) {
        scrim_free(snapshot);
    }
}

static void let_go(Shelves *shelves, Snapshot *snapshot) {
    shelves->size -= cost_of(snapshot->size);
    scrim_snapshot_release(snapshot);
}

void scrim_shelves_truncate(Shelves *shelves, int shelf, int count) {
    Shelf *own = &shelves->list.items[shelf];
    while (own->snapshots.count > count) {
        let_go(shelves, own->snapshots.items[--own->snapshots.count]);
    }
}

void scrim_shelves_free(Shelves *shelves) {
    for (int shelf = 0; shelf < shelves->list.count; shelf++) {
        scrim_shelves_truncate(shelves, shelf, 0);
        scrim_free(shelves->list.items[shelf].snapshots.items);
    }
    scrim_free(shelves->list.items);
}

int scrim_shelves_find(Shelves *shelves, uint64_t key) {
    for (int shelf = 0; shelf < shelves->list.count; shelf++) {
        if (shelves->list.items[shelf].key == key) {
            return shelf;
        }
    }
    return SCRIM_PUSH(shelves->list, (Shelf){.key = key, .part = -1}) ? shelves->list.count - 1
                                                                      : -1;
}

int scrim_shelf_count_by(const Shelf *shelf, int tick) {
    int low = 0, high = shelf->snapshots.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        bool is_past = shelf->snapshots.items[middle]->tick <= tick;
        low = is_past ? middle + 1 : low;
        high = is_past ? high : middle;
    }
    return low;
}

const Snapshot *scrim_shelf_latest(const Shelf *shelf, int tick) {
    int count = scrim_shelf_count_by(shelf, tick);
    return count > 0 ? shelf->snapshots.items[count - 1] : NULL;
}

Snapshot *scrim_shelf_hold(const Shelf *shelf, int tick) {
    int count = scrim_shelf_count_by(shelf, tick);
    Snapshot *snapshot = count > 0 ? shelf->snapshots.items[count - 1] : NULL;
    if (snapshot) {
        snapshot->holder_count++;
    }
    return snapshot;
}

/// Gaps then grow as the root of the distance, so a short seek stays quick and a long one is not
/// much slower. Parts that were saved together have one value, and so go together.
static double value_of(const Snapshot *snapshot, int tick, int playhead) {
    return snapshot->worth /
           sqrt(fmin(abs(snapshot->tick - tick), abs(snapshot->tick - playhead)) + 1);
}

static void thin_out(Shelves *shelves, int tick, int playhead) {
    Shelf *end = shelves->list.items + shelves->list.count;
    double least = INFINITY;
    for (const Shelf *shelf = shelves->list.items; shelf < end; shelf++) {
        for (int index = 0; index < shelf->snapshots.count; index++) {
            least = fmin(least, value_of(shelf->snapshots.items[index], tick, playhead));
        }
    }
    for (Shelf *shelf = shelves->list.items; shelf < end; shelf++) {
        int kept = 0;
        for (int index = 0; index < shelf->snapshots.count; index++) {
            Snapshot *snapshot = shelf->snapshots.items[index];
            if (value_of(snapshot, tick, playhead) <= least * THINNING) {
                let_go(shelves, snapshot);
            } else {
                shelf->snapshots.items[kept++] = snapshot;
            }
        }
        shelf->snapshots.count = kept;
    }
}

bool scrim_shelves_share(Shelves *shelves, const Shelves *old, int playhead) {
    for (int number = 0; number < old->list.count; number++) {
        const Shelf *from = &old->list.items[number];
        Shelf shelf = {.key = from->key, .part = -1};
        if (from->snapshots.count == 0) {
            continue;
        }
        if (!SCRIM_RESERVE(shelves->list, shelves->list.count + 1) ||
            !SCRIM_RESERVE(shelf.snapshots, from->snapshots.count)) {
            return false;
        }
        for (int index = 0; index < from->snapshots.count; index++) {
            Snapshot *snapshot = from->snapshots.items[index];
            snapshot->holder_count++;
            shelves->size += cost_of(snapshot->size);
            shelf.snapshots.items[shelf.snapshots.count++] = snapshot;
        }
        shelves->list.items[shelves->list.count++] = shelf;
    }
    while (shelves->size > shelves->budget) {
        thin_out(shelves, playhead, playhead);
    }
    return true;
}

Snapshot *scrim_shelves_add(Shelves *shelves, int shelf, int tick, size_t size, int playhead) {
    Shelf *own = &shelves->list.items[shelf];
    if (cost_of(size) > shelves->budget ||
        !SCRIM_RESERVE(own->snapshots, own->snapshots.count + 1)) {
        return NULL;
    }
    while (shelves->size + cost_of(size) > shelves->budget) {
        thin_out(shelves, tick, playhead);
    }
    Snapshot *snapshot = scrim_allocate(1, sizeof(Snapshot) + size);
    if (snapshot) {
        int index = scrim_shelf_count_by(own, tick);
        Snapshot **place = &own->snapshots.items[index];
        memmove(place + 1, place, (size_t)(own->snapshots.count++ - index) * sizeof(Snapshot *));
        *place = snapshot;
        *snapshot = (Snapshot){.holder_count = 1, .tick = tick, .worth = 1, .size = size};
        shelves->size += cost_of(size);
    }
    return snapshot;
}
