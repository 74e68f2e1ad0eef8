// Opening a cutscene, and moving through it.
#include "cutscene.h"
#include "sound_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_CHECKPOINT_MEGABYTES = 256 };

typedef struct Opening {
    ScrimCutscene *cutscene;
    ScrimCutscene *heir;
} Opening;

ScrimCutsceneOptions scrim_cutscene_options_default(void) {
    return (ScrimCutsceneOptions){.history = true,
                                  .checkpoint_budget = (size_t)DEFAULT_CHECKPOINT_MEGABYTES << 20};
}

bool scrim_cutscene_keep_choices(ScrimCutscene *cutscene, const ScrimChoice *choices, int count,
                                 ScrimError *error) {
    Take *take = &cutscene->take;
    take->choice_count = count > 0 ? count : 0;
    take->choices =
        scrim_arena_copy(&take->arena, choices, (size_t)take->choice_count, sizeof *choices);
    return take->choices || SCRIM_FAIL_MEMORY(error);
}

ScrimCutscene *scrim_cutscene_create(const ScrimCutsceneOptions *options, ScrimError *error) {
    ScrimCutscene *cutscene = scrim_allocate(1, sizeof *cutscene);
    ScrimIsa isa; // A wrong SCRIM_ISA is told now, and not as the fault of the first cloth.
    if ((cutscene || SCRIM_FAIL_MEMORY(error)) && scrim_isa_choose(&isa, error) &&
        (cutscene->assets = scrim_assets_create(options->warnings, error)) &&
        (cutscene->jobs = scrim_jobs_create(options->threads, error)) &&
        scrim_cutscene_keep_choices(cutscene, options->choices, options->choice_count, error)) {
        cutscene->options = *options;
        scrim_assets_set_sound_reader(cutscene->assets, scrim_sound_read);
        return cutscene;
    }
    scrim_cutscene_close(cutscene);
    return NULL;
}

void scrim_cutscene_drop_take(ScrimCutscene *cutscene) {
    scrim_stage_destroy(cutscene->stage);
    scrim_lua_close(cutscene->take.lua);
    scrim_assets_destroy(cutscene->assets);
    scrim_free(cutscene->take.event_data.items);
    scrim_arena_free(&cutscene->take.arena);
}

void scrim_cutscene_close(ScrimCutscene *cutscene) {
    if (!cutscene) {
        return;
    }
    scrim_renderer_destroy(cutscene->renderer);
    scrim_film_free(&cutscene->film);
    scrim_cutscene_drop_take(cutscene);
    scrim_jobs_destroy(cutscene->jobs);
    scrim_file_list_free(&cutscene->files);
    scrim_free(cutscene->path);
    scrim_free(cutscene);
}

void scrim_cutscene_direct(ScrimCutscene *cutscene, lua_State *lua, ScrimCutscene *heir) {
    const ScrimCutsceneOptions *options = &cutscene->options;
    Take *take = &cutscene->take;
    ScrimStageOptions stage_options = {.script = scrim_lua_direct(lua),
                                       .assets = cutscene->assets,
                                       .jobs = cutscene->jobs,
                                       .history = options->history,
                                       .checkpoint_budget = options->checkpoint_budget,
                                       .patience = {scrim_follower_lets_cloth_run, &heir->follower},
                                       .script_path = heir->path,
                                       .ignores_bake = options->ignores_bake};
    ScrimError error;
    cutscene->stage = scrim_stage_create(&stage_options, &error);
    if (!cutscene->stage ||
        !scrim_stage_expect_answers(cutscene->stage, take->choices, take->choice_count,
                                    options->viewer, &error)) {
        scrim_lua_raise_placed(lua, &error);
    }
    take->home = lua_touserdata(lua, -1);
    take->home->stage = cutscene->stage;
    take->home->owner = cutscene;
}

static int load_script(lua_State *lua) {
    const Opening *opening = lua_touserdata(lua, 1);
    scrim_host_add_methods(lua);
    scrim_lua_push_stage(lua);
    scrim_lua_run_file(lua, opening->heir->path);
    if (!lua_isfunction(lua, -1)) {
        scrim_lua_fail(lua,
                       "a script must end with `return function(stage) ... end`, but this "
                       "gives %s",
                       scrim_lua_describe(lua, -1));
    }
    scrim_cutscene_direct(opening->cutscene, lua, opening->heir);
    lua_setfield(lua, LUA_REGISTRYINDEX, "scrim.own_stage");
    return 0;
}

bool scrim_cutscene_load(ScrimCutscene *cutscene, ScrimCutscene *heir, ScrimError *error) {
    lua_State *lua = scrim_lua_open(SCRIM_LUA_GUARDED, cutscene->options.output, error);
    if (!(cutscene->take.lua = lua)) {
        return false;
    }
    scrim_lua_set_patience(lua, scrim_follower_lets_script_run, &heir->follower);
    scrim_file_list_begin(&cutscene->files);
    bool is_loaded = scrim_lua_protect(lua, load_script, &(Opening){cutscene, heir}, error);
    scrim_file_list_end(&cutscene->files);
    return is_loaded;
}

static void start_move(ScrimCutscene *cutscene) {
    scrim_file_list_begin(&cutscene->files);
}

/// Runs after every move, even one that failed on the way, and passes on how that went.
static bool finish_move(ScrimCutscene *cutscene, bool was_well, ScrimError *error) {
    scrim_file_list_end(&cutscene->files);
    Take *take = &cutscene->take;
    int count = scrim_stage_event_count(cutscene->stage);
    while (take->event_data.count < count) {
        const ScrimData *data = scrim_stage_event(cutscene->stage, take->event_data.count).data;
        const char *text = data ? scrim_data_format(data, &take->arena) : NULL;
        if ((data && !text) || !SCRIM_PUSH(take->event_data, text)) {
            return was_well && SCRIM_FAIL_MEMORY(error);
        }
    }
    return was_well;
}

static bool run_first_tick(ScrimCutscene *cutscene, const char *path, ScrimError *error) {
    size_t size = strlen(path) + 1;
    if (!(cutscene->path = scrim_allocate(size, 1))) {
        return SCRIM_FAIL_MEMORY(error);
    }
    memcpy(cutscene->path, path, size);
    scrim_follower_start(&cutscene->follower, cutscene->options.progress, cutscene, 0);
    bool is_well =
        scrim_cutscene_load(cutscene, cutscene, error) && scrim_cutscene_seek(cutscene, 0, error);
    return scrim_follower_finish(&cutscene->follower, is_well, error);
}

ScrimCutscene *scrim_cutscene_open(const char *path, const ScrimCutsceneOptions *options,
                                   ScrimError *error) {
    ScrimCutscene *cutscene = scrim_cutscene_create(options, error);
    if (cutscene && run_first_tick(cutscene, path, error)) {
        return cutscene;
    }
    scrim_cutscene_close(cutscene);
    return NULL;
}

ScrimStage *scrim_cutscene_stage(ScrimCutscene *cutscene) {
    return cutscene->stage;
}

bool scrim_cutscene_seek(ScrimCutscene *cutscene, int tick, ScrimError *error) {
    start_move(cutscene);
    return finish_move(cutscene, scrim_stage_seek(cutscene->stage, tick, error), error);
}

bool scrim_cutscene_duration(ScrimCutscene *cutscene, int *ticks, ScrimError *error) {
    start_move(cutscene);
    return finish_move(cutscene, scrim_stage_duration(cutscene->stage, ticks, error), error);
}

bool scrim_cutscene_advance(ScrimCutscene *cutscene, bool *ended, ScrimError *error) {
    start_move(cutscene);
    return finish_move(cutscene, scrim_stage_advance(cutscene->stage, ended, error), error);
}

bool scrim_cutscene_skip(ScrimCutscene *cutscene, ScrimError *error) {
    start_move(cutscene);
    return finish_move(cutscene, scrim_stage_skip(cutscene->stage, error), error);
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
    return count < cutscene->take.event_data.count ? count : cutscene->take.event_data.count;
}

ScrimCutsceneEvent scrim_cutscene_event(const ScrimCutscene *cutscene, int index) {
    ScrimEvent event = scrim_stage_event(cutscene->stage, index);
    return (ScrimCutsceneEvent){event.tick, event.name, cutscene->take.event_data.items[index]};
}

bool scrim_cutscene_render(ScrimCutscene *cutscene, double seconds,
                           const ScrimRenderOptions *options, ScrimPicture *picture,
                           ScrimError *error) {
    return scrim_film_draw(cutscene, &cutscene->renderer, seconds, options, NULL, picture, error);
}
