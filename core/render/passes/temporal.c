#include "passes/passes.h"

const ScrimPass SCRIM_PASS_TEMPORAL = {.name = "temporal"};
