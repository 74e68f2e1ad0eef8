/// A stage: objects, the timelines that move them, their cloth, and a playhead that can go
/// anywhere.
///
/// A script runs once for each tick, on the first visit, and every change that it makes goes into a
/// journal. All else is worked out from the journal when it is read, so a tick has one state
/// however the playhead got there. One thread at a time may use a stage.
#ifndef SCRIM_STAGE_H
#define SCRIM_STAGE_H

#include <scrim/frame.h>
#include <scrim/stage/colliders.h>

/// A cutscene that has not ended after an hour is taken to be endless.
enum { SCRIM_LONGEST_CUTSCENE = 3600 * SCRIM_TICKS_PER_SECOND };

typedef struct ScrimStage ScrimStage;

/// An object, or a bone of one. A stage never gives an object's number to another.
typedef struct ScrimHandle {
    int object; ///< 0 is the stage itself, and -1 is nothing.
    int bone;   ///< A node of its model, or -1.
} ScrimHandle;

#define SCRIM_HANDLE_NONE ((ScrimHandle){-1, -1})

typedef struct ScrimScript {
    /// Runs the script's share of the current tick. If it has more to do on a later one, it fills
    /// `waiting` with a line of the author's at which it waits.
    bool (*run)(void *context, ScrimSource *waiting, ScrimError *error);
    void *context;
} ScrimScript;

/// Asked before each tick of cloth is solved, on the way to the tick `wanted`. If it says no, the
/// call that needed the cloth fails with SCRIM_ERROR_GIVEN_UP, and what was solved is kept.
typedef struct ScrimPatience {
    bool (*goes_on)(void *context, int tick, int wanted); ///< Or NULL.
    void *context;
} ScrimPatience;

/// The assets and the jobs must outlast the stage.
typedef struct ScrimStageOptions {
    ScrimScript script;
    ScrimAssets *assets;
    ScrimJobs *jobs;          ///< Or NULL.
    bool history;             ///< Without it there are no checkpoints, and no seeking back.
    size_t checkpoint_budget; ///< Bytes.
    ScrimPatience patience;
    const char *script_path; ///< Or NULL. A bake is looked for beside it. It is borrowed.
    bool ignores_bake;
} ScrimStageOptions;

typedef struct ScrimEvent {
    int tick;
    const char *name;
    const ScrimData *data; ///< Or NULL.
} ScrimEvent;

typedef struct ScrimStageStats {
    int64_t cloth_ticks;  ///< All that were solved, counted once a tick, without warm-up.
    double cloth_seconds; ///< That solving has taken, by the clock.
    size_t checkpoint_bytes;
} ScrimStageStats;

/// The script first runs when the playhead first moves, which should be to tick 0.
ScrimStage *scrim_stage_create(const ScrimStageOptions *options, ScrimError *error);
void scrim_stage_destroy(ScrimStage *stage);

/// Before a new stage first moves, gives it an old one's cloth checkpoints and its stats. It uses
/// those whose causes turn out to be its own. The two share them, so either may be destroyed
/// first, but they must then be used from one thread at a time.
bool scrim_stage_inherit(ScrimStage *stage, ScrimStage *old, ScrimError *error);

/// Solves all cloth toward a tick by at most `most_ticks`, and says which tick that reached. The
/// script runs ahead if it must, but not past a choice that a viewer has yet to make. The playhead
/// stays, and without history nothing is solved past it.
bool scrim_stage_solve(ScrimStage *stage, int tick, int most_ticks, int *reached,
                       ScrimError *error);
/// The last tick up to which all cloth is solved, so that a seek there is quick; or -1. With no
/// cloth it is the last that the script has reached, or SCRIM_NEVER once that has ended.
int scrim_stage_solved(ScrimStage *stage);

// Moving the playhead, which the script itself may not do. If the script fails on the way, the
// playhead stops on the tick before, and every later attempt to pass that tick gives the same
// error.

bool scrim_stage_seek(ScrimStage *stage, int tick, ScrimError *error);
/// Goes to where a marker of this name is first reached.
bool scrim_stage_seek_marker(ScrimStage *stage, const char *name, ScrimError *error);
/// Runs ahead to find when the script and its timelines have ended. The playhead stays. It
/// is SCRIM_NEVER while a viewer has yet to choose.
bool scrim_stage_duration(ScrimStage *stage, int *ticks, ScrimError *error);
/// Goes on by one tick, unless they have ended, which it then says.
bool scrim_stage_advance(ScrimStage *stage, bool *ended, ScrimError *error);

// Changing the stage, which only the script may do. `fields` and `options` are tables or nil. A
// call that is refused changes nothing, and its error starts with the place at fault.

/// `wearer` is the actor of a garment. `made` gets the object's number.
bool scrim_stage_make(ScrimStage *stage, ScrimObjectKind kind, const char *name, int wearer,
                      const ScrimData *fields, ScrimSource source, int *made, ScrimError *error);
/// Makes one static prop that is many copies. Its fields are a prop's and SCRIM_SCATTER_OPTIONS.
bool scrim_stage_scatter(ScrimStage *stage, const char *name, const ScrimData *fields,
                         ScrimSource source, int *made, ScrimError *error);
/// Removes its descendants too, and releases their clips.
bool scrim_stage_remove(ScrimStage *stage, int object, ScrimSource source, ScrimError *error);
/// Counts as a `set` clip that starts on this tick.
bool scrim_stage_set(ScrimStage *stage, ScrimHandle target, const ScrimData *fields,
                     ScrimSource source, ScrimError *error);
/// The timeline must outlast the stage. `playback` gets a number for the calls below.
bool scrim_stage_play(ScrimStage *stage, const ScrimTimeline *timeline, const ScrimData *options,
                      ScrimSource source, int *playback, ScrimError *error);
bool scrim_stage_stop(ScrimStage *stage, int playback, const ScrimData *options, ScrimSource source,
                      ScrimError *error);
bool scrim_stage_pause(ScrimStage *stage, int playback, bool is_paused, ScrimSource source,
                       ScrimError *error);
/// To a marker, or else to a time in seconds. `steps` gets a measure of the work that it took. If a
/// clip on the way is refused, the playback is stopped.
bool scrim_stage_jump(ScrimStage *stage, int playback, ScrimNamedNumber moment, ScrimSource source,
                      int *steps, ScrimError *error);
/// True until it ends or is stopped, even in a pause.
bool scrim_stage_is_playing(const ScrimStage *stage, int playback);
/// The preset is the field `preset` of the options.
bool scrim_stage_push_lighting(ScrimStage *stage, const ScrimData *options, ScrimSource source,
                               ScrimError *error);
bool scrim_stage_pop_lighting(ScrimStage *stage, const ScrimData *options, ScrimSource source,
                              ScrimError *error);
/// Gives each event once, in order, as soon as it has fired. False if there is none to give.
bool scrim_stage_take_event(ScrimStage *stage, ScrimEvent *event);
/// The same for triggers, whose tags are objects' numbers.
bool scrim_stage_take_trigger(ScrimStage *stage, ScrimTriggerEvent *event, bool *is_taken,
                              ScrimError *error);
/// For when the script has nothing left to do on this tick: lets the triggers see what it changed.
bool scrim_stage_settle_triggers(ScrimStage *stage, bool *has_fired, ScrimError *error);
/// Fails unless the script is running.
bool scrim_stage_check_directing(const ScrimStage *stage, ScrimSource source, ScrimError *error);

// Reading the stage at the playhead. The script sees this tick's poses and the last tick's cloth.

int scrim_stage_tick(const ScrimStage *stage);
ScrimStageStats scrim_stage_stats(const ScrimStage *stage);

/// The object of this name that exists now, or -1.
int scrim_stage_find(const ScrimStage *stage, const char *name);
/// The same, or else the last that had the name. It is an error if none has.
bool scrim_stage_find_object(const ScrimStage *stage, const char *name, int *object,
                             ScrimError *error);
/// The same for a name that may go on to a bone or a part, as "mira/head" does.
bool scrim_stage_find_handle(const ScrimStage *stage, const char *name, ScrimHandle *handle,
                             ScrimError *error);
/// A bone, by its humanoid name or its node's.
bool scrim_stage_find_bone(const ScrimStage *stage, int object, const char *name, ScrimHandle *bone,
                           ScrimError *error);
/// A node that carries a mesh, by its name or the mesh's.
bool scrim_stage_find_mesh(const ScrimStage *stage, int object, const char *name, ScrimHandle *mesh,
                           ScrimError *error);
/// The first garment of this actor whose number is above `after`, or -1.
int scrim_stage_next_part(const ScrimStage *stage, int actor, int after);
bool scrim_stage_exists(const ScrimStage *stage, int object);
/// Fails, and says why, unless it exists.
bool scrim_stage_check_exists(const ScrimStage *stage, int object, ScrimError *error);
ScrimObjectKind scrim_stage_kind(const ScrimStage *stage, ScrimHandle handle);
/// An object's name, or a bone's in its file.
const char *scrim_stage_name(const ScrimStage *stage, ScrimHandle handle);

// These are for an object that exists.

ScrimPlace scrim_stage_place(ScrimStage *stage, ScrimHandle handle);
/// The struct that its kind's table describes. It lasts until the next call on the stage.
const void *scrim_stage_values(ScrimStage *stage, ScrimHandle handle);
/// The corners around the posed vertices of an actor or a prop. False if it has none.
bool scrim_stage_bounds(ScrimStage *stage, int object, ScrimDouble3 *low, ScrimDouble3 *high);

/// Of its model, which is what finding its bounds costs.
int64_t scrim_stage_vertex_count(const ScrimStage *stage, int object);
/// Whether it is that object, or hangs from it; or hangs from that bone or one below it.
bool scrim_stage_descends(ScrimStage *stage, int object, ScrimHandle ancestor);
/// Of a collider, or of a prop that collides.
bool scrim_stage_solid(ScrimStage *stage, int object, ScrimSolid *solid, ScrimError *error);

/// The colliders as they are now, until the next call on the stage. Tags are objects' numbers.
const ScrimWorld *scrim_stage_world(ScrimStage *stage, ScrimError *error);
ScrimAssets *scrim_stage_assets(const ScrimStage *stage);

/// The rest shape of a cloth or a garment.
const ScrimClothShape *scrim_stage_cloth_shape(const ScrimStage *stage, int object);
/// Solves it up to now, if that is still to do, and gives it until the playhead moves. Cloth that
/// is hidden or has yet to take its first pose lies in its rest shape.
const ScrimCloth *scrim_stage_cloth(ScrimStage *stage, int object, ScrimError *error);
/// Between that cloth, just after it is given, and all that it meets.
int scrim_stage_cloth_crossings(ScrimStage *stage, int object);

bool scrim_stage_point(ScrimStage *stage, ScrimNamedVector point, ScrimDouble3 *position,
                       ScrimError *error);

/// The events up to the playhead, in order.
int scrim_stage_event_count(const ScrimStage *stage);
ScrimEvent scrim_stage_event(const ScrimStage *stage, int index);

typedef struct ScrimActiveClip {
    const ScrimClip *clip;
    int start;
    int order; ///< It lies over those of a lower order.
    double weight;
    /// Its values are these settings of this table, at this time of its own. A `set` has its
    /// target's table.
    const ScrimProperty *table;
    ScrimSettings settings;
    double seconds;
} ScrimActiveClip;

typedef SCRIM_ARRAY(ScrimActiveClip) ScrimActiveClips;

/// Fills an empty list with the timelines' clips that apply now, in order.
bool scrim_stage_active(const ScrimStage *stage, ScrimActiveClips *clips, ScrimError *error);

/// Digests every transform and the cloth's state.
bool scrim_stage_hash(ScrimStage *stage, uint64_t *digest, ScrimError *error);

/// Replaces what the frame holds. Its meshes last as long as the stage. Cuts and teleports are
/// marked if the tick before was the last to be described.
bool scrim_stage_describe(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);
/// Gives the frame lines that show the cloth's bones, links, colliders, contacts and wind.
bool scrim_stage_sketch(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);

#endif
