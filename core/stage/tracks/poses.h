/// The clips `blend_pose` and `cloth_pose`.
#ifndef SCRIM_STAGE_TRACKS_POSES_H
#define SCRIM_STAGE_TRACKS_POSES_H

#include "rows.h"

typedef struct ClothPoseValues {
    int unused;
} ClothPoseValues;

typedef struct CueClothPose {
    int unused;
} CueClothPose;

#endif
