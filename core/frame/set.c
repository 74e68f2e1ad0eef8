// Sorts placements into the groups, clusters and trees of a set.
#include <scrim/frame/set.h>

#include <stdatomic.h>
#include <stdlib.h>

/// Metres. Floats are about a tenth of a millimetre apart at the edge of a cell this wide.
static const double CELL = 2048;
/// Bounds are split while their instances' own boxes fill less than this share of them.
static const float LEAST_FILL = 0.5f;
/// A group has at most 2 to the power DEEPEST clusters, which bounds the work of culling it.
enum { DEEPEST = 6, FEWEST_TO_SPLIT = 8 };

typedef struct OwnedSet {
    ScrimSet set;
    atomic_int keepers;
    SCRIM_ARRAY(ScrimGroup) groups;
    SCRIM_ARRAY(ScrimCluster) clusters;
    SCRIM_ARRAY(ScrimBranch) branches;
    ScrimInstance *instances;
} OwnedSet;

/// A placement, with all that it is sorted by.
typedef struct Entry {
    int placement, look;
    bool is_mirrored;
    ScrimDouble3 cell;
    ScrimBounds bounds;
    float along; ///< The axis that is being split.
} Entry;

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_groups(const Entry *a, const Entry *b) {
    int order = compare_numbers(a->look, b->look);
    order = order ? order : compare_numbers(a->is_mirrored, b->is_mirrored);
    order = order ? order : compare_numbers(a->cell.x, b->cell.x);
    order = order ? order : compare_numbers(a->cell.y, b->cell.y);
    return order ? order : compare_numbers(a->cell.z, b->cell.z);
}

static int by_group(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    int order = compare_groups(a, b);
    return order ? order : compare_numbers(a->placement, b->placement);
}

static int by_axis(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    int order = compare_numbers(a->along, b->along);
    return order ? order : compare_numbers(a->placement, b->placement);
}

static double nearest_cell(double position) {
    return floor(position / CELL + 0.5) * CELL;
}

static Entry make_entry(const ScrimPlacement *placements, int index) {
    ScrimBasis basis = placements[index].place.basis;
    ScrimDouble3 at = placements[index].place.origin;
    return (Entry){.placement = index,
                   .look = placements[index].look,
                   .is_mirrored = scrim_vec3_dot(scrim_vec3_cross(basis.x, basis.y), basis.z) < 0,
                   .cell = {nearest_cell(at.x), nearest_cell(at.y), nearest_cell(at.z)}};
}

/// Flat things have some thickness here, so that a floor of tiles counts as full.
static float volume(ScrimBounds bounds) {
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    return (size.x + 0.01f) * (size.y + 0.01f) * (size.z + 0.01f);
}

static void sort_along_longest_side(Entry *entries, int count, ScrimBounds bounds) {
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    ScrimVec3 axis = size.x >= size.y && size.x >= size.z ? scrim_vec3(1, 0, 0)
                     : size.z >= size.y                   ? scrim_vec3(0, 0, 1)
                                                          : scrim_vec3(0, 1, 0);
    for (int index = 0; index < count; index++) {
        entries[index].along = scrim_vec3_dot(scrim_bounds_centre(entries[index].bounds), axis);
    }
    qsort(entries, (size_t)count, sizeof *entries, by_axis);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static bool add_branch(OwnedSet *set, Entry *entries, int first, int count, int depth) {
    ScrimBranch branch = {scrim_bounds_empty(), set->clusters.count, 0};
    float filled = 0;
    for (int index = first; index < first + count; index++) {
        branch.bounds = scrim_bounds_merge(branch.bounds, entries[index].bounds);
        filled += volume(entries[index].bounds);
    }
    int own = set->branches.count;
    bool is_well = SCRIM_PUSH(set->branches, branch);
    if (depth < DEEPEST && count >= FEWEST_TO_SPLIT &&
        filled < LEAST_FILL * volume(branch.bounds)) {
        sort_along_longest_side(entries + first, count, branch.bounds);
        is_well = is_well && add_branch(set, entries, first, count / 2, depth + 1) &&
                  add_branch(set, entries, first + count / 2, count - count / 2, depth + 1);
    } else {
        ScrimCluster cluster = {branch.bounds, set->groups.count, first, count};
        is_well = is_well && SCRIM_PUSH(set->clusters, cluster);
    }
    if (is_well) {
        set->branches.items[own].cluster_count = set->clusters.count - branch.first_cluster;
    }
    return is_well;
}

static ScrimInstance make_instance(const ScrimPlacement *placement, ScrimDouble3 origin) {
    ScrimAffine place = scrim_place_relative(placement->place, origin);
    return (ScrimInstance){place, scrim_vec3_add(place.origin, placement->anchor),
                           placement->distance_scale > 0 ? placement->distance_scale : 1,
                           placement->number};
}

static bool add_group(OwnedSet *set, const ScrimSetLook *look, const ScrimPlacement *placements,
                      Entry *entries, int first, int count) {
    ScrimGroup group = {.look = *look,
                        .is_mirrored = entries[first].is_mirrored,
                        .origin = entries[first].cell,
                        .mesh_bounds = scrim_bounds_empty(),
                        .first_instance = first,
                        .instance_count = count,
                        .first_cluster = set->clusters.count,
                        .first_branch = set->branches.count};
    for (int level = 0; level < look->level_count; level++) {
        group.mesh_bounds = scrim_bounds_merge(group.mesh_bounds, look->levels[level].mesh->bounds);
    }
    for (Entry *entry = entries + first; entry < entries + first + count; entry++) {
        ScrimAffine place = scrim_place_relative(placements[entry->placement].place, group.origin);
        entry->bounds = scrim_affine_bounds(place, group.mesh_bounds);
    }
    if (!add_branch(set, entries, first, count, 0)) {
        return false;
    }
    for (int index = first; index < first + count; index++) {
        set->instances[index] = make_instance(&placements[entries[index].placement], group.origin);
        if (set->instances[index].number >= set->set.number_count) {
            set->set.number_count = set->instances[index].number + 1;
        }
    }
    group.bounds = set->branches.items[group.first_branch].bounds;
    group.cluster_count = set->clusters.count - group.first_cluster;
    return SCRIM_PUSH(set->groups, group);
}

static bool add_groups(OwnedSet *set, const ScrimSetLook *looks, const ScrimPlacement *placements,
                       int count) {
    Entry *entries = scrim_allocate((size_t)count, sizeof *entries);
    if (!entries) {
        return false;
    }
    for (int index = 0; index < count; index++) {
        entries[index] = make_entry(placements, index);
    }
    qsort(entries, (size_t)count, sizeof *entries, by_group);
    bool is_well = true;
    for (int first = 0, end = 0; is_well && first < count; first = end) {
        while (end < count && compare_groups(&entries[first], &entries[end]) == 0) {
            end++;
        }
        is_well =
            add_group(set, &looks[entries[first].look], placements, entries, first, end - first);
    }
    scrim_free(entries);
    return is_well;
}

static uint64_t find_version(const ScrimSet *set) {
    uint64_t digest =
        scrim_hash_bytes(0, set->instances, (size_t)set->instance_count * sizeof *set->instances);
    for (const ScrimGroup *group = set->groups; group < set->groups + set->group_count; group++) {
        digest = scrim_hash_integer(digest, scrim_set_look_digest(&group->look));
        digest = scrim_hash_integer(digest, (uint64_t)group->instance_count);
        digest = scrim_hash_bytes(digest, &group->origin, sizeof group->origin);
    }
    return digest | 1;
}

ScrimSet *scrim_set_create(const ScrimSetLook *looks, const ScrimPlacement *placements,
                           int placement_count, ScrimError *error) {
    if (placement_count > SCRIM_MAX_INSTANCES) {
        (void)SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "a set has at most %d instances, not %d",
                         SCRIM_MAX_INSTANCES, placement_count);
        return NULL;
    }
    OwnedSet *owned = scrim_allocate(1, sizeof *owned);
    if (owned) {
        atomic_init(&owned->keepers, 1);
        owned->instances = scrim_allocate((size_t)placement_count, sizeof *owned->instances);
    }
    ScrimSet *set = (ScrimSet *)owned;
    if (!owned || !owned->instances || !SCRIM_RESERVE(owned->groups, 1) ||
        !add_groups(owned, looks, placements, placement_count)) {
        scrim_set_release(set);
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    set->id = scrim_unique_id();
    set->group_count = owned->groups.count;
    set->instance_count = placement_count;
    set->cluster_count = owned->clusters.count;
    set->groups = owned->groups.items;
    set->instances = owned->instances;
    set->clusters = owned->clusters.items;
    set->branches = owned->branches.items;
    set->version = find_version(set);
    return set;
}

const ScrimSet *scrim_set_keep(const ScrimSet *set) {
    if (set) {
        atomic_fetch_add(&((OwnedSet *)set)->keepers, 1);
    }
    return set;
}

void scrim_set_release(const ScrimSet *set) {
    OwnedSet *owned = (OwnedSet *)set;
    if (owned && atomic_fetch_sub(&owned->keepers, 1) == 1) {
        scrim_free(owned->groups.items);
        scrim_free(owned->clusters.items);
        scrim_free(owned->branches.items);
        scrim_free(owned->instances);
        scrim_free(owned);
    }
}
