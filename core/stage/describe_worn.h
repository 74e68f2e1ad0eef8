/// What garments do to the draws of other things.
#ifndef SCRIM_STAGE_DESCRIBE_WORN_H
#define SCRIM_STAGE_DESCRIBE_WORN_H

#include "scene.h"

/// Takes out what worn hair replaces, and tucks each layer under those above it. The frame has all
/// of its draws.
void scrim_describe_worn(Scene *scene, ScrimFrame *frame);

#endif
