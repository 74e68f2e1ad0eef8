/// Where the subtitles and the options go in a frame, and how they look.
#ifndef SCRIM_HOST_PAGE_H
#define SCRIM_HOST_PAGE_H

#include "type.h"

#include <scrim/host/overlay.h>
#include <scrim/stage/dialogue.h>
#include <scrim/stage/questions.h>

typedef struct Page {
    Typesetter *typesetter;
    ScrimOverlayView view;
    ScrimSubtitles subtitles;
    ScrimQuestion question; ///< With no options if none is open.
} Page;

bool scrim_page_draw(const Page *page, cairo_t *cairo, ScrimError *error);

/// From 1, or 0. It depends on the question and the view's size and bars alone.
bool scrim_page_option_at(const Page *page, double x, double y, int *option, ScrimError *error);

#endif
