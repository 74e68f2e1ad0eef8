// The `collider` clip.
#include "clip_rules.h"

const ClipRules SCRIM_COLLIDER_RULES = {.kind = {"collider", "TODO", SCRIM_SPAN_PROPERTIES, false}};
