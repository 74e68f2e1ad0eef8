/// Lights a frame with its bake's probes. They are relit and mixed on the processor, a vertex
/// shader blends the results across each object, and a fragment shader turns them to its normal.
#ifndef SCRIM_RENDER_PROBES_PROBES_H
#define SCRIM_RENDER_PROBES_PROBES_H

#include "blocks.h"
#include "places.h"
#include "probes/texels.h"

#include <scrim/frame/daylight.h>
#include <scrim/frame/relight.h>

struct ScrimGraph;

/// Harmonics as probes/terms.glsl takes them, and then 1 if they are an actor's.
typedef struct ScrimProbeRecord {
    ScrimVec4 rows[7];
} ScrimProbeRecord;

/// As in probes/vertex.glsl.
typedef struct ScrimProbeBlock {
    ScrimEye first; ///< The first point.
    /// Each point's share is a linear function of the position from that one.
    ScrimVec4 shares[SCRIM_MOST_PROBE_POINTS];
    ScrimProbeRecord points[SCRIM_MOST_PROBE_POINTS];
} ScrimProbeBlock;

/// A record for each instance of the set, by its number.
typedef struct ScrimInstanceRecords {
    ScrimGpuTexture texture;
    uint64_t set_version; ///< 0 once the light has changed.
} ScrimInstanceRecords;

/// A zeroed one is empty.
typedef struct ScrimProbeState {
    bool is_on;      ///< This frame has probes.
    bool is_changed; ///< Its light is not that of the bake.
    uint64_t bake;   ///< The id of the one that the rest is for.
    ScrimRelight now;
    uint64_t shine_count;     ///< How many lights that has had.
    ScrimProbedTexels texels; ///< Only once a lightmap has had to follow a change.
    ScrimPanoramaLight panorama;
    SCRIM_ARRAY(ScrimProbeBlock) objects;
    SCRIM_ARRAY(int) object_of_draw;
    ScrimBlocks blocks; ///< Of those objects.
    ScrimInstanceRecords lights;
    uint64_t numbered_set;       ///< The version of the one whose instances have been given spares.
    uint64_t searched_lightmaps; ///< The version of those that the next is known for.
    bool has_latecomers;         ///< Some instances have no lightmap, in groups that have.
    ScrimGpuTexture particles, shown;
} ScrimProbeState;

/// Before the particles and the lighting are prepared: relights the probes, if the light has
/// changed.
void scrim_probes_relight(struct ScrimGraph *graph);
/// Once the items have their other switches of lighting: adds its own, and uploads.
void scrim_probes_prepare(struct ScrimGraph *graph);
/// Binds what those switches call for.
void scrim_probes_bind_item(struct ScrimGraph *graph, int index);
/// With a NULL device it frees host memory alone.
void scrim_probes_free(ScrimProbeState *state, const ScrimGpu *gpu);

ScrimProbeRecord scrim_probe_record(ScrimHarmonics light, bool is_of_actor);

/// Nothing, for one that glows.
ScrimProbeRecord scrim_probes_light_particle(struct ScrimGraph *graph,
                                             const ScrimParticle *particle);

// Within this folder.

/// Fills the blocks of the frame's own draws.
void scrim_probes_light_objects(struct ScrimGraph *graph);
/// Brings the light of the set's instances up to date.
void scrim_probes_light_instances(struct ScrimGraph *graph);
/// The same, if any have no lightmap in a group that has. Otherwise false.
bool scrim_probes_light_latecomers(struct ScrimGraph *graph);

#endif
