// Drawing the playhead's sheets: the picture, and at the screen's own size its guides and words.
#include "internal.h"

#include <scrim/host/overlay.h>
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
static const ScrimFrame *describe(Worker *worker, ScrimError *error) {
    const Outlook *outlook = &worker->orders.outlook;
    const Transport *transport = &worker->orders.transport;
    ScrimStage *stage = scrim_cutscene_stage(worker->cutscene);
    ScrimFrame *frame = &worker->preview.frame;
    ScrimCamera camera = free_camera_view(&outlook->camera);
    int tick = transport_tick(transport);
    if (transport->speed < 1 && transport->playhead > tick && !outlook->guides &&
        !outlook->is_free) {
        return scrim_cutscene_frame(worker->cutscene, transport->playhead / SCRIM_TICKS_PER_SECOND,
                                    error);
    }
    bool is_described =
        scrim_cutscene_seek(worker->cutscene, tick, error) &&
        scrim_stage_describe_from(stage, outlook->is_free ? &camera : NULL, frame, error) &&
        scrim_stage_sketch_guides(stage, outlook->guides, frame, error);
    return is_described ? frame : NULL;
}

static bool draw_picture(Worker *worker, const ScrimFrame *frame, double share, ScrimError *error) {
    Preview *preview = &worker->preview;
    const Outlook *outlook = &worker->orders.outlook;
    ScrimRenderOptions options = scrim_render_options_default();
    options.width = (int)ceil(outlook->width * share);
    options.height = (int)ceil(outlook->height * share);
    options.view = outlook->view;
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

static bool draw_guides(Worker *worker, const ScrimFrame *frame, ScrimError *error) {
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

int worker_option_at(Worker *worker, Spot spot) {
    const Outlook *outlook = &worker->orders.outlook;
    ScrimOverlayView view = {outlook->width, outlook->height, 0};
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
    ScrimOverlayView view = {orders->outlook.width, orders->outlook.height,
                             worker_option_at(worker, orders->pointer)};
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

void worker_draw_words(Worker *worker) {
    ScrimError error; // The picture has met it before, and has shown it.
    if (draw_words(worker, &error) && worker->report.has_new_sheet[SHEET_WORDS]) {
        worker_publish(worker);
    }
}

void worker_draw(Worker *worker, bool may_be_draft) {
    Preview *preview = &worker->preview;
    Status *status = &worker->report.status;
    const Orders *orders = &worker->orders;
    double share = may_be_draft ? pace_share(&preview->pace, orders->outlook.height) : 1;
    preview->is_current = true;
    preview->is_draft = share < 1;
    preview->playhead = orders->transport.playhead;
    preview->outlook_changes = orders->outlook.changes;
    ScrimError error;
    const ScrimFrame *frame = describe(worker, &error);
    double start = scrim_clock_seconds();
    bool is_drawn = frame && draw_picture(worker, frame, share, &error);
    status->draw_seconds = scrim_clock_seconds() - start;
    if (is_drawn) {
        if (may_be_draft) {
            pace_note(&preview->pace, orders->outlook.height, status->draw_seconds);
        }
        status->has_picture = true;
        status->camera = frame->camera;
        is_drawn = draw_guides(worker, frame, &error) && draw_words(worker, &error);
        scrim_stage_contents(scrim_cutscene_stage(worker->cutscene), &status->low, &status->high);
    }
    status->tick = transport_tick(&orders->transport);
    status->changes = orders->transport.changes;
    preview->drawn_at = scrim_clock_seconds();
    worker_set_fault(worker, FAULT_DRAW, is_drawn ? NULL : &error);
    worker_publish(worker);
}
