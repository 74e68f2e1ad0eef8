/// The meshes of a necklace. Each function gives false when memory runs out.
#ifndef SCRIM_CAST_HAIR_JEWELLERY_H
#define SCRIM_CAST_HAIR_JEWELLERY_H

#include "../cloth_mesh.h"
#include "path.h"

/// Links of about this length along a path. They ride on a strand that divides the path evenly;
/// or, for a `bridge`, on the strand's two ends, which the path joins.
bool scrim_mesher_add_chain(ClothMesher *metal, const Path *path, const Strand *strand,
                            bool is_bridge, float pitch);

/// A drop-shaped gem in a frame, which fills a strand of two points, and faces `outward`.
bool scrim_mesher_add_pendant(ClothMesher *metal, ClothMesher *gem, const Strand *strand,
                              ScrimVec3 outward);

#endif
