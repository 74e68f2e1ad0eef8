/// Looking into a stage as an editor does: from any camera, and with what is unseen drawn as lines.
/// None of it changes what the stage does.
#ifndef SCRIM_STAGE_INSPECTION_H
#define SCRIM_STAGE_INSPECTION_H

#include <scrim/stage.h>

typedef enum ScrimGuide {
    SCRIM_GUIDE_BONES,     ///< Skeletons, and cloth with its links and pins.
    SCRIM_GUIDE_COLLIDERS, ///< All that cloth and queries meet.
    SCRIM_GUIDE_CONTACTS,  ///< Where cloth touches a collider.
    SCRIM_GUIDE_WIND,
    SCRIM_GUIDE_LIGHTS,
    SCRIM_GUIDE_TRIGGERS, ///< Each is lit while something is inside.
    SCRIM_GUIDE_COUNT,
} ScrimGuide;

/// In the order of ScrimGuide. Ends with NULL.
extern const char *const SCRIM_GUIDE_NAMES[];

/// As scrim_stage_describe, and as if a shot had this camera: lights that keep to the camera follow
/// it. NULL stands for the stage's own.
bool scrim_stage_describe_from(ScrimStage *stage, const ScrimCamera *camera, ScrimFrame *frame,
                               ScrimError *error);

/// Replaces the lines of a frame that describes the playhead's tick. Bit n of `guides` stands for
/// guide n.
bool scrim_stage_sketch_guides(ScrimStage *stage, unsigned guides, ScrimFrame *frame,
                               ScrimError *error);

/// The corners around what is shown, but for wide floors. It solves no cloth.
void scrim_stage_contents(ScrimStage *stage, ScrimDouble3 *low, ScrimDouble3 *high);

#endif
