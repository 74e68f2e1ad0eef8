/// What it takes to show a cutscene and to sound it.
#ifndef SCRIM_HOST_FILM_H
#define SCRIM_HOST_FILM_H

#include "stills.h"

#include <scrim/stage/features.h>

typedef struct Film {
    Stills stills;
    ScrimFrame between;
    ScrimSubtitles subtitles; ///< Of the last overlay.
    ScrimRenderStats stats;
    struct Overlay *overlay; ///< Each of these is made when it is first needed.
    struct Mixer *mixer;
} Film;

// overlay/overlay.c

/// Lays the film's subtitles, and the question that is open on this tick, over a picture.
bool scrim_overlay_lay(ScrimCutscene *cutscene, int tick, const ScrimFrame *frame,
                       ScrimPicture *picture, ScrimError *error);
void scrim_overlay_destroy(struct Overlay *overlay);

// sound/mixer.c

void scrim_mixer_destroy(struct Mixer *mixer);

#endif
