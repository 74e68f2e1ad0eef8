// scrim.world
#include "collision.h"
#include "internal.h"

/// In instructions; see scrim_lua_charge.
enum { UPDATE_COST = 200, EVENT_COST = 20 };

void scrim_lua_push_by_tag(lua_State *lua, const char *table, uint64_t tag) {
    scrim_lua_push_kept(lua, table);
    lua_pushnumber(lua, (lua_Number)tag);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
}

void scrim_lua_put_by_tag(lua_State *lua, const char *table, uint64_t tag) {
    scrim_lua_push_kept(lua, table);
    lua_pushnumber(lua, (lua_Number)tag);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 2);
}

static void forget_removed(lua_State *lua) {
    scrim_lua_push_kept(lua, "removed");
    for (int index = (int)lua_objlen(lua, -1); index > 0; index--) {
        lua_rawgeti(lua, -1, index);
        uint64_t tag = (uint64_t)lua_tonumber(lua, -1);
        lua_pushnil(lua);
        scrim_lua_put_by_tag(lua, "colliders", tag);
        lua_pushnil(lua);
        scrim_lua_put_by_tag(lua, "callbacks", tag);
        lua_pushnil(lua);
        lua_rawseti(lua, -3, index);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

/// Its arguments are the world or one of its colliders, and the World.
static int call_callbacks(lua_State *lua) {
    const World *world = lua_touserdata(lua, 2);
    ScrimTriggerEvent event;
    while (scrim_world_take_event(scrim_authored_world_core(world->authored), &event)) {
        scrim_lua_charge(lua, EVENT_COST);
        if (scrim_lua_push_callback(lua, &event)) {
            scrim_lua_push_by_tag(lua, "colliders", event.trigger_tag);
            scrim_lua_push_by_tag(lua, "colliders", event.other_tag);
            scrim_lua_push_reason(lua, &event);
            lua_call(lua, 3, 0);
        }
    }
    return 0;
}

void scrim_lua_settle_world(lua_State *lua, World *world) {
    size_t size = scrim_authored_world_size(world->authored);
    scrim_lua_count_bytes(lua, (ptrdiff_t)size - (ptrdiff_t)world->counted);
    world->counted = size;
    // Inside a callback, the loop that called it goes on to the new events.
    if (world->is_calling) {
        return;
    }
    if (scrim_world_has_events(scrim_authored_world_core(world->authored))) {
        lua_pushcfunction(lua, call_callbacks);
        lua_pushvalue(lua, 1);
        lua_pushlightuserdata(lua, world);
        world->is_calling = true;
        bool succeeded = scrim_lua_try(lua, 2);
        world->is_calling = false;
        // The events after one whose callback fails wait for the next change or update.
        if (!succeeded) {
            lua_error(lua);
        }
        lua_pop(lua, 1);
    }
    forget_removed(lua);
}

static int world_update(lua_State *lua) {
    World *world = scrim_lua_check_self(lua, &SCRIM_LUA_WORLD, "update");
    ScrimError error;
    if (world->is_calling) {
        scrim_lua_fail(lua, "a trigger's callback cannot update its own world");
    }
    scrim_lua_charge(lua, UPDATE_COST);
    if (!scrim_world_update(scrim_authored_world_core(world->authored), &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    scrim_lua_settle_world(lua, world);
    return 0;
}

static int world_find(lua_State *lua) {
    scrim_lua_check_self(lua, &SCRIM_LUA_WORLD, "find");
    const char *name = scrim_lua_check_text(lua, 2, "find: the name");
    scrim_lua_push_kept(lua, "named");
    lua_getfield(lua, -1, name);
    return 1;
}

static int world_show(lua_State *lua) {
    lua_pushliteral(lua, "world");
    return 1;
}

static int world_free(lua_State *lua) {
    const World *world = lua_touserdata(lua, 1);
    scrim_lua_count_bytes(lua, -(ptrdiff_t)world->counted);
    scrim_authored_world_destroy(world->authored);
    return 0;
}

static void push_environment(lua_State *lua) {
    static const char *const TABLES[] = {"colliders", "named", "callbacks", "removed", "names"};
    lua_createtable(lua, 0, SCRIM_COUNT(TABLES) + 1);
    for (int index = 0; index < SCRIM_COUNT(TABLES); index++) {
        lua_newtable(lua);
        lua_setfield(lua, -2, TABLES[index]);
    }
    lua_getfield(lua, -1, "names");
    lua_createtable(lua, 0, 1);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

static int make_world(lua_State *lua) {
    const ScrimData *options = scrim_lua_to_data(lua, 1, "world");
    World *world = scrim_lua_new_value(lua, &SCRIM_LUA_WORLD, sizeof *world);
    push_environment(lua);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "world");
    lua_setfenv(lua, -2);
    ScrimError error;
    scrim_lua_charge(lua, 10 * CHANGE_COST);
    world->authored = scrim_authored_world_create(options, &error);
    if (!world->authored) {
        scrim_error_prefix(&error, "world: ");
        scrim_lua_raise_here(lua, &error);
    }
    return 1;
}

static const luaL_Reg METHODS[] = {{"collider", scrim_lua_make_collider},
                                   {"find", world_find},
                                   {"update", world_update},
                                   {NULL, NULL}};
static const luaL_Reg METAMETHODS[] = {
    {"__tostring", world_show}, {"__gc", world_free}, {NULL, NULL}};

const ValueType SCRIM_LUA_WORLD = {.name = "world",
                                   .phrase = "a world",
                                   .key = "scrim.World",
                                   .methods = METHODS,
                                   .metamethods = METAMETHODS};

void scrim_lua_open_world(lua_State *lua) {
    lua_pushcfunction(lua, make_world);
    lua_setfield(lua, -2, "world");
    scrim_lua_define_value(lua, &SCRIM_LUA_WORLD);
    scrim_lua_define_value(lua, &SCRIM_LUA_WORLD_COLLIDER);
    scrim_lua_push_methods(lua, &SCRIM_LUA_WORLD);
    luaL_setfuncs(lua, SCRIM_LUA_QUERY_METHODS, 0);
}
