// The `scrim` module, and the Lua files of lib/ that are compiled in.
#include "internal.h"
#include "types.h"

#include <string.h>

extern const ScrimEmbeddedFile scrim_lua_libraries[];

static const char GLOBALS_KEY[] = "scrim.library_globals";

static void open_version(lua_State *lua) {
    lua_pushliteral(lua, SCRIM_VERSION);
    lua_setfield(lua, -2, "version");
}

static void open_testing(lua_State *lua) {
    scrim_lua_push_library(lua, "testing");
    lua_getfield(lua, -1, "expect");
    lua_setfield(lua, -3, "expect");
    if (!scrim_lua_state(lua)->is_guarded) {
        lua_getfield(lua, -1, "test");
        lua_setfield(lua, -3, "test");
    }
}

/// Each finds the module on top of the stack, and adds to it.
static void (*const OPENERS[])(lua_State *lua) = {
    open_version,            //
    scrim_lua_open_vec3,     //
    scrim_lua_open_quat,     //
    scrim_lua_open_image,    //
    scrim_lua_open_keys,     //
    scrim_lua_open_clips,    //
    scrim_lua_open_timeline, //
    scrim_lua_open_stage,    //
    scrim_lua_open_world,    //
    open_testing,            //
};

static int index_module(lua_State *lua) {
    static const char *const FOR_TESTS[] = {"open", "test", NULL};
    if (scrim_lua_state(lua)->is_guarded && lua_type(lua, 2) == LUA_TSTRING &&
        scrim_names_find(FOR_TESTS, lua_tostring(lua, 2)) >= 0) {
        scrim_lua_fail(lua, "scrim.%s is only for test files, which `scrim test` runs",
                       lua_tostring(lua, 2));
    }
    scrim_lua_fail_unknown(lua, "scrim", 2, 1);
}

void scrim_lua_push_module(lua_State *lua) {
    scrim_lua_push_registry_table(lua, "scrim.module", NULL);
}

void scrim_lua_open_module(lua_State *lua) {
    scrim_lua_push_module(lua);
    int module = lua_gettop(lua);
    for (int index = 0; index < SCRIM_COUNT(OPENERS); index++) {
        OPENERS[index](lua);
        lua_settop(lua, module);
    }
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, index_module);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, module);
    lua_pop(lua, 1);
}

/// `error` for lib/ files. Any level but 0 means the author's line.
static int library_error(lua_State *lua) {
    if (lua_type(lua, 1) == LUA_TSTRING && luaL_optint(lua, 2, 1) != 0) {
        scrim_lua_fail(lua, "%s", lua_tostring(lua, 1));
    }
    lua_settop(lua, 1);
    return lua_error(lua);
}

void scrim_lua_copy_globals(lua_State *lua) {
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, LUA_GLOBALSINDEX);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_pushcfunction(lua, library_error);
    lua_setfield(lua, -2, "error");
    lua_setfield(lua, LUA_REGISTRYINDEX, GLOBALS_KEY);
}

static int native_caller(lua_State *lua) {
    ScrimSource caller = scrim_lua_caller(lua);
    lua_pushstring(lua, caller.file);
    lua_pushinteger(lua, caller.line);
    return 2;
}

static int native_fail_unknown(lua_State *lua) {
    luaL_checktype(lua, 3, LUA_TTABLE);
    scrim_lua_fail_unknown(lua, luaL_checkstring(lua, 1), 2, 3);
}

static int native_shows_itself(lua_State *lua) {
    lua_pushboolean(lua, luaL_getmetafield(lua, 1, "__tostring"));
    return 1;
}

static int native_sorted_keys(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    scrim_lua_push_sorted_keys(lua, 1);
    return 1;
}

/// What a lib/ file gets as its `...`; definitions/native.lua describes it.
static const luaL_Reg NATIVE[] = {
    {"caller", native_caller},
    {"fail_unknown", native_fail_unknown},
    {"resume", scrim_lua_resume},
    {"shows_itself", native_shows_itself},
    {"sorted_keys", native_sorted_keys},
    {"type_name", scrim_lua_type_name_of},
    {NULL, NULL},
};

static void run_library(lua_State *lua, const char *name) {
    const char *chunk_name = lua_pushfstring(lua, "=" LIBRARY_CHUNK "%s.lua", name);
    const ScrimEmbeddedFile *file =
        scrim_embedded_find(scrim_lua_libraries, chunk_name + strlen("=" LIBRARY_CHUNK));
    if (!file) {
        scrim_lua_fail(lua, "lib/%s.lua is not compiled in", name);
    }
    if (luaL_loadbuffer(lua, file->text, file->size, chunk_name) != 0) {
        lua_error(lua);
    }
    lua_remove(lua, -2);
    lua_getfield(lua, LUA_REGISTRYINDEX, GLOBALS_KEY);
    lua_setfenv(lua, -2);
    lua_newtable(lua);
    luaL_setfuncs(lua, NATIVE, 0);
    lua_call(lua, 1, 1);
}

void scrim_lua_push_library(lua_State *lua, const char *name) {
    scrim_lua_push_registry_table(lua, "scrim.libraries", NULL);
    lua_getfield(lua, -1, name);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        run_library(lua, name);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, name);
    }
    lua_remove(lua, -2);
}
