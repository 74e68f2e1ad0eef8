/// What gives off particles: emitters, and the noses and chins of actors who sweat.
#ifndef SCRIM_STAGE_LOOK_SOURCES_H
#define SCRIM_STAGE_LOOK_SOURCES_H

#include "scene.h"

typedef struct Source {
    int object;
    uint64_t seed;
    double longest_life;
    int lighting;
    const ScrimHeadSurvey *head; ///< NULL for an emitter.
    const ScrimHeadAnchor *anchor;
    int first_tick; ///< That is looked at.
    int burst;      ///< On the last tick that was.
    double owed;    ///< The share of a particle that its rate had then left unborn.
    int placed_tick;
    ScrimPlace place; ///< On that tick.
} Source;

typedef SCRIM_ARRAY(Source) Sources;

/// Those that are shown at the playhead.
bool scrim_sources_list(ScrimStage *stage, const ScrimFrame *frame, Sources *sources,
                        ScrimError *error);
/// What it gives off on the scene's tick. Only `gravity` may be unset.
EmitterValues scrim_source_values(const Source *source, Scene *scene);
ScrimPlace scrim_source_place(Source *source, Scene *scene);

#endif
