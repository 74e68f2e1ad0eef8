/// The journal as of one tick: which objects exist and which cues lie on them. Values, places and
/// poses are worked out when they are first asked for. A stage has two scenes, one at the playhead
/// and one where the cloth solver has got to.
#ifndef SCRIM_STAGE_SCENE_H
#define SCRIM_STAGE_SCENE_H

#include "checkpoints.h"
#include "journal.h"

typedef struct HeldCue {
    int cue;
    int released; ///< A tick, or SCRIM_NEVER.
    int fade;
} HeldCue;

typedef SCRIM_ARRAY(HeldCue) HeldCues;

typedef struct ObjectState {
    HeldCues cues; ///< From the lowest. Some may have ended.
    uint64_t stamp, values_stamp, pose_stamp, animated_stamp;
    bool is_evaluating;
    // All below is right only after scrim_scene_object.
    ObjectValues values;
    ScrimHandle parent;
    const Cue *parent_cue; ///< That gave it this parent, or NULL.
    ScrimPlace place;
    bool is_shown;
    int teleport; ///< What a `set` on it or an ancestor says of this tick: 1, 0, or -1 for nothing.
    ScrimPose *pose;
    ScrimPose *animated; ///< Its pose before any look or reach.
    ScrimPlace remembered;
    int remembered_tick;
} ObjectState;

/// What a checkpoint holds, beside the cues.
typedef struct SceneProgress {
    int cursor; ///< How many commands have been applied.
    int object_count;
    int static_changes; ///< How many static props have been made, and removed.
    bool is_lit;        ///< A light or an environment has been set, so there is no studio.
} SceneProgress;

/// The boxes around some objects, for the camera of a stage with no shot.
typedef struct Contents {
    ScrimDouble3 origin;
    ScrimBounds floors, others;
} Contents;

typedef struct Scene {
    const Journal *journal;
    Checkpoints *checkpoints;
    ScrimArena arena;
    SCRIM_ARRAY(ObjectState *) states;
    ObjectState *blank; ///< Shared by the static props that have none of their own yet.
    Contents static_contents;
    uint64_t contents_key; ///< The statics' key when those were measured, or 0.
    SceneProgress progress;
    int tick;
    uint64_t stamp; ///< Changes whenever anything may have.
    int depth;      ///< Of the evaluation in hand.
    /// Lays cloth over the pose of an actor with bone chains. The solver's scene has none, since
    /// its poses are what the cloth follows.
    void (*drive_bones)(void *context, int actor, ScrimPose *pose);
    void *context;
} Scene;

/// Of a chain of parents.
enum { DEEPEST_NESTING = 500 };

void scrim_scene_free(Scene *scene);

/// Applies exactly the commands up to this tick. It fails only when memory runs out.
bool scrim_scene_seek(Scene *scene, int tick, ScrimError *error);

/// Saves a checkpoint if enough commands have passed since the last. The tick must be complete.
void scrim_scene_save(const Scene *scene);

bool scrim_scene_exists(const Scene *scene, int object);
/// Whether it is a `set` of nothing but looks.
bool scrim_cue_only_paints(const Scene *scene, const Cue *cue);
/// Whether it exists, and holds a cue that does more than colour it.
bool scrim_scene_is_driven(const Scene *scene, int object);

static inline const Object *scrim_scene_record(const Scene *scene, int object) {
    return scene->journal->objects.items[object];
}

/// Steps a loop over the objects, and passes over the static props that sleep.
static inline int scrim_scene_next(const Scene *scene, int object) {
    return scrim_journal_next_awake(scene->journal, object);
}

/// An object's own state, to write in. If a static prop has none and memory runs out, it gets the
/// blank one, which is good until the next call.
ObjectState *scrim_scene_state(Scene *scene, int object);

static inline const Cue *scrim_scene_cue(const Scene *scene, HeldCue held) {
    return &scene->journal->cues.items[held.cue];
}

/// The cues that no one object holds: shots, lighting and wind, among the stage's own sets.
static inline HeldCues scrim_scene_stage_cues(const Scene *scene) {
    return scene->states.items[STAGE_OBJECT]->cues;
}

/// Whether the cue applies on this tick or an earlier one, and if so how strongly, which may be not
/// at all.
bool scrim_scene_weigh(const Scene *scene, HeldCue held, int tick, double *weight);

// time_scale.c, for a tick whose predecessor the script has completed.

/// The `time_scale` of the step that ends on this tick.
double scrim_scene_time_scale(const Scene *scene, int tick);
/// All such steps since tick 0. It never jumps, and no pause stops it.
double scrim_scene_scaled_seconds(const Scene *scene, int tick);

// origin.c

/// What stands in for the world in a cue: its timeline's `origin`, where that is now.
ScrimPlace scrim_cue_origin(Scene *scene, const Cue *cue);
/// The place of the cue's `parent`, or else of its origin.
ScrimPlace scrim_cue_space(Scene *scene, const Cue *cue);
/// A point of a cue, in the world. Its vector lies in the space that it names, or else in that one.
ScrimDouble3 scrim_cue_point(Scene *scene, const Cue *cue, ScrimHandle named, ScrimDouble3 vector);

/// An object whose values are being worked out.
typedef struct Evaluation {
    const struct Evaluation *outer; ///< Whose origin depends on this one, or NULL.
    int object;
    const Cue *last_cue; ///< Whose origin it last found, or NULL.
    ScrimPlace last_origin;
} Evaluation;

/// Whether a cue's position and rotation for an object with this parent lie in its origin's space.
static inline bool scrim_cue_places_in_origin(const Cue *cue, ScrimHandle parent) {
    return cue->origin.object > STAGE_OBJECT && parent.object <= STAGE_OBJECT;
}

/// Where that origin is. One that depends on the object itself counts where it first was.
ScrimPlace scrim_evaluation_origin(Scene *scene, Evaluation *evaluation, const Cue *cue);

// posing.c and meshes.c, for an object that exists and has a model.

const ScrimPose *scrim_scene_pose(Scene *scene, int object);
/// The pose before any look or reach. It depends on no other object.
const ScrimPose *scrim_scene_animated_pose(Scene *scene, int object);
/// The position, rotation and scale of a bone, as a `set` sees them.
ObjectValues scrim_bone_values(ScrimTransform transform);
/// A piece's material, with what expressions do to it.
ScrimMaterial scrim_scene_material(Scene *scene, int object, int piece);
/// What `set`s give the mesh on a node. Its material's numbers tell only which are set.
ObjectValues scrim_scene_mesh(const Scene *scene, int object, int node);
bool scrim_scene_shows_mesh(const Scene *scene, int object, int node);

// placing.c, for cues that stay.

PlacingMoment scrim_placing_moment(const Cue *cue, int tick);
/// How much of it lies over the place beneath, or -1 while it has no effect.
double scrim_placing_weight(const Scene *scene, HeldCue held);
void scrim_scene_apply_placing(Scene *scene, Evaluation *evaluation, HeldCue held,
                               ObjectState *state);
/// Whether nothing is left of the lower of two, once the upper has started.
bool scrim_placing_hides(const Scene *scene, const Cue *upper, const Cue *lower);

// evaluate.c

/// Of an object that exists.
const ObjectState *scrim_scene_object(Scene *scene, int object);
/// The same, but only its values and its parent are right. It solves no look or reach.
const ObjectState *scrim_scene_values(Scene *scene, int object);
/// Works those out afresh, into a state that has the object's cues.
void scrim_scene_evaluate(Scene *scene, Evaluation *evaluation, ObjectState *state);
/// Where an object is, with these values and its parent at this place.
ScrimPlace scrim_object_place(const Object *record, ScrimPlace parent, const ObjectValues *values);
/// One that has been removed stays where it last was.
ScrimPlace scrim_scene_place(Scene *scene, ScrimHandle handle);
/// The nearest actor that it hangs from, or -1.
int scrim_scene_actor_above(Scene *scene, int object);

/// Whether a move is too large to be motion. What rides on a giant's bones is allowed more.
bool scrim_scene_is_jump(Scene *scene, const ObjectState *state, ScrimPlace before);
/// Whether it got here by a jump. The guess needs scrim_scene_remember on the tick before.
bool scrim_scene_teleported(Scene *scene, int object);
void scrim_scene_remember(Scene *scene, int object);

#endif
