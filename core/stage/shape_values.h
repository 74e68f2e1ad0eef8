/// A shape, as an author gives it.
#ifndef SCRIM_STAGE_SHAPE_VALUES_H
#define SCRIM_STAGE_SHAPE_VALUES_H

#include "rows.h"

/// Shapes that only cloth meets.
enum { SHAPE_SKIN = SCRIM_SHAPE_MESH + 1, SHAPE_FACE };

typedef struct ShapeValues {
    int shape; ///< A ScrimShapeKind, one of those, or -1.
    double radius;
    ScrimDouble3 from, to, size, normal;
    const char *actor;
    const ScrimData *bones, *points, *triangles;
    const char *model;
    const ScrimGeometry *geometry; ///< No field: scrim_shape_load makes it from those three.
} ShapeValues;

#endif
