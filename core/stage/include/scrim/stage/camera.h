/// A stage's camera, which its shots place and its shakes turn.
#ifndef SCRIM_STAGE_CAMERA_H
#define SCRIM_STAGE_CAMERA_H

#include <scrim/stage.h>

/// The shots that apply, blended into one.
typedef struct ScrimShot {
    ScrimCamera camera;   ///< With its roll and its shakes.
    ScrimDouble3 look_at; ///< In the middle of the picture, but for the shakes.
    const char *parent;   ///< Of the topmost shot, or NULL.
    double lens, roll, damping, focus, shutter;
    int number;      ///< Of the topmost shot that has blended in, or -1. Each shot has its own.
    double aperture; ///< An f-number, or NaN where all is sharp.
    bool is_cut;     ///< A shot has started or ended at once, or has followed a teleport.
} ScrimShot;

/// At the playhead. It fails only when memory runs out.
bool scrim_stage_camera(ScrimStage *stage, ScrimShot *shot, ScrimError *error);

#endif
