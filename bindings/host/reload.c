// A reload makes a second cutscene beside the first, and the two trade places if all goes well.
#include "cutscene.h"

#include <scrim/host/reload.h>

/// The answers that the next stage is given by their order.
static bool choose_given(const ScrimCutscene *cutscene, const ScrimReloadOptions *options,
                         ScrimCutscene *fresh, ScrimError *error) {
    if (options->replaces_choices) {
        fresh->take.choices_are_viewers = cutscene->options.viewer;
        return scrim_cutscene_keep_choices(fresh, options->choices, options->choice_count, error);
    }
    // Once their questions are known, a viewer's answers follow those through edits.
    const Take *take = &cutscene->take;
    bool are_recalled = take->choices_are_viewers &&
                        scrim_stage_question_count(cutscene->stage) >= take->choice_count;
    fresh->take.choices_are_viewers = take->choices_are_viewers;
    return scrim_cutscene_keep_choices(fresh, take->choices, are_recalled ? 0 : take->choice_count,
                                       error);
}

static bool run_again(ScrimCutscene *cutscene, const ScrimReloadOptions *options,
                      ScrimCutscene *fresh, ScrimError *error) {
    return (fresh->assets = scrim_assets_share(cutscene->assets, error)) &&
           choose_given(cutscene, options, fresh, error) &&
           scrim_cutscene_load(fresh, cutscene, error) &&
           scrim_stage_inherit(fresh->stage, cutscene->stage, error) &&
           (options->replaces_choices ||
            scrim_stage_recall_answers(fresh->stage, cutscene->stage, error)) &&
           scrim_cutscene_seek(fresh, scrim_stage_tick(cutscene->stage), error);
}

static void trade_takes(ScrimCutscene *one, ScrimCutscene *other) {
    ScrimCutscene was = *one;
    one->stage = other->stage;
    one->assets = other->assets;
    one->take = other->take;
    other->stage = was.stage;
    other->assets = was.assets;
    other->take = was.take;
}

/// After a failure a mend may come in the files of either, and the old ones count as seen.
static void gather_files(ScrimCutscene *cutscene, ScrimFileList *tried, bool has_swapped) {
    if (!has_swapped) {
        scrim_file_list_merge(tried, &cutscene->files);
    }
    scrim_file_list_free(&cutscene->files);
    scrim_file_list_merge(&cutscene->files, tried);
    scrim_file_list_free(tried);
}

bool scrim_cutscene_reload(ScrimCutscene *cutscene, const ScrimReloadOptions *options,
                           ScrimError *error) {
    if (!cutscene->path) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                          "a stage that was opened from a function cannot be reloaded; give "
                          "scrim.open the path of a script");
    }
    if (cutscene->follower.is_following) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "the cutscene is already being reloaded");
    }
    const ScrimReloadOptions usual = {0};
    options = options ? options : &usual;
    scrim_file_list_refresh(&cutscene->files);
    ScrimCutscene fresh = {.options = cutscene->options, .jobs = cutscene->jobs};
    scrim_follower_start(&cutscene->follower, options->progress, &fresh,
                         scrim_stage_tick(cutscene->stage));
    bool is_well = run_again(cutscene, options, &fresh, error);
    is_well = scrim_follower_finish(&cutscene->follower, is_well, error);
    if (is_well) {
        scrim_film_forget(&cutscene->film);
        trade_takes(cutscene, &fresh);
        cutscene->take.home->owner = cutscene;
    }
    gather_files(cutscene, &fresh.files, is_well);
    scrim_cutscene_drop_take(&fresh);
    return is_well;
}

ScrimFileList *scrim_cutscene_files(ScrimCutscene *cutscene) {
    return &cutscene->files;
}
