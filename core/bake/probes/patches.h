/// Surfels in the making. Hits that lie in one cube of a grid and face one way join one patch, but
/// only if they see each other, so that a floor does not carry light under a wall.
#ifndef SCRIM_BAKE_PROBES_PATCHES_H
#define SCRIM_BAKE_PROBES_PATCHES_H

#include "baker.h"

#include <scrim/frame/probes.h>

enum { SCRIM_PATCH_SPOTS = 8 };

/// Patch 0 is black. It stands for the backs of surfaces.
enum { SCRIM_BLACK_PATCH = 0, SCRIM_NO_PATCH = -1 };

/// A place just off a surface, from which rays can start.
typedef struct ScrimSpot {
    ScrimVec3 position, normal;
} ScrimSpot;

typedef struct ScrimPatch {
    uint64_t key;
    int next; ///< In its bucket, or 0.
    int hit_count;
    ScrimVec3 first;                    ///< The spot of its first hit, which later ones must see.
    ScrimVec3 normal, albedo, emission; ///< Sums over its hits.
    ScrimSpot spots[SCRIM_PATCH_SPOTS]; ///< A fair sample of them.
    int level;
} ScrimPatch;

typedef struct ScrimPatches {
    const ScrimTracer *tracer;
    int count;
    int buckets[1 << 17];
    ScrimPatch items[SCRIM_MOST_SURFELS];
} ScrimPatches;

/// scrim_free it. NULL if memory runs out.
ScrimPatches *scrim_patches_create(const ScrimTracer *tracer);

/// The level of the grid whose cubes are at most this wide.
int scrim_patch_level(float size);
ScrimSpot scrim_spot_of(const ScrimSurfaceHit *hit, ScrimVec3 direction);

/// The patch of this level that the spot belongs to, or SCRIM_NO_PATCH. Threads may share it.
int scrim_patches_find(const ScrimPatches *patches, ScrimSpot spot, int level);
/// The same for the nearest level that has one.
int scrim_patches_find_near(const ScrimPatches *patches, ScrimSpot spot, int level);
/// Finds it or makes it. As the patches run out, it makes larger ones, and at last may
/// give SCRIM_NO_PATCH.
int scrim_patches_obtain(ScrimPatches *patches, ScrimSpot spot, int level);
void scrim_patch_add(ScrimPatch *patch, ScrimSpot spot, const ScrimSurfaceHit *hit);

/// Turns them into the surfels of `probes`.
bool scrim_patches_finish(const ScrimBaking *baking, const ScrimPatches *patches,
                          ScrimLightProbes *probes, ScrimError *error);

#endif
