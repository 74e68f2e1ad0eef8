/// The lightmaps while they are being baked, and the steps that bake them.
#ifndef SCRIM_BAKE_LIGHTMAPS_ATLAS_H
#define SCRIM_BAKE_LIGHTMAPS_ATLAS_H

#include "baker.h"
#include "lightmaps/unwrap.h"

/// What is baked for one of the set's groups.
typedef struct ScrimGroupPlan {
    ScrimCharts levels[SCRIM_MAX_LEVELS];
    int side_count; ///< 0 if it has no lightmap.
    /// It is drawn from both sides, but is closed and slim, so its backs are its inside.
    bool is_solid;
} ScrimGroupPlan;

/// One side of one chart of one instance.
typedef struct ScrimPatch {
    int instance, level;
    bool is_back;
    const ScrimMesh *mesh;
    const ScrimCharts *charts;
    const ScrimChart *chart;
    ScrimVec2 metres;
    float texel_size; ///< The longer side of its texels, or the atlas's if that is longer.
    ScrimChartArea area;
} ScrimPatch;

/// Matte light, and how its brightness changes as the normal tilts. Both can be blended.
typedef struct ScrimShine {
    ScrimVec3 light, lean;
} ScrimShine;

typedef enum ScrimTexelState {
    SCRIM_TEXEL_EMPTY,  ///< No pixel reads it.
    SCRIM_TEXEL_BURIED, ///< It is inside something, and takes its light from its neighbours.
    SCRIM_TEXEL_BEHIND, ///< It sees mostly backs, but from afar.
    SCRIM_TEXEL_OPEN,
} ScrimTexelState;

enum { SCRIM_AROUND = 8, SCRIM_CROSSINGS = 4 };

/// The steps to a texel's neighbours. Step i is the opposite of step 7 - i.
extern const int SCRIM_STEPS[SCRIM_AROUND][2];

typedef struct ScrimTexel {
    ScrimVec3 position;     ///< Where its rays start.
    ScrimVec3 normal, face; ///< The surface's, and its triangle's.
    int patch;
    int crossings[SCRIM_CROSSINGS]; ///< Texels of other patches that carry its surface on, or -1.
    uint8_t state;
    uint8_t links, walls; ///< Bits of the lit neighbours that it can see, and of those it cannot.
    bool is_at_edge;      ///< Of its chart.
    bool is_moved;        ///< Out of what buried it.
    bool is_filled;       ///< It is buried, and has been given light.
    bool is_fenced;       ///< Its light must stop at its reaches.
    uint16_t reaches[4];  ///< As in ScrimLightmapTexel.
    ScrimLightmapPocket pocket;
    ScrimVec2 offset; ///< In texels, from its centre to the point of its chart that it stands for.
    float variance;   ///< Of the brightness that was last gathered.
} ScrimTexel;

typedef struct ScrimAtlas {
    const ScrimBaking *baking;
    const ScrimSet *set;
    const ScrimTracer *tracer;
    ScrimArena scratch;
    ScrimGroupPlan *plans;
    int *groups;        ///< Of each instance.
    int *first_patches; ///< The same.
    ScrimPatch *patches;
    int patch_count;
    float texel_size;
    int width, height;
    bool has_glow; ///< Some surface gives off light.
    ScrimTexel *texels;
    ScrimShine *direct, *ambient, *spare; ///< For each texel.
} ScrimAtlas;

/// A point of a triangle of an instance, relative to the tracer's origin.
typedef struct ScrimSpot {
    ScrimVec3 position, normal;
    ScrimVec2 place; ///< In the atlas, where whole numbers are the centres of texels.
} ScrimSpot;

typedef struct ScrimFacet {
    ScrimSpot corners[3];
    ScrimVec3 face;
} ScrimFacet;

/// The four texels that are blended at a place. One that is behind a wall has no weight.
typedef struct ScrimFootprint {
    int texels[4];
    float weights[4];
} ScrimFootprint;

// The steps, in order. Those with no error fail only for lack of memory.

/// Chooses what has a lightmap, and gives each patch its area.
bool scrim_atlas_lay_out(ScrimAtlas *atlas);
/// Finds a point in the open for each texel.
bool scrim_atlas_place_texels(ScrimAtlas *atlas, ScrimError *error);
bool scrim_atlas_link_texels(ScrimAtlas *atlas, ScrimError *error);
/// Fills `direct` and `ambient`, the second of them denoised.
bool scrim_atlas_light(ScrimAtlas *atlas, ScrimError *error);
/// It overwrites `spare`.
void scrim_atlas_denoise(ScrimAtlas *atlas, ScrimShine *shines, int passes);
/// Lights buried texels, and fences those that would shine through a wall. It overwrites `spare`.
void scrim_atlas_seal(ScrimAtlas *atlas, ScrimShine *shines);
/// The last part of that, for the corners of rooms.
void scrim_atlas_find_pockets(const ScrimAtlas *atlas, const ScrimShine *shines);
bool scrim_atlas_stitch(const ScrimAtlas *atlas, ScrimShine *shines);

// surface.c

ScrimFacet scrim_patch_facet(const ScrimAtlas *atlas, const ScrimPatch *patch, int triangle);
/// The weights are those of the three corners.
ScrimSpot scrim_facet_spot(const ScrimFacet *facet, ScrimVec3 weights);
/// The patch that a ray met, and the spot on it; or NULL if that has no lightmap.
const ScrimPatch *scrim_atlas_find(const ScrimAtlas *atlas, const ScrimSurfaceHit *hit,
                                   ScrimSpot *spot);
/// Whether the ray was inside what it met.
bool scrim_atlas_is_within(const ScrimAtlas *atlas, const ScrimSurfaceHit *hit);
bool scrim_atlas_is_clear(const ScrimAtlas *atlas, ScrimVec3 from, ScrimVec3 to);
ScrimFootprint scrim_patch_footprint(const ScrimAtlas *atlas, const ScrimPatch *patch,
                                     ScrimVec2 place);
ScrimShine scrim_footprint_read(const ScrimFootprint *footprint, const ScrimShine *shines);
/// The index of the texel a step away, or -1 if that is not in the same patch.
int scrim_atlas_neighbour(const ScrimAtlas *atlas, int texel, int step);
/// How far the surface runs for one texel along x, or with an `axis` of 1 along y.
ScrimVec3 scrim_texel_step(const ScrimAtlas *atlas, const ScrimTexel *texel, int axis);
/// Direction `index` of `count` that are spread over a texel's sky, as densely as it gathers light.
/// Each number of `shift` is from 0 to 1.
ScrimVec3 scrim_texel_direction(const ScrimTexel *texel, int index, int count, ScrimVec2 shift);

typedef void ScrimTexelJob(const ScrimAtlas *atlas, int texel);
/// Does the job for each texel that is not empty, on all threads.
bool scrim_atlas_run(const ScrimAtlas *atlas, const char *step, ScrimTexelJob *job,
                     ScrimError *error);

static inline bool scrim_texel_is_lit(const ScrimTexel *texel) {
    return texel->state >= SCRIM_TEXEL_BEHIND;
}

static inline uint16_t scrim_texel_reach(const ScrimTexel *texel, int side) {
    return texel->is_fenced ? texel->reaches[side] : UINT16_MAX;
}

static inline float scrim_brightness(ScrimVec3 light) {
    return (light.x + light.y + light.z) / 3;
}

static inline ScrimShine scrim_shine_add(ScrimShine sum, ScrimShine term, float weight) {
    return (ScrimShine){scrim_vec3_add_scaled(sum.light, term.light, weight),
                        scrim_vec3_add_scaled(sum.lean, term.lean, weight)};
}

#endif
