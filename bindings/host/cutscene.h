/// What the files behind host.h share.
#ifndef SCRIM_HOST_CUTSCENE_H
#define SCRIM_HOST_CUTSCENE_H

#include "film.h"
#include "follower.h"

#include <scrim/host.h>
#include <scrim/lua/stage.h>

/// With the stage and its assets, what one run of the script has, and a reload replaces.
typedef struct Take {
    lua_State *lua; ///< Its own, or NULL if its script is a function of the caller's.
    ScrimLuaStage *home;
    ScrimArena arena;
    SCRIM_ARRAY(const char *) event_data; ///< As text, for each event that the playhead has passed.
    const ScrimChoice *choices;
    int choice_count;
    bool choices_are_viewers; ///< They came with a reload, and not with the open.
} Take;

struct ScrimCutscene {
    ScrimStage *stage;
    ScrimAssets *assets;
    Take take;
    char *path;                   ///< Of its script, or NULL.
    ScrimCutsceneOptions options; ///< But for the choices, which are the take's.
    ScrimFileList files;
    Follower follower;
    ScrimJobs *jobs;
    ScrimRenderer *renderer; ///< Made for the first scrim_cutscene_render.
    Film film;
};

// cutscene.c

/// A cutscene with no stage yet.
ScrimCutscene *scrim_cutscene_create(const ScrimCutsceneOptions *options, ScrimError *error);

bool scrim_cutscene_keep_choices(ScrimCutscene *cutscene, const ScrimChoice *choices, int count,
                                 ScrimError *error);

/// Pops a function, and makes the cutscene's stage, which that function directs through the Lua
/// stage beneath it. `heir` is as below. May raise.
void scrim_cutscene_direct(ScrimCutscene *cutscene, lua_State *lua, ScrimCutscene *heir);

/// Runs the script's file in a new Lua state, and makes a stage that has yet to move. `heir` is the
/// cutscene that will keep them, which may be this one.
bool scrim_cutscene_load(ScrimCutscene *cutscene, ScrimCutscene *heir, ScrimError *error);

/// Frees the take, the stage and the assets.
void scrim_cutscene_drop_take(ScrimCutscene *cutscene);

// film.c

void scrim_film_free(Film *film);
/// Lets go of all that came from the stage, which is about to be replaced.
void scrim_film_forget(Film *film);
/// As scrim_cutscene_render, with a renderer that is made if it is NULL.
bool scrim_film_draw(ScrimCutscene *cutscene, ScrimRenderer **renderer, double seconds,
                     const ScrimRenderOptions *options, const ScrimOptimisations *features,
                     ScrimPicture *picture, ScrimError *error);

// baking.c

/// Gives a state's stages `bake` and `bake_status`. May raise.
void scrim_host_add_baking(lua_State *lua);

// binding.c

/// Gives a state's stages `render`, `stats` and `reload`. May raise.
void scrim_host_add_methods(lua_State *lua);

#endif
