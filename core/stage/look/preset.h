/// Lighting presets: their properties, and what a stack of them does to a frame.
#ifndef SCRIM_STAGE_LOOK_PRESET_H
#define SCRIM_STAGE_LOOK_PRESET_H

#include "look/light.h"
#include "look/post.h"

enum { PRESET_EXTRAS = 2 };

typedef enum PresetSpace { SPACE_WORLD, SPACE_ACTOR, SPACE_SHOT } PresetSpace;

typedef struct PresetLight {
    ScrimDouble3 color, direction;
    double intensity;
    int space; ///< A PresetSpace.
} PresetLight;

typedef struct ExtraValues {
    LightValues light; ///< Its `type` counts from a point light.
    ScrimDouble3 position;
    int space; ///< A PresetSpace.
} ExtraValues;

typedef struct ProbeValues {
    ScrimNamedVector color;
    ScrimDouble3 sky, ground, intensity;
} ProbeValues;

typedef struct PresetValues {
    const char *name;
    PresetLight key, rim;
    ExtraValues extra[PRESET_EXTRAS];
    int extra_count;
    ProbeValues ambient, reflection;
    PostValues post;
} PresetValues;

extern const ScrimProperty SCRIM_PRESET_PROPERTIES[];

/// Loads the files that a lighting cue's settings name, so that a bad one is told with its line.
bool scrim_preset_load(ScrimStage *stage, ScrimSettings settings, ScrimError *error);

/// Gives a frame that has its camera and its set's lights an entry for each actor, the presets'
/// extra lights, and its post effects. `sun` is what a key starts from.
bool scrim_describe_presets(ScrimStage *stage, PresetLight sun, ScrimFrame *frame,
                            ScrimError *error);

#endif
