#include "passes/passes.h"

const ScrimPass SCRIM_SHOW_SKIN_MASKS = {.name = "skin_masks"};
