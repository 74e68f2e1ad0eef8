/// The things of a scene that never move, in flat arrays. A set never changes once it is made, so
/// frames share one, and a renderer uploads it once.
///
/// A *group* is all that has one mesh and material. Its *instances* are sorted into *clusters* of
/// neighbours, which are the leaves of the group's tree of bounds.
#ifndef SCRIM_FRAME_SET_H
#define SCRIM_FRAME_SET_H

#include <scrim/base/jobs.h>
#include <scrim/model.h>

enum {
    SCRIM_MAX_LEVELS = 4,
    SCRIM_MAX_INSTANCES = 1000000,
    SCRIM_MAX_VIEW_PLANES = 12,
};

typedef struct ScrimLevel {
    const ScrimMesh *mesh; ///< It has no joints or morphs to apply.
    float until;           ///< The distance at which the next takes over, or INFINITY.
} ScrimLevel;

/// What the instances of a group look like. Nearer than `from`, or past the last level, nothing.
typedef struct ScrimSetLook {
    ScrimMaterial material;
    ScrimLevel levels[SCRIM_MAX_LEVELS]; ///< The finest first.
    int level_count;
    /// Above 0 in one that stands in for another look from afar. Bakes leave those out.
    float from;
    int nearer_levels; ///< How many of its prop's levels come before its first.
} ScrimSetLook;

/// Its positions are relative to its group's origin.
typedef struct ScrimInstance {
    ScrimAffine place;
    ScrimVec3 anchor; ///< Where distance is measured to, so that a prop's pieces change together.
    float distance_scale; ///< Multiplies that distance. It is less for a thing that is scaled up.
    /// Where bakes keep its data: below the set's `number_count`, and the same in a set that has
    /// gained or lost other instances.
    int number;
} ScrimInstance;

typedef struct ScrimCluster {
    ScrimBounds bounds; ///< Relative to its group's origin, around every level.
    int group;
    int first_instance, instance_count; ///< Among the set's.
} ScrimCluster;

/// A node of a tree. Its first child follows it, and the second follows all below the first. With
/// n clusters it has 2n - 1 nodes, itself included.
typedef struct ScrimBranch {
    ScrimBounds bounds;
    int first_cluster, cluster_count; ///< Among the set's.
} ScrimBranch;

typedef struct ScrimGroup {
    ScrimSetLook look;
    bool is_mirrored;        ///< Every instance turns its mesh inside out. Otherwise none does.
    ScrimDouble3 origin;     ///< Within about a kilometre of each instance, so that floats will do.
    ScrimBounds bounds;      ///< Around all of its instances, relative to `origin`.
    ScrimBounds mesh_bounds; ///< Around the meshes of all of its levels, in their own space.
    int first_instance, instance_count;
    int first_cluster, cluster_count;
    int first_branch; ///< Its root.
} ScrimGroup;

typedef struct ScrimSet {
    uint64_t id; ///< From scrim_unique_id.
    /// A digest of all that it holds, good within one process. Two sets of one version have equal
    /// arrays, so what was uploaded for one serves the other. It is never 0.
    uint64_t version;
    int group_count, instance_count, cluster_count, number_count;
    const ScrimGroup *groups;
    const ScrimInstance *instances; ///< Group by group, and cluster by cluster.
    const ScrimCluster *clusters;   ///< Group by group.
    const ScrimBranch *branches;
} ScrimSet;

/// One instance, on its way into a set.
typedef struct ScrimPlacement {
    ScrimPlace place;
    ScrimVec3 anchor;     ///< From the place's origin, along the world's axes.
    float distance_scale; ///< 0 is taken as 1.
    int look, number;
} ScrimPlacement;

/// The same input gives the same order. Meshes and images are borrowed, and the rest is copied.
ScrimSet *scrim_set_create(const ScrimSetLook *looks, const ScrimPlacement *placements,
                           int placement_count, ScrimError *error);
struct ScrimDraw;
/// A set of the meshes, materials and places of these draws, numbered in their order.
ScrimSet *scrim_set_from_draws(const struct ScrimDraw *draws, int count, ScrimError *error);
/// A set lives until each keep, and its creation, is matched by a release. Both accept NULL.
const ScrimSet *scrim_set_keep(const ScrimSet *set);
void scrim_set_release(const ScrimSet *set);

/// A look with one level, at every distance.
ScrimSetLook scrim_set_look_plain(const ScrimMesh *mesh, const ScrimMaterial *material);
/// Equal for looks that draw the same, within one process.
uint64_t scrim_set_look_digest(const ScrimSetLook *look);

static inline ScrimPlace scrim_instance_place(const ScrimGroup *group,
                                              const ScrimInstance *instance) {
    return (ScrimPlace){instance->place.basis,
                        scrim_double3_offset(group->origin, instance->place.origin)};
}

/// What distances are multiplied by, since a long lens brings things near.
static inline float scrim_lens_distance_scale(float lens) {
    return 35 / lens;
}

/// The level that a camera draws, or -1 for none.
int scrim_instance_level(const ScrimGroup *group, const ScrimInstance *instance, ScrimDouble3 eye,
                         float lens);

/// A convex volume, and what may be seen in it.
typedef struct ScrimSetView {
    ScrimDouble3 origin;
    int plane_count;
    /// A point p, relative to `origin`, is inside where dot(xyz, p) + w is not negative.
    ScrimVec4 planes[SCRIM_MAX_VIEW_PLANES];
    /// Bit c % 8 of byte c / 8 is clear if cluster c is known to be hidden. Or NULL.
    const uint8_t *potentially_visible;
} ScrimSetView;

/// Sets `seen[c]` to 1 for each cluster c that may be in view, and to 0 for the rest. `jobs` may be
/// NULL.
void scrim_set_cull(const ScrimSet *set, const ScrimSetView *view, ScrimJobs *jobs, uint8_t *seen);

#endif
