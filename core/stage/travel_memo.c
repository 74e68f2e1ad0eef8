#include "travel_memo.h"

#include "asset_store.h"

#include <string.h>

/// A hash table that holds about two minutes of ticks, and past that forgets some.
enum { SLOT_COUNT = 1 << 14, MOST_PROBES = 8 };

typedef struct Slot {
    uint64_t time; ///< The bits of the seconds, inverted, so that a zeroed slot is empty.
    ScrimTravel travel;
} Slot;

static const void *make_slots(const void *inputs, Asset *asset, ScrimError *error) {
    (void)inputs;
    asset->block = scrim_allocate(SLOT_COUNT, sizeof(Slot));
    return asset->block || SCRIM_FAIL_MEMORY(error) ? asset->block : NULL;
}

/// The one that holds this time, or else the one to put it in.
static Slot *find_slot(Slot *slots, uint64_t time) {
    uint64_t first = scrim_hash_integer(0, time);
    for (uint64_t probe = 0; probe < MOST_PROBES; probe++) {
        Slot *slot = &slots[(first + probe) % SLOT_COUNT];
        if (slot->time == time || slot->time == 0) {
            return slot;
        }
    }
    return &slots[first % SLOT_COUNT];
}

ScrimTravel scrim_assets_travel(ScrimAssets *assets, const ScrimPerformance *performance,
                                double seconds) {
    // Whoever uses the slots uses their performance, so its address is not reused while they last.
    uint64_t key = scrim_hash_integer(scrim_asset_key(ASSET_TRAVEL), (uintptr_t)performance);
    ScrimError error;
    Slot *slots = (Slot *)scrim_assets_obtain(assets, key, make_slots, NULL, &error);
    if (!slots) {
        return scrim_performance_travel(performance, seconds);
    }
    uint64_t bits;
    memcpy(&bits, &seconds, sizeof bits);
    Slot *slot = find_slot(slots, ~bits);
    if (slot->time != ~bits) {
        *slot = (Slot){~bits, scrim_performance_travel(performance, seconds)};
    }
    return slot->travel;
}
