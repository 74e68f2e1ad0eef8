#include "passes/passes.h"

const ScrimPass SCRIM_PASS_BLOOM = {.name = "bloom"};
const ScrimPass SCRIM_SHOW_BLOOM = {.name = "bloom"};
