#include "sheet.h"

#include <string.h>

enum { MARGIN = 8, CAPTION_GAP = 5, CAPTION_HEIGHT = 22 };
enum { GLYPH_COLUMNS = 5, GLYPH_ROWS = 7, DOT_SIZE = 2, GLYPH_ADVANCE = 12 };

static const ScrimVec4 PAPER = {0.09f, 0.09f, 0.1f, 1};
static const ScrimVec4 INK = {0.85f, 0.85f, 0.85f, 1}, FAINT_INK = {0.55f, 0.55f, 0.58f, 1};

/// Captions need so few letters that they are drawn here, a row of dots to a byte.
static const char LETTERS[] = "0123456789.s";
static const uint8_t GLYPHS[][GLYPH_ROWS] = {
    {14, 17, 17, 17, 17, 17, 14}, {4, 12, 4, 4, 4, 4, 14},  {14, 17, 1, 2, 4, 8, 31},
    {14, 17, 1, 6, 1, 17, 14},    {2, 6, 10, 18, 31, 2, 2}, {31, 16, 30, 1, 1, 17, 14},
    {14, 16, 16, 30, 17, 17, 14}, {31, 1, 2, 2, 4, 4, 4},   {14, 17, 17, 14, 17, 17, 14},
    {14, 17, 17, 15, 1, 1, 14},   {0, 0, 0, 0, 0, 0, 4},    {0, 0, 15, 16, 14, 1, 30},
};

static int count_columns(const Plan *plan) {
    return (int)ceil(sqrt(plan_picture_count(plan)));
}

/// The top left corner of a cell.
static int cell_left(const Plan *plan, int column) {
    return MARGIN + column * (plan->picture.width + MARGIN);
}

static int cell_top(const Plan *plan, int row) {
    return MARGIN + row * (plan->picture.height + CAPTION_HEIGHT + MARGIN);
}

bool sheet_prepare(ScrimPicture *sheet, const Plan *plan, ScrimError *error) {
    int columns = count_columns(plan), rows = (plan_picture_count(plan) + columns - 1) / columns;
    if (!scrim_picture_resize(sheet, cell_left(plan, columns), cell_top(plan, rows), error)) {
        scrim_error_prefix(error, "%s: on a sheet, --size is that of each frame, and ", plan->path);
        return false;
    }
    for (int index = 0; index < sheet->width * sheet->height; index++) {
        sheet->pixels[index] = PAPER;
    }
    return true;
}

/// Gives where the next letter would go. A text that would pass `right` is left out.
static int draw_text(ScrimPicture *sheet, int left, int right, int top, const char *text,
                     ScrimVec4 ink) {
    if (left + GLYPH_ADVANCE * (int)strlen(text) > right) {
        return right;
    }
    for (; *text; text++, left += GLYPH_ADVANCE) {
        const char *letter = strchr(LETTERS, *text);
        for (int y = 0; letter && y < GLYPH_ROWS * DOT_SIZE; y++) {
            int dots = GLYPHS[letter - LETTERS][y / DOT_SIZE];
            for (int x = 0; x < GLYPH_COLUMNS * DOT_SIZE; x++) {
                if (dots >> (GLYPH_COLUMNS - 1 - x / DOT_SIZE) & 1) {
                    sheet->pixels[(top + y) * sheet->width + left + x] = ink;
                }
            }
        }
    }
    return left;
}

void sheet_place(ScrimPicture *sheet, const Plan *plan, int index, const ScrimPicture *picture) {
    int left = cell_left(plan, index % count_columns(plan));
    int top = cell_top(plan, index / count_columns(plan));
    for (int y = 0; y < picture->height; y++) {
        memcpy(&sheet->pixels[(top + y) * sheet->width + left],
               &picture->pixels[y * picture->width],
               (size_t)picture->width * sizeof *picture->pixels);
    }
    char number[16], time[16];
    int frame = plan_frame(plan, index);
    snprintf(number, sizeof number, "%d", frame);
    snprintf(time, sizeof time, "  %.2fs", plan_seconds(plan, frame));
    int right = left + picture->width, caption_top = top + picture->height + CAPTION_GAP;
    left = draw_text(sheet, left, right, caption_top, number, INK);
    draw_text(sheet, left, right, caption_top, time, FAINT_INK);
}
