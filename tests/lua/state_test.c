// What C callers rely on. What authors see is in the *_cases.lua files.
#include "support.h"

#include <scrim/lua/values.h>

#include <string.h>

static lua_State *open_guarded(void) {
    ScrimError error;
    lua_State *lua = scrim_lua_open(SCRIM_LUA_GUARDED, (ScrimReporter){0}, &error);
    require(lua);
    return lua;
}

static const char *write_script(const char *text) {
    return scratch_file("script.lua", text, strlen(text));
}

static int run_file(lua_State *lua) {
    scrim_lua_run_file(lua, lua_touserdata(lua, 1));
    return 1;
}

static bool run_text(lua_State *lua, const char *text, ScrimError *error) {
    return scrim_lua_protect(lua, run_file, (void *)write_script(text), error);
}

static int spend_most(lua_State *lua) {
    scrim_lua_charge(lua, 150000000);
    return 0;
}

static int spend_most_inside_protect(lua_State *lua) {
    ScrimError error;
    if (!scrim_lua_protect(lua, spend_most, NULL, &error)) {
        scrim_lua_raise(lua, &error);
    }
    return 0;
}

TEST(each_outermost_call_has_its_own_budget) {
    lua_State *lua = open_guarded();
    lua_register(lua, "spend", spend_most_inside_protect);
    ScrimError error;
    for (int round = 0; round < 2; round++) {
        assert_true(run_text(lua, "spend() for i = 1, 1000 do end", &error));
        assert_true(run_text(lua, "spend() for i = 1, 1000 do end", &error));
        assert_false(run_text(lua, "spend() spend() for i = 1, 1000 do end", &error));
        assert_int_equal(error.code, SCRIM_ERROR_LIMIT);
    }
    scrim_lua_close(lua);
}

static int refuse(lua_State *lua) {
    scrim_lua_raise_here(lua, &(ScrimError){SCRIM_ERROR_UNSUPPORTED, "refused"});
}

TEST(an_error_keeps_its_code_and_the_stack_is_left_alone) {
    lua_State *lua = open_guarded();
    lua_register(lua, "refuse", refuse);
    lua_pushinteger(lua, 7);
    ScrimError error;
    assert_false(run_text(lua, "\nrefuse()", &error));
    assert_int_equal(error.code, SCRIM_ERROR_UNSUPPORTED);
    assert_contains(error.message, "script.lua:2: refused");
    assert_false(run_text(lua, "pcall(refuse) error('other')", &error));
    assert_int_equal(error.code, SCRIM_ERROR_SCRIPT);
    assert_true(run_text(lua, "return 1, 2", &error));
    assert_int_equal(lua_gettop(lua), 1);
    assert_int_equal(lua_tointeger(lua, 1), 7);
    scrim_lua_close(lua);
}

TEST(resume_passes_values_both_ways_and_refuses_misuse) {
    lua_State *lua = open_guarded();
    lua_register(lua, "resume", scrim_lua_resume);
    ScrimError error;
    assert_false(run_text(lua,
                          "local thread = coroutine.create(function(a, b)\n"
                          "  return coroutine.yield(b, a) + 1 end)\n"
                          "local b, a = resume(thread, 1, 2)\n"
                          "assert(a == 1 and b == 2 and resume(thread, 5) == 6)\n"
                          "resume(thread)",
                          &error));
    assert_contains(error.message, "script.lua:5: cannot resume");
    assert_false(run_text(lua, "local function f() resume(coroutine.create(f)) end f()", &error));
    assert_contains(error.message, "script.lua:1: stack overflow");
    scrim_lua_close(lua);
}

static int mark(lua_State *lua) {
    scrim_lua_mark_made(lua);
    return 0;
}

TEST(a_marked_object_goes_last) {
    lua_State *lua = open_guarded();
    lua_register(lua, "mark", mark);
    ScrimError error;
    assert_true(run_text(lua,
                         "local vec3 = require('scrim').vec3\n"
                         "local a, b = vec3(1, 0, 0), vec3(2, 0, 0)\n"
                         "mark(a) assert(next({ [a] = 1, [b] = 1 }) == b)",
                         &error));
    scrim_lua_close(lua);
}

static int convert_values(lua_State *lua) {
    scrim_lua_push_vec3(lua, (ScrimDouble3){1, 0.1, 3});
    scrim_lua_push_quat(lua, (ScrimQuat){0, 0.6f, 0, 0.8f});
    ScrimDouble3 vector;
    ScrimQuat rotation;
    assert_true(scrim_lua_to_vec3(lua, -2, &vector) && vector.y == 0.1);
    assert_true(scrim_lua_to_quat(lua, -1, &rotation) && rotation.w == 0.8f);
    assert_false(scrim_lua_to_vec3(lua, -1, &vector) || scrim_lua_to_vec3(lua, 1, &vector));
    assert_false(scrim_lua_to_quat(lua, -2, &rotation) || scrim_lua_to_quat(lua, 9, &rotation));
    assert_int_equal(lua_gettop(lua), 3);
    return 0;
}

TEST(values_cross_to_c_and_are_told_apart) {
    lua_State *lua = open_guarded();
    ScrimError error;
    assert_true(scrim_lua_protect(lua, convert_values, NULL, &error));
    scrim_lua_close(lua);
}

static bool open_and_run(void *path, ScrimError *error) {
    lua_State *lua = scrim_lua_open(SCRIM_LUA_GUARDED, (ScrimReporter){0}, error);
    bool succeeded = lua && scrim_lua_protect(lua, run_file, path, error);
    scrim_lua_close(lua);
    return succeeded;
}

TEST(running_out_of_memory_is_an_error) {
    scratch_file("part.lua", "return 3", 8);
    fail_each_allocation(open_and_run, (void *)write_script("assert(require('part') ^ 2 == 9)"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_outermost_call_has_its_own_budget),
        cmocka_unit_test(an_error_keeps_its_code_and_the_stack_is_left_alone),
        cmocka_unit_test(resume_passes_values_both_ways_and_refuses_misuse),
        cmocka_unit_test(a_marked_object_goes_last),
        cmocka_unit_test(values_cross_to_c_and_are_told_apart),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
