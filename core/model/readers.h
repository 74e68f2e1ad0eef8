/// Each reader fills an empty model from the file at its path.
#ifndef SCRIM_MODEL_READERS_H
#define SCRIM_MODEL_READERS_H

#include <scrim/model.h>

bool scrim_gltf_load(ScrimModel *model, ScrimReporter warnings, ScrimError *error);
bool scrim_bvh_load(ScrimModel *model, ScrimReporter warnings, ScrimError *error);

#endif
