// Chooses the moments that a picture is made of.
#include "history.h"

/// Pixels. Less motion than this is not worth a blur.
static const float LEAST_TRAVEL = 0.1f;

/// The farthest that a thing should move in one slice, in widths of the picture. A smear is cheaper
/// than a slice, but it is straight, and leaves shadows and reflections as they are.
static const float SLICE_TRAVEL[] = {
    [SCRIM_QUALITY_DRAFT] = 0.03f, [SCRIM_QUALITY_GOOD] = 0.03f, [SCRIM_QUALITY_FINAL] = 0.002f};

static double frame_ticks(const ScrimRenderOptions *options) {
    bool blurs = options->frames_per_second > 0 && !options->is_live &&
                 (options->view == SCRIM_VIEW_FINAL || options->view == SCRIM_VIEW_LINEAR);
    return blurs ? SCRIM_TICKS_PER_SECOND / options->frames_per_second : 0;
}

double scrim_render_past_ticks(const ScrimRenderOptions *options) {
    return options->view == SCRIM_VIEW_MOTION ? 1 : fmin(frame_ticks(options), SCRIM_PAST_LONGEST);
}

static bool plan_shutter(ScrimHistory *history, const ScrimScene *scene) {
    const ScrimRenderOptions *options = &scene->options;
    float ticks = scrim_min((float)(scene->frame->camera.shutter * frame_ticks(options)),
                            scrim_past_reach(&options->past, scene->frame));
    ticks = scrim_min(ticks, SCRIM_PAST_LONGEST);
    // What swings out and back may end where it began, so each tick on the way is looked at.
    float travel = 0;
    for (int step = (int)ceilf(ticks); step > 0; step--) {
        float ago = scrim_min((float)step, ticks);
        if (!scrim_frame_rewind(&history->earlier, scene->frame, &options->past, ago)) {
            return false;
        }
        travel = fmaxf(travel, scrim_history_travel(history, scene) * ticks / ago);
    }
    ScrimShutter *shutter = &history->shutter;
    shutter->ticks = travel * options->width > LEAST_TRAVEL ? ticks : 0;
    while (shutter->ticks > 0 && shutter->slices < options->sub_samples &&
           travel > shutter->slices * SLICE_TRAVEL[options->quality]) {
        shutter->slices *= 2;
    }
    return true;
}

static bool runs_on(const ScrimHistory *history, const ScrimScene *scene) {
    const ScrimRenderOptions *options = &scene->options;
    return options->is_live && !scene->frame->cut && options->view == history->view &&
           options->width == history->light.shape.width &&
           options->height == history->light.shape.height;
}

bool scrim_history_plan(ScrimHistory *history, const ScrimScene *scene) {
    const ScrimFrame *frame = scene->frame;
    history->shutter = (ScrimShutter){.slices = 1};
    history->age = runs_on(history, scene) ? history->age : 0;
    if (scene->options.view == SCRIM_VIEW_MOTION) {
        return scrim_frame_rewind(&history->earlier, frame, &scene->options.past, 1);
    }
    if (scene->options.is_live) {
        return scrim_frame_rewind_to(&history->earlier, frame,
                                     history->age > 0 ? &history->frame : frame);
    }
    return plan_shutter(history, scene);
}

bool scrim_history_enter_slice(ScrimHistory *history, const ScrimFrame *frame,
                               const ScrimPast *past) {
    float length = history->shutter.ticks / history->shutter.slices;
    return scrim_frame_rewind(&history->moment, frame, past, (history->slice + 0.5f) * length) &&
           scrim_frame_rewind(&history->earlier, frame, past, (history->slice + 1.0f) * length);
}

bool scrim_history_keep(ScrimHistory *history, const ScrimFrame *frame,
                        const ScrimRenderOptions *options) {
    if (!options->is_live || !scrim_view_is_lit(options->view)) {
        return true;
    }
    history->view = options->view;
    history->age++;
    return scrim_frame_copy(&history->frame, frame);
}

void scrim_history_free(ScrimHistory *history) {
    scrim_frame_free(&history->moment);
    scrim_frame_free(&history->earlier);
    scrim_frame_free(&history->frame);
}
