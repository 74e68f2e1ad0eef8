/// What a renderer keeps of a set. Only this folder looks inside.
#ifndef SCRIM_RENDER_GROUPS_STATE_H
#define SCRIM_RENDER_GROUPS_STATE_H

#include "groups/pyramid.h"
#include "meshes.h"

#include <scrim/frame.h>
#include <scrim/frame/set.h>

enum { SCRIM_SPARE_USERS = 2 };

/// What can be said of some instances without looking at each. It is from their group's origin.
typedef struct ScrimSummary {
    ScrimBounds bounds, anchors;
    float least_scale, most_scale; ///< Of their distances.
    float largest_face;            ///< Of any one's box, in square metres.
} ScrimSummary;

/// A run of one group's instances, which one work group culls and one command a level draws.
typedef struct ScrimBatch {
    int group;
    int first_instance, instance_count;
    int first_cluster, cluster_count; ///< Those that hold any of them.
    int first_command;                ///< One for each level.
    int first_slot;                   ///< In the stream, where each level has room for them all.
    ScrimSummary summary;
    // For the present frame.
    float margin; ///< Metres by which shaders swell its meshes.
    const ScrimDeviceMesh *meshes[SCRIM_MAX_LEVELS];
    unsigned levels; ///< A bit for each that has an item.
    // For the last cull.
    unsigned chosen;      ///< A bit for each level that may have instances in view.
    unsigned near_levels; ///< The same, of instances that may be occluders.
    unsigned filled;      ///< Whichever of those the stream holds.
    int first_run, run_count;
} ScrimBatch;

/// Neighbours among the set's instances.
typedef struct ScrimRun {
    uint32_t first, count;
} ScrimRun;

/// A zeroed one is empty.
typedef struct ScrimGroups {
    uint64_t version; ///< Of the set that the rest is for.
    SCRIM_ARRAY(ScrimBatch) batches;
    SCRIM_ARRAY(ScrimSummary) clusters;
    SCRIM_ARRAY(ScrimDraw) draws; ///< One for each command.
    int slot_count;
    float margin; ///< The widest of the batches'.

    SCRIM_ARRAY(uint8_t) seen; ///< For each cluster.
    SCRIM_ARRAY(ScrimRun) runs;
    SCRIM_ARRAY(uint32_t) words; ///< The orders for a dispatch.

    struct ScrimSpares {
        SCRIM_ARRAY(ScrimVec4) values;
        uint64_t version;
    } spares[SCRIM_SPARE_USERS];
    bool is_uploaded;
    bool are_tallies_started; ///< For the slice of the shutter that is being drawn.
    ScrimGpuBuffer sources, orders, stream, commands, block;
    ScrimPyramid occluders;
    ScrimVec4 camera_to_clip[4]; ///< Of its last cull,
    bool has_occluders;          ///< and whether that drew any.
} ScrimGroups;

/// With a NULL device, which is about to be destroyed, it frees host memory alone.
void scrim_groups_free(ScrimGroups *groups, const ScrimGpu *gpu);

#endif
