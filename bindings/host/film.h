/// What it takes to show a cutscene and to sound it.
#ifndef SCRIM_HOST_FILM_H
#define SCRIM_HOST_FILM_H

#include <scrim/render.h>
#include <scrim/stage/dialogue.h>

/// What one tick shows.
typedef struct Still {
    ScrimFrame frame;
    ScrimSubtitles subtitles;
    int tick;
    bool is_filled;
} Still;

typedef struct Film {
    /// The ticks on either side of the last picture. The next picture often needs one of them, and
    /// then the playhead need not go back for it.
    Still before, after;
    ScrimFrame between;
    ScrimSubtitles subtitles; ///< Of the last overlay.
    ScrimRenderStats stats;
    struct Overlay *overlay; ///< Each of these is made when it is first needed.
    struct Mixer *mixer;
} Film;

#endif
