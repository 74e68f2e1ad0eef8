// scrim.timeline. Its environment table is the list of its clips, which keeps them alive.
#include "timeline.h"

#include "internal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct Timeline {
    OwnedArena owned;
    const ScrimTimeline *timeline;
} Timeline;

static int timeline_show(lua_State *lua) {
    const Timeline *timeline = lua_touserdata(lua, 1);
    lua_pushfstring(lua, "timeline(%d)", timeline->timeline->entry_count);
    return 1;
}

static const luaL_Reg METAMETHODS[] = {
    {"__tostring", timeline_show}, {"__gc", scrim_lua_free_arena}, {NULL, NULL}};

static const ValueType TIMELINE = {.name = "timeline",
                                   .phrase = "a timeline",
                                   .key = "scrim.Timeline",
                                   .metamethods = METAMETHODS};

/// Pushes a table of the named fields of the table at index 1. Gives how many other keys it has.
static int push_named_fields(lua_State *lua) {
    int others = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            lua_pushvalue(lua, -2);
            lua_pushvalue(lua, -2);
            lua_rawset(lua, -5);
        } else {
            others++;
        }
    }
    return others;
}

/// Fills `clips` from the table at index 1, and pushes a copy of that list.
static void push_clips(lua_State *lua, const ScrimClip **clips, int count) {
    lua_createtable(lua, count, 0);
    for (int item = 1; item <= count; item++) {
        lua_rawgeti(lua, 1, item);
        clips[item - 1] = scrim_lua_to_clip(lua, -1);
        if (!clips[item - 1]) {
            scrim_lua_fail(lua,
                           "timeline: item %d must be a clip, such as scrim.clip.set({ ... }), "
                           "not %s",
                           item, scrim_lua_describe(lua, -1));
        }
        lua_rawseti(lua, -2, item);
    }
}

static int make_timeline(lua_State *lua) {
    if (!lua_istable(lua, 1)) {
        scrim_lua_fail_argument(lua, 1, "the argument of scrim.timeline", "a list of clips");
    }
    int count = push_named_fields(lua);
    const ScrimData *fields = scrim_lua_to_data(lua, -1, "timeline");
    Timeline *made = scrim_lua_new_value(lua, &TIMELINE, sizeof *made);
    const ScrimClip **clips = SCRIM_NEW(&made->owned.arena, const ScrimClip *, (size_t)count);
    if (!clips) {
        scrim_lua_fail_memory(lua);
    }
    push_clips(lua, clips, count);
    lua_setfenv(lua, -2);
    ScrimError error;
    scrim_lua_charge(lua, CHANGE_COST + (int64_t)count * 50);
    made->timeline = scrim_timeline_make(clips, count, fields, scrim_lua_caller(lua),
                                         &made->owned.arena, &error);
    scrim_lua_count_arena(lua, &made->owned);
    if (!made->timeline) {
        scrim_lua_raise(lua, &error);
    }
    return 1;
}

/// The list of the files that `timeline` clips are running is on top of the stack.
static void check_not_open(lua_State *lua, const char *path) {
    int count = (int)lua_objlen(lua, -1);
    ScrimError ring = {0};
    for (int item = 1; item <= count; item++) {
        lua_rawgeti(lua, -1, item);
        if (!ring.code && strcmp(lua_tostring(lua, -1), path) == 0) {
            scrim_error_set(&ring, SCRIM_ERROR_VALUE,
                            "timeline clip: a timeline cannot hold itself: ");
        }
        if (ring.code) {
            scrim_error_append(&ring, "%s holds ", lua_tostring(lua, -1));
        }
        lua_pop(lua, 1);
    }
    if (ring.code) {
        scrim_error_append(&ring, "%s", path);
        scrim_lua_raise_here(lua, &ring);
    }
    if (count > SCRIM_DEEPEST_TIMELINE) {
        scrim_lua_fail(lua, "timelines can be nested at most %d deep", SCRIM_DEEPEST_TIMELINE);
    }
}

static int run_given_file(lua_State *lua) {
    scrim_lua_run_file(lua, lua_tostring(lua, 1));
    return 1;
}

/// As scrim_lua_run_file. An error, which the script may catch, must not leave the file listed.
static void run_inner_file(lua_State *lua, const char *path) {
    char resolved[PATH_MAX];
    // One that is missing is reported as it is run.
    const char *file = realpath(path, resolved) ? resolved : path;
    scrim_lua_push_registry_table(lua, "scrim.open_timelines", NULL);
    check_not_open(lua, file);
    int files = lua_gettop(lua), place = (int)lua_objlen(lua, files) + 1;
    lua_pushcfunction(lua, run_given_file);
    lua_pushstring(lua, path);
    lua_pushstring(lua, file);
    lua_rawseti(lua, files, place);
    int status = lua_pcall(lua, 1, 1, 0);
    lua_pushnil(lua);
    lua_rawseti(lua, files, place);
    if (status != 0) {
        lua_error(lua);
    }
}

/// `what` is a phrase for the value, and `call` one for what it is given to.
static const ScrimTimeline *check_timeline(lua_State *lua, int index, const char *call,
                                           const char *what,
                                           void (*run_file)(lua_State *lua, const char *path)) {
    const char *path = NULL;
    if (lua_type(lua, index) == LUA_TSTRING) {
        const char *name = scrim_lua_check_text(lua, index, what);
        path = scrim_lua_push_path(lua, scrim_lua_caller(lua).file, name);
        run_file(lua, path);
        lua_replace(lua, index);
    }
    const Timeline *timeline = scrim_lua_to_value(lua, index, &TIMELINE);
    if (!timeline && path) {
        scrim_lua_fail(lua, "%s: %s must end with `return scrim.timeline({ ... })`, but gives %s",
                       call, path, scrim_lua_describe(lua, index));
    }
    if (!timeline) {
        scrim_lua_fail_argument(lua, index, what,
                                "a scrim.timeline({ ... }) or the path of a file");
    }
    return timeline->timeline;
}

const ScrimTimeline *scrim_lua_check_timeline(lua_State *lua, int index) {
    return check_timeline(lua, index, "play", "play: what it plays", scrim_lua_run_file);
}

const ScrimTimeline *scrim_lua_check_inner_timeline(lua_State *lua, int index) {
    return check_timeline(lua, index, "timeline clip", "timeline clip: timeline", run_inner_file);
}

void scrim_lua_open_timeline(lua_State *lua) {
    scrim_lua_define_value(lua, &TIMELINE);
    lua_pushcfunction(lua, make_timeline);
    lua_setfield(lua, -2, "timeline");
}
