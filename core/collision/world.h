/// The parts of a world, and what its files share.
#ifndef SCRIM_COLLISION_INTERNAL_WORLD_H
#define SCRIM_COLLISION_INTERNAL_WORLD_H

#include "narrow/narrow.h"

#include <scrim/collision/world.h>

/// What a query reads of a collider.
typedef struct Body {
    alignas(SCRIM_ALIGNMENT) Placed placed;
    uint64_t tag;
    uint32_t generation; ///< Odd while the slot holds a collider.
    uint8_t layer;
    bool is_trigger;
} Body;

/// The rest of it.
typedef struct Record {
    ScrimColliderDefinition definition;
    ScrimBounds fat; ///< Its bounds in the tree.
    int root;        ///< Of its subtree; or NOWHERE for a plane or a disabled collider.
    int next_spare;  ///< While the slot is free.
    bool has_paired; ///< A pair or a waiting event may name it.
    bool is_listed;  ///< Among the world's `changed`.
    bool is_swept;   ///< It has come from `before` since the last update.
    ScrimSolid before;
    ScrimCarrier carrier_before;
} Record;

typedef struct Group {
    uint32_t id;
    int root, count;
} Group;

/// A trigger and a collider that is inside it, as the event that began it.
typedef struct Pair {
    ScrimTriggerEvent event;
    double time;    ///< When they met, as a share of the way since the last update.
    bool has_ended; ///< Its exit has been queued, or its enter withdrawn.
} Pair;

typedef SCRIM_ARRAY(int) Slots;
typedef SCRIM_ARRAY(Pair) Pairs;

struct ScrimWorld {
    Tree tree;
    SCRIM_ARRAY(Body) bodies;
    SCRIM_ARRAY(Record) records;
    int spare; ///< The first free slot, or NOWHERE.
    SCRIM_ARRAY(Group) groups;
    Slots planes, triggers; ///< Those that are enabled. No tree can hold a plane.
    Slots changed;          ///< Since the last update.

    ScrimArena arena;
    const char *layer_names[SCRIM_MAX_LAYERS];
    uint64_t ignored_layers[SCRIM_MAX_LAYERS];

    Pairs pairs, found; ///< In order; and the next update's, on their way.
    SCRIM_ARRAY(ScrimTriggerEvent) events;
    int taken_events;
    Tree swept_tree; ///< Over the whole ways of the colliders that have moved.
    SCRIM_ARRAY(Entry) entries;
};

static inline ScrimCollider scrim_world_handle(const ScrimWorld *world, int slot) {
    return (ScrimCollider){(uint32_t)slot, world->bodies.items[slot].generation};
}

static inline bool scrim_collider_is(ScrimCollider a, ScrimCollider b) {
    return a.index == b.index && a.generation == b.generation;
}

// triggers.c

/// Ends every pair that the collider is in. It needs no memory.
void scrim_world_end_pairs(ScrimWorld *world, int slot, ScrimExitReason reason);

// passage.c

/// From one solid to another of the same kind, by sliding, turning and resizing evenly.
typedef struct Passage {
    const ScrimSolid *from, *to;
    const ScrimCarrier *carrier_from, *carrier_to;
} Passage;

ScrimBounds scrim_passage_bounds(Passage passage);
/// The share of the way at which two first touch, or MISS.
double scrim_passage_meet(Passage a, Passage b);

#endif
