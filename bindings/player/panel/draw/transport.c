// The bar of buttons, with the time and the player's own timings.
#include "panel/internal.h"

#include <stdio.h>

const char *scrim_control_hint(Control control) {
    static const char *const HINTS[CONTROL_COUNT] = {
        [CONTROL_START] = "Go to the start",
        [CONTROL_BACK] = "Back a frame",
        [CONTROL_PLAY] = "Play or pause",
        [CONTROL_FORWARD] = "On a frame",
        [CONTROL_END] = "Go to the end",
        [CONTROL_LOOP] = "Loop the selected clip or the view. Shift-drag for any range",
        [CONTROL_SPEED] = "Speed: click or scroll",
        [CONTROL_FIT] = "Show the whole cutscene",
        [CONTROL_KEYS] = "List the keys",
    };
    return HINTS[control];
}

/// Draws an icon in points from its middle, which lies between pixels. -1 mirrors it.
typedef struct Icon {
    Paint *paint;
    int x, y, side;
    Color color;
} Icon;

static int along(const Icon *icon, double points) {
    return icon->x + icon->side * (int)lround(points * icon->paint->scale);
}

static void draw_post(const Icon *icon, double left, double width, double reach) {
    int from = along(icon, left), to = from + icon->side * dots(icon->paint, width);
    int half = dots(icon->paint, reach);
    scrim_paint_box(icon->paint, (Box){lesser(from, to), icon->y - half, abs(to - from), 2 * half},
                    icon->color);
}

static void draw_arrow(const Icon *icon, double base, double tip, double reach) {
    double x = along(icon, base), half = reach * icon->paint->scale;
    scrim_paint_triangle(
        icon->paint, (double[]){x, icon->y - half, along(icon, tip), icon->y, x, icon->y + half},
        icon->color);
}

static void draw_chevron(const Icon *icon, double base, double reach) {
    cairo_t *cairo = icon->paint->cairo;
    double half = reach * icon->paint->scale;
    cairo_move_to(cairo, along(icon, base), icon->y - half);
    cairo_line_to(cairo, along(icon, base) + icon->side * half, icon->y);
    cairo_line_to(cairo, along(icon, base), icon->y + half);
    cairo_set_line_width(cairo, 1.7 * icon->paint->scale);
    scrim_paint_color(icon->paint, icon->color);
    cairo_stroke(cairo);
}

static void draw_loop(Icon icon) {
    cairo_t *cairo = icon.paint->cairo;
    double scale = icon.paint->scale, radius = 5 * scale;
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, icon.x, icon.y, radius, -0.15, 1.5 * G_PI);
    cairo_set_line_width(cairo, 1.6 * scale);
    scrim_paint_color(icon.paint, icon.color);
    cairo_stroke(cairo);
    icon.y -= (int)lround(radius);
    draw_arrow(&icon, 0, 5, 3.2);
}

static void draw_icon(Icon icon, Control control, bool is_playing) {
    icon.side = control == CONTROL_START || control == CONTROL_BACK ? -1 : 1;
    if (control == CONTROL_START || control == CONTROL_END) {
        draw_arrow(&icon, -5, 3, 5);
        draw_post(&icon, 3, 2, 5);
    } else if (control == CONTROL_BACK || control == CONTROL_FORWARD) {
        draw_chevron(&icon, -2, 4.5);
    } else if (control == CONTROL_LOOP) {
        draw_loop(icon);
    } else if (control == CONTROL_PLAY && !is_playing) {
        draw_arrow(&icon, -4, 7, 6.5);
    } else {
        for (icon.side = -1; icon.side <= 1; icon.side += 2) {
            if (control == CONTROL_PLAY) {
                draw_post(&icon, 2, 3, 6);
            } else {
                draw_post(&icon, 7, 1, 5);
                draw_arrow(&icon, 1, 6, 3.5);
            }
        }
    }
}

static void draw_control(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state,
                         Control control) {
    Box box = panel->layout.controls[control];
    bool is_hovered = panel->hover.zone == ZONE_CONTROL && panel->hover.index == (int)control;
    bool is_on = (control == CONTROL_LOOP && state->loops) ||
                 (control == CONTROL_SPEED && state->speed != 1) ||
                 (control == CONTROL_KEYS && state->key_count > 0);
    Color color = is_on                                   ? COLOR_ACCENT
                  : is_hovered || control == CONTROL_PLAY ? COLOR_TEXT
                                                          : COLOR_MUTED;
    if (is_hovered || is_on) {
        scrim_paint_rounded(paint, box_inset(box, dots(paint, 1), 0), 4,
                            is_hovered ? COLOR_HOVER : color_faded(COLOR_ACCENT, 0.14));
    }
    char speed[32];
    (void)snprintf(speed, sizeof speed, "%.3g×", state->speed);
    if (control == CONTROL_SPEED || control == CONTROL_KEYS) {
        scrim_paint_text(paint, box, control == CONTROL_KEYS ? "?" : speed,
                         (Style){FONT_STRONG, color, ALIGN_CENTRE, false});
    } else if (box.width > 0) {
        draw_icon((Icon){paint, box.x + box.width / 2, box.y + box.height / 2, 1, color}, control,
                  state->is_playing);
    }
}

/// Takes room for a label and its figure from one end, unless there is too little. The figure has
/// the width of `widest`, so that nothing shifts as it changes.
static void draw_figure(Paint *paint, Box *rest, Align end, const char *const words[3]) {
    const char *label = words[0], *figure = words[1], *widest = words[2];
    int label_width = scrim_text_width(paint, label, FONT_SMALL) + dots(paint, 5);
    int width = label_width + greater(scrim_text_width(paint, widest, FONT_SMALL),
                                      scrim_text_width(paint, figure, FONT_SMALL));
    if (width + dots(paint, 12) <= rest->width) {
        Box box = (end == ALIGN_LEFT ? scrim_box_take_left
                                     : scrim_box_take_right)(rest, width + dots(paint, 12));
        scrim_box_take_left(&box, dots(paint, 12));
        scrim_paint_text(paint, scrim_box_take_left(&box, label_width), label,
                         (Style){.font = FONT_SMALL, .color = COLOR_FAINT});
        scrim_paint_text(paint, box, figure, (Style){.font = FONT_SMALL, .color = COLOR_MUTED});
    }
}

static void draw_readout(Paint *paint, Box rest, const ScrimPanelState *state) {
    char text[48];
    int width = scrim_paint_text(paint, rest, scrim_time_clock(state->tick).text,
                                 (Style){.font = FONT_CLOCK, .color = COLOR_TEXT});
    scrim_box_take_left(&rest, width);
    bool has_ended = state->outline && state->outline->has_ended;
    int length = has_ended ? state->outline->length : scrim_panel_length(state);
    (void)snprintf(text, sizeof text, "%s%s", scrim_time_clock(length).text, has_ended ? "" : "+");
    draw_figure(paint, &rest, ALIGN_LEFT, (const char *[]){"of", text, ""});
    (void)snprintf(text, sizeof text, "%d", state->tick);
    draw_figure(paint, &rest, ALIGN_LEFT, (const char *[]){"tick", text, "0000"});
    if (state->frame_ms > 0) {
        (void)snprintf(text, sizeof text, "%.1f ms", state->solver_ms);
        draw_figure(paint, &rest, ALIGN_RIGHT, (const char *[]){"solver", text, "00.0 ms"});
        (void)snprintf(text, sizeof text, "%.1f ms", state->frame_ms);
        draw_figure(paint, &rest, ALIGN_RIGHT, (const char *[]){"picture", text, "000.0 ms"});
    }
}

void scrim_draw_transport(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    Box bar = panel->layout.bar;
    int line = dots(paint, 1);
    bool is_gripped = panel->hover.zone == ZONE_GRIP || panel->drag.gesture == GESTURE_RESIZE;
    scrim_paint_box(paint, bar, COLOR_RAISED);
    scrim_paint_box(paint, (Box){bar.x, box_bottom(bar) - line, bar.width, line}, COLOR_SEAM);
    scrim_paint_box(paint, (Box){bar.x, bar.y, bar.width, is_gripped ? 2 * line : line},
                    is_gripped ? COLOR_ACCENT : COLOR_HOVER);
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        draw_control(paint, panel, state, control);
    }
    draw_readout(paint, panel->layout.readout, state);
}
