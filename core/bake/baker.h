/// What each section of a bake is made, written and read by.
#ifndef SCRIM_BAKE_BAKER_H
#define SCRIM_BAKE_BAKER_H

#include "file/bytes.h"

#include <scrim/bake/settings.h>
#include <scrim/bake/tracer.h>
#include <scrim/frame/bake.h>

typedef struct ScrimBaking {
    const ScrimFrame *frame; ///< It has a set.
    const ScrimTracer *tracer;
    ScrimBakeSettings settings;
    ScrimBakeQuality quality;
    ScrimJobs *jobs;   ///< Or NULL.
    ScrimArena *arena; ///< For what the bake keeps. Jobs may not use it.
    /// The lightmaps' baker leaves its work here, so that reflections can show the same light.
    struct ScrimAtlas *atlas;
    /// Told how much of a step is done, from 0 to 1. It gives false to give up. It may be NULL.
    bool (*progress)(void *context, const char *step, double share);
    void *context;
} ScrimBaking;

/// As scrim_jobs_run, and shows the progress of a step such as "lightmaps". It fails if the bake is
/// given up. A job should take well under a second.
bool scrim_baking_run(const ScrimBaking *baking, const char *step, int count, ScrimJob *job,
                      void *context, ScrimError *error);

/// A count of samples for this bake: a quarter of `good` in a draft, and four times it in a final.
int scrim_baking_samples(const ScrimBaking *baking, int good);

/// What a section depends on, apart from the set's shapes and materials, which all do.
typedef struct ScrimBakerNeeds {
    bool is_wanted;
    unsigned sources;  ///< The SCRIM_FROM bits of the light that is fixed in it.
    uint64_t settings; ///< A digest of the settings that it reads.
} ScrimBakerNeeds;

typedef struct ScrimBaker {
    char tag[4];      ///< Marks its section in the file.
    const char *name; ///< As in "the lightmaps are stale".
    ScrimBakerNeeds (*needs)(const ScrimBakeSettings *settings);
    /// Sets its member of the bake, or leaves it NULL if there is nothing to keep.
    bool (*bake)(const ScrimBaking *baking, ScrimBake *bake, ScrimError *error);
    /// Called only if that member is set.
    void (*write)(const ScrimBake *bake, ScrimWriter *writer);
    /// Sets the member. It checks all that drawing relies on, and leaves problems in the reader.
    void (*read)(ScrimReader *reader, ScrimBake *bake);
    /// Or NULL. A digest of all that it takes from the set, in place of its shapes and materials.
    uint64_t (*digest_set)(const ScrimSet *set);
} ScrimBaker;

extern const ScrimBaker scrim_lightmap_baker, scrim_probe_baker, scrim_reflection_baker,
    scrim_visible_set_baker;

#endif
