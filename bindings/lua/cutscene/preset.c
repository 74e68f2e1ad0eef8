// Lighting presets that are given by a built-in name or by a file.
#include "cutscene.h"

#include <string.h>

static const char *const BUILT_IN[] = {"candle",     "daylight", "high_key", "moonlight",
                                       "neon",       "noir",     "overcast", "rembrandt",
                                       "silhouette", "studio",   "sunset",   NULL};

static const ScrimProperty *preset_rows(void) {
    return scrim_properties_find(SCRIM_PUSH_OPTIONS.table, "preset").property->table;
}

static bool check_fields(const ScrimData *fields, const ScrimProperty *rows, ScrimError *error) {
    ScrimReading reading = {.table = rows, .purpose = SCRIM_PURPOSE_CLIP};
    ScrimArena scratch = {0};
    ScrimSettings settings;
    bool is_well = scrim_settings_read(fields, reading, &scratch, &settings, error);
    scrim_arena_free(&scratch);
    return is_well;
}

/// Pops a value onto the end of the list beneath it.
static void append(lua_State *lua) {
    lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
}

/// Adds the names that lead to the first bad field to the list on top of the stack.
static void trace_fault(lua_State *lua, const ScrimData *record, const ScrimProperty *rows) {
    ScrimError unused;
    for (int index = 0; record->type == SCRIM_DATA_TABLE && index < record->field_count; index++) {
        const ScrimData *field = &record->fields[index];
        ScrimData alone = {.type = SCRIM_DATA_TABLE, .field_count = 1, .fields = field};
        if (check_fields(&alone, rows, &unused)) {
            continue;
        }
        lua_pushstring(lua, field->name);
        append(lua);
        const ScrimProperty *row = scrim_properties_find(rows, field->name).property;
        if (!row || !row->table || field->type != SCRIM_DATA_TABLE) {
            return;
        }
        for (int item = 0; item < field->item_count && field->item_count <= row->most_items;
             item++) {
            if (!check_fields(&field->items[item], row->table, &unused)) {
                lua_pushinteger(lua, item + 1);
                append(lua);
                trace_fault(lua, &field->items[item], row->table);
                return;
            }
        }
        if (row->most_items == 0) {
            trace_fault(lua, field, row->table);
        }
        return;
    }
}

/// The table is checked here, since only here is it known which file it came from.
static void check_file(lua_State *lua, const char *path) {
    int top = lua_gettop(lua);
    const ScrimData *fields = scrim_lua_to_data(lua, top, path);
    ScrimError error;
    if (!check_fields(fields, preset_rows(), &error)) {
        lua_newtable(lua);
        trace_fault(lua, fields, preset_rows());
        scrim_error_prefix(&error, "preset: ");
        scrim_error_locate(&error, (ScrimSource){path, scrim_lua_field_line(lua, path)});
        scrim_lua_raise(lua, &error);
    }
    lua_settop(lua, top);
}

static bool names_file(lua_State *lua, const ScrimProperty *row) {
    return lua_type(lua, -1) == LUA_TSTRING &&
           (row->type == SCRIM_PROPERTY_PATH ||
            (row->type == SCRIM_PROPERTY_SKY &&
             scrim_path_has_extension(lua_tostring(lua, -1), ".hdr")));
}

/// The table on top of the stack will be read as if its caller had written it. This replaces it
/// with a copy whose paths lead from there to where they did from `file`.
static void move_paths(lua_State *lua, const ScrimProperty *rows, const char *file) {
    int table = lua_gettop(lua);
    const ScrimProperty *row;
    for (int index = 0; (row = scrim_properties_at(rows, index).property); index++) {
        lua_pushstring(lua, row->name);
        lua_rawget(lua, table);
        if (row->table && row->most_items == 0 && lua_istable(lua, -1)) {
            move_paths(lua, row->table, file);
            scrim_lua_put_field(lua, table, row->name);
        } else if (names_file(lua, row->table && row->has_shorthand ? row->table : row)) {
            scrim_lua_push_path(lua, file, lua_tostring(lua, -1));
            scrim_lua_put_field(lua, table, row->name);
        }
        lua_settop(lua, table);
    }
}

static void push_file(lua_State *lua, const char *name) {
    const char *path = scrim_lua_push_path(lua, scrim_lua_caller(lua).file, name);
    scrim_lua_run_file(lua, path);
    if (!lua_istable(lua, -1)) {
        scrim_lua_fail(lua, "the preset file %s must return a table, not %s", path,
                       scrim_lua_describe(lua, -1));
    }
    check_file(lua, path);
    move_paths(lua, preset_rows(), name);
}

static void push_built_in(lua_State *lua, const char *name) {
    if (scrim_names_find(BUILT_IN, name) < 0) {
        ScrimSuggestion suggestion = {.wanted = name};
        for (const char *const *known = BUILT_IN; *known; known++) {
            scrim_suggestion_offer(&suggestion, *known);
        }
        ScrimError error;
        scrim_error_set(&error, SCRIM_ERROR_NAME, "there is no built-in preset \"%s\"", name);
        scrim_suggestion_explain(&suggestion, "presets", &error);
        scrim_lua_raise_here(lua, &error);
    }
    scrim_lua_push_library(lua, lua_pushfstring(lua, "presets/%s", name));
}

void scrim_lua_put_preset(lua_State *lua, int index) {
    int preset = lua_gettop(lua);
    if (lua_type(lua, preset) == LUA_TSTRING) {
        const char *name = scrim_lua_check_text(lua, preset, "preset");
        if (strchr(name, '/') || scrim_path_has_extension(name, ".lua")) {
            push_file(lua, name);
        } else {
            push_built_in(lua, name);
        }
        int table = lua_gettop(lua);
        lua_getfield(lua, table, "name");
        if (lua_isnil(lua, -1)) {
            lua_pushvalue(lua, preset);
            scrim_lua_put_field(lua, table, "name");
        }
        lua_settop(lua, table);
        lua_replace(lua, preset);
        lua_settop(lua, preset);
    }
    scrim_lua_put_field(lua, index, "preset");
}
