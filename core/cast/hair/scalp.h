/// A map of the head, on which hair is laid out in the same way for every shape of skull.
///
/// The skull is squeezed to a ball, and the map is that ball as seen from above. A spot's distance
/// from the map's middle is its angle from the top of the head, in degrees: the eyes are at 90. Its
/// x runs to the body's left, and its y to the front.
#ifndef SCRIM_CAST_HAIR_SCALP_H
#define SCRIM_CAST_HAIR_SCALP_H

#include "../surface.h"
#include "relief.h"

typedef struct Scalp {
    ScrimVec3 centre;    ///< In the middle of the skull, level with the eyes.
    ScrimVec3 half_size; ///< From there to its side, its top and its back.
    float unit;          ///< The mean of those: 10 cm for an adult. Hair is measured in it.
    Relief skin;         ///< The head's outside, with whatever hair or hat the model has.
    Relief shell;        ///< The same, smoothed over the ears and the hollows.
} Scalp;

/// An error says that the model has no head.
const Scalp *scrim_scalp_map(const Surface *surface, ScrimArena *arena, ScrimError *error);

/// The spot that is `bearing` degrees to the left of the face, and `descent` down from the top.
ScrimVec2 scrim_spot(float bearing, float descent);
/// Between a spot and its unit vector on the ball.
ScrimVec3 scrim_spot_direction(ScrimVec2 spot);
ScrimVec2 scrim_spot_toward(ScrimVec3 direction);

/// Where hair begins at this bearing: over the brow, round the ear, and along the nape.
ScrimVec2 scrim_hairline(float bearing);

/// The point that is `lift` units over the skin when `smoothing` is 0, and over the shell at 1.
ScrimVec3 scrim_scalp_point(const Scalp *scalp, ScrimVec2 spot, float smoothing, float lift);
/// The shell's normal.
ScrimVec3 scrim_scalp_outward(const Scalp *scalp, ScrimVec2 spot);

#endif
