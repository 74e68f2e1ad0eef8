/// Lua states: guarded ones for scripts, trusted ones for tests, and errors that name their place.
#ifndef SCRIM_LUA_STATE_H
#define SCRIM_LUA_STATE_H

#include <scrim/base.h>

#include <lauxlib.h>
#include <lua.h>

typedef enum ScrimLuaTrust {
    SCRIM_LUA_GUARDED, ///< No files, a sorted `pairs`, exact maths, and limits on time and memory.
    SCRIM_LUA_TRUSTED, ///< The whole standard library.
} ScrimLuaTrust;

/// A state in which `require("scrim")` gives the module, and other names are files beside the
/// caller. A guarded state's `print` goes to `output`.
lua_State *scrim_lua_open(ScrimLuaTrust trust, ScrimReporter output, ScrimError *error);
void scrim_lua_close(lua_State *lua);

/// The way from C into Lua. Calls `function` with `context` as a light userdata at index 1, with a
/// fresh budget of instructions unless it is inside another such call. An error's message starts
/// with the author's file and line. The stack is left as it was.
bool scrim_lua_protect(lua_State *lua, lua_CFunction function, void *context, ScrimError *error);

// All below may raise a Lua error, so call them only under scrim_lua_protect or from Lua.

void scrim_lua_push_module(lua_State *lua);

/// Pushes what lib/NAME.lua returns. It runs once in each state.
void scrim_lua_push_library(lua_State *lua, const char *name);

/// Runs a Lua source file and pushes its first result.
void scrim_lua_run_file(lua_State *lua, const char *path);

/// The nearest line of an author's code on the stack. The file's name lasts as long as the state.
ScrimSource scrim_lua_caller(lua_State *lua);

/// Raises this message, after the caller's file and line.
_Noreturn void scrim_lua_fail(lua_State *lua, const char *format, ...) SCRIM_PRINTF(2);

/// Raises a message that already says where it comes from.
_Noreturn void scrim_lua_raise(lua_State *lua, const ScrimError *error);

/// A Lua function (thread, ...): as coroutine.resume, but a failure is raised, with the file and
/// line at which the thread stopped. Gives what the thread yields or returns.
int scrim_lua_resume(lua_State *lua);

/// Gives the userdata on top of the stack its place in the order of keys of `pairs`. Call it on
/// each userdata when it is made.
void scrim_lua_mark_made(lua_State *lua);

#endif
