// A world of colliders that are made from an author's fields, with no stage and no time.
#include "values.h"

/// A tag's low bits are its slot, and the rest count the colliders that have been made.
enum { SLOT_BITS = 22, DEEPEST = 500, BYTES_PER_COLLIDER = 2048 };

typedef struct Slot {
    uint64_t tag;    ///< 0 while it is free.
    uint64_t parent; ///< These and the next are tags, or 0.
    uint64_t first_child, next_sibling, previous_sibling;
    int next_spare;
    ScrimCollider collider;
    ObjectValues values;
    ScrimPlace place;
    bool is_shown;
    uint32_t group;   ///< That its children are in.
    ScrimArena arena; ///< Holds its geometry.
} Slot;

struct ScrimAuthoredWorld {
    ScrimWorld *world;
    ScrimAssets *assets;
    SCRIM_ARRAY(Slot) slots;
    int spare; ///< The first free slot, or -1.
    uint64_t made;
    size_t size;
};

static const ScrimProperty SET_OPTIONS[] = {
    SCRIM_PROPERTY(ClipValues, teleport, BOOLEAN, "It is not swept to its new place."),
    {0},
};

ScrimAuthoredWorld *scrim_authored_world_create(const ScrimData *options, ScrimError *error) {
    ScrimAuthoredWorld *authored = scrim_allocate(1, sizeof *authored);
    ScrimArena scratch = {0};
    LayerValues values;
    bool is_made =
        (authored || SCRIM_FAIL_MEMORY(error)) && (authored->world = scrim_world_create(error)) &&
        (authored->assets = scrim_assets_create((ScrimReporter){0}, error)) &&
        scrim_settings_fill(options, SCRIM_LAYER_PROPERTIES, NULL, &scratch, &values, error) &&
        scrim_layers_declare(authored->world, values.layers, error) &&
        scrim_layers_ignore(authored->world, values.ignore, error);
    scrim_arena_free(&scratch);
    if (!is_made) {
        scrim_authored_world_destroy(authored);
        return NULL;
    }
    authored->spare = -1;
    return authored;
}

void scrim_authored_world_destroy(ScrimAuthoredWorld *authored) {
    if (!authored) {
        return;
    }
    for (int index = 0; index < authored->slots.count; index++) {
        scrim_arena_free(&authored->slots.items[index].arena);
    }
    scrim_free(authored->slots.items);
    scrim_world_destroy(authored->world);
    scrim_assets_destroy(authored->assets);
    scrim_free(authored);
}

ScrimWorld *scrim_authored_world_core(const ScrimAuthoredWorld *authored) {
    return authored->world;
}

ScrimAssets *scrim_authored_world_assets(const ScrimAuthoredWorld *authored) {
    return authored->assets;
}

size_t scrim_authored_world_size(const ScrimAuthoredWorld *authored) {
    return authored->size;
}

static int index_of(uint64_t tag) {
    return (int)(tag & ((1 << SLOT_BITS) - 1));
}

static Slot *slot_of(const ScrimAuthoredWorld *authored, uint64_t tag) {
    return &authored->slots.items[index_of(tag)];
}

bool scrim_authored_world_has(const ScrimAuthoredWorld *authored, uint64_t tag) {
    return tag && index_of(tag) < authored->slots.count && slot_of(authored, tag)->tag == tag;
}

uint64_t scrim_authored_world_parent(const ScrimAuthoredWorld *authored, uint64_t tag) {
    return slot_of(authored, tag)->parent;
}

uint64_t scrim_authored_world_first_child(const ScrimAuthoredWorld *authored, uint64_t tag) {
    return slot_of(authored, tag)->first_child;
}

const ScrimSolid *scrim_authored_world_solid(const ScrimAuthoredWorld *authored, uint64_t tag) {
    return &scrim_world_get(authored->world, slot_of(authored, tag)->collider)->solid;
}

const void *scrim_authored_world_values(const ScrimAuthoredWorld *authored, uint64_t tag) {
    return &slot_of(authored, tag)->values;
}

static void give_parent(ScrimAuthoredWorld *authored, Slot *slot, uint64_t parent) {
    if (slot->previous_sibling) {
        slot_of(authored, slot->previous_sibling)->next_sibling = slot->next_sibling;
    } else if (slot->parent) {
        slot_of(authored, slot->parent)->first_child = slot->next_sibling;
    }
    if (slot->next_sibling) {
        slot_of(authored, slot->next_sibling)->previous_sibling = slot->previous_sibling;
    }
    slot->parent = parent;
    slot->previous_sibling = 0;
    slot->next_sibling = parent ? slot_of(authored, parent)->first_child : 0;
    if (slot->next_sibling) {
        slot_of(authored, slot->next_sibling)->previous_sibling = slot->tag;
    }
    if (parent) {
        slot_of(authored, parent)->first_child = slot->tag;
    }
}

/// Works out the slot's place from its parent's, and gives what the world is to hold for it.
static bool define(const ScrimAuthoredWorld *authored, Slot *slot, uint64_t parent,
                   ScrimColliderDefinition *definition, ScrimError *error) {
    const Slot *above = parent ? slot_of(authored, parent) : NULL;
    slot->place = scrim_place_within(above ? above->place : SCRIM_PLACE_IDENTITY, &slot->values);
    slot->is_shown = slot->values.visible && (!above || above->is_shown);
    slot->group = above ? above->group : (uint32_t)index_of(slot->tag) + 1;
    if (!scrim_collider_define(&slot->values.solid, slot->place, authored->world, definition,
                               error)) {
        return false;
    }
    // The author's own string is about to go.
    slot->values.solid.layer = scrim_world_layer_name(authored->world, definition->layer);
    definition->tag = slot->tag;
    definition->group = above ? above->group : 0;
    definition->is_disabled = !slot->is_shown;
    if (above) {
        definition->carrier =
            (ScrimCarrier){parent, above->place.origin, scrim_basis_rotation(above->place.basis),
                           above->parent != 0};
    }
    return true;
}

/// Brings a collider and its descendants up to date. Without `commits` it only tries, and the
/// world is not told.
static bool refresh(ScrimAuthoredWorld *authored, Slot *slot, int depth, bool commits,
                    bool teleported, ScrimError *error) {
    ScrimColliderDefinition definition;
    if (depth > DEEPEST) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "its parents form a ring, or are over %d deep",
                          DEEPEST);
    }
    bool is_well = define(authored, slot, slot->parent, &definition, error) &&
                   (commits ? scrim_world_change(authored->world, slot->collider, &definition,
                                                 teleported, error)
                            : scrim_solid_check(&definition.solid, error));
    for (uint64_t child = slot->first_child; is_well && child;) {
        Slot *below = slot_of(authored, child);
        is_well = refresh(authored, below, depth + 1, commits, teleported, error);
        child = below->next_sibling;
    }
    return is_well;
}

/// It stops counting past the limit, and so in a ring too.
static int depth_of(const ScrimAuthoredWorld *authored, uint64_t parent) {
    int depth = 0;
    for (; parent && depth <= DEEPEST; parent = slot_of(authored, parent)->parent) {
        depth++;
    }
    return depth;
}

static bool read_new(ScrimAuthoredWorld *authored, const ScrimData *fields, const char *file,
                     Slot *slot, ScrimError *error) {
    ScrimReading reading = {.table = SCRIM_OBJECT_KINDS[SCRIM_OBJECT_COLLIDER].table, .file = file};
    ShapeValues *shape = &slot->values.solid.shape;
    ScrimSettings settings;
    if (!scrim_settings_read(fields, reading, &slot->arena, &settings, error)) {
        return false;
    }
    scrim_properties_reset(reading.table, &slot->values);
    scrim_settings_apply(settings, 0, 1, &slot->values);
    return scrim_affects_check(slot->values.solid.affects, error) &&
           scrim_shape_choose(shape, SHAPE_OFFSET, settings, false, error) &&
           scrim_shape_load(shape, true, authored->assets, &slot->arena, error);
}

bool scrim_authored_world_add(ScrimAuthoredWorld *authored, const ScrimData *fields,
                              const char *file, uint64_t parent, uint64_t *tag, ScrimError *error) {
    int index = authored->spare >= 0 ? authored->spare : authored->slots.count;
    Slot slot = {.tag = (authored->made + 1) << SLOT_BITS | (uint64_t)index};
    ScrimColliderDefinition definition;
    if (!(depth_of(authored, parent) <= DEEPEST ||
          SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "colliders nest at most %d deep", DEEPEST)) ||
        !(SCRIM_RESERVE(authored->slots, index + 1) || SCRIM_FAIL_MEMORY(error)) ||
        !read_new(authored, fields, file, &slot, error) ||
        !define(authored, &slot, parent, &definition, error) ||
        !scrim_world_add(authored->world, &definition, &slot.collider, error)) {
        scrim_arena_free(&slot.arena);
        return false;
    }
    if (index == authored->slots.count) {
        authored->slots.count++;
    } else {
        authored->spare = authored->slots.items[index].next_spare;
    }
    authored->slots.items[index] = slot;
    give_parent(authored, &authored->slots.items[index], parent);
    authored->made++;
    authored->size += BYTES_PER_COLLIDER + slot.arena.size;
    *tag = slot.tag;
    return true;
}

static bool read_changes(const ScrimData *fields, ScrimArena *scratch, ObjectValues *values,
                         bool *teleported, ScrimError *error) {
    const ScrimProperty *table = SCRIM_OBJECT_KINDS[SCRIM_OBJECT_COLLIDER].table;
    ScrimReading own = {.table = table, .purpose = SCRIM_PURPOSE_CHANGE, .others = SET_OPTIONS};
    ScrimSettings settings, options;
    if (!scrim_settings_read(fields, own, scratch, &settings, error) ||
        !scrim_settings_read(fields, (ScrimReading){.table = SET_OPTIONS, .open = true}, scratch,
                             &options, error) ||
        !scrim_shape_check_settings(&values->solid.shape, SHAPE_OFFSET, settings, error)) {
        return false;
    }
    for (int index = 0; index < settings.count; index++) {
        if (settings.items[index].keys.count > 0) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s takes no keys, as a world has no time",
                              settings.items[index].slot.property->name);
        }
    }
    const ScrimData *affects = values->solid.affects;
    scrim_settings_apply(settings, 0, 1, values);
    values->solid.affects = affects; // It has no cloth to affect, and the new one is about to go.
    *teleported = options.count > 0 && options.items[0].value.numbers[0] > 0;
    return true;
}

bool scrim_authored_world_set(ScrimAuthoredWorld *authored, uint64_t tag, const ScrimData *fields,
                              uint64_t parent, ScrimError *error) {
    Slot *slot = slot_of(authored, tag);
    ObjectValues old_values = slot->values;
    uint64_t old_parent = slot->parent;
    ScrimArena scratch = {0};
    bool teleported = false;
    give_parent(authored, slot, parent ? parent : old_parent);
    int depth = depth_of(authored, slot->parent);
    bool is_well = read_changes(fields, &scratch, &slot->values, &teleported, error) &&
                   (!slot->first_child || refresh(authored, slot, depth, false, false, error)) &&
                   refresh(authored, slot, depth, true, teleported, error);
    if (!is_well) {
        ScrimError later_error;
        slot->values = old_values;
        give_parent(authored, slot, old_parent);
        refresh(authored, slot, 0, false, false, &later_error);
    }
    scrim_arena_free(&scratch);
    return is_well;
}

void scrim_authored_world_remove(ScrimAuthoredWorld *authored, uint64_t tag) {
    Slot *slot = slot_of(authored, tag);
    ScrimError unused;
    scrim_world_remove(authored->world, slot->collider, &unused);
    give_parent(authored, slot, 0);
    authored->size -= BYTES_PER_COLLIDER + slot->arena.size;
    scrim_arena_free(&slot->arena);
    slot->tag = 0;
    slot->next_spare = authored->spare;
    authored->spare = index_of(tag);
}
