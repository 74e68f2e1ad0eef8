// scrim.open, and the methods of a stage that need a host.
#include "cutscene.h"

#include <scrim/host/reload.h>

/// The collector sees a cutscene as a few bytes, so it is told of this much for each.
enum { KILOBYTES_PER_CUTSCENE = 16384 };

static const char RENDERER_KEY[] = "scrim.renderer";

typedef struct OpenValues {
    const ScrimData *choices;
    int threads;
    bool history, viewer;
    double checkpoint_budget;
} OpenValues;

static const ScrimProperty OPEN_OPTIONS[] = {
    SCRIM_PROPERTY(OpenValues, choices, DATA, "The answers to `stage:choose`, in order."),
    SCRIM_PROPERTY(OpenValues, viewer, BOOLEAN, "Past those, a question waits for `stage:answer`."),
    SCRIM_PROPERTY(OpenValues, threads, INTEGER, "0 is one for each processor.",
                   .high = SCRIM_MAX_THREADS),
    SCRIM_PROPERTY(OpenValues, history, BOOLEAN, "Without it the playhead only moves forward."),
    SCRIM_PROPERTY(OpenValues, checkpoint_budget, NUMBER, "The memory that speeds up seeking.",
                   .unit = "MB", .high = 1e6),
    {0},
};

typedef struct RenderValues {
    int width, height, view, quality, samples;
    bool subtitles;
    double fps;
    ScrimOptimisations features;
} RenderValues;

#define SIDE .unit = "pixels", .low = 1, .high = SCRIM_PICTURE_MAX_SIDE

static const ScrimProperty RENDER_OPTIONS[] = {
    SCRIM_PROPERTY(RenderValues, width, INTEGER, "Of the picture.", SIDE),
    SCRIM_PROPERTY(RenderValues, height, INTEGER, "Of the picture.", SIDE),
    SCRIM_PROPERTY(RenderValues, view, CHOICE, "What it shows.", .choices = SCRIM_VIEW_NAMES),
    SCRIM_PROPERTY(RenderValues, quality, CHOICE, "Trades time for a finer picture.",
                   .choices = SCRIM_QUALITY_NAMES),
    SCRIM_PROPERTY(RenderValues, fps, NUMBER, "Blurs motion as in a film of this rate.",
                   .high = 1000),
    SCRIM_PROPERTY(RenderValues, samples, INTEGER, "How many times the scene is drawn.", .low = 1,
                   .high = SCRIM_RENDER_MAX_SUB_SAMPLES),
    SCRIM_PROPERTY(RenderValues, subtitles, BOOLEAN,
                   "Draws them, and an open question, over the final view."),
    SCRIM_PROPERTY(RenderValues, features, GROUP, "Overrides the stage's optimisations.",
                   .table = SCRIM_FEATURE_PROPERTIES),
    {0},
};

/// Lays the fields at index 2 over `values`, and gives them as they were written.
static const ScrimData *read_options(lua_State *lua, const ScrimProperty *table, const char *what,
                                     void *values) {
    const ScrimData *fields = scrim_lua_to_data(lua, 2, what);
    ScrimArena scratch = {0};
    ScrimSettings settings;
    ScrimError error;
    bool is_well =
        scrim_settings_read(fields, (ScrimReading){.table = table}, &scratch, &settings, &error);
    if (is_well) {
        scrim_settings_apply(settings, 0, 1, values);
    }
    scrim_arena_free(&scratch);
    if (!is_well) {
        scrim_error_prefix(&error, "%s: ", what);
        scrim_lua_raise_here(lua, &error);
    }
    return fields;
}

/// `2`, or `{ 2, after = 1.5 }`.
static bool read_choice(const ScrimData *written, ScrimChoice *choice) {
    bool is_table = written->type == SCRIM_DATA_TABLE;
    const ScrimData *after = scrim_data_field(written, "after");
    if (is_table && (written->item_count != 1 || written->field_count != (after != NULL))) {
        return false;
    }
    const ScrimData *option = is_table ? written->items : written;
    if (option->type != SCRIM_DATA_NUMBER || (after && after->type != SCRIM_DATA_NUMBER)) {
        return false;
    }
    double number = option->numbers[0];
    bool is_whole = number >= 1 && number <= INT_MAX && number == floor(number);
    *choice = (ScrimChoice){is_whole ? (int)number : 0, after ? after->numbers[0] : 0};
    return is_whole;
}

/// Pushes the memory that holds them.
static void read_choices(lua_State *lua, const ScrimData *list, ScrimCutsceneOptions *options) {
    bool is_well = scrim_data_is_list(list, -1);
    int count = is_well ? list->item_count : 0;
    ScrimChoice *choices = lua_newuserdata(lua, (size_t)count * sizeof *choices);
    for (int index = 0; is_well && index < count; index++) {
        is_well = read_choice(&list->items[index], &choices[index]);
    }
    if (!is_well) {
        ScrimError error;
        scrim_data_mismatch(list, "a list such as { 2, { 1, after = 3 } }", &error);
        scrim_error_prefix(&error, "open: choices ");
        scrim_lua_raise_here(lua, &error);
    }
    options->choices = choices;
    options->choice_count = count;
}

static ScrimCutsceneOptions read_open_options(lua_State *lua, ScrimCutsceneOptions options) {
    OpenValues values = {NULL, options.threads, options.history, options.viewer,
                         ldexp((double)options.checkpoint_budget, -20)};
    const ScrimData *fields = read_options(lua, OPEN_OPTIONS, "open", &values);
    options.threads = values.threads;
    options.history = values.history;
    options.viewer = values.viewer;
    options.checkpoint_budget = (size_t)ldexp(values.checkpoint_budget, 20);
    if (scrim_data_field(fields, "choices")) {
        read_choices(lua, scrim_data_field(fields, "choices"), &options);
    }
    return options;
}

static void release_cutscene(void *cutscene) {
    scrim_cutscene_close(cutscene);
}

/// Its upvalue holds the default options.
static int open_cutscene(lua_State *lua) {
    lua_settop(lua, 2);
    bool is_function = lua_isfunction(lua, 1);
    const char *path = NULL;
    if (!is_function) {
        const char *name =
            scrim_lua_check_text(lua, 1, "open: the script, unless it is a function,");
        path = scrim_lua_push_path(lua, scrim_lua_caller(lua).file, name);
    }
    lua_gc(lua, LUA_GCSTEP, KILOBYTES_PER_CUTSCENE);
    const ScrimCutsceneOptions *defaults = lua_touserdata(lua, lua_upvalueindex(1));
    ScrimCutsceneOptions options = read_open_options(lua, *defaults);
    // From here on Lua owns the cutscene, and closes it if there is an error.
    ScrimLuaStage *home = scrim_lua_push_stage(lua);
    ScrimError error;
    ScrimCutscene *cutscene = is_function ? scrim_cutscene_create(&options, &error)
                                          : scrim_cutscene_open(path, &options, &error);
    if (!cutscene) {
        scrim_lua_raise_placed(lua, &error);
    }
    *home =
        (ScrimLuaStage){.stage = cutscene->stage, .owner = cutscene, .release = release_cutscene};
    if (is_function) {
        lua_pushvalue(lua, 1);
        scrim_cutscene_direct(cutscene, lua, cutscene);
        if (!scrim_cutscene_seek(cutscene, 0, &error)) {
            scrim_lua_raise_placed(lua, &error);
        }
    }
    return 1;
}

static int free_renderer(lua_State *lua) {
    scrim_renderer_destroy(*(ScrimRenderer **)lua_touserdata(lua, 1));
    return 0;
}

/// All the stages of a state share one, since it is slow to make.
static ScrimRenderer **shared_renderer(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, RENDERER_KEY);
    ScrimRenderer **renderer = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (!renderer) {
        renderer = lua_newuserdata(lua, sizeof(ScrimRenderer *));
        *renderer = NULL;
        lua_createtable(lua, 0, 1);
        lua_pushcfunction(lua, free_renderer);
        lua_setfield(lua, -2, "__gc");
        lua_setmetatable(lua, -2);
        lua_setfield(lua, LUA_REGISTRYINDEX, RENDERER_KEY);
    }
    return renderer;
}

/// A picture that is given one side has the default's shape.
static int other_side(int side, int own_default, int other_default) {
    return (int)fmin(fmax(round((double)side * other_default / own_default), 1),
                     SCRIM_PICTURE_MAX_SIDE);
}

static ScrimRenderOptions read_render_options(lua_State *lua, ScrimOptimisations *features) {
    ScrimRenderOptions options = scrim_render_options_default();
    RenderValues values = {.view = (int)options.view,
                           .quality = (int)options.quality,
                           .subtitles = options.subtitles,
                           .features = *features};
    read_options(lua, RENDER_OPTIONS, "render", &values);
    if (values.width || values.height) {
        int width = options.width, height = options.height;
        options.width = values.width ? values.width : other_side(values.height, height, width);
        options.height = values.height ? values.height : other_side(values.width, width, height);
    }
    options.view = (ScrimView)values.view;
    options.sub_samples = values.samples;
    options.subtitles = values.subtitles;
    options.quality = (ScrimQuality)values.quality;
    options.frames_per_second = values.fps;
    *features = values.features;
    return options;
}

static int stage_render(lua_State *lua) {
    ScrimCutscene *cutscene = scrim_lua_check_stage(lua, "render")->owner;
    ScrimError error;
    if (scrim_stage_check_directing(cutscene->stage, (ScrimSource){0}, &error)) {
        scrim_lua_fail(lua, "a script cannot draw its own stage; a test can, after scrim.open");
    }
    ScrimOptimisations features = scrim_stage_features(cutscene->stage);
    ScrimRenderOptions options = read_render_options(lua, &features);
    ScrimRenderer **renderer = shared_renderer(lua);
    double seconds = scrim_seconds_from_ticks(scrim_stage_tick(cutscene->stage));
    if (!scrim_film_draw(cutscene, renderer, seconds, &options, &features,
                         scrim_lua_push_image(lua), &error)) {
        scrim_lua_raise_placed(lua, &error);
    }
    return 1;
}

static int stage_stats(lua_State *lua) {
    const ScrimCutscene *cutscene = scrim_lua_check_stage(lua, "stats")->owner;
    ScrimError error;
    if (scrim_stage_check_directing(cutscene->stage, (ScrimSource){0}, &error)) {
        scrim_lua_fail(lua, "a script cannot read stats, which depend on how it is played");
    }
    ScrimStageStats own = scrim_stage_stats(cutscene->stage);
    ScrimRenderStats drawn = cutscene->film.stats;
    const struct {
        const char *name;
        double value;
    } fields[] = {
        {"cloth_ticks", (double)own.cloth_ticks},
        {"checkpoint_bytes", (double)own.checkpoint_bytes},
        {"draw_calls", drawn.draw_calls},
        {"instances", drawn.instances},
        {"shadow_instances", drawn.shadow_instances},
    };
    lua_createtable(lua, 0, SCRIM_COUNT(fields));
    for (int index = 0; index < SCRIM_COUNT(fields); index++) {
        lua_pushnumber(lua, fields[index].value);
        lua_setfield(lua, -2, fields[index].name);
    }
    return 1;
}

static int stage_reload(lua_State *lua) {
    ScrimCutscene *cutscene = scrim_lua_check_stage(lua, "reload")->owner;
    ScrimError error;
    if (scrim_stage_check_directing(cutscene->stage, (ScrimSource){0}, &error)) {
        scrim_lua_fail(lua, "a script cannot reload its own stage; a test can, after scrim.open");
    }
    if (scrim_cutscene_reload(cutscene, NULL, &error)) {
        scrim_lua_replace_stage(lua, cutscene->stage);
        lua_pushboolean(lua, true);
        return 1;
    }
    ScrimFault fault;
    scrim_fault_from_error(&error, &fault);
    lua_pushnil(lua);
    if (fault.source[0]) {
        lua_pushfstring(lua, "%s\n  %d | %s", error.message, fault.line, fault.source);
    } else {
        lua_pushstring(lua, error.message);
    }
    return 2;
}

void scrim_host_add_methods(lua_State *lua) {
    static const luaL_Reg METHODS[] = {
        {"render", stage_render}, {"stats", stage_stats}, {"reload", stage_reload}, {NULL, NULL}};
    scrim_lua_add_stage_methods(lua, METHODS);
    scrim_host_add_baking(lua);
}

static int bind(lua_State *lua) {
    const ScrimCutsceneOptions *defaults = lua_touserdata(lua, 1);
    scrim_host_add_methods(lua);
    scrim_lua_push_module(lua);
    *(ScrimCutsceneOptions *)lua_newuserdata(lua, sizeof *defaults) = *defaults;
    lua_pushcclosure(lua, open_cutscene, 1);
    lua_setfield(lua, -2, "open");
    return 0;
}

bool scrim_host_bind(struct lua_State *lua, const ScrimCutsceneOptions *defaults,
                     ScrimError *error) {
    return scrim_lua_protect(lua, bind, (void *)defaults, error);
}
