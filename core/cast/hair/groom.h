/// A head of hair in the making, and what every style has: a cap, a parting and a fringe.
#ifndef SCRIM_CAST_HAIR_GROOM_H
#define SCRIM_CAST_HAIR_GROOM_H

#include "lock.h"
#include "scalp.h"

enum { GROOM_MOST_STRANDS = 32, GROOM_MOST_POINTS = 20, COMB_PLACES = 32 };

/// Its space is the surface's. Lifts and widths are in the scalp's units.
typedef struct Groom {
    const Surface *surface;
    const Scalp *scalp;
    ScrimMeasures measures;
    ScrimArena *scratch;
    uint64_t seed;
    bool is_out_of_memory;
    ClothMesher hair, ornament;
    int strand_count, point_count;
    Strand strands[GROOM_MOST_STRANDS];
    ScrimVec3 points[GROOM_MOST_STRANDS * GROOM_MOST_POINTS];
} Groom;

/// Adds strands and locks to an empty groom.
typedef void Style(Groom *groom);

/// The garment of one style. Its ornament, if it has one, is of this material.
const ScrimGarment *scrim_groom_cut(const ScrimFitting *fitting, Style *style,
                                    const ScrimMaterial *ornament, ScrimArena *arena,
                                    ScrimError *error);

/// Seeded, so that the same head always gets the same hair.
float scrim_groom_random(Groom *groom, float low, float high);

/// Adds a strand for the solver, along a path.
const Strand *scrim_groom_add_strand(Groom *groom, const Path *path, int point_count);
/// Draws a lock along a path. It fills in the lock's grain and curvature.
void scrim_groom_add_lock(Groom *groom, const Path *path, Lock lock);

/// Adds COMB_PLACES to a path, along a cubic Bezier curve on the scalp's map. The path starts in
/// the skin, and rises to `lift` over the shell while it goes as far as `run`.
void scrim_groom_comb(const Groom *groom, const ScrimVec2 controls[4], float lift, float run,
                      Path *path);

/// The spot that is this share of the way along the parting, from the brow to the crown.
ScrimVec2 scrim_groom_parting(const Groom *groom, float share);

/// Covers the scalp out to the hairline, with a grain that runs to the spot `whorl`.
void scrim_groom_add_cap(Groom *groom, ScrimVec2 whorl, float shadow);
/// Sweeps short locks from the parting to each temple, at about this lift, if the measures ask.
void scrim_groom_add_fringe(Groom *groom, float lift);

#endif
