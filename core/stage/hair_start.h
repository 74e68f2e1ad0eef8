/// Hair that is first shown on a head that is not at rest.
#ifndef SCRIM_STAGE_HAIR_START_H
#define SCRIM_STAGE_HAIR_START_H

#include "solver.h"

#include <scrim/cast/hair.h>

/// Whether a part that is about to start, and has its input, needs scrim_hair_put_on; and with
/// what.
bool scrim_part_find_hair_start(const Part *part, Scene *scene, ScrimHairStart *start);

#endif
