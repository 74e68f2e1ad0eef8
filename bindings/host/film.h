/// What it takes to show a cutscene and to sound it.
#ifndef SCRIM_HOST_FILM_H
#define SCRIM_HOST_FILM_H

#include <scrim/host.h>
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

// overlay/overlay.c

/// Lays the film's subtitles, and the question that is open on this tick, over a picture.
bool scrim_overlay_lay(ScrimCutscene *cutscene, int tick, ScrimPicture *picture, ScrimError *error);
void scrim_overlay_destroy(struct Overlay *overlay);

// sound/mixer.c

void scrim_mixer_destroy(struct Mixer *mixer);

#endif
