#include "types.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_SHOWN_STRING = 60 };

static const char TYPE_FIELD[] = "__scrim_value";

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

void *scrim_lua_check_self(lua_State *lua, const ValueType *type, const char *method) {
    void *value = luaL_testudata(lua, 1, type->key);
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
    for (int axis = 0; axes[axis]; axis++) {
        if (is_letter ? lua_tostring(lua, 2)[0] == axes[axis] : number == axis + 1) {
            return axis;
        }
    }
    return -1;
}

/// Its upvalues are the type, and a table of its methods that also lists its fields.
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
    return 1;
}

static int refuse_change(lua_State *lua) {
    const ValueType *type = lua_touserdata(lua, lua_upvalueindex(1));
    scrim_lua_fail(lua, "%s cannot be changed; make a new one", type->phrase);
}

/// So that `"at " .. position` works.
static int concatenate(lua_State *lua) {
    for (int index = 1; index <= 2; index++) {
        if (find_type(lua, index)) {
            luaL_callmeta(lua, index, "__tostring");
        } else if (lua_isstring(lua, index)) {
            lua_pushvalue(lua, index);
        } else {
            scrim_lua_fail_argument(lua, index, "each side of ..", "a string");
        }
    }
    lua_concat(lua, 2);
    return 1;
}

void scrim_lua_define_value(lua_State *lua, const ValueType *type) {
    luaL_newmetatable(lua, type->key);
    luaL_setfuncs(lua, type->metamethods, 0);
    lua_pushlightuserdata(lua, (void *)type);
    lua_setfield(lua, -2, TYPE_FIELD);
    // This hides the metatable, so its functions can trust their first argument.
    lua_pushstring(lua, type->key);
    lua_setfield(lua, -2, "__metatable");
    lua_pushlightuserdata(lua, (void *)type);
    lua_newtable(lua);
    luaL_setfuncs(lua, type->methods, 0);
    for (const char *axis = type->axes; *axis; axis++) {
        lua_pushlstring(lua, axis, 1);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
    }
    static const luaL_Reg SHARED[] = {{"__index", index_value},
                                      {"__newindex", refuse_change},
                                      {"__concat", concatenate},
                                      {NULL, NULL}};
    luaL_setfuncs(lua, SHARED, 2);
    lua_pop(lua, 1);
}

void *scrim_lua_new_value(lua_State *lua, const ValueType *type, size_t size) {
    // Making one takes as long as this many instructions.
    scrim_lua_charge(lua, 25);
    void *value = lua_newuserdata(lua, size);
    luaL_setmetatable(lua, type->key);
    return value;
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
