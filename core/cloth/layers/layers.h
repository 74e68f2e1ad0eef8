/// Keeps the layers of a group apart. docs/solver.md gives the method.
///
/// Each function that takes a part's index writes to that part alone. So it may run for all parts
/// at once, provided that they have all finished the function before it.
#ifndef SCRIM_CLOTH_LAYERS_H
#define SCRIM_CLOTH_LAYERS_H

#include "state.h"

/// Checks the layerings, and makes room for them.
bool scrim_layers_admit(const ScrimClothGroup *group, int *failed, ScrimError *error);
void scrim_layers_destroy(Layer *layer);
/// Forgets where its points lay on other layers.
void scrim_layers_forget(ScrimCloth *cloth);
/// Takes the cells at its tears out of its triangles, if it has any yet.
void scrim_layers_follow_tears(ScrimCloth *cloth);

// Once a tick, in this order, when the kernels have prepared it.
/// Says whether any layers could meet. If not, none of the rest need be called.
bool scrim_layers_begin(const ScrimClothGroup *group, int substep_count);
void scrim_layers_survey(const ScrimClothGroup *group, int part);
void scrim_layers_index(const ScrimClothGroup *group, int part);
void scrim_layers_pair(const ScrimClothGroup *group, int part);

// In each substep.
/// Works out how hard the part's points and the other layers press on each other.
void scrim_layers_press(const ScrimClothGroup *group, int part);
/// Adds that to the pressure on the part's points, after its links and before its sweep.
void scrim_layers_load(const ScrimClothGroup *group, int part);
/// Notes where the sweep has left them.
void scrim_layers_follow(const ScrimClothGroup *group, int part);

#endif
