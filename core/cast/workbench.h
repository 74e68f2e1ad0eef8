/// All that is at hand while one garment is cut.
#ifndef SCRIM_CAST_WORKBENCH_H
#define SCRIM_CAST_WORKBENCH_H

#include "garment.h"

typedef struct Workbench {
    Surface surface;
    const ScrimBody *body;
    const ScrimShape *capsules; ///< The body's, in the surface's space.
    ScrimMeasures measures;
    ScrimArena *arena, *scratch; ///< For the garment, and for what is not kept.
    ScrimError *error;
} Workbench;

typedef const ScrimGarment *Cutter(const Workbench *bench);

/// Stands the body on straight legs, and cuts. It refuses a body on all fours, naming the
/// `garment`.
const ScrimGarment *scrim_workbench_cut(const ScrimFitting *fitting, const char *garment,
                                        Cutter *cut, ScrimArena *arena, ScrimError *error);

/// Whether one of these bones carries a capsule of the body. Each bone is a bit of the mask.
bool scrim_workbench_carries(const Workbench *bench, uint64_t bones, int capsule);
/// From a point to the nearest capsule of these bones; negative inside.
float scrim_workbench_clearance(const Workbench *bench, uint64_t bones, ScrimVec3 point);

/// Where a segment ends that hangs in the upright plane of `heading`, at `lean` radians from the
/// vertical or as near to that as the body lets it.
ScrimVec3 scrim_workbench_hang(const Workbench *bench, ScrimVec3 start, ScrimVec3 heading,
                               double lean, float length);

/// A garment whose hem widens with its fullness.
typedef struct Draping {
    const char *garment;
    float length, fitted_width;
    float least_fullness, most_fullness;
    float (*drape)(const void *context, float fullness); ///< Lays it, and gives its hem's width.
    const void *context;
} Draping;

/// Leaves it laid with the `width` that the author asks, or else as near as it can be to its fitted
/// one. An error gives the range that can be asked.
bool scrim_workbench_drape(const Workbench *bench, const Draping *draping, float *fullness);

/// Which of the body's capsules a garment meets.
typedef struct Contact {
    uint64_t bones;
    float ceiling;      ///< Those whose middle is higher are left out.
    ScrimVec3 escape;   ///< For those of the forearms and hands.
    float least_radius; ///< Thinner ones are thickened.
} Contact;

bool scrim_workbench_limit_body(const Workbench *bench, Contact contact, ScrimGarment *garment);

/// Gives the garment a trim: a smooth surface through a ring of ribs, each of `rib_length` points.
/// Each point has a pin, which must outlast the garment.
bool scrim_workbench_add_trim(const Workbench *bench, const ScrimVec3 *points, const Pin *pins,
                              int rib_count, int rib_length, ScrimGarment *garment);

#endif
