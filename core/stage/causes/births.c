// An object's values, as far as cloth can feel them. They are read through the property tables, so
// a new row counts as a cause unless it is left out here.
#include "moment.h"

#include <string.h>

/// A petticoat is a part with values of its own.
static const char *const UNFELT[] = {"petticoat", "static",  "levels", "on_enter",
                                     "on_stay",   "on_exit", NULL};

static bool is_felt(ScrimObjectKind kind, ScrimSlot slot) {
    // What comes before the union is common to all kinds.
    return slot.offset >= offsetof(ObjectValues, solid) && !scrim_slot_is_look(kind, slot) &&
           slot.property->type != SCRIM_PROPERTY_GROUP &&
           scrim_names_find(UNFELT, slot.property->name) < 0;
}

static bool list_rows(Births *births, ScrimObjectKind kind) {
    Slots *fixed = &births->fixed_rows[kind], *changing = &births->changing_rows[kind];
    fixed->count = changing->count = 0;
    ScrimSlot slot;
    for (int row = 0; (slot = scrim_properties_at(SCRIM_OBJECT_KINDS[kind].table, row)).property;
         row++) {
        Slots *rows = slot.property->fixed ? fixed : changing;
        if (is_felt(kind, slot) && !SCRIM_PUSH(*rows, slot)) {
            return false;
        }
    }
    return true;
}

void scrim_births_free(Births *births) {
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        scrim_free(births->fixed_rows[kind].items);
        scrim_free(births->changing_rows[kind].items);
    }
    scrim_free(births->list.items);
}

bool scrim_births_reserve(Births *births, const Journal *journal) {
    for (int kind = 0; births->list.count == 0 && kind < SCRIM_OBJECT_STAGE; kind++) {
        if (!list_rows(births, kind)) {
            return false;
        }
    }
    while (births->list.count < journal->objects.count) {
        if (!SCRIM_PUSH(births->list, (Birth){0})) {
            return false;
        }
    }
    return true;
}

/// Any other object is only a place, and maybe a skeleton.
static uint64_t digest_rows(uint64_t digest, const Slots *rows_by_kind, const Object *record,
                            const ObjectValues *values) {
    const Slots *rows = &rows_by_kind[record->kind];
    bool is_matter = record->cut || record->skin || scrim_object_collides(record);
    for (int row = 0; is_matter && row < rows->count; row++) {
        digest = scrim_digest_value(digest, rows->items[row].property,
                                    scrim_slot_load(rows->items[row], values));
    }
    return digest;
}

static uint64_t digest_fixed(const Births *births, const Journal *journal, const Object *record) {
    uint64_t digest = scrim_hash_integer(DIGEST_OF(record->kind, record->mark), 0);
    digest = digest_rows(digest, births->fixed_rows, record, &record->values);
    digest = record->cut ? scrim_digest_cut(digest, journal, record->cut) : digest;
    return record->skin ? scrim_digest_skin(digest, journal, record->skin) : digest;
}

static uint64_t digest_changing(uint64_t digest, const Births *births, const Object *record,
                                const ObjectValues *values) {
    digest = DIGEST_OF(DIGEST_OF(digest, values->position), values->scale);
    digest = scrim_hash_integer(DIGEST_OF(digest, values->rotation), values->visible);
    return digest_rows(digest, births->changing_rows, record, values);
}

uint64_t scrim_births_digest(Births *births, const Journal *journal, int object,
                             const ObjectValues *values) {
    const Object *record = journal->objects.items[object];
    Birth *birth = &births->list.items[object];
    if (!birth->fixed) {
        birth->fixed = digest_fixed(births, journal, record);
        birth->plain = digest_changing(birth->fixed, births, record, &record->values);
    }
    // Equal values in other bytes only take the longer way to the same digest.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
    bool is_plain = memcmp(values, &record->values, sizeof *values) == 0;
    return is_plain ? birth->plain : digest_changing(birth->fixed, births, record, values);
}
