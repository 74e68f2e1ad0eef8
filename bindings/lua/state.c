// Opening and closing a state, and the protected way into it.
#include "internal.h"

#include <lualib.h>
#include <string.h>

static const char STATE_KEY[] = "scrim.state", XPCALL_KEY[] = "scrim.xpcall",
                  HANDLER_KEY[] = "scrim.handler";

State *scrim_lua_state(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, STATE_KEY);
    State *state = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return state;
}

void scrim_lua_push_registry_table(lua_State *lua, const char *name, const char *mode) {
    if (luaL_newmetatable(lua, name) && mode) {
        lua_createtable(lua, 0, 1);
        lua_pushstring(lua, mode);
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
    }
}

/// Runs before the stack is unwound, when it may be all but full, so it only takes a note.
static int note_place(lua_State *lua) {
    scrim_lua_state(lua)->thrown = scrim_lua_caller(lua);
    return 1;
}

bool scrim_lua_call_caught(lua_State *lua, int argument_count) {
    int function = lua_gettop(lua) - argument_count;
    // Lua's own xpcall, since only that tells LuaJIT that an error has left the hook.
    lua_getfield(lua, LUA_REGISTRYINDEX, XPCALL_KEY);
    lua_insert(lua, function);
    lua_getfield(lua, LUA_REGISTRYINDEX, HANDLER_KEY);
    lua_insert(lua, function + 2);
    lua_call(lua, argument_count + 2, 2);
    bool succeeded = lua_toboolean(lua, function);
    lua_remove(lua, function);
    return succeeded;
}

bool scrim_lua_try(lua_State *lua, int argument_count) {
    State *state = scrim_lua_state(lua);
    state->thrown = (ScrimSource){0};
    bool succeeded = scrim_lua_call_caught(lua, argument_count);
    if (!succeeded) {
        // A stack that has overflowed may leave no room to run note_place.
        ScrimSource place = state->thrown.file ? state->thrown : state->usage.deep_place;
        scrim_lua_explain(lua, place.file ? place : scrim_lua_caller(lua));
    }
    return succeeded;
}

typedef struct Call {
    lua_CFunction function;
    void *context;
} Call;

static int make_call(lua_State *lua) {
    const Call *call = lua_touserdata(lua, 1);
    lua_pushcfunction(lua, call->function);
    lua_pushlightuserdata(lua, call->context);
    return scrim_lua_try(lua, 1) ? 0 : lua_error(lua);
}

/// Pops the message of a failed call into `error`.
static void take_error(lua_State *lua, const State *state, ScrimError *error) {
    const char *message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error";
    bool is_from_c = state->raised.code && strstr(message, state->raised.message);
    scrim_error_set(error, is_from_c ? state->raised.code : SCRIM_ERROR_SCRIPT, "%s", message);
    lua_pop(lua, 1);
}

bool scrim_lua_protect(lua_State *lua, lua_CFunction function, void *context, ScrimError *error) {
    State *state = scrim_lua_state(lua);
    if (state->protect_depth++ == 0 && state->is_guarded) {
        scrim_lua_renew_budget(state);
    }
    int status = lua_cpcall(lua, make_call, &(Call){function, context});
    state->protect_depth--;
    if (status != 0) {
        take_error(lua, state, error);
    }
    // A passed limit fails the call even if the script caught its error.
    if (state->stop.code) {
        *error = state->stop;
        return false;
    }
    return status == 0;
}

static int set_up(lua_State *lua) {
    State *state = lua_touserdata(lua, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, STATE_KEY);
    luaL_openlibs(lua);
    lua_getglobal(lua, "xpcall");
    lua_setfield(lua, LUA_REGISTRYINDEX, XPCALL_KEY);
    lua_pushcfunction(lua, note_place);
    lua_setfield(lua, LUA_REGISTRYINDEX, HANDLER_KEY);
    scrim_lua_open_require(lua);
    if (state->is_guarded) {
        scrim_lua_open_sandbox(lua);
    }
    scrim_lua_copy_globals(lua);
    scrim_lua_open_module(lua);
    if (state->is_guarded) {
        scrim_lua_arm_limits(state);
    }
    return 0;
}

static void destroy(State *state) {
    if (state->main) {
        lua_close(state->main);
    }
    scrim_free(state->files.items);
    scrim_free(state->active.items);
    scrim_arena_free(&state->arena);
    scrim_arena_free(&state->scratch);
    scrim_arena_free(&state->data);
    scrim_free(state);
}

lua_State *scrim_lua_open(ScrimLuaTrust trust, ScrimReporter output, ScrimError *error) {
    State *state = scrim_allocate(1, sizeof *state);
    if (!state) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    state->is_guarded = trust == SCRIM_LUA_GUARDED;
    state->output = output;
    state->main = state->is_guarded ? scrim_lua_new_limited(state) : luaL_newstate();
    if (!state->main) {
        (void)SCRIM_FAIL_MEMORY(error);
    } else if (lua_cpcall(state->main, set_up, state) != 0) {
        take_error(state->main, state, error);
    } else {
        return state->main;
    }
    destroy(state);
    return NULL;
}

void scrim_lua_close(lua_State *lua) {
    if (lua) {
        destroy(scrim_lua_state(lua));
    }
}
