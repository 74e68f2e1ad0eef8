// Running the tests of one file, and printing what came of them.
#include "console.h"
#include "suite.h"

#include <scrim/lua/state.h>

#include <stdio.h>
#include <string.h>

/// A test file, on its way through its tests.
typedef struct Runner {
    Suite *suite;
    const SuiteOptions *options;
    const char *file;
    int index;        ///< Of the test in hand, from 1.
    const char *name; ///< Its name, or NULL past the last test.
    ScrimSource source;
} Runner;

static int load_file(lua_State *lua) {
    const Runner *runner = lua_touserdata(lua, 1);
    scrim_lua_run_file(lua, runner->file);
    return 0;
}

static void push_test(lua_State *lua, int index) {
    scrim_lua_push_library(lua, "testing");
    lua_getfield(lua, -1, "declared");
    luaL_checktype(lua, -1, LUA_TTABLE);
    lua_rawgeti(lua, -1, index);
}

static const char *keep_field(lua_State *lua, const char *key, ScrimArena *arena) {
    lua_getfield(lua, -1, key);
    const char *text = scrim_arena_format(arena, "%s", luaL_optstring(lua, -1, ""));
    if (!text) {
        scrim_lua_fail(lua, "out of memory");
    }
    lua_pop(lua, 1);
    return text;
}

static int find_next_test(lua_State *lua) {
    Runner *runner = lua_touserdata(lua, 1);
    runner->name = NULL;
    push_test(lua, ++runner->index);
    if (!lua_isnil(lua, -1)) {
        runner->name = keep_field(lua, "name", &runner->suite->arena);
        runner->source.file = keep_field(lua, "file", &runner->suite->arena);
        lua_getfield(lua, -1, "line");
        runner->source.line = (int)lua_tointeger(lua, -1);
    }
    return 0;
}

static int call_test(lua_State *lua) {
    const Runner *runner = lua_touserdata(lua, 1);
    // Lua sees a stage as a few bytes, and would be in no hurry to free those of the last test.
    lua_gc(lua, LUA_GCCOLLECT, 0);
    push_test(lua, runner->index);
    lua_getfield(lua, -1, "run");
    lua_call(lua, 0, 0);
    return 0;
}

static void print_result(const Result *result) {
    fputs(result->failure ? "  FAIL  " : "  ok    ", stdout);
    console_print_name(result->name);
    printf(result->seconds < 0.1 ? "\n" : " (%.1f s)\n", result->seconds);
    for (const char *line = result->failure; line && *line;) {
        int length = (int)strcspn(line, "\n");
        printf("        %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}

/// `failure` is NULL for a pass.
static bool record(const Runner *runner, double seconds, const ScrimError *failure,
                   ScrimError *error) {
    Suite *suite = runner->suite;
    Result result = {runner->file, runner->name ? runner->name : "loading the file", runner->source,
                     seconds, NULL};
    if (failure) {
        result.failure = scrim_arena_format(&suite->arena, "%s", failure->message);
    }
    if ((failure && !result.failure) || !SCRIM_PUSH(suite->results, result)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (suite->results.count == 1 ||
        suite->results.items[suite->results.count - 2].file != runner->file) {
        console_print_name(runner->file);
        putchar('\n');
    }
    print_result(&result);
    return true;
}

/// These two are false only if the whole run must stop; a failed test is a result.
static bool run_tests(Runner *runner, lua_State *lua, ScrimError *error) {
    const char *filter = runner->options->filter;
    ScrimError failure;
    while (scrim_lua_protect(lua, find_next_test, runner, &failure)) {
        if (!runner->name) {
            return true;
        }
        if (filter && !strstr(runner->name, filter)) {
            continue;
        }
        double start = console_clock();
        bool passed = scrim_lua_protect(lua, call_test, runner, &failure);
        if (!record(runner, console_clock() - start, passed ? NULL : &failure, error)) {
            return false;
        }
    }
    return record(runner, 0, &failure, error);
}

/// Stands in for a function whose first argument may be a path to read, which is its upvalue.
static int note_and_call(lua_State *lua) {
    bool writes = lua_type(lua, 2) == LUA_TSTRING && strpbrk(lua_tostring(lua, 2), "wa");
    if (lua_type(lua, 1) == LUA_TSTRING && !writes) {
        scrim_file_note(lua_tostring(lua, 1));
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static int note_standard_reads(lua_State *lua) {
    static const char *const READERS[][2] = {
        {"io", "open"}, {"io", "lines"}, {"io", "input"}, {"_G", "dofile"}, {"_G", "loadfile"}};
    for (int index = 0; index < SCRIM_COUNT(READERS); index++) {
        lua_getglobal(lua, READERS[index][0]);
        lua_getfield(lua, -1, READERS[index][1]);
        lua_pushcclosure(lua, note_and_call, 1);
        lua_setfield(lua, -2, READERS[index][1]);
    }
    return 0;
}

bool suite_run_file(Suite *suite, const char *file, const SuiteOptions *options,
                    ScrimError *error) {
    Runner runner = {suite, options, file, .source = {file, 1}};
    lua_State *lua = scrim_lua_open(SCRIM_LUA_TRUSTED, CONSOLE_OUTPUT, error);
    if (!lua) {
        return false;
    }
    ScrimError failure;
    bool loaded =
        scrim_host_bind(lua, options->cutscene, &failure) &&
        (!options->watches || scrim_lua_protect(lua, note_standard_reads, NULL, &failure)) &&
        scrim_lua_protect(lua, load_file, &runner, &failure);
    bool ran = loaded ? run_tests(&runner, lua, error) : record(&runner, 0, &failure, error);
    scrim_lua_close(lua);
    return ran;
}

bool suite_fail_file(Suite *suite, const char *file, const ScrimError *failure, ScrimError *error) {
    return record(&(Runner){suite, NULL, file, 0, "running the file", {file, 1}}, 0, failure,
                  error);
}

bool suite_check_has_tests(const Suite *suite, const SuiteOptions *options, ScrimError *error) {
    if (suite->files.count == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "no tests: no file there is named *_test.lua");
    }
    if (suite->results.count == 0 && options->filter) {
        return SCRIM_FAIL(error, SCRIM_ERROR_NAME, "no tests have \"%s\" in their names",
                          options->filter);
    }
    return suite->results.count > 0 ||
           SCRIM_FAIL(error, SCRIM_ERROR_FILE, "no tests: declare one with scrim.test(name, fn)");
}

int suite_print_count(const Suite *suite) {
    int failures = suite_count_failures(suite->results.items, suite->results.count);
    printf("%d passed, %d failed\n", suite->results.count - failures, failures);
    return failures;
}

void suite_free(Suite *suite) {
    scrim_free(suite->files.items);
    scrim_free(suite->folders.items);
    scrim_free(suite->results.items);
    scrim_arena_free(&suite->arena);
    *suite = (Suite){0};
}
