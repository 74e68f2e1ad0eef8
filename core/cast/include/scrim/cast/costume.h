/// A garment from a file: a skinned model whose skeleton is matched to its wearer's.
#ifndef SCRIM_CAST_COSTUME_H
#define SCRIM_CAST_COSTUME_H

#include <scrim/cast/rig.h>

typedef struct ScrimCostume {
    /// The file's model, resting on the wearer as scrim_pose_stand has that. It owns nothing.
    ScrimModel model;
    const int *leaders;         ///< For each of its nodes, the wearer's that moves it, or -1.
    const bool *is_matched;     ///< For each: whether it is that node's own counterpart.
    const ScrimAffine *offsets; ///< For each: its place in its leader's space.
} ScrimCostume;

/// Matches bones by their humanoid roles, and then by name, and lets the garment out wherever the
/// wearer's skin would show through. Both models must outlast the costume.
const ScrimCostume *scrim_costume_fit(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                      const ScrimModel *wearer,
                                      const ScrimHumanoid *wearer_humanoid, ScrimArena *arena,
                                      ScrimError *error);

/// Finishes a pose of the costume's model, from a finished pose of its wearer.
void scrim_costume_pose(const ScrimCostume *costume, const ScrimPose *wearer, ScrimPose *pose);

/// Finds the chains of joints that the wearer lacks. Those that triangles join side by side get
/// links, and are put in order for them. There may be none.
bool scrim_costume_find_chains(const ScrimCostume *costume, const ScrimHumanoid *humanoid,
                               ScrimArena *arena, ScrimChainOptions *options, ScrimError *error);

#endif
