/// What the pre-pass needs to say how far each pixel has moved since the earlier frame.
#ifndef SCRIM_RENDER_MOTION_VECTORS_H
#define SCRIM_RENDER_MOTION_VECTORS_H

#include "passes/passes.h"

/// Uploads how the scene's items have moved.
void scrim_vectors_prepare(ScrimGraph *graph);
/// For one of them, or past the last for the background.
void scrim_vectors_bind(ScrimGraph *graph, int index);

/// A mesh's, with the earlier position as its last attribute.
const ScrimGpuLayout *scrim_vectors_layout(ScrimHistory *history);
/// Whether an item is just where it was, and has no pose.
bool scrim_vectors_is_still(const ScrimGraph *graph, const ScrimItem *item);

#endif
