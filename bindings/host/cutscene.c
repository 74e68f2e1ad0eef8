// Opening a cutscene, and moving through it.
#include "cutscene.h"
#include "sound_file.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_CHECKPOINT_MEGABYTES = 256 };

typedef struct Opening {
    ScrimCutscene *cutscene;
    const char *path;
    const ScrimCutsceneOptions *options;
} Opening;

ScrimCutsceneOptions scrim_cutscene_options_default(void) {
    return (ScrimCutsceneOptions){.history = true,
                                  .checkpoint_budget = (size_t)DEFAULT_CHECKPOINT_MEGABYTES << 20};
}

ScrimCutscene *scrim_cutscene_create(const ScrimCutsceneOptions *options, ScrimError *error) {
    ScrimCutscene *cutscene = scrim_allocate(1, sizeof *cutscene);
    ScrimIsa isa; // A wrong SCRIM_ISA is told now, and not as the fault of the first cloth.
    if ((cutscene || SCRIM_FAIL_MEMORY(error)) && scrim_isa_choose(&isa, error) &&
        (cutscene->assets = scrim_assets_create(options->warnings, error)) &&
        (cutscene->jobs = scrim_jobs_create(options->threads, error))) {
        scrim_assets_set_sound_reader(cutscene->assets, scrim_sound_read);
        return cutscene;
    }
    scrim_cutscene_close(cutscene);
    return NULL;
}

void scrim_cutscene_close(ScrimCutscene *cutscene) {
    if (!cutscene) {
        return;
    }
    scrim_renderer_destroy(cutscene->renderer);
    scrim_film_free(&cutscene->film);
    scrim_stage_destroy(cutscene->stage);
    scrim_lua_close(cutscene->lua);
    scrim_jobs_destroy(cutscene->jobs);
    scrim_assets_destroy(cutscene->assets);
    scrim_free(cutscene->event_data.items);
    scrim_arena_free(&cutscene->arena);
    scrim_free(cutscene);
}

void scrim_cutscene_direct(ScrimCutscene *cutscene, lua_State *lua,
                           const ScrimCutsceneOptions *options) {
    ScrimStageOptions stage_options = {.script = scrim_lua_direct(lua),
                                       .assets = cutscene->assets,
                                       .jobs = cutscene->jobs,
                                       .history = options->history,
                                       .checkpoint_budget = options->checkpoint_budget};
    ScrimError error;
    cutscene->stage = scrim_stage_create(&stage_options, &error);
    if (!cutscene->stage ||
        !scrim_stage_expect_answers(cutscene->stage, options->choices, options->choice_count,
                                    options->viewer, &error)) {
        scrim_lua_raise_placed(lua, &error);
    }
    ScrimLuaStage *home = lua_touserdata(lua, -1);
    home->stage = cutscene->stage;
    home->owner = cutscene;
}

static int load_script(lua_State *lua) {
    const Opening *opening = lua_touserdata(lua, 1);
    scrim_host_add_methods(lua);
    scrim_lua_push_stage(lua);
    scrim_lua_run_file(lua, opening->path);
    if (!lua_isfunction(lua, -1)) {
        scrim_lua_fail(lua,
                       "a script must end with `return function(stage) ... end`, but this "
                       "gives %s",
                       scrim_lua_describe(lua, -1));
    }
    scrim_cutscene_direct(opening->cutscene, lua, opening->options);
    lua_setfield(lua, LUA_REGISTRYINDEX, "scrim.own_stage");
    return 0;
}

/// Runs after every move, even one that failed on the way, and passes on how that went.
static bool note_events(ScrimCutscene *cutscene, bool was_well, ScrimError *error) {
    int count = scrim_stage_event_count(cutscene->stage);
    while (cutscene->event_data.count < count) {
        const ScrimData *data = scrim_stage_event(cutscene->stage, cutscene->event_data.count).data;
        const char *text = data ? scrim_data_format(data, &cutscene->arena) : NULL;
        if ((data && !text) || !SCRIM_PUSH(cutscene->event_data, text)) {
            return was_well && SCRIM_FAIL_MEMORY(error);
        }
    }
    return was_well;
}

ScrimCutscene *scrim_cutscene_open(const char *path, const ScrimCutsceneOptions *options,
                                   ScrimError *error) {
    ScrimCutscene *cutscene = scrim_cutscene_create(options, error);
    if (cutscene && (cutscene->lua = scrim_lua_open(SCRIM_LUA_GUARDED, options->output, error)) &&
        scrim_lua_protect(cutscene->lua, load_script, &(Opening){cutscene, path, options}, error) &&
        scrim_cutscene_seek(cutscene, 0, error)) {
        return cutscene;
    }
    scrim_cutscene_close(cutscene);
    return NULL;
}

ScrimStage *scrim_cutscene_stage(ScrimCutscene *cutscene) {
    return cutscene->stage;
}

bool scrim_cutscene_seek(ScrimCutscene *cutscene, int tick, ScrimError *error) {
    return note_events(cutscene, scrim_stage_seek(cutscene->stage, tick, error), error);
}

bool scrim_cutscene_duration(ScrimCutscene *cutscene, int *ticks, ScrimError *error) {
    return scrim_stage_duration(cutscene->stage, ticks, error);
}

bool scrim_cutscene_advance(ScrimCutscene *cutscene, bool *ended, ScrimError *error) {
    return note_events(cutscene, scrim_stage_advance(cutscene->stage, ended, error), error);
}

bool scrim_cutscene_skip(ScrimCutscene *cutscene, ScrimError *error) {
    return note_events(cutscene, scrim_stage_skip(cutscene->stage, error), error);
}

bool scrim_cutscene_hash(ScrimCutscene *cutscene, char digits[17], ScrimError *error) {
    uint64_t digest;
    if (!scrim_stage_hash(cutscene->stage, &digest, error)) {
        return false;
    }
    snprintf(digits, 17, "%016" PRIx64, digest);
    return true;
}

int scrim_cutscene_event_count(const ScrimCutscene *cutscene) {
    int count = scrim_stage_event_count(cutscene->stage);
    return count < cutscene->event_data.count ? count : cutscene->event_data.count;
}

ScrimCutsceneEvent scrim_cutscene_event(const ScrimCutscene *cutscene, int index) {
    ScrimEvent event = scrim_stage_event(cutscene->stage, index);
    return (ScrimCutsceneEvent){event.tick, event.name, cutscene->event_data.items[index]};
}

bool scrim_cutscene_render(ScrimCutscene *cutscene, double seconds,
                           const ScrimRenderOptions *options, ScrimPicture *picture,
                           ScrimError *error) {
    return scrim_film_draw(cutscene, &cutscene->renderer, seconds, options, picture, error);
}
