/// Worn hair takes the place of a model's own, where that is a mesh apart and is named for it.
#ifndef SCRIM_CAST_HAIR_SHAVE_H
#define SCRIM_CAST_HAIR_SHAVE_H

#include "../surface.h"

/// Makes the surface of the model without its hair. If it had some, this also gives the garment
/// the pieces that it replaces, and a body that is fitted without them.
bool scrim_shave(const ScrimFitting *fitting, ScrimArena *scratch, ScrimArena *arena,
                 Surface *surface, ScrimGarment *garment, ScrimError *error);

#endif
