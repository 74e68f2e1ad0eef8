/// Collision in an author's terms: queries from their fields, and a world of colliders that stands
/// apart from any stage.
#ifndef SCRIM_STAGE_COLLIDERS_H
#define SCRIM_STAGE_COLLIDERS_H

#include <scrim/stage/assets.h>
#include <scrim/stage/kinds.h>

typedef enum ScrimQueryKind {
    SCRIM_QUERY_RAYCAST,
    SCRIM_QUERY_SWEEP,
    SCRIM_QUERY_OVERLAP,
    SCRIM_QUERY_KIND_COUNT,
} ScrimQueryKind;

extern const ScrimKind SCRIM_QUERY_KINDS[SCRIM_QUERY_KIND_COUNT];
/// The options of `scrim.world`.
extern const ScrimKind SCRIM_WORLD_OPTIONS;

/// Where the fields of a query or a collider were written, and what they may refer to.
typedef struct ScrimQueryScope {
    const ScrimWorld *world;
    ScrimAssets *assets;
    const char *file;
} ScrimQueryScope;

/// A ray starts at the solid's position. The filter's `ignore` is left to the caller, who knows the
/// objects that it names.
typedef struct ScrimQuery {
    ScrimSweep sweep;
    ScrimFilter filter;
} ScrimQuery;

bool scrim_query_read(ScrimQueryKind kind, const ScrimData *fields, ScrimQueryScope scope,
                      ScrimArena *arena, ScrimQuery *query, ScrimError *error);

/// Its colliders have the fields of a stage's, and may have one another as parents. Each is known
/// by its tag, which is above 0, below 2^53, never given twice, and higher for a later one.
typedef struct ScrimAuthoredWorld ScrimAuthoredWorld;

ScrimAuthoredWorld *scrim_authored_world_create(const ScrimData *options, ScrimError *error);
void scrim_authored_world_destroy(ScrimAuthoredWorld *authored);

/// For queries, updates and events.
ScrimWorld *scrim_authored_world_core(const ScrimAuthoredWorld *authored);
ScrimAssets *scrim_authored_world_assets(const ScrimAuthoredWorld *authored);
/// About how many bytes its colliders take.
size_t scrim_authored_world_size(const ScrimAuthoredWorld *authored);

/// A change that is refused changes nothing. `parent` is a tag, or 0 to give none.
bool scrim_authored_world_add(ScrimAuthoredWorld *authored, const ScrimData *fields,
                              const char *file, uint64_t parent, uint64_t *tag, ScrimError *error);
bool scrim_authored_world_set(ScrimAuthoredWorld *authored, uint64_t tag, const ScrimData *fields,
                              uint64_t parent, ScrimError *error);
/// Removes one that has no children. The other functions but the next are for one that exists.
void scrim_authored_world_remove(ScrimAuthoredWorld *authored, uint64_t tag);
bool scrim_authored_world_has(const ScrimAuthoredWorld *authored, uint64_t tag);

/// Each is a tag, or 0.
uint64_t scrim_authored_world_parent(const ScrimAuthoredWorld *authored, uint64_t tag);
uint64_t scrim_authored_world_first_child(const ScrimAuthoredWorld *authored, uint64_t tag);

const ScrimSolid *scrim_authored_world_solid(const ScrimAuthoredWorld *authored, uint64_t tag);
/// The struct that a collider's table describes, with no name for its parent.
const void *scrim_authored_world_values(const ScrimAuthoredWorld *authored, uint64_t tag);

#endif
