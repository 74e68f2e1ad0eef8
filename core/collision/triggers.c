// Which colliders are inside which triggers, and the events that tell of each change.
#include "world.h"

#include <stdlib.h>
#include <string.h>

static int compare_colliders(uint64_t tag, ScrimCollider a, uint64_t other_tag, ScrimCollider b) {
    if (tag != other_tag) {
        return tag < other_tag ? -1 : 1;
    }
    return (a.index > b.index) - (a.index < b.index);
}

static int compare_pairs(const void *first, const void *second) {
    const ScrimTriggerEvent *a = first, *b = second;
    int order = compare_colliders(a->trigger_tag, a->trigger, b->trigger_tag, b->trigger);
    return order ? order : compare_colliders(a->other_tag, a->other, b->other_tag, b->other);
}

static int compare_times(const void *first, const void *second) {
    const Pair *a = first, *b = second;
    return a->time != b->time ? (a->time < b->time ? -1 : 1) : compare_pairs(a, b);
}

static void sort(Pairs *pairs, int (*compare)(const void *, const void *)) {
    if (pairs->count > 1) {
        qsort(pairs->items, (size_t)pairs->count, sizeof(Pair), compare);
    }
}

static Pair *find_open_pair(const Pairs *pairs, const ScrimTriggerEvent *event) {
    Pair *pair = pairs->count == 0 ? NULL
                                   : bsearch(event, pairs->items, (size_t)pairs->count,
                                             sizeof(Pair), compare_pairs);
    return pair && !pair->has_ended ? pair : NULL;
}

/// The update has made room for it.
static void queue(ScrimWorld *world, ScrimTriggerEvent event, ScrimTriggerKind kind,
                  ScrimExitReason reason) {
    event.kind = kind;
    event.reason = reason;
    world->events.items[world->events.count++] = event;
}

static bool names(const ScrimTriggerEvent *event, ScrimCollider collider) {
    return scrim_collider_is(event->trigger, collider) || scrim_collider_is(event->other, collider);
}

/// An enter that was never taken gets no exit: neither one that waits, nor one to come.
static void withdraw_exit(ScrimWorld *world, int enter) {
    ScrimTriggerEvent *events = world->events.items;
    for (int later = enter + 1; later < world->events.count; later++) {
        if (events[later].kind == SCRIM_TRIGGER_EXIT &&
            compare_pairs(&events[later], &events[enter]) == 0) {
            // As a stay it is withdrawn in its turn.
            events[later].kind = SCRIM_TRIGGER_STAY;
            return;
        }
    }
    Pair *pair = find_open_pair(&world->pairs, &events[enter]);
    if (pair) {
        pair->has_ended = true;
    }
}

void scrim_world_end_pairs(ScrimWorld *world, int slot, ScrimExitReason reason) {
    if (!world->records.items[slot].has_paired) {
        return;
    }
    world->records.items[slot].has_paired = false;
    ScrimCollider collider = scrim_world_handle(world, slot);
    int kept = world->taken_events;
    for (int index = kept; index < world->events.count; index++) {
        ScrimTriggerEvent event = world->events.items[index];
        if (event.kind == SCRIM_TRIGGER_EXIT || !names(&event, collider)) {
            world->events.items[kept++] = event;
        } else if (event.kind == SCRIM_TRIGGER_ENTER) {
            withdraw_exit(world, index);
        }
    }
    world->events.count = kept;
    for (int index = 0; index < world->pairs.count; index++) {
        Pair *pair = &world->pairs.items[index];
        if (!pair->has_ended && names(&pair->event, collider)) {
            pair->has_ended = true;
            queue(world, pair->event, SCRIM_TRIGGER_EXIT, reason);
        }
    }
}

bool scrim_world_has_events(const ScrimWorld *world) {
    return world->taken_events < world->events.count;
}

bool scrim_world_take_event(ScrimWorld *world, ScrimTriggerEvent *event) {
    if (!scrim_world_has_events(world)) {
        return false;
    }
    *event = world->events.items[world->taken_events++];
    return true;
}

static bool is_swept(const Record *record) {
    return record->is_listed && record->is_swept;
}

static bool has_jumped(const Record *record) {
    return record->is_listed && !record->is_swept;
}

static Passage passage_of(const Record *record) {
    const ScrimSolid *now = &record->definition.solid;
    const ScrimCarrier *carrier = &record->definition.carrier;
    return is_swept(record) ? (Passage){&record->before, now, &record->carrier_before, carrier}
                            : (Passage){now, now, carrier, carrier};
}

static bool layers_meet(const ScrimWorld *world, const Body *a, const Body *b) {
    return !(world->ignored_layers[a->layer] >> b->layer & 1);
}

typedef struct Search {
    ScrimWorld *world;
    int trigger;
    bool has_room;
} Search;

/// Lists the pair as a stay, as an enter, or as an enter that has ended.
static double examine(void *context, int slot) {
    Search *search = context;
    ScrimWorld *world = search->world;
    const Body *trigger = &world->bodies.items[search->trigger],
               *other = &world->bodies.items[slot];
    const Record *a = &world->records.items[search->trigger], *b = &world->records.items[slot];
    if (other->is_trigger || !layers_meet(world, trigger, other)) {
        return 0;
    }
    Pair pair = {.event = {.trigger = scrim_world_handle(world, search->trigger),
                           .other = scrim_world_handle(world, slot),
                           .trigger_tag = trigger->tag,
                           .other_tag = other->tag},
                 .time = MISS};
    bool was_inside = find_open_pair(&world->pairs, &pair.event);
    bool is_inside = (was_inside && !a->is_listed && !b->is_listed) ||
                     scrim_placed_touch(&other->placed, &trigger->placed);
    if (!was_inside && (is_swept(a) || is_swept(b)) && !has_jumped(a) && !has_jumped(b)) {
        pair.time = scrim_passage_meet(passage_of(b), passage_of(a));
    }
    // A touch at the very start is of a pair that the last update found to be apart, by a hair.
    if (is_inside || (pair.time > 0 && pair.time != MISS)) {
        pair.event.kind = was_inside ? SCRIM_TRIGGER_STAY : SCRIM_TRIGGER_ENTER;
        pair.has_ended = !is_inside;
        search->has_room = search->has_room && SCRIM_PUSH(world->found, pair);
    }
    return 0;
}

static double examine_still(void *context, int slot) {
    const Search *search = context;
    return is_swept(&search->world->records.items[slot]) ? 0 : examine(context, slot);
}

static bool plant_swept_tree(ScrimWorld *world) {
    Tree *tree = &world->swept_tree;
    world->entries.count = 0;
    for (int index = 0; index < world->changed.count; index++) {
        int slot = world->changed.items[index];
        const Record *record = &world->records.items[slot];
        if (record->is_swept && record->root != NOWHERE && !record->definition.is_trigger &&
            !SCRIM_PUSH(world->entries, (Entry){scrim_passage_bounds(passage_of(record)), ~slot})) {
            return false;
        }
    }
    tree->nodes.count = TREE_ROOT + 1;
    scrim_tree_clear_node(tree, TREE_ROOT);
    return world->entries.count == 0 ||
           scrim_tree_rebuild(tree, world->entries.items, world->entries.count);
}

static bool find_pairs(ScrimWorld *world) {
    Search search = {world, 0, world->triggers.count == 0 || plant_swept_tree(world)};
    world->found.count = 0;
    for (int index = 0; search.has_room && index < world->triggers.count; index++) {
        search.trigger = world->triggers.items[index];
        ScrimBounds way = scrim_passage_bounds(passage_of(&world->records.items[search.trigger]));
        Probe probe = {.centre = times(plus(widen(way.low), widen(way.high)), 0.5),
                       .half = times(minus(widen(way.high), widen(way.low)), 0.5)};
        scrim_tree_visit(&world->tree, &probe, examine_still, &search);
        scrim_tree_visit(&world->swept_tree, &probe, examine, &search);
        for (int plane = 0; plane < world->planes.count; plane++) {
            examine(&search, world->planes.items[plane]);
        }
    }
    return search.has_room;
}

static void queue_exits(ScrimWorld *world) {
    for (int index = 0; index < world->pairs.count; index++) {
        const Pair *pair = &world->pairs.items[index];
        if (!pair->has_ended && !find_open_pair(&world->found, &pair->event)) {
            bool meet = layers_meet(world, &world->bodies.items[pair->event.trigger.index],
                                    &world->bodies.items[pair->event.other.index]);
            queue(world, pair->event, SCRIM_TRIGGER_EXIT,
                  meet ? SCRIM_EXIT_LEFT : SCRIM_EXIT_DISABLED);
        }
    }
}

/// The old pairs have been dealt with, so their room serves to sort the enters.
static void queue_enters(ScrimWorld *world) {
    Pairs *enters = &world->pairs;
    enters->count = 0;
    for (int index = 0; index < world->found.count; index++) {
        if (world->found.items[index].event.kind == SCRIM_TRIGGER_ENTER) {
            enters->items[enters->count++] = world->found.items[index];
        }
    }
    sort(enters, compare_times);
    for (int index = 0; index < enters->count; index++) {
        ScrimTriggerEvent event = enters->items[index].event;
        world->records.items[event.trigger.index].has_paired = true;
        world->records.items[event.other.index].has_paired = true;
        queue(world, event, SCRIM_TRIGGER_ENTER, SCRIM_EXIT_LEFT);
        if (enters->items[index].has_ended) {
            queue(world, event, SCRIM_TRIGGER_EXIT, SCRIM_EXIT_LEFT);
        }
    }
}

static void forget_taken_events(ScrimWorld *world) {
    world->events.count -= world->taken_events;
    if (world->events.count > 0) {
        memmove(world->events.items, world->events.items + world->taken_events,
                (size_t)world->events.count * sizeof *world->events.items);
    }
    world->taken_events = 0;
}

bool scrim_world_update(ScrimWorld *world, ScrimError *error) {
    forget_taken_events(world);
    // Each pair that is found makes one event now, and its exit either now or at a removal.
    if (!find_pairs(world) || !SCRIM_RESERVE(world->pairs, world->found.count) ||
        !SCRIM_RESERVE(world->events,
                       world->events.count + world->pairs.count + 2 * world->found.count)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    sort(&world->found, compare_pairs);
    queue_exits(world);
    queue_enters(world);
    for (int index = 0; index < world->found.count; index++) {
        if (world->found.items[index].event.kind == SCRIM_TRIGGER_STAY) {
            queue(world, world->found.items[index].event, SCRIM_TRIGGER_STAY, SCRIM_EXIT_LEFT);
        }
    }
    Pairs spare = world->pairs;
    world->pairs = world->found;
    world->found = spare;
    while (world->changed.count > 0) {
        world->records.items[world->changed.items[--world->changed.count]].is_listed = false;
    }
    return true;
}
