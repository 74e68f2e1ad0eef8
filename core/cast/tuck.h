/// What scrim_garment_tuck needs of a garment.
#ifndef SCRIM_CAST_TUCK_H
#define SCRIM_CAST_TUCK_H

#include <scrim/cast.h>

/// For a mesh whose normals point away from the body. Gives NULL when memory runs out.
struct ScrimGarmentLayer *scrim_tuck_prepare(const ScrimMesh *mesh, int joint_count,
                                             ScrimArena *arena);

#endif
