// A guarded state's limits on instructions, memory and C stack, and the allocator that counts.
#include "internal.h"

#include <luajit.h>
#include <stdlib.h>

enum {
    BUDGET_MILLIONS = 200,
    INSTRUCTIONS_PER_CHECK = 250,
    CHECKS_PER_ASKING = 256, ///< Of whether the caller still wants the result.
    /// Allocating is work too: an endless `text = text .. "x"` runs few instructions for hours.
    BYTES_PER_INSTRUCTION = 32,
    DEEP_CALLS = 100,
    CAP_MEGABYTES = 512,
    MEGABYTE = 1 << 20,
    /// LuaJIT bounds its own stack, but not calls that pass through C, as gsub's callbacks do.
    MOST_C_STACK = MEGABYTE,
};

static const size_t CAP = (size_t)CAP_MEGABYTES * MEGABYTE;

/// Goes before each block. A table, a function and a thread are each the start of their block, so
/// this is how `pairs` knows the order in which they were made.
typedef struct Header {
    uint64_t serial;
} Header;

static void check_limits(lua_State *lua, lua_Debug *event);

static void check_after(const State *state, int instructions) {
    lua_sethook(state->main, check_limits, LUA_MASKCOUNT, instructions);
}

/// From now on every instruction raises the error, so no pcall or coroutine can outlive it.
static void stop_at(State *state, ScrimSource place) {
    scrim_error_locate(&state->stop, place);
    check_after(state, 1);
}

static void stop_for_memory(State *state, ScrimSource place) {
    scrim_error_set(&state->stop, SCRIM_ERROR_LIMIT,
                    "the script needs more than its %d MB of memory", CAP_MEGABYTES);
    stop_at(state, place);
}

static void check_memory(lua_State *lua, State *state) {
    Usage *usage = &state->usage;
    lua_gc(lua, LUA_GCCOLLECT, 0);
    // With some slack, or a script just under the cap would collect at every allocation.
    size_t slack = usage->bytes + CAP / 16;
    usage->bytes_to_check = slack > CAP && usage->bytes <= CAP ? slack : CAP;
    if (usage->bytes > CAP) {
        stop_for_memory(state, scrim_lua_caller(lua));
    }
}

static void check_patience(State *state) {
    if (state->goes_on && !state->goes_on(state->patience_context)) {
        scrim_error_set(&state->stop, SCRIM_ERROR_GIVEN_UP, "the script was stopped");
        stop_at(state, (ScrimSource){0});
    }
}

void scrim_lua_set_patience(lua_State *lua, bool (*goes_on)(void *context), void *context) {
    State *state = scrim_lua_state(lua);
    state->goes_on = goes_on;
    state->patience_context = context;
}

static void check_usage(lua_State *lua, State *state) {
    Usage *usage = &state->usage;
    int counted = lua_gethookcount(lua);
    usage->instructions += counted;
    if (counted != INSTRUCTIONS_PER_CHECK) {
        check_after(state, INSTRUCTIONS_PER_CHECK);
    }
    lua_Debug frame;
    if (lua_getstack(lua, DEEP_CALLS, &frame)) {
        usage->deep_place = scrim_lua_thread_place(state, lua);
    }
    if (usage->bytes > usage->bytes_to_check) {
        check_memory(lua, state);
    } else if (usage->instructions > BUDGET_MILLIONS * INT64_C(1000000)) {
        scrim_error_set(&state->stop, SCRIM_ERROR_LIMIT,
                        "the script ran more than %d million instructions in one tick; is this a "
                        "loop that never ends, or one that needs a stage:wait?",
                        BUDGET_MILLIONS);
        stop_at(state, scrim_lua_caller(lua));
    } else if ((uintptr_t)__builtin_frame_address(0) + MOST_C_STACK < usage->stack_origin) {
        scrim_error_set(&state->stop, SCRIM_ERROR_LIMIT, "stack overflow" OVERFLOW_ADVICE);
        stop_at(state, scrim_lua_caller(lua));
    } else if (++usage->check_count % CHECKS_PER_ASKING == 0) {
        check_patience(state);
    }
}

/// The hook, which all of a state's threads share.
static void check_limits(lua_State *lua, lua_Debug *event) {
    (void)event;
    void *context;
    lua_getallocf(lua, &context);
    State *state = context;
    if (!state->stop.code) {
        check_usage(lua, state);
    }
    if (state->stop.code) {
        scrim_lua_raise(lua, &state->stop);
    }
}

/// Passing the cap only brings the next check forward, where garbage can be collected first and
/// an error is safe: LuaJIT may overwrite a live stack slot when a growing table is refused. So
/// the point of refusal is beyond what a table within the cap can ask for.
static bool may_grow(State *state, size_t growth) {
    Usage *usage = &state->usage;
    usage->instructions += (int64_t)(growth / BYTES_PER_INSTRUCTION);
    if (usage->bytes_to_check == 0 || usage->bytes + growth <= usage->bytes_to_check) {
        return true;
    }
    check_after(state, 1);
    bool is_allowed = usage->bytes + growth <= 3 * CAP;
    if (!is_allowed && !state->stop.code) {
        stop_for_memory(state, scrim_lua_running_place(state));
    }
    return is_allowed;
}

/// Lua's blocks are small and often resized, which scrim_allocate's aligned ones do not suit.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    State *state = context;
    Usage *usage = &state->usage;
    Header *header = block ? (Header *)block - 1 : NULL;
    if (size == 0) {
        usage->bytes -= old_size;
        free(header);
        return NULL;
    }
    if (size > old_size && !may_grow(state, size - old_size)) {
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->serial = ++usage->block_count;
    usage->bytes += size - old_size;
    usage->newest_block = (char *)(header + 1);
    return header + 1;
}

lua_State *scrim_lua_new_limited(State *state) {
    return lua_newstate(allocate, state);
}

void scrim_lua_arm_limits(State *state) {
    // Compiled code never calls the hook.
    luaJIT_setmode(state->main, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    char *contents = lua_newuserdata(state->main, 1);
    state->usage.userdata_offset = contents - state->usage.newest_block;
    lua_pop(state->main, 1);
    state->usage.bytes_to_check = CAP;
}

void scrim_lua_renew_budget(State *state) {
    state->stop.code = SCRIM_ERROR_NONE;
    state->usage.instructions = 0;
    state->usage.deep_place = (ScrimSource){0};
    state->usage.stack_origin = (uintptr_t)__builtin_frame_address(0);
    check_after(state, INSTRUCTIONS_PER_CHECK);
    check_patience(state);
}

void scrim_lua_charge(lua_State *lua, int64_t instructions) {
    scrim_lua_state(lua)->usage.instructions += instructions;
}

void scrim_lua_count_bytes(lua_State *lua, ptrdiff_t size) {
    scrim_lua_state(lua)->usage.bytes += (size_t)size;
}

static Header *find_header(lua_State *lua, const State *state, int index) {
    ptrdiff_t offset = lua_type(lua, index) == LUA_TUSERDATA ? state->usage.userdata_offset : 0;
    return (Header *)((const char *)lua_topointer(lua, index) - offset) - 1;
}

uint64_t scrim_lua_serial(lua_State *lua, int index) {
    const State *state = scrim_lua_state(lua);
    return state->is_guarded ? find_header(lua, state, index)->serial : 0;
}

void scrim_lua_mark_made(lua_State *lua) {
    State *state = scrim_lua_state(lua);
    if (state->is_guarded && lua_type(lua, -1) == LUA_TUSERDATA) {
        find_header(lua, state, -1)->serial = ++state->usage.block_count;
    }
}
