#include "command.h"
#include "console.h"

#include <scrim/host/baking.h>
#include <scrim/stage/poses.h>

#include <signal.h>

enum { QUALITY, POSE, AT, OUTPUT };

static const Flag FLAGS[] = {
    [QUALITY] = {"--quality", NULL, "NAME", "draft, good (the default) or final"},
    [POSE] = {"--pose", NULL, "NAME", "store a cloth instead, as mira/cape, or an actor's parts"},
    [AT] = {"--at", NULL, "SECONDS", "the moment of that pose"},
    [OUTPUT] = {"--output", "-o", "FILE", "where to write that pose"},
    {0},
};

static bool read_moment(const char *text, int *tick, ScrimError *error) {
    const char *rest = text;
    double seconds;
    if (!scan_number(&rest, 0, LATEST_SECOND, &seconds) || *rest) {
        return FAIL_VALUE(error, "--at", text, "seconds from 0 to %d", LATEST_SECOND);
    }
    *tick = scrim_ticks_from_seconds(seconds);
    return true;
}

static bool check_pose_flags(const char *const *values, ScrimError *error) {
    if (!values[POSE] && !values[AT]) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "--output goes with --pose; for light, the script names the file in "
                          "bake.file, as in: stage:set({ bake = { file = \"hall.bake\" } })");
    }
    for (int flag = POSE; flag <= OUTPUT; flag++) {
        if (!values[flag]) {
            return SCRIM_FAIL(
                error, SCRIM_ERROR_VALUE,
                "a pose needs %s, as in: scrim bake scene.lua --pose mira/cape --at 3 -o cape.pose",
                FLAGS[flag].name);
        }
    }
    if (values[QUALITY]) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "--quality is for light, and not for a pose");
    }
    return !scrim_path_has_extension(values[OUTPUT], ".lua") ||
           FAIL_VALUE(error, "--output", values[OUTPUT], "%s", "a file for the pose, not a script");
}

static bool store_pose(ScrimCutscene *cutscene, const char *const *values, int tick,
                       ScrimError *error) {
    ScrimStage *stage = scrim_cutscene_stage(cutscene);
    int object;
    return scrim_cutscene_seek(cutscene, tick, error) &&
           scrim_stage_find_object(stage, values[POSE], &object, error) &&
           scrim_stage_save_pose(stage, object, values[OUTPUT], error);
}

/// The old bake is not read, so a damaged one can be replaced.
static ScrimCutscene *open_unbaked(const Arguments *arguments, ScrimError *error) {
    ScrimCutsceneOptions options = arguments->cutscene;
    options.history = false;
    options.ignores_bake = true;
    return scrim_cutscene_open(arguments->operands.items[0], &options, error);
}

static Status bake_pose(const Arguments *arguments, ScrimError *error) {
    const char *const *values = arguments->values;
    int tick;
    if (!check_pose_flags(values, error) || !read_moment(values[AT], &tick, error)) {
        return STATUS_USAGE;
    }
    ScrimCutscene *cutscene = open_unbaked(arguments, error);
    bool is_stored = cutscene && store_pose(cutscene, values, tick, error);
    scrim_cutscene_close(cutscene);
    return is_stored ? STATUS_SUCCESS : STATUS_FAILURE;
}

static bool show_progress(void *context, const char *step, double share) {
    progress_show_step(context, step, share);
    return true;
}

// A signal may end it at any moment: the new file takes the old one's name only once it is whole.
static Status bake_light(const Arguments *arguments, ScrimError *error) {
    const char *quality = arguments->values[QUALITY];
    ScrimRenderOptions look = {.quality = SCRIM_QUALITY_GOOD};
    if (quality && !arguments_read_quality(quality, &look, error)) {
        return STATUS_USAGE;
    }
    // A limit on the size of files is then an error like a full disk, and leaves no draft behind.
    signal(SIGXFSZ, SIG_IGN);
    StepProgress progress = {0};
    ScrimBakeOptions options = {(ScrimBakeQuality)look.quality, show_progress, &progress};
    double started_at = console_clock();
    ScrimCutscene *cutscene = open_unbaked(arguments, error);
    const char *path = cutscene ? scrim_stage_bake_path(scrim_cutscene_stage(cutscene)) : NULL;
    bool is_baked = cutscene && scrim_cutscene_bake(cutscene, &options, path, error);
    progress_erase();
    if (is_baked) {
        printf("baked %s in %.1f s\n", path, console_clock() - started_at);
    }
    scrim_cutscene_close(cutscene);
    return is_baked ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status bake(const Arguments *arguments, ScrimError *error) {
    const char *const *values = arguments->values;
    bool wants_pose = values[POSE] || values[AT] || values[OUTPUT];
    return wants_pose ? bake_pose(arguments, error) : bake_light(arguments, error);
}

const Verb BAKE_VERB = {
    .name = "bake",
    .operand = "SCRIPT",
    .summary = "bake the light of the static props, or store a cloth's pose",
    .details = "Traces the light of the static props into a file beside the script: scene.bake\n"
               "for scene.lua. The script then draws with it. With --pose, it plays up to one\n"
               "moment and stores the state of a cloth instead. Neither needs graphics, and the\n"
               "old file stays if anything fails.",
    .flags = FLAGS,
    .run = bake,
};
