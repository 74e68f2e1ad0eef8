/// Light volumes, as boxes in the picture and in depth. Unlike a ball or a cone drawn in the world,
/// such a box needs no special case when the camera is inside it, or when it has no end.
#ifndef SCRIM_RENDER_VOLUMES_BOUNDS_H
#define SCRIM_RENDER_VOLUMES_BOUNDS_H

#include "view.h"

/// Around all that a point or a spot lights. X and y run from -1 to 1 over the picture, and z is
/// metres in front of the camera. It is empty if the camera sees none of that.
ScrimBounds scrim_volume_of_lamp(const ScrimLight *lamp, const ScrimCamera *camera,
                                 const ScrimFrustum *frustum);

#endif
