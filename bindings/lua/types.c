#include "types.h"

#include "internal.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_SHOWN_STRING = 60 };

static const char TYPE_FIELD[] = "__scrim_value", METHODS_FIELD[] = "__scrim_methods";

static const ValueType *find_type(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA || !luaL_getmetafield(lua, index, TYPE_FIELD)) {
        return NULL;
    }
    const ValueType *type = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return type;
}

int scrim_lua_type_name_of(lua_State *lua) {
    const ValueType *type = find_type(lua, 1);
    lua_pushstring(lua, type ? type->name : luaL_typename(lua, 1));
    return 1;
}

const char *scrim_lua_describe(lua_State *lua, int index) {
    const ValueType *type = find_type(lua, index);
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return lua_pushfstring(lua, "nil");
    case LUA_TBOOLEAN:
        return lua_pushfstring(lua, "%s", lua_toboolean(lua, index) ? "true" : "false");
    case LUA_TNUMBER:
        return lua_pushfstring(lua, "the number %f", lua_tonumber(lua, index));
    case LUA_TSTRING:
        return lua_objlen(lua, index) > LONGEST_SHOWN_STRING
                   ? lua_pushfstring(lua, "a string")
                   : lua_pushfstring(lua, "the string \"%s\"", lua_tostring(lua, index));
    case LUA_TUSERDATA:
        return lua_pushfstring(lua, "%s", type ? type->phrase : "an object");
    default:
        return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

void scrim_lua_fail_argument(lua_State *lua, int index, const char *what, const char *wanted) {
    scrim_lua_fail(lua, "%s must be %s, not %s", what, wanted, scrim_lua_describe(lua, index));
}

double scrim_lua_check_number(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TNUMBER) {
        scrim_lua_fail_argument(lua, index, what, "a number");
    }
    return lua_tonumber(lua, index);
}

const char *scrim_lua_check_text(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TSTRING) {
        scrim_lua_fail_argument(lua, index, what, "a string");
    }
    const char *text = lua_tostring(lua, index);
    if (strlen(text) != lua_objlen(lua, index)) {
        scrim_lua_fail(lua, "%s may not hold a zero byte", what);
    }
    return text;
}

void *scrim_lua_to_value(lua_State *lua, int index, const ValueType *type) {
    const ValueType *found = find_type(lua, index);
    while (found && found != type) {
        found = found->base;
    }
    return found ? lua_touserdata(lua, index) : NULL;
}

void *scrim_lua_check_self(lua_State *lua, const ValueType *type, const char *method) {
    void *value = scrim_lua_to_value(lua, 1, type);
    if (!value) {
        scrim_lua_fail(lua, "%s is a method of %s; call it with a colon, as value:%s(...)", method,
                       type->phrase, method);
    }
    return value;
}

/// Which field the key at index 2 names, by its letter or its number, or -1.
static int find_axis(lua_State *lua, const char *axes) {
    bool is_letter = lua_type(lua, 2) == LUA_TSTRING && lua_objlen(lua, 2) == 1;
    double number = lua_type(lua, 2) == LUA_TNUMBER ? lua_tonumber(lua, 2) : 0;
    for (int axis = 0; axes && axes[axis]; axis++) {
        if (is_letter ? lua_tostring(lua, 2)[0] == axes[axis] : number == axis + 1) {
            return axis;
        }
    }
    return -1;
}

static lua_CFunction find_reader(const ValueType *type, const char *name) {
    for (; type; type = type->base) {
        for (const luaL_Reg *reader = type->readers; reader && reader->name; reader++) {
            if (strcmp(reader->name, name) == 0) {
                return reader->func;
            }
        }
    }
    return NULL;
}

/// Its upvalues are the type, and a table of its methods in which its fields are `true`.
static int index_value(lua_State *lua) {
    const ValueType *type = lua_touserdata(lua, lua_upvalueindex(1));
    int axis = find_axis(lua, type->axes);
    if (axis >= 0) {
        lua_pushnumber(lua, type->field(lua_touserdata(lua, 1), axis));
        return 1;
    }
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(2));
    if (lua_isnil(lua, -1)) {
        scrim_lua_fail_unknown(lua, type->phrase, 2, lua_upvalueindex(2));
    }
    lua_CFunction read = lua_isboolean(lua, -1) ? find_reader(type, lua_tostring(lua, 2)) : NULL;
    return read ? read(lua) : 1;
}

static int refuse_change(lua_State *lua) {
    const ValueType *type = lua_touserdata(lua, lua_upvalueindex(1));
    scrim_lua_fail(lua, "%s cannot be changed; make a new one", type->phrase);
}

/// So that `"at " .. position` works.
static int concatenate(lua_State *lua) {
    for (int index = 1; index <= 2; index++) {
        if (lua_isstring(lua, index)) {
            lua_pushvalue(lua, index);
        } else if (!find_type(lua, index) || !luaL_callmeta(lua, index, "__tostring")) {
            scrim_lua_fail_argument(lua, index, "each side of ..", "a string");
        }
    }
    lua_concat(lua, 2);
    return 1;
}

/// Fills the metatable and the table of methods, which is on top of it.
static void add_members(lua_State *lua, const ValueType *type) {
    if (type->base) {
        add_members(lua, type->base);
    }
    for (const luaL_Reg *entry = type->metamethods; entry && entry->name; entry++) {
        lua_pushcfunction(lua, entry->func);
        lua_setfield(lua, -3, entry->name);
    }
    for (const luaL_Reg *entry = type->methods; entry && entry->name; entry++) {
        lua_pushcfunction(lua, entry->func);
        lua_setfield(lua, -2, entry->name);
    }
    for (const luaL_Reg *entry = type->readers; entry && entry->name; entry++) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, entry->name);
    }
    for (const char *axis = type->axes; axis && *axis; axis++) {
        lua_pushlstring(lua, axis, 1);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
    }
}

void scrim_lua_define_value(lua_State *lua, const ValueType *type) {
    static const luaL_Reg SHARED[] = {{"__index", index_value},
                                      {"__newindex", refuse_change},
                                      {"__concat", concatenate},
                                      {NULL, NULL}};
    luaL_newmetatable(lua, type->key);
    lua_pushlightuserdata(lua, (void *)type);
    lua_setfield(lua, -2, TYPE_FIELD);
    // This hides the metatable, so its functions can trust their first argument.
    lua_pushstring(lua, type->key);
    lua_setfield(lua, -2, "__metatable");
    lua_newtable(lua);
    lua_setfield(lua, -2, METHODS_FIELD);
    lua_pushlightuserdata(lua, (void *)type);
    lua_getfield(lua, -2, METHODS_FIELD);
    luaL_setfuncs(lua, SHARED, 2);
    lua_getfield(lua, -1, METHODS_FIELD);
    add_members(lua, type);
    lua_pop(lua, 2);
}

void scrim_lua_push_methods(lua_State *lua, const ValueType *type) {
    luaL_getmetatable(lua, type->key);
    lua_getfield(lua, -1, METHODS_FIELD);
    lua_remove(lua, -2);
}

void *scrim_lua_new_value(lua_State *lua, const ValueType *type, size_t size) {
    // Making one takes as long as this many instructions.
    scrim_lua_charge(lua, 25);
    void *value = memset(lua_newuserdata(lua, size), 0, size);
    luaL_setmetatable(lua, type->key);
    return value;
}

void scrim_lua_count_arena(lua_State *lua, OwnedArena *owned) {
    owned->counted = owned->arena.size;
    scrim_lua_count_bytes(lua, (ptrdiff_t)owned->counted);
    lua_gc(lua, LUA_GCSTEP, (int)(owned->counted >> 10));
}

int scrim_lua_free_arena(lua_State *lua) {
    OwnedArena *owned = lua_touserdata(lua, 1);
    scrim_lua_count_bytes(lua, -(ptrdiff_t)owned->counted);
    scrim_arena_free(&owned->arena);
    return 0;
}

int scrim_lua_show_value(lua_State *lua, const ValueType *type, int digits) {
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    luaL_addstring(&text, type->name);
    for (int axis = 0; type->axes[axis]; axis++) {
        double field = type->field(lua_touserdata(lua, 1), axis);
        char number[40];
        // The signs of zero and of NaN mean nothing to an author.
        snprintf(number, sizeof number, "%s%.*g", axis == 0 ? "(" : ", ", digits,
                 isnan(field) ? NAN : field + 0.0);
        luaL_addstring(&text, number);
    }
    luaL_addstring(&text, ")");
    luaL_pushresult(&text);
    return 1;
}
