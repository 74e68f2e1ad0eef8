#include "legs.h"

Leg scrim_legs_at(const Legs *legs, int tick) {
    int low = 0, high = legs->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        bool is_past = legs->items[middle].tick <= tick;
        low = is_past ? middle + 1 : low;
        high = is_past ? high : middle;
    }
    return low > 0 ? legs->items[low - 1] : (Leg){.rate = 1};
}

bool scrim_legs_add(Legs *legs, Leg leg, ScrimArena *arena) {
    if (legs->count > 0 && legs->items[legs->count - 1].tick == leg.tick) {
        legs->count--;
    }
    if (legs->count == legs->capacity) {
        int capacity = 2 * legs->capacity + 1;
        Leg *items = SCRIM_NEW(arena, Leg, capacity);
        if (!items) {
            return false;
        }
        for (int index = 0; index < legs->count; index++) {
            items[index] = legs->items[index];
        }
        legs->items = items;
        legs->capacity = capacity;
    }
    legs->items[legs->count++] = leg;
    return true;
}
