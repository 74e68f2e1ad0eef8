/// Bone cloth: strands of particles with rotations, each solved directly as a Cosserat rod.
///
/// A cloth's state depends only on its definition and on the inputs of its steps, and has the same
/// bits on every instruction set and at every thread count.
#ifndef SCRIM_CLOTH_H
#define SCRIM_CLOTH_H

#include <scrim/cloth/surface.h>
#include <scrim/cloth/wind.h>

enum {
    SCRIM_CLOTH_MAX_STRANDS = 4096,
    SCRIM_CLOTH_MAX_STRAND_POINTS = 256,
    SCRIM_CLOTH_MAX_POINTS = 65536,
    SCRIM_CLOTH_MAX_SUBSTEPS = 64,
    SCRIM_CLOTH_MAX_NEAR_COLLIDERS = 256, ///< That a strand could reach in one tick.
    SCRIM_CLOTH_MAX_NEAR_SURFACES = 64,   ///< The same, for those with a surface.
    SCRIM_CLOTH_MAX_GRIPS = 256,
    SCRIM_CLOTH_MAX_WARM_UP_SECONDS = 60,
};

typedef enum ScrimLinks { SCRIM_LINKS_NONE, SCRIM_LINKS_SHEET, SCRIM_LINKS_RING } ScrimLinks;

/// A point of a shape. Strands and points count from 0.
typedef struct ScrimClothPlace {
    int strand, index;
} ScrimClothPlace;

/// The rest shape, in the cloth's own space. Strands may differ in length. Links join the points
/// of equal index in neighbouring strands.
typedef struct ScrimClothShape {
    int strand_count;
    const int *point_counts; ///< For each strand; at least 2.
    const ScrimVec3 *points; ///< Strand after strand, each from its pin to its tip.
    ScrimLinks links;
    ScrimVec3 normal; ///< The outward side, where links do not show it. It may be zero.
    /// NULL, or for each strand the point of an earlier one that it grows from, and that its first
    /// point equals. A `strand` of -1 means that it is pinned. A branch's first point has no link.
    const ScrimClothPlace *stems;
    /// NULL, or for each strand whether its tip is pinned too. A tip is not clamped.
    const bool *pinned_tips;
    const bool *slits;        ///< NULL, or for each strand whether it has no links to the next.
    const float *stiffenings; ///< NULL, or for each strand what multiplies its three stiffnesses.
} ScrimClothShape;

/// A value that runs evenly along a strand.
typedef struct ScrimTaper {
    float root, tip;
} ScrimTaper;

typedef struct ScrimClothMaterial {
    ScrimTaper density;                ///< kg per metre of strand.
    ScrimTaper bend, bend_side, twist; ///< N m^2: toward the normal, across it, and twisting.
    ScrimTaper damping;                ///< Per second, of motion relative to the cloth's place.
    ScrimTaper drag;                   ///< Per second: how fast a point takes the air's velocity.
    ScrimTaper lift;                   ///< The same, along the normal only.
    ScrimTaper radius, friction;
    // A zero switches each of these off. The rest pose is the rest shape as its pin carries it.
    ScrimTaper stretch;      ///< N that would double a segment's length. Off, nothing stretches.
    ScrimTaper numbness;     ///< The share of its place's motion that it does not feel.
    ScrimTaper max_speed;    ///< m/s, relative to its place.
    ScrimTaper angle_limit;  ///< Radians by which a joint may be bent from rest.
    ScrimTaper max_distance; ///< Metres that a point may be from the rest pose.
    ScrimTaper backstop;     ///< Metres that it may be behind the rest pose, against the normal.
} ScrimClothMaterial;

/// A solid at the end of a tick. Substeps move it there from where the last step saw the same id.
typedef struct ScrimClothCollider {
    uint64_t id;
    ScrimShape shape; ///< In metres: any scale is already in it.
    ScrimDouble3 position;
    ScrimQuat rotation;
    /// If it is not NULL it is the collider, in place of the shape and its place. It must last
    /// for as long as the cloth may be measured after this step.
    const ScrimClothSurface *surface;
    /// Zero, or a velocity in the cloth's own space. On a tick when a capsule's middle outruns it
    /// there, the capsule passes through the cloth.
    ScrimVec3 escape;
    bool teleported; ///< It appears at its new place, and sweeps nothing on the way.
    bool is_hollow;  ///< A sphere or a capsule keeps points inside it.
} ScrimClothCollider;

/// Holds a point of cloth at a point, or as near to it as the cloth can reach.
typedef struct ScrimClothGrip {
    ScrimClothPlace place; ///< Not the first of a strand. Of two on one place, the last counts.
    ScrimVec3 point;       ///< In the cloth's own space.
    float weight;          ///< From 0 to 1: about how much of the way there it is drawn.
    bool enters;           ///< The cloth there is let into a sphere or a capsule around the point.
} ScrimClothGrip;

/// Leads the cloth, up to any tears, to a shape that starts at its pins. Colliders still win.
typedef struct ScrimClothGuide {
    /// For each point, how the segment that ends there is turned from rest, in the cloth's own
    /// space; or NULL, for the rest shape.
    const ScrimQuat *turns;
    float weight; ///< From 0 to 1: about how much of the way there it is drawn.
    bool jumps;   ///< Its change since the last step is no motion, and the cloth glides after it.
} ScrimClothGuide;

/// Mechanisms that can be switched off, to see what they do.
typedef enum ScrimClothMechanism {
    SCRIM_CLOTH_SLEEP = 1 << 0,
    SCRIM_CLOTH_RESET = 1 << 1,          ///< A cloth that diverges goes back to its rest shape.
    SCRIM_CLOTH_YIELDING = 1 << 2,       ///< Limits give way to colliders.
    SCRIM_CLOTH_UNTHREADING = 1 << 3,    ///< A capsule that is through a sheet comes free.
    SCRIM_CLOTH_CALMING = 1 << 4,        ///< A cloth that only trembles counts as still.
    SCRIM_CLOTH_CONTACTS = 1 << 5,       ///< It meets colliders and other layers.
    SCRIM_CLOTH_UNTANGLING = 1 << 8,     ///< Points that are through another layer are drawn back.
    SCRIM_CLOTH_LAYER_EDGES = 1 << 9,    ///< Long edges meet other layers, as points do.
    SCRIM_CLOTH_WALK = 1 << 16,          ///< A point follows a surface from triangle to triangle.
    SCRIM_CLOTH_LOOKING_AHEAD = 1 << 17, ///< Triangles are sought along a point's whole way.
    SCRIM_CLOTH_CREASES = 1 << 18,       ///< A point meets several triangles at once.
    SCRIM_CLOTH_RIDGES = 1 << 19,        ///< Segments and links meet a surface's edges.
    SCRIM_CLOTH_RESCUE = 1 << 20,        ///< A point that has sunk into a surface comes out.
    SCRIM_CLOTH_CUBE_MAP = 1 << 21,      ///< A face knows its inside by direction.
} ScrimClothMechanism;

/// All that acts on a cloth, as it is at the end of a tick.
typedef struct ScrimClothInput {
    /// Of the cloth's own space. Its scale scales the rest shape, the radius, `max_speed`,
    /// `max_distance` and `backstop`.
    ScrimPlace place;
    /// NULL, or for each strand how its pin has moved from rest, in the cloth's own space: the pin
    /// lies at this affine applied to its rest point, and its clamp turns with the basis.
    const ScrimAffine *pin_moves;
    const ScrimAffine *tip_moves; ///< The same, for the tips that are pinned.
    bool teleported; ///< The cloth is carried to `place` unchanged, and then takes its step.
    /// The cloth takes up its place's new pace without a jolt, as if it had been moving so.
    bool joins_motion;
    ScrimClothMaterial material;
    ScrimVec3 gravity;
    float seconds; ///< The length of the step, from a microsecond to 0.2; or 0, for one tick.
    /// In that step; or 0, to make each from 1/240 to 1/300 s, by the speed of the motion.
    int substeps;
    /// Zero; or a substep's length below which links and contacts grow no stiffer, for slow motion.
    float usual_substep_seconds;
    const ScrimClothCollider *colliders;
    int collider_count;
    const ScrimWind *winds;
    int wind_count;
    /// NULL, or for each point whether the segment that ends there tears. Only a start or a restore
    /// mends one.
    const bool *torn;
    const ScrimClothGrip *grips;
    int grip_count;
    ScrimClothGuide guide;
    unsigned disabled; ///< Bits of ScrimClothMechanism.
} ScrimClothInput;

/// The worst of each, found from the geometry.
typedef struct ScrimClothMeasure {
    float stretch;      ///< Of a segment that is not torn, as a share of its rest length.
    float link_stretch; ///< The same for a link.
    float penetration;  ///< Metres that a free point, with its radius, is inside a collider.
    float speed;        ///< m/s.
} ScrimClothMeasure;

typedef struct ScrimCloth ScrimCloth;

/// Copies what it needs of the shape. An error names the strand and the point at fault.
ScrimCloth *scrim_cloth_create(const ScrimClothShape *shape, ScrimError *error);
void scrim_cloth_destroy(ScrimCloth *cloth);
/// The path that solves it: what scrim_isa_choose gave when it was made.
ScrimIsa scrim_cloth_isa(const ScrimCloth *cloth);

/// Forgets the past: lays the cloth in its rest shape, then lets it settle under this input. Later
/// steps use at most as many threads as these `jobs` have.
bool scrim_cloth_start(ScrimCloth *cloth, const ScrimClothInput *input, float warm_up_seconds,
                       ScrimJobs *jobs, ScrimError *error);

/// Advances one tick. It allocates only for more colliders, winds, grips, guides or tears than
/// before. It refuses a number that is not finite, or is past the limits in docs/solver.md.
bool scrim_cloth_step(ScrimCloth *cloth, const ScrimClothInput *input, ScrimJobs *jobs,
                      ScrimError *error);

/// One cloth of a group.
typedef struct ScrimClothPart {
    ScrimCloth *cloth; ///< It has been started.
    const ScrimClothInput *input;
    int ticks; ///< How many of the group's last ticks it takes. Before those it stands still.
} ScrimClothPart;

/// Two parts that meet. The first is to stay beneath the second.
typedef struct ScrimClothLayering {
    int inner, outer;
    int side_by_side; ///< If not 0, each is to stay outside the other, as two dancers' skirts are.
} ScrimClothLayering;

/// Cloths that can touch each other, and so take their substeps together.
typedef struct ScrimClothGroup {
    const ScrimClothPart *parts;
    int part_count;
    const ScrimClothLayering *layerings;
    int layering_count;
    bool warms_up; ///< Its ticks are unseen ones, which settle the parts under unchanging inputs.
} ScrimClothGroup;

/// After an error, `failed` is the part at fault.
bool scrim_cloth_step_group(const ScrimClothGroup *group, ScrimJobs *jobs, int *failed,
                            ScrimError *error);

/// In the world. Strands and points count from 0.
ScrimDouble3 scrim_cloth_point(const ScrimCloth *cloth, int strand, int index);

/// Writes a skinning matrix for each point, in the shape's order. It takes the surroundings of the
/// point at rest, in the cloth's own space, to where they are now, as seen from `origin`.
void scrim_cloth_skin(const ScrimCloth *cloth, ScrimDouble3 origin, ScrimAffine *matrices);
/// The same for bones. In a strand with no links each turns with the segment that starts at it.
void scrim_cloth_skin_bones(const ScrimCloth *cloth, ScrimDouble3 origin, ScrimAffine *matrices);

/// The arrays have an item for each point, and are NULL if nothing is torn.
typedef struct ScrimClothTears {
    int count;
    const bool *torn; ///< Whether the segment that ends there is.
    /// The same for points that segments and links still join, and 0 for all that a pin holds.
    const int *pieces;
} ScrimClothTears;

ScrimClothTears scrim_cloth_tears(const ScrimCloth *cloth);

/// The radius of a ball around `from` that holds all that is past a tear, or 0 if nothing is.
float scrim_cloth_stray(const ScrimCloth *cloth, ScrimDouble3 from);

/// Whether it slept through its last tick, since neither it nor anything near it had moved.
bool scrim_cloth_is_asleep(const ScrimCloth *cloth);

/// How many times since its start it has diverged, and so been put back in its rest shape.
int scrim_cloth_reset_count(const ScrimCloth *cloth);

/// Against the colliders of the last step.
ScrimClothMeasure scrim_cloth_measure(const ScrimCloth *cloth);

/// How many segments and links of either cloth pass through a triangle of the other.
int scrim_cloth_crossings(const ScrimCloth *cloth, const ScrimCloth *other);

/// A snapshot holds all that the next step depends on, and no address. It serves any cloth of the
/// same shape and path that has been started. Its size can change from tick to tick, and it needs
/// no alignment.
size_t scrim_cloth_snapshot_size(const ScrimCloth *cloth);
void scrim_cloth_save(const ScrimCloth *cloth, void *snapshot);
/// False when memory runs out, which changes nothing.
bool scrim_cloth_restore(ScrimCloth *cloth, const void *snapshot);
/// Gives a cloth that has just been restored the surfaces and the winds' geometry of its last
/// input. Only measures and sketches need them. False when memory runs out.
bool scrim_cloth_rejoin(ScrimCloth *cloth, const ScrimClothInput *input);

uint64_t scrim_cloth_hash(const ScrimCloth *cloth, uint64_t digest);

#endif
