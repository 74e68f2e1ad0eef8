/// What a stage keeps of the viewer's choices.
#ifndef SCRIM_STAGE_CHOICES_H
#define SCRIM_STAGE_CHOICES_H

#include <scrim/stage/questions.h>

typedef struct Choices {
    SCRIM_ARRAY(ScrimQuestion) questions;
    const ScrimChoice *given;
    int given_count;
    bool has_viewer;
    int answered_count; ///< The questions that have an answer are always the first.
} Choices;

void scrim_choices_free(Choices *choices);

/// Whether a viewer has yet to choose.
static inline bool scrim_choices_await(const Choices *choices) {
    return choices->answered_count < choices->questions.count;
}

#endif
