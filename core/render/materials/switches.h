/// What of a material its shader reads.
#ifndef SCRIM_RENDER_MATERIALS_SWITCHES_H
#define SCRIM_RENDER_MATERIALS_SWITCHES_H

#include "materials/materials.h"

uint64_t scrim_material_switches(const ScrimDraw *draw, ScrimQuality quality);

/// The material with the mean of each map that these switches leave out multiplied into its
/// factors. The first six by their worth always fit, and occlusion is simply lost.
ScrimMaterial scrim_material_folded(const ScrimMaterial *material, uint64_t switches);

#endif
