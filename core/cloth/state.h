/// A cloth, as the code around the kernels sees it.
#ifndef SCRIM_CLOTH_STATE_H
#define SCRIM_CLOTH_STATE_H

#include "leads.h"
#include "point.h"
#include "surfaces/surfaces.h"
#include "tick.h"

/// What a cloth chooses between, for a whole tick.
enum { GENTLE_SUBSTEPS = 4, BRISK_SUBSTEPS = 5, STRAINED_SUBSTEPS = 8 };

/// All that each point's Makeup is worked out from, besides the shape.
typedef struct Recipe {
    ScrimBasis sizing; ///< The place's basis without its rotation: scale, shear and mirror.
    ScrimClothMaterial material;
    int substeps;
    float seconds; ///< Of a whole step.
} Recipe;

/// The frame that a tick is solved in, at the end of that tick.
typedef struct Anchor {
    ScrimDouble3 origin; ///< The middle of the pins.
    ScrimDouble3 place_origin;
    ScrimVec3 velocity, spin;
    ScrimQuat rotation; ///< Of the place. The frame itself does not turn.
} Anchor;

typedef struct Strand {
    int first, count; ///< Its points, in the shape's order.
    int number;       ///< Which of the shape's strands it is.
    int root;         ///< The strand whose pin carries it: itself, unless it is a branch.
    bool has_pinned_tip, is_slit;
    int loose_count; ///< How many of its last points are past a tear.
    float sort_key, stiffening;
    ScrimVec3 pin_offset; ///< From the place's origin, along the world's axes.

    // These follow from the recipe. Distances run along the strands.
    float length;
    float height;       ///< From its first point to the farthest tip that it carries.
    float whole_length; ///< With all of its branches.
    float first_arc;    ///< From the pin to its first point.
    float first_share;  ///< How far the material's tapers have run by there.
} Strand;

/// A span of ticks in which nothing drives a cloth.
typedef struct Lull {
    int ticks;
    float way, last_way;     ///< Metres at its top speed, in this span and in the one before.
    ScrimClothPlace fastest; ///< As the span began. So are the two below.
    ScrimVec3 fastest_position, middle;
    bool trembles; ///< In the span before, it neither slowed down nor went anywhere.
} Lull;

/// What a cloth remembers of its own motion.
typedef struct Watch {
    float speed;           ///< The kernels' top_speed, after the last tick.
    int still_ticks;       ///< In a row, with its group still and under the same surroundings.
    uint64_t surroundings; ///< A digest of those.
    int wild_ticks;        ///< In a row, at a speed that nothing explains.
    int resets;
    Lull lull;
    bool is_asleep;
} Watch;

typedef struct Layer Layer;

/// Where a point lay on another layer in the last tick.
typedef struct Track {
    uint32_t triangle : 31; ///< Counting from 1; or 0, for none.
    uint32_t is_through : 1;
} Track;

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
    Uses uses;
    /// The Makeup of each row for another number of substeps, so that changing back costs a copy.
    float *spare_makeups;
    int spare_substeps; ///< Zero if there are none.

    // With the recipe and each point's Motion, this is all that the next step depends on.
    bool started;
    Anchor anchor;
    SCRIM_ARRAY(ScrimClothCollider) colliders;
    Blowings winds;
    int search_turn;           ///< Which strands were last searched against other layers.
    SCRIM_ARRAY(Track) tracks; ///< For each sheet that it meets, one for each point.
    Watch watch;
    Goals goals;
    bool *torn; ///< For each point in the shape's order. The two below follow from it.
    int *pieces;
    int tear_count;

    // Room for one tick's work.
    AirRoom air_room;
    SCRIM_ARRAY(Solid) solids;
    SCRIM_ARRAY(struct Passage) passages;
    Layer *layer;       ///< NULL until it is in a layering.
    Surfaces *surfaces; ///< NULL until it meets one.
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

static inline float seconds_of(const ScrimClothInput *input) {
    return input->seconds > 0 ? input->seconds : TICK_SECONDS;
}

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

/// The same in an array that has a record for each row.
static inline float *row_lane(const ScrimCloth *cloth, float *records, size_t record_size,
                              int strand, int row) {
    size_t record = (size_t)(strand / cloth->kernels->lane_count) * cloth->layout.row_count + row;
    return lane_in(cloth, records, record_size, record, strand);
}

static inline float *traits_lane(const ScrimCloth *cloth, int strand, int row) {
    return row_lane(cloth, cloth->layout.traits, sizeof(Traits), strand, row);
}

/// Where a field of a strand's record starts, in an array that has one for each bundle.
#define STRAND_FIELD(cloth, records, Type, strand, field)                                          \
    (lane_in(cloth, (cloth)->layout.records, sizeof(Type),                                         \
             (strand) / (cloth)->kernels->lane_count, strand) +                                    \
     offsetof(Type, field) / sizeof(float) * (cloth)->kernels->lane_count)

static inline Stem stem_of(const ScrimCloth *cloth, int strand) {
    return cloth->layout.stems ? cloth->layout.stems[strand] : (Stem){.strand = -1};
}

/// Whether the segment that ends at this point is torn.
static inline bool is_torn(const ScrimCloth *cloth, int strand, int row) {
    return cloth->torn[cloth->strands[strand].first + row];
}

/// Whether a tear lies between this point and its strand's pin.
static inline bool is_loose(const ScrimCloth *cloth, int strand, int row) {
    return row >= cloth->strands[strand].count - cloth->strands[strand].loose_count;
}

/// Whether no pin holds this point any more, by way of any segments and links.
static inline bool is_adrift(const ScrimCloth *cloth, int strand, int row) {
    return cloth->pieces[cloth->strands[strand].first + row] != 0;
}

/// How far this much of a strand is pulled out. At its whole length its tension would have no
/// bound.
static inline float taut_length(const ScrimCloth *cloth, float length) {
    return length * (cloth->uses.stretch ? 1 + MOST_STRAIN : 1) * 0.9995f;
}

void scrim_cloth_gather(const ScrimCloth *cloth, const float *lane, void *value, size_t size);
void scrim_cloth_scatter(const ScrimCloth *cloth, float *lane, const void *value, size_t size);

/// From the anchor.
ScrimVec3 scrim_cloth_position(const ScrimCloth *cloth, int strand, int row);
/// Laying the cloth keeps only those of pins, and of points whose segment is torn.
void scrim_cloth_set_position(ScrimCloth *cloth, int strand, int row, ScrimVec3 position);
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
/// The same for the link that starts at the point. Its `at` runs along that, and it is as firm as a
/// box's rim.
void scrim_cloth_touch_link(ScrimCloth *cloth, int strand, int row, Touch touch);
void scrim_cloth_clear_touches(ScrimCloth *cloth);
/// In the midst of a tick, where positions are measured from after this many substeps.
ScrimDouble3 scrim_cloth_origin_after(const ScrimCloth *cloth, int substeps);

// step.c
/// Readies `tick` and `next`. The winds' ages are set back by `seconds_early`.
bool scrim_cloth_begin_tick(ScrimCloth *cloth, const ScrimClothInput *input, double seconds_early,
                            const ScrimJobs *jobs, ScrimError *error);
void scrim_cloth_end_tick(ScrimCloth *cloth, const ScrimClothInput *input);
/// Puts it in its rest shape, on the pins as they were last aimed, and stops it.
void scrim_cloth_straighten(ScrimCloth *cloth);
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
/// Makes an array with a record for each row, unless it is there.
bool scrim_cloth_reserve_rows(const ScrimCloth *cloth, float **records, size_t size);

// order.c
/// Sorts unlinked strands so that neighbours share a bundle, and so meet the same few solids.
void scrim_cloth_order_strands(ScrimCloth *cloth);

// stems.c
/// Notes the shape's branches and pinned tips, and puts the strands in the order of the lanes.
bool scrim_cloth_arrange(ScrimCloth *cloth, const ScrimClothShape *shape);
/// Sets those fields of each Strand that follow from the recipe.
void scrim_cloth_measure_strands(ScrimCloth *cloth);
/// How far the tapers have run at this distance from the strand's first point.
float scrim_cloth_share_at(const Strand *strand, float distance);

// tears.c
/// Adds an input's tears.
void scrim_cloth_take_tears(ScrimCloth *cloth, const bool *torn);
/// Each of these two leaves the cloth to be laid.
void scrim_cloth_mend(ScrimCloth *cloth);
/// Works out all that follows from `torn`.
void scrim_cloth_follow_tears(ScrimCloth *cloth);
/// Follows the Makeup of a sheet that is torn.
void scrim_cloth_make_braces(ScrimCloth *cloth);
/// Around where the points past its tears may go in the tick that it has begun. It may be empty.
ScrimBounds scrim_cloth_loose_bounds(const ScrimCloth *cloth);
/// The farthest that a point's surface can be from the anchor.
float scrim_cloth_range(const ScrimCloth *cloth);
/// Once the anchor has jumped, puts the points that are adrift back where they were in the world.
void scrim_cloth_leave_adrift(ScrimCloth *cloth, const Anchor *before);

// traits.c
Uses scrim_cloth_uses(const ScrimCloth *cloth);
/// Follows the Makeup.
void scrim_cloth_make_traits(ScrimCloth *cloth);

// watch.c
/// The substeps that it would choose for its next tick.
int scrim_cloth_choose_substeps(const ScrimCloth *cloth, const ScrimClothInput *input);
/// Once its parts have begun a tick, says whether the group can sleep through it.
bool scrim_cloth_doze(const ScrimClothGroup *group);
/// After a tick that was solved, notes its speed, and resets it if it has diverged.
void scrim_cloth_watch(ScrimCloth *cloth);

// lull.c
/// Whether nothing feeds the cloth's motion in the tick that it has begun, and its damping drains
/// it.
bool scrim_cloth_is_undriven(const ScrimCloth *cloth);
/// Adds a tick to its lull.
void scrim_cloth_extend_lull(ScrimCloth *cloth);

// rest.c
/// The recipe for this input. It keeps the cloth's sizing unless that has really changed.
Recipe scrim_cloth_recipe(const ScrimCloth *cloth, const ScrimClothInput *input);
/// Says whether the cloth must be laid again.
bool scrim_cloth_follow_recipe(ScrimCloth *cloth, const Recipe *recipe);
/// Works out the Makeup and the Traits afresh.
void scrim_cloth_remake(ScrimCloth *cloth);
float scrim_cloth_value_at(ScrimTaper taper, float share);
ScrimVec3 scrim_cloth_sized_point(const ScrimCloth *cloth, int strand, int row);
/// The segment that ends at this point.
ScrimVec3 scrim_cloth_sized_segment(const ScrimCloth *cloth, int strand, int row);
/// At right angles to `along`, or zero if neither the links nor the shape say which way it faces.
ScrimVec3 scrim_cloth_facing(const ScrimCloth *cloth, int strand, int row, ScrimVec3 along);

// pins.c
/// Sets where each pin will be at the end of the tick, and gives the anchor for that moment.
Anchor scrim_cloth_aim_pins(ScrimCloth *cloth, const ScrimClothInput *input);
/// Puts the pins there at once.
void scrim_cloth_jump_pins(ScrimCloth *cloth);
/// Makes the pinned tips' next way start where this one ends.
void scrim_cloth_land_tips(ScrimCloth *cloth);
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

#endif
