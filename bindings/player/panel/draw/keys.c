// The list of keys, in as many columns as the picture has room for.
#include "panel/internal.h"

#include <stdio.h>
#include <string.h>

/// Points.
enum { LINE = 22, BREAK = 10, PADDING = 18, GUTTER = 28 };

/// Gives the width of a row's key caps, and draws them unless the box has no height.
static int draw_caps(Paint *paint, Box box, const char *keys) {
    int width = 0;
    for (keys += strspn(keys, " "); *keys; keys += strspn(keys, " ")) {
        char cap[64];
        int length = (int)strcspn(keys, " ");
        (void)snprintf(cap, sizeof cap, "%.*s", length, keys);
        keys += length;
        Box key = box_inset(box, 0, dots(paint, 2));
        key.x += width;
        key.width =
            greater(scrim_text_width(paint, cap, FONT_SMALL) + dots(paint, 10), dots(paint, 19));
        scrim_paint_rounded(paint, key, 3.5, COLOR_HOVER);
        scrim_paint_text(paint, key, cap, (Style){FONT_SMALL, COLOR_TEXT, ALIGN_CENTRE, false});
        width += key.width + dots(paint, 3);
    }
    return width;
}

typedef struct Column {
    int first, end; ///< Its rows.
    int caps_width, width, height;
} Column;

/// At most so many rows. It ends before a heading if it can, and never with one.
static Column fill_column(Paint *paint, const ScrimPanelState *state, int first, int rows) {
    Column column = {.first = first, .end = lesser(first + rows, state->key_count)};
    for (int index = column.end; index > first && index < state->key_count; index--) {
        if (!state->keys[index].keys) {
            column.end = index;
            break;
        }
    }
    int words = 0;
    for (int index = first; index < column.end; index++) {
        const ScrimPanelKey *key = &state->keys[index];
        int caps = key->keys ? draw_caps(paint, (Box){0}, key->keys) + dots(paint, 9) : 0;
        column.caps_width = greater(column.caps_width, caps);
        column.height += dots(paint, LINE) + (!key->keys && index > first ? dots(paint, BREAK) : 0);
        words = greater(words,
                        scrim_text_width(paint, key->meaning, key->keys ? FONT_BODY : FONT_STRONG));
    }
    column.width = column.caps_width + words;
    return column;
}

/// The size of the whole card, with columns of at most so many rows.
static Box measure(Paint *paint, const ScrimPanelState *state, int rows) {
    Box card = {.width = 2 * dots(paint, PADDING) - dots(paint, GUTTER)};
    for (Column column = {0}; column.end < state->key_count;) {
        column = fill_column(paint, state, column.end, rows);
        card.width += column.width + dots(paint, GUTTER);
        card.height = greater(card.height, column.height);
    }
    card.height += 2 * dots(paint, PADDING - 4);
    return card;
}

static void draw_column(Paint *paint, Box box, const ScrimPanelState *state, Column column) {
    for (int index = column.first; index < column.end; index++) {
        const ScrimPanelKey *key = &state->keys[index];
        scrim_box_take_top(&box, !key->keys && index > column.first ? dots(paint, BREAK) : 0);
        Box line = scrim_box_take_top(&box, dots(paint, LINE));
        if (key->keys) {
            draw_caps(paint, scrim_box_take_left(&line, column.caps_width), key->keys);
        }
        scrim_paint_text(paint, line, key->meaning,
                         key->keys ? (Style){.font = FONT_BODY, .color = COLOR_MUTED}
                                   : (Style){.font = FONT_STRONG, .color = COLOR_ACCENT});
    }
}

void scrim_draw_keys(Paint *paint, Box picture, const ScrimPanelState *state) {
    Box room = box_inset(picture, dots(paint, 8), dots(paint, 8));
    // The number of rows that needs least shrinking; and then the shape nearest to the picture's.
    int best_rows = state->key_count;
    double best_fit = 0;
    for (int rows = state->key_count; rows >= lesser(4, state->key_count); rows--) {
        Box card = measure(paint, state, rows);
        double fit = fmin((double)room.width / card.width, (double)room.height / card.height);
        best_rows = fit > best_fit ? rows : best_rows;
        best_fit = fmax(fit, best_fit);
    }
    Paint own = *paint;
    own.scale *= best_fit >= 1 ? 1 : fmax(0.96 * best_fit, 0.3);
    Box card = measure(&own, state, best_rows);
    card.x = picture.x + greater(picture.width - card.width, 0) / 2;
    card.y = picture.y + greater(picture.height - card.height, 0) / 2;
    scrim_paint_box(paint, picture, color_faded(COLOR_SEAM, 0.45));
    scrim_paint_card(&own, card, color_faded(COLOR_PANEL, 0.98));
    Box rest = box_inset(card, dots(&own, PADDING), dots(&own, PADDING - 4));
    for (Column column = {0}; column.end < state->key_count;) {
        column = fill_column(&own, state, column.end, best_rows);
        draw_column(&own, scrim_box_take_left(&rest, column.width + dots(&own, GUTTER)), state,
                    column);
    }
}
