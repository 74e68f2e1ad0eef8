/// Solid shapes, and how far a point is from them.
#ifndef SCRIM_COLLISION_H
#define SCRIM_COLLISION_H

#include <scrim/base.h>

typedef enum ScrimShapeKind {
    SCRIM_SHAPE_SPHERE,
    SCRIM_SHAPE_CAPSULE,
    SCRIM_SHAPE_BOX,
    SCRIM_SHAPE_PLANE,
} ScrimShapeKind;

/// A solid in its own space. Each kind reads only its own fields.
typedef struct ScrimShape {
    ScrimShapeKind kind;
    float radius;       ///< Of a sphere, which is centred on the origin, or of a capsule.
    ScrimVec3 from, to; ///< The ends of a capsule's axis. They may coincide.
    ScrimVec3 size;     ///< The full extents of a box, which is centred on the origin.
    ScrimVec3 normal;   ///< A plane holds the origin, and is solid behind this unit vector.
} ScrimShape;

/// The shape of the same kind that stands for this one scaled along its axes. A radius takes the
/// largest of the three scales.
ScrimShape scrim_shape_scaled(ScrimShape shape, ScrimVec3 scale);

/// From a point in the shape's space to its surface; negative inside.
float scrim_shape_distance(const ScrimShape *shape, ScrimVec3 point);

#endif
