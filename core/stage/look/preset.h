/// The properties of a lighting preset.
#ifndef SCRIM_STAGE_LOOK_PRESET_H
#define SCRIM_STAGE_LOOK_PRESET_H

#include "rows.h"

typedef struct PresetLight {
    ScrimDouble3 color, direction;
    double intensity;
} PresetLight;

typedef struct PresetValues {
    const char *name;
    PresetLight key, rim;
} PresetValues;

extern const ScrimProperty SCRIM_PRESET_PROPERTIES[];

#endif
