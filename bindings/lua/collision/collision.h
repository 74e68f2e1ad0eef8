/// What the collision queries of a stage and of a world share.
#ifndef SCRIM_LUA_COLLISION_H
#define SCRIM_LUA_COLLISION_H

#include "cutscene/cutscene.h"

/// A `scrim.world`. Its environment table holds:
///   world      itself, so that its colliders, which share the table, keep it alive
///   colliders  by tag; a removed one stays until its exits have been told
///   named      those that exist, by name
///   names      weakly, the name of each that there has been
///   callbacks  by tag, a table of a trigger's functions
///   removed    the tags that are to leave `colliders` and `callbacks`
typedef struct World {
    ScrimAuthoredWorld *authored;
    size_t counted; ///< The bytes of it that the memory cap knows of.
    bool is_calling;
} World;

typedef struct WorldCollider {
    World *world;
    uint64_t tag;
} WorldCollider;

// world.c and collider.c

extern const ValueType SCRIM_LUA_WORLD, SCRIM_LUA_WORLD_COLLIDER;

/// The collider at this index, or the one that it names, in the world to which the value at index 1
/// belongs. It may have been removed, if it was not given by name.
uint64_t scrim_lua_check_collider(lua_State *lua, World *world, int index, const char *what);
/// The collider at this index. Raises if it has been removed.
const WorldCollider *scrim_lua_check_existing_collider(lua_State *lua, int index);
/// Pushes a field of a table in the environment of the value at index 1.
void scrim_lua_push_by_tag(lua_State *lua, const char *table, uint64_t tag);
/// Pops a value into that field.
void scrim_lua_put_by_tag(lua_State *lua, const char *table, uint64_t tag);
/// After any change: counts the world's memory, and calls the callbacks that are due.
void scrim_lua_settle_world(lua_State *lua, World *world);
/// The world's `collider`.
int scrim_lua_make_collider(lua_State *lua);

// callbacks.c

/// The fields that a binding reads itself: the callbacks; and those and `parent`.
extern const char *const *const SCRIM_LUA_CALLBACK_FIELDS;
extern const char *const *const SCRIM_LUA_WORLD_FIELDS;

/// Checks the callbacks among the fields at this index. A new collider that has any must be given
/// `trigger`.
void scrim_lua_check_callbacks(lua_State *lua, int fields, bool is_new, const char *what);
/// Keeps them in the `callbacks` of the value at index 1.
void scrim_lua_keep_callbacks(lua_State *lua, int fields, uint64_t tag);
/// Pushes the function for this event, and is true; or pushes nothing.
bool scrim_lua_push_callback(lua_State *lua, const ScrimTriggerEvent *event);
/// Pushes the third argument of a callback: why it exits, or nil.
void scrim_lua_push_reason(lua_State *lua, const ScrimTriggerEvent *event);

// queries.c

/// For a stage and for a world.
extern const luaL_Reg SCRIM_LUA_QUERY_METHODS[];
/// For a collider of either, and for a prop.
int scrim_lua_closest_point(lua_State *lua);
int scrim_lua_penetration(lua_State *lua);

#endif
