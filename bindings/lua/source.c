// Reads, compiles and runs an author's Lua file.
#include "internal.h"

#include <scrim/base/utf8.h>

#include <string.h>

enum { LARGEST_FILE = 64 << 20 };

static const int64_t LOADING_ALLOWANCE = INT64_C(1000) * LARGEST_FILE;

/// Goes before the first line. It gives the file a `require` of its own, which still knows the
/// file after a tail call, and the function that lib/powers.lua puts around the base of a power.
static const char PRELUDE[] = "local require, require, scrim_power_base = ...; ";

static void push_contents(lua_State *lua, const char *path) {
    ScrimArena *scratch = &scrim_lua_state(lua)->scratch;
    ScrimBytes bytes;
    ScrimError error;
    if (!scrim_file_read(path, LARGEST_FILE, scratch, &bytes, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    lua_pushlstring(lua, (const char *)bytes.data, bytes.size);
    scrim_arena_free(scratch);
}

/// The line that `position` is on. Lines end as Lua's do: with LF, CRLF or CR.
static int line_at(const char *text, const char *position) {
    int line = 1;
    for (; text < position; text++) {
        line += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
    }
    return line;
}

static void check_text(lua_State *lua, const char *path, const char *text, size_t size) {
    const char *problem = NULL, *position = text;
    if (text[0] == LUA_SIGNATURE[0]) {
        problem = "the file is compiled bytecode; Scrim runs only Lua source";
    } else if (size >= 2 && (!text[0] || !text[1] || !strncmp(text, "\xff\xfe", 2) ||
                             !strncmp(text, "\xfe\xff", 2))) {
        problem = "the file is saved as UTF-16, or is not text; save it as UTF-8";
    } else if ((position = scrim_utf8_fault(text, size))) {
        problem = "this line is not UTF-8; save the file as UTF-8";
    }
    if (problem) {
        ScrimError error;
        scrim_error_set(&error, SCRIM_ERROR_FORMAT, "%s:%d: %s", path, line_at(text, position),
                        problem);
        scrim_lua_raise(lua, &error);
    }
}

/// Replaces the file's contents, on top of the stack, with the code to compile.
static void add_prelude(lua_State *lua) {
    size_t size;
    const char *text = lua_tolstring(lua, -1, &size);
    size_t skipped = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    lua_pushstring(lua, PRELUDE);
    lua_pushstring(lua, text[skipped] == '#' ? "--" : "");
    lua_pushlstring(lua, text + skipped, size - skipped);
    lua_concat(lua, 3);
    lua_remove(lua, -2);
}

/// Replaces the code on top of the stack with its function.
static void compile(lua_State *lua, const char *path) {
    size_t size;
    const char *code = lua_tolstring(lua, -1, &size);
    if (luaL_loadbuffer(lua, code, size, lua_pushfstring(lua, "@%s", path)) != 0) {
        scrim_lua_explain(lua, (ScrimSource){path, 1});
        lua_error(lua);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

/// The last line that starts with "return", or else the first.
static int find_return_line(const char *code) {
    const char *last = code;
    for (const char *found = code; (found = strstr(found + 1, "return"));) {
        last = found[-1] == '\n' || found[-1] == '\r' ? found : last;
    }
    return line_at(code, last);
}

int scrim_lua_field_line(lua_State *lua, const char *path) {
    int names = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_contents(lua, path);
    add_prelude(lua);
    const char *code = lua_tostring(lua, names + 1);
    scrim_lua_push_library(lua, "fields");
    lua_getfield(lua, -1, "find");
    lua_pushvalue(lua, names + 1);
    lua_pushvalue(lua, names);
    scrim_lua_push_library(lua, "powers");
    lua_getfield(lua, -1, "read_token");
    lua_remove(lua, -2);
    // The file may have been saved again since it ran, and be no Lua now.
    bool is_found = lua_pcall(lua, 3, 1, 0) == 0 && lua_isnumber(lua, -1);
    int line = is_found ? line_at(code, code + lua_tointeger(lua, -1) - 1) : find_return_line(code);
    lua_settop(lua, names);
    return line;
}

/// Pushes a function that calls its first argument with the others, from this place. A file that
/// ends in a tail call, as `return scrim.timeline(...)` is, leaves this frame in place of its own.
static void push_stand_in(lua_State *lua, ScrimSource place) {
    luaL_Buffer code;
    luaL_buffinit(lua, &code);
    for (int line = 1; line < place.line; line++) {
        luaL_addchar(&code, '\n');
    }
    luaL_addstring(&code, "local _, a, b, c = ... return ((...)(a, b, c))");
    luaL_pushresult(&code);
    compile(lua, place.file);
}

/// Replaces the function on top of the stack with one whose powers are exact, if it has any.
/// Then pushes the last value that the prelude takes.
static void make_powers_exact(lua_State *lua, int code, const char *path) {
    State *state = scrim_lua_state(lua);
    int64_t used = state->usage.instructions;
    if (!state->is_guarded || !memchr(lua_tostring(lua, code), '^', lua_objlen(lua, code))) {
        lua_pushnil(lua);
        return;
    }
    scrim_lua_push_library(lua, "powers");
    lua_getfield(lua, -1, "rewrite");
    lua_pushvalue(lua, code);
    // Loading is not the script's work, and a large file of data must not use up its budget.
    scrim_lua_charge(lua, -LOADING_ALLOWANCE);
    lua_call(lua, 1, 1);
    state->usage.instructions = used;
    compile(lua, path);
    lua_replace(lua, -3);
    lua_getfield(lua, -1, "base");
    lua_remove(lua, -2);
}

void scrim_lua_run_module(lua_State *lua, const char *path, const char *name) {
    State *state = scrim_lua_state(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const char *file = scrim_lua_keep_file(state, path);
    if (!file) {
        scrim_lua_fail_memory(lua);
    }
    bool is_outermost = !state->resumption && !scrim_lua_thread_place(state, lua).file;
    if (is_outermost) {
        state->entry = (ScrimSource){0};
    }
    push_contents(lua, file);
    int code = lua_gettop(lua);
    check_text(lua, file, lua_tostring(lua, code), lua_objlen(lua, code));
    add_prelude(lua);
    ScrimSource ending = {file, find_return_line(lua_tostring(lua, code))};
    if (is_outermost) {
        state->entry = ending;
    }
    push_stand_in(lua, ending);
    lua_pushvalue(lua, code);
    compile(lua, file);
    make_powers_exact(lua, code, file);
    lua_pushstring(lua, name);
    lua_insert(lua, -2);
    scrim_lua_push_require(lua, file);
    lua_insert(lua, -2);
    lua_remove(lua, code);
    lua_call(lua, 4, 1);
}

void scrim_lua_run_file(lua_State *lua, const char *path) {
    scrim_lua_run_module(lua, path, NULL);
}
