// A `pairs` and a `next` that visit keys in sorted order. LuaJIT's order differs from run to run.
#include "internal.h"

#include <stdlib.h>
#include <string.h>

/// What each key costs against the budget, when a table is scanned and when it is sorted.
enum { INSTRUCTIONS_PER_SCANNED_KEY = 4, INSTRUCTIONS_PER_SORTED_KEY = 30 };

typedef enum Rank { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT } Rank;

typedef struct Key {
    Rank rank;
    int slot;         ///< Its index in the unsorted list.
    double number;    ///< Its value, its serial, or a string's length.
    const char *text; ///< Of a string.
} Key;

static Key read_key(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return (Key){.rank = RANK_NUMBER, .number = lua_tonumber(lua, index)};
    case LUA_TSTRING:
        return (Key){RANK_STRING, 0, (double)lua_objlen(lua, index), lua_tostring(lua, index)};
    case LUA_TBOOLEAN:
        return (Key){.rank = RANK_BOOLEAN, .number = lua_toboolean(lua, index)};
    case LUA_TTABLE:
    case LUA_TFUNCTION:
    case LUA_TTHREAD:
    case LUA_TUSERDATA:
        return (Key){.rank = RANK_OBJECT, .number = (double)scrim_lua_serial(lua, index)};
    default:
        scrim_lua_fail(lua, "a key of type %s has no place in the order of keys",
                       luaL_typename(lua, index));
    }
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    int order = 0;
    if (a->rank == RANK_STRING) {
        order = memcmp(a->text, b->text, (size_t)(a->number < b->number ? a->number : b->number));
    }
    return order != 0 ? order : (a->number > b->number) - (a->number < b->number);
}

/// Pushes a list of the keys as Lua finds them, and says whether they are in order.
static bool push_keys(lua_State *lua, int table, int *count) {
    lua_newtable(lua);
    bool is_sorted = true;
    Key previous = {0};
    *count = 0;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        Key key = read_key(lua, -1);
        is_sorted = is_sorted && (*count == 0 || compare_keys(&previous, &key) < 0);
        previous = key;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++*count);
    }
    return is_sorted;
}

void scrim_lua_push_sorted_keys(lua_State *lua, int index) {
    int table = index < 0 && index > LUA_REGISTRYINDEX ? lua_gettop(lua) + 1 + index : index, count;
    bool is_sorted = push_keys(lua, table, &count);
    // Whether Lua's order happens to be sorted must not decide whether a script is in budget.
    scrim_lua_charge(lua, (int64_t)count * INSTRUCTIONS_PER_SORTED_KEY);
    if (is_sorted) {
        return;
    }
    int unsorted = lua_gettop(lua);
    Key *keys = lua_newuserdata(lua, (size_t)count * sizeof *keys);
    for (int slot = 1; slot <= count; slot++) {
        lua_rawgeti(lua, unsorted, slot);
        keys[slot - 1] = read_key(lua, -1);
        keys[slot - 1].slot = slot;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, count, 0);
    for (int position = 1; position <= count; position++) {
        lua_rawgeti(lua, unsorted, keys[position - 1].slot);
        lua_rawseti(lua, -2, position);
    }
    lua_replace(lua, unsorted);
    lua_pop(lua, 1);
}

/// Pushes the first key after `position` in the list `keys` that the table still has, and its
/// value, and gives that key's position. At the end it pushes nil and gives 0.
static int push_following(lua_State *lua, int table, int keys, int position) {
    for (;;) {
        lua_rawgeti(lua, keys, ++position);
        if (lua_isnil(lua, -1)) {
            return 0;
        }
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        if (!lua_isnil(lua, -1)) {
            return position;
        }
        lua_pop(lua, 2);
    }
}

/// Its upvalues are the table, its sorted keys, and the position of the last one given.
static int step_pairs(lua_State *lua) {
    int position = lua_isnoneornil(lua, 2) ? 0 : (int)lua_tointeger(lua, lua_upvalueindex(3));
    position = push_following(lua, lua_upvalueindex(1), lua_upvalueindex(2), position);
    if (position == 0) {
        return 1;
    }
    lua_pushinteger(lua, position);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

static int sorted_pairs(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    scrim_lua_push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_pairs, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

// `next` has nowhere to keep its place, so its upvalue maps each table that is being walked to
// its sorted keys, with the position of the last one given at index 0. Its own stack is:
enum { TABLE = 1, KEY, KEYS };

static void keep_walk(lua_State *lua, bool is_kept) {
    lua_pushvalue(lua, TABLE);
    is_kept ? lua_pushvalue(lua, KEYS) : lua_pushnil(lua);
    lua_rawset(lua, lua_upvalueindex(1));
}

/// The first key needs no sort, and is often all that is wanted, to see if a table is empty.
static int push_first(lua_State *lua) {
    Key least = {0};
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, TABLE); count++) {
        lua_pop(lua, 1);
        Key key = read_key(lua, -1);
        if (count == 0 || compare_keys(&key, &least) < 0) {
            least = key;
            lua_pushvalue(lua, -1);
            lua_replace(lua, KEY);
        }
    }
    scrim_lua_charge(lua, (int64_t)count * INSTRUCTIONS_PER_SCANNED_KEY);
    lua_pushvalue(lua, KEY);
    lua_rawget(lua, TABLE);
    return count > 0 ? 2 : 1;
}

/// The key's position if it carries a walk on: it is the last one given or, after a look ahead,
/// the one before. Otherwise 0, as the table may have gained keys since.
static int position_in_walk(lua_State *lua) {
    if (lua_isnil(lua, KEYS)) {
        return 0;
    }
    lua_rawgeti(lua, KEYS, 0);
    int last = (int)lua_tointeger(lua, -1);
    lua_rawgeti(lua, KEYS, last);
    lua_rawgeti(lua, KEYS, last - 1);
    int position = lua_rawequal(lua, KEY, -2) ? last : lua_rawequal(lua, KEY, -1) ? last - 1 : 0;
    lua_pop(lua, 3);
    return position;
}

/// How many of the keys come no later than the key, which may have left the table.
static int count_up_to_key(lua_State *lua) {
    Key key = read_key(lua, KEY);
    int low = 0, high = (int)lua_objlen(lua, KEYS);
    while (low < high) {
        int middle = high - (high - low) / 2;
        lua_rawgeti(lua, KEYS, middle);
        Key other = read_key(lua, -1);
        lua_pop(lua, 1);
        if (compare_keys(&other, &key) <= 0) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static int sorted_next(lua_State *lua) {
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, KEY);
    if (lua_isnil(lua, KEY)) {
        keep_walk(lua, false);
        return push_first(lua);
    }
    lua_pushvalue(lua, TABLE);
    lua_rawget(lua, lua_upvalueindex(1));
    int position = position_in_walk(lua);
    if (position == 0) {
        scrim_lua_push_sorted_keys(lua, TABLE);
        lua_replace(lua, KEYS);
        position = count_up_to_key(lua);
    }
    position = push_following(lua, TABLE, KEYS, position);
    lua_pushinteger(lua, position);
    lua_rawseti(lua, KEYS, 0);
    keep_walk(lua, position > 0);
    return position > 0 ? 2 : 1;
}

void scrim_lua_open_key_order(lua_State *lua) {
    lua_register(lua, "pairs", sorted_pairs);
    scrim_lua_push_registry_table(lua, "scrim.walks", "k");
    lua_pushcclosure(lua, sorted_next, 1);
    lua_setglobal(lua, "next");
}
