// `require`, whose names are files beside the file that calls it.
#include "internal.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char STANDARD_KEY[] = "scrim.standard_require";

/// A file that is not there is listed too, since its coming would change what is required.
static bool is_regular_file(const char *path) {
    struct stat status;
    bool is_there = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    if (!is_there) {
        scrim_file_note(path);
    }
    return is_there;
}

/// Pushes the path that a name stands for, without ".lua". Dots part folders, as they do in any
/// Lua, unless the name is written as a path.
static const char *push_stem(lua_State *lua, const char *file, const char *name) {
    if (scrim_path_has_extension(name, ".lua")) {
        lua_pushlstring(lua, name, strlen(name) - strlen(".lua"));
    } else if (strchr(name, '/')) {
        lua_pushstring(lua, name);
    } else {
        luaL_gsub(lua, name, ".", "/");
    }
    const char *stem = scrim_lua_push_path(lua, file, lua_tostring(lua, -1));
    lua_remove(lua, -2);
    return stem;
}

/// Pushes the library of this name that comes with Lua, if the state may have it.
static bool push_standard(lua_State *lua, const char *name) {
    static const char *const FOR_SCRIPTS[] = {"bit", "coroutine", "math", "string", "table", NULL};
    if (scrim_lua_state(lua)->is_guarded) {
        if (scrim_lua_removed_advice(name)) {
            scrim_lua_fail(lua, "scripts have no \"%s\": %s", name, scrim_lua_removed_advice(name));
        }
        lua_getglobal(lua, name);
        return scrim_names_find(FOR_SCRIPTS, name) >= 0;
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, STANDARD_KEY);
    lua_pushstring(lua, name);
    if (scrim_lua_try(lua, 1)) {
        return true;
    }
    const char *message = lua_tostring(lua, -1);
    if (!strstr(message, lua_pushfstring(lua, "module '%s' not found", name))) {
        lua_pop(lua, 1);
        lua_error(lua);
    }
    return false;
}

static int is_lua_file(const struct dirent *entry) {
    return scrim_path_has_extension(entry->d_name, ".lua");
}

static _Noreturn void fail_missing(lua_State *lua, const char *name, const char *stem) {
    ScrimError error;
    scrim_error_set(&error, SCRIM_ERROR_FILE, "cannot require \"%s\": there is no %s.lua", name,
                    stem);
    const char *slash = strrchr(stem, '/');
    ScrimSuggestion suggestion = {.wanted = slash ? slash + 1 : stem};
    struct dirent **entries;
    int count = scandir(scrim_lua_push_path(lua, stem, "."), &entries, is_lua_file, alphasort);
    if (count < 0) {
        scrim_lua_raise_here(lua, &error);
    }
    for (int index = 0; index < count; index++) {
        *strrchr(entries[index]->d_name, '.') = '\0';
        scrim_suggestion_offer(&suggestion, entries[index]->d_name);
    }
    scrim_suggestion_offer(&suggestion, strchr(name, '/') || strchr(name, '.') ? NULL : "scrim");
    scrim_suggestion_explain(&suggestion, "modules there", &error);
    for (int index = 0; index < count; index++) {
        free(entries[index]);
    }
    free(entries);
    scrim_lua_raise_here(lua, &error);
}

/// `loading` is the list of the files that are being required, each inside the one before.
static void check_for_cycle(lua_State *lua, int loading, const char *real_path) {
    ScrimError error = {0};
    for (int index = 1; index <= (int)lua_objlen(lua, loading); index++) {
        lua_rawgeti(lua, loading, index);
        const char *other = lua_tostring(lua, -1);
        if (strcmp(other, real_path) == 0) {
            scrim_error_set(&error, SCRIM_ERROR_SCRIPT, "these files require each other: ");
        }
        if (error.code) {
            scrim_error_append(&error, "%s -> ", strrchr(other, '/') + 1);
        }
        lua_pop(lua, 1);
    }
    if (error.code) {
        scrim_error_append(&error, "%s", strrchr(real_path, '/') + 1);
        scrim_lua_raise_here(lua, &error);
    }
}

static int run_module(lua_State *lua) {
    scrim_lua_run_module(lua, lua_tostring(lua, 1), lua_tostring(lua, 2));
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }
    return 1;
}

/// Pushes what the file returns. It runs once, by whatever path it is reached.
static void push_module_file(lua_State *lua, const char *path, const char *name) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) {
        scrim_lua_fail(lua, "cannot require \"%s\": the path %s is too long", name, path);
    }
    scrim_lua_push_registry_table(lua, "scrim.required", NULL);
    int required = lua_gettop(lua);
    lua_getfield(lua, required, resolved);
    if (!lua_isnil(lua, -1)) {
        return;
    }
    scrim_lua_push_registry_table(lua, "scrim.loading", NULL);
    int loading = lua_gettop(lua), depth = (int)lua_objlen(lua, loading) + 1;
    check_for_cycle(lua, loading, resolved);
    lua_pushstring(lua, resolved);
    lua_rawseti(lua, loading, depth);
    lua_pushcfunction(lua, run_module);
    lua_pushstring(lua, path);
    lua_pushstring(lua, name);
    bool succeeded = scrim_lua_try(lua, 2);
    lua_pushnil(lua);
    lua_rawseti(lua, loading, depth);
    if (!succeeded) {
        lua_error(lua);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, required, resolved);
}

/// Its upvalue is the file that it belongs to. The global one has nil, and serves its caller.
static int require(lua_State *lua) {
    const char *name = scrim_lua_check_text(lua, 1, "require: the name");
    if (strcmp(name, "scrim") == 0) {
        scrim_lua_push_module(lua);
        return 1;
    }
    const char *file = lua_tostring(lua, lua_upvalueindex(1));
    const char *stem = push_stem(lua, file ? file : scrim_lua_caller(lua).file, name);
    const char *path = lua_pushfstring(lua, "%s.lua", stem);
    if (!is_regular_file(path)) {
        path = lua_pushfstring(lua, "%s/init.lua", stem);
    }
    if (is_regular_file(path)) {
        push_module_file(lua, path, name);
    } else if (!push_standard(lua, name)) {
        fail_missing(lua, name, stem);
    }
    return 1;
}

void scrim_lua_push_require(lua_State *lua, const char *file) {
    lua_pushstring(lua, file);
    lua_pushcclosure(lua, require, 1);
}

void scrim_lua_open_require(lua_State *lua) {
    lua_getglobal(lua, "require");
    lua_setfield(lua, LUA_REGISTRYINDEX, STANDARD_KEY);
    scrim_lua_push_require(lua, NULL);
    lua_setglobal(lua, "require");
    // A test must not pass or fail by the folder that it is started from.
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "path");
    luaL_gsub(lua, lua_tostring(lua, -1), "./?.lua;", "");
    lua_setfield(lua, -3, "path");
    lua_pop(lua, 2);
}

const char *scrim_lua_push_path(lua_State *lua, const char *file, const char *path) {
    ScrimArena *scratch = &scrim_lua_state(lua)->scratch;
    const char *joined = scrim_path_beside(file, path, scratch);
    if (!joined) {
        scrim_lua_fail_memory(lua);
    }
    lua_pushstring(lua, joined);
    scrim_arena_free(scratch);
    return lua_tostring(lua, -1);
}
