// Keeping the overlay's pixels, and laying them over a picture.
#include "cutscene.h"
#include "page.h"

#include <string.h>

typedef struct Overlay {
    Typesetter typesetter;
    SCRIM_ARRAY(uint32_t) pixels;
    uint64_t digest; ///< Of the page that they show, or 0.
} Overlay;

void scrim_overlay_destroy(Overlay *overlay) {
    if (overlay) {
        scrim_typesetter_close(&overlay->typesetter);
        scrim_free(overlay->pixels.items);
        scrim_free(overlay);
    }
}

static bool is_blank(const Page *page) {
    return page->subtitles.count == 0 && page->question.option_count == 0;
}

/// Fonts are not looked for until a page has something on it.
static bool make_page(ScrimCutscene *cutscene, ScrimOverlayView view, int tick,
                      ScrimSubtitles subtitles, Page *page, ScrimError *error) {
    if (view.width < 1 || view.height < 1 || view.width > SCRIM_PICTURE_MAX_SIDE ||
        view.height > SCRIM_PICTURE_MAX_SIDE) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "an overlay cannot be %dx%d: each side must be from 1 to %d pixels",
                          view.width, view.height, SCRIM_PICTURE_MAX_SIDE);
    }
    *page = (Page){.view = view, .subtitles = subtitles};
    int question = scrim_stage_open_question(cutscene->stage, tick);
    if (question >= 0) {
        page->question = scrim_stage_question(cutscene->stage, question);
    }
    Overlay **overlay = &cutscene->film.overlay;
    if (!is_blank(page) && !*overlay) {
        if (!(*overlay = scrim_allocate(1, sizeof **overlay))) {
            return SCRIM_FAIL_MEMORY(error);
        }
        scrim_typesetter_open(&(*overlay)->typesetter, scrim_assets_warnings(cutscene->assets));
    }
    page->typesetter = *overlay ? &(*overlay)->typesetter : NULL;
    return true;
}

static uint64_t digest_page(const Page *page) {
    uint64_t digest = scrim_hash_bytes(0, &page->view, sizeof page->view);
    for (int index = 0; index < page->subtitles.count; index++) {
        const ScrimSubtitle *subtitle = &page->subtitles.items[index];
        digest = scrim_hash_text(digest, subtitle->text);
        digest = scrim_hash_text(digest, subtitle->speaker ? subtitle->speaker : "");
        digest = scrim_hash_bytes(digest, &subtitle->weight, sizeof subtitle->weight);
    }
    for (int index = 0; index < page->question.option_count; index++) {
        digest = scrim_hash_text(digest, page->question.options[index]);
    }
    return digest | 1;
}

static bool paint(Overlay *overlay, const Page *page, ScrimError *error) {
    int width = page->view.width, height = page->view.height;
    if (!SCRIM_RESERVE(overlay->pixels, width * height)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    memset(overlay->pixels.items, 0, (size_t)width * (size_t)height * sizeof(uint32_t));
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (uint8_t *)overlay->pixels.items, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
    cairo_t *cairo = cairo_create(surface);
    bool is_drawn = scrim_page_draw(page, cairo, error) &&
                    (cairo_status(cairo) == CAIRO_STATUS_SUCCESS ||
                     SCRIM_FAIL(error, SCRIM_ERROR_GRAPHICS, "cannot draw the subtitles: %s",
                                cairo_status_to_string(cairo_status(cairo))));
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return is_drawn;
}

static bool show(ScrimCutscene *cutscene, ScrimOverlayView view, int tick, ScrimOverlay *shown,
                 ScrimError *error) {
    Page page;
    *shown = (ScrimOverlay){0};
    if (!make_page(cutscene, view, tick, cutscene->film.subtitles, &page, error)) {
        return false;
    }
    if (is_blank(&page)) {
        return true;
    }
    Overlay *overlay = cutscene->film.overlay;
    uint64_t digest = digest_page(&page);
    if (digest != overlay->digest) {
        overlay->digest = paint(overlay, &page, error) ? digest : 0;
    }
    *shown = (ScrimOverlay){overlay->pixels.items, digest};
    return overlay->digest == digest;
}

bool scrim_cutscene_overlay(ScrimCutscene *cutscene, ScrimOverlayView view, ScrimOverlay *overlay,
                            ScrimError *error) {
    return scrim_stage_subtitles(cutscene->stage, &cutscene->film.subtitles, error) &&
           show(cutscene, view, scrim_stage_tick(cutscene->stage), overlay, error);
}

bool scrim_cutscene_option_at(ScrimCutscene *cutscene, ScrimOverlayView view, double x, double y,
                              int *option, ScrimError *error) {
    Page page;
    return make_page(cutscene, view, scrim_stage_tick(cutscene->stage), (ScrimSubtitles){0}, &page,
                     error) &&
           scrim_page_option_at(&page, x, y, option, error);
}

static float channel(uint32_t pixel, int shift) {
    return (float)(pixel >> shift & UINT8_MAX) / UINT8_MAX;
}

bool scrim_overlay_lay(ScrimCutscene *cutscene, int tick, const ScrimFrame *frame,
                       ScrimPicture *picture, ScrimError *error) {
    ScrimOverlay shown;
    ScrimOverlayView view = {.width = picture->width,
                             .height = picture->height,
                             .bars =
                                 scrim_post_bars(&frame->post, picture->width, picture->height)};
    if (!show(cutscene, view, tick, &shown, error)) {
        return false;
    }
    for (int index = 0; shown.pixels && index < picture->width * picture->height; index++) {
        uint32_t over = shown.pixels[index];
        if (over) {
            ScrimVec4 *pixel = &picture->pixels[index];
            float through = 1 - channel(over, 24);
            *pixel = (ScrimVec4){
                channel(over, 16) + through * pixel->x, channel(over, 8) + through * pixel->y,
                channel(over, 0) + through * pixel->z, channel(over, 24) + through * pixel->w};
        }
    }
    return true;
}
