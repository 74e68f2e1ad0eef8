/// The panel's palette, and drawing on whole pixels, so that edges are sharp at any scale.
#ifndef SCRIM_PANEL_PAINT_H
#define SCRIM_PANEL_PAINT_H

#include "panel.h"

#include <pango/pangocairo.h>

typedef ScrimPanelBox Box;
/// 0xRRGGBB. The byte above those is how transparent it is.
typedef uint32_t Color;

enum {
    COLOR_WELL = 0x16181c,
    COLOR_PANEL = 0x1e2126,
    COLOR_RAISED = 0x272b32,
    COLOR_HOVER = 0x363b45,
    COLOR_SEAM = 0x0d0e11,
    COLOR_WHITE = 0xffffff,
    COLOR_TEXT = 0xe2e5ea,
    COLOR_MUTED = 0xa2a9b5,
    COLOR_FAINT = 0x727a88,
    COLOR_ACCENT = 0x5aa2ff,
    COLOR_PLAYHEAD = 0xff5a4f,
    COLOR_MARKER = 0xf0bc54,
    COLOR_EVENT = 0xb79cf2,
    COLOR_QUESTION = 0x5fd0d6,
    COLOR_SOLVED = 0x4fb87c,
    COLOR_FINDING = 0xff9440,
    COLOR_FAULT = 0xff6b62,
};

typedef enum Font {
    FONT_SMALL,
    FONT_BODY,
    FONT_STRONG,
    FONT_MESSAGE,
    FONT_DIGITS,
    FONT_CODE,
    FONT_CLOCK,
    FONT_COUNT,
} Font;

/// Keeps lines of text shaped from one frame to the next.
typedef struct Typist {
    PangoContext *context;
    GHashTable *lines;
} Typist;

typedef struct Canvas {
    cairo_surface_t *surface; ///< Or NULL.
    Box box;
    uint64_t digest; ///< Of what it shows.
} Canvas;

/// Draws in the window's pixels.
typedef struct Paint {
    cairo_t *cairo;
    Typist *typist;
    double scale;
} Paint;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct Style {
    Font font;
    Color color;
    Align align;
    bool keeps_end; ///< Where it is too long it loses its start, as a path should.
} Style;

static inline int pixels(double scale, double points) {
    return (int)fmax(floor(points * scale + 0.49), points > 0);
}

/// The same at a paint's scale.
static inline int dots(const Paint *paint, double points) {
    return pixels(paint->scale, points);
}

static inline int lesser(int a, int b) {
    return a < b ? a : b;
}

static inline int greater(int a, int b) {
    return a > b ? a : b;
}

static inline int box_right(Box box) {
    return box.x + box.width;
}

static inline int box_bottom(Box box) {
    return box.y + box.height;
}

static inline bool box_holds(Box box, double x, double y) {
    return x >= box.x && x < box_right(box) && y >= box.y && y < box_bottom(box);
}

static inline Box box_inset(Box box, int across, int down) {
    return (Box){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

/// Each takes a strip off one side of a box, or all that is left of it, and gives the strip.
Box scrim_box_take_left(Box *box, int width);
Box scrim_box_take_right(Box *box, int width);
Box scrim_box_take_top(Box *box, int height);

static inline Color color_faded(Color color, double opacity) {
    return (color & COLOR_WHITE) | (Color)lround(UINT8_MAX * (1 - opacity)) << 24;
}

Color scrim_color_mix(Color from, Color to, double share);

void scrim_paint_color(Paint *paint, Color color);
void scrim_paint_box(Paint *paint, Box box, Color color);
/// The radius is in points.
void scrim_paint_rounded(Paint *paint, Box box, double radius, Color color);
/// A line of one point, just inside the box.
void scrim_paint_frame(Paint *paint, Box box, double radius, Color color);
/// What floats: a rounded box with an edge and a shadow.
void scrim_paint_card(Paint *paint, Box box, Color color);
void scrim_paint_triangle(Paint *paint, const double corners[6], Color color);
void scrim_paint_diamond(Paint *paint, double x, double y, double reach, Color color);
/// Until cairo_restore, nothing is drawn outside the box.
void scrim_paint_within(Paint *paint, Box box);

// text.c. Bytes that are not UTF-8 are drawn as replacement characters.

void scrim_typist_close(Typist *typist);
int scrim_text_width(Paint *paint, const char *text, Font font);
/// One line, centred in the box's height and cut short to its width. Gives the width that it took.
int scrim_paint_text(Paint *paint, Box box, const char *text, Style style);
/// Wraps to the box's width, and cuts short at its height. Gives the height that it takes.
int scrim_paint_paragraph(Paint *paint, Box box, const char *text, Style style, bool only_measures);

#endif
