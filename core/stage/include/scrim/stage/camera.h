/// A stage's camera, which its shots place and its shakes turn.
#ifndef SCRIM_STAGE_CAMERA_H
#define SCRIM_STAGE_CAMERA_H

#include <scrim/stage.h>

ScrimCamera scrim_stage_camera(ScrimStage *stage);

#endif
