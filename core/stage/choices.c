#include "choices.h"

void scrim_choices_free(Choices *choices) {
    scrim_free(choices->questions.items);
}
