/// The `animate` clip: its fields, finding its motion, and playing it.
#ifndef SCRIM_STAGE_ANIMATE_H
#define SCRIM_STAGE_ANIMATE_H

#include "rows.h"

struct Cue;
struct Object;
struct ObjectState;
struct Scene;

typedef struct AnimateValues {
    ScrimNamedNumber animation;
    const char *file;
    double offset, speed, weight;
    bool loop;
} AnimateValues;

typedef struct CueAnimation {
    const ScrimMotion *motion;
    double duration;
    double start; ///< In place of an `offset`, if it has none.
    /// With a keyed speed, the seconds played after each tick, up to the last key.
    const double *clock;
    int clock_count;
} CueAnimation;

extern const ScrimProperty SCRIM_ANIMATE_PROPERTIES[];

/// Gives an actor that is about to be made the bones that its `humanoid` field names.
bool scrim_stage_map_humanoid(ScrimStage *stage, struct Object *actor, ScrimError *error);

bool scrim_stage_bind_animate(ScrimStage *stage, struct Cue *cue, ScrimError *error);

/// Lays the cue over a pose.
void scrim_animate_pose(const struct Cue *cue, int tick, double weight, ScrimPose *pose);

/// Adds the travel of root motion to the position and rotation among an object's values.
void scrim_animate_travel(struct Scene *scene, int object, struct ObjectState *state);

#endif
