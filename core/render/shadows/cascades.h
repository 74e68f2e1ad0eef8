/// The sun's shadow maps: squares across the sunlight, one inside the next, centred on what the
/// camera looks at. Their texels are fixed in the world, so a shadow's edge holds still while the
/// camera moves.
///
/// Shadow space is in metres from that centre, with X and Y across the sunlight and Z along it.
#ifndef SCRIM_RENDER_CASCADES_H
#define SCRIM_RENDER_CASCADES_H

#include "view.h"

enum { SCRIM_CASCADE_COUNT = 3 };

typedef struct ScrimCascade {
    float reach;             ///< How far from the centre it is used.
    float half_side;         ///< How far its map goes. It is larger, and changes only in steps.
    ScrimVec2 middle;        ///< Of its map: the corner of a texel, near the centre.
    float blur;              ///< The filter's radius, in texels.
    float nearest, farthest; ///< The depths of what lies in it.
} ScrimCascade;

typedef struct ScrimCascades {
    ScrimBasis axes;
    ScrimVec3 centre; ///< From the camera.
    int side;         ///< Of each map, in texels.
    ScrimCascade each[SCRIM_CASCADE_COUNT];
} ScrimCascades;

ScrimCascades scrim_cascades_fit(const ScrimCamera *camera, const ScrimFrustum *frustum,
                                 ScrimVec3 sun_direction);

/// Gives a bit for each cascade in which the box may cast or take a shadow, and stretches their
/// depths to hold it.
unsigned scrim_cascades_include(ScrimCascades *cascades, ScrimBounds bounds);

/// A cascade's map holds `offset` plus `scale` times Z, from 0 to 1. Gives scale and offset.
ScrimVec2 scrim_cascade_depth_mapping(const ScrimCascade *cascade);

ScrimViewBlock scrim_cascades_view(const ScrimCascades *cascades, int index);

#endif
