/// A motion as one model plays it: its own, another file's, or one that Scrim generates.
#ifndef SCRIM_CAST_PERFORMANCE_H
#define SCRIM_CAST_PERFORMANCE_H

#include <scrim/animation.h>
#include <scrim/cast/humanoid.h>

/// It holds working space, so one thread at a time may use it. It allocates nothing once made.
typedef struct ScrimPerformance ScrimPerformance;

/// The model must outlast the performance.
typedef struct ScrimPerformer {
    const ScrimModel *model;
    ScrimHumanoid humanoid;
} ScrimPerformer;

/// Fits animation `index` of `source` to `target`. Between two humanoids with different skeletons
/// it is retargeted; otherwise nodes are matched as by scrim_motion_bind.
const ScrimPerformance *scrim_performance_bind(const ScrimPerformer *source, int index,
                                               const ScrimPerformer *target, ScrimArena *arena,
                                               ScrimError *error);

/// The names of the generated motions. Ends with NULL.
extern const char *const SCRIM_GENERATED_MOTIONS[];

/// Generates one of those for a humanoid, to its own measures.
const ScrimPerformance *scrim_performance_generate(int index, const ScrimPerformer *target,
                                                   ScrimArena *arena, ScrimError *error);

double scrim_performance_duration(const ScrimPerformance *performance);

typedef struct ScrimPlaying {
    double seconds;   ///< The first and last poses hold outside the duration.
    float weight;     ///< From 0 to 1.
    const bool *mask; ///< For each node, whether it is moved. NULL moves all.
    bool in_place;    ///< Leaves the travel out.
} ScrimPlaying;

/// Lays the motion over a pose of its target.
void scrim_performance_apply(const ScrimPerformance *performance, ScrimPlaying playing,
                             ScrimPose *pose);

/// A turn about the model's upright, and then a move along its floor.
typedef struct ScrimTravel {
    ScrimVec3 offset;
    float radians;
} ScrimTravel;

/// What `in_place` leaves out at this time.
ScrimTravel scrim_performance_travel(const ScrimPerformance *performance, double seconds);
/// The node that a mask must hold for there to be any travel, or -1 if there never is.
int scrim_performance_traveller(const ScrimPerformance *performance);
/// Whether it lies over this node, were there no mask.
bool scrim_performance_drives(const ScrimPerformance *performance, int node);

#endif
