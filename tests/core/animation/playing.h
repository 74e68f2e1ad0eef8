/// Short ways to pose a test's model.
#ifndef SCRIM_TEST_PLAYING_H
#define SCRIM_TEST_PLAYING_H

#include "document.h"

#include <scrim/animation.h>

/// Holds the tests' poses and motions until the program ends.
static ScrimArena playing_arena;

static inline ScrimPose *rest_pose(const ScrimModel *model) {
    ScrimPose *pose = scrim_pose_create(model, &playing_arena);
    require(pose);
    return pose;
}

/// Lays the first animation of `source` over the pose, and finishes it.
static inline ScrimPose *play(const ScrimModel *source, double seconds, float weight,
                              ScrimPose *pose) {
    ScrimError error;
    const ScrimMotion *motion = scrim_motion_bind(source, 0, pose->model, &playing_arena, &error);
    require(motion);
    scrim_motion_apply(motion, seconds, weight, pose);
    scrim_pose_finish(pose);
    return pose;
}

static inline ScrimPose *pose_at(const ScrimModel *model, double seconds) {
    return play(model, seconds, 1, rest_pose(model));
}

#endif
