/// What looks and reaches share.
#ifndef SCRIM_ANIMATION_BEND_H
#define SCRIM_ANIMATION_BEND_H

#include <scrim/animation/acting.h>

/// Where a node is at rest, in the model's space. Node -1 is the model's root.
ScrimAffine scrim_node_rest(const ScrimModel *model, int node);

/// The turn in the model's space that takes a node from its rest to where the bend has it.
ScrimQuat scrim_bend_turned(const ScrimBend *bend, const ScrimPose *pose, int node);

/// Adds a node to the bend, turned about its own origin by a turn in the model's space. Nodes above
/// it must be added first.
void scrim_bend_turn(ScrimBend *bend, const ScrimPose *pose, int node, ScrimQuat turn);

#endif
