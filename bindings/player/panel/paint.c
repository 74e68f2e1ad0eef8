#include "paint.h"

Box scrim_box_take_left(Box *box, int width) {
    Box strip = {box->x, box->y, greater(lesser(width, box->width), 0), box->height};
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

Box scrim_box_take_right(Box *box, int width) {
    width = greater(lesser(width, box->width), 0);
    box->width -= width;
    return (Box){box_right(*box), box->y, width, box->height};
}

Box scrim_box_take_top(Box *box, int height) {
    Box strip = {box->x, box->y, box->width, greater(lesser(height, box->height), 0)};
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

static double channel(Color color, int shift) {
    return (double)(color >> shift & UINT8_MAX) / UINT8_MAX;
}

Color scrim_color_mix(Color from, Color to, double share) {
    Color mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double level = channel(from, shift) * (1 - share) + channel(to, shift) * share;
        mixed |= (Color)lround(level * UINT8_MAX) << shift;
    }
    return mixed;
}

void scrim_paint_color(Paint *paint, Color color) {
    cairo_set_source_rgba(paint->cairo, channel(color, 16), channel(color, 8), channel(color, 0),
                          1 - channel(color, 24));
}

static void fill(Paint *paint, Color color) {
    scrim_paint_color(paint, color);
    cairo_fill(paint->cairo);
}

void scrim_paint_box(Paint *paint, Box box, Color color) {
    if (box.width > 0 && box.height > 0) {
        cairo_rectangle(paint->cairo, box.x, box.y, box.width, box.height);
        fill(paint, color);
    }
}

static void trace_rounded(cairo_t *cairo, Box box, double radius) {
    if (box.width <= 0 || box.height <= 0) {
        return;
    }
    radius = fmin(radius, fmin(box.width, box.height) / 2.0);
    double left = box.x + radius, right = box_right(box) - radius;
    double top = box.y + radius, bottom = box_bottom(box) - radius;
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, right, top, radius, -G_PI_2, 0);
    cairo_arc(cairo, right, bottom, radius, 0, G_PI_2);
    cairo_arc(cairo, left, bottom, radius, G_PI_2, G_PI);
    cairo_arc(cairo, left, top, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cairo);
}

void scrim_paint_rounded(Paint *paint, Box box, double radius, Color color) {
    trace_rounded(paint->cairo, box, radius * paint->scale);
    fill(paint, color);
}

void scrim_paint_frame(Paint *paint, Box box, double radius, Color color) {
    int line = dots(paint, 1);
    trace_rounded(paint->cairo, box, radius * paint->scale);
    trace_rounded(paint->cairo, box_inset(box, line, line), fmax(radius * paint->scale - line, 0));
    cairo_set_fill_rule(paint->cairo, CAIRO_FILL_RULE_EVEN_ODD);
    fill(paint, color);
    cairo_set_fill_rule(paint->cairo, CAIRO_FILL_RULE_WINDING);
}

void scrim_paint_card(Paint *paint, Box box, Color color) {
    for (int spread = 1; spread <= 3; spread++) {
        Box shadow = box_inset(box, -dots(paint, spread), -dots(paint, spread));
        shadow.y += dots(paint, 1);
        scrim_paint_rounded(paint, shadow, 6 + spread, color_faded(0, 0.09));
    }
    scrim_paint_rounded(paint, box, 6, color);
    scrim_paint_frame(paint, box, 6, color_faded(COLOR_WHITE, 0.1));
}

void scrim_paint_triangle(Paint *paint, const double corners[6], Color color) {
    cairo_move_to(paint->cairo, corners[0], corners[1]);
    cairo_line_to(paint->cairo, corners[2], corners[3]);
    cairo_line_to(paint->cairo, corners[4], corners[5]);
    fill(paint, color);
}

void scrim_paint_diamond(Paint *paint, double x, double y, double reach, Color color) {
    cairo_move_to(paint->cairo, x - reach, y);
    cairo_line_to(paint->cairo, x, y - reach);
    cairo_line_to(paint->cairo, x + reach, y);
    cairo_line_to(paint->cairo, x, y + reach);
    fill(paint, color);
}

void scrim_paint_within(Paint *paint, Box box) {
    cairo_save(paint->cairo);
    cairo_rectangle(paint->cairo, box.x, box.y, greater(box.width, 0), greater(box.height, 0));
    cairo_clip(paint->cairo);
}
