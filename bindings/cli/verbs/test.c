#include "command.h"
#include "console.h"
#include "suite/suite.h"

#include <scrim/lua/state.h>

#include <string.h>

enum { FILTER, JUNIT };

static const Flag FLAGS[] = {
    [FILTER] = {"--filter", NULL, "TEXT", "run only the tests with this text in their names"},
    [JUNIT] = {"--junit", NULL, "FILE", "also write the results as JUnit XML"},
    {0},
};

/// A test file, on its way through its tests.
typedef struct Runner {
    Suite *suite;
    const Arguments *arguments;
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
    const char *filter = runner->arguments->values[FILTER];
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

static bool run_file(Runner *runner, ScrimError *error) {
    lua_State *lua = scrim_lua_open(SCRIM_LUA_TRUSTED, CONSOLE_OUTPUT, error);
    if (!lua) {
        return false;
    }
    ScrimError failure;
    bool loaded = scrim_host_bind(lua, &runner->arguments->cutscene, &failure) &&
                  scrim_lua_protect(lua, load_file, runner, &failure);
    bool ran = loaded ? run_tests(runner, lua, error) : record(runner, 0, &failure, error);
    scrim_lua_close(lua);
    return ran;
}

static bool run_suite(Suite *suite, const Arguments *arguments, ScrimError *error) {
    if (!suite_discover(suite, arguments->operands.items, arguments->operands.count, error)) {
        return false;
    }
    for (int index = 0; index < suite->files.count; index++) {
        const char *file = suite->files.items[index];
        Runner runner = {suite, arguments, file, .source = {file, 1}};
        if (!run_file(&runner, error)) {
            return false;
        }
    }
    const char *junit = arguments->values[JUNIT], *filter = arguments->values[FILTER];
    if (junit && !suite_write_junit(suite, junit, error)) {
        return false;
    }
    if (suite->files.count == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "no tests: no file there is named *_test.lua");
    }
    if (suite->results.count == 0 && filter) {
        return SCRIM_FAIL(error, SCRIM_ERROR_NAME, "no tests have \"%s\" in their names", filter);
    }
    return suite->results.count > 0 ||
           SCRIM_FAIL(error, SCRIM_ERROR_FILE, "no tests: declare one with scrim.test(name, fn)");
}

static Status test(const Arguments *arguments, ScrimError *error) {
    Suite suite = {0};
    bool completed = run_suite(&suite, arguments, error);
    if (!completed) {
        // Printed here, so that the count is always the last line.
        console_print_error(error);
        *error = (ScrimError){0};
    }
    int failures = suite_count_failures(suite.results.items, suite.results.count);
    printf("%d passed, %d failed\n", suite.results.count - failures, failures);
    scrim_free(suite.files.items);
    scrim_free(suite.results.items);
    scrim_arena_free(&suite.arena);
    return completed && failures == 0 ? STATUS_SUCCESS : STATUS_FAILURE;
}

const Verb TEST_VERB = {
    .name = "test",
    .operand = "PATH",
    .takes_many = true,
    .summary = "run Lua tests",
    .details = "Runs the tests in these files, and in each *_test.lua below these folders.\n"
               "Each file has a Lua state of its own, with the whole standard library.\n"
               "--choose and --threads set the defaults of scrim.open.",
    .flags = FLAGS,
    .run = test,
};
