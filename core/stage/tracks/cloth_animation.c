// The `cloth_animation` clip.
#include "clip_rules.h"

const ClipRules SCRIM_CLOTH_ANIMATION_RULES = {
    .kind = {"cloth_animation", "TODO", SCRIM_SPAN_PROPERTIES, false}};
