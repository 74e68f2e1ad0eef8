/// A running cutscene: its script, its stage and its assets. This is what a game embeds.
#ifndef SCRIM_HOST_H
#define SCRIM_HOST_H

#include <scrim/render.h>
#include <scrim/stage/questions.h>

/// Follows an open or a reload. A zeroed one does nothing.
typedef struct ScrimProgress {
    /// Called on the loading thread for each tick, and often within a slow one, so it must be quick
    /// and must not use the cutscene. `tick` is the script's, or that of cloth which the script
    /// waits for. It gives false to give up, and the call then fails with SCRIM_ERROR_GIVEN_UP.
    bool (*report)(void *context, int tick, int wanted);
    void *context;
} ScrimProgress;

typedef struct ScrimCutsceneOptions {
    const ScrimChoice *choices;
    int choice_count;
    bool viewer;              ///< Past the choices, a question waits for scrim_stage_answer.
    int threads;              ///< 0 for one on each processor.
    bool history;             ///< Without it there are no checkpoints, and no seeking back.
    size_t checkpoint_budget; ///< Bytes.
    bool ignores_bake;        ///< Its file is not read, as before it is baked again.
    ScrimReporter output;     ///< Gets what the script prints, a line at a time.
    ScrimReporter warnings;
    ScrimProgress progress; ///< Of scrim_cutscene_open alone.
} ScrimCutsceneOptions;

typedef struct ScrimCutsceneEvent {
    int tick;
    const char *name;
    const char *data; ///< As Lua source on one line, or NULL if it has none.
} ScrimCutsceneEvent;

typedef struct ScrimCutscene ScrimCutscene;

ScrimCutsceneOptions scrim_cutscene_options_default(void);

/// Loads a script and runs its first tick. A script's error is returned by the call that reaches
/// it, and starts with the author's file and line.
ScrimCutscene *scrim_cutscene_open(const char *path, const ScrimCutsceneOptions *options,
                                   ScrimError *error);
void scrim_cutscene_close(ScrimCutscene *cutscene);

/// For reading objects and cloth with <scrim/stage.h>, and for reading and answering questions.
/// Move its playhead only with the calls below.
struct ScrimStage *scrim_cutscene_stage(ScrimCutscene *cutscene);

bool scrim_cutscene_seek(ScrimCutscene *cutscene, int tick, ScrimError *error);

/// The tick on which the script and its timelines have ended, found by running ahead. The playhead
/// stays. It is SCRIM_NEVER while a viewer has yet to choose, and an error if they have not ended
/// after an hour.
bool scrim_cutscene_duration(ScrimCutscene *cutscene, int *ticks, ScrimError *error);

/// Moves the playhead on by one tick unless the script and its timelines have ended, which it
/// then says in `ended`. With no viewer, it is an error to be asked to go past an hour.
bool scrim_cutscene_advance(ScrimCutscene *cutscene, bool *ended, ScrimError *error);

/// Goes to the end, or only as far as a question that waits for the viewer.
bool scrim_cutscene_skip(ScrimCutscene *cutscene, ScrimError *error);

/// Digests every transform and the cloth's state at the playhead, as 16 hexadecimal digits.
bool scrim_cutscene_hash(ScrimCutscene *cutscene, char digits[17], ScrimError *error);

/// The events up to the playhead, in order. An event's text lasts until the next reload.
int scrim_cutscene_event_count(const ScrimCutscene *cutscene);
ScrimCutsceneEvent scrim_cutscene_event(const ScrimCutscene *cutscene, int index);

/// What there is to draw at this time, which may lie between two ticks; or NULL. It moves the
/// playhead there, and lasts until the next frame, picture or reload.
const ScrimFrame *scrim_cutscene_frame(ScrimCutscene *cutscene, double seconds, ScrimError *error);

/// The same, for a renderer of the caller's own. The options get the frame's past, as far as they
/// need it, and the stage's choice of optimisations.
const ScrimFrame *scrim_cutscene_shoot(ScrimCutscene *cutscene, double seconds,
                                       ScrimRenderOptions *options, ScrimError *error);

/// Draws the cutscene at this time, which may lie between two ticks, and moves the playhead there.
/// The shutter closes at that time, so the script runs no further for the sake of motion blur.
bool scrim_cutscene_render(ScrimCutscene *cutscene, double seconds,
                           const ScrimRenderOptions *options, ScrimPicture *picture,
                           ScrimError *error);

/// Adds `scrim.open` to a trusted Lua state, with these options as its defaults. What they point
/// to must outlast the state.
struct lua_State;
bool scrim_host_bind(struct lua_State *lua, const ScrimCutsceneOptions *defaults,
                     ScrimError *error);

#endif
