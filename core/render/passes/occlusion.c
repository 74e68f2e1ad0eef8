#include "passes/passes.h"

const ScrimPass SCRIM_PASS_OCCLUSION = {.name = "occlusion"};
const ScrimPass SCRIM_SHOW_OCCLUSION = {.name = "occlusion"};
