// The panel's text, with Pango.
#include "paint.h"

#include <string.h>

#define SANS "Noto Sans,sans-serif"
#define MONO "DejaVu Sans Mono,monospace"

/// Shaped lines that are kept, and the bytes of a text that are shown.
enum { MOST_LINES = 2048, LONGEST_LINE = 400, LONGEST_PARAGRAPH = 4096 };

static const struct {
    const char *families;
    double size;
    bool is_bold;
} FONTS[FONT_COUNT] = {
    [FONT_SMALL] = {SANS, 11, false},  [FONT_BODY] = {SANS, 12, false},
    [FONT_STRONG] = {SANS, 12, true},  [FONT_MESSAGE] = {SANS, 14, false},
    [FONT_DIGITS] = {SANS, 10, false}, [FONT_CODE] = {MONO, 11, false},
    [FONT_CLOCK] = {SANS, 17, false},
};

static void open_typist(Typist *typist) {
    PangoFontMap *fonts = pango_cairo_font_map_new();
    typist->context = pango_font_map_create_context(fonts);
    g_object_unref(fonts);
    typist->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    // Grey, since a layer is blended; and lightly hinted, which keeps small type sharp.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(typist->context, options);
    cairo_font_options_destroy(options);
}

void scrim_typist_close(Typist *typist) {
    if (typist->context) {
        g_hash_table_destroy(typist->lines);
        g_object_unref(typist->context);
    }
}

static PangoLayout *shape(Paint *paint, const char *text, size_t longest, Font font) {
    PangoLayout *layout = pango_layout_new(paint->typist->context);
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family_static(description, FONTS[font].families);
    pango_font_description_set_absolute_size(description,
                                             FONTS[font].size * paint->scale * PANGO_SCALE);
    pango_font_description_set_weight(description, FONTS[font].is_bold ? PANGO_WEIGHT_BOLD
                                                                       : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
    // Right-to-left text still starts at the left of its box.
    pango_layout_set_auto_dir(layout, false);
    char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, longest));
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
    return layout;
}

/// With a `room` it is cut short to that.
static PangoLayout *line_of(Paint *paint, const char *text, Style style, int room) {
    Typist *typist = paint->typist;
    if (!typist->context) {
        open_typist(typist);
    }
    char *key = g_strdup_printf("%d %d %d %d %.*s", style.font, dots(paint, 100), room,
                                room && style.keeps_end, LONGEST_LINE, text);
    PangoLayout *layout = g_hash_table_lookup(typist->lines, key);
    if (layout) {
        g_free(key);
        return layout;
    }
    if (g_hash_table_size(typist->lines) >= MOST_LINES) {
        g_hash_table_remove_all(typist->lines);
    }
    char *flat = g_strdelimit(g_strndup(text, LONGEST_LINE), "\n\r\t", ' ');
    layout = shape(paint, flat, LONGEST_LINE, style.font);
    g_free(flat);
    pango_layout_set_single_paragraph_mode(layout, true);
    if (room > 0) {
        pango_layout_set_width(layout, room * PANGO_SCALE);
        pango_layout_set_ellipsize(layout,
                                   style.keeps_end ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
    }
    g_hash_table_insert(typist->lines, key, layout);
    return layout;
}

static int width_of(PangoLayout *layout) {
    int width;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

int scrim_text_width(Paint *paint, const char *text, Font font) {
    return width_of(line_of(paint, text, (Style){.font = font}, 0));
}

int scrim_paint_text(Paint *paint, Box box, const char *text, Style style) {
    if (box.width <= 0 || box.height <= 0 || !*text) {
        return 0;
    }
    PangoLayout *layout = line_of(paint, text, style, 0);
    if (width_of(layout) > box.width) {
        // An ellipsis with a letter or two tells nothing.
        if (box.width < dots(paint, 2.2 * FONTS[style.font].size)) {
            return 0;
        }
        // In steps, so that zooming does not shape every name afresh for every frame.
        layout = line_of(paint, text, style, box.width - box.width % dots(paint, 4));
    }
    int width = width_of(layout);
    // Capitals are centred, whatever the font says of its own height.
    double baseline =
        round(box.y + (box.height + 0.72 * FONTS[style.font].size * paint->scale) / 2);
    scrim_paint_color(paint, style.color);
    cairo_move_to(paint->cairo, box.x + floor((box.width - width) * (style.align / 2.0)), baseline);
    pango_cairo_show_layout_line(paint->cairo, pango_layout_get_line_readonly(layout, 0));
    cairo_new_path(paint->cairo);
    return width;
}

int scrim_paint_paragraph(Paint *paint, Box box, const char *text, Style style,
                          bool only_measures) {
    if (!paint->typist->context) {
        open_typist(paint->typist);
    }
    PangoLayout *layout = shape(paint, text, LONGEST_PARAGRAPH, style.font);
    pango_layout_set_width(layout, greater(box.width, 1) * PANGO_SCALE);
    pango_layout_set_height(layout, greater(box.height, 0) * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    // A hyphen added to a path or to code would read as part of it.
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    if (!only_measures) {
        scrim_paint_color(paint, style.color);
        cairo_move_to(paint->cairo, box.x, box.y);
        pango_cairo_show_layout(paint->cairo, layout);
        cairo_new_path(paint->cairo);
    }
    g_object_unref(layout);
    return height;
}
