/// What the value types share: their metatables, and checks of arguments.
#ifndef SCRIM_LUA_TYPES_H
#define SCRIM_LUA_TYPES_H

#include <scrim/lua/values.h>

typedef struct ValueType {
    const char *name;   ///< "vec3"
    const char *phrase; ///< "a vec3"
    const char *key;    ///< Of its metatable in the registry.
    const luaL_Reg *methods, *metamethods;
    const luaL_Reg *readers; ///< Fields, each a function of the value.
    const char *axes;        ///< The one-letter names of the fields that `field` reads.
    /// Reads a field by its place in `axes`.
    double (*field)(const void *value, int axis);
    const struct ValueType *base; ///< Whose methods, metamethods and readers it also has.
} ValueType;

void scrim_lua_define_value(lua_State *lua, const ValueType *type);
/// Pushes the table of its methods, to which more can be added.
void scrim_lua_push_methods(lua_State *lua, const ValueType *type);
/// The bytes of a value of this type or of one based on it, or NULL.
void *scrim_lua_to_value(lua_State *lua, int index, const ValueType *type);
/// Pushes a new value, and gives its zeroed bytes.
void *scrim_lua_new_value(lua_State *lua, const ValueType *type, size_t size);
/// The value at index 1, which a method was called on.
void *scrim_lua_check_self(lua_State *lua, const ValueType *type, const char *method);

/// The first member of a value that owns memory of the core's.
typedef struct OwnedArena {
    ScrimArena arena;
    size_t counted;
} OwnedArena;

/// Tells the collector and the memory cap of an arena that has been filled.
void scrim_lua_count_arena(lua_State *lua, OwnedArena *owned);
/// The __gc of such a value.
int scrim_lua_free_arena(lua_State *lua);

/// Raises `WHAT must be WANTED, not ...`.
_Noreturn void scrim_lua_fail_argument(lua_State *lua, int index, const char *what,
                                       const char *wanted);
double scrim_lua_check_number(lua_State *lua, int index, const char *what);
/// A scrim.vec3, or a list of three numbers.
ScrimDouble3 scrim_lua_check_vector(lua_State *lua, int index, const char *what);

/// A Lua function (value): the name of its ValueType, or else what `type` gives.
int scrim_lua_type_name_of(lua_State *lua);
/// A __tostring that shows the name and the fields, with this many digits.
int scrim_lua_show_value(lua_State *lua, const ValueType *type, int digits);

/// Openers of the module.
void scrim_lua_open_vec3(lua_State *lua);
void scrim_lua_open_quat(lua_State *lua);
void scrim_lua_open_image(lua_State *lua);
void scrim_lua_open_keys(lua_State *lua);
void scrim_lua_open_clips(lua_State *lua);
void scrim_lua_open_timeline(lua_State *lua);
void scrim_lua_open_stage(lua_State *lua);
void scrim_lua_open_world(lua_State *lua);

#endif
