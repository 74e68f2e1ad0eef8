/// The clips `subtitle`, `sound` and `say`.
#ifndef SCRIM_STAGE_DIALOGUE_H
#define SCRIM_STAGE_DIALOGUE_H

#include "rows.h"

typedef struct DialogueValues {
    int unused;
} DialogueValues;

typedef struct CueDialogue {
    int unused;
} CueDialogue;

#endif
