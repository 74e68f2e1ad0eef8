/// What the files that bake reflection probes share.
#ifndef SCRIM_BAKE_REFLECTIONS_H
#define SCRIM_BAKE_REFLECTIONS_H

#include "baker.h"

/// Gives a site for each of the set's few roomiest rooms, or else one in the open; and their count.
int scrim_reflections_find_sites(const ScrimBaking *baking, ScrimReflectionSite *sites);

/// Fills a picture for each site.
bool scrim_reflections_capture(const ScrimBaking *baking, const ScrimReflections *reflections,
                               ScrimPackedLight *pixels, ScrimError *error);

#endif
