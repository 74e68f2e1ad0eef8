/// The steps of baking light probes, in their order. Each fills in more of `probes`.
#ifndef SCRIM_BAKE_PROBES_STEPS_H
#define SCRIM_BAKE_PROBES_STEPS_H

#include "baker.h"

#include <scrim/frame/probes.h>

/// Gives it its bounds and cells, and gives its probes, which have no walls yet, or NULL.
ScrimLightProbe *scrim_probes_place(const ScrimBaking *baking, ScrimLightProbes *probes,
                                    ScrimError *error);
/// Finds the probes' walls and sights, and the surfels. `placed` is what the last step gave.
bool scrim_probes_look(const ScrimBaking *baking, ScrimLightProbes *probes, ScrimLightProbe *placed,
                       ScrimError *error);
/// Finds the mixes of the set's instances.
bool scrim_probes_assign(const ScrimBaking *baking, ScrimLightProbes *probes, ScrimError *error);

/// Walls a probe in, so that it lights nothing behind what its rays have met. A ray that met
/// nothing has an infinite distance.
void scrim_probe_enclose(ScrimLightProbe *probe, const ScrimSurfaceHit *hits, int count);

void scrim_probes_write(const ScrimBake *bake, ScrimWriter *writer);
void scrim_probes_read(ScrimReader *reader, ScrimBake *bake);

#endif
