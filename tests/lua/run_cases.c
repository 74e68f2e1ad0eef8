// Runs the tests that a Lua file declares. They run in a trusted state, and `require("harness")`
// gives them fresh states to try scripts in.
#include "support.h"

#include <scrim/lua/values.h>

#include <stdio.h>

static lua_State *trusted;

static void collect_line(void *context, const char *line) {
    lua_State *lua = context;
    lua_pushstring(lua, line);
    lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
}

/// As the host does: a function that the file returns is resumed as a coroutine until it ends.
static int play_file(lua_State *lua) {
    scrim_lua_run_file(lua, lua_touserdata(lua, 1));
    if (!lua_isfunction(lua, 2)) {
        return 0;
    }
    lua_State *thread = lua_newthread(lua);
    lua_pushvalue(lua, 2);
    lua_xmove(lua, thread, 1);
    do {
        lua_pushcfunction(lua, scrim_lua_resume);
        lua_pushvalue(lua, 3);
        lua_call(lua, 1, 0);
    } while (lua_status(thread) == LUA_YIELD);
    return 0;
}

/// (path, is_trusted): the lines that the file printed, and its error's message if it failed.
static int harness_play(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    ScrimLuaTrust trust = lua_toboolean(lua, 2) ? SCRIM_LUA_TRUSTED : SCRIM_LUA_GUARDED;
    lua_newtable(lua);
    ScrimError error;
    lua_State *fresh = scrim_lua_open(trust, (ScrimReporter){collect_line, lua}, &error);
    require(fresh);
    bool succeeded = scrim_lua_protect(fresh, play_file, (void *)path, &error);
    scrim_lua_close(fresh);
    lua_pushstring(lua, succeeded ? NULL : error.message);
    return 2;
}

/// (width, height, red): an image whose green is x and whose blue is y.
static int harness_image(lua_State *lua) {
    int width = luaL_checkint(lua, 1), height = luaL_checkint(lua, 2);
    float red = (float)luaL_checknumber(lua, 3);
    ScrimPicture *picture = scrim_lua_push_image(lua);
    ScrimError error;
    require(scrim_picture_resize(picture, width, height, &error));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            picture->pixels[y * width + x] = (ScrimVec4){red, x, y, 1};
        }
    }
    return 1;
}

static int harness_scratch_path(lua_State *lua) {
    lua_pushstring(lua, scratch_path(luaL_checkstring(lua, 1)));
    return 1;
}

static void push_declared(lua_State *lua) {
    scrim_lua_push_library(lua, "testing");
    lua_getfield(lua, -1, "declared");
}

static SCRIM_ARRAY(struct CMUnitTest) cases;

static int call_case(lua_State *lua) {
    const struct CMUnitTest *test = lua_touserdata(lua, 1);
    push_declared(lua);
    lua_rawgeti(lua, -1, (int)(test - cases.items) + 1);
    lua_getfield(lua, -1, "run");
    lua_call(lua, 0, 0);
    return 0;
}

static void run_case(void **test) {
    ScrimError error;
    if (!scrim_lua_protect(trusted, call_case, *test, &error)) {
        fail_msg("%s", error.message);
    }
}

static int declare_cases(lua_State *lua) {
    static const luaL_Reg HARNESS[] = {{"play", harness_play},
                                       {"image", harness_image},
                                       {"scratch_path", harness_scratch_path},
                                       {NULL, NULL}};
    luaL_register(lua, "harness", HARNESS);
    push_declared(lua);
    lua_setfield(lua, -3, "declared");
    scrim_lua_run_file(lua, lua_touserdata(lua, 1));
    push_declared(lua);
    cases.count = (int)lua_objlen(lua, -1);
    require(cases.count > 0 && SCRIM_RESERVE(cases, cases.count));
    for (int index = 0; index < cases.count; index++) {
        lua_rawgeti(lua, -1, index + 1);
        lua_getfield(lua, -1, "name");
        cases.items[index] = (struct CMUnitTest){.name = lua_tostring(lua, -1),
                                                 .test_func = run_case,
                                                 .initial_state = &cases.items[index]};
        lua_pop(lua, 2);
    }
    return 0;
}

int main(int argument_count, char **arguments) {
    require(argument_count == 2);
    ScrimError error;
    trusted = scrim_lua_open(SCRIM_LUA_TRUSTED, (ScrimReporter){0}, &error);
    int failures = 1;
    if (trusted && scrim_lua_protect(trusted, declare_cases, arguments[1], &error)) {
        failures = _cmocka_run_group_tests("cases", cases.items, (size_t)cases.count, NULL, NULL);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    scrim_lua_close(trusted);
    scrim_free(cases.items);
    return failures != 0;
}
