/// Makes a scene stand where no tick has it: part of the way from the tick before, or from the
/// actors' rest poses. Each object and bone is blended within its parent, so limbs go along their
/// arcs, and all that reads the scene finds pins, colliders and skins on them.
#ifndef SCRIM_STAGE_STANCES_H
#define SCRIM_STAGE_STANCES_H

#include "scene.h"

/// An object that stands otherwise at the start of the way than at its end.
typedef struct Mover {
    int object;
    ScrimDouble3 position, scale; ///< At the start, within the parent that it has at the end.
    ScrimQuat rotation;
    bool has_past;   ///< It existed on the tick before.
    bool is_posed;   ///< Its bones move too.
    bool has_jumped; ///< It, or a bone of it, is at the end from the start.
} Mover;

typedef enum Way {
    WAY_FROM_REST, ///< Only bones turn.
    WAY_OF_MOTION, ///< From the tick before. What jumps is not swept.
    WAY_OF_A_SNAP, ///< The same, but no turn counts as a jump.
} Way;

/// A zeroed one is empty.
typedef struct Stances {
    Scene before, after;
    Way way;
    SCRIM_ARRAY(Mover) movers;
} Stances;

void scrim_stances_free(Stances *stances);

/// Each begins a way that ends at this scene. The first takes in all that has been read of it.
bool scrim_stances_from_last_tick(Stances *stances, const Scene *scene, Way way, ScrimError *error);
bool scrim_stances_from_rest(Stances *stances, const Scene *scene, ScrimError *error);
/// Adds an actor to a way from rest: that of its file, or else as it `stands` for a garment.
bool scrim_stances_unpose(Stances *stances, int actor, bool stands, ScrimError *error);

/// Until the scene is next sought, it stands at this share of the way, and nothing in it teleports.
void scrim_stances_take(Stances *stances, Scene *scene, float share);
/// Whether this object, or one that it hangs from, is at the end of the way from its start.
bool scrim_stances_jumped(Stances *stances, int object);

/// The velocity of an object that goes on as it did on the tick before, in metres a tick; or zero.
bool scrim_stances_find_pace(Stances *stances, const Scene *scene, int object, ScrimVec3 *pace,
                             ScrimError *error);

/// The bone that carries a model's body: its hips, or else its first joint; or -1.
int scrim_asset_trunk(const ScrimModelAsset *asset);
/// Whether a scale changes by more than this factor along any axis, or is mirrored.
bool scrim_scale_jumped(ScrimVec3 before, ScrimVec3 after, float factor);
/// The factor within one tick that is too large to be growth.
#define SCRIM_SUDDEN_GROWTH 1.1f

#endif
