// Drawing the playhead's sheets: the picture, and at the screen's own size its guides and words.
#include "internal.h"

#include <scrim/host/overlay.h>
#include <scrim/stage/camera.h>
#include <scrim/stage/inspection.h>

#include <string.h>

void preview_free(Preview *preview) {
    scrim_renderer_destroy(preview->renderer);
    scrim_frame_free(&preview->frame);
    scrim_picture_free(&preview->picture);
    scrim_free(preview->bytes.items);
}

/// Gives its pixels, which are still to be filled; or NULL if memory runs out.
static Sheet *start_sheet(Worker *worker, SheetKind kind, int width, int height,
                          ScrimError *error) {
    Sheet *sheet = &worker->report.sheets[kind];
    if (!(SCRIM_RESERVE(sheet->pixels, width * height) || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    sheet->width = width;
    sheet->height = height;
    sheet->digest = scrim_unique_id();
    worker->report.has_new_sheet[kind] = true;
    return sheet;
}

/// Only slow motion needs what lies between two ticks. Guides show the solver's own state, which is
/// always a whole tick's.
static double shown_seconds(const Orders *orders) {
    const Transport *transport = &orders->transport;
    bool is_between = transport->speed < 1 && !orders->outlook.guides && !orders->outlook.is_free;
    return (is_between ? transport->playhead : transport_tick(transport)) / SCRIM_TICKS_PER_SECOND;
}

/// The free camera has no past, and so nothing blurs as it moves.
static const ScrimFrame *describe(Worker *worker, ScrimRenderOptions *options, ScrimError *error) {
    const Outlook *outlook = &worker->orders.outlook;
    const ScrimFrame *shot =
        scrim_cutscene_shoot(worker->cutscene, shown_seconds(&worker->orders), options, error);
    if (!shot || (!outlook->is_free && !outlook->guides)) {
        return shot;
    }
    ScrimStage *stage = scrim_cutscene_stage(worker->cutscene);
    ScrimFrame *frame = &worker->preview.frame;
    ScrimCamera camera = free_camera_view(&outlook->camera);
    bool is_described =
        scrim_stage_describe_from(stage, outlook->is_free ? &camera : NULL, frame, error) &&
        scrim_stage_sketch_guides(stage, outlook->guides, frame, error);
    options->past.count = outlook->is_free ? 0 : options->past.count;
    return is_described ? (outlook->is_free ? frame : shot) : NULL;
}

static ScrimRenderOptions options_for(const Worker *worker, double share, bool is_live) {
    const Outlook *outlook = &worker->orders.outlook;
    ScrimRenderOptions options = worker->options.film;
    options.width = (int)ceil(outlook->width * share);
    options.height = (int)ceil(outlook->height * share);
    options.view = outlook->view;
    options.is_live = is_live;
    return options;
}

static bool draw_picture(Worker *worker, const ScrimFrame *frame, ScrimRenderOptions options,
                         ScrimError *error) {
    Preview *preview = &worker->preview;
    int count = options.width * options.height;
    Sheet *sheet;
    if (!(preview->renderer || (preview->renderer = scrim_renderer_create(error))) ||
        !scrim_renderer_draw(preview->renderer, frame, &options, &preview->picture, NULL, error) ||
        !(SCRIM_RESERVE(preview->bytes, 3 * count) || SCRIM_FAIL_MEMORY(error)) ||
        !(sheet = start_sheet(worker, SHEET_PICTURE, options.width, options.height, error))) {
        return false;
    }
    scrim_picture_to_rgb(&preview->picture, preview->bytes.items);
    const uint8_t *rgb = preview->bytes.items;
    for (int index = 0; index < count; index++, rgb += 3) {
        sheet->pixels.items[index] = 0xff000000u | rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    }
    return true;
}

static bool draw_guides(Worker *worker, ScrimError *error) {
    const ScrimFrame *frame = &worker->preview.frame;
    const Outlook *outlook = &worker->orders.outlook;
    int width = outlook->guides ? outlook->width : 0, height = outlook->height;
    Sheet *sheet = start_sheet(worker, SHEET_GUIDES, width, height, error);
    if (sheet && width > 0) {
        memset(sheet->pixels.items, 0, sizeof(uint32_t) * (size_t)(width * height));
        scrim_canvas_draw_lines((ScrimCanvas){sheet->pixels.items, width, height, width},
                                &frame->camera, frame->lines.items, frame->lines.count);
    }
    return sheet != NULL;
}

static ScrimOverlayView overlay_view(const Worker *worker) {
    const Outlook *outlook = &worker->orders.outlook;
    return (ScrimOverlayView){outlook->width, outlook->height, 0, worker->preview.bars};
}

int worker_option_at(Worker *worker, Spot spot) {
    ScrimOverlayView view = overlay_view(worker);
    ScrimError error;
    int option;
    return scrim_cutscene_option_at(worker->cutscene, view, spot.x, spot.y, &option, &error)
               ? option
               : 0;
}

static bool draw_words(Worker *worker, ScrimError *error) {
    Preview *preview = &worker->preview;
    const Orders *orders = &worker->orders;
    preview->pointer = orders->pointer;
    if (!scrim_cutscene_seek(worker->cutscene, (int)preview->playhead, error)) {
        return false;
    }
    ScrimOverlayView view = overlay_view(worker);
    view.highlight = worker_option_at(worker, orders->pointer);
    ScrimOverlay overlay;
    worker->report.status.is_over_option = view.highlight > 0;
    if (!scrim_cutscene_overlay(worker->cutscene, view, &overlay, error)) {
        return false;
    }
    if (overlay.digest == preview->words_digest) {
        return true;
    }
    Sheet *sheet =
        start_sheet(worker, SHEET_WORDS, overlay.pixels ? view.width : 0, view.height, error);
    if (sheet && overlay.pixels) {
        memcpy(sheet->pixels.items, overlay.pixels,
               sizeof(uint32_t) * (size_t)(view.width * view.height));
    }
    preview->words_digest = sheet ? overlay.digest : preview->words_digest;
    return sheet != NULL;
}

void worker_follow_pointer(Worker *worker) {
    Spot now = worker->orders.pointer, before = worker->preview.pointer;
    ScrimError error; // The picture has met it before, and has shown it.
    if ((now.x != before.x || now.y != before.y) && draw_words(worker, &error) &&
        worker->report.has_new_sheet[SHEET_WORDS]) {
        worker_publish(worker);
    }
}

/// A picture builds on the last only if time ran on from that, within one shot. The ticks between
/// them may have been skipped, and so a cut is known by the shot's number.
static bool note_playhead(Worker *worker, ScrimError *error) {
    Preview *preview = &worker->preview;
    const Transport *transport = &worker->orders.transport;
    ScrimShot shot;
    if (!scrim_stage_camera(scrim_cutscene_stage(worker->cutscene), &shot, error)) {
        return false;
    }
    bool runs_on = preview->is_current && preview->transport_changes == transport->changes &&
                   preview->playhead <= transport->playhead && preview->shot == shot.number &&
                   preview->is_free == worker->orders.outlook.is_free;
    if (!runs_on && preview->renderer) {
        scrim_renderer_forget(preview->renderer);
    }
    preview->transport_changes = transport->changes;
    preview->shot = shot.number;
    preview->is_free = worker->orders.outlook.is_free;
    return true;
}

void worker_draw(Worker *worker) {
    Preview *preview = &worker->preview;
    Status *status = &worker->report.status;
    const Orders *orders = &worker->orders;
    double share = pace_share(&preview->pace, orders->outlook.height);
    ScrimRenderOptions options = options_for(worker, share, true);
    ScrimError error;
    const ScrimFrame *frame = describe(worker, &options, &error);
    double start = scrim_clock_seconds();
    bool is_drawn =
        frame && note_playhead(worker, &error) && draw_picture(worker, frame, options, &error);
    status->draw_seconds = scrim_clock_seconds() - start;
    preview->is_current = true;
    preview->finish = !is_drawn ? FINISH_WHOLE : share < 1 ? FINISH_SMALL : FINISH_ROUGH;
    preview->playhead = orders->transport.playhead;
    preview->outlook_changes = orders->outlook.changes;
    if (is_drawn) {
        pace_note(&preview->pace, orders->outlook.height, status->draw_seconds);
        status->has_picture = true;
        status->camera = frame->camera;
        preview->bars =
            scrim_post_bars(&frame->post, orders->outlook.width, orders->outlook.height);
        is_drawn = draw_guides(worker, &error) && draw_words(worker, &error);
        scrim_stage_contents(scrim_cutscene_stage(worker->cutscene), &status->low, &status->high);
    }
    status->tick = transport_tick(&orders->transport);
    status->changes = orders->transport.changes;
    preview->drawn_at = scrim_clock_seconds();
    worker_set_fault(worker, FAULT_DRAW, is_drawn ? NULL : &error);
    worker_publish(worker);
}

/// The pointer is served on the way, so that options light up without a wait.
static bool is_still_wanted(void *context) {
    Worker *worker = context;
    const Orders *taken = &worker->orders, now = desk_read(worker->desk);
    worker->orders.pointer = now.pointer;
    worker_follow_pointer(worker);
    return !now.quits && now.transport.changes == taken->transport.changes &&
           now.outlook.changes == taken->outlook.changes && now.saves == taken->saves &&
           now.reloads == taken->reloads && now.amnesias == taken->amnesias &&
           now.answers == taken->answers;
}

void worker_refine(Worker *worker) {
    Preview *preview = &worker->preview;
    bool is_last =
        preview->finish == FINISH_ROUGH || worker->options.film.quality == SCRIM_QUALITY_DRAFT;
    ScrimRenderOptions options = options_for(worker, 1, !is_last);
    options.patience = (ScrimRenderPatience){is_still_wanted, worker};
    ScrimError error;
    const ScrimFrame *frame = describe(worker, &options, &error);
    bool is_drawn = frame && draw_picture(worker, frame, options, &error);
    if (is_drawn || error.code != SCRIM_ERROR_GIVEN_UP) {
        preview->finish = is_last || !is_drawn ? FINISH_WHOLE : FINISH_ROUGH;
        worker_set_fault(worker, FAULT_DRAW, is_drawn ? NULL : &error);
        worker_publish(worker);
    }
}
