/// A collision world that is kept in step with a scene. A stage has one for queries, which follows
/// the playhead anywhere, and one for triggers, which sees each tick once and only goes forward.
#ifndef SCRIM_STAGE_MIRROR_H
#define SCRIM_STAGE_MIRROR_H

#include "scene.h"

/// What the world holds for one of the journal's colliders.
typedef struct Reflection {
    ScrimCollider collider; ///< Or zero.
    bool is_plain;          ///< It had no parent and no cue, and so was as it was made.
    ScrimPlace place;
} Reflection;

/// A zeroed one is empty.
typedef struct Mirror {
    ScrimWorld *world; ///< Each collider's tag is its object's number.
    SCRIM_ARRAY(Reflection) reflections;
    uint64_t stamp; ///< The scene's, when it was last brought up to date.
} Mirror;

void scrim_mirror_free(Mirror *mirror);

/// Makes the world, if there is none yet.
bool scrim_mirror_open(Mirror *mirror, ScrimError *error);
bool scrim_mirror_follow(Mirror *mirror, Scene *scene, ScrimError *error);

#endif
