/// The expressions and the line of sight of a VRM animation.
#ifndef SCRIM_CAST_MOTIONS_FACE_H
#define SCRIM_CAST_MOTIONS_FACE_H

#include <scrim/cast/performance.h>

typedef struct FaceTracks {
    const ScrimMotion *motion; ///< On the source's own nodes.
    ScrimPose *pose;           ///< Working space.
    int head, eyes[2];         ///< Of the target; each may be -1.
} FaceTracks;

bool scrim_face_is_animated(const ScrimModel *source);
/// NULL when memory runs out.
const FaceTracks *scrim_face_bind(const ScrimModel *source, int index, const ScrimHumanoid *target,
                                  ScrimArena *arena);
void scrim_face_apply(const FaceTracks *face, ScrimPlaying playing, ScrimPose *pose);

#endif
