/// Eyebrows and lashes are often part of a model's hair mesh, and must not be hidden with it.
#ifndef SCRIM_CAST_HAIR_BROWS_H
#define SCRIM_CAST_HAIR_BROWS_H

#include "../surface.h"

/// For each piece that is flagged as hair, a mesh of its brows alone, or NULL if it has none.
/// `height` is that of the bare head above its joint.
const ScrimMesh *const *scrim_brows_keep(const Surface *surface, const bool *is_hair, float height,
                                         ScrimArena *scratch, ScrimArena *arena, ScrimError *error);

#endif
