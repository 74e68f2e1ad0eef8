// The life of a stage, and its playhead.
#include "causes/digest.h"
#include "internal.h"

#include <string.h>

/// The scenes' checkpoints are tiny beside the cloth's, and get one part in this many.
enum { SCENE_BUDGET_SHARE = 8 };

static bool make_stage_object(ScrimStage *stage, ScrimError *error) {
    Object object = {.kind = SCRIM_OBJECT_STAGE, .name = "stage", .parent = SCRIM_HANDLE_NONE};
    scrim_properties_reset(SCRIM_OBJECT_KINDS[SCRIM_OBJECT_NODE].table, &object.values);
    scrim_properties_reset(SCRIM_OBJECT_KINDS[SCRIM_OBJECT_STAGE].table, &object.values);
    return scrim_journal_add_object(&stage->journal, &object, error) &&
           scrim_stage_record(stage, COMMAND_MAKE, STAGE_OBJECT, 0, error);
}

ScrimStage *scrim_stage_create(const ScrimStageOptions *options, ScrimError *error) {
    ScrimStage *stage = scrim_allocate(1, sizeof *stage);
    if (!(stage || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    size_t budget = options->history ? options->checkpoint_budget : 0;
    Scene scene = {
        .journal = &stage->journal, .checkpoints = &stage->scene_checkpoints, .tick = -1};
    stage->options = *options;
    stage->scene_checkpoints.budget = budget / SCENE_BUDGET_SHARE;
    stage->scene = scene;
    stage->scene.drive_bones = scrim_stage_drive_bones;
    stage->scene.context = stage;
    stage->solver = (Solver){.scene = scene,
                             .jobs = options->jobs,
                             .mirror = {.ignores_layers = true},
                             .warnings = scrim_assets_warnings(options->assets),
                             .patience = options->patience,
                             .playhead = &stage->scene.tick,
                             .shelves = {.budget = budget - budget / SCENE_BUDGET_SHARE},
                             .vouched_tick = -1,
                             .tick = -1};
    scrim_causes_open(&stage->solver.causes, scene);
    stage->visited = -1;
    stage->end = stage->described_tick = SCRIM_NEVER;
    if (!make_stage_object(stage, error)) {
        scrim_stage_destroy(stage);
        return NULL;
    }
    return stage;
}

void scrim_stage_destroy(ScrimStage *stage) {
    if (!stage) {
        return;
    }
    Director *director = &stage->director;
    for (int index = 0; index < director->playbacks.count; index++) {
        scrim_run_destroy(director->playbacks.items[index].run);
    }
    scrim_free(director->playbacks.items);
    scrim_free(director->running.items);
    scrim_free(director->unbound.items);
    scrim_free(director->lighting_stack.items);
    scrim_free(director->reparented.items);
    scrim_free(director->placings.items);
    scrim_free(director->aims.items);
    scrim_set_cache_free(&stage->sets);
    scrim_arena_free(&stage->baked.arena);
    scrim_choices_free(&stage->choices);
    scrim_hindsight_free(stage->hindsight);
    scrim_mirror_free(&stage->queries);
    scrim_mirror_free(&stage->triggers);
    scrim_solver_free(&stage->solver);
    scrim_scene_free(&stage->scene);
    scrim_checkpoints_free(&stage->scene_checkpoints);
    scrim_journal_free(&stage->journal);
    scrim_free(stage);
}

bool scrim_stage_check_directing(const ScrimStage *stage, ScrimSource source, ScrimError *error) {
    if (!stage->is_directing) {
        scrim_error_set(error, SCRIM_ERROR_STATE,
                        "only its script can change a stage or wait on it; from outside it can "
                        "be read, and its playhead moved");
        scrim_error_locate(error, source);
    }
    return stage->is_directing;
}

bool scrim_stage_may_change(const ScrimStage *stage, ScrimError *error) {
    return scrim_stage_check_directing(stage, (ScrimSource){0}, error) &&
           scrim_journal_check_size(&stage->journal, error);
}

bool scrim_stage_record(ScrimStage *stage, CommandType type, int subject, int fade,
                        ScrimError *error) {
    Command command = {type, stage->scene.tick, subject, fade};
    scrim_journal_mark(&stage->journal, stage->options.assets, command);
    if ((SCRIM_PUSH(stage->journal.commands, command) || SCRIM_FAIL_MEMORY(error)) &&
        scrim_scene_seek(&stage->scene, command.tick, error)) {
        return true;
    }
    // The change is half made, so the tick fails even if the script catches this error.
    stage->failure = *error;
    return false;
}

static bool run_tick(ScrimStage *stage, ScrimError *error) {
    const ScrimScript *script = &stage->options.script;
    const Run *awaited = NULL;
    stage->waiting = (ScrimSource){0};
    if (!scrim_stage_start_clips(stage, error) || !scrim_stage_start_triggers(stage, error) ||
        !script->run(script->context, &stage->waiting, error) ||
        !scrim_stage_bind_waiting(stage, true, error) || !scrim_stage_check_parents(stage, error) ||
        !scrim_stage_check_aims(stage, error) ||
        !scrim_stage_retire_playbacks(stage, &awaited, error)) {
        return false;
    }
    if (stage->failure.code) {
        *error = stage->failure;
        return false;
    }
    if (!stage->waiting.file && awaited) {
        stage->waiting = awaited->source;
    }
    if (!stage->waiting.file && !awaited && stage->end == SCRIM_NEVER) {
        scrim_stage_end_loops(stage);
        stage->end = stage->scene.tick;
    }
    return true;
}

/// Runs the script for the first tick that it has not seen.
static bool visit_next(ScrimStage *stage, ScrimError *error) {
    if (stage->failure.code) {
        *error = stage->failure;
        return false;
    }
    if (!scrim_scene_seek(&stage->scene, stage->visited + 1, error)) {
        return false;
    }
    stage->is_directing = true;
    bool has_run = run_tick(stage, error) && scrim_stage_scale_time(stage, error) &&
                   scrim_stage_extend_trails(stage, error);
    stage->is_directing = false;
    has_run = has_run && (stage->visited >= 0 || scrim_stage_open_bake(stage, error));
    if (!has_run) {
        stage->failure = *error;
        return false;
    }
    stage->visited++;
    scrim_scene_save(&stage->scene);
    return true;
}

static bool check_may_move(const ScrimStage *stage, ScrimError *error) {
    return !stage->is_directing ||
           SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                      "a script cannot move the playhead or look ahead; it waits, with stage:wait");
}

static bool check_not_endless(const ScrimStage *stage, int tick, ScrimError *error) {
    if (tick <= SCRIM_LONGEST_CUTSCENE) {
        return true;
    }
    scrim_error_set(error, SCRIM_ERROR_LIMIT,
                    "the cutscene has not ended after an hour: it is still waiting at this line");
    scrim_error_locate(error, stage->waiting);
    return false;
}

/// Puts the playhead on a visited tick without hiding an error that came before.
static bool settle(ScrimStage *stage, int tick, bool was_well, ScrimError *error) {
    ScrimError later_error;
    return scrim_scene_seek(&stage->scene, tick, was_well ? error : &later_error) && was_well;
}

/// What holds past the end may still move, so triggers, root motion, slow motion and the loops of
/// `timeline` clips go on.
static bool needs_visits(const ScrimStage *stage) {
    return stage->end == SCRIM_NEVER || stage->triggers.world || stage->journal.trails ||
           stage->director.scales_time || stage->director.running.count > 0;
}

bool scrim_stage_seek(ScrimStage *stage, int tick, ScrimError *error) {
    if (!check_may_move(stage, error)) {
        return false;
    }
    if (tick < 0 || tick > scrim_ticks_from_seconds(SCRIM_MAX_SECONDS)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "the playhead must be from 0 to %g s, not %g",
                          SCRIM_MAX_SECONDS, scrim_seconds_from_ticks(tick));
    }
    if (!stage->options.history && tick < stage->scene.tick) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                          "with history = false the playhead only moves forward, and cannot go "
                          "from %g s back to %g s",
                          scrim_seconds_from_ticks(stage->scene.tick),
                          scrim_seconds_from_ticks(tick));
    }
    while (stage->visited < tick && needs_visits(stage)) {
        if (!visit_next(stage, error)) {
            return settle(stage, stage->visited, false, error);
        }
    }
    return settle(stage, tick, true, error);
}

/// The tick of the first marker of this name among those from `*searched` on, or -1.
static int find_marker(const ScrimStage *stage, const char *name, int *searched) {
    for (; name && *searched < stage->journal.markers.count; ++*searched) {
        if (strcmp(stage->journal.markers.items[*searched].name, name) == 0) {
            return stage->journal.markers.items[*searched].tick;
        }
    }
    return -1;
}

/// Runs ahead to the end, or to a marker if it is given one. The playhead stays.
static bool look_ahead(ScrimStage *stage, const char *marker, int *marker_tick, ScrimError *error) {
    if (!check_may_move(stage, error)) {
        return false;
    }
    int playhead = stage->scene.tick, searched = 0;
    bool is_well = true;
    while (is_well && (*marker_tick = find_marker(stage, marker, &searched)) < 0 &&
           stage->end == SCRIM_NEVER && !scrim_choices_await(&stage->choices)) {
        is_well = check_not_endless(stage, stage->visited + 1, error) && visit_next(stage, error);
    }
    return settle(stage, playhead, is_well, error);
}

bool scrim_stage_duration(ScrimStage *stage, int *ticks, ScrimError *error) {
    if (!look_ahead(stage, NULL, ticks, error)) {
        return false;
    }
    *ticks = stage->end;
    return true;
}

bool scrim_stage_seek_marker(ScrimStage *stage, const char *name, ScrimError *error) {
    int tick;
    if (!look_ahead(stage, name, &tick, error)) {
        return false;
    }
    if (tick >= 0) {
        return scrim_stage_seek(stage, tick, error);
    }
    if (stage->end == SCRIM_NEVER) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                          "the cutscene reaches no marker \"%s\" before the viewer has chosen",
                          name);
    }
    ScrimSuggestion suggestion = {.wanted = name};
    for (int index = 0; index < stage->journal.markers.count; index++) {
        scrim_suggestion_offer(&suggestion, stage->journal.markers.items[index].name);
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "the cutscene reaches no marker \"%s\"", name);
    scrim_suggestion_explain(&suggestion, "markers", error);
    return false;
}

bool scrim_stage_advance(ScrimStage *stage, bool *ended, ScrimError *error) {
    int next = stage->scene.tick + 1;
    *ended = next > stage->end;
    // A viewer may think for an hour.
    return *ended || ((stage->choices.has_viewer || check_not_endless(stage, next, error)) &&
                      scrim_stage_seek(stage, next, error));
}

Part *scrim_stage_part(ScrimStage *stage, int object, ScrimError *error) {
    int tick = stage->is_directing ? stage->scene.tick - 1 : stage->scene.tick;
    Part *part = stage->solver.parts.items[scrim_scene_record(&stage->scene, object)->cut->part];
    if (scrim_solver_seek_part(&stage->solver, part, tick, error)) {
        return part;
    }
    if (error->code == SCRIM_ERROR_GIVEN_UP) {
        // A pose hides this error, and goes without its cloth. Nothing may keep what that gave.
        stage->scene.stamp++;
        stage->failure = stage->is_directing ? *error : stage->failure;
    }
    return NULL;
}

bool scrim_stage_solve_all(ScrimStage *stage, ScrimError *error) {
    int tick = stage->is_directing ? stage->scene.tick - 1 : stage->scene.tick;
    return scrim_solver_seek(&stage->solver, tick, error);
}

bool scrim_stage_inherit(ScrimStage *stage, ScrimStage *old, ScrimError *error) {
    Solver *solver = &stage->solver;
    if (stage->scene.tick >= 0 || solver->shelves.list.count > 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "a stage inherits once, before it first moves");
    }
    solver->solved_ticks = old->solver.solved_ticks;
    solver->seconds = old->solver.seconds;
    return scrim_shelves_share(&solver->shelves, &old->solver.shelves, old->scene.tick) ||
           SCRIM_FAIL_MEMORY(error);
}

/// The last tick for which the journal is complete.
static int known_tick(const ScrimStage *stage) {
    return needs_visits(stage) ? stage->visited : SCRIM_NEVER;
}

int scrim_stage_solved(ScrimStage *stage) {
    return scrim_solver_solved(&stage->solver, known_tick(stage));
}

bool scrim_stage_solve(ScrimStage *stage, int tick, int most_ticks, int *reached,
                       ScrimError *error) {
    int playhead = stage->scene.tick, solved = scrim_stage_solved(stage);
    int last = stage->options.history ? scrim_ticks_from_seconds(SCRIM_MAX_SECONDS) : playhead;
    tick = tick < last ? tick : last;
    *reached = solved < tick ? solved : tick;
    if (solved >= tick || most_ticks <= 0 || !check_may_move(stage, error)) {
        return solved >= tick || most_ticks <= 0;
    }
    tick = tick - solved > most_ticks ? solved + most_ticks : tick;
    bool is_well = true;
    while (is_well && known_tick(stage) < tick && !scrim_choices_await(&stage->choices)) {
        is_well = visit_next(stage, error);
    }
    tick = known_tick(stage) < tick ? known_tick(stage) : tick;
    // An old stage's checkpoints may have turned out to reach further.
    is_well = settle(stage, playhead, is_well, error) &&
              (scrim_stage_solved(stage) >= tick || scrim_solver_seek(&stage->solver, tick, error));
    *reached = is_well ? tick : *reached;
    return is_well;
}
