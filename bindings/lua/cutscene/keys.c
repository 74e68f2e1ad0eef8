// scrim.keys
#include "cutscene.h"
#include "internal.h"

void scrim_lua_push_keys(lua_State *lua, const ScrimData *list, int size) {
    ScrimData marked = *list;
    marked.type = SCRIM_DATA_KEYS;
    marked.name = NULL;
    Keys *keys = scrim_lua_new_value(lua, &SCRIM_LUA_KEYS, sizeof *keys);
    keys->size = size;
    keys->data = scrim_data_copy(&marked, &keys->owned.arena);
    if (!keys->data) {
        scrim_lua_fail_memory(lua);
    }
    scrim_lua_count_arena(lua, &keys->owned);
}

static int make_keys(lua_State *lua) {
    int size;
    const ScrimData *list = scrim_lua_to_sized_data(lua, 1, "keys", &size);
    ScrimError error;
    if (lua_gettop(lua) > 1) {
        scrim_lua_fail(lua, "keys: give them as one list, as scrim.keys({ { 0, 0 }, { 1, 5 } })");
    }
    if (!scrim_keys_check(list, &error)) {
        scrim_error_prefix(&error, "keys: ");
        scrim_lua_raise_here(lua, &error);
    }
    scrim_lua_push_keys(lua, list, size);
    return 1;
}

static int keys_show(lua_State *lua) {
    const Keys *keys = lua_touserdata(lua, 1);
    lua_pushfstring(lua, "keys(%d)", keys->data->item_count);
    return 1;
}

static const luaL_Reg METAMETHODS[] = {
    {"__tostring", keys_show}, {"__gc", scrim_lua_free_arena}, {NULL, NULL}};

const ValueType SCRIM_LUA_KEYS = {
    .name = "keys", .phrase = "a list of keys", .key = "scrim.Keys", .metamethods = METAMETHODS};

void scrim_lua_open_keys(lua_State *lua) {
    scrim_lua_define_value(lua, &SCRIM_LUA_KEYS);
    lua_pushcfunction(lua, make_keys);
    lua_setfield(lua, -2, "keys");
}
