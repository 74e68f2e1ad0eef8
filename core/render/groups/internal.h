/// What the files of this folder share.
#ifndef SCRIM_RENDER_GROUPS_INTERNAL_H
#define SCRIM_RENDER_GROUPS_INTERNAL_H

#include "groups/groups.h"
#include "passes/passes.h"

/// As in groups/cull.comp.glsl. The buffer of commands starts with a count for each ScrimTally.
enum { SCRIM_TALLY_BYTES = 16, SCRIM_SLOT_BYTES = 4 * sizeof(ScrimVec4) };

/// A box that is from a group's origin, as measured from another.
static inline ScrimBounds scrim_group_bounds(const ScrimGroup *group, ScrimBounds bounds,
                                             ScrimDouble3 origin) {
    ScrimVec3 offset = scrim_double3_relative(group->origin, origin);
    return (ScrimBounds){scrim_vec3_add(bounds.low, offset), scrim_vec3_add(bounds.high, offset)};
}

/// From a point to the nearest of a box.
static inline float scrim_bounds_gap(ScrimBounds bounds, ScrimVec3 point) {
    return scrim_vec3_distance(point,
                               scrim_vec3_max(bounds.low, scrim_vec3_min(bounds.high, point)));
}

/// One past its last instance.
static inline int scrim_cluster_end(const ScrimCluster *cluster) {
    return cluster->first_instance + cluster->instance_count;
}

/// The distance at which a level ends, in a view of this coarseness.
static inline float scrim_level_end(const ScrimSetLook *look, int level, float coarseness) {
    bool is_sooner = coarseness > 1 && level + 1 < look->level_count;
    return look->levels[level].until / (is_sooner ? coarseness : 1);
}

// batches.c

/// Cuts a set into batches, unless it is the last one again. False if memory runs out.
bool scrim_groups_arrange(ScrimGroups *groups, const ScrimSet *set);
/// The area of the largest face of a box that is placed by this.
float scrim_largest_face(ScrimBounds box, ScrimBasis basis);

// upload.c

/// Makes the device's buffers, unless it has them.
void scrim_groups_upload(ScrimGroups *groups, ScrimGpu *gpu, const ScrimSet *set);

// choose.c

/// A bit for each level that the camera may give one of these instances.
unsigned scrim_summary_levels(const ScrimSummary *summary, const ScrimGroup *group,
                              const ScrimCamera *camera, float coarseness);
/// Finds each batch's runs and levels for a view. False if memory runs out.
bool scrim_groups_choose(ScrimScene *scene, const ScrimCullView *view);

// dispatch.c

/// Culls the runs that were chosen, or takes only the occluders among them.
void scrim_groups_dispatch(ScrimGraph *graph, const ScrimCullView *view, bool takes_occluders);

// occluders.c

/// A thing is an occluder if its largest face, over the square of its distance, is more than this.
/// It is infinite for what can be seen through.
float scrim_occluder_threshold(const ScrimFrustum *frustum, const ScrimSetLook *look);

#endif
