// The globals of a guarded state: what is taken away, and what is replaced.
#include "internal.h"

#include <string.h>

/// So that a loop that prints without end is stopped before it fills a disk.
enum { INSTRUCTIONS_PER_PRINTED_LINE = 2000 };

static const char FOR_CODE[] = "use require to run another file";
static const char FOR_TESTS[] = "only test files have it";

static const struct {
    const char *name, *advice;
} REMOVED[] = {
    {"debug", FOR_TESTS},
    {"dofile", FOR_CODE},
    {"ffi", FOR_TESTS},
    {"gcinfo", FOR_TESTS},
    {"io", "use print for output, and require for data"},
    {"jit", FOR_TESTS},
    {"load", FOR_CODE},
    {"loadfile", FOR_CODE},
    {"loadstring", FOR_CODE},
    {"module", "return a table from the file"},
    {"newproxy", "use a table with a metatable"},
    {"os", "a cutscene is the same on every run, so use stage:time() and math.random"},
    {"package", "require looks beside the file that calls it"},
};

const char *scrim_lua_removed_advice(const char *name) {
    for (int index = 0; index < SCRIM_COUNT(REMOVED); index++) {
        if (strcmp(REMOVED[index].name, name) == 0) {
            return REMOVED[index].advice;
        }
    }
    return NULL;
}

static void report_lines(lua_State *lua, const char *text) {
    ScrimReporter output = scrim_lua_state(lua)->output;
    for (bool has_more = true; has_more;) {
        size_t length = strcspn(text, "\n");
        scrim_lua_charge(lua, INSTRUCTIONS_PER_PRINTED_LINE);
        lua_pushlstring(lua, text, length);
        if (output.report) {
            output.report(output.context, lua_tostring(lua, -1));
        }
        lua_pop(lua, 1);
        has_more = text[length] != '\0';
        text += length + 1;
    }
}

static int print(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (int index = 1; index <= count; index++) {
        luaL_addstring(&text, index > 1 ? "\t" : "");
        lua_getglobal(lua, "tostring");
        lua_pushvalue(lua, index);
        lua_call(lua, 1, 1);
        if (!lua_isstring(lua, -1)) {
            scrim_lua_fail(lua, "print: __tostring must return a string");
        }
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    report_lines(lua, lua_tostring(lua, -1));
    return 0;
}

void scrim_lua_open_sandbox(lua_State *lua) {
    for (int index = 0; index < SCRIM_COUNT(REMOVED); index++) {
        lua_pushnil(lua);
        lua_setglobal(lua, REMOVED[index].name);
    }
    lua_register(lua, "print", print);
    scrim_lua_open_key_order(lua);
    scrim_lua_open_exact_math(lua);
    scrim_lua_copy_globals(lua);
    scrim_lua_push_library(lua, "guards");
    lua_pop(lua, 1);
}
