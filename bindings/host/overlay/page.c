// The options stand at the foot of the frame, and the subtitles above them, in reading order.
#include "page.h"

/// Shares of the frame: the margin at each side, at the foot and above a letterbox, and the most
/// height that one subtitle, or all the options, take before their type shrinks.
#define SIDE_MARGIN 0.06
#define FOOT_MARGIN 0.065
#define BAR_MARGIN 0.015
#define TALLEST_SUBTITLE 0.42
#define TALLEST_MENU 0.5

/// In sizes of the type: a line of about 45 Latin letters, and the gap between two subtitles.
#define USUAL_LINE 23
#define SUBTITLE_GAP 0.5

/// Each try at fitting makes the type this much smaller, down to one pixel.
#define SHRINKING 0.88

static double usual_size(ScrimOverlayView view) {
    const double LEGIBLE = 10;
    return fmax(fmin(0.048 * view.height, 0.05 * view.width), LEGIBLE);
}

static double widest_line(ScrimOverlayView view) {
    return (1 - 2 * SIDE_MARGIN) * fmax(view.width - 2 * view.bars.x, view.width / 3.0);
}

/// Pixels from the top or the foot. A line that lay across the edge of a bar would be hard to read,
/// so words ride up on the letterbox, unless it leaves too little of the picture for them.
static double foot_margin(ScrimOverlayView view) {
    double above_bar = fmin(view.bars.y, view.height / 4.0) + BAR_MARGIN * view.height;
    return fmax(FOOT_MARGIN * view.height, above_bar);
}

/// Buttons of one size, in reading order.
typedef struct Menu {
    int count, columns, rows;
    Block *labels;
    double size, left, top, width, height, pitch;
} Menu;

typedef struct Corner {
    double left, top;
} Corner;

static Corner corner_of(const Menu *menu, int index) {
    int row = index / menu->columns, column = index % menu->columns;
    double gap = menu->pitch - menu->height;
    return (Corner){menu->left + column * (menu->width + gap), menu->top + row * menu->pitch};
}

static void free_labels(Menu *menu) {
    for (int index = 0; index < menu->count; index++) {
        scrim_block_free(&menu->labels[index]);
    }
}

static void set_labels(const Page *page, double size, Menu *menu) {
    double padding = 0.9 * size,
           room = fmin(widest_line(page->view) / menu->columns, (USUAL_LINE + 2) * size);
    TypeStyle style = {size, fmax(room - 2 * padding, 1), false};
    menu->size = size;
    menu->width = fmin(10 * size, room);
    menu->height = 0;
    for (int index = 0; index < menu->count; index++) {
        Block *label = &menu->labels[index];
        scrim_block_free(label);
        *label = scrim_block_set(page->typesetter, page->question.options[index], style,
                                 page->question.source);
        menu->width = fmax(menu->width, ceil(label->width + 2 * padding));
        menu->height = fmax(menu->height, ceil(label->height + 0.5 * size));
    }
    menu->pitch = menu->height + ceil(0.3 * size);
}

static bool set_menu(const Page *page, Menu *menu, ScrimError *error) {
    // A tall column would cover the face of whoever asks.
    int count = page->question.option_count;
    int columns = count > 3 && page->view.width > page->view.height ? 2 : 1;
    *menu = (Menu){.count = count, .columns = columns, .rows = (count + columns - 1) / columns};
    if (!(menu->labels = scrim_allocate((size_t)menu->count, sizeof *menu->labels))) {
        return SCRIM_FAIL_MEMORY(error);
    }
    set_labels(page, 0.9 * usual_size(page->view), menu);
    while (menu->rows * menu->pitch > TALLEST_MENU * page->view.height && menu->size > 1) {
        set_labels(page, SHRINKING * menu->size, menu);
    }
    double gaps = (columns - 1) * (menu->pitch - menu->height);
    menu->left = round((page->view.width - columns * menu->width - gaps) / 2);
    menu->top = round(page->view.height - foot_margin(page->view)) - menu->rows * menu->pitch;
    return true;
}

static void free_menu(Menu *menu) {
    free_labels(menu);
    scrim_free(menu->labels);
}

static void trace_button(const Menu *menu, Corner corner, cairo_t *cairo) {
    double radius = 0.35 * menu->size, quarter = SCRIM_PI / 2;
    double left = corner.left + radius, right = corner.left + menu->width - radius;
    double top = corner.top, bottom = top + menu->height - radius;
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, right, top + radius, radius, -quarter, 0);
    cairo_arc(cairo, right, bottom, radius, 0, quarter);
    cairo_arc(cairo, left, bottom, radius, quarter, 2 * quarter);
    cairo_arc(cairo, left, top + radius, radius, 2 * quarter, 3 * quarter);
    cairo_close_path(cairo);
}

static void draw_menu(const Menu *menu, int highlight, cairo_t *cairo) {
    for (int index = 0; index < menu->count; index++) {
        Corner corner = corner_of(menu, index);
        bool is_lit = index + 1 == highlight;
        double paper = is_lit ? 0.96 : 0.04, ink = is_lit ? 0.04 : 1;
        trace_button(menu, corner, cairo);
        cairo_set_source_rgba(cairo, paper, paper, paper, is_lit ? 0.95 : 0.74);
        cairo_fill_preserve(cairo);
        cairo_set_source_rgba(cairo, 1, 1, 1, 0.4);
        cairo_set_line_width(cairo, 0.045 * menu->size);
        cairo_stroke(cairo);
        cairo_set_source_rgb(cairo, ink, ink, ink);
        const Block *label = &menu->labels[index];
        scrim_block_draw(label, cairo, corner.left + menu->width / 2,
                         corner.top + (menu->height - label->height) / 2, false);
    }
}

bool scrim_page_option_at(const Page *page, double x, double y, int *option, ScrimError *error) {
    Menu menu;
    *option = 0;
    if (!set_menu(page, &menu, error)) {
        return false;
    }
    for (int index = 0; index < menu.count; index++) {
        Corner corner = corner_of(&menu, index);
        if (x >= corner.left && x < corner.left + menu.width && y >= corner.top &&
            y < corner.top + menu.height) {
            *option = index + 1;
        }
    }
    free_menu(&menu);
    return true;
}

typedef struct Caption {
    Block speaker, text;
} Caption;

static double caption_height(const Caption *caption) {
    return caption->speaker.height + caption->text.height + SUBTITLE_GAP * caption->text.size;
}

static void free_caption(Caption *caption) {
    scrim_block_free(&caption->speaker);
    scrim_block_free(&caption->text);
}

static Caption set_caption(const Page *page, const ScrimSubtitle *subtitle, double size) {
    double widest = widest_line(page->view);
    TypeStyle style = {size, fmin(USUAL_LINE * size, widest), false};
    Caption caption = {
        .text = scrim_block_set(page->typesetter, subtitle->text, style, subtitle->source)};
    // Two lines are a subtitle's due. One that needs more has the whole width first.
    if (pango_layout_get_line_count(caption.text.layout) > 2 && style.width < widest) {
        style.width = widest;
        scrim_block_free(&caption.text);
        caption.text = scrim_block_set(page->typesetter, subtitle->text, style, subtitle->source);
    }
    if (subtitle->speaker) {
        TypeStyle small = {fmax(0.7 * size, fmin(size, 9)), widest, true};
        caption.speaker =
            scrim_block_set(page->typesetter, subtitle->speaker, small, subtitle->source);
    }
    return caption;
}

/// Gives the height that it takes.
static double draw_subtitle(const Page *page, const ScrimSubtitle *subtitle, double bottom,
                            double room, cairo_t *cairo) {
    Caption caption = set_caption(page, subtitle, usual_size(page->view));
    while (caption_height(&caption) > room && caption.text.size > 1) {
        // Its area goes with the square of its size.
        double size = caption.text.size * fmin(sqrt(room / caption_height(&caption)), SHRINKING);
        free_caption(&caption);
        caption = set_caption(page, subtitle, fmax(size, 1));
    }
    double centre = page->view.width / 2.0, height = caption_height(&caption);
    cairo_save(cairo);
    cairo_rectangle(cairo, 0, floor(bottom - height - caption.text.size), page->view.width,
                    ceil(height + 2 * caption.text.size));
    cairo_clip(cairo);
    // Faded as a whole, or its outline would show through its letters.
    cairo_push_group(cairo);
    if (subtitle->speaker) {
        cairo_set_source_rgb(cairo, 1, 0.85, 0.55);
        scrim_block_draw(&caption.speaker, cairo, centre, bottom - height, true);
    }
    cairo_set_source_rgb(cairo, 1, 1, 1);
    scrim_block_draw(&caption.text, cairo, centre, bottom - height + caption.speaker.height, true);
    cairo_pop_group_to_source(cairo);
    cairo_paint_with_alpha(cairo, subtitle->weight);
    cairo_restore(cairo);
    free_caption(&caption);
    return height;
}

bool scrim_page_draw(const Page *page, cairo_t *cairo, ScrimError *error) {
    Menu menu;
    if (!set_menu(page, &menu, error)) {
        return false;
    }
    draw_menu(&menu, page->view.highlight, cairo);
    double bottom = menu.top, free_height = bottom - foot_margin(page->view);
    free_menu(&menu);
    // In a tiny frame, covering the picture is better than type that nobody can read.
    double tallest = fmax(TALLEST_SUBTITLE * page->view.height, 60);
    for (int index = page->subtitles.count - 1; index >= 0; index--) {
        const ScrimSubtitle *subtitle = &page->subtitles.items[index];
        double room = fmax(fmin(tallest, free_height / page->subtitles.count), 1);
        double height = draw_subtitle(page, subtitle, bottom, room, cairo);
        // Those above slide out of its way as it fades in, and back as it fades out.
        double absence = 1 - fmin(2 * subtitle->weight, 1);
        bottom -= height * (1 - absence * absence);
    }
    return true;
}
