/// A cloth and all that acts on it, as lines to draw. It shows the state, and so is the same after
/// a restore.
#ifndef SCRIM_CLOTH_SKETCH_H
#define SCRIM_CLOTH_SKETCH_H

#include <scrim/cloth.h>

/// In the order in which they are best drawn, each over the one before.
typedef enum ScrimStroke {
    SCRIM_STROKE_COLLIDER,
    SCRIM_STROKE_LINK,
    SCRIM_STROKE_BONE,
    SCRIM_STROKE_WIND,    ///< An arrow to where the air would go in a twentieth of a second.
    SCRIM_STROKE_CONTACT, ///< From a point that touches a collider, along the normal.
    SCRIM_STROKE_PIN,     ///< It has no length.
    SCRIM_STROKE_COUNT,
} ScrimStroke;

typedef struct ScrimPen {
    void (*draw)(void *context, ScrimDouble3 from, ScrimDouble3 to);
    void *context;
} ScrimPen;

/// Draws all its strokes of one sort.
void scrim_cloth_sketch(const ScrimCloth *cloth, ScrimStroke stroke, ScrimPen pen);

/// Draws one collider. Of a plane it draws the `reach` metres around the spot beneath `near`.
void scrim_cloth_sketch_collider(const ScrimClothCollider *collider, ScrimDouble3 near, float reach,
                                 ScrimPen pen);

/// Draws a wind's shape, and arrows along its flow that shorten as it falls off. It draws nothing
/// of a wind that is the same everywhere.
void scrim_wind_sketch(const ScrimWind *wind, ScrimPen pen);

#endif
