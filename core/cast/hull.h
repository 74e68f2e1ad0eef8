/// A closed mesh of a few hundred triangles, shrunk onto a part of the body. Whatever layers, holes
/// and fine detail the model has there, cloth meets one smooth skin.
#ifndef SCRIM_CAST_HULL_H
#define SCRIM_CAST_HULL_H

#include "surface.h"

/// Gives the body its `torso` and its `face`. One that has no skin there stays NULL.
bool scrim_body_add_hulls(ScrimBody *body, const Surface *surface, ScrimArena *arena,
                          ScrimError *error);

#endif
