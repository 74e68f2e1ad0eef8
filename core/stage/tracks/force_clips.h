/// What the clips `wind` and `collider` share, and what they give the solver.
#ifndef SCRIM_STAGE_TRACKS_FORCE_CLIPS_H
#define SCRIM_STAGE_TRACKS_FORCE_CLIPS_H

#include "clip_rules.h"

// forces.c

#define REGION_SHAPE_OFFSET offsetof(ClipValues, collider.shape)

/// Of ColliderValues, but for a skin's fields.
extern const ScrimProperty SCRIM_REGION_PROPERTIES[];

/// The values of a clip as it starts.
ClipValues scrim_force_first_values(const ScrimClip *clip);
/// The ClipRules' `bind` of both.
bool scrim_force_bind(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error);

/// A cue on its scene's tick.
typedef struct Force {
    const Cue *cue;
    double weight;
    ClipValues values;   ///< Its shape's kind and geometry are settled.
    ScrimHandle carrier; ///< Its actor, its parent or its origin; or nothing.
    ScrimPlace place;
    ScrimBasis turning; ///< For its directions: that of its place, without its own scale.
} Force;

/// False if the cue is of another kind or does not apply, or its parent is hidden or gone. Its
/// keys and its blend are read `way_left` of a tick early.
bool scrim_force_find(Scene *scene, HeldCue held, ScrimClipKind kind, float way_left, Force *force);

// wind.c

ScrimWind scrim_force_wind(const Scene *scene, HeldCue held, const Force *force);

// obstacles.c

/// Brings the `collider` clips to the solver's scene, as scrim_solver_follow_colliders does.
bool scrim_solver_follow_obstacles(Solver *solver, bool has_skipped, ScrimError *error);
/// Adds those that affect the part, which can reach no place outside the ball.
bool scrim_part_gather_obstacles(Solver *solver, Part *part, const ScrimSolid *reach);
/// From 0 to 1: how far a skin or a face among them has taken over from a bone's capsules.
float scrim_obstacles_cover(Solver *solver, const Part *part, int actor, int node);

#endif
