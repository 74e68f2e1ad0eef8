/// What the solver keeps for each point. A strand runs in each SIMD lane, and the strands of one
/// vector are a bundle. Kernels see these structs a bundle wide; other code sees a single lane, and
/// moves one in or out with scrim_cloth_gather and scrim_cloth_scatter.
#ifndef SCRIM_CLOTH_POINT_H
#define SCRIM_CLOTH_POINT_H

#include <scrim/base.h>
#include <scrim/base/lanes.h>

typedef ScrimLanes Real;

#ifdef SCRIM_LANES_HEADER
typedef struct Vector {
    Real x, y, z;
} Vector;

typedef struct Rotation {
    Real x, y, z, w;
} Rotation;
#else
typedef ScrimVec3 Vector;
typedef ScrimQuat Rotation;
#endif

typedef struct Symmetric {
    Real xx, xy, xz, yy, yz, zz;
} Symmetric;

/// All that a point carries from one substep to the next. Vectors have the world's axes, and are
/// relative to the middle of the pins.
typedef struct Motion {
    /// Of the segment that ends here: z runs along it, and y is the sheet's normal. At the pin it
    /// is the clamp's.
    Rotation rotation;
    Vector velocity, spin;
    Vector impulse; ///< What the last sweep gave it. Summed from the tip, this is the tension.
    union {
        Real strain;   ///< How far the segment is stretched, as a share of its length.
        Real yielding; ///< At the pin: seconds for which its strand's limits still give way.
    };
} Motion;

/// The rest shape and the material, for one length of substep. Masses and stiffnesses are divided
/// by the greatest density. Rows past the tip of a strand, and lanes with no strand, have zeros.
typedef struct Makeup {
    Rotation bend;    ///< The rest rotation of the segment, in the frame of the one before.
    Vector stiffness; ///< Of the joint at the segment's start, about x, y and z.
    Real length;
    Real mass;          ///< Divided by `keep`.
    Real keep;          ///< The share of its velocity that lasts through a substep.
    Real damping, drag; ///< The shares that it takes of the parent's velocity and the air's.
    Real lift;
    Real radius, friction;
    Real arc;          ///< How far it is from its pin, along the strand and any stems.
    Real inverse_mass; ///< Zero for a pin.
    Real link_length;  ///< To the same point of the next strand.
    Real link_mass;    ///< The reduced mass of that link's ends; zero if there is no link.
} Makeup;

/// The part of the material that most cloth does without. It is the same for any substep.
typedef struct Traits {
    Real numbness;
    Real compliance; ///< Metres that the segment stretches under a unit of force.
    Real max_speed, max_distance, backstop;
    Real angle_limit;            ///< As the chord of a unit circle.
    Vector rest_offset, outward; ///< The rest pose and its normal, as the clamp of its pin sees it.
    Real leverage;               ///< Mass times distance, of all that the segment's joint carries.
    Real tip_mass;               ///< Zero, unless it is a pinned tip.
    Real is_adrift;              ///< 1 if it is torn off and no pin holds it, or else 0.
} Traits;

/// What draws a point to a goal during one tick. It is all zeros for a point that has none.
typedef struct Lead {
    Vector from, to; ///< The goal, at both ends of the tick.
    Real weight;
    Real rate;  ///< The square of its spring's angular frequency.
    Real mass;  ///< That the spring moves.
    Real force; ///< The most that the spring gives.
    Real haste; ///< The acceleration by which it closes in on a goal that is far.
} Lead;

typedef struct Guide {
    Lead lead;
    Rotation from, to; ///< The goal of the segment that ends at the point.
    Rotation bend;     ///< In place of the Makeup's.
    Real link_length;  ///< The same.
    Real relief;       ///< The share of gravity, damping and the air that the point is spared.
} Guide;

typedef struct Grip {
    Lead lead;
    Vector nearest;  ///< The goal of the nearest grip that enters solids.
    Real remoteness; ///< From the point's edges to that grip's, at rest; or FAR_FROM_GRIPS.
} Grip;

/// One diagonal of a cell of a sheet, as seen from one end.
typedef struct Brace {
    Real length;
    Real share; ///< Of its correction, that falls to this end; or 0, if it has none.
} Brace;

/// To the rows above and below, in the strand before and then in the next.
typedef struct Braces {
    Brace diagonals[2][2];
} Braces;

/// The cost of moving a point by m in a substep: m' stiffness m / 2 + slope' m.
typedef struct PointCost {
    Symmetric stiffness;
    Vector slope;
} PointCost;

typedef struct Point {
    Motion motion;
    Vector position, segment; ///< These follow from the pin's position and the rotations.
    Vector drift;             ///< Its move in this substep if its strand did not hold it.
    Makeup makeup;
    Vector air, air_change; ///< The air's velocity at the tick's start, and its change by the end.
    PointCost pressure;     ///< From the contacts of its two links.
} Point;

/// A contact that is found outside the kernels: a plane that moves, and that holds up one place on
/// the segment that ends at a point. It lasts for one substep.
typedef struct Touch {
    Vector normal;
    Vector carry; ///< How far the plane moves in the substep.
    Real gap;     ///< At the substep's start, less the point's radius. It is closed in one substep.
    Real at;      ///< From 0 at the segment's start to 1 at the point.
    Real firmness; ///< As a share of a solid's. It is 0 in a lane that has no such touch.
} Touch;

typedef struct Pose {
    Vector position;
    Rotation rotation;
} Pose;

/// A pin and its clamp at both ends of the tick. A branch has those that carry its stem.
typedef struct Pin {
    Pose from, to;
} Pin;

/// Where a strand's tip is pinned at both ends of the tick.
typedef struct Tip {
    Vector from, to;
    Real length; ///< From the pin, along the strand and any stems. It is zero if the tip is free.
    Real reach;  ///< How far it can be from the pin.
} Tip;

#endif
