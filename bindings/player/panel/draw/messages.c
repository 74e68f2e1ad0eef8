// What lies over the picture: badges, a notice, progress, and the message of a broken save.
#include "panel/internal.h"

#include <stdio.h>
#include <string.h>

/// Points.
enum { MARGIN = 12, PILL = 24, WIDEST_FAULT = 780 };

static Color glass(void) {
    return color_faded(COLOR_PANEL, 0.92);
}

/// From the top left, wrapping where they must.
static void draw_badges(Paint *paint, Box *room, const ScrimPanelState *state) {
    int height = dots(paint, PILL), gap = dots(paint, 6), x = room->x;
    for (int index = 0; index < state->badge_count; index++) {
        int width = scrim_text_width(paint, state->badges[index], FONT_SMALL) + dots(paint, 31);
        if (x > room->x && x + width > box_right(*room)) {
            scrim_box_take_top(room, height + gap);
            x = room->x;
        }
        Box box = {x, room->y, lesser(width, room->width), height};
        x += width + gap;
        scrim_paint_card(paint, box, glass());
        Box dot = {box.x + dots(paint, 9), box.y + (height - gap) / 2, gap, gap};
        scrim_paint_rounded(paint, dot, 3, COLOR_MARKER);
        scrim_box_take_left(&box, dots(paint, 21));
        scrim_paint_text(paint, box, state->badges[index],
                         (Style){.font = FONT_SMALL, .color = COLOR_TEXT});
    }
    scrim_box_take_top(room, state->badge_count > 0 ? height + dots(paint, 8) : 0);
}

/// A card in the bottom right corner of the room, which then ends above it. Subtitles keep to the
/// middle, and so stay readable.
static Box take_corner(Paint *paint, Box *room, int width, int height) {
    width = lesser(width, room->width);
    Box box = {box_right(*room) - width, box_bottom(*room) - height, width, height};
    room->height -= height + dots(paint, 8);
    scrim_paint_card(paint, box, glass());
    return box_inset(box, dots(paint, MARGIN), 0);
}

static void draw_task(Paint *paint, Box *room, const ScrimPanelState *state) {
    double share = fmax(fmin(round(100 * state->progress) / 100, 1), 0);
    int width = scrim_text_width(paint, state->task, FONT_BODY) + dots(paint, 72);
    Box box = take_corner(paint, room, greater(width, dots(paint, 220)), dots(paint, 44));
    char percent[16];
    (void)snprintf(percent, sizeof percent, "%.0f%%", 100 * share);
    Box line = scrim_box_take_top(&box, dots(paint, 30));
    scrim_paint_text(paint, scrim_box_take_right(&line, dots(paint, 40)), share > 0 ? percent : "",
                     (Style){FONT_SMALL, COLOR_MUTED, ALIGN_RIGHT, false});
    scrim_paint_text(paint, line, state->task, (Style){.font = FONT_BODY, .color = COLOR_TEXT});
    Box bar = scrim_box_take_top(&box, dots(paint, 4));
    scrim_paint_rounded(paint, bar, 2, COLOR_HOVER);
    bar.width = (int)lround(bar.width * share);
    scrim_paint_rounded(paint, bar, 2, COLOR_SOLVED);
}

static void draw_notice(Paint *paint, Box *room, const char *notice) {
    int width = scrim_text_width(paint, notice, FONT_BODY) + 2 * dots(paint, MARGIN);
    scrim_paint_text(paint, take_corner(paint, room, width, dots(paint, 28)), notice,
                     (Style){.font = FONT_BODY, .color = COLOR_TEXT});
}

/// The line of source, after its number. Gives the height that it takes.
static int draw_source_line(Paint *paint, Box box, const ScrimPanelFault *fault,
                            bool only_measures) {
    char number[16];
    (void)snprintf(number, sizeof number, "%d", fault->source.line);
    int padding = dots(paint, 8);
    Box code = box_inset(box, padding, padding);
    Box gutter =
        scrim_box_take_left(&code, scrim_text_width(paint, number, FONT_CODE) + 2 * padding);
    code.height = lesser(code.height, dots(paint, 44));
    const char *text = fault->source_line + strspn(fault->source_line, " \t");
    Style style = {.font = FONT_CODE, .color = COLOR_TEXT};
    box.height = scrim_paint_paragraph(paint, code, text, style, true) + 2 * padding;
    if (!only_measures) {
        scrim_paint_rounded(paint, box, 4, COLOR_SEAM);
        scrim_paint_paragraph(paint, gutter, number,
                              (Style){.font = FONT_CODE, .color = COLOR_FAULT}, false);
        scrim_paint_paragraph(paint, code, text, style, false);
    }
    return box.height;
}

/// The place at fault, and the message without it.
static const char *split_fault(const ScrimPanelFault *fault, char *place, size_t size) {
    if (!fault->source.file) {
        (void)snprintf(place, size, "Error");
        return fault->message;
    }
    (void)snprintf(place, size, fault->source.line > 0 ? "%s:%d" : "%s", fault->source.file,
                   fault->source.line);
    size_t length = strlen(place);
    bool repeats = strncmp(fault->message, place, length) == 0 &&
                   strncmp(fault->message + length, ": ", 2) == 0;
    return fault->message + (repeats ? length + 2 : 0);
}

static void draw_fault(Paint *paint, Box room, const ScrimPanelFault *fault) {
    char place[1024];
    const char *message = split_fault(fault, place, sizeof place);
    int padding = dots(paint, 14), gap = dots(paint, 8), title = dots(paint, 18);
    Box card = box_inset(room, greater(room.width - dots(paint, WIDEST_FAULT), 0) / 2, 0);
    Box rest = box_inset(card, padding + dots(paint, 2), padding - dots(paint, 2));
    Box heading = scrim_box_take_top(&rest, title);
    scrim_box_take_top(&rest, gap / 2);
    // In a small window the message matters more than the line.
    bool has_code = fault->source_line && *fault->source_line && rest.height > dots(paint, 70);
    int code = has_code ? draw_source_line(paint, rest, fault, true) + gap : 0;
    Style style = {.font = rest.height > dots(paint, 140) ? FONT_MESSAGE : FONT_BODY,
                   .color = COLOR_TEXT};
    Box words = {rest.x, rest.y, rest.width, rest.height - code};
    int height = scrim_paint_paragraph(paint, words, message, style, true);
    card.height = words.y + height + code + padding - card.y;
    scrim_paint_card(paint, card,
                     color_faded(scrim_color_mix(COLOR_PANEL, COLOR_FAULT, 0.05), 0.97));
    scrim_paint_within(paint, (Box){card.x, card.y, dots(paint, 4), card.height});
    scrim_paint_rounded(paint, card, 6, COLOR_FAULT);
    cairo_restore(paint->cairo);
    scrim_paint_text(paint, heading, place, (Style){FONT_STRONG, COLOR_FAULT, ALIGN_LEFT, true});
    scrim_paint_paragraph(paint, words, message, style, false);
    if (has_code) {
        draw_source_line(paint, (Box){rest.x, words.y + height + gap, rest.width, code - gap},
                         fault, false);
    }
}

void scrim_draw_messages(Paint *paint, Box picture, const ScrimPanelState *state) {
    Box room = box_inset(picture, dots(paint, MARGIN), dots(paint, MARGIN));
    draw_badges(paint, &room, state);
    // In a small window a fault covers the corner, and does not shrink for it.
    Box corner = room;
    if (state->task) {
        draw_task(paint, &corner, state);
    }
    if (state->notice) {
        draw_notice(paint, &corner, state->notice);
    }
    if (state->fault.message) {
        draw_fault(paint, room, &state->fault);
    }
    if (state->key_count > 0) {
        scrim_draw_keys(paint, picture, state);
    }
}
