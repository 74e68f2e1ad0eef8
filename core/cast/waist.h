/// Where a skirt hangs from, and the band that it is sewn to.
#ifndef SCRIM_CAST_WAIST_H
#define SCRIM_CAST_WAIST_H

#include "girth.h"
#include "workbench.h"

/// The two edges of a band that is pulled tight over whatever the body wears.
typedef struct Waist {
    Girth top, bottom;
} Waist;

/// The bones whose skin a skirt lies over.
uint64_t scrim_waist_bones(void);

bool scrim_waist_find(const Workbench *bench, int spoke_count, Waist *waist);

/// A pin on the band, `down` of the way from its top edge to its bottom one, and `out` from it.
Pin scrim_waist_pin(const Workbench *bench, const Waist *waist, int spoke, float down, float out);

/// Gives the garment the band as its trim.
bool scrim_waist_add_band(const Workbench *bench, const Waist *waist, ScrimGarment *garment);

#endif
