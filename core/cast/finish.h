/// The meshes of a sewn garment: a sheet with the wrinkles that are too fine to simulate, and a
/// border of hems and stripes that have thickness.
#ifndef SCRIM_CAST_FINISH_H
#define SCRIM_CAST_FINISH_H

#include <scrim/cast.h>

/// A band between two distances from an edge. One that starts at 0 binds the edge.
typedef struct Tape {
    float from, to;
} Tape;

/// How the cloth departs from its smooth sheet.
typedef struct Relief {
    float height; ///< Outward, in units of the gap between strands there.
    float shadow; ///< The share of its light that it loses.
} Relief;

/// A wrinkle, from -1 in its hollow to 1 on its ridge. It stands out of the sheet and never sinks
/// into it, so that what lies beneath does not show.
static inline Relief scrim_wrinkle(double wave, float depth) {
    return (Relief){depth * (float)(wave + 1), 0.8f * depth * (float)((1 - wave) * (1 - wave) / 2)};
}

/// Lengths are in the cloth's own space.
typedef struct Finish {
    int detail; ///< Columns of the mesh from one strand to the next.
    /// `across` counts strands, and `down` runs from 0 at the pins to 1 at the hem.
    Relief (*relief)(float across, float down);
    float hidden;    ///< The share of its segments, from the pins, that is not drawn.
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
