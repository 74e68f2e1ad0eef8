/// What one picture of the window hands to the next.
#ifndef SCRIM_RENDER_HISTORY_H
#define SCRIM_RENDER_HISTORY_H

#include "blocks.h"

/// A zeroed one is empty.
typedef struct ScrimHistory {
    ScrimGpuBuffer block;
} ScrimHistory;

#endif
