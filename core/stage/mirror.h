/// A collision world that is kept in step with a scene. A stage has one for queries, which follows
/// the playhead anywhere; one for triggers, which sees each tick once and only goes forward; and
/// one for the cloth solver.
#ifndef SCRIM_STAGE_MIRROR_H
#define SCRIM_STAGE_MIRROR_H

#include "scene.h"

/// What the world holds for one of the journal's colliders.
typedef struct Reflection {
    ScrimCollider collider;   ///< Or zero.
    bool is_plain;            ///< It had no parent and no cue, and so was as it was made.
    bool has_jumped;          ///< From `before`; or it was not there, or was hidden.
    ScrimPlace place, before; ///< Now, and when the mirror was last brought up to date.
} Reflection;

/// A zeroed one is empty.
typedef struct Mirror {
    ScrimWorld *world; ///< Each collider's tag is its object's number.
    SCRIM_ARRAY(Reflection) reflections;
    bool ignores_layers;
    Numbers swift;        ///< The colliders that are declared never to teleport, in order.
    uint64_t statics_key; ///< The scene's, when all colliders were last looked at.
    int calm_count;       ///< How many times running they have been, with that key.
    uint64_t stamp;       ///< The scene's, when it was last brought up to date.
} Mirror;

void scrim_mirror_free(Mirror *mirror);

/// Makes the world, if there is none yet.
bool scrim_mirror_open(Mirror *mirror, ScrimError *error);
bool scrim_mirror_follow(Mirror *mirror, Scene *scene, ScrimError *error);
/// Of one of the journal's colliders.
const Reflection *scrim_mirror_find(const Mirror *mirror, const Scene *scene, int object);

#endif
