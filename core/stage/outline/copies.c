// An outline outlasts its stage, so it copies what it needs: once, however many clips share it.
#include "draft.h"

#include <string.h>

void *scrim_draft_check(Draft *draft, void *block) {
    draft->has_failed = draft->has_failed || !block;
    return block;
}

static Memo *find_memo(Memo *memos, int capacity, uint64_t key) {
    for (uint64_t index = scrim_hash_integer(0, key);; index++) {
        Memo *memo = &memos[index & ((uint64_t)capacity - 1)];
        if (!memo->value || memo->key == key) {
            return memo;
        }
    }
}

void *scrim_draft_recall(const Draft *draft, uint64_t key) {
    return draft->memos ? find_memo(draft->memos, draft->memo_capacity, key)->value : NULL;
}

static bool grow_memos(Draft *draft) {
    int capacity = draft->memos ? 2 * draft->memo_capacity : 256;
    Memo *memos = scrim_draft_check(draft, scrim_allocate((size_t)capacity, sizeof *memos));
    if (!memos) {
        return false;
    }
    for (int index = 0; draft->memos && index < draft->memo_capacity; index++) {
        if (draft->memos[index].value) {
            *find_memo(memos, capacity, draft->memos[index].key) = draft->memos[index];
        }
    }
    scrim_free(draft->memos);
    draft->memos = memos;
    draft->memo_capacity = capacity;
    return true;
}

void scrim_draft_keep(Draft *draft, uint64_t key, void *value) {
    if (value && (draft->memo_count < draft->memo_capacity / 2 || grow_memos(draft))) {
        Memo *memo = find_memo(draft->memos, draft->memo_capacity, key);
        draft->memo_count += !memo->value;
        *memo = (Memo){key, value};
    }
}

static void *copy(Draft *draft, const void *items, int count, size_t size) {
    return scrim_draft_check(draft, scrim_arena_copy(draft->arena, items, (size_t)count, size));
}

const char *scrim_draft_text(Draft *draft, const char *text) {
    if (!text) {
        return NULL;
    }
    uint64_t key = scrim_hash_text(0, text);
    char *kept = scrim_draft_recall(draft, key);
    if (!kept) {
        kept = copy(draft, text, (int)strlen(text) + 1, 1);
        scrim_draft_keep(draft, key, kept);
    }
    return kept ? kept : "";
}

Legs *scrim_draft_legs(Draft *draft, const Legs *legs) {
    Legs *kept = scrim_draft_recall(draft, (uintptr_t)legs);
    if (!kept) {
        Legs own = {copy(draft, legs->items, legs->count, sizeof(Leg)), legs->count, legs->count};
        kept = own.items ? copy(draft, &own, 1, sizeof own) : NULL;
        scrim_draft_keep(draft, (uintptr_t)legs, kept);
    }
    return kept;
}

static const ScrimSpeed *copy_speed(Draft *draft, const ScrimSpeed *speed) {
    ScrimSpeed *kept = scrim_draft_recall(draft, (uintptr_t)speed);
    if (!kept) {
        ScrimSpeed own = *speed;
        own.played = own.played ? copy(draft, own.played, own.count, sizeof(double)) : NULL;
        kept = copy(draft, &own, 1, sizeof own);
        scrim_draft_keep(draft, (uintptr_t)speed, kept);
    }
    return kept;
}

const Clock *scrim_draft_clock(Draft *draft, const Clock *clock) {
    Clock *kept = clock ? scrim_draft_recall(draft, (uintptr_t)clock) : NULL;
    if (clock && !kept) {
        Clock own = *clock;
        own.outer = scrim_draft_clock(draft, clock->outer);
        own.legs = scrim_draft_legs(draft, clock->legs);
        own.speed = clock->speed ? copy_speed(draft, clock->speed) : NULL;
        kept = draft->has_failed ? NULL : copy(draft, &own, 1, sizeof own);
        scrim_draft_keep(draft, (uintptr_t)clock, kept);
    }
    return kept;
}

void scrim_draft_moment(Draft *draft, ScrimMomentKind kind, int tick, int end, const char *name) {
    ScrimMoment moment = {kind, tick, end, scrim_draft_text(draft, name)};
    draft->has_failed = !SCRIM_PUSH(draft->moments, moment) || draft->has_failed;
}
