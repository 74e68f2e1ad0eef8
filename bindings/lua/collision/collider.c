// A collider of a scrim.world.
#include "collision.h"

#include <string.h>

/// Of the collider at this index, which stays readable after its removal. Pushes it.
static const char *push_name(lua_State *lua, int index) {
    lua_getfenv(lua, index);
    lua_getfield(lua, -1, "names");
    lua_pushvalue(lua, index < 0 ? index - 2 : index);
    lua_rawget(lua, -2);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return lua_tostring(lua, -1);
}

const WorldCollider *scrim_lua_check_existing_collider(lua_State *lua, int index) {
    const WorldCollider *collider = lua_touserdata(lua, index);
    if (!scrim_authored_world_has(collider->world->authored, collider->tag)) {
        scrim_lua_fail(lua, "the collider \"%s\" has been removed", push_name(lua, index));
    }
    return collider;
}

static const WorldCollider *self(lua_State *lua, const char *method) {
    scrim_lua_check_self(lua, &SCRIM_LUA_WORLD_COLLIDER, method);
    return scrim_lua_check_existing_collider(lua, 1);
}

uint64_t scrim_lua_check_collider(lua_State *lua, World *world, int index, const char *what) {
    int top = lua_gettop(lua);
    index = index < 0 ? top + 1 + index : index;
    const WorldCollider *collider = scrim_lua_to_value(lua, index, &SCRIM_LUA_WORLD_COLLIDER);
    if (lua_type(lua, index) == LUA_TSTRING) {
        scrim_lua_push_kept(lua, "named");
        lua_pushvalue(lua, index);
        lua_rawget(lua, -2);
        collider = lua_touserdata(lua, -1);
        if (!collider) {
            scrim_lua_fail_unknown(lua, lua_pushfstring(lua, "%s: the world", what), index,
                                   top + 1);
        }
    }
    if (collider && collider->world != world) {
        scrim_lua_fail(lua, "%s must be a collider of this world, and not of another", what);
    }
    if (!collider) {
        scrim_lua_fail_argument(lua, index, what, "a collider of this world, or its name");
    }
    lua_settop(lua, top);
    return collider->tag;
}

/// The tag of the `parent` among the fields at this index, or 0.
static uint64_t check_parent(lua_State *lua, World *world, int fields) {
    if (!lua_istable(lua, fields)) {
        return 0;
    }
    lua_getfield(lua, fields, "parent");
    uint64_t tag = lua_isnil(lua, -1) ? 0 : scrim_lua_check_collider(lua, world, -1, "parent");
    if (tag && lua_isuserdata(lua, -1)) {
        scrim_lua_check_existing_collider(lua, -1);
    }
    lua_pop(lua, 1);
    return tag;
}

/// Enters the collider on top of the stack, whose name is at index 2, in its world's tables.
static void enrol(lua_State *lua, uint64_t tag) {
    int collider = lua_gettop(lua);
    lua_getfenv(lua, 1);
    lua_setfenv(lua, collider);
    lua_pushvalue(lua, collider);
    scrim_lua_put_by_tag(lua, "colliders", tag);
    scrim_lua_push_kept(lua, "named");
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, collider);
    lua_rawset(lua, -3);
    scrim_lua_push_kept(lua, "names");
    lua_pushvalue(lua, collider);
    lua_pushvalue(lua, 2);
    lua_rawset(lua, -3);
    lua_settop(lua, collider);
}

int scrim_lua_make_collider(lua_State *lua) {
    World *world = scrim_lua_check_self(lua, &SCRIM_LUA_WORLD, "collider");
    lua_settop(lua, 3);
    const char *name =
        scrim_lua_check_text(lua, 2, "collider: its name, which comes before its fields,");
    const char *what = lua_pushfstring(lua, "collider \"%s\"", name);
    scrim_lua_push_kept(lua, "named");
    lua_getfield(lua, -1, name);
    if (!lua_isnil(lua, -1) || !name[0]) {
        scrim_lua_fail(lua, "%s: that name is %s", what, name[0] ? "taken" : "empty");
    }
    scrim_lua_check_callbacks(lua, 3, true, what);
    uint64_t parent = check_parent(lua, world, 3);
    WorldCollider *made = scrim_lua_new_value(lua, &SCRIM_LUA_WORLD_COLLIDER, sizeof *made);
    const ScrimData *fields = scrim_lua_to_data_without(lua, 3, what, SCRIM_LUA_WORLD_FIELDS);
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST);
    made->world = world;
    if (!scrim_authored_world_add(world->authored, fields, scrim_lua_caller(lua).file, parent,
                                  &made->tag, &error)) {
        scrim_error_prefix(&error, "%s: ", what);
        scrim_lua_raise_here(lua, &error);
    }
    enrol(lua, made->tag);
    scrim_lua_keep_callbacks(lua, 3, made->tag);
    scrim_lua_settle_world(lua, world);
    return 1;
}

static int collider_set(lua_State *lua) {
    const WorldCollider *collider = self(lua, "set");
    if (!lua_istable(lua, 2)) {
        scrim_lua_fail_argument(lua, 2, "the argument of :set", "a table, { name = value }");
    }
    scrim_lua_check_callbacks(lua, 2, false, "set");
    uint64_t parent = check_parent(lua, collider->world, 2);
    const ScrimData *fields = scrim_lua_to_data_without(lua, 2, "set", SCRIM_LUA_WORLD_FIELDS);
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST);
    if (!scrim_authored_world_set(collider->world->authored, collider->tag, fields, parent,
                                  &error)) {
        scrim_error_prefix(&error, "for the collider \"%s\", ", push_name(lua, 1));
        scrim_lua_raise_here(lua, &error);
    }
    scrim_lua_keep_callbacks(lua, 2, collider->tag);
    scrim_lua_settle_world(lua, collider->world);
    return 0;
}

static void remove_family(lua_State *lua, ScrimAuthoredWorld *authored, uint64_t tag) {
    for (uint64_t child; (child = scrim_authored_world_first_child(authored, tag));) {
        remove_family(lua, authored, child);
    }
    scrim_authored_world_remove(authored, tag);
    scrim_lua_push_kept(lua, "named");
    scrim_lua_push_by_tag(lua, "colliders", tag);
    push_name(lua, -1);
    lua_pushnil(lua);
    lua_rawset(lua, -4);
    scrim_lua_push_kept(lua, "removed");
    lua_pushnumber(lua, (lua_Number)tag);
    lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
    lua_pop(lua, 3);
}

static int collider_remove(lua_State *lua) {
    const WorldCollider *collider = self(lua, "remove");
    remove_family(lua, collider->world->authored, collider->tag);
    scrim_lua_settle_world(lua, collider->world);
    return 0;
}

static int collider_get(lua_State *lua) {
    const WorldCollider *collider = self(lua, "get");
    const ScrimAuthoredWorld *authored = collider->world->authored;
    uint64_t parent = scrim_authored_world_parent(authored, collider->tag);
    if (parent && lua_isstring(lua, 2) && strcmp(lua_tostring(lua, 2), "parent") == 0) {
        scrim_lua_push_by_tag(lua, "colliders", parent);
        push_name(lua, -1);
        return 1;
    }
    const ScrimKind *kind = &SCRIM_OBJECT_KINDS[SCRIM_OBJECT_COLLIDER];
    scrim_lua_push_field(lua, kind->table, scrim_authored_world_values(authored, collider->tag),
                         kind->name);
    return 1;
}

static const ScrimSolid *solid_of(lua_State *lua, const char *method) {
    const WorldCollider *collider = self(lua, method);
    return scrim_authored_world_solid(collider->world->authored, collider->tag);
}

static int collider_position(lua_State *lua) {
    scrim_lua_push_vec3(lua, solid_of(lua, "position")->position);
    return 1;
}

static int collider_rotation(lua_State *lua) {
    scrim_lua_push_quat(lua, solid_of(lua, "rotation")->rotation);
    return 1;
}

static int collider_exists(lua_State *lua) {
    const WorldCollider *collider = scrim_lua_check_self(lua, &SCRIM_LUA_WORLD_COLLIDER, "exists");
    lua_pushboolean(lua, scrim_authored_world_has(collider->world->authored, collider->tag));
    return 1;
}

static int collider_name(lua_State *lua) {
    push_name(lua, 1);
    return 1;
}

static int collider_show(lua_State *lua) {
    lua_pushfstring(lua, "collider \"%s\"", push_name(lua, 1));
    return 1;
}

static const luaL_Reg METHODS[] = {
    {"position", collider_position},
    {"rotation", collider_rotation},
    {"get", collider_get},
    {"set", collider_set},
    {"exists", collider_exists},
    {"remove", collider_remove},
    {"closest_point", scrim_lua_closest_point},
    {"penetration", scrim_lua_penetration},
    {NULL, NULL},
};
static const luaL_Reg METAMETHODS[] = {
    {"__tostring", collider_show}, {"__newindex", scrim_lua_advise_set}, {NULL, NULL}};
static const luaL_Reg READERS[] = {{"name", collider_name}, {NULL, NULL}};

const ValueType SCRIM_LUA_WORLD_COLLIDER = {.name = "collider",
                                            .phrase = "a collider",
                                            .key = "scrim.WorldCollider",
                                            .methods = METHODS,
                                            .metamethods = METAMETHODS,
                                            .readers = READERS};
