#include "passes/passes.h"

const ScrimPass SCRIM_SHOW_LIGHTS = {.name = "lights"};
