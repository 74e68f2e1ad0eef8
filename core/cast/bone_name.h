/// Reads the name that a rigger gave a bone, in whichever style.
#ifndef SCRIM_CAST_BONE_NAME_H
#define SCRIM_CAST_BONE_NAME_H

#include <scrim/cast/humanoid.h>

/// What a name calls its bone. Rigs disagree on which bone a shoulder, a hip or a leg is.
typedef enum BoneWord {
    WORD_NONE,
    WORD_END, ///< No bone, but the tip of the one before.
    WORD_HIPS,
    WORD_HIP,
    WORD_SPINE,
    WORD_NECK,
    WORD_HEAD,
    WORD_JAW,
    WORD_EYE,
    WORD_THIGH,
    WORD_LEG,
    WORD_SHIN,
    WORD_FOOT,
    WORD_TOES,
    WORD_COLLAR,
    WORD_SHOULDER,
    WORD_ARM,
    WORD_FOREARM,
    WORD_WRIST,
    WORD_HAND,
    WORD_THUMB,
    WORD_INDEX,
    WORD_MIDDLE,
    WORD_RING,
    WORD_LITTLE,
} BoneWord;

typedef struct BoneName {
    BoneWord word;
    ScrimSide side;
    int spare_letters; ///< In prefixes and the like. Of two bones, the plainer name is the
                       ///< likelier.
} BoneName;

BoneName scrim_bone_name_read(const char *text);

/// A model's names, and the prefix that most of its bones share. That says nothing of any one bone,
/// even if it looks like a side, as "R_2_" does.
typedef struct RigNames {
    const ScrimModel *model;
    const char *prefix;
    size_t prefix_length;
} RigNames;

RigNames scrim_rig_names(const ScrimModel *model);
/// Reads a node's name without the prefix.
BoneName scrim_rig_name(const RigNames *names, int node);

#endif
