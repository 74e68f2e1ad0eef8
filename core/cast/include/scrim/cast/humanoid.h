/// Which node of a model is which bone of a person.
#ifndef SCRIM_CAST_HUMANOID_H
#define SCRIM_CAST_HUMANOID_H

#include <scrim/model.h>

/// VRM 1.0 names this many.
enum { SCRIM_HUMANOID_BONE_COUNT = 55 };

/// Indices of the names. The bones of one side are listed for the left; see scrim_bone_on_side.
typedef enum ScrimBone {
    SCRIM_BONE_HIPS,
    SCRIM_BONE_SPINE,
    SCRIM_BONE_CHEST,
    SCRIM_BONE_UPPER_CHEST,
    SCRIM_BONE_NECK,
    SCRIM_BONE_HEAD,
    SCRIM_BONE_JAW,
    SCRIM_BONE_EYE,
    SCRIM_BONE_UPPER_LEG,
    SCRIM_BONE_LOWER_LEG,
    SCRIM_BONE_FOOT,
    SCRIM_BONE_TOES,
    SCRIM_BONE_SHOULDER,
    SCRIM_BONE_UPPER_ARM,
    SCRIM_BONE_LOWER_ARM,
    SCRIM_BONE_HAND,
    SCRIM_BONE_FINGERS, ///< Three bones for each of five, from the thumb, and from the palm.
    SCRIM_BONE_FIRST_RIGHT = SCRIM_BONE_FINGERS + 15,
} ScrimBone;

typedef enum ScrimSide { SCRIM_SIDE_LEFT, SCRIM_SIDE_RIGHT, SCRIM_SIDE_NONE } ScrimSide;

/// The index of a bone on that side. A bone in the middle of the body has only one.
static inline int scrim_bone_on_side(int bone, ScrimSide side) {
    bool moves = side == SCRIM_SIDE_RIGHT && bone >= SCRIM_BONE_EYE;
    return moves ? bone + SCRIM_BONE_FIRST_RIGHT - SCRIM_BONE_EYE : bone;
}

/// In snake case, such as "left_upper_arm". Ends with NULL.
extern const char *const SCRIM_HUMANOID_BONE_NAMES[SCRIM_HUMANOID_BONE_COUNT + 1];

typedef struct ScrimHumanoid {
    int nodes[SCRIM_HUMANOID_BONE_COUNT]; ///< In the order of the names; -1 where there is none.
    /// NULL, or for each node whether cloth moves it. What those carry is no part of the body.
    const bool *is_loose;
} ScrimHumanoid;

/// The bone that carries this one in a body that has them all; it comes earlier. The hips give -1.
int scrim_bone_parent(int bone);
/// The left twin of a bone on the right. Any other is its own.
int scrim_bone_on_left(int bone);
/// Whether a bone is `ancestor`, or is carried by it.
bool scrim_bone_descends(int bone, int ancestor);
/// Whether no humanoid can do without it: the hips, the head, and three bones of each limb.
bool scrim_bone_is_needed(int bone);

/// From the file's own table if it has one, or else from its nodes' names. If those leave
/// out a bone that every body needs, it is from the shape of the skeleton.
ScrimHumanoid scrim_humanoid_map(const ScrimModel *model);

/// Applies an author's table, which gives bones a node's name, its number from 1, or false for
/// none. It fails if bones would then hang from one another as no body's do.
bool scrim_humanoid_amend(ScrimHumanoid *humanoid, const ScrimModel *model, const ScrimData *table,
                          ScrimError *error);

/// Fails, naming the missing bones, unless it has all that are needed.
bool scrim_humanoid_check(const ScrimHumanoid *humanoid, const ScrimModel *model,
                          ScrimError *error);

#endif
