/// A model's spring bones, as cloth.
#ifndef SCRIM_CAST_SPRINGS_H
#define SCRIM_CAST_SPRINGS_H

#include <scrim/cast/rig.h>
#include <scrim/model/springs.h>

/// Springs that have one name, the same settings and the same colliders, and those below them.
typedef struct ScrimSpringSet {
    const ScrimSpring *spring; ///< The first, which speaks for all.
    ScrimChainOptions options;
} ScrimSpringSet;

/// For a model that has springs. Gives NULL when memory runs out.
const ScrimSpringSet *scrim_springs_sort(const ScrimModel *model, ScrimArena *arena, int *count);

typedef struct ScrimSprungCloth {
    ScrimChains chains;
    ScrimClothMaterial material;
    float gravity; ///< The share of the stage's that it feels.
    int collider_count;
    const ScrimSpringCollider *colliders;
} ScrimSprungCloth;

/// Cloth that sways about as far and as fast as the springs would.
const ScrimSprungCloth *scrim_springs_cut(const ScrimModel *model, const ScrimSpringSet *set,
                                          ScrimArena *arena, ScrimError *error);

#endif
