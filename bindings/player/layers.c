// What the window shows: the worker's sheets in the film's box, and the panel around them.
#include "controls.h"

#include <stdio.h>

static int list_badges(Controls *controls, const Orders *orders) {
    const Outlook *outlook = &orders->outlook;
    const Sheet *picture = &controls->report.sheets[SHEET_PICTURE];
    int count = 0;
    if (controls->report.status.is_last_good) {
        controls->badges[count++] = "last good save";
    }
    if (outlook->is_free) {
        controls->badges[count++] = "free camera";
    }
    if (outlook->view != SCRIM_VIEW_FINAL) {
        snprintf(controls->view_badge, sizeof controls->view_badge, "view: %s",
                 SCRIM_VIEW_NAMES[outlook->view]);
        controls->badges[count++] = controls->view_badge;
    }
    for (int guide = 0; guide < SCRIM_GUIDE_COUNT; guide++) {
        if (outlook->guides >> guide & 1) {
            controls->badges[count++] = SCRIM_GUIDE_NAMES[guide];
        }
    }
    if (orders->is_muted) {
        controls->badges[count++] = "muted";
    }
    if (controls->shows_times && picture->width > 0) {
        snprintf(controls->preview_badge, sizeof controls->preview_badge, "%d × %d", picture->width,
                 picture->height);
        controls->badges[count++] = controls->preview_badge;
    }
    return count;
}

static void describe_transport(const Report *report, const Transport *transport,
                               ScrimPanelState *state) {
    // While it plays, the worker has moved the playhead on to the picture that it is still drawing.
    bool follows_picture = transport_is_running(transport) && report->status.has_picture &&
                           report->status.changes == transport->changes;
    state->tick = follows_picture ? report->status.tick : transport_tick(transport);
    state->is_playing = transport->is_playing;
    state->speed = transport->speed;
    state->loops = transport->has_loop;
    state->loop = (ScrimPanelRange){transport->loop_start, transport->loop_end};
    if (transport->loop_end == SCRIM_NEVER) {
        int length = report->outline ? report->outline->length : 0;
        state->loop.last = length > state->loop.first ? length : state->loop.first;
    }
}

ScrimPanelState controls_panel_state(Controls *controls) {
    const Status *status = &controls->report.status;
    const ScrimFault *fault = &status->fault;
    Orders orders = desk_read(controls->desk);
    int length = controls->report.outline ? controls->report.outline->length : 0;
    controls->solved =
        (ScrimPanelRange){0, status->solved == SCRIM_NEVER ? length : status->solved};
    ScrimPanelState state = {.width = controls->width,
                             .height = controls->height,
                             .scale = controls->scale,
                             .hides_timeline = controls->hides_timeline,
                             .outline = controls->report.outline,
                             .has_cloth = status->has_cloth,
                             .solved = &controls->solved,
                             .solved_count = status->solved >= 0,
                             .task = status->task,
                             .progress = status->progress,
                             .notice = controls->notice_ends > 0 ? controls->notice : NULL,
                             .badges = controls->badges,
                             .badge_count = list_badges(controls, &orders),
                             .keys = controls->keys.rows,
                             .key_count = controls->shows_keys ? controls->keys.count : 0};
    describe_transport(&controls->report, &orders.transport, &state);
    if (controls->shows_times) {
        state.frame_ms = 1000 * status->draw_seconds;
        state.solver_ms = 1000 * status->solve_seconds;
    }
    if (status->has_fault) {
        state.fault = (ScrimPanelFault){fault->cause,
                                        {fault->file[0] ? fault->file : NULL, fault->line},
                                        fault->source[0] ? fault->source : NULL};
    }
    if (status->has_fault && !status->is_last_good && status->end != SCRIM_NEVER) {
        controls->failure =
            (ScrimPanelFinding){{status->end, status->end}, "The script fails here"};
        state.findings = &controls->failure;
        state.finding_count = 1;
    }
    return state;
}

ScrimPanelBox controls_film_box(Controls *controls) {
    ScrimPanelState state = controls_panel_state(controls);
    ScrimPanelBox room = scrim_panel_picture_box(controls->panel, &state);
    double width = fmin(fmin(room.width, SCRIM_PICTURE_MAX_SIDE),
                        fmin(room.height, SCRIM_PICTURE_MAX_SIDE) * controls->aspect);
    width = fmax(width, 0);
    ScrimPanelBox film = {.width = (int)lround(width),
                          .height = (int)lround(width / controls->aspect)};
    film.x = room.x + (room.width - film.width) / 2;
    film.y = room.y + (room.height - film.height) / 2;
    return film;
}

static void order_size(Desk *desk, ScrimPanelBox film) {
    Outlook before = desk_read(desk).outlook;
    if (before.width != film.width || before.height != film.height) {
        Outlook *outlook = &desk_hold(desk)->outlook;
        outlook->width = film.width;
        outlook->height = film.height;
        outlook->changes++;
        desk_release(desk);
    }
}

static void update_notice(Controls *controls) {
    unsigned loads = controls->report.status.loads;
    if (loads != controls->loads && loads > 1) {
        controls_notify(controls, "Reloaded");
    }
    controls->loads = loads;
    if (scrim_clock_seconds() >= controls->notice_ends) {
        controls->notice_ends = 0;
    }
}

static ScrimLayer layer_from_panel(ScrimPanelLayer layer, bool is_opaque) {
    ScrimPanelBox box = layer.box;
    return (ScrimLayer){.pixels = layer.pixels,
                        .width = box.width,
                        .height = box.height,
                        .digest = layer.digest,
                        .is_opaque = is_opaque,
                        .box = {box.x, box.y, box.width, box.height}};
}

bool controls_layers(Controls *controls, ScrimLayer layers[LAYER_COUNT], ScrimError *error) {
    desk_collect(controls->desk, &controls->report);
    update_notice(controls);
    ScrimPanelState state = controls_panel_state(controls);
    ScrimPanelLayers drawn;
    if (!scrim_panel_draw(controls->panel, &state, &drawn, error)) {
        return false;
    }
    ScrimPanelBox film = controls_film_box(controls);
    order_size(controls->desk, film);
    for (int kind = 0; kind < SHEET_COUNT; kind++) {
        const Sheet *sheet = &controls->report.sheets[kind];
        layers[kind] = (ScrimLayer){.pixels = sheet->width > 0 ? sheet->pixels.items : NULL,
                                    .width = sheet->width,
                                    .height = sheet->height,
                                    .digest = sheet->digest,
                                    .is_opaque = kind == SHEET_PICTURE,
                                    .box = {film.x, film.y, film.width, film.height}};
    }
    layers[SHEET_COUNT] = layer_from_panel(drawn.timeline, true);
    layers[SHEET_COUNT + 1] = layer_from_panel(drawn.messages, false);
    return true;
}
