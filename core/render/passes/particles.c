#include "passes/passes.h"

const ScrimPass SCRIM_PASS_PARTICLES = {.name = "particles"};
const ScrimPass SCRIM_SHOW_PARTICLES = {.name = "particles"};
