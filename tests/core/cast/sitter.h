/// A dummy of any proportions in hair or a necklace, and brute-force questions about the two.
#ifndef SCRIM_TEST_SITTER_H
#define SCRIM_TEST_SITTER_H

#include "dummy.h"

#include <scrim/cast/hair.h>

typedef struct Sitter {
    Dummy *dummy;
    ScrimBody body; ///< Empty, unless a test fits one.
    const ScrimGarment *garment;
    /// From the spaces of the dummy's head and of the garment to the model's.
    ScrimAffine head, cloth;
    float size;
} Sitter;

/// Seed 0 gives the plain dummy. Others vary its size, stance, head, neck and chest.
Sitter sitter_create(uint64_t seed);
bool sitter_wear(Sitter *sitter, const ScrimPattern *pattern, ScrimMeasures measures,
                 ScrimError *error);
/// The two in one, for a garment that must fit.
Sitter sitter_in(uint64_t seed, const ScrimPattern *pattern, ScrimMeasures measures);

/// A point of the garment's shape, in the model's space. A negative index counts from the tip.
ScrimVec3 sitter_point(const Sitter *sitter, int strand, int index);
float sitter_strand_length(const Sitter *sitter, int strand);
/// How far a ray goes to the last triangle of the garment's mesh that it meets, or 0.
float sitter_garment_exit(const Sitter *sitter, ScrimVec3 origin, ScrimVec3 direction);
/// The same for the dummy's skin.
float sitter_skin_exit(const Sitter *sitter, ScrimVec3 origin, ScrimVec3 direction);
bool sitter_holds(const Sitter *sitter, ScrimVec3 point);

/// Fails unless the garment's meshes can be skinned and shaded, and its shape can be solved.
void check_garment_is_sound(const ScrimGarment *garment);

#endif
