// scrim.clip.KIND.
#include "timeline.h"

#include <string.h>

typedef struct Clip {
    OwnedArena owned;
    const ScrimClip *clip;
} Clip;

static int clip_show(lua_State *lua) {
    const ScrimClip *clip = ((const Clip *)lua_touserdata(lua, 1))->clip;
    lua_pushfstring(lua, "%s clip", clip->kind->name);
    return 1;
}

static const luaL_Reg METAMETHODS[] = {
    {"__tostring", clip_show}, {"__gc", scrim_lua_free_arena}, {NULL, NULL}};

static const ValueType CLIP = {
    .name = "clip", .phrase = "a clip", .key = "scrim.Clip", .metamethods = METAMETHODS};

const ScrimClip *scrim_lua_to_clip(lua_State *lua, int index) {
    const Clip *clip = scrim_lua_to_value(lua, index, &CLIP);
    return clip ? clip->clip : NULL;
}

ScrimClipKind scrim_lua_check_clip_kind(lua_State *lua, int index, const char *what) {
    ScrimSuggestion suggestion = {.wanted = scrim_lua_check_text(lua, index, what)};
    for (int kind = 0; kind < SCRIM_CLIP_KIND_COUNT; kind++) {
        if (strcmp(SCRIM_CLIP_KINDS[kind]->name, suggestion.wanted) == 0) {
            return (ScrimClipKind)kind;
        }
        scrim_suggestion_offer(&suggestion, SCRIM_CLIP_KINDS[kind]->name);
    }
    ScrimError error;
    scrim_error_set(&error, SCRIM_ERROR_NAME, "there is no kind of clip \"%s\"", suggestion.wanted);
    scrim_suggestion_explain(&suggestion, "kinds", &error);
    scrim_lua_raise_here(lua, &error);
}

void scrim_lua_put_field(lua_State *lua, int index, const char *field) {
    int value = lua_gettop(lua);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_istable(lua, index) && lua_next(lua, index);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, value + 1);
    }
    lua_settop(lua, value + 1);
    lua_insert(lua, value);
    lua_setfield(lua, value, field);
    lua_replace(lua, index);
}

/// Takes the timeline out of the fields at index 1, where text then stands for it. Leaves a table
/// that keeps it alive at index 2.
static const ScrimTimeline *take_timeline(lua_State *lua) {
    if (!lua_istable(lua, 1)) {
        scrim_lua_fail_argument(lua, 1, "timeline clip: the fields",
                                "a table such as { timeline = \"walk.lua\" }");
    }
    lua_newtable(lua);
    lua_getfield(lua, 1, "timeline");
    lua_pushvalue(lua, 3);
    const ScrimTimeline *timeline = scrim_lua_check_inner_timeline(lua, 4);
    lua_settop(lua, 4);
    lua_rawseti(lua, 2, 1);
    if (lua_type(lua, 3) != LUA_TSTRING) {
        lua_pushfstring(lua, "timeline(%d)", timeline->entry_count);
    }
    scrim_lua_put_field(lua, 1, "timeline");
    lua_settop(lua, 2);
    return timeline;
}

/// Its upvalues are the kind, and the words for it in an error.
static int make_clip(lua_State *lua) {
    ScrimClipKind kind = (ScrimClipKind)lua_tointeger(lua, lua_upvalueindex(1));
    lua_settop(lua, 1);
    if (kind == SCRIM_CLIP_LIGHTING && lua_istable(lua, 1)) {
        lua_getfield(lua, 1, "preset");
        scrim_lua_put_preset(lua, 1);
    }
    const ScrimTimeline *inner = kind == SCRIM_CLIP_TIMELINE ? take_timeline(lua) : NULL;
    Clip *made = scrim_lua_new_value(lua, &CLIP, sizeof *made);
    if (inner) {
        lua_pushvalue(lua, 2);
        lua_setfenv(lua, -2);
    }
    const ScrimData *fields = scrim_lua_to_data(lua, 1, lua_tostring(lua, lua_upvalueindex(2)));
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST);
    ScrimSource source = scrim_lua_caller(lua);
    made->clip = inner
                     ? scrim_stage_timeline_clip(inner, fields, source, &made->owned.arena, &error)
                     : scrim_stage_clip(kind, fields, source, &made->owned.arena, &error);
    scrim_lua_count_arena(lua, &made->owned);
    if (!made->clip) {
        scrim_lua_raise(lua, &error);
    }
    return 1;
}

static int index_kinds(lua_State *lua) {
    scrim_lua_fail_unknown(lua, "scrim.clip", 2, 1);
}

void scrim_lua_open_clips(lua_State *lua) {
    scrim_lua_define_value(lua, &CLIP);
    lua_newtable(lua);
    for (int kind = 0; kind < SCRIM_CLIP_KIND_COUNT; kind++) {
        lua_pushinteger(lua, kind);
        lua_pushfstring(lua, "%s clip", SCRIM_CLIP_KINDS[kind]->name);
        lua_pushcclosure(lua, make_clip, 2);
        lua_setfield(lua, -2, SCRIM_CLIP_KINDS[kind]->name);
    }
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, index_kinds);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "clip");
}
