#include "command.h"

#include <scrim/stage.h>
#include <scrim/stage/poses.h>

enum { POSE, AT, OUTPUT };

static const Flag FLAGS[] = {
    [POSE] = {"--pose", NULL, "NAME", "store a cloth, as mira/cape, or all of an actor's parts"},
    [AT] = {"--at", NULL, "SECONDS", "the moment to store"},
    [OUTPUT] = {"--output", "-o", "FILE", "where to write it"},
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
    for (int flag = POSE; flag <= OUTPUT; flag++) {
        if (!values[flag]) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "bake needs %s, as in: scrim bake scene.lua --pose mira/cape --at 3 "
                              "-o cape.pose",
                              FLAGS[flag].name);
        }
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

static Status bake_pose(const Arguments *arguments, ScrimError *error) {
    const char *const *values = arguments->values;
    int tick;
    if (!check_pose_flags(values, error) || !read_moment(values[AT], &tick, error)) {
        return STATUS_USAGE;
    }
    ScrimCutsceneOptions options = arguments->cutscene;
    options.history = false;
    ScrimCutscene *cutscene = scrim_cutscene_open(arguments->operands.items[0], &options, error);
    bool is_stored = cutscene && store_pose(cutscene, values, tick, error);
    scrim_cutscene_close(cutscene);
    return is_stored ? STATUS_SUCCESS : STATUS_FAILURE;
}

const Verb BAKE_VERB = {
    .name = "bake",
    .operand = "SCRIPT",
    .summary = "store a cloth's pose, for a cloth_pose clip",
    .details = "Plays a cutscene up to one moment, without graphics, and stores the state of a\n"
               "cloth relative to its parent. The old file stays if anything fails.",
    .flags = FLAGS,
    .run = bake_pose,
};
