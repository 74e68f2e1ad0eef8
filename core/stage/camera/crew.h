/// What the rest of a stage needs of its camera.
#ifndef SCRIM_STAGE_CAMERA_CREW_H
#define SCRIM_STAGE_CAMERA_CREW_H

#include "scene.h"

#include <scrim/stage/camera.h>

/// What shots have looked up of earlier ticks. It only saves time: no result depends on it.
typedef struct Hindsight Hindsight;

void scrim_hindsight_free(Hindsight *hindsight);

/// Around an actor or a prop at rest, in its own space. Empty for a plane.
ScrimBounds scrim_solid_bounds(const Object *record, const ObjectValues *values);

#endif
