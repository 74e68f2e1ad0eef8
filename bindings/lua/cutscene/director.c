// Joins lib/director.lua, which runs a script's coroutines, to a stage's ticks.
#include "collision/collision.h"
#include "internal.h"

#include <scrim/stage/questions.h>

/// Finds a Lua stage from its ScrimLuaStage, without keeping it alive.
static const char STAGES_KEY[] = "scrim.stages";
static const char DIRECTOR_KEY[] = "scrim.director";

typedef struct Tick {
    ScrimLuaStage *home;
    ScrimSource *waiting;
} Tick;

/// A Lua function (stage or playback, method): the director, if its script is running.
static int find_director(lua_State *lua) {
    const Member *playback = scrim_lua_to_value(lua, 1, &SCRIM_LUA_PLAYBACK);
    ScrimLuaStage *home =
        playback ? playback->home : scrim_lua_check_stage(lua, lua_tostring(lua, 2));
    ScrimError error;
    if (!scrim_stage_check_directing(home->stage, (ScrimSource){0}, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    scrim_lua_push_kept(lua, "director");
    return 1;
}

static int copy_event_data(lua_State *lua) {
    scrim_lua_push_data(lua, lua_touserdata(lua, lua_upvalueindex(1)));
    return 1;
}

/// A Lua function (stage): the next event's name and a function that copies its data, or nothing.
static int take_event(lua_State *lua) {
    ScrimEvent event;
    if (!scrim_stage_take_event(scrim_lua_check_stage(lua, "take_event")->stage, &event)) {
        return 0;
    }
    lua_pushstring(lua, event.name);
    lua_pushlightuserdata(lua, (void *)event.data);
    lua_pushcclosure(lua, copy_event_data, 1);
    return 2;
}

/// A Lua function (stage): the next trigger's callback and its three arguments, or nothing.
static int take_trigger(lua_State *lua) {
    ScrimLuaStage *home = scrim_lua_check_stage(lua, "take_trigger");
    ScrimTriggerEvent event;
    ScrimError error;
    for (bool is_taken = true; is_taken;) {
        if (!scrim_stage_take_trigger(home->stage, &event, &is_taken, &error)) {
            scrim_lua_raise_placed(lua, &error);
        }
        if (is_taken && scrim_lua_push_callback(lua, &event)) {
            scrim_lua_push_object(lua, home, (ScrimHandle){(int)event.trigger_tag, -1});
            scrim_lua_push_object(lua, home, (ScrimHandle){(int)event.other_tag, -1});
            scrim_lua_push_reason(lua, &event);
            return 4;
        }
    }
    return 0;
}

static int settle_triggers(lua_State *lua) {
    bool has_fired;
    ScrimError error;
    if (!scrim_stage_settle_triggers(scrim_lua_check_stage(lua, "settle_triggers")->stage,
                                     &has_fired, &error)) {
        scrim_lua_raise_placed(lua, &error);
    }
    lua_pushboolean(lua, has_fired);
    return 1;
}

/// A Lua function (stage, options): the number of a new question.
static int ask(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "choose")->stage;
    const ScrimData *options = scrim_lua_to_data(lua, 2, "choose");
    int number;
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST);
    if (!scrim_stage_ask(stage, options, scrim_lua_caller(lua), &number, &error)) {
        scrim_lua_raise(lua, &error);
    }
    lua_pushinteger(lua, number);
    return 1;
}

/// A Lua function (stage, number): that question's answer, or nothing before its tick.
static int find_answer(lua_State *lua) {
    const ScrimStage *stage = scrim_lua_check_stage(lua, "choose")->stage;
    ScrimQuestion question = scrim_stage_question(stage, (int)lua_tointeger(lua, 2));
    lua_pushinteger(lua, question.answer);
    return question.answered <= scrim_stage_tick(stage);
}

static int count_ticks(lua_State *lua) {
    lua_pushinteger(lua, scrim_ticks_from_seconds(lua_tonumber(lua, 1)));
    return 1;
}

/// A Lua function (thread): the file and line at which it waits.
static int find_place(lua_State *lua) {
    State *state = scrim_lua_state(lua);
    ScrimSource place = scrim_lua_thread_place(state, lua_tothread(lua, 1));
    place = place.file ? place : scrim_lua_caller(lua);
    lua_pushstring(lua, place.file ? place.file : "?");
    lua_pushinteger(lua, place.line);
    return 2;
}

static int describe(lua_State *lua) {
    scrim_lua_describe(lua, 1);
    return 1;
}

/// definitions/native.lua describes it.
static const luaL_Reg CORE[] = {
    {"director", find_director},    {"take_event", take_event},
    {"take_trigger", take_trigger}, {"settle_triggers", settle_triggers},
    {"ticks", count_ticks},         {"place", find_place},
    {"describe", describe},         {"ask", ask},
    {"answer", find_answer},        {NULL, NULL},
};

void scrim_lua_open_director(lua_State *lua) {
    scrim_lua_push_library(lua, "director");
    lua_newtable(lua);
    luaL_setfuncs(lua, CORE, 0);
    scrim_lua_push_methods(lua, &SCRIM_LUA_STAGE);
    scrim_lua_push_methods(lua, &SCRIM_LUA_PLAYBACK);
    lua_call(lua, 3, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, DIRECTOR_KEY);
}

static int run_protected(lua_State *lua) {
    const Tick *tick = lua_touserdata(lua, 1);
    scrim_lua_push_registry_table(lua, STAGES_KEY, "v");
    lua_pushlightuserdata(lua, tick->home);
    lua_rawget(lua, -2);
    lua_replace(lua, 1);
    scrim_lua_push_kept(lua, "director");
    lua_getfield(lua, -1, "run");
    lua_insert(lua, -2);
    lua_pushinteger(lua, scrim_stage_tick(tick->home->stage));
    lua_call(lua, 2, 2);
    if (!lua_isnil(lua, -2)) {
        const char *file = scrim_lua_keep_file(scrim_lua_state(lua), lua_tostring(lua, -2));
        if (!file) {
            scrim_lua_fail_memory(lua);
        }
        *tick->waiting = (ScrimSource){file, (int)lua_tointeger(lua, -1)};
    }
    return 0;
}

static bool run_tick(void *context, ScrimSource *waiting, ScrimError *error) {
    Tick tick = {context, waiting};
    return scrim_lua_protect(tick.home->thread, run_protected, &tick, error);
}

ScrimScript scrim_lua_direct(lua_State *lua) {
    int stage = lua_gettop(lua) - 1;
    ScrimLuaStage *home = lua_touserdata(lua, stage);
    lua_getfenv(lua, stage);
    // A thread of its own, since whichever moves the playhead is then in the midst of a call.
    home->thread = lua_newthread(lua);
    lua_setfield(lua, -2, "thread");
    lua_getfield(lua, LUA_REGISTRYINDEX, DIRECTOR_KEY);
    lua_pushvalue(lua, stage);
    lua_pushvalue(lua, stage + 1);
    lua_call(lua, 2, 1);
    lua_setfield(lua, -2, "director");
    scrim_lua_push_registry_table(lua, STAGES_KEY, "v");
    lua_pushlightuserdata(lua, home);
    lua_pushvalue(lua, stage);
    lua_rawset(lua, -3);
    lua_settop(lua, stage);
    return (ScrimScript){run_tick, home};
}
