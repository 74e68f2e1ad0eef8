/// What the rest of the solver asks of the colliders that have a surface.
#ifndef SCRIM_CLOTH_SURFACES_H
#define SCRIM_CLOTH_SURFACES_H

#include <scrim/cloth.h>

/// A cloth's room for one tick's work on them. Nothing in it outlasts the tick.
typedef struct Surfaces Surfaces;

/// Checks their poses, and makes room if there are any.
bool scrim_cloth_admit_surfaces(ScrimCloth *cloth, const ScrimClothInput *input, ScrimError *error);
void scrim_cloth_free_surfaces(Surfaces *surfaces);

/// Lists those within reach, once the tick has begun. In a warm-up they stand still.
bool scrim_cloth_find_surfaces(ScrimCloth *cloth, const ScrimClothInput *input, bool warms_up,
                               ScrimError *error);
bool scrim_cloth_has_surfaces(const ScrimCloth *cloth);
/// Gives the cloth its touches for a substep.
void scrim_cloth_touch_surfaces(ScrimCloth *cloth, int substep, ScrimJobs *jobs);

/// Whether the last pose of any within reach differs from the one before.
bool scrim_cloth_surfaces_move(const ScrimCloth *cloth);
/// Changes if one comes within reach or goes.
uint64_t scrim_cloth_digest_surfaces(const ScrimCloth *cloth, uint64_t digest);

/// The most metres that a free point, with its radius, is in it.
float scrim_cloth_surface_depth(const ScrimCloth *cloth, const ScrimClothSurface *surface);

#endif
