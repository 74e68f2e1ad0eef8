/// Grips and guides, which lead points to goals. The kernels' side is in kernels/leads.c.
#ifndef SCRIM_CLOTH_LEADS_H
#define SCRIM_CLOTH_LEADS_H

#include "point.h"
#include "tick.h"

/// Where a goal was at the end of the last step: from the cloth's place, and along its axes.
typedef struct Goal {
    ScrimVec3 point;
    ScrimVec3 change; ///< In that step.
    ScrimVec3 move;   ///< The same, unless the change was a jump.
    float weight, haste;
} Goal;

typedef struct GuideGoal {
    Goal goal;
    ScrimQuat rotation; ///< Of the segment that ends there.
} GuideGoal;

typedef struct GripGoal {
    Goal goal;
    ScrimClothPlace place;
} GripGoal;

typedef SCRIM_ARRAY(GripGoal) GripGoals;

/// The next step depends on `guide` and `grips`.
typedef struct Goals {
    SCRIM_ARRAY(GuideGoal) guide; ///< None, or one for each point in the shape's order.
    GripGoals grips, next_grips;
    SCRIM_ARRAY(ScrimVec3) reachable; ///< Room for each grip's point.
} Goals;

/// The two ends of the tick that a cloth has begun.
typedef struct Frames {
    ScrimQuat rotation_before, rotation; ///< Of its place.
    ScrimVec3 origin_before, origin;     ///< Of its place, from the anchor.
} Frames;

// leads.c
bool scrim_cloth_check_leads(const ScrimCloth *cloth, const ScrimClothInput *input,
                             ScrimError *error);
bool scrim_cloth_reserve_leads(ScrimCloth *cloth, const ScrimClothInput *input);
/// Adds the input's grips and guide to the tick that the cloth has begun.
void scrim_cloth_lead(ScrimCloth *cloth, const ScrimClothInput *input);
uint64_t scrim_cloth_digest_leads(const ScrimCloth *cloth, const ScrimClothInput *input,
                                  uint64_t digest);
/// Gives the lead its way to `to`, which is from the anchor. `last` is NULL for a goal that is new.
Goal scrim_lead_aim(const ScrimCloth *cloth, const Frames *frames, const Goal *last, bool jumps,
                    ScrimVec3 to, Lead *lead);
/// Gives a lead that has its way and its weight the haste that it needs for a point at
/// `position`, and the part of its rate that comes from a weight that is rising.
void scrim_lead_hasten(const ScrimCloth *cloth, const Goal *last, ScrimVec3 position, Goal *goal,
                       Lead *lead);
/// The square of the angular frequency at which a spring undoes `weight` of what its own weight and
/// stiffness would do to a point. That is this far along the strand, whose own square is `elastic`.
float scrim_lead_rate(const ScrimCloth *cloth, float weight, float arc, float elastic);
/// The square of the angular frequency of this length of a strand, as a beam.
float scrim_lead_elastic_rate(const ScrimCloth *cloth, int strand, float length);

// guide.c and grips.c
void scrim_cloth_follow_guide(ScrimCloth *cloth, const ScrimClothInput *input,
                              const Frames *frames);
void scrim_cloth_follow_grips(ScrimCloth *cloth, const ScrimClothInput *input,
                              const Frames *frames);

#endif
