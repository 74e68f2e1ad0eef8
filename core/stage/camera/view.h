/// How a camera is built: each shot has a mark, which damping trails; that and its lens make a
/// view; views blend; and shakes turn the result.
#ifndef SCRIM_STAGE_CAMERA_VIEW_H
#define SCRIM_STAGE_CAMERA_VIEW_H

#include "internal.h"

/// Where a shot wants the camera on one tick.
typedef struct Mark {
    ScrimDouble3 position, aim;
    /// The space in which it is level. A camera that is not aimed has this very rotation.
    ScrimQuat level;
    bool is_aimed;
    bool has_leapt; ///< Its timeline has jumped to this tick.
    /// What is declared of the objects that carry the two points: as an ObjectState's `teleport`.
    int position_teleport, aim_teleport;
} Mark;

typedef struct View {
    ScrimDouble3 position;
    ScrimQuat rotation; ///< Before its roll.
    double subject;     ///< Metres to what it looks at.
    double lens, roll, damping, shutter;
    double opening; ///< One over the f-number, or 0 for a pinhole.
    double focus;
    ScrimDouble3 focus_point; ///< That it keeps sharp, or NaN.
} View;

// framing.c

/// Level, and at the top of a picture taken straight down or up lies -Z or +Z.
ScrimQuat scrim_looking(ScrimVec3 forward);
ScrimCamera scrim_default_camera(Scene *scene);

// shot.c

Mark scrim_shot_mark(Scene *scene, const Cue *cue);
/// The view from `held`, which is the shot's mark or trails it.
View scrim_shot_view(Scene *scene, const Cue *cue, const Mark *held);
View scrim_default_view(Scene *scene);
ScrimDouble3 scrim_view_aim(const View *view);
/// Of the plane through this point that faces the camera, which is what a lens focuses on.
double scrim_view_depth(const View *view, ScrimDouble3 point);

// move.c

/// The radians that a camera pans from one view to another, the short way round.
double scrim_view_pan(const View *from, const View *to);
/// Moves a view this share of the way to another. Of the ways round, it pans by that nearest `pan`.
void scrim_view_blend(View *view, const View *next, double share, double pan);

// hindsight.c. Each fails only when memory runs out.

/// A scene on this tick, with no cloth in its poses, until the next call; or NULL.
Scene *scrim_hindsight_scene(ScrimStage *stage, int tick, ScrimError *error);
/// The mark of the shot with this number, on a tick from its first up to the playhead.
bool scrim_hindsight_mark(ScrimStage *stage, int cue, int tick, Mark *mark, ScrimError *error);

/// The pan with which the blend of a shot set out on a tick.
typedef struct Outset {
    int cue, tick;
    double pan;
} Outset;

/// The one that was last kept. NULL until the stage has had a hindsight scene.
Outset *scrim_hindsight_outset(ScrimStage *stage);

// damping.c

/// How far back the heaviest damping looks.
enum { LAG_WINDOWS = 4, MOST_LAG_TICKS = LAG_WINDOWS * MOST_DAMPING * SCRIM_TICKS_PER_SECOND };

/// Where a shot's camera has got to, trailing its mark by this many seconds.
bool scrim_damp_mark(ScrimStage *stage, int cue, double seconds, Mark *mark, bool *has_jumped,
                     ScrimError *error);

// shake.c

/// The pitch, yaw and roll that all the shakes add, in degrees.
ScrimDouble3 scrim_scene_shake(const Scene *scene);

#endif
