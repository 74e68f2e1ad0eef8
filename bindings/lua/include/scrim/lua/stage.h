/// The stage as Lua sees it, and the script that directs it. All of these may raise a Lua error.
#ifndef SCRIM_LUA_STAGE_H
#define SCRIM_LUA_STAGE_H

#include <scrim/lua/values.h>
#include <scrim/stage.h>

/// What a Lua stage holds. Whoever pushes one fills in the first three.
typedef struct ScrimLuaStage {
    ScrimStage *stage;
    void *owner;
    void (*release)(void *owner); ///< Called when Lua collects it; or NULL.
    lua_State *thread;            ///< On which its script is resumed.
    int reload_count;
} ScrimLuaStage;

ScrimLuaStage *scrim_lua_push_stage(lua_State *lua);

/// The stage at index 1, which this method was called on.
ScrimLuaStage *scrim_lua_check_stage(lua_State *lua, const char *method);

/// After a reload, gives the Lua stage at index 1 its new stage. Its objects follow by their names.
void scrim_lua_replace_stage(lua_State *lua, ScrimStage *stage);

/// Gives every stage of this state more methods.
void scrim_lua_add_stage_methods(lua_State *lua, const luaL_Reg *methods);

/// Pops a function. Gives the script that runs it on the stage beneath it, for as long as Lua keeps
/// that stage.
ScrimScript scrim_lua_direct(lua_State *lua);

/// What an author wrote at this index. Objects become their names, and `what` names it in an
/// error. It lasts until the next call of this function, and no longer than the value.
const ScrimData *scrim_lua_to_data(lua_State *lua, int index, const char *what);

#endif
