// stage:play, and the playback that it gives. Its `wait` is in lib/director.lua.
#include "cutscene.h"

/// About how many instructions it is worth to rename a clip, or to pass a tick in a jump.
enum { STEP_COST = 20 };

int scrim_lua_play(lua_State *lua) {
    ScrimLuaStage *home = scrim_lua_check_stage(lua, "play");
    ScrimSource source = scrim_lua_caller(lua);
    ScrimError error;
    lua_settop(lua, 3);
    // Before the timeline's file is run for nothing.
    if (!scrim_stage_check_directing(home->stage, source, &error)) {
        scrim_lua_raise(lua, &error);
    }
    const ScrimTimeline *timeline = scrim_lua_check_timeline(lua, 2);
    scrim_lua_push_kept(lua, "timelines");
    lua_pushvalue(lua, 2);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    const ScrimData *options = scrim_lua_to_data(lua, 3, "play");
    ScrimHandle playback = SCRIM_HANDLE_NONE;
    scrim_lua_charge(lua, CHANGE_COST + (scrim_data_field(options, "cast")
                                             ? (int64_t)timeline->clip_count * STEP_COST
                                             : 0));
    if (!scrim_stage_play(home->stage, timeline, options, source, &playback.object, &error)) {
        scrim_lua_raise(lua, &error);
    }
    scrim_lua_push_member(lua, &SCRIM_LUA_PLAYBACK, home, playback);
    return 1;
}

static int playback_stop(lua_State *lua) {
    const Member *member = scrim_lua_check_self(lua, &SCRIM_LUA_PLAYBACK, "stop");
    const ScrimData *options = scrim_lua_to_data(lua, 2, "stop");
    ScrimError error;
    if (!scrim_stage_stop(member->home->stage, member->handle.object, options,
                          scrim_lua_caller(lua), &error)) {
        scrim_lua_raise(lua, &error);
    }
    return 0;
}

static int set_paused(lua_State *lua, const char *method, bool is_paused) {
    const Member *member = scrim_lua_check_self(lua, &SCRIM_LUA_PLAYBACK, method);
    ScrimError error;
    if (!scrim_stage_pause(member->home->stage, member->handle.object, is_paused,
                           scrim_lua_caller(lua), &error)) {
        scrim_lua_raise(lua, &error);
    }
    return 0;
}

static int playback_pause(lua_State *lua) {
    return set_paused(lua, "pause", true);
}

static int playback_resume(lua_State *lua) {
    return set_paused(lua, "resume", false);
}

static int playback_jump(lua_State *lua) {
    const Member *member = scrim_lua_check_self(lua, &SCRIM_LUA_PLAYBACK, "jump");
    ScrimNamedNumber moment = {0};
    if (lua_type(lua, 2) == LUA_TSTRING) {
        moment.name = scrim_lua_check_text(lua, 2, "jump: the marker");
    } else if (lua_type(lua, 2) == LUA_TNUMBER) {
        moment.number = lua_tonumber(lua, 2);
    } else {
        scrim_lua_fail_argument(lua, 2, "jump: where it goes", "seconds or a marker's name");
    }
    ScrimError error;
    int steps;
    if (!scrim_stage_jump(member->home->stage, member->handle.object, moment, scrim_lua_caller(lua),
                          &steps, &error)) {
        scrim_lua_raise(lua, &error);
    }
    scrim_lua_charge(lua, CHANGE_COST + (int64_t)steps * STEP_COST);
    return 0;
}

/// Only the script may ask, since the stage keeps no past of its playbacks.
static int playback_is_playing(lua_State *lua) {
    const Member *member = scrim_lua_check_self(lua, &SCRIM_LUA_PLAYBACK, "is_playing");
    ScrimError error;
    if (!scrim_stage_check_directing(member->home->stage, (ScrimSource){0}, &error)) {
        scrim_lua_fail(lua, "only the script can ask a playback; from outside, use stage:active");
    }
    lua_pushboolean(lua, scrim_stage_is_playing(member->home->stage, member->handle.object));
    return 1;
}

static int playback_show(lua_State *lua) {
    const Member *member = lua_touserdata(lua, 1);
    lua_pushfstring(lua, "playback %d", member->handle.object + 1);
    return 1;
}

static const luaL_Reg METHODS[] = {
    {"pause", playback_pause}, {"resume", playback_resume},         {"jump", playback_jump},
    {"stop", playback_stop},   {"is_playing", playback_is_playing}, {NULL, NULL}};
static const luaL_Reg METAMETHODS[] = {{"__tostring", playback_show}, {NULL, NULL}};

const ValueType SCRIM_LUA_PLAYBACK = {.name = "playback",
                                      .phrase = "a playback",
                                      .key = "scrim.Playback",
                                      .methods = METHODS,
                                      .metamethods = METAMETHODS};
