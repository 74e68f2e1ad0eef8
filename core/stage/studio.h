/// The surroundings of a stage that sets no light.
#ifndef SCRIM_STAGE_STUDIO_H
#define SCRIM_STAGE_STUDIO_H

#include <scrim/model.h>

/// NULL when memory runs out.
const ScrimPanorama *scrim_studio_make(ScrimArena *arena);

#endif
