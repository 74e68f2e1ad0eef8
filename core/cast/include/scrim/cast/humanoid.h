/// Which node of a model is which bone of a person.
#ifndef SCRIM_CAST_HUMANOID_H
#define SCRIM_CAST_HUMANOID_H

#include <scrim/model.h>

/// VRM 1.0 names this many.
enum { SCRIM_HUMANOID_BONE_COUNT = 55 };

/// In snake case, such as "left_upper_arm". Ends with NULL.
extern const char *const SCRIM_HUMANOID_BONE_NAMES[SCRIM_HUMANOID_BONE_COUNT + 1];

typedef struct ScrimHumanoid {
    int nodes[SCRIM_HUMANOID_BONE_COUNT]; ///< In the order of the names; -1 where there is none.
} ScrimHumanoid;

/// From the file's own table if it has one, or else from its nodes' names.
ScrimHumanoid scrim_humanoid_map(const ScrimModel *model);

#endif
