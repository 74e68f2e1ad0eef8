// The lanes' names and backgrounds, and the lines of time that cross them.
#include "panel/internal.h"

#include <stdio.h>

static Box box_of(const ScrimPanel *panel, Box column, const Lane *lane) {
    return (Box){column.x, scrim_panel_row_top(panel, lane->row), column.width,
                 lane->row_count * panel->layout.row_height};
}

static void draw_heading(Paint *paint, Box box, const ScrimOutlineTrack *track, bool is_folded) {
    char name[256];
    double x = box.x + dots(paint, 12), y = box.y + box.height / 2.0, reach = 3.5 * paint->scale;
    double near = 0.6 * reach;
    scrim_paint_triangle(paint,
                         is_folded
                             ? (double[]){x - near, y - reach, x + near, y, x - near, y + reach}
                             : (double[]){x - reach, y - near, x + reach, y - near, x, y + near},
                         COLOR_FAINT);
    (void)snprintf(name, sizeof name, "%.*s", scrim_track_object_length(track), track->target);
    scrim_box_take_left(&box, dots(paint, 22));
    scrim_paint_text(paint, box, *name ? name : "stage",
                     (Style){.font = FONT_STRONG, .color = COLOR_TEXT});
}

static void draw_name(Paint *paint, Box box, const ScrimOutlineTrack *track) {
    const char *part = track->target + scrim_track_object_length(track);
    scrim_box_take_left(&box, dots(paint, 11));
    scrim_paint_rounded(paint,
                        box_inset(scrim_box_take_left(&box, dots(paint, 3)), 0, dots(paint, 5)),
                        1.5, scrim_kind_color(track->kind));
    scrim_box_take_left(&box, dots(paint, 8));
    box.height = dots(paint, 20);
    int width = scrim_paint_text(paint, box, SCRIM_CLIP_KINDS[track->kind]->name,
                                 (Style){.font = FONT_BODY, .color = COLOR_MUTED});
    scrim_box_take_left(&box, width + dots(paint, 6));
    scrim_paint_text(paint, box, part + (*part == '/'),
                     (Style){.font = FONT_SMALL, .color = COLOR_FAINT});
}

static void draw_row(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline,
                     const Lane *lane) {
    Box names = box_of(panel, panel->layout.names, lane);
    Box lanes = box_of(panel, panel->layout.lanes, lane);
    int line = dots(paint, 1);
    if (lane->is_heading) {
        scrim_paint_box(paint, names, COLOR_RAISED);
        scrim_paint_box(paint, lanes, COLOR_PANEL);
    }
    scrim_paint_box(paint, (Box){names.x, box_bottom(names) - line, box_right(lanes), line},
                    color_faded(COLOR_SEAM, 0.6));
    scrim_box_take_right(&names, dots(paint, 6));
    if (lane->is_heading) {
        draw_heading(paint, names, &outline->tracks[lane->track], lane->is_folded);
    } else {
        draw_name(paint, names, &outline->tracks[lane->track]);
    }
}

static void draw_grid(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline) {
    Box line = panel->layout.lanes;
    int step = scrim_panel_steps(panel).major, last = line.x - dots(paint, 100);
    line.width = dots(paint, 1);
    for (int tick = (int)fmax(panel->view.first, 0) / step * step;
         tick <= panel->view.first + panel->view.span; tick += step) {
        line.x = scrim_panel_x(panel, tick);
        scrim_paint_box(paint, line, color_faded(COLOR_WHITE, 0.045));
    }
    for (int index = 0; outline && index < outline->moment_count; index++) {
        if (outline->moments[index].kind == SCRIM_MOMENT_MARKER) {
            line.x = scrim_panel_x(panel, outline->moments[index].tick);
            // A crowd of them would be a wall.
            if (line.x > last + dots(paint, 24)) {
                scrim_paint_box(paint, line, color_faded(COLOR_MARKER, 0.25));
            }
            last = line.x;
        }
    }
}

/// Dims what lies before the cutscene's start and after its end.
static void draw_ends(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline) {
    Box rest = panel->layout.lanes;
    Color shade = color_faded(COLOR_SEAM, 0.62);
    scrim_paint_box(paint, scrim_box_take_left(&rest, scrim_panel_x(panel, 0) - rest.x), shade);
    scrim_box_take_left(&rest, scrim_panel_x(panel, outline->length) + dots(paint, 1) - rest.x);
    scrim_paint_box(paint, rest, shade);
}

void scrim_draw_lanes(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    const Layout *layout = &panel->layout;
    const Lanes *lanes = &panel->lanes;
    int first = greater(scrim_lanes_at(lanes, (int)panel->scroll), 0), end = first;
    while (end < lanes->items.count &&
           scrim_panel_row_top(panel, lanes->items.items[end].row) < box_bottom(layout->lanes)) {
        end++;
    }
    scrim_paint_box(paint, layout->lanes, COLOR_WELL);
    scrim_paint_within(paint,
                       (Box){0, layout->lanes.y, box_right(layout->lanes), layout->lanes.height});
    for (int index = first; index < end; index++) {
        draw_row(paint, panel, state->outline, &lanes->items.items[index]);
    }
    cairo_restore(paint->cairo);
    scrim_paint_within(paint, layout->lanes);
    draw_grid(paint, panel, state->outline);
    for (int index = first; index < end; index++) {
        scrim_draw_clips(paint, panel, state->outline, &lanes->items.items[index]);
    }
    if (state->outline) {
        draw_ends(paint, panel, state->outline);
    }
    if (state->outline && lanes->items.count == 0) {
        scrim_paint_text(paint, layout->lanes, "No clips. Those that stage:play starts show here.",
                         (Style){FONT_BODY, COLOR_FAINT, ALIGN_CENTRE, false});
    }
    cairo_restore(paint->cairo);
}
