// A trigger's functions, which stay in Lua while the core gets its other fields.
#include "collision.h"

/// The callbacks are in the order of ScrimTriggerKind.
static const char *const FIELDS[] = {"parent", "on_enter", "on_stay", "on_exit", NULL};

const char *const *const SCRIM_LUA_WORLD_FIELDS = FIELDS;
const char *const *const SCRIM_LUA_CALLBACK_FIELDS = FIELDS + 1;

void scrim_lua_check_callbacks(lua_State *lua, int fields, bool is_new, const char *what) {
    for (const char *const *name = FIELDS + 1; *name && lua_istable(lua, fields); name++) {
        lua_getfield(lua, fields, "trigger");
        lua_getfield(lua, fields, *name);
        if (!lua_isnil(lua, -1) && !lua_isfunction(lua, -1)) {
            scrim_lua_fail(lua, "%s: %s must be a function, not %s", what, *name,
                           scrim_lua_describe(lua, -1));
        }
        if (is_new && !lua_isnil(lua, -1) && lua_isnil(lua, -2)) {
            scrim_lua_fail(lua, "%s: only a trigger calls %s; add trigger = true", what, *name);
        }
        lua_pop(lua, 2);
    }
}

void scrim_lua_keep_callbacks(lua_State *lua, int fields, uint64_t tag) {
    int top = lua_gettop(lua);
    for (const char *const *name = FIELDS + 1; *name && lua_istable(lua, fields); name++) {
        lua_getfield(lua, fields, *name);
        if (!lua_isnil(lua, -1)) {
            scrim_lua_push_by_tag(lua, "callbacks", tag);
            if (lua_isnil(lua, -1)) {
                lua_newtable(lua);
                lua_pushvalue(lua, -1);
                scrim_lua_put_by_tag(lua, "callbacks", tag);
            }
            lua_pushvalue(lua, top + 1);
            lua_setfield(lua, -2, *name);
        }
        lua_settop(lua, top);
    }
}

bool scrim_lua_push_callback(lua_State *lua, const ScrimTriggerEvent *event) {
    scrim_lua_push_by_tag(lua, "callbacks", event->trigger_tag);
    if (!lua_isnil(lua, -1)) {
        lua_getfield(lua, -1, SCRIM_LUA_CALLBACK_FIELDS[event->kind]);
        lua_remove(lua, -2);
    }
    bool has_one = !lua_isnil(lua, -1);
    lua_pop(lua, !has_one);
    return has_one;
}

void scrim_lua_push_reason(lua_State *lua, const ScrimTriggerEvent *event) {
    static const char *const REASONS[] = {[SCRIM_EXIT_LEFT] = "left",
                                          [SCRIM_EXIT_REMOVED] = "removed",
                                          [SCRIM_EXIT_DISABLED] = "disabled"};
    lua_pushstring(lua, event->kind == SCRIM_TRIGGER_EXIT ? REASONS[event->reason] : NULL);
}
