/// What is worn on the head and round the neck.
#ifndef SCRIM_CAST_HAIR_H
#define SCRIM_CAST_HAIR_H

#include <scrim/cast.h>

extern const ScrimPattern SCRIM_HAIR, SCRIM_PONYTAIL, SCRIM_NECKLACE;

typedef struct ScrimHairStart {
    const ScrimGarment *garment;
    const ScrimBody *body;
    ScrimPlace place; ///< Where the cloth would be if the head were at rest on the chest.
    int face;         ///< Which of the input's colliders is the body's face.
} ScrimHairStart;

/// As scrim_cloth_start with no warm-up, but it leaves hair outside the shoulders however the head
/// is turned. The cloth is to be warmed up next.
bool scrim_hair_put_on(const ScrimHairStart *start, ScrimCloth *cloth, const ScrimClothInput *input,
                       ScrimJobs *jobs, ScrimError *error);

#endif
