/// What a run of ticks shows. The next picture often needs some of the same ones, and then the
/// playhead need not go back for them.
#ifndef SCRIM_HOST_STILLS_H
#define SCRIM_HOST_STILLS_H

#include <scrim/frame/past.h>
#include <scrim/host.h>
#include <scrim/stage/dialogue.h>

typedef struct Still {
    ScrimFrame frame;
    ScrimSubtitles subtitles;
} Still;

/// A frame's past, and the ticks on either side of it.
enum { MOST_STILLS = SCRIM_PAST_MAX + 2 };

/// A zeroed one is empty.
typedef struct Stills {
    Still ring[MOST_STILLS];
    int first, count; ///< Ticks.
    ScrimFrame scratch;
} Stills;

void scrim_stills_free(Stills *stills);

/// Takes those of these ticks that it lacks, and leaves the playhead on the last. All but the first
/// have their cuts and teleports marked.
bool scrim_stills_cover(Stills *stills, ScrimCutscene *cutscene, int first, int last,
                        ScrimError *error);

static inline Still *scrim_stills_at(Stills *stills, int tick) {
    return &stills->ring[tick % MOST_STILLS];
}

#endif
