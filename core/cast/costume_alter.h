/// Alters the meshes and the loose joints of a garment from a file, to go round its wearer.
#ifndef SCRIM_CAST_COSTUME_ALTER_H
#define SCRIM_CAST_COSTUME_ALTER_H

#include <scrim/cast/costume.h>

/// The costume lies on the standing wearer already. It stays as it is if no more than the share
/// `tolerance` of the skin that it covers shows through, or if the wearer is no humanoid.
bool scrim_costume_alter(ScrimCostume *costume, const ScrimModel *wearer,
                         const ScrimHumanoid *humanoid, float tolerance, ScrimArena *arena,
                         ScrimError *error);

#endif
