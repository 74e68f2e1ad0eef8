/// A cloth, as the code around the kernels sees it.
#ifndef SCRIM_CLOTH_STATE_H
#define SCRIM_CLOTH_STATE_H

#include "point.h"
#include "tick.h"

enum { USUAL_SUBSTEPS = 5 };

/// All that each point's Makeup is worked out from, besides the shape.
typedef struct Recipe {
    ScrimBasis sizing; ///< The place's basis without its rotation: scale, shear and mirror.
    ScrimClothMaterial material;
    int substeps;
} Recipe;

/// The frame that a tick is solved in, at the end of that tick.
typedef struct Anchor {
    ScrimDouble3 origin; ///< The middle of the pins.
    ScrimVec3 velocity, spin;
    ScrimQuat rotation; ///< Of the place. The frame itself does not turn.
} Anchor;

typedef struct Blowing {
    ScrimWind wind;
    ScrimDouble3 travel; ///< How far it has carried its gusts.
} Blowing;

typedef struct Strand {
    int first, count; ///< Its points, in the shape's order.
    int number;       ///< Which of the shape's strands it is.
    float sort_key;
    ScrimVec3 pin_offset; ///< From the place's origin, along the world's axes.
} Strand;

typedef SCRIM_ARRAY(Blowing) Blowings;

struct ScrimCloth {
    const Kernels *kernels;
    Layout layout;
    int task_capacity;

    // The shape.
    int point_count;
    Strand *strands; ///< In the order of the lanes. Only the public functions count otherwise.
    int *slots;      ///< For each strand of the shape, its index in `strands`.
    ScrimVec3 *rest_points;
    ScrimLinks links;
    ScrimVec3 normal;

    // These follow from the recipe.
    Recipe recipe;
    ScrimQuat *rest_rotations; ///< Of each point's segment, once the shape is sized.
    float scale;
    float reach; ///< The farthest that a point's surface can be from its pin.

    // With the recipe and each point's Motion, this is all that the next step depends on.
    bool started;
    Anchor anchor;
    SCRIM_ARRAY(ScrimClothCollider) colliders;
    Blowings winds;

    // Room for one tick's work.
    Blowings next_winds;
    SCRIM_ARRAY(Wave) waves;
    SCRIM_ARRAY(Solid) solids;
    SCRIM_ARRAY(struct Passage) passages;
    Tick tick;
    Anchor next;    ///< At the end of that tick.
    bool is_moving; ///< It takes the tick that its group is in.
};

/// A collider over one tick, as seen from the anchor.
typedef struct Passage {
    const ScrimClothCollider *from, *to;
    ScrimVec3 from_position, to_position;
    ScrimVec3 turn;
} Passage;

/// The first of a strand's floats in an array of records that are each a bundle wide.
static inline float *lane_in(const ScrimCloth *cloth, float *records, size_t record_size,
                             size_t record, int strand) {
    int lanes = cloth->kernels->lane_count;
    return records + record * (record_size / sizeof(float)) * lanes + strand % lanes;
}

/// Where a field of a Point starts, for scrim_cloth_gather and scrim_cloth_scatter.
#define POINT_FIELD(cloth, strand, row, field)                                                     \
    point_field(cloth, strand, row, offsetof(Point, field))

static inline float *point_field(const ScrimCloth *cloth, int strand, int row, size_t offset) {
    int lanes = cloth->kernels->lane_count;
    size_t record = (size_t)(strand / lanes) * cloth->layout.row_count + row;
    return lane_in(cloth, cloth->layout.points, sizeof(Point), record, strand) +
           offset / sizeof(float) * lanes;
}

void scrim_cloth_gather(const ScrimCloth *cloth, const float *lane, void *value, size_t size);
void scrim_cloth_scatter(const ScrimCloth *cloth, float *lane, const void *value, size_t size);

/// From the anchor.
ScrimVec3 scrim_cloth_position(const ScrimCloth *cloth, int strand, int row);
Motion scrim_cloth_motion(const ScrimCloth *cloth, int strand, int row);
void scrim_cloth_set_motion(ScrimCloth *cloth, int strand, int row, Motion motion);
/// Finds every position from the pins and the rotations.
void scrim_cloth_lay(ScrimCloth *cloth);

/// The strand to which this point is linked on one side (-1 or 1), or else its own.
int scrim_cloth_neighbour(const ScrimCloth *cloth, int strand, int row, int side);

/// The turn from one rotation to another, as an axis whose length is the angle.
ScrimVec3 scrim_cloth_turn_between(ScrimQuat from, ScrimQuat to);

// touch.c
/// Makes room for touches. A cloth that has none pays nothing for them.
bool scrim_cloth_reserve_touches(ScrimCloth *cloth);
/// Adds one for the coming substep. Of more than TOUCHES_PER_POINT, the nearest are kept.
void scrim_cloth_touch(ScrimCloth *cloth, int strand, int row, Touch touch);
void scrim_cloth_clear_touches(ScrimCloth *cloth);
/// In the midst of a tick, where positions are measured from after this many substeps.
ScrimDouble3 scrim_cloth_origin_after(const ScrimCloth *cloth, int substeps);

// step.c
/// Readies `tick` and `next`. The winds' ages are set back by `seconds_early`.
bool scrim_cloth_begin_tick(ScrimCloth *cloth, const ScrimClothInput *input, double seconds_early,
                            const ScrimJobs *jobs, ScrimError *error);
void scrim_cloth_end_tick(ScrimCloth *cloth, const ScrimClothInput *input);
/// Checks the input, and makes room for it.
bool scrim_cloth_admit(ScrimCloth *cloth, const ScrimClothInput *input, const ScrimJobs *jobs,
                       ScrimError *error);

// check.c
bool scrim_cloth_check_shape(const ScrimClothShape *shape, ScrimError *error);
bool scrim_cloth_check_input(const ScrimCloth *cloth, const ScrimClothInput *input,
                             ScrimError *error);

// create.c
/// Makes room for a step under this input.
bool scrim_cloth_reserve(ScrimCloth *cloth, const ScrimClothInput *input, int thread_count);

// order.c
/// Sorts unlinked strands so that neighbours share a bundle, and so meet the same few solids.
void scrim_cloth_order_strands(ScrimCloth *cloth);

// rest.c
/// The recipe for this input. It keeps the cloth's sizing unless that has really changed.
Recipe scrim_cloth_recipe(const ScrimCloth *cloth, const ScrimClothInput *input);
/// Says whether it differs from the last, in which case the cloth must be laid again.
bool scrim_cloth_follow_recipe(ScrimCloth *cloth, const Recipe *recipe);

// pins.c
/// Sets where each pin will be at the end of the tick, and gives the anchor for that moment.
Anchor scrim_cloth_aim_pins(ScrimCloth *cloth, const ScrimClothInput *input);
/// Puts the pins there at once.
void scrim_cloth_jump_pins(ScrimCloth *cloth);
/// The farthest that a pin is from the anchor on its way there.
float scrim_cloth_pin_spread(const ScrimCloth *cloth);

// solids.c
/// Gives the tick the colliders that are within reach, as the anchor goes to `next`.
bool scrim_cloth_find_solids(ScrimCloth *cloth, const ScrimClothInput *input, const Anchor *next,
                             Tick *tick, ScrimError *error);

// wind.c
/// Gives the tick its air, and moves the winds on. Their ages are set back by `seconds_early`.
void scrim_cloth_blow(ScrimCloth *cloth, const ScrimClothInput *input, double seconds_early,
                      const Anchor *next, Tick *tick);
enum { WAVES_PER_WIND = 7 };

#endif
