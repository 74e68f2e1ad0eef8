/// The clips `blend_pose` and `cloth_pose`.
#ifndef SCRIM_STAGE_TRACKS_POSES_H
#define SCRIM_STAGE_TRACKS_POSES_H

#include "rows.h"

#include <scrim/stage/poses.h>

typedef struct ClothPoseValues {
    int steps;        ///< Of a `blend_pose`.
    double step_time; ///< The same.
    const char *file; ///< Of a `cloth_pose`.
} ClothPoseValues;

/// Of a `cloth_pose`.
typedef struct CueClothPose {
    const ScrimPoseFile *file;
} CueClothPose;

#endif
