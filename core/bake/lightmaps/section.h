/// The lightmaps' section of a bake's file.
#ifndef SCRIM_BAKE_LIGHTMAPS_SECTION_H
#define SCRIM_BAKE_LIGHTMAPS_SECTION_H

#include "baker.h"

void scrim_lightmaps_write(const ScrimBake *bake, ScrimWriter *writer);
void scrim_lightmaps_read(ScrimReader *reader, ScrimBake *bake);

#endif
