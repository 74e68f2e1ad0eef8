/// A world of colliders. A query sees each change at once, and its answer does not depend on the
/// history of changes or on the instruction set.
///
/// Any number of threads may call the functions that take a const world at once. Those take no
/// lock and allocate nothing. The other functions need the world to themselves.
#ifndef SCRIM_COLLISION_WORLD_H
#define SCRIM_COLLISION_WORLD_H

#include <scrim/collision/shape.h>

enum { SCRIM_MAX_LAYERS = 64, SCRIM_MAX_COLLIDERS = 1 << 22 };

typedef struct ScrimWorld ScrimWorld;

/// A zeroed one is no collider. One that has been removed never stands for another.
typedef struct ScrimCollider {
    uint32_t index, generation;
} ScrimCollider;

/// What a collider rides on. When that turns, the collider is swept along an arc around it.
typedef struct ScrimCarrier {
    uint64_t id; ///< The caller's own, or 0 for none. A move from one to another is straight.
    ScrimDouble3 position;
    ScrimQuat rotation;
    bool is_carried; ///< It rides on another in turn, as a bone does, and so swings as it turns.
} ScrimCarrier;

typedef struct ScrimColliderDefinition {
    ScrimSolid solid; ///< Its geometry must outlast the collider.
    /// The caller's own. Hits at one distance, overlaps and events come in the order of their tags.
    uint64_t tag;
    /// Colliders that share one above 0 form one subtree, which suits the parts of a character.
    uint32_t group;
    int layer;
    bool is_trigger;
    bool is_disabled; ///< No query or trigger meets it.
    ScrimCarrier carrier;
} ScrimColliderDefinition;

ScrimWorld *scrim_world_create(ScrimError *error);
/// Events that have not been taken are dropped.
void scrim_world_destroy(ScrimWorld *world);

// Layers. A world starts with layer 0, "default", and at first every pair of layers meets.

/// Gives the number of this name, which is added if it is new.
bool scrim_world_add_layer(ScrimWorld *world, const char *name, int *layer, ScrimError *error);
bool scrim_world_find_layer(const ScrimWorld *world, const char *name, int *layer,
                            ScrimError *error);
/// Or NULL, if there is no such layer.
const char *scrim_world_layer_name(const ScrimWorld *world, int layer);
/// Whether a trigger on either layer notices a collider on the other, from the next update on.
void scrim_world_set_meeting(ScrimWorld *world, int layer, int other, bool meet);

// Changes. One that fails changes nothing.

bool scrim_world_add(ScrimWorld *world, const ScrimColliderDefinition *definition,
                     ScrimCollider *collider, ScrimError *error);
/// Builds the whole tree again from the top, which is quicker than as many single additions and
/// gives a better tree. With a count of 0 it only does that.
bool scrim_world_add_many(ScrimWorld *world, const ScrimColliderDefinition *definitions, int count,
                          ScrimCollider *colliders, ScrimError *error);
/// The next update sweeps it here from where the last one saw it, or from where it last
/// `teleported`.
bool scrim_world_change(ScrimWorld *world, ScrimCollider collider,
                        const ScrimColliderDefinition *definition, bool teleported,
                        ScrimError *error);
/// The same, for its place alone.
bool scrim_world_move(ScrimWorld *world, ScrimCollider collider, ScrimDouble3 position,
                      ScrimQuat rotation, bool teleported, ScrimError *error);
bool scrim_world_remove(ScrimWorld *world, ScrimCollider collider, ScrimError *error);

/// Until the next change; or NULL if it has been removed.
const ScrimColliderDefinition *scrim_world_get(const ScrimWorld *world, ScrimCollider collider);

// Queries.

/// A zeroed one, or NULL, passes every collider but the triggers.
typedef struct ScrimFilter {
    uint64_t skipped_layers; ///< Bit n stands for layer n.
    bool triggers;           ///< Pass those too.
    int ignored_count;
    const ScrimCollider *ignored;
    bool (*skips)(void *context, uint64_t tag); ///< Or NULL.
    void *context;
} ScrimFilter;

/// `direction` need not be a unit vector. If it is zero, or a number is out of range, nothing is
/// hit. A ray does not hit a solid that it starts inside.
typedef struct ScrimRay {
    ScrimDouble3 origin, direction;
    double distance; ///< May be infinite.
} ScrimRay;

/// A solid that moves without turning. It hits what it starts in contact with at distance 0.
typedef struct ScrimSweep {
    ScrimSolid solid;
    ScrimDouble3 direction;
    double distance;
} ScrimSweep;

typedef struct ScrimHit {
    ScrimCollider collider;
    uint64_t tag;
    double distance;
    ScrimDouble3 point; ///< On the collider.
    ScrimVec3 normal;   ///< Out of the collider.
    int triangle;       ///< Of a mesh, or -1.
} ScrimHit;

/// The nearest hit.
bool scrim_world_raycast(const ScrimWorld *world, const ScrimRay *ray, const ScrimFilter *filter,
                         ScrimHit *hit);
bool scrim_world_sweep(const ScrimWorld *world, const ScrimSweep *sweep, const ScrimFilter *filter,
                       ScrimHit *hit);

/// Whether there is any hit, which is quicker to find.
bool scrim_world_raycast_any(const ScrimWorld *world, const ScrimRay *ray,
                             const ScrimFilter *filter);
bool scrim_world_sweep_any(const ScrimWorld *world, const ScrimSweep *sweep,
                           const ScrimFilter *filter);

/// Each gives how many colliders it hits, and writes the first hit on the nearest `capacity` of
/// them, in order. An overlap's hits have only a collider and a tag.
int scrim_world_raycast_all(const ScrimWorld *world, const ScrimRay *ray, const ScrimFilter *filter,
                            ScrimHit *hits, int capacity);
int scrim_world_sweep_all(const ScrimWorld *world, const ScrimSweep *sweep,
                          const ScrimFilter *filter, ScrimHit *hits, int capacity);
int scrim_world_overlap(const ScrimWorld *world, const ScrimSolid *solid, const ScrimFilter *filter,
                        ScrimHit *hits, int capacity);

/// The nearest hit of each ray, spread over the jobs' threads. A miss has a zeroed collider.
void scrim_world_raycast_batch(const ScrimWorld *world, const ScrimRay *rays, int count,
                               const ScrimFilter *filter, ScrimJobs *jobs, ScrimHit *hits);

// Triggers. A trigger notices the colliders that are not triggers. Each enter that is taken is
// followed by exactly one exit. There are no callbacks: the caller takes events one at a time, and
// may change the world between two.

typedef enum ScrimTriggerKind {
    SCRIM_TRIGGER_ENTER,
    SCRIM_TRIGGER_STAY,
    SCRIM_TRIGGER_EXIT,
} ScrimTriggerKind;

typedef enum ScrimExitReason {
    SCRIM_EXIT_LEFT,
    SCRIM_EXIT_REMOVED,
    SCRIM_EXIT_DISABLED, ///< Or their layers no longer meet, or one has stopped being what it was.
} ScrimExitReason;

typedef struct ScrimTriggerEvent {
    ScrimTriggerKind kind;
    ScrimExitReason reason; ///< Of an exit.
    ScrimCollider trigger, other;
    uint64_t trigger_tag, other_tag;
} ScrimTriggerEvent;

/// Finds what has changed since the last update, and queues exits, then enters in the order in
/// which they happened on the way, then stays. What passed right through exits after its enter.
bool scrim_world_update(ScrimWorld *world, ScrimError *error);

/// Removing or disabling a collider queues its exits at once, and withdraws its enters and stays
/// that have not been taken. So an enter or a stay never names a collider that is gone.
bool scrim_world_take_event(ScrimWorld *world, ScrimTriggerEvent *event);
bool scrim_world_has_events(const ScrimWorld *world);

#endif
