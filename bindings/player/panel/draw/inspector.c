// What tells more of one thing: the selected clip's values, and a hint beside the pointer.
#include "panel/internal.h"

#include <stdio.h>

/// Points.
enum { LINE = 17 };

int scrim_inspector_rows(const ScrimOutlineClip *clip) {
    ScrimOutlineValue value;
    int count = 0;
    while (scrim_outline_value(clip, count, 0, &value)) {
        count++;
    }
    return count;
}

static void draw_title(Paint *paint, Box box, const ScrimOutlineTrack *track,
                       const ScrimOutlineClip *clip) {
    int width =
        scrim_paint_text(paint, box, SCRIM_CLIP_KINDS[track->kind]->name,
                         (Style){.font = FONT_STRONG, .color = scrim_kind_color(track->kind)});
    scrim_box_take_left(&box, width + dots(paint, 8));
    scrim_paint_text(paint, box, clip->name, (Style){.font = FONT_BODY, .color = COLOR_TEXT});
}

static void draw_source(Paint *paint, const ScrimPanel *panel, ScrimSource source) {
    char text[1024];
    Box box = panel->layout.source;
    (void)snprintf(text, sizeof text, "%s:%d", source.file ? source.file : "", source.line);
    int width =
        scrim_paint_text(paint, box, text, (Style){FONT_SMALL, COLOR_ACCENT, ALIGN_LEFT, true});
    if (panel->hover.zone == ZONE_SOURCE) {
        scrim_paint_box(paint,
                        (Box){box.x, box_bottom(box) - dots(paint, 3), width, dots(paint, 1)},
                        COLOR_ACCENT);
    }
}

static void draw_times(Paint *paint, Box box, const ScrimOutlineClip *clip) {
    char text[160], note[48] = "";
    if (clip->repeats > 1) {
        (void)snprintf(note, sizeof note, ", set on %d frames", clip->repeats);
    }
    (void)snprintf(text, sizeof text, "%s %s%s%s%s", scrim_time_clock(clip->start).text,
                   clip->hidden == SCRIM_NEVER ? "onward" : "to ",
                   clip->hidden == SCRIM_NEVER ? "" : scrim_time_clock(clip->hidden).text, note,
                   clip->order < 0 ? ", still to come" : "");
    scrim_paint_text(paint, box, text, (Style){.font = FONT_SMALL, .color = COLOR_MUTED});
}

/// What keys give at the playhead comes first, and how they are written beneath it.
static void draw_value(Paint *paint, Box *rest, int name_width, const ScrimOutlineValue *value) {
    Box column = *rest;
    Box name = scrim_box_take_left(&column, name_width);
    name.height = dots(paint, LINE);
    name.width -= dots(paint, 8);
    scrim_paint_text(paint, name, value->name, (Style){FONT_SMALL, COLOR_MUTED, ALIGN_LEFT, true});
    Box line = {column.x, column.y, column.width, name.height};
    Style style = {.font = FONT_CODE, .color = *value->now ? COLOR_MUTED : COLOR_TEXT};
    if (*value->now) {
        scrim_paint_text(paint, line, value->now,
                         (Style){.font = FONT_CODE, .color = COLOR_MARKER});
        line.y += line.height;
    }
    if (scrim_text_width(paint, value->written, FONT_CODE) <= line.width) {
        scrim_paint_text(paint, line, value->written, style);
    } else {
        Box lines = {line.x, line.y + dots(paint, 2), line.width, 4 * line.height};
        line.height =
            scrim_paint_paragraph(paint, lines, value->written, style, false) + dots(paint, 4);
    }
    scrim_box_take_top(rest, box_bottom(line) - rest->y);
}

/// Those with keys come first, since they are the ones to watch.
static void draw_values(Paint *paint, Box rest, const ScrimOutlineClip *clip, int tick,
                        int skipped) {
    ScrimOutlineValue value;
    int name_width = 0, left_out = 0;
    for (int index = 0; scrim_outline_value(clip, index, tick, &value); index++) {
        name_width = greater(name_width, scrim_text_width(paint, value.name, FONT_SMALL));
    }
    name_width = lesser(name_width + dots(paint, 14), rest.width * 9 / 20);
    Box foot = rest;
    scrim_box_take_top(&foot, rest.height - dots(paint, LINE));
    for (int pass = 0; pass < 2; pass++) {
        for (int index = 0; scrim_outline_value(clip, index, tick, &value); index++) {
            if ((pass == 0) != (*value.now != 0) || skipped-- > 0) {
                continue;
            }
            left_out += rest.height < dots(paint, LINE);
            if (left_out == 0) {
                draw_value(paint, &rest, name_width, &value);
            }
        }
    }
    if (left_out > 0) {
        scrim_paint_box(paint, foot, COLOR_PANEL);
        scrim_paint_text(paint, foot, "Scroll for more",
                         (Style){.font = FONT_DIGITS, .color = COLOR_FAINT});
    }
}

void scrim_draw_inspector(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    const ScrimOutlineClip *clip = scrim_lanes_selected(&panel->lanes, state->outline);
    Box rest = panel->layout.inspector;
    if (!clip) {
        return;
    }
    int line = dots(paint, 1);
    scrim_paint_within(paint, rest);
    scrim_paint_box(paint, (Box){rest.x, rest.y, line, rest.height}, COLOR_SEAM);
    rest = box_inset(rest, dots(paint, 12), 0);
    scrim_box_take_top(&rest, dots(paint, 6));
    draw_title(paint, scrim_box_take_top(&rest, dots(paint, 20)),
               &state->outline->tracks[clip->track], clip);
    draw_source(paint, panel, clip->source);
    scrim_box_take_top(&rest, panel->layout.source.height);
    draw_times(paint, scrim_box_take_top(&rest, dots(paint, LINE)), clip);
    scrim_box_take_top(&rest, dots(paint, 5));
    scrim_paint_box(paint, scrim_box_take_top(&rest, line), color_faded(COLOR_FAINT, 0.3));
    scrim_box_take_top(&rest, dots(paint, 5));
    draw_values(paint, rest, clip, state->tick, (int)panel->inspector_scroll);
    cairo_restore(paint->cairo);
}

/// The box that a hint hangs from.
static Box find_hint(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state,
                     const char **text) {
    const Layout *layout = &panel->layout;
    int index = panel->hover.index;
    Box anchor = {0, layout->moments.y, 0, layout->moments.height};
    if (panel->hover.zone == ZONE_CONTROL) {
        *text = scrim_control_hint(index);
        anchor = layout->controls[index];
    } else if (panel->hover.zone == ZONE_SOURCE) {
        *text = "Click to copy";
        anchor = layout->source;
    } else if (panel->hover.zone == ZONE_MOMENT) {
        *text = state->outline->moments[index].name;
        anchor.x = scrim_panel_x(panel, state->outline->moments[index].tick);
    } else if (panel->hover.zone == ZONE_FINDING) {
        *text = state->findings[index].text;
        anchor.x = scrim_panel_x(panel, state->findings[index].ticks.first);
    } else if (panel->hover.zone == ZONE_CLIP) {
        // Only for a name that its bar cuts short.
        const ScrimOutlineClip *clip = &state->outline->clips[index];
        int room = scrim_panel_x(panel, clip->hidden) - scrim_panel_x(panel, clip->start);
        bool fits = scrim_text_width(paint, clip->name, FONT_SMALL) + dots(paint, 11) <= room;
        int top =
            scrim_panel_row_top(panel, scrim_lanes_row_of(&panel->lanes, state->outline, index));
        *text = fits ? NULL : clip->name;
        anchor = (Box){(int)panel->pointer_x, top, 0, layout->row_height};
    }
    return anchor;
}

void scrim_draw_hint(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    const char *text = NULL;
    Box anchor = find_hint(paint, panel, state, &text);
    Box bounds = box_inset(panel->layout.timeline, dots(paint, 4), dots(paint, 2));
    if (!text || !*text || panel->drag.gesture) {
        return;
    }
    int padding = dots(paint, 8), gap = dots(paint, 6);
    Box box = {.width =
                   lesser(scrim_text_width(paint, text, FONT_SMALL) + 2 * padding, bounds.width),
               .height = dots(paint, 22)};
    box.x = greater(
        lesser(anchor.x + (anchor.width - box.width) / 2, box_right(bounds) - box.width), bounds.x);
    box.y = box_bottom(anchor) + gap;
    box.y = box_bottom(box) > box_bottom(bounds) ? anchor.y - gap - box.height : box.y;
    if (box.y >= bounds.y) {
        scrim_paint_card(paint, box, COLOR_HOVER);
        scrim_paint_text(paint, box_inset(box, padding, 0), text,
                         (Style){.font = FONT_SMALL, .color = COLOR_TEXT});
    }
}
