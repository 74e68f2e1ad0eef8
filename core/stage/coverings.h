/// The surfaces that the solver keeps for colliders that are made of triangles.
#ifndef SCRIM_STAGE_COVERINGS_H
#define SCRIM_STAGE_COVERINGS_H

#include "solver.h"

/// It is made on first use. `owner` is an object, or is below zero for a clip's form.
Covering *scrim_covering_find(Solver *solver, int owner, const Skin *skin,
                              const ScrimGeometry *geometry, ScrimError *error);
/// Of the space that its points are in. A face is rigid there, and a skin bends.
ScrimPlace scrim_skin_place(Scene *scene, const Skin *skin);

#endif
