/// What the files behind state.h share.
#ifndef SCRIM_LUA_INTERNAL_H
#define SCRIM_LUA_INTERNAL_H

#include <scrim/lua/stage.h>

/// How the chunk of a lib/ file is named in LuaJIT's messages, before the file's name.
#define LIBRARY_CHUNK "[scrim]"
#define OVERFLOW_ADVICE "; does a function call itself without end?"

/// A thread that scrim_lua_resume is running, and the one that it was running before.
typedef struct Resumption {
    lua_State *thread;
    ScrimSource start; ///< Where its function begins, if an author wrote that.
    struct Resumption *outer;
    int depth;
} Resumption;

/// What a guarded state has used.
typedef struct Usage {
    int64_t instructions; ///< Since the outermost scrim_lua_protect began.
    unsigned check_count;
    size_t bytes;           ///< Garbage included.
    size_t bytes_to_check;  ///< Past this the garbage is collected, and the rest held to the cap.
    uintptr_t stack_origin; ///< Where the C stack stood in the outermost scrim_lua_protect.
    ScrimSource deep_place; ///< The last place seen while calls were deeply nested.
    uint64_t block_count;   ///< Of all allocations so far.
    char *newest_block;
    ptrdiff_t userdata_offset; ///< From the start of a userdata's block to its contents.
} Usage;

typedef struct State {
    lua_State *main;
    bool is_guarded;
    ScrimReporter output;
    int protect_depth;
    Resumption *resumption;
    ScrimArena arena;
    ScrimArena scratch;      ///< For bytes on their way into Lua, which an error must not leak.
    ScrimArena data;         ///< Holds the last tree that scrim_lua_to_data gave.
    ScrimActiveClips active; ///< The list that stage:active is reading.
    SCRIM_ARRAY(const char *) files; ///< The name of every author's file met so far.
    ScrimSource entry;               ///< The `return` of the last file that was run from outside.
    ScrimSource thrown;              ///< Where the error that is being caught was raised.
    ScrimError raised;               ///< The last error raised from C, which keeps its code.
    ScrimError stop;                 ///< The limit that was passed. While set, no Lua code runs.
    Usage usage;
    bool (*goes_on)(void *context); ///< Or NULL.
    void *patience_context;
    uint64_t random;
} State;

// state.c

State *scrim_lua_state(lua_State *lua);
/// As lua_pcall with one result.
bool scrim_lua_call_caught(lua_State *lua, int argument_count);
/// The same, but an error becomes a message that starts with the author's line.
bool scrim_lua_try(lua_State *lua, int argument_count);
/// Pushes the registry's table of this name, made on first use. `mode` is its __mode, or NULL.
void scrim_lua_push_registry_table(lua_State *lua, const char *name, const char *mode);

// module.c

void scrim_lua_open_module(lua_State *lua);
/// Sets the globals that lib/ files see to a copy of those that the state has now.
void scrim_lua_copy_globals(lua_State *lua);

// place.c

/// A copy of the name that lasts as long as the state, or NULL if memory has run out.
const char *scrim_lua_keep_file(State *state, const char *path);
/// The nearest author's line on this thread alone. It leaves the Lua stack and heap untouched.
ScrimSource scrim_lua_thread_place(State *state, lua_State *thread);
/// The same for whichever thread is running.
ScrimSource scrim_lua_running_place(State *state);

// errors.c

_Noreturn void scrim_lua_fail_memory(lua_State *lua);
/// Replaces the error value on top of the stack, raised at `place`, with a message for the author.
void scrim_lua_explain(lua_State *lua, ScrimSource place);

// limits.c

/// A state with nothing in it, whose memory is counted but not yet capped.
lua_State *scrim_lua_new_limited(State *state);
void scrim_lua_arm_limits(State *state);
void scrim_lua_renew_budget(State *state);
/// Counts memory that a value holds outside Lua's heap, or with a negative size gives it back.
void scrim_lua_count_bytes(lua_State *lua, ptrdiff_t size);
/// A number that is higher for a table, function, thread or userdata that was made later.
uint64_t scrim_lua_serial(lua_State *lua, int index);

// source.c and require.c

void scrim_lua_open_require(lua_State *lua);
/// Pushes a `require` that looks beside this file.
void scrim_lua_push_require(lua_State *lua, const char *file);
/// As scrim_lua_run_file, with `name` as the file's `...`.
void scrim_lua_run_module(lua_State *lua, const char *path, const char *name);

// sandbox.c, key_order.c and exact_math.c

void scrim_lua_open_sandbox(lua_State *lua);
/// What a script should do in place of using this global, or NULL if scripts have it.
const char *scrim_lua_removed_advice(const char *name);
void scrim_lua_open_key_order(lua_State *lua);
void scrim_lua_open_exact_math(lua_State *lua);

#endif
