// The stage, and the calls that change it. Its environment table holds:
//   stage      itself, so that whatever shares the table keeps it alive
//   members    its objects and bones, so that each is always the same Lua value
//   findings   the same by their names, so that this holds across a reload
//   timelines  those that it has played, which its journal refers to
//   callbacks  by object, a table of a trigger's functions
//   director   and `thread`, if its script runs in this state
#include "collision/collision.h"

ScrimLuaStage *scrim_lua_push_stage(lua_State *lua) {
    ScrimLuaStage *home = scrim_lua_new_value(lua, &SCRIM_LUA_STAGE, sizeof *home);
    lua_createtable(lua, 0, 7);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "stage");
    lua_newtable(lua);
    lua_setfield(lua, -2, "members");
    lua_newtable(lua);
    lua_setfield(lua, -2, "findings");
    lua_newtable(lua);
    lua_setfield(lua, -2, "timelines");
    lua_newtable(lua);
    lua_setfield(lua, -2, "callbacks");
    lua_setfenv(lua, -2);
    return home;
}

ScrimLuaStage *scrim_lua_check_stage(lua_State *lua, const char *method) {
    return scrim_lua_check_self(lua, &SCRIM_LUA_STAGE, method);
}

void scrim_lua_add_stage_methods(lua_State *lua, const luaL_Reg *methods) {
    scrim_lua_push_methods(lua, &SCRIM_LUA_STAGE);
    luaL_setfuncs(lua, methods, 0);
    lua_pop(lua, 1);
}

void scrim_lua_push_member(lua_State *lua, const ValueType *type, ScrimLuaStage *home,
                           ScrimHandle handle) {
    *(Member *)scrim_lua_new_value(lua, type, sizeof(Member)) = (Member){home, handle};
    lua_getfenv(lua, 1);
    lua_setfenv(lua, -2);
}

void scrim_lua_push_kept(lua_State *lua, const char *field) {
    lua_getfenv(lua, 1);
    lua_getfield(lua, -1, field);
    lua_remove(lua, -2);
}

/// The fields at this index, less a collider's callbacks, which it checks.
static const ScrimData *read_fields(lua_State *lua, int index, ScrimObjectKind kind, bool is_new,
                                    const char *what) {
    if (kind != SCRIM_OBJECT_COLLIDER) {
        return scrim_lua_to_data(lua, index, what);
    }
    scrim_lua_check_callbacks(lua, index, is_new, what);
    return scrim_lua_to_data_without(lua, index, what, SCRIM_LUA_CALLBACK_FIELDS);
}

int scrim_lua_make(lua_State *lua, ScrimLuaStage *home, ScrimObjectKind kind, int wearer) {
    const char *kind_name = SCRIM_OBJECT_KINDS[kind].name;
    lua_settop(lua, 3);
    const char *name = scrim_lua_check_text(
        lua, 2, lua_pushfstring(lua, "%s: its name, which comes before its fields,", kind_name));
    const ScrimData *fields =
        read_fields(lua, 3, kind, true, lua_pushfstring(lua, "%s \"%s\"", kind_name, name));
    ScrimHandle made = SCRIM_HANDLE_NONE;
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST);
    if (!scrim_stage_make(home->stage, kind, name, wearer, fields, scrim_lua_caller(lua),
                          &made.object, &error)) {
        scrim_lua_raise(lua, &error);
    }
    scrim_lua_keep_callbacks(lua, 3, (uint64_t)made.object);
    scrim_lua_push_object(lua, home, made);
    return 1;
}

int scrim_lua_set(lua_State *lua, Member member) {
    if (!lua_istable(lua, 2)) {
        scrim_lua_fail_argument(lua, 2, "the argument of :set", "a table, { name = value }");
    }
    ScrimObjectKind kind = scrim_stage_kind(member.home->stage, member.handle);
    const ScrimData *fields = read_fields(lua, 2, kind, false, "set");
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST);
    if (!scrim_stage_set(member.home->stage, member.handle, fields, scrim_lua_caller(lua),
                         &error)) {
        scrim_lua_raise(lua, &error);
    }
    scrim_lua_keep_callbacks(lua, 2, (uint64_t)member.handle.object);
    return 0;
}

int scrim_lua_get(lua_State *lua, Member member) {
    ScrimStage *stage = member.home->stage;
    const ScrimKind *kind = &SCRIM_OBJECT_KINDS[scrim_stage_kind(stage, member.handle)];
    scrim_lua_push_field(lua, kind->table, scrim_stage_values(stage, member.handle), kind->name);
    return 1;
}

/// Its upvalue is the kind.
static int stage_make(lua_State *lua) {
    ScrimObjectKind kind = (ScrimObjectKind)lua_tointeger(lua, lua_upvalueindex(1));
    return scrim_lua_make(lua, scrim_lua_check_stage(lua, SCRIM_OBJECT_KINDS[kind].name), kind, -1);
}

static int stage_scatter(lua_State *lua) {
    ScrimLuaStage *home = scrim_lua_check_stage(lua, "scatter");
    lua_settop(lua, 3);
    const char *name =
        scrim_lua_check_text(lua, 2, "scatter: its name, which comes before its fields,");
    const ScrimData *fields =
        scrim_lua_to_data(lua, 3, lua_pushfstring(lua, "scatter \"%s\"", name));
    ScrimHandle made = SCRIM_HANDLE_NONE;
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST);
    if (!scrim_stage_scatter(home->stage, name, fields, scrim_lua_caller(lua), &made.object,
                             &error)) {
        scrim_lua_raise(lua, &error);
    }
    scrim_lua_push_object(lua, home, made);
    return 1;
}

static Member itself(lua_State *lua, const char *method) {
    return (Member){scrim_lua_check_stage(lua, method), {0, -1}};
}

static int stage_set(lua_State *lua) {
    return scrim_lua_set(lua, itself(lua, "set"));
}

static int stage_get(lua_State *lua) {
    return scrim_lua_get(lua, itself(lua, "get"));
}

static int stage_find(lua_State *lua) {
    ScrimLuaStage *home = scrim_lua_check_stage(lua, "find");
    int object = scrim_stage_find(home->stage, scrim_lua_check_text(lua, 2, "find: the name"));
    if (object < 0) {
        lua_pushnil(lua);
    } else {
        scrim_lua_push_object(lua, home, (ScrimHandle){object, -1});
    }
    return 1;
}

static int stage_camera(lua_State *lua) {
    ScrimLuaStage *home = scrim_lua_check_stage(lua, "camera");
    scrim_lua_push_member(lua, &SCRIM_LUA_CAMERA, home, SCRIM_HANDLE_NONE);
    return 1;
}

static int stage_push_lighting(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "push_lighting")->stage;
    lua_settop(lua, 3);
    if (!lua_istable(lua, 3) && !lua_isnil(lua, 3)) {
        scrim_lua_fail_argument(lua, 3, "push_lighting: the options",
                                "a table, such as { blend = 1 }");
    }
    lua_pushvalue(lua, 2);
    scrim_lua_put_preset(lua, 3);
    const ScrimData *options = scrim_lua_to_data(lua, 3, "push_lighting");
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST);
    if (!scrim_stage_push_lighting(stage, options, scrim_lua_caller(lua), &error)) {
        scrim_lua_raise(lua, &error);
    }
    return 0;
}

static int stage_pop_lighting(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "pop_lighting")->stage;
    const ScrimData *options = scrim_lua_to_data(lua, 2, "pop_lighting");
    ScrimError error;
    if (!scrim_stage_pop_lighting(stage, options, scrim_lua_caller(lua), &error)) {
        scrim_lua_raise(lua, &error);
    }
    return 0;
}

static int stage_show(lua_State *lua) {
    lua_pushliteral(lua, "stage");
    return 1;
}

static int stage_free(lua_State *lua) {
    const ScrimLuaStage *home = lua_touserdata(lua, 1);
    if (home->release) {
        home->release(home->owner);
    }
    return 0;
}

static const luaL_Reg METHODS[] = {
    {"set", stage_set},
    {"get", stage_get},
    {"find", stage_find},
    {"scatter", stage_scatter},
    {"camera", stage_camera},
    {"play", scrim_lua_play},
    {"push_lighting", stage_push_lighting},
    {"pop_lighting", stage_pop_lighting},
    {NULL, NULL},
};

static const luaL_Reg METAMETHODS[] = {{"__tostring", stage_show},
                                       {"__newindex", scrim_lua_advise_set},
                                       {"__gc", stage_free},
                                       {NULL, NULL}};

const ValueType SCRIM_LUA_STAGE = {.name = "stage",
                                   .phrase = "a stage",
                                   .key = "scrim.Stage",
                                   .methods = METHODS,
                                   .metamethods = METAMETHODS};

void scrim_lua_open_stage(lua_State *lua) {
    scrim_lua_define_value(lua, &SCRIM_LUA_STAGE);
    scrim_lua_define_value(lua, &SCRIM_LUA_CAMERA);
    scrim_lua_define_value(lua, &SCRIM_LUA_PLAYBACK);
    scrim_lua_define_objects(lua);
    scrim_lua_add_stage_methods(lua, SCRIM_LUA_PLAYHEAD_METHODS);
    scrim_lua_add_stage_methods(lua, SCRIM_LUA_QUESTION_METHODS);
    scrim_lua_add_stage_methods(lua, SCRIM_LUA_QUERY_METHODS);
    scrim_lua_push_methods(lua, &SCRIM_LUA_STAGE);
    for (int kind = SCRIM_OBJECT_NODE; kind <= SCRIM_OBJECT_CLOTH; kind++) {
        lua_pushinteger(lua, kind);
        lua_pushcclosure(lua, stage_make, 1);
        lua_setfield(lua, -2, SCRIM_OBJECT_KINDS[kind].name);
    }
    scrim_lua_open_director(lua);
}
