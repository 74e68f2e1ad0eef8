/// What is written over a cutscene's picture: its subtitles, and the open question.
/// scrim_cutscene_render lays it on by itself. A window or a game that scales its picture can turn
/// `subtitles` off there, and take the overlay from here at its own size.
#ifndef SCRIM_HOST_OVERLAY_H
#define SCRIM_HOST_OVERLAY_H

#include <scrim/host.h>

typedef struct ScrimOverlayView {
    int width, height;
    int highlight;  ///< The option under the pointer, from 1; or 0.
    ScrimVec2 bars; ///< The letterbox's, from scrim_post_bars. Words stay between them.
} ScrimOverlayView;

/// It lasts until the next overlay or picture of its cutscene.
typedef struct ScrimOverlay {
    /// 0xAARRGGBB in sRGB, premultiplied, in rows of the view's width from the top. NULL if there
    /// is nothing to show.
    const uint32_t *pixels;
    uint64_t digest; ///< While this stays the same, so do the pixels.
} ScrimOverlay;

/// The overlay at the playhead.
bool scrim_cutscene_overlay(ScrimCutscene *cutscene, ScrimOverlayView view, ScrimOverlay *overlay,
                            ScrimError *error);

/// Finds which option of the question at the playhead lies under a point of the view, in pixels
/// from its top left. `option` gets its number from 1, or 0 if there is none.
bool scrim_cutscene_option_at(ScrimCutscene *cutscene, ScrimOverlayView view, double x, double y,
                              int *option, ScrimError *error);

#endif
