/// The meshes of a sewn garment: a sheet with the wrinkles that are too fine to simulate, and a
/// border of hems and stripes that have thickness.
#ifndef SCRIM_CAST_FINISH_H
#define SCRIM_CAST_FINISH_H

#include <scrim/cast.h>

/// A band between two distances from an edge. One that starts at 0 binds the edge.
typedef struct Tape {
    float from, to;
} Tape;

/// Lengths are in the cloth's own space.
typedef struct Finish {
    int detail; ///< Columns of the mesh from one strand to the next.
    /// How far the cloth stands out of its sheet, in units of the gap between strands there.
    /// `across` counts strands, and `down` runs from 0 at the pins to 1 at the hem.
    float (*relief)(float across, float down);
    float thickness; ///< By which a tape stands off each side of the cloth.
    Tape tapes[4];   ///< Along the hem. Unused ones are zero.
    float binding;   ///< The width of the tape down each open side.
    float scallop;   ///< The depth of a scallop between each two strands.
    float fringe;    ///< The length of tassels along the hem.
} Finish;

/// Gives the garment its `mesh` and its `border`. Strands that are linked have equal counts of
/// points, and seen from outside they run from left to right.
bool scrim_garment_finish(ScrimGarment *garment, const Finish *finish, ScrimArena *arena,
                          ScrimError *error);

#endif
