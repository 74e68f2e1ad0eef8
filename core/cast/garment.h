/// What the pattern of any garment is cut with: a cloth's points, and pins that hold to the skin.
#ifndef SCRIM_CAST_GARMENT_H
#define SCRIM_CAST_GARMENT_H

#include "surface.h"

enum { PIN_NODES = 8, MAX_SEAM_PINS = 64 };

/// A point that is skinned like a vertex.
typedef struct ScrimGarmentPin {
    int count;
    int nodes[PIN_NODES];
    float weights[PIN_NODES];
    ScrimAffine binds[PIN_NODES]; ///< From the cloth's own space to each node's, at rest.
    ScrimVec3 point, outward;     ///< At rest. A bump of the skin lifts it along `outward`.
    float standoff;               ///< How far, from 0 to 1, it is moved out of the padding.
} Pin;

/// A garment in the making. Its own space is the surface's.
typedef struct Pattern {
    ScrimGarment *garment;
    ScrimVec3 *points; ///< The garment's, strand after strand.
    Pin *pins;
} Pattern;

/// Makes room for strands of equal length, which `bone` carries.
bool scrim_pattern_begin(const Surface *surface, int bone, int strand_count, int point_count,
                         ScrimArena *arena, Pattern *pattern, ScrimError *error);

/// A pin that moves as the skin does at this place. After a miss it moves with the node `carrier`.
Pin scrim_pin_make(const Surface *surface, SurfaceHit place, ScrimVec3 outward, int carrier);

/// The same with the mean motion of several places. The caller gives it its point.
Pin scrim_pin_among(const Surface *surface, const SurfaceHit *places, int count, int carrier);

/// From the surface's space at rest to the model's, in a finished pose.
ScrimAffine scrim_pin_move(const Pin *pin, const ScrimPose *pose);

/// Gives the garment the bumps that can rise under its pins: points on the skin of the shoulders.
bool scrim_pattern_add_bumps(const Pattern *pattern, const Surface *surface, ScrimArena *arena,
                             ScrimError *error);

/// Gives the garment its padding: the body's capsules that lie under a seam at the shoulders.
bool scrim_pattern_add_padding(const Pattern *pattern, const Surface *surface,
                               const ScrimBody *body, ScrimArena *arena, ScrimError *error);

/// Starts each strand where its pin lies at rest, over the bumps and the padding. The pins, up to
/// MAX_SEAM_PINS, then stay evenly spaced along their seam.
void scrim_pattern_sew(const Pattern *pattern, const Surface *surface);

#endif
