#include "tracer/internal.h"

static double sum_before(const Odds *odds, int index) {
    return index > 0 ? odds->sums[index - 1] : 0;
}

bool scrim_odds_create(Odds *odds, int count, ScrimArena *arena) {
    *odds = (Odds){count, SCRIM_NEW(arena, double, (size_t)count)};
    return odds->sums != NULL;
}

void scrim_odds_set(Odds *odds, int index, double weight) {
    odds->sums[index] = sum_before(odds, index) + (weight > 0 && isfinite(weight) ? weight : 0);
}

double scrim_odds_total(const Odds *odds) {
    return sum_before(odds, odds->count);
}

float scrim_odds_chance(const Odds *odds, int index) {
    double total = scrim_odds_total(odds);
    return total > 0 ? (float)((odds->sums[index] - sum_before(odds, index)) / total) : 0;
}

int scrim_odds_pick(const Odds *odds, float *share) {
    double wanted = *share * scrim_odds_total(odds);
    int low = 0, high = odds->count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (odds->sums[middle] > wanted) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    double before = sum_before(odds, low);
    *share = scrim_min((float)((wanted - before) / (odds->sums[low] - before)), 0x1.fffffep-1f);
    return low;
}
