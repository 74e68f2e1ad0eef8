/// Finding a model's face from its shape, so that it can blush and sweat with no painted masks.
#ifndef SCRIM_CAST_HEAD_H
#define SCRIM_CAST_HEAD_H

#include <scrim/animation.h>
#include <scrim/cast/humanoid.h>
#include <scrim/model/face.h>

enum { SCRIM_HEAD_SWATCHES = 9 };

/// A point of the face that follows a vertex of its piece.
typedef struct ScrimHeadAnchor {
    int vertex;
    ScrimAffine to_mesh; ///< From face space, moved so that the point is its origin.
} ScrimHeadAnchor;

/// What a material needs to give its colour at one place.
typedef struct ScrimSwatch {
    ScrimVec2 uvs[2];
    ScrimVec3 tint;
} ScrimSwatch;

typedef struct ScrimHeadSurvey {
    int piece; ///< That holds the face. If it is -1 there is none, and only the charts are set.
    ScrimFeatures features;
    ScrimAffine to_model;         ///< From face space.
    const ScrimSkinChart *charts; ///< For each piece.
    ScrimHeadAnchor nose, chin;   ///< Where drops gather.
    int swatch_count;
    ScrimSwatch swatches[SCRIM_HEAD_SWATCHES];
} ScrimHeadSurvey;

/// The head is what the head bone carries or, with no such bone, what is above the neck. The model
/// must stand along +Y and face +Z. Gives NULL when memory runs out.
const ScrimHeadSurvey *scrim_head_survey(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                         ScrimArena *arena);

/// The colour of the bare skin, if the face's piece is drawn with this material.
ScrimVec3 scrim_head_tone(const ScrimHeadSurvey *head, const ScrimMaterial *material);

/// Takes face space, with its origin at the anchor, to the model's space in this pose.
ScrimAffine scrim_head_follow(const ScrimHeadSurvey *head, const ScrimHeadAnchor *anchor,
                              const ScrimPose *pose);

/// Whether an author or a file has said that it is hair, an eye or a fabric.
static inline bool scrim_material_is_not_skin(const ScrimMaterial *material) {
    return material->shading == SCRIM_SHADING_HAIR || material->shading == SCRIM_SHADING_EYE ||
           material->shading == SCRIM_SHADING_FABRIC;
}

#endif
