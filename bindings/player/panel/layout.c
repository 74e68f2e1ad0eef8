// Where the timeline's parts lie, and which of them is under the pointer.
#include "internal.h"

/// Points.
enum { BAR = 36, RULER = 22, MOMENTS = 18, SOLVED = 3, ROW = 20, SCROLLBAR = 9, BUTTON = 28 };

static int timeline_height(const ScrimPanel *panel, const ScrimPanelState *state, double scale) {
    double window = state->height / scale;
    double wanted = panel->height > 0 ? panel->height : fmin(fmax(0.36 * window, 130), 340);
    double height = fmax(fmin(wanted, window - 90), BAR);
    // Half a ruler is of no use.
    height = height < BAR + RULER + MOMENTS + SOLVED ? BAR : height;
    return state->hides_timeline ? 0 : lesser(pixels(scale, height), state->height / 5 * 4);
}

static void lay_out_bar(Layout *layout) {
    double scale = layout->scale, points = layout->bar.width / scale;
    Box rest = box_inset(layout->bar, pixels(scale, 6), pixels(scale, 5));
    for (Control control = CONTROL_START; control <= CONTROL_LOOP; control++) {
        bool has_room = points >= 420 || control == CONTROL_PLAY;
        layout->controls[control] = scrim_box_take_left(&rest, has_room * pixels(scale, BUTTON));
    }
    layout->controls[CONTROL_KEYS] = scrim_box_take_right(&rest, pixels(scale, BUTTON));
    layout->controls[CONTROL_FIT] = scrim_box_take_right(&rest, pixels(scale, BUTTON));
    layout->controls[CONTROL_SPEED] = scrim_box_take_right(&rest, pixels(scale, 46));
    layout->readout = box_inset(rest, pixels(scale, 10), 0);
}

Layout scrim_panel_lay_out(const ScrimPanel *panel, const ScrimPanelState *state) {
    double scale = state->scale > 0 ? state->scale : 1, points = state->width / scale;
    Layout layout = {.scale = scale, .row_height = pixels(scale, ROW)};
    Box rest = {0, 0, greater(state->width, 0), greater(state->height, 0)};
    layout.picture = scrim_box_take_top(&rest, rest.height - timeline_height(panel, state, scale));
    layout.timeline = rest;
    layout.grip = (Box){0, rest.y, rest.width, lesser(pixels(scale, 5), rest.height)};
    layout.bar = scrim_box_take_top(&rest, pixels(scale, BAR));
    lay_out_bar(&layout);
    if (scrim_lanes_selected(&panel->lanes, state->outline)) {

        layout.inspector =
            scrim_box_take_right(&rest, pixels(scale, fmin(fmax(0.27 * points, 220), 360)));
        layout.source = box_inset(layout.inspector, pixels(scale, 12), 0);
        scrim_box_take_top(&layout.source, pixels(scale, 26));
        layout.source = scrim_box_take_top(&layout.source, pixels(scale, 18));
    }
    layout.names = scrim_box_take_left(&rest, pixels(scale, fmin(fmax(0.14 * points, 84), 174)));
    layout.ruler = scrim_box_take_top(&rest, pixels(scale, RULER));
    layout.moments = scrim_box_take_top(&rest, pixels(scale, MOMENTS));
    layout.solved = scrim_box_take_top(&rest, pixels(scale, SOLVED));
    layout.lanes = layout.overview = rest;
    scrim_box_take_top(&layout.names, rest.y - layout.names.y);
    scrim_box_take_top(&layout.overview, rest.height - pixels(scale, SCROLLBAR));
    layout.scrollbar = scrim_box_take_right(&rest, pixels(scale, SCROLLBAR));
    return layout;
}

int scrim_panel_length(const ScrimPanelState *state) {
    return greater(state->outline ? state->outline->length : 0, state->tick);
}

static double rows_in_view(const ScrimPanel *panel) {
    return (double)(panel->layout.lanes.height - panel->layout.overview.height) /
           panel->layout.row_height;
}

bool scrim_panel_update(ScrimPanel *panel, const ScrimPanelState *state) {
    bool has_lanes = scrim_lanes_update(&panel->lanes, state->outline);
    panel->layout = scrim_panel_lay_out(panel, state);
    scrim_time_view_bound(&panel->view, scrim_panel_length(state));
    if (state->outline) {
        panel->scroll = fmax(fmin(panel->scroll, panel->lanes.row_count - rows_in_view(panel)), 0);
    }
    // Playing turns the page only if the playhead was in view, so the user may look elsewhere.
    View *view = &panel->view;
    bool was_in_view =
        panel->followed_tick >= view->first && panel->followed_tick <= view->first + view->span;
    if (state->tick != panel->followed_tick && (was_in_view || !state->is_playing) &&
        panel->drag.gesture != GESTURE_SCRUB && panel->drag.gesture != GESTURE_PAN) {
        scrim_time_view_reveal(view, state->tick);
    }
    panel->followed_tick = state->tick;
    return has_lanes;
}

int scrim_panel_row_top(const ScrimPanel *panel, int row) {
    const Layout *layout = &panel->layout;
    return layout->lanes.y + row * layout->row_height -
           (int)lround(panel->scroll * layout->row_height);
}

int scrim_panel_x(const ScrimPanel *panel, double tick) {
    Box lanes = panel->layout.lanes;
    double x = (tick - panel->view.first) / panel->view.span * lanes.width;
    return lanes.x + (int)floor(fmax(fmin(x, 1e6), -1e6));
}

double scrim_panel_tick_at(const ScrimPanel *panel, double x) {
    Box lanes = panel->layout.lanes;
    return panel->view.first + (x - lanes.x) / greater(lanes.width, 1) * panel->view.span;
}

/// The start and the length of a thumb in a track of this length.
static ScrimPanelRange place_thumb(const Layout *layout, int track, double first, double shown,
                                   double whole) {
    if (shown >= whole || shown <= 0) {
        return (ScrimPanelRange){0};
    }
    int length = lesser(greater((int)(track * shown / whole), pixels(layout->scale, 24)), track);
    int start = (int)lround((track - length) * first / (whole - shown));
    return (ScrimPanelRange){start, start + length};
}

Box scrim_panel_scroll_thumb(const ScrimPanel *panel) {
    Box track = panel->layout.scrollbar;
    ScrimPanelRange thumb = place_thumb(&panel->layout, track.height, panel->scroll,
                                        rows_in_view(panel), panel->lanes.row_count);
    return (Box){track.x, track.y + thumb.first, track.width, thumb.last - thumb.first};
}

Box scrim_panel_overview_thumb(const ScrimPanel *panel) {
    const View *view = &panel->view;
    Box track = panel->layout.overview;
    ScrimPanelRange thumb = place_thumb(
        &panel->layout, track.width, view->first - view->whole_first, view->span, view->whole_span);
    return (Box){track.x + thumb.first, track.y, thumb.last - thumb.first, track.height};
}
