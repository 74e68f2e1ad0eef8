// Raises errors, and turns whatever was raised into a message that starts with the author's line.
#include "internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void scrim_lua_raise(lua_State *lua, const ScrimError *error) {
    scrim_lua_state(lua)->raised = *error;
    lua_pushstring(lua, error->message);
    lua_error(lua);
    abort();
}

void scrim_lua_raise_here(lua_State *lua, ScrimError *error) {
    scrim_error_locate(error, scrim_lua_caller(lua));
    scrim_lua_raise(lua, error);
}

void scrim_lua_fail(lua_State *lua, const char *format, ...) {
    ScrimError error = {.code = SCRIM_ERROR_SCRIPT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    scrim_lua_raise_here(lua, &error);
}

void scrim_lua_fail_memory(lua_State *lua) {
    ScrimError error;
    (void)SCRIM_FAIL_MEMORY(&error);
    scrim_lua_raise_here(lua, &error);
}

void scrim_lua_fail_unknown(lua_State *lua, const char *owner, int key_index, int names_index) {
    if (lua_type(lua, key_index) != LUA_TSTRING) {
        scrim_lua_fail(lua, "%s cannot be indexed with %s", owner,
                       scrim_lua_describe(lua, key_index));
    }
    ScrimSuggestion suggestion = {.wanted = lua_tostring(lua, key_index)};
    scrim_lua_push_sorted_keys(lua, names_index);
    for (int index = 1; index <= (int)lua_objlen(lua, -1); index++) {
        lua_rawgeti(lua, -1, index);
        if (lua_type(lua, -1) == LUA_TSTRING && lua_tostring(lua, -1)[0] != '_') {
            scrim_suggestion_offer(&suggestion, lua_tostring(lua, -1));
        }
        lua_pop(lua, 1);
    }
    ScrimError error;
    scrim_error_set(&error, SCRIM_ERROR_NAME, "%s has no \"%s\"", owner, suggestion.wanted);
    scrim_suggestion_explain(&suggestion, "names", &error);
    scrim_lua_raise_here(lua, &error);
}

/// Replaces a value that is not a string with words about it.
static void put_into_words(lua_State *lua) {
    int value = lua_gettop(lua);
    if (lua_isstring(lua, value)) {
        return;
    }
    if (luaL_getmetafield(lua, value, "__tostring")) {
        lua_pushvalue(lua, value);
        scrim_lua_call_caught(lua, 1);
    } else if (lua_istable(lua, value)) {
        lua_pushliteral(lua, "message");
        lua_rawget(lua, value);
    }
    if (lua_type(lua, -1) != LUA_TSTRING) {
        lua_pushfstring(lua, "an error was raised with %s in place of a message",
                        scrim_lua_describe(lua, value));
    }
    lua_replace(lua, value);
    lua_settop(lua, value);
}

/// LuaJIT shows a long path as "..." and its last bytes. This mends the message on the stack.
static void restore_path(lua_State *lua, const char *path) {
    size_t length = path ? strlen(path) : 0;
    if (length >= LUA_IDSIZE) {
        char shortened[LUA_IDSIZE];
        snprintf(shortened, sizeof shortened, "...%s", path + length - (LUA_IDSIZE - 4));
        luaL_gsub(lua, lua_tostring(lua, -1), shortened, path);
        lua_remove(lua, -2);
    }
}

static bool is_library(const char *place) {
    return strncmp(place, LIBRARY_CHUNK, strlen(LIBRARY_CHUNK)) == 0;
}

static bool is_file(const State *state, const char *name) {
    for (int index = 0; index < state->files.count; index++) {
        if (strcmp(state->files.items[index], name) == 0) {
            return true;
        }
    }
    // The message may come from another state, as a script's does to a test.
    return access(name, F_OK) == 0 || is_library(name);
}

/// What follows the "file:line: " that the text starts with, or NULL if it has none.
static const char *skip_place(const State *state, const char *text) {
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && strncmp(colon + 1 + digits, ": ", 2) == 0) {
            char name[sizeof state->raised.message];
            snprintf(name, sizeof name, "%.*s", (int)(colon - text), text);
            return is_file(state, name) ? colon + digits + 3 : NULL;
        }
    }
    return NULL;
}

void scrim_lua_raise_placed(lua_State *lua, ScrimError *error) {
    if (skip_place(scrim_lua_state(lua), error->message)) {
        scrim_lua_raise(lua, error);
    }
    scrim_lua_raise_here(lua, error);
}

/// Pushes what may help with one of LuaJIT's own messages, or an empty string.
static void push_advice(lua_State *lua, const State *state, const char *cause) {
    char name[32];
    int length = 0;
    sscanf(cause, "attempt to %*s global '%31[a-z]' (a nil value)%n", name, &length);
    bool is_missing_global = length > 0 && cause[length] == '\0';
    if (is_missing_global && state->is_guarded && scrim_lua_removed_advice(name)) {
        lua_pushfstring(lua, "; scripts have no \"%s\": %s", name, scrim_lua_removed_advice(name));
    } else if (is_missing_global && strcmp(name, "scrim") == 0) {
        lua_pushliteral(lua, "; start the file with: local scrim = require(\"scrim\")");
    } else if (strcmp(cause, "stack overflow") == 0) {
        lua_pushliteral(lua, OVERFLOW_ADVICE);
    } else {
        lua_pushliteral(lua, "");
    }
}

void scrim_lua_explain(lua_State *lua, ScrimSource place) {
    const State *state = scrim_lua_state(lua);
    if (state->stop.code) {
        lua_pop(lua, 1);
        lua_pushstring(lua, state->stop.message);
        return;
    }
    put_into_words(lua);
    // Two paths may end alike. The one that was running is the one meant.
    restore_path(lua, place.file);
    for (int index = 0; index < state->files.count; index++) {
        restore_path(lua, state->files.items[index]);
    }
    // An error that is raised again gains a place each time. The innermost is the cause's own.
    const char *cause = lua_tostring(lua, -1), *located = NULL;
    for (const char *rest; (rest = skip_place(state, cause)); cause = rest) {
        located = is_library(cause) ? located : cause;
    }
    if (located) {
        lua_pushlstring(lua, located, (size_t)(skip_place(state, located) - located));
    } else if (place.file) {
        lua_pushfstring(lua, "%s:%d: ", place.file, place.line);
    } else {
        lua_pushliteral(lua, "");
    }
    lua_pushstring(lua, cause);
    push_advice(lua, state, cause);
    lua_concat(lua, 3);
    lua_remove(lua, -2);
}
