/// Works out a set's indirect light, reflections and visible set, and keeps them in a file.
#ifndef SCRIM_BAKE_H
#define SCRIM_BAKE_H

#include <scrim/bake/settings.h>
#include <scrim/frame.h>

enum { SCRIM_BAKE_FORMAT_VERSION = 1, SCRIM_BAKE_MAX_BYTES = 1 << 30 };

typedef struct ScrimBakeOptions {
    ScrimBakeQuality quality;
    /// Told how much of a step is done, from 0 to 1, on the caller's thread. The step's text, such
    /// as "step 2 of 11, lightmap walls", lasts for the call. It gives false to give up, and may be
    /// NULL.
    bool (*progress)(void *context, const char *step, double share);
    void *context;
} ScrimBakeOptions;

/// Bakes the set, the lights and the environment of a frame, and gives the contents of a file.
/// Those are the same with any `jobs`, which may be NULL.
bool scrim_bake_make(const ScrimFrame *frame, const ScrimBakeSettings *settings,
                     const ScrimBakeOptions *options, ScrimJobs *jobs, ScrimArena *arena,
                     ScrimBytes *contents, ScrimError *error);

/// A bake, with digests of what each section was made from.
typedef struct ScrimStoredBake ScrimStoredBake;

/// Checks all of it. The result lies in the arena, and does not point into `contents`.
const ScrimStoredBake *scrim_bake_read(ScrimBytes contents, ScrimArena *arena, ScrimError *error);

typedef struct ScrimBakeFit {
    /// The sections that can be drawn. Those for other shapes are left out, and those for other
    /// light are kept.
    ScrimBake bake;
    bool is_stale;
    char reason[512]; ///< What has changed, and what comes of that.
} ScrimBakeFit;

/// Compares it with what scrim_bake_make would now be given.
ScrimBakeFit scrim_bake_fit(const ScrimStoredBake *stored, const ScrimFrame *frame,
                            const ScrimBakeSettings *settings);

#endif
