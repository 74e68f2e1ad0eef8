/// The clips that act: `expression`, `look_at` and `reach` on a pose, and `move` and `attach` on an
/// object's place.
#ifndef SCRIM_STAGE_ACTING_H
#define SCRIM_STAGE_ACTING_H

#include "rows.h"

#include <scrim/animation/acting.h>
#include <scrim/animation/spline.h>

typedef struct ExpressionValues {
    const char *name;
    double weight;
} ExpressionValues;

/// Of a `look_at` or a `reach`.
typedef struct BendValues {
    ScrimNamedVector point, pole;
    double weight, head, eyes, max_yaw, max_pitch;
    ScrimQuat rotation;
} BendValues;

typedef struct MoveValues {
    const ScrimData *path;
    bool face;
    int ease;
} MoveValues;

typedef struct AttachValues {
    const char *parent;
    ScrimDouble3 position;
    ScrimQuat rotation;
} AttachValues;

/// What a `look_at` or a `reach` is bound to.
typedef struct CueBend {
    ScrimHandle point, pole; ///< In whose spaces they lie, or nothing.
    int root;                ///< The highest node that it turns. Cues with one root blend.
    union {
        ScrimHead head;
        ScrimLimb limb;
    };
} CueBend;

/// How far a `move` or an `attach` has come.
typedef struct PlacingMoment {
    double seconds, weight;
} PlacingMoment;

/// What a `move` or an `attach` finds on its first tick, and how it ends.
typedef struct Placing {
    bool is_settled;    ///< Until then the cue has no effect.
    int overruled;      ///< The footprints of its target's trail up to the end of a move.
    PlacingMoment last; ///< Once it is released. In a jump its clock may go on within that tick.
    // Of a move, in the space of its target's parent, or else of its origin.
    ScrimSpline *path;
    ScrimDouble3 *points;
    // Of an attach: where its target was in the world, and the same in its new parent's space.
    ScrimPlace taken;
    ScrimDouble3 position, scale;
    ScrimQuat rotation;
} Placing;

/// A point of a path that has been checked. Its name lasts as long as the path.
ScrimNamedVector scrim_path_point(const ScrimData *path, int index);

#endif
