/// The skin of a model's feet and hands, as far as a floor can tell.
#ifndef SCRIM_CAST_MOTIONS_EXTREMITY_H
#define SCRIM_CAST_MOTIONS_EXTREMITY_H

#include <scrim/cast/performance.h>

enum { EXTREMITY_POINTS = 192 };

typedef struct SkinPoint {
    const ScrimPiece *piece;
    int vertex;
} SkinPoint;

/// The outermost vertices of a foot or a hand. However it is turned, one of them is about lowest.
typedef struct Extremity {
    int count; ///< 0 in a rig with no mesh.
    SkinPoint points[EXTREMITY_POINTS];
} Extremity;

/// `end` is a foot or a hand, of either side.
void scrim_extremity_find(const ScrimPerformer *performer, const ScrimPose *rest, int end,
                          Extremity *extremity);
/// The height of its lowest point, in a finished pose.
float scrim_extremity_height(const Extremity *extremity, const ScrimPose *pose);

#endif
