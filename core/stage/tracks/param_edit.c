// The `param_edit` clip.
#include "clip_rules.h"

const ClipRules SCRIM_PARAM_EDIT_RULES = {
    .kind = {"param_edit", "TODO", SCRIM_SPAN_PROPERTIES, false}};
