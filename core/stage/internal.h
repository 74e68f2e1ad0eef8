/// The parts of a stage, and what its files share.
#ifndef SCRIM_STAGE_INTERNAL_H
#define SCRIM_STAGE_INTERNAL_H

#include "camera/crew.h"
#include "choices.h"
#include "make_cloth.h"
#include "sequence/run.h"
#include "sets/statics.h"
#include "solver.h"

typedef struct Playback {
    Run *run;
    int first_cue; ///< None before this one is its own.
    bool is_paused, is_stopped;
} Playback;

/// A jump that is under way.
typedef struct Jump {
    int playback;
    bool is_back;
    int first_cue; ///< That it has started.
    int rounds;    ///< Of loops, that it has passed.
    double scale; ///< The `time_scale` at the moment that it is passing, or -1 until that is known.
} Jump;

/// An `affects`, whose targets the script may yet make on this tick.
typedef struct Aim {
    const ScrimData *affects;
    ScrimSource source;
} Aim;

/// What only the first visit to a tick needs. It never goes back, so no checkpoint holds it.
typedef struct Director {
    SCRIM_ARRAY(Playback) playbacks;
    Numbers running;        ///< Playbacks, in the order of playing.
    Numbers unbound;        ///< Cues that name something which may yet be made on this tick.
    Numbers lighting_stack; ///< Cues.
    Numbers reparented;     ///< Objects to which a cue has given a parent.
    Numbers placings;       ///< The moves and attaches that started on this tick.
    int settled_count;      ///< Of those.
    SCRIM_ARRAY(Aim) aims;
    Jump *jump;       ///< Or NULL.
    bool scales_time; ///< A cue has set `time_scale`.
    int taken_events;
    uint64_t updated_stamp; ///< The scene's, when the triggers were last updated.
    bool has_looked_again;  ///< They have had this tick's second update.
} Director;

struct ScrimStage {
    ScrimStageOptions options;
    Journal journal;
    Checkpoints scene_checkpoints;
    Scene scene; ///< At the playhead.
    Solver solver;
    Director director;
    Choices choices;
    Baked baked;
    Hindsight *hindsight;     ///< Made for the first shot that needs it.
    Mirror queries, triggers; ///< Each has a world only once there is need of it.
    bool is_directing;
    int visited;         ///< The last tick that the script has completed.
    int end;             ///< The tick on which all had ended, or SCRIM_NEVER if that is not known.
    ScrimSource waiting; ///< Where the script waited on the last visited tick.
    ScrimError failure;  ///< Of the tick after that, if it has a code.
    ObjectValues bone_values;
    SetCache sets;
    int described_tick;
    ScrimPlace described_camera;
};

// stage.c

/// Adds a command for this tick to the journal, and applies it.
bool scrim_stage_record(ScrimStage *stage, CommandType type, int subject, int fade,
                        ScrimError *error);
/// Fails unless the script is running and the journal has room.
bool scrim_stage_may_change(const ScrimStage *stage, ScrimError *error);
/// The part of this cloth as the playhead sees it, or NULL.
Part *scrim_stage_part(ScrimStage *stage, int object, ScrimError *error);
/// Before all parts are read, solves them side by side, which is quicker than one by one.
bool scrim_stage_solve_all(ScrimStage *stage, ScrimError *error);

// resolve.c

/// What "mira/hair" means if it could be several things. After a part comes a mesh.
typedef enum Prefer { PREFER_BONE, PREFER_MESH, PREFER_PART } Prefer;

/// Finds the object or bone of this name, or else the last that had it. `error` may be NULL.
bool scrim_resolve(const Scene *scene, const char *name, Prefer prefer, ScrimHandle *handle,
                   ScrimError *error);

// bind.c

/// Starts a cue on this tick, or as soon on this tick as the things that it names exist. `fields`
/// are those of a `:set`. `number` gets the cue's.
bool scrim_stage_start_cue(ScrimStage *stage, Cue cue, const ScrimData *fields, int *number,
                           ScrimError *error);
/// Tries the unbound cues again. On the last try of a tick, a missing name is an error.
bool scrim_stage_bind_waiting(ScrimStage *stage, bool is_last_try, ScrimError *error);
bool scrim_stage_release_cue(ScrimStage *stage, int number, int fade, ScrimError *error);

// bind_acting.c and placing.c

/// Fails with "target must be <wanted>", and what it is.
bool scrim_stage_refuse_target(const ScrimStage *stage, const Cue *cue, const char *wanted,
                               ScrimError *error);
bool scrim_stage_bind_expression(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                                 ScrimError *error);
bool scrim_stage_bind_look(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error);
bool scrim_stage_bind_reach(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                            ScrimError *error);
bool scrim_stage_bind_placing(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                              ScrimError *error);
/// Lets the moves and attaches that have just started see where things are. The last call of a tick
/// does so again for all of that tick's, since the script may have changed what they saw.
void scrim_stage_settle_placings(ScrimStage *stage, bool is_last);
/// Spares a playback's that second look, since a jump is leaving their moment.
void scrim_stage_keep_placings(ScrimStage *stage, int playback);

// playback.c

/// Starts the clips that are due on this tick.
bool scrim_stage_start_clips(ScrimStage *stage, ScrimError *error);
/// Forgets the playbacks that have ended. Gives one that the cutscene must wait for, or NULL.
bool scrim_stage_retire_playbacks(ScrimStage *stage, const Run **awaited, ScrimError *error);
/// A playback that loops ends with the script.
void scrim_stage_end_loops(ScrimStage *stage);
/// From this tick its clock shows this time, and gains `rate` on each.
bool scrim_playback_set_clock(ScrimStage *stage, int number, double time, double rate,
                              ScrimError *error);
/// Releases its cues, and gives it a new clock that runs from 0.
bool scrim_playback_rewind(ScrimStage *stage, int number, ScrimError *error);
/// Stops it after an error, which the script may catch, and must then not have half a timeline.
void scrim_playback_abandon(ScrimStage *stage, int number);

// run.c

/// A cue's own time from this tick to the next, where its first step runs from its very start and
/// its last to its very end. So a sum over them loses nothing where those lie between two ticks.
CueStep scrim_stage_whole_step(const ScrimStage *stage, const Cue *cue);
/// For `bind`: makes a cue's timeline last until the cue has run for this long, unless the cue or
/// the timeline has a duration of its own.
void scrim_stage_prolong(ScrimStage *stage, const Cue *cue, double seconds);
/// The same, and it also gives the cue that duration.
void scrim_stage_give_duration(ScrimStage *stage, Cue *cue, double seconds);

// time_scale.c

bool scrim_stage_pace_cue(ScrimStage *stage, Cue *cue, ScrimError *error);
/// At the end of a tick's first visit, sets the pace from there to the next.
bool scrim_stage_scale_time(ScrimStage *stage, ScrimError *error);
/// What a jump passes over is slowed by its own timeline alone, until it lands.
bool scrim_stage_pace_jump(ScrimStage *stage, ScrimError *error);
bool scrim_stage_pace_landing(ScrimStage *stage, int playback, ScrimError *error);

// direct.c

/// Reads the options of a directing call, after checking that the script may make it.
bool scrim_stage_read_options(ScrimStage *stage, const ScrimKind *kind, const ScrimData *options,
                              ScrimSource source, ClipValues *values, ScrimError *error);
/// Fails if the cues have made an object its own ancestor.
bool scrim_stage_check_parents(ScrimStage *stage, ScrimError *error);

// collide.c

/// Checks the layers among an object's settings, and readies the worlds that they call for.
bool scrim_stage_note_collision(ScrimStage *stage, ScrimObjectKind kind, ScrimSettings settings,
                                ScrimError *error);
/// The first update of a tick.
bool scrim_stage_start_triggers(ScrimStage *stage, ScrimError *error);

// describe.c and describe_cloth.c

/// Gives the draw this many joints of the frame's to fill, or NULL.
ScrimAffine *scrim_describe_joints(ScrimFrame *frame, ScrimDraw *draw, int count);
bool scrim_describe_cloth(ScrimStage *stage, ScrimFrame *frame, ScrimDraw draw, int object,
                          ScrimError *error);
/// Once the draws that a cloth moves are in the frame, parts their meshes at its tears.
bool scrim_describe_tears(ScrimStage *stage, ScrimFrame *frame, int object, ScrimError *error);

// lighting.c

/// Fills the frame's environment, lights and post effects. Its camera must be there.
bool scrim_describe_lights(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);
/// The frame's entry for the actor that this object is or hangs from, or -1.
int scrim_describe_lighting_of(Scene *scene, const ScrimFrame *frame, int object);

#endif
