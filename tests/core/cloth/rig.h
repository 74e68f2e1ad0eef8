/// Small cloths and their surroundings, for the solver's tests.
#ifndef SCRIM_TEST_RIG_H
#define SCRIM_TEST_RIG_H

#include "support.h"

#include <scrim/cloth.h>

#define GRAVITY 9.81f
#define DENSITY (1.0f / 30)
#define SEGMENT 0.03f
#define EVEN(value) ((ScrimTaper){value, value})

enum { RIG_STRANDS = 128, RIG_POINTS = 4096, RIG_COLLIDERS = 12, RIG_WINDS = 2, RIG_GRIPS = 4 };

typedef struct Rig {
    ScrimClothShape shape;
    ScrimClothInput input;
    ScrimCloth *cloth;
    ScrimJobs *jobs; ///< Not owned.
    int point_count;
    int counts[RIG_STRANDS];
    ScrimVec3 points[RIG_POINTS];
    ScrimClothPlace stems[RIG_STRANDS];
    bool pinned_tips[RIG_STRANDS];
    ScrimClothCollider colliders[RIG_COLLIDERS];
    ScrimWind winds[RIG_WINDS];
    bool torn[RIG_POINTS];
    ScrimClothGrip grips[RIG_GRIPS];
    ScrimQuat turns[RIG_POINTS];
} Rig;

/// With no strands yet. Its material is limp, lightly damped and feels no air.
Rig *rig_create(void);
void rig_destroy(Rig *rig);

void rig_add_line(Rig *rig, ScrimVec3 from, ScrimVec3 step, int count);
/// A line that grows from a point of an earlier strand.
void rig_add_branch(Rig *rig, ScrimClothPlace stem, ScrimVec3 step, int count);
/// Strands that hang from a line along X.
void rig_add_curtain(Rig *rig, int strands, int points, float spacing);
/// Strands from a waist around the Y axis, flaring at 20 degrees.
void rig_add_skirt(Rig *rig, int strands, int points, float waist);
/// A level beam along Z. Gives the sag that beam theory expects, which is 5% of its length.
float rig_add_beam(Rig *rig, int segments);
ScrimClothCollider *rig_add_collider(Rig *rig, ScrimShape shape, ScrimVec3 position);
ScrimWind *rig_add_wind(Rig *rig, ScrimVec3 velocity, float turbulence);
void rig_set_stiffness(Rig *rig, float stiffness);

/// Tears the segment that ends at this point, in these strands, on the next step.
void rig_tear(Rig *rig, int first_strand, int last_strand, int row);
ScrimClothGrip *rig_add_grip(Rig *rig, ScrimClothPlace place, ScrimVec3 point);
/// Guides every segment to this turn from rest.
void rig_guide(Rig *rig, ScrimQuat turn, float weight);

ScrimShape sphere_shape(float radius);
ScrimShape capsule_shape(ScrimVec3 from, ScrimVec3 to, float radius);
ScrimShape box_shape(float x, float y, float z);
ScrimShape plane_shape(ScrimVec3 normal);

/// Makes the cloth if need be, and starts it.
void rig_start(Rig *rig, float warm_up_seconds);
/// Ages the winds, and steps.
void rig_run(Rig *rig, int ticks);

/// As seen from the origin of the cloth's place.
ScrimVec3 rig_point(const Rig *rig, int strand, int index);
ScrimVec3 rig_tip(const Rig *rig, int strand);
/// Runs, and gives the worst of each measure over those ticks.
ScrimClothMeasure rig_worst(Rig *rig, int ticks);

/// Any cloth among any colliders and winds, of a size and a material that a scene might have.
Rig *rig_create_random(uint64_t *seed);
/// May give it branches, pinned tips, limits, stretch and a choice of substeps.
void rig_complicate(Rig *rig, uint64_t *seed);
/// Now and then tears it, or gives it or takes from it a grip or a guide.
void rig_meddle(Rig *rig, uint64_t *seed);
/// Moves its place and its colliders a little.
void rig_stir(Rig *rig, uint64_t *seed);

#endif
