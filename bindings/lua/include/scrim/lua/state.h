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

/// A guarded state asks `goes_on` as each scrim_lua_protect starts, and about every millisecond
/// after. If it says no, the call fails with SCRIM_ERROR_GIVEN_UP, which no pcall can stop.
void scrim_lua_set_patience(lua_State *lua, bool (*goes_on)(void *context), void *context);

/// The way from C into Lua. Calls `function` with `context` as a light userdata at index 1, with a
/// fresh budget of instructions unless it is inside another such call. An error's message starts
/// with the author's file and line. The stack is left as it was. Use it in place of lua_pcall,
/// which leaves LuaJIT's hooks off for good when it catches the budget's error.
bool scrim_lua_protect(lua_State *lua, lua_CFunction function, void *context, ScrimError *error);

// All below may raise a Lua error, so call them only under scrim_lua_protect or from Lua.

void scrim_lua_push_module(lua_State *lua);

/// Pushes what lib/NAME.lua returns. It runs once in each state, with globals that a script cannot
/// replace and an `error` that names the author's line. Its `...` is a `scrim.Native`.
void scrim_lua_push_library(lua_State *lua, const char *name);

/// Runs a Lua source file and pushes its first result.
void scrim_lua_run_file(lua_State *lua, const char *path);

/// The line of a source file on which a field is written, or else the line of its `return`. A list
/// of the names that lead to the field is on top of the stack.
int scrim_lua_field_line(lua_State *lua, const char *path);

/// The nearest line of an author's code on the stack. The file's name lasts as long as the state.
ScrimSource scrim_lua_caller(lua_State *lua);

/// Raises this message, after the caller's file and line.
_Noreturn void scrim_lua_fail(lua_State *lua, const char *format, ...) SCRIM_PRINTF(2);

/// Raises a message that already says where it comes from.
_Noreturn void scrim_lua_raise(lua_State *lua, const ScrimError *error);

/// Raises an error of the core, after the caller's file and line.
_Noreturn void scrim_lua_raise_here(lua_State *lua, ScrimError *error);

/// The same, unless it already starts with a file and line, as a script's error does.
_Noreturn void scrim_lua_raise_placed(lua_State *lua, ScrimError *error);

/// Words for a value in a message, such as `a table` or `the string "left"`. It pushes them.
const char *scrim_lua_describe(lua_State *lua, int index);

/// The string at `index`, which may hold no zero byte. `what` names it in an error.
const char *scrim_lua_check_text(lua_State *lua, int index, const char *what);

/// Pushes where `path` leads when it is written inside `file`, which may be NULL.
const char *scrim_lua_push_path(lua_State *lua, const char *file, const char *path);

/// Raises `OWNER has no "KEY"`, and offers the names in the table at `names_index`.
_Noreturn void scrim_lua_fail_unknown(lua_State *lua, const char *owner, int key_index,
                                      int names_index);

/// Pushes a list of the table's keys: numbers, then strings, booleans and objects, each in order.
/// Only a guarded state knows the order of objects.
void scrim_lua_push_sorted_keys(lua_State *lua, int index);

/// Counts slow work in C against a guarded state's budget, as this many instructions.
void scrim_lua_charge(lua_State *lua, int64_t instructions);

/// A Lua function (thread, ...): as coroutine.resume, but a failure is raised, with the file and
/// line at which the thread stopped. Gives what the thread yields or returns.
int scrim_lua_resume(lua_State *lua);

/// Puts the userdata on top of the stack last in the order of keys of `pairs`. A new one is
/// there already.
void scrim_lua_mark_made(lua_State *lua);

#endif
