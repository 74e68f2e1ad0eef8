// Baking from C, and `stage:bake` for tests.
#include "cutscene.h"

#include <scrim/host/baking.h>

typedef struct BakeCall {
    int quality;
    bool save;
} BakeCall;

static const ScrimProperty BAKE_OPTIONS[] = {
    SCRIM_PROPERTY(BakeCall, quality, CHOICE, "Trades time for less noise.",
                   .choices = SCRIM_QUALITY_NAMES, .initial = {SCRIM_BAKE_GOOD}),
    SCRIM_PROPERTY(BakeCall, save, BOOLEAN, "Also writes the stage's file."),
    {0},
};

bool scrim_cutscene_bake(ScrimCutscene *cutscene, const ScrimBakeOptions *options, const char *path,
                         ScrimError *error) {
    int playhead = scrim_stage_tick(cutscene->stage);
    if (!scrim_cutscene_seek(cutscene, 0, error)) {
        return false;
    }
    bool is_baked = scrim_stage_bake(cutscene->stage, options, path, error);
    scrim_film_forget(&cutscene->film);
    ScrimError later_error;
    return scrim_cutscene_seek(cutscene, playhead, is_baked ? error : &later_error) && is_baked;
}

static ScrimCutscene *check_outside(lua_State *lua, const char *method) {
    ScrimCutscene *cutscene = scrim_lua_check_stage(lua, method)->owner;
    ScrimError error;
    if (scrim_stage_check_directing(cutscene->stage, (ScrimSource){0}, &error)) {
        scrim_lua_fail(lua, "a script cannot call stage:%s; a test can, after scrim.open", method);
    }
    return cutscene;
}

static int stage_bake(lua_State *lua) {
    ScrimCutscene *cutscene = check_outside(lua, "bake");
    const ScrimData *fields = scrim_lua_to_data(lua, 2, "bake");
    const char *path = scrim_stage_bake_path(cutscene->stage);
    ScrimArena scratch = {0};
    ScrimError error;
    BakeCall call;
    bool is_well = scrim_settings_fill(fields, BAKE_OPTIONS, NULL, &scratch, &call, &error) &&
                   (path || !call.save ||
                    SCRIM_FAIL(&error, SCRIM_ERROR_STATE,
                               "a stage from a function has no file to save to; set bake.file")) &&
                   scrim_cutscene_bake(
                       cutscene, &(ScrimBakeOptions){.quality = (ScrimBakeQuality)call.quality},
                       call.save ? path : NULL, &error);
    scrim_arena_free(&scratch);
    if (!is_well) {
        scrim_error_prefix(&error, "bake: ");
        scrim_lua_raise_here(lua, &error);
    }
    return 0;
}

static int stage_bake_status(lua_State *lua) {
    static const char *const NAMES[] = {
        [SCRIM_BAKE_NONE] = "none", [SCRIM_BAKE_FRESH] = "fresh", [SCRIM_BAKE_STALE] = "stale"};
    lua_pushstring(lua, NAMES[scrim_stage_bake_status(check_outside(lua, "bake_status")->stage)]);
    return 1;
}

void scrim_host_add_baking(lua_State *lua) {
    static const luaL_Reg METHODS[] = {
        {"bake", stage_bake}, {"bake_status", stage_bake_status}, {NULL, NULL}};
    scrim_lua_add_stage_methods(lua, METHODS);
}
