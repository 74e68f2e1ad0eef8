// The clips `subtitle`, `sound` and `say`.
#include "clip_rules.h"

const ClipRules SCRIM_SUBTITLE_RULES = {.kind = {"subtitle", "TODO", SCRIM_SPAN_PROPERTIES, false}};

const ClipRules SCRIM_SOUND_RULES = {.kind = {"sound", "TODO", SCRIM_SPAN_PROPERTIES, false}};

const ClipRules SCRIM_SAY_RULES = {.kind = {"say", "TODO", SCRIM_SPAN_PROPERTIES, false}};
