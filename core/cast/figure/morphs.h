/// The morphs of the figure's face.
#ifndef SCRIM_CAST_FIGURE_MORPHS_H
#define SCRIM_CAST_FIGURE_MORPHS_H

#include "face.h"

enum {
    MORPH_BLINK,
    MORPH_BLINK_LEFT,
    MORPH_BLINK_RIGHT,
    MORPH_HAPPY,
    MORPH_SAD,
    MORPH_ANGRY,
    MORPH_SURPRISED,
    MORPH_AA,
    MORPH_IH,
    MORPH_OU,
    MORPH_EE,
    MORPH_OH,
    /// Each moves one lid alone: the left eye's, and then the right's. They have no names.
    MORPH_UPPER_LID,
    MORPH_LOWER_LID = MORPH_UPPER_LID + 2,
    MORPH_COUNT = MORPH_LOWER_LID + 2,
};

extern const Expression SCRIM_FIGURE_MORPHS[MORPH_COUNT];
extern const char *const SCRIM_FIGURE_MORPH_NAMES[MORPH_COUNT];

#endif
