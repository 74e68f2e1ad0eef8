/// Baking a cutscene's light.
#ifndef SCRIM_HOST_BAKING_H
#define SCRIM_HOST_BAKING_H

#include <scrim/host.h>
#include <scrim/stage/baking.h>

/// As scrim_stage_bake. The playhead goes to the start, and then back to where it was.
bool scrim_cutscene_bake(ScrimCutscene *cutscene, const ScrimBakeOptions *options, const char *path,
                         ScrimError *error);

#endif
