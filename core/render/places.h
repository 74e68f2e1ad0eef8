/// Where items are, in a form that the camera has no part in.
///
/// A float cannot hold a point far from the world's origin finely. So a point is split into whole
/// metres and the rest, and a shader subtracts the eye's from each before it adds the two.
#ifndef SCRIM_RENDER_PLACES_H
#define SCRIM_RENDER_PLACES_H

#include "pool.h"

/// A point from which shaders measure, as in materials/mesh.glsl.
typedef struct ScrimEye {
    ScrimVec4 whole, fraction;
} ScrimEye;

ScrimEye scrim_eye_at(ScrimDouble3 point);

/// A zeroed one is empty.
typedef struct ScrimPlaces {
    ScrimPool pool; ///< Its buffer is the stream of instances.
    ScrimGpuBuffer eye;
    ScrimPool moves; ///< Blocks for motion vectors.
    int still_move;  ///< The one of all that stands still.
} ScrimPlaces;

/// Starts a round of the pool, and binds the camera's eye.
void scrim_places_begin(ScrimPlaces *places, ScrimGpu *gpu, ScrimDouble3 camera);
/// Gives the number of its instance.
int scrim_places_add(ScrimPlaces *places, ScrimGpu *gpu, const ScrimPlace *place);
/// With a NULL device, which is about to be destroyed, it frees host memory alone.
void scrim_places_free(ScrimPlaces *places, const ScrimGpu *gpu);

#endif
