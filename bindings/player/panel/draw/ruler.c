// The strips above the lanes: time, markers and solved cloth; and the playhead and the loop.
#include "panel/internal.h"

/// Points between the ruler's numbers, at the least.
enum { NUMBER_ROOM = 64 };

/// From the ruler's top to the lanes' bottom.
static Box time_area(const Layout *layout) {
    Box area = layout->ruler;
    area.height = box_bottom(layout->lanes) - area.y;
    return area;
}

/// A strip's part between two ticks, at least a line wide.
static Box stretch(const Paint *paint, const ScrimPanel *panel, Box strip, int first, int last) {
    int left = scrim_panel_x(panel, first);
    return (Box){left, strip.y, greater(scrim_panel_x(panel, last) - left, dots(paint, 1)),
                 strip.height};
}

Steps scrim_panel_steps(const ScrimPanel *panel) {
    return scrim_ruler_steps(NUMBER_ROOM * panel->layout.scale * panel->view.span /
                             greater(panel->layout.lanes.width, 1));
}

static void draw_scale(Paint *paint, const ScrimPanel *panel) {
    Box ruler = panel->layout.ruler;
    Steps steps = scrim_panel_steps(panel);
    double last = panel->view.first + panel->view.span;
    for (int tick = (int)fmax(panel->view.first, 0) / steps.major * steps.major; tick <= last;
         tick += steps.minor) {
        bool is_major = tick % steps.major == 0;
        int x = scrim_panel_x(panel, tick), height = dots(paint, is_major ? 15 : 4);
        scrim_paint_box(paint, (Box){x, box_bottom(ruler) - height, dots(paint, 1), height},
                        color_faded(COLOR_FAINT, is_major ? 0.75 : 0.5));
        TimeText label = scrim_time_label(tick, steps.major);
        if (is_major && x + dots(paint, 5) + scrim_text_width(paint, label.text, FONT_DIGITS) <=
                            box_right(ruler)) {
            Box room = {x + dots(paint, 5), ruler.y, dots(paint, NUMBER_ROOM), ruler.height};
            scrim_paint_text(paint, room, label.text,
                             (Style){.font = FONT_DIGITS, .color = COLOR_MUTED});
        }
    }
}

static void draw_moment(Paint *paint, const ScrimPanel *panel, const ScrimMoment *moment,
                        int limit) {
    Box strip = panel->layout.moments;
    double scale = paint->scale, x = scrim_panel_x(panel, moment->tick) + dots(paint, 1) / 2.0;
    double middle = strip.y + strip.height / 2.0;
    Color color = moment->kind == SCRIM_MOMENT_MARKER  ? COLOR_MARKER
                  : moment->kind == SCRIM_MOMENT_EVENT ? COLOR_EVENT
                                                       : COLOR_QUESTION;
    Box label = {(int)x + dots(paint, 8), strip.y, limit - (int)x - dots(paint, 14), strip.height};
    if (moment->kind == SCRIM_MOMENT_MARKER) {
        scrim_paint_triangle(paint,
                             (double[]){x - 4.5 * scale, middle - 4 * scale, x + 4.5 * scale,
                                        middle - 4 * scale, x, middle + 5 * scale},
                             color);
    } else if (moment->kind == SCRIM_MOMENT_EVENT) {
        scrim_paint_diamond(paint, x, middle, 4 * scale, color);
    } else {
        Box open = stretch(paint, panel, strip, moment->tick, moment->end);
        scrim_paint_box(paint, box_inset(open, 0, dots(paint, 2)), color_faded(color, 0.16));
        Box dot = {(int)x - dots(paint, 4), (int)middle - dots(paint, 4), 2 * dots(paint, 4),
                   2 * dots(paint, 4)};
        scrim_paint_rounded(paint, dot, 4, color);
    }
    scrim_paint_text(paint, label, *moment->name ? moment->name : "choice",
                     (Style){.font = FONT_SMALL, .color = color});
}

/// From the right, so that each name knows its room. Where they crowd, they thin out.
static void draw_moments(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline) {
    Box strip = panel->layout.moments;
    int limit = box_right(strip) + dots(paint, 400);
    for (int index = outline->moment_count - 1; index >= 0; index--) {
        const ScrimMoment *moment = &outline->moments[index];
        int x = scrim_panel_x(panel, moment->tick);
        bool is_seen = scrim_panel_x(panel, moment->end) > strip.x - dots(paint, 200);
        if (moment->kind != SCRIM_MOMENT_SHOT && is_seen && x <= limit - dots(paint, 3)) {
            draw_moment(paint, panel, moment, limit);
            limit = x;
        }
    }
}

void scrim_draw_ruler(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    const Layout *layout = &panel->layout;
    int line = dots(paint, 1);
    scrim_paint_within(paint, time_area(layout));
    scrim_paint_box(paint, (Box){0, box_bottom(layout->ruler), layout->timeline.width, line},
                    color_faded(COLOR_FAINT, 0.3));
    draw_scale(paint, panel);
    if (state->outline) {
        draw_moments(paint, panel, state->outline);
    }
    cairo_restore(paint->cairo);
    scrim_paint_box(paint, (Box){layout->ruler.x - line, layout->ruler.y, line, state->height},
                    COLOR_SEAM);
}

static void draw_loop(Paint *paint, const ScrimPanel *panel, ScrimPanelRange loop) {
    Box whole = stretch(paint, panel, time_area(&panel->layout), loop.first, loop.last);
    Box top = stretch(paint, panel, panel->layout.ruler, loop.first, loop.last);
    int line = dots(paint, 1), handle = dots(paint, 3);
    scrim_paint_box(paint, whole, color_faded(COLOR_ACCENT, 0.05));
    scrim_paint_box(paint, top, color_faded(COLOR_ACCENT, 0.2));
    for (int side = 0; side < 2; side++) {
        int x = side ? box_right(top) : top.x;
        bool is_lit = panel->hover.zone == (side ? ZONE_LOOP_LAST : ZONE_LOOP_FIRST);
        scrim_paint_box(paint, (Box){x, whole.y, line, whole.height},
                        color_faded(COLOR_ACCENT, 0.6));
        scrim_paint_box(paint, (Box){side ? x : x + line - handle, top.y, handle, top.height},
                        is_lit ? COLOR_TEXT : COLOR_ACCENT);
    }
}

static void draw_finding(Paint *paint, const ScrimPanel *panel, ScrimPanelRange ticks) {
    Box box = stretch(paint, panel, panel->layout.moments, ticks.first, ticks.last);
    double x = box.x + 0.5, bottom = box_bottom(box), reach = 4.5 * paint->scale;
    scrim_box_take_top(&box, box.height - dots(paint, 2));
    scrim_paint_box(paint, box, COLOR_FINDING);
    scrim_paint_triangle(paint,
                         (double[]){x - reach, bottom, x, bottom - 2 * reach, x + reach, bottom},
                         COLOR_FINDING);
}

void scrim_draw_ruler_marks(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    const Layout *layout = &panel->layout;
    scrim_paint_within(paint, time_area(layout));
    if (state->has_cloth) {
        scrim_paint_box(paint, stretch(paint, panel, layout->solved, 0, scrim_panel_length(state)),
                        COLOR_HOVER);
    }
    for (int index = 0; state->has_cloth && index < state->solved_count; index++) {
        ScrimPanelRange range = state->solved[index];
        int last = lesser(range.last, scrim_panel_length(state));
        if (range.first <= last) {
            scrim_paint_box(paint, stretch(paint, panel, layout->solved, range.first, last),
                            COLOR_SOLVED);
        }
    }
    if (state->loops) {
        draw_loop(paint, panel, state->loop);
    }
    for (int index = 0; index < state->finding_count; index++) {
        draw_finding(paint, panel, state->findings[index].ticks);
    }
    cairo_restore(paint->cairo);
    if (state->has_cloth && layout->solved.height > 0) {
        Box label = {0, layout->solved.y - dots(paint, 12), layout->names.width - dots(paint, 8),
                     dots(paint, 15)};
        scrim_paint_text(paint, label, "cloth solved",
                         (Style){FONT_DIGITS, COLOR_FAINT, ALIGN_RIGHT, false});
    }
}

void scrim_draw_playhead(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    Box area = time_area(&panel->layout), ruler = panel->layout.ruler;
    int x = scrim_panel_x(panel, state->tick), line = dots(paint, 1), wing = dots(paint, 5);
    int shoulder = box_bottom(ruler) - wing - line;
    scrim_paint_within(paint, area);
    scrim_paint_box(paint, (Box){x - line, box_bottom(ruler), 3 * line, area.height},
                    color_faded(COLOR_SEAM, 0.35));
    scrim_paint_box(paint, (Box){x, shoulder, line, area.height}, COLOR_PLAYHEAD);
    scrim_paint_box(paint,
                    (Box){x - wing, shoulder - dots(paint, 7), 2 * wing + line, dots(paint, 7)},
                    COLOR_PLAYHEAD);
    scrim_paint_triangle(paint,
                         (double[]){x - wing, shoulder, x + wing + line, shoulder, x + line / 2.0,
                                    box_bottom(ruler)},
                         COLOR_PLAYHEAD);
    cairo_restore(paint->cairo);
}
