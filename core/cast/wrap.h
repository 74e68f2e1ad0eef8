/// The part of a scarf that is wound round the neck. It is not simulated: it follows the skin.
#ifndef SCRIM_CAST_WRAP_H
#define SCRIM_CAST_WRAP_H

#include "girth.h"
#include "workbench.h"

enum { WRAP_SPOKES = 32, WRAP_COILS = 3 };

typedef struct Wrap {
    Girth neck;                               ///< The skin that carries it.
    float thickness;                          ///< The unit of its coils' sizes.
    ScrimVec3 paths[WRAP_COILS][WRAP_SPOKES]; ///< Along the middle of each coil, from the lowest.
} Wrap;

bool scrim_wrap_wind(const Workbench *bench, Wrap *wrap);

/// A pin inside the lowest coil, at a place that is counted in spokes from the front.
Pin scrim_wrap_pin(const Workbench *bench, const Wrap *wrap, float spoke);

/// Gives the garment the wrap as its trim.
bool scrim_wrap_add_trim(const Workbench *bench, const Wrap *wrap, ScrimGarment *garment);

#endif
