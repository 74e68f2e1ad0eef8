/// The sound that goes with a plan's frames, as a WAV of 24 bits.
#ifndef SCRIM_CLI_SOUNDTRACK_H
#define SCRIM_CLI_SOUNDTRACK_H

#include "plan.h"

/// Gives it in a temporary file, ready to read; or NULL in `file` if nothing sounds by their end.
bool soundtrack_prepare(ScrimCutscene *cutscene, const Plan *plan, FILE **file, ScrimError *error);

/// Writes it to the plan's path, atomically.
bool soundtrack_save(ScrimCutscene *cutscene, const Plan *plan, ScrimError *error);

#endif
