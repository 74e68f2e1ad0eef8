// Adding, changing and removing colliders.
#include "world.h"

/// A collider's bounds are exact until it first leaves them. Then they get a margin, as a share of
/// its size, and room for this many more of its last move, but for no more than so many sizes.
#define MARGIN 0.05
#define MOVES_AHEAD 32
#define SIZES_AHEAD 2.5

ScrimWorld *scrim_world_create(ScrimError *error) {
    ScrimWorld *world = scrim_allocate(1, sizeof *world);
    if ((world || SCRIM_FAIL_MEMORY(error)) && scrim_tree_create(&world->tree, error) &&
        scrim_tree_create(&world->swept_tree, error)) {
        world->spare = NOWHERE;
        world->layer_names[0] = "default";
        return world;
    }
    scrim_world_destroy(world);
    return NULL;
}

void scrim_world_destroy(ScrimWorld *world) {
    if (!world) {
        return;
    }
    void *const blocks[] = {world->bodies.items, world->records.items,  world->groups.items,
                            world->planes.items, world->triggers.items, world->changed.items,
                            world->pairs.items,  world->found.items,    world->events.items,
                            world->entries.items};
    for (int index = 0; index < SCRIM_COUNT(blocks); index++) {
        scrim_free(blocks[index]);
    }
    scrim_tree_free(&world->tree);
    scrim_tree_free(&world->swept_tree);
    scrim_arena_free(&world->arena);
    scrim_free(world);
}

const ScrimColliderDefinition *scrim_world_get(const ScrimWorld *world, ScrimCollider collider) {
    bool is_held = collider.index < (uint32_t)world->bodies.count && collider.generation % 2 == 1 &&
                   world->bodies.items[collider.index].generation == collider.generation;
    return is_held ? &world->records.items[collider.index].definition : NULL;
}

static bool check_held(const ScrimWorld *world, ScrimCollider collider, ScrimError *error) {
    return scrim_world_get(world, collider) ||
           SCRIM_FAIL(error, SCRIM_ERROR_STATE, "the collider has been removed");
}

static bool check_definition(const ScrimWorld *world, const ScrimColliderDefinition *definition,
                             ScrimError *error) {
    const ScrimShape *shape = &definition->solid.shape;
    if (!scrim_solid_check(&definition->solid, error)) {
        return false;
    }
    if (shape->kind == SCRIM_SHAPE_CONVEX && !shape->geometry->tree) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a collider needs a hull, and not a cloud");
    }
    ScrimSolid carrier = {.position = definition->carrier.position,
                          .rotation = definition->carrier.rotation};
    if (definition->carrier.id && !scrim_solid_check(&carrier, error)) {
        return false;
    }
    return scrim_world_layer_name(world, definition->layer) ||
           SCRIM_FAIL(error, SCRIM_ERROR_NAME, "there is no layer %d", definition->layer);
}

/// For this many more colliders, and for any one change, so that nothing can fail halfway.
static bool make_room(ScrimWorld *world, int added, int added_groups, ScrimError *error) {
    if (added > SCRIM_MAX_COLLIDERS - world->bodies.count) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "a world holds at most %d colliders",
                          SCRIM_MAX_COLLIDERS);
    }
    int count = world->bodies.count + added, group_count = world->groups.count + added_groups;
    return (SCRIM_RESERVE(world->bodies, count) && SCRIM_RESERVE(world->records, count) &&
            SCRIM_RESERVE(world->planes, count) && SCRIM_RESERVE(world->triggers, count) &&
            SCRIM_RESERVE(world->changed, count) && SCRIM_RESERVE(world->groups, group_count) &&
            scrim_tree_reserve(&world->tree, count, group_count)) ||
           SCRIM_FAIL_MEMORY(error);
}

static void unlist(Slots *slots, int slot) {
    int index = slots->count - 1;
    while (slots->items[index] != slot) {
        index--;
    }
    slots->items[index] = slots->items[--slots->count];
}

/// Makes one if there is none.
static Group *find_group(ScrimWorld *world, uint32_t id) {
    for (int index = world->groups.count - 1; index >= 0; index--) {
        if (world->groups.items[index].id == id) {
            return &world->groups.items[index];
        }
    }
    world->groups.items[world->groups.count] = (Group){id, scrim_tree_add_group(&world->tree), 0};
    return &world->groups.items[world->groups.count++];
}

static void describe_body(ScrimWorld *world, int slot) {
    const ScrimColliderDefinition *definition = &world->records.items[slot].definition;
    Body *body = &world->bodies.items[slot];
    body->placed = scrim_placed(&definition->solid);
    body->tag = definition->tag;
    body->layer = (uint8_t)definition->layer;
    body->is_trigger = definition->is_trigger;
}

/// Lets queries find the collider. With `loose`, one outside any group is listed there instead of
/// being inserted.
static void enter(ScrimWorld *world, int slot, Entry **loose) {
    Record *record = &world->records.items[slot];
    const ScrimColliderDefinition *definition = &record->definition;
    describe_body(world, slot);
    record->root = NOWHERE;
    if (definition->is_disabled) {
        return;
    }
    if (definition->is_trigger) {
        world->triggers.items[world->triggers.count++] = slot;
    }
    if (definition->solid.shape.kind == SCRIM_SHAPE_PLANE) {
        world->planes.items[world->planes.count++] = slot;
        return;
    }
    Probe probe = scrim_placed_probe(&world->bodies.items[slot].placed);
    record->fat = scrim_probe_bounds(&probe);
    record->root = TREE_ROOT;
    if (definition->group) {
        Group *group = find_group(world, definition->group);
        group->count++;
        record->root = group->root;
    }
    if (loose && !definition->group) {
        *(*loose)++ = (Entry){record->fat, ~slot};
    } else {
        scrim_tree_insert(&world->tree, record->root, slot, record->fat);
    }
}

static void leave(ScrimWorld *world, int slot) {
    const Record *record = &world->records.items[slot];
    if (record->definition.is_disabled) {
        return;
    }
    if (record->definition.is_trigger) {
        unlist(&world->triggers, slot);
    }
    if (record->root == NOWHERE) {
        unlist(&world->planes, slot);
        return;
    }
    scrim_tree_remove(&world->tree, record->root, slot);
    Group *group = record->definition.group ? find_group(world, record->definition.group) : NULL;
    if (group && --group->count == 0) {
        *group = world->groups.items[--world->groups.count];
    }
}

static void start_way(Record *record) {
    record->before = record->definition.solid;
    record->carrier_before = record->definition.carrier;
}

/// Call it before the change. A collider that has appeared since the last update has no way to be
/// swept along until the next.
static void note_change(ScrimWorld *world, int slot, bool is_continuous) {
    Record *record = &world->records.items[slot];
    if (!record->is_listed) {
        world->changed.items[world->changed.count++] = slot;
        record->is_listed = record->is_swept = true;
        start_way(record);
    }
    record->is_swept = record->is_swept && is_continuous;
}

static ScrimCollider occupy(ScrimWorld *world, const ScrimColliderDefinition *definition,
                            Entry **loose) {
    int slot = world->spare;
    if (slot == NOWHERE) {
        slot = world->bodies.count++;
        world->records.count++;
    } else {
        world->spare = world->records.items[slot].next_spare;
    }
    world->bodies.items[slot].generation++;
    note_change(world, slot, false);
    world->records.items[slot].definition = *definition;
    enter(world, slot, loose);
    return scrim_world_handle(world, slot);
}

bool scrim_world_add(ScrimWorld *world, const ScrimColliderDefinition *definition,
                     ScrimCollider *collider, ScrimError *error) {
    // It may be another collider's, which making room can move.
    ScrimColliderDefinition copy = *definition;
    if (!check_definition(world, &copy, error) || !make_room(world, 1, 1, error)) {
        return false;
    }
    *collider = occupy(world, &copy, NULL);
    return true;
}

bool scrim_world_add_many(ScrimWorld *world, const ScrimColliderDefinition *definitions, int count,
                          ScrimCollider *colliders, ScrimError *error) {
    int grouped = 0;
    for (int index = 0; index < count; index++) {
        grouped += definitions[index].group != 0;
        if (!check_definition(world, &definitions[index], error)) {
            scrim_error_prefix(error, "collider %d: ", index + 1);
            return false;
        }
    }
    if (!make_room(world, count, grouped, error) ||
        !(SCRIM_RESERVE(world->entries, world->bodies.count + count + 1) ||
          SCRIM_FAIL_MEMORY(error))) {
        return false;
    }
    Entry *loose = world->entries.items;
    for (int index = 0; index < count; index++) {
        colliders[index] = occupy(world, &definitions[index], &loose);
    }
    return scrim_tree_rebuild(&world->tree, world->entries.items,
                              (int)(loose - world->entries.items));
}

/// Moves it in the tree, if it has left its fat bounds or has shrunk far within them.
static void follow(ScrimWorld *world, int slot, bool teleported) {
    Record *record = &world->records.items[slot];
    Vector from = world->bodies.items[slot].placed.centre;
    if (teleported) {
        start_way(record);
    }
    describe_body(world, slot);
    const Placed *placed = &world->bodies.items[slot].placed;
    Probe probe = scrim_placed_probe(placed);
    double size = 2 * greater(probe.half.x, greater(probe.half.y, probe.half.z));
    if (record->root == NOWHERE || (scrim_bounds_hold(record->fat, scrim_probe_bounds(&probe)) &&
                                    scrim_bounds_area(record->fat) <= 40 * size * size)) {
        return;
    }
    Vector ahead = times(minus(placed->centre, from), teleported ? 0 : MOVES_AHEAD);
    ahead = times(ahead, lesser(1, SIZES_AHEAD * size / greater(magnitude(ahead), 1e-30)) / 2);
    probe.centre = plus(probe.centre, ahead);
    probe.half = along(plus(probe.half, absolute(ahead)), (Vector){size, size, size}, MARGIN);
    record->fat = scrim_probe_bounds(&probe);
    scrim_tree_move(&world->tree, record->root, slot, record->fat);
}

bool scrim_world_move(ScrimWorld *world, ScrimCollider collider, ScrimDouble3 position,
                      ScrimQuat rotation, bool teleported, ScrimError *error) {
    int slot = (int)collider.index;
    bool is_usable =
        is_within(position, SCRIM_COLLISION_RANGE) && isfinite(scrim_quat_dot(rotation, rotation));
    if (!check_held(world, collider, error) ||
        !(is_usable ||
          scrim_solid_check(&(ScrimSolid){.position = position, .rotation = rotation}, error))) {
        return false;
    }
    note_change(world, slot, true);
    world->records.items[slot].definition.solid.position = position;
    world->records.items[slot].definition.solid.rotation = rotation;
    follow(world, slot, teleported);
    return true;
}

bool scrim_world_change(ScrimWorld *world, ScrimCollider collider,
                        const ScrimColliderDefinition *definition, bool teleported,
                        ScrimError *error) {
    ScrimColliderDefinition now = *definition;
    if (!check_held(world, collider, error) || !check_definition(world, &now, error) ||
        !make_room(world, 0, 1, error)) {
        return false;
    }
    int slot = (int)collider.index;
    ScrimColliderDefinition *kept = &world->records.items[slot].definition;
    bool keeps_role = kept->is_disabled == now.is_disabled && kept->is_trigger == now.is_trigger &&
                      kept->tag == now.tag;
    bool keeps_form = kept->solid.shape.kind == now.solid.shape.kind &&
                      kept->solid.shape.geometry == now.solid.shape.geometry;
    note_change(world, slot,
                (!teleported || kept->group == now.group) && keeps_role && keeps_form &&
                    kept->layer == now.layer);
    if (!keeps_role) {
        scrim_world_end_pairs(world, slot, SCRIM_EXIT_DISABLED);
    }
    if (keeps_role && keeps_form && kept->group == now.group) {
        *kept = now;
        follow(world, slot, teleported);
    } else {
        leave(world, slot);
        *kept = now;
        enter(world, slot, NULL);
    }
    return true;
}

bool scrim_world_remove(ScrimWorld *world, ScrimCollider collider, ScrimError *error) {
    if (!check_held(world, collider, error)) {
        return false;
    }
    int slot = (int)collider.index;
    scrim_world_end_pairs(world, slot, SCRIM_EXIT_REMOVED);
    note_change(world, slot, false);
    leave(world, slot);
    // A slot whose count of generations has run out is never used again.
    if (++world->bodies.items[slot].generation != 0) {
        world->records.items[slot].next_spare = world->spare;
        world->spare = slot;
    }
    return true;
}
