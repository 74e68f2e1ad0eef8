/// What a stage keeps of the viewer's choices.
#ifndef SCRIM_STAGE_CHOICES_H
#define SCRIM_STAGE_CHOICES_H

#include <scrim/stage/questions.h>

/// A question that the viewer answered before a reload.
typedef struct Recalled {
    ScrimQuestion question;
    bool is_used;
} Recalled;

typedef struct Choices {
    SCRIM_ARRAY(ScrimQuestion) questions;
    const ScrimChoice *given;
    int given_count;
    SCRIM_ARRAY(Recalled) recalled;
    bool has_viewer;
    int answered_count; ///< The questions that have an answer are always the first.
} Choices;

void scrim_choices_free(Choices *choices);

// recall.c

/// Gives a question that is being asked the viewer's old answer, if one fits.
void scrim_choices_recall(Choices *choices, ScrimQuestion *question);
/// Of the old answers whose questions lie past this tick, the one of this number; or NULL.
const ScrimQuestion *scrim_choices_ahead(const Choices *choices, int tick, int number);

/// Whether a viewer has yet to choose.
static inline bool scrim_choices_await(const Choices *choices) {
    return choices->answered_count < choices->questions.count;
}

#endif
