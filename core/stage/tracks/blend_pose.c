// The `blend_pose` clip.
#include "clip_rules.h"

const ClipRules SCRIM_BLEND_POSE_RULES = {
    .kind = {"blend_pose", "TODO", SCRIM_SPAN_PROPERTIES, false}};
