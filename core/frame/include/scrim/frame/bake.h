/// What was worked out about a set ahead of time, as plain data. The layer core/bake makes, writes
/// and reads it, and the renderer draws with it.
#ifndef SCRIM_FRAME_BAKE_H
#define SCRIM_FRAME_BAKE_H

#include <scrim/base.h>

/// It never changes once it is made. Each section has a header of its own, and is NULL if it was
/// not baked or no longer fits the set. Instances are known by their `number`, and a set may have
/// gained instances whose numbers lie past the end of a section's arrays.
typedef struct ScrimBake {
    uint64_t id; ///< From scrim_unique_id.
    /// Of the set that it was found to fit. Later in a cutscene, the set may be another.
    uint64_t set_version;
    const struct ScrimLightmaps *lightmaps;
    const struct ScrimLightProbes *probes;
    const struct ScrimReflections *reflections;
    const struct ScrimVisibleSet *visible_set;
} ScrimBake;

#endif
