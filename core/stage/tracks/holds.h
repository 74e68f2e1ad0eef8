/// The clips `param_edit`, `pin` and `cloth_animation`.
#ifndef SCRIM_STAGE_TRACKS_HOLDS_H
#define SCRIM_STAGE_TRACKS_HOLDS_H

#include "animate.h"
#include "cloth_values.h"

typedef struct EditValues {
    ClothValues cloth;
    const ScrimData *tear;
} EditValues;

typedef struct PinValues {
    int strand, index;
    ScrimNamedVector point;
    double weight;
} PinValues;

/// It starts as an `animate`'s values do, and its cue has a CueAnimation, so both keep time alike.
typedef struct ClothAnimationValues {
    AnimateValues animate;
    bool collide;
} ClothAnimationValues;

typedef union HoldValues {
    EditValues edit;
    PinValues pin;
    ClothAnimationValues animation;
} HoldValues;

/// Of a `pin`.
typedef struct CueHold {
    ScrimClothPlace place;
    ScrimHandle point;
} CueHold;

/// Lays the `param_edit`s of a cloth, and of its actor, among the `set`s in its values.
void scrim_scene_edit_cloth(const struct Scene *scene, int object, ClothValues *values);

#endif
