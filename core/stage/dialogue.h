/// The clips `subtitle`, `sound` and `say`.
#ifndef SCRIM_STAGE_DIALOGUE_H
#define SCRIM_STAGE_DIALOGUE_H

#include "dialogue/mouth.h"
#include "rows.h"

typedef struct DialogueValues {
    const char *text, *speaker, *file;
    double volume, offset;
} DialogueValues;

/// Each pointer may be NULL.
typedef struct CueDialogue {
    const char *text, *speaker;
    const ScrimSound *sound;
    const ScrimSpeech *speech;
    const Mouth *mouth;
    double offset; ///< Seconds into the sound and the speech at which it starts.
    double length; ///< Seconds from there until they end, or its duration does.
} CueDialogue;

struct Cue;

static inline bool scrim_clip_is_dialogue(ScrimClipKind kind) {
    return kind == SCRIM_CLIP_SUBTITLE || kind == SCRIM_CLIP_SOUND || kind == SCRIM_CLIP_SAY;
}

/// A mouth's shape, and how much of it lies over the pose beneath.
typedef struct Utterance {
    Lips lips;
    float share;
} Utterance;

Utterance scrim_say_utterance(const struct Cue *cue, int tick, double weight);
/// Lays a `say` over a pose.
void scrim_say_pose(const struct Cue *cue, int tick, double weight, ScrimPose *pose);

#endif
