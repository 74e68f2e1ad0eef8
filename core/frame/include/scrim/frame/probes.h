/// Light probes, as a bake holds them. A probe stores no light, but what it sees: the open sky, or
/// a surfel, which is a patch of surface that many probes share. relight.h turns that into light.
#ifndef SCRIM_FRAME_PROBES_H
#define SCRIM_FRAME_PROBES_H

#include <scrim/frame/harmonics.h>

enum {
    SCRIM_MOST_PROBES = 8192, ///< In each set.
    SCRIM_MOST_PROBE_RAYS = 1024,
    SCRIM_MOST_SURFELS = 65536 - SCRIM_MOST_PROBE_RAYS,
    SCRIM_MOST_PROBE_BOUNCES = 64,
    SCRIM_DEEPEST_PROBE_CELL = 24,
    SCRIM_PROBE_WALLS = 12,
    SCRIM_MIXED_PROBES = 8,
    SCRIM_SURFEL_SIGHTS = 32,
    SCRIM_SUN_MAP_SIDE = 16,
    SCRIM_RELIT_SUNS = 4,
    SCRIM_MOST_PROBE_POINTS = 4,
};

/// In sizes of its cell: how far a probe's light reaches, and how far along each axis it may be
/// moved from the centre.
#define SCRIM_PROBE_REACH 1.5f
#define SCRIM_PROBE_NUDGE 0.45f

typedef enum ScrimProbeSet { SCRIM_PROPS_PROBES, SCRIM_ACTORS_PROBES } ScrimProbeSet;
enum { SCRIM_PROBE_SETS = 2 };

/// What a ray meets. Below the probes' `ray_count` it is the sky along that ray of theirs, and from
/// there on it counts surfels.
typedef uint16_t ScrimSight;

typedef struct ScrimLightProbe {
    ScrimVec3 position;
    float size; ///< Of its cell.
    float reach;
    int32_t wall_count;
    /// They enclose empty space, which is all that it lights. A point p from the probe is inside by
    /// dot(xyz, p) + w metres.
    ScrimVec4 walls[SCRIM_PROBE_WALLS];
} ScrimLightProbe;

/// A cube of an octree. Its children come after it, side by side.
typedef struct ScrimProbeCell {
    ScrimVec3 centre;
    float size;
    int32_t first_child, child_count;
    int32_t probe; ///< Or -1, where it has no room for one.
} ScrimProbeCell;

typedef struct ScrimSurfel {
    ScrimVec3 normal, albedo;
    ScrimVec3 glow; ///< What it emits, and what it gives back of the light of lamps.
    /// Bit x of row y is set if nothing lies along scrim_sun_map_direction(x, y).
    uint16_t sun_map[SCRIM_SUN_MAP_SIDE];
    ScrimSight sights[SCRIM_SURFEL_SIGHTS]; ///< Each gives it an equal share of its light.
} ScrimSurfel;

/// The probes that light one point. Their shares are of 65535, and the open sky has the rest.
typedef struct ScrimProbeMix {
    uint16_t probes[SCRIM_MIXED_PROBES], shares[SCRIM_MIXED_PROBES];
} ScrimProbeMix;

/// The mixes of an instance of a set: none, one, or one for each side in the order +x, -x, +y, -y,
/// +z and -z of scrim_probe_axes.
typedef struct ScrimProbedInstance {
    int32_t first_mix, mix_count;
} ScrimProbedInstance;

typedef struct ScrimRelitSun {
    ScrimVec3 toward, radiance;
    int32_t is_shadowed;
} ScrimRelitSun;

/// The light that probes can follow. It has no padding, so two can be compared as bytes.
typedef struct ScrimDaylight {
    ScrimRelitSun suns[SCRIM_RELIT_SUNS]; ///< Those that are not used are zeroed.
    ScrimVec3 sky[SCRIM_MOST_PROBE_RAYS]; ///< Along each of the probes' rays.
} ScrimDaylight;

/// Positions are relative to `origin`.
typedef struct ScrimLightProbes {
    ScrimDouble3 origin;
    ScrimBounds bounds;
    float fade;        ///< Metres past `bounds` at which only the open sky is left.
    int32_t ray_count; ///< Of each probe, along scrim_even_direction.
    int32_t bounces;   ///< Enough for the light among the surfels to settle.
    int32_t cell_count, probe_count, sight_count, surfel_count, instance_count, mix_count;
    bool is_relit;               ///< Otherwise they keep to `daylight`.
    const ScrimProbeCell *cells; ///< The first two are the roots of the sets.
    const ScrimLightProbe *probes;
    const ScrimSight *sights; ///< Of each ray of each probe.
    const ScrimSurfel *surfels;
    const ScrimProbedInstance *instances; ///< By their numbers.
    const ScrimProbeMix *mixes;
    const ScrimDaylight *daylight; ///< Under which the rest of the bake was made.
} ScrimLightProbes;

typedef void ScrimProbeVisit(void *context, int probe, float weight);

/// Calls `visit` for each probe that lights a point, and gives the share of the point's light that
/// is theirs and not the open sky's. Weights have any sum, and change smoothly with the point.
float scrim_probes_weigh(const ScrimLightProbes *probes, ScrimProbeSet set, ScrimVec3 point,
                         ScrimProbeVisit *visit, void *context);
/// From 0 to 1: what a probe's weight is multiplied by.
typedef float ScrimProbeTrust(const void *context, int probe);
/// The heaviest of those in the props' set. With none its shares are all 0. `trust` may be NULL.
ScrimProbeMix scrim_probes_mix(const ScrimLightProbes *probes, ScrimVec3 point,
                               ScrimProbeTrust *trust, const void *context);

/// An instance's axes, as unit vectors at right angles.
void scrim_probe_axes(ScrimBasis basis, ScrimVec3 axes[3]);

/// The middle of a cell of a surfel's map of the sky above the horizon.
ScrimVec3 scrim_sun_map_direction(int x, int y);
/// The other way round, with fractions. What is below the horizon is taken to be on it.
ScrimVec2 scrim_sun_map_place(ScrimVec3 direction);

/// Where a draw takes its light from probes. All draws of one object have the same.
typedef struct ScrimProbePoints {
    int count;      ///< 0 leaves it to the renderer, which goes by the object's size.
    bool is_placed; ///< Otherwise the renderer spreads them through the object's box.
    ScrimVec3 offsets[SCRIM_MOST_PROBE_POINTS]; ///< From the draw's origin, along the world's axes.
} ScrimProbePoints;

/// Points in a box with this centre. They lie this far from it each way: along the first axis for
/// a segment, the second too for a triangle, and the third for a tetrahedron.
ScrimProbePoints scrim_probe_points_spread(int count, ScrimVec3 centre, ScrimBasis reaches);
/// The same for a box in the space of this basis, with its longest side first. The count may be 0.
ScrimProbePoints scrim_probe_points_fit(int count, ScrimBounds box, ScrimBasis basis);

#endif
