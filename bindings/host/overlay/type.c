#include "type.h"

/// One design for every script. Past these, Fontconfig offers whatever has the character.
#define FAMILIES                                                                                   \
    "Noto Sans,Noto Sans Arabic,Noto Sans Hebrew,Noto Sans Devanagari,Noto Sans Thai,"             \
    "Noto Sans CJK JP,sans-serif"

/// From one baseline to the next, as a share of the size. Fonts' own figures differ widely.
#define LEADING 1.32

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

// Fontconfig keeps offsets in place of pointers, so what it still holds looks lost.
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif

void scrim_typesetter_open(Typesetter *typesetter, ScrimReporter warnings) {
    PangoFontMap *fonts = pango_cairo_font_map_new();
    *typesetter = (Typesetter){pango_font_map_create_context(fonts), warnings, {0}};
    g_object_unref(fonts);
    // Neither the desktop's settings nor the user's language may reach the picture.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(typesetter->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_language(typesetter->context, pango_language_from_string("en"));
    pango_context_set_round_glyph_positions(typesetter->context, FALSE);
}

void scrim_typesetter_close(Typesetter *typesetter) {
    g_object_unref(typesetter->context);
    scrim_free(typesetter->lacking.items);
}

static void warn_of(Typesetter *typesetter, gunichar character, ScrimSource source) {
    if (g_unichar_isspace(character)) {
        return;
    }
    GUnicodeScript script = g_unichar_get_script(character);
    for (int index = 0; index < typesetter->lacking.count; index++) {
        if (typesetter->lacking.items[index] == script) {
            return;
        }
    }
    (void)SCRIM_PUSH(typesetter->lacking, script); // Without the memory, it only warns again.
    char letter[8] = {0};
    g_unichar_to_utf8(g_unichar_isprint(character) ? character : '?', letter);
    ScrimError warning;
    scrim_error_set(&warning, SCRIM_ERROR_UNSUPPORTED,
                    "no installed font has \"%s\" (U+%04X), so a box stands for it; Debian's "
                    "fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji cover most text",
                    letter, character);
    scrim_error_locate(&warning, source);
    scrim_report(typesetter->warnings, "%s", warning.message);
}

static void warn_of_missing_fonts(Typesetter *typesetter, PangoLayout *layout, ScrimSource source) {
    for (GSList *lines = pango_layout_get_lines_readonly(layout); lines; lines = lines->next) {
        for (GSList *runs = ((PangoLayoutLine *)lines->data)->runs; runs; runs = runs->next) {
            const PangoGlyphString *glyphs = ((PangoGlyphItem *)runs->data)->glyphs;
            for (int index = 0; index < glyphs->num_glyphs; index++) {
                PangoGlyph glyph = glyphs->glyphs[index].glyph;
                if (glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
                    warn_of(typesetter, glyph & ~PANGO_GLYPH_UNKNOWN_FLAG, source);
                }
            }
        }
    }
}

static int measure_width(PangoLayout *layout) {
    int width;
    pango_layout_get_size(layout, &width, NULL);
    return width;
}

/// Narrows the lines for as long as that adds none, and breaks no word that fitted.
static void balance_lines(PangoLayout *layout, int widest) {
    pango_layout_set_width(layout, widest);
    if (measure_width(layout) > widest) {
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    }
    int count = pango_layout_get_line_count(layout);
    int narrowest = pango_layout_is_wrapped(layout) ? widest / 3 : widest;
    while (widest - narrowest > widest / 64 + 1) {
        int width = (narrowest + widest) / 2;
        pango_layout_set_width(layout, width);
        bool fits = pango_layout_get_line_count(layout) <= count && measure_width(layout) <= width;
        *(fits ? &widest : &narrowest) = width;
    }
    pango_layout_set_width(layout, widest);
}

Block scrim_block_set(Typesetter *typesetter, const char *text, TypeStyle style,
                      ScrimSource source) {
    PangoLayout *layout = pango_layout_new(typesetter->context);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, FAMILIES);
    pango_font_description_set_weight(font,
                                      style.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    // A long string in Lua often ends with a new line, which is not meant as an empty one.
    char *trimmed = g_strstrip(g_strdup(text));
    pango_layout_set_text(layout, trimmed, -1);
    g_free(trimmed);
    balance_lines(layout, pango_units_from_double(style.width));
    warn_of_missing_fonts(typesetter, layout, source);
    double width = 0;
    for (GSList *lines = pango_layout_get_lines_readonly(layout); lines; lines = lines->next) {
        PangoRectangle extents;
        pango_layout_line_get_extents(lines->data, NULL, &extents);
        width = fmax(width, pango_units_to_double(extents.width));
    }
    return (Block){layout, style.size, width,
                   LEADING * style.size * pango_layout_get_line_count(layout)};
}

void scrim_block_free(Block *block) {
    g_clear_object(&block->layout);
}

static void pass_lines(const Block *block, cairo_t *cairo, double centre, double top,
                       void (*pass)(cairo_t *, PangoLayoutLine *)) {
    double baseline = top + 1.02 * block->size;
    for (GSList *lines = pango_layout_get_lines_readonly(block->layout); lines;
         lines = lines->next) {
        PangoRectangle extents;
        pango_layout_line_get_extents(lines->data, NULL, &extents);
        cairo_move_to(cairo, round(centre - pango_units_to_double(extents.width) / 2),
                      round(baseline));
        pass(cairo, lines->data);
        baseline += LEADING * block->size;
    }
}

void scrim_block_draw(const Block *block, cairo_t *cairo, double centre, double top,
                      bool is_outlined) {
    // A crisp edge within a soft shadow: each a width, as a share of the size, and an opacity.
    static const double RINGS[][2] = {{0.5, 0.05}, {0.4, 0.09}, {0.3, 0.16}, {0.18, 0.92}};
    if (is_outlined) {
        cairo_save(cairo);
        pass_lines(block, cairo, centre, top, pango_cairo_layout_line_path);
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
        for (int ring = 0; ring < SCRIM_COUNT(RINGS); ring++) {
            cairo_set_line_width(cairo, RINGS[ring][0] * fmax(block->size, 14));
            cairo_set_source_rgba(cairo, 0, 0, 0, RINGS[ring][1]);
            cairo_stroke_preserve(cairo);
        }
        cairo_restore(cairo);
        // Light letters look thin within a dark edge, and the usual fonts have no medium weight.
        cairo_set_line_width(cairo, 0.022 * block->size);
        cairo_stroke(cairo);
    }
    pass_lines(block, cairo, centre, top, pango_cairo_show_layout_line);
    cairo_new_path(cairo);
}
