/// The clips `wind` and `collider`.
#ifndef SCRIM_STAGE_TRACKS_FORCES_H
#define SCRIM_STAGE_TRACKS_FORCES_H

#include "shape_values.h"

/// Where a clip acts, and on what. It is all of a collider.
typedef struct ColliderValues {
    ShapeValues shape;
    const char *parent;
    ScrimDouble3 position, scale;
    ScrimQuat rotation;
    const ScrimData *affects;
} ColliderValues;

typedef enum WindType { WIND_DIRECTIONAL, WIND_RADIAL, WIND_VORTEX } WindType;

typedef struct WindValues {
    ColliderValues region; ///< It comes first, and so is also the ClipValues' `collider`.
    int type;              ///< A WindType.
    ScrimDouble3 direction;
    double speed, gusts, gust_period, turbulence, falloff;
    int seed;
} WindValues;

/// The triangles of a clip's shape. Each round of a loop takes over those of an earlier one.
typedef struct Form {
    const ScrimGeometry *geometry;
    const struct Skin *skin; ///< Or NULL.
    ScrimAffine *bones;      ///< Room for a skin's, while it grows.
    int number;              ///< Of the command that starts its first cue.
    int object_count;        ///< In the journal, when it was made.
} Form;

typedef struct CueForce {
    int shape;       ///< As in ShapeValues.
    Form *form;      ///< NULL unless the shape has triangles.
    uint64_t family; ///< Equal for those of one kind and one `affects` that start on one tick.
} CueForce;

#endif
