// The `cloth_pose` clip.
#include "clip_rules.h"

const ClipRules SCRIM_CLOTH_POSE_RULES = {
    .kind = {"cloth_pose", "TODO", SCRIM_SPAN_PROPERTIES, false}};
