// Between an author's Lua values and the core's plain data.
#include "cutscene.h"
#include "internal.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 32, MOST_VALUES = 2000000, VALUE_COST = 10 };

/// The way from the outermost value to the one in hand, for an error.
typedef struct Trail {
    const struct Trail *outer;
    const char *name; ///< Or NULL for an item of a list.
    int item, depth;
} Trail;

typedef struct Conversion {
    lua_State *lua;
    ScrimArena *arena;
    const char *what;
    const char *const *left_out; ///< Fields of the outermost table.
    int size;
} Conversion;

static void append_trail(const Trail *trail, ScrimError *error) {
    if (trail->depth > 1) {
        append_trail(trail->outer, error);
    }
    if (trail->name) {
        scrim_error_append(error, "%s%s", trail->depth > 1 ? "." : "", trail->name);
    } else {
        scrim_error_append(error, "[%d]", trail->item);
    }
}

static _Noreturn void fail(const Conversion *conversion, const Trail *trail, const char *problem) {
    ScrimError error;
    scrim_error_set(&error, SCRIM_ERROR_VALUE, "%s: %s", conversion->what,
                    trail->depth > 0 ? "" : "what it is given");
    if (trail->depth > 0) {
        append_trail(trail, &error);
    }
    scrim_error_append(&error, " %s", problem);
    scrim_lua_raise_here(conversion->lua, &error);
}

static void count_values(Conversion *conversion, int count) {
    if (count > MOST_VALUES - conversion->size) {
        scrim_lua_fail(conversion->lua, "%s: it is given over %d values, which is the limit",
                       conversion->what, MOST_VALUES);
    }
    conversion->size += count;
}

static const char *text_at(const Conversion *conversion, const Trail *trail, int index) {
    size_t length;
    const char *text = lua_tolstring(conversion->lua, index, &length);
    if (strlen(text) != length) {
        fail(conversion, trail, "may not hold a zero byte");
    }
    return text;
}

static ScrimData convert(Conversion *conversion, const Trail *trail);

/// Whether the key beneath the top of the stack names a field that is left out.
static bool is_left_out(const Conversion *conversion, const Trail *trail) {
    return conversion->left_out && trail->depth == 0 &&
           lua_type(conversion->lua, -2) == LUA_TSTRING &&
           scrim_names_find(conversion->left_out, lua_tostring(conversion->lua, -2)) >= 0;
}

/// Counts the table's items and fields, and refuses any other key.
static void measure_table(Conversion *conversion, const Trail *trail, ScrimData *table) {
    lua_State *lua = conversion->lua;
    double highest = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        double number = lua_type(lua, -2) == LUA_TNUMBER ? lua_tonumber(lua, -2) : 0;
        bool is_field = lua_type(lua, -2) == LUA_TSTRING;
        if (!is_field && (number < 1 || number != floor(number))) {
            fail(conversion, trail, "may hold only a list, counted from 1, and named fields");
        }
        count_values(conversion, 1);
        *(is_field ? &table->field_count : &table->item_count) += !is_left_out(conversion, trail);
        highest = fmax(highest, number);
    }
    for (int item = 1; highest > table->item_count; item++) {
        lua_rawgeti(lua, -1, item);
        if (lua_isnil(lua, -1)) {
            fail(conversion, &(Trail){trail, NULL, item, trail->depth + 1},
                 "is nil, which leaves a gap in its list");
        }
        lua_pop(lua, 1);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ScrimData *)a)->name, ((const ScrimData *)b)->name);
}

/// The names are sorted first, so that the same fault is told on every run.
static void convert_fields(Conversion *conversion, const Trail *trail, ScrimData *fields) {
    lua_State *lua = conversion->lua;
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING && !is_left_out(conversion, trail)) {
            fields[count++].name = text_at(conversion, trail, -2);
        }
    }
    qsort(fields, (size_t)count, sizeof *fields, compare_names);
    for (int index = 0; index < count; index++) {
        const char *name = fields[index].name;
        lua_getfield(lua, -1, name);
        fields[index] = convert(conversion, &(Trail){trail, name, 0, trail->depth + 1});
        fields[index].name = name;
        lua_pop(lua, 1);
    }
}

static ScrimData convert_table(Conversion *conversion, const Trail *trail) {
    lua_State *lua = conversion->lua;
    if (trail->depth == DEEPEST) {
        scrim_lua_fail(lua, "%s: its tables nest over %d deep; does one hold itself?",
                       conversion->what, DEEPEST);
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    ScrimData table = {.type = SCRIM_DATA_TABLE, .item_count = 0};
    measure_table(conversion, trail, &table);
    ScrimData *values =
        SCRIM_NEW(conversion->arena, ScrimData, (size_t)(table.item_count + table.field_count));
    if (!values) {
        scrim_lua_fail_memory(lua);
    }
    for (int item = 1; item <= table.item_count; item++) {
        lua_rawgeti(lua, -1, item);
        values[item - 1] = convert(conversion, &(Trail){trail, NULL, item, trail->depth + 1});
        lua_pop(lua, 1);
    }
    if (table.field_count > 0) {
        convert_fields(conversion, trail, values + table.item_count);
    }
    table.items = values;
    table.fields = values + table.item_count;
    return table;
}

static const char *name_of(Conversion *conversion, const Trail *trail, const Member *member) {
    const ScrimStage *stage = member->home->stage;
    const char *name = scrim_stage_name(stage, (ScrimHandle){member->handle.object, -1});
    int holder = scrim_stage_find(stage, name);
    if (holder >= 0 && holder != member->handle.object) {
        fail(conversion, trail, "is an object that is gone, and whose name another has taken");
    }
    if (member->handle.bone >= 0) {
        name = scrim_arena_format(conversion->arena, "%s/node:%s", name,
                                  scrim_stage_name(stage, member->handle));
    }
    if (!name) {
        scrim_lua_fail_memory(conversion->lua);
    }
    return name;
}

static ScrimData convert_other(Conversion *conversion, const Trail *trail) {
    lua_State *lua = conversion->lua;
    ScrimDouble3 vector;
    ScrimQuat turn;
    if (scrim_lua_to_vec3(lua, -1, &vector)) {
        return (ScrimData){.type = SCRIM_DATA_VECTOR, .numbers = {vector.x, vector.y, vector.z}};
    }
    if (scrim_lua_to_quat(lua, -1, &turn)) {
        return (ScrimData){.type = SCRIM_DATA_QUAT, .numbers = {turn.x, turn.y, turn.z, turn.w}};
    }
    const Keys *keys = scrim_lua_to_value(lua, -1, &SCRIM_LUA_KEYS);
    if (keys) {
        count_values(conversion, keys->size);
        return *keys->data;
    }
    const Member *member = scrim_lua_to_object(lua, -1, &SCRIM_LUA_PLACED);
    if (member || scrim_lua_to_value(lua, -1, &SCRIM_LUA_STAGE)) {
        const char *name = member ? name_of(conversion, trail, member) : "stage";
        return (ScrimData){.type = SCRIM_DATA_TEXT, .text = name};
    }
    fail(conversion, trail, lua_pushfstring(lua, "cannot be %s", scrim_lua_describe(lua, -1)));
}

/// The value on top of the stack.
static ScrimData convert(Conversion *conversion, const Trail *trail) {
    lua_State *lua = conversion->lua;
    switch (lua_type(lua, -1)) {
    case LUA_TNIL:
        return (ScrimData){.type = SCRIM_DATA_NIL};
    case LUA_TBOOLEAN:
        return (ScrimData){.type = SCRIM_DATA_BOOLEAN, .numbers = {lua_toboolean(lua, -1)}};
    case LUA_TNUMBER:
        return (ScrimData){.type = SCRIM_DATA_NUMBER, .numbers = {lua_tonumber(lua, -1)}};
    case LUA_TSTRING:
        return (ScrimData){.type = SCRIM_DATA_TEXT, .text = text_at(conversion, trail, -1)};
    case LUA_TTABLE:
        return convert_table(conversion, trail);
    default:
        return convert_other(conversion, trail);
    }
}

static const ScrimData *to_data(lua_State *lua, int index, const char *what,
                                const char *const *left_out, int *size) {
    Conversion conversion = {lua, &scrim_lua_state(lua)->data, what, left_out, 0};
    scrim_arena_free(conversion.arena);
    ScrimData *data = SCRIM_NEW(conversion.arena, ScrimData, 1);
    if (!data) {
        scrim_lua_fail_memory(lua);
    }
    if (!lua_isnone(lua, index)) {
        lua_pushvalue(lua, index);
        *data = convert(&conversion, &(Trail){0});
        lua_pop(lua, 1);
    }
    *size = conversion.size;
    scrim_lua_charge(lua, (int64_t)conversion.size * VALUE_COST);
    return data;
}

const ScrimData *scrim_lua_to_sized_data(lua_State *lua, int index, const char *what, int *size) {
    return to_data(lua, index, what, NULL, size);
}

const ScrimData *scrim_lua_to_data_without(lua_State *lua, int index, const char *what,
                                           const char *const *left_out) {
    int size;
    return to_data(lua, index, what, left_out, &size);
}

const ScrimData *scrim_lua_to_data(lua_State *lua, int index, const char *what) {
    return scrim_lua_to_data_without(lua, index, what, NULL);
}

static void push_table(lua_State *lua, const ScrimData *table) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_createtable(lua, table->item_count, table->field_count);
    for (int index = 0; index < table->item_count; index++) {
        scrim_lua_push_data(lua, &table->items[index]);
        lua_rawseti(lua, -2, index + 1);
    }
    for (int index = 0; index < table->field_count; index++) {
        scrim_lua_push_data(lua, &table->fields[index]);
        lua_setfield(lua, -2, table->fields[index].name);
    }
}

void scrim_lua_push_data(lua_State *lua, const ScrimData *data) {
    const double *numbers = data ? data->numbers : NULL;
    switch (data ? data->type : SCRIM_DATA_NIL) {
    case SCRIM_DATA_NIL:
        lua_pushnil(lua);
        break;
    case SCRIM_DATA_BOOLEAN:
        lua_pushboolean(lua, numbers[0] != 0);
        break;
    case SCRIM_DATA_NUMBER:
        lua_pushnumber(lua, numbers[0]);
        break;
    case SCRIM_DATA_VECTOR:
        scrim_lua_push_vec3(lua, (ScrimDouble3){numbers[0], numbers[1], numbers[2]});
        break;
    case SCRIM_DATA_QUAT:
        scrim_lua_push_quat(lua, (ScrimQuat){(float)numbers[0], (float)numbers[1],
                                             (float)numbers[2], (float)numbers[3]});
        break;
    case SCRIM_DATA_TEXT:
        lua_pushstring(lua, data->text);
        break;
    case SCRIM_DATA_TABLE:
        push_table(lua, data);
        break;
    case SCRIM_DATA_KEYS:
        scrim_lua_push_keys(lua, data, data->item_count);
        break;
    }
}
