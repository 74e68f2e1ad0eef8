#include "passes/passes.h"

const ScrimPass SCRIM_PASS_SCATTER = {.name = "scatter"};
const ScrimPass SCRIM_SHOW_SCATTER = {.name = "scatter"};
