/// What of a material its shader reads.
#ifndef SCRIM_RENDER_MATERIALS_SWITCHES_H
#define SCRIM_RENDER_MATERIALS_SWITCHES_H

#include "materials/materials.h"

uint64_t scrim_material_switches(const ScrimScene *scene, const ScrimDraw *draw);

/// The material with the mean of each map that these switches leave out multiplied into its
/// factors. The first seven by their worth have no factor to stand in for them, and are simply
/// lost.
ScrimMaterial scrim_material_folded(const ScrimMaterial *material, uint64_t switches);

#endif
