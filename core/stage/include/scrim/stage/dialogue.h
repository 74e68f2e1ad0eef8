/// What a stage has to say and to sound. A host draws the one and mixes the other.
#ifndef SCRIM_STAGE_PUBLIC_DIALOGUE_H
#define SCRIM_STAGE_PUBLIC_DIALOGUE_H

#include <scrim/stage.h>

/// The text of a `subtitle` or a `say`: plain, valid UTF-8, which lasts as long as the stage.
typedef struct ScrimSubtitle {
    int order; ///< It is the same on each tick of one showing, and higher for a later one.
    const char *text;
    const char *speaker; ///< Or NULL.
    ScrimSource source;
    double weight;
} ScrimSubtitle;

typedef SCRIM_ARRAY(ScrimSubtitle) ScrimSubtitles;

/// Replaces what the list holds with those that apply at the playhead, in order.
bool scrim_stage_subtitles(const ScrimStage *stage, ScrimSubtitles *subtitles, ScrimError *error);

/// How long a viewer needs for a subtitle's text.
double scrim_reading_seconds(const char *text);

/// A sound as it plays in the course of one tick.
typedef struct ScrimVoice {
    int order; ///< As a subtitle's.
    const ScrimSound *sound;
    double from, to;   ///< Seconds into the sound, as the tick begins and as it ends.
    double start, end; ///< The part of the sound that its clip plays.
    double volume;     ///< As the tick begins, with its blend.
    bool is_opening;   ///< This is the tick nearest to its start.
    bool is_fading;    ///< Its blend is under way.
} ScrimVoice;

typedef SCRIM_ARRAY(ScrimVoice) ScrimVoices;

/// Hears any tick of a stage, wherever its playhead is. The stage must outlast it.
typedef struct ScrimListener ScrimListener;

ScrimListener *scrim_listener_create(ScrimStage *stage, ScrimError *error);
void scrim_listener_destroy(ScrimListener *listener);

/// Replaces what the list holds with the voices of a tick, in order. A paused one is left out. The
/// script runs ahead if it has yet to see that tick, and the playhead stays.
bool scrim_listener_hear(ScrimListener *listener, int tick, ScrimVoices *voices, ScrimError *error);

/// Whether a sound starts on or before this tick, or before the script fails on its way there.
bool scrim_stage_has_sound(ScrimStage *stage, int tick);

#endif
