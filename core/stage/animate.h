/// The `animate` clip: its fields, finding its motion, and playing it.
#ifndef SCRIM_STAGE_ANIMATE_H
#define SCRIM_STAGE_ANIMATE_H

#include "rows.h"

#include <scrim/cast/performance.h>

struct Cue;
struct Object;
struct ObjectState;
struct Scene;
struct Trail;

typedef struct AnimateValues {
    ScrimNamedNumber animation;
    const char *file;
    double offset, speed, weight;
    bool loop, root_motion;
    const ScrimData *mask, *humanoid;
} AnimateValues;

/// What becomes of a motion's travel.
typedef enum TravelUse { TRAVEL_IN_POSE, TRAVEL_MOVES_ACTOR, TRAVEL_DROPPED } TravelUse;

typedef struct CueAnimation {
    const ScrimPerformance *performance;
    const bool *mask; ///< For each node, or NULL.
    TravelUse travel;
    double duration;
    double start; ///< In place of an `offset`, if it has none.
    ScrimSpeed speed;
} CueAnimation;

/// The rows of `offset`, `speed` and `loop`.
extern const ScrimProperty SCRIM_ANIMATE_TIMING[];

/// Once a cue has its performance, readies its clock, and makes its timeline last until it ends.
bool scrim_stage_time_animation(ScrimStage *stage, struct Cue *cue, ScrimError *error);

/// How much of its animation a cue would have played with no `offset` and no `time_scale`.
double scrim_animate_seconds_played(const struct Cue *cue, int tick);

/// Lays the cue over a pose.
void scrim_animate_pose(const struct Cue *cue, int tick, double weight, ScrimPose *pose);

/// Where a cue is in its animation.
typedef struct AnimateMoment {
    double rounds; ///< The loops that it has completed, which are below 0 if it runs backward.
    double seconds, weight;
} AnimateMoment;

AnimateMoment scrim_animate_moment(const struct Cue *cue, int tick);
/// At a time of its own, which lies on this tick or on the way to the next.
AnimateMoment scrim_animate_moment_at(const struct Cue *cue, int tick, double age);

// casting.c

/// Gives an actor that is about to be made the bones that its `humanoid` field names.
bool scrim_stage_map_humanoid(ScrimStage *stage, struct Object *actor, ScrimError *error);
/// Finds the performance and the mask of a cue.
bool scrim_stage_cast_cue(ScrimStage *stage, struct Cue *cue, const AnimateValues *values,
                          ScrimError *error);
/// The same for a model that is not its target's.
bool scrim_stage_cast_onto(ScrimStage *stage, struct Cue *cue, const ScrimModelAsset *asset,
                           const AnimateValues *values, ScrimError *error);

// travel.c

/// Starts to keep the travel of an object, unless that is kept already.
bool scrim_stage_open_trail(ScrimStage *stage, int object, ScrimError *error);
/// How many footprints it has so far. It may be NULL.
int scrim_trail_length(const struct Trail *trail);
/// At the end of a tick's first visit, works out how far root motion goes by the next. In a jump,
/// takes that step at once.
bool scrim_stage_extend_trails(ScrimStage *stage, ScrimError *error);
/// Adds the travel of root motion to the position and rotation among an object's values.
void scrim_animate_travel(struct Scene *scene, int object, struct ObjectState *state);

#endif
