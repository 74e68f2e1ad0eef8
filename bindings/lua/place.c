// Finds the line of an author's file that a call came from, across coroutines and tail calls.
#include "internal.h"

#include <string.h>

enum { MOST_NESTED_THREADS = 100 };

const char *scrim_lua_keep_file(State *state, const char *path) {
    for (int index = state->files.count - 1; index >= 0; index--) {
        if (strcmp(state->files.items[index], path) == 0) {
            return state->files.items[index];
        }
    }
    const char *copy = scrim_arena_format(&state->arena, "%s", path);
    return copy && SCRIM_PUSH(state->files, copy) ? copy : NULL;
}

/// Only a chunk that came from a file has a name that starts with "@".
static ScrimSource frame_place(State *state, const lua_Debug *frame) {
    if (frame->source[0] != '@') {
        return (ScrimSource){0};
    }
    int line = frame->currentline > 0 ? frame->currentline : frame->linedefined;
    return (ScrimSource){scrim_lua_keep_file(state, frame->source + 1), line > 0 ? line : 1};
}

ScrimSource scrim_lua_thread_place(State *state, lua_State *thread) {
    ScrimSource place = {0};
    lua_Debug frame;
    for (int level = 0; !place.file && lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "Sl", &frame);
        place = frame_place(state, &frame);
    }
    return place;
}

ScrimSource scrim_lua_running_place(State *state) {
    for (const Resumption *link = state->resumption; link; link = link->outer) {
        ScrimSource place = scrim_lua_thread_place(state, link->thread);
        if (place.file || link->start.file) {
            return place.file ? place : link->start;
        }
    }
    ScrimSource place = scrim_lua_thread_place(state, state->main);
    return place.file ? place : state->entry;
}

ScrimSource scrim_lua_caller(lua_State *lua) {
    State *state = scrim_lua_state(lua);
    ScrimSource place = scrim_lua_thread_place(state, lua);
    return place.file ? place : scrim_lua_running_place(state);
}

/// Where the function of the thread at index 1 begins, which is all that is known of a thread
/// whose function has made a tail call. A thread forgets its function, so it is noted here.
static ScrimSource find_start(lua_State *lua, State *state, lua_State *thread) {
    scrim_lua_push_registry_table(lua, "scrim.thread_starts", "k");
    lua_pushvalue(lua, 1);
    if (lua_status(thread) == LUA_YIELD) {
        lua_rawget(lua, -2);
        const ScrimSource *noted = lua_touserdata(lua, -1);
        ScrimSource start = noted ? *noted : (ScrimSource){0};
        lua_pop(lua, 2);
        return start;
    }
    lua_Debug function = {0};
    lua_pushvalue(thread, -1);
    lua_getinfo(thread, ">S", &function);
    ScrimSource start = frame_place(state, &function);
    *(ScrimSource *)lua_newuserdata(lua, sizeof start) = start;
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    return start;
}

static bool is_suspended(lua_State *thread) {
    lua_Debug frame;
    return lua_status(thread) == LUA_YIELD ||
           (lua_status(thread) == 0 && !lua_getstack(thread, 0, &frame) && lua_gettop(thread) > 0 &&
            lua_isfunction(thread, -1));
}

int scrim_lua_resume(lua_State *lua) {
    State *state = scrim_lua_state(lua);
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(lua, 1);
    int argument_count = lua_gettop(lua) - 1;
    if (!is_suspended(thread)) {
        scrim_lua_fail(lua, "cannot resume a coroutine that is running or has ended");
    }
    Resumption link = {thread, find_start(lua, state, thread), state->resumption, 1};
    link.depth += link.outer ? link.outer->depth : 0;
    if (link.depth > MOST_NESTED_THREADS || !lua_checkstack(thread, argument_count + 2)) {
        scrim_lua_fail(lua, "stack overflow");
    }
    lua_xmove(lua, thread, argument_count);
    state->resumption = &link;
    int status = lua_resume(thread, argument_count);
    bool failed = status != 0 && status != LUA_YIELD;
    // A thread that has failed keeps its stack.
    ScrimSource place = failed ? scrim_lua_running_place(state) : (ScrimSource){0};
    state->resumption = link.outer;
    int result_count = failed ? 1 : lua_gettop(thread);
    luaL_checkstack(lua, result_count, "too many results");
    lua_xmove(thread, lua, result_count);
    if (failed) {
        scrim_lua_explain(lua, place);
        lua_error(lua);
    }
    return result_count;
}
