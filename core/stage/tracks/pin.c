// The `pin` clip.
#include "clip_rules.h"

const ClipRules SCRIM_PIN_RULES = {.kind = {"pin", "TODO", SCRIM_SPAN_PROPERTIES, false}};
