/// What the files behind host.h share.
#ifndef SCRIM_HOST_CUTSCENE_H
#define SCRIM_HOST_CUTSCENE_H

#include "film.h"

#include <scrim/host.h>
#include <scrim/lua/stage.h>

struct ScrimCutscene {
    lua_State *lua; ///< Its own, or NULL if its script is a function of the caller's.
    ScrimStage *stage;
    ScrimAssets *assets;
    ScrimJobs *jobs;
    ScrimRenderer *renderer; ///< Made for the first scrim_cutscene_render.
    Film film;
    ScrimArena arena;
    SCRIM_ARRAY(const char *) event_data; ///< As text, for each event that the playhead has passed.
};

// cutscene.c

/// A cutscene with no stage yet.
ScrimCutscene *scrim_cutscene_create(const ScrimCutsceneOptions *options, ScrimError *error);

/// Pops a function, and makes the cutscene's stage, which that function directs through the Lua
/// stage beneath it. May raise.
void scrim_cutscene_direct(ScrimCutscene *cutscene, lua_State *lua,
                           const ScrimCutsceneOptions *options);

// film.c

void scrim_film_free(Film *film);
/// As scrim_cutscene_render, with a renderer that is made if it is NULL.
bool scrim_film_draw(ScrimCutscene *cutscene, ScrimRenderer **renderer, double seconds,
                     const ScrimRenderOptions *options, ScrimPicture *picture, ScrimError *error);

// binding.c

/// Gives a state's stages `render` and `stats`. May raise.
void scrim_host_add_methods(lua_State *lua);

#endif
