// VRM's springs are rules for one frame of a Verlet step. Here they are read as rates, at the 60
// frames a second for which they are tuned.
#include <scrim/cast/springs.h>

#include <string.h>

static const float FRAMES_PER_SECOND = 60, GRAVITY = 9.81f;
/// A rod's slowest swing has the angular frequency sqrt(this * bend / (density * length^4)).
static const float FIRST_MODE = 12.36f;
static const float DENSITY = 0.01f;
/// Per second: how much of a spring's drag is taken to be the air's, so that wind moves it.
static const float MOST_AIR_DRAG = 2;
/// Metres that VRM 0.x adds past each last bone.
static const float OLD_LEAF = 0.07f;
/// A collider that the rest shape touches is shrunk to clear it, but to no less than this share.
static const float LEAST_SHRINKING = 0.5f;
enum { PROBES_PER_SEGMENT = 8 };

static bool is_same_joint(ScrimSpringJoint a, ScrimSpringJoint b) {
    return a.stiffness == b.stiffness && a.gravity_power == b.gravity_power &&
           a.drag_force == b.drag_force && a.hit_radius == b.hit_radius;
}

static bool are_alike(const ScrimSpring *a, const ScrimSpring *b) {
    return strcmp(a->name, b->name) == 0 && a->center == b->center &&
           is_same_joint(a->first_joint, b->first_joint) &&
           is_same_joint(a->last_joint, b->last_joint) && a->collider_count == b->collider_count &&
           memcmp(a->colliders, b->colliders, (size_t)a->collider_count * sizeof(int)) == 0;
}

/// Flags each node that lies between a spring's root and its tips.
static void list_bones(const ScrimModel *model, bool *is_listed) {
    const ScrimSprings *springs = model->springs;
    for (int node = 0; node < model->node_count; node++) {
        is_listed[node] = springs->springs[0].last < 0;
    }
    for (int index = 0; index < springs->spring_count; index++) {
        int node = springs->springs[index].last;
        // It goes on past the root, to join any spring that this one grows from.
        for (; node >= 0 && !is_listed[node]; node = model->nodes[node].parent) {
            is_listed[node] = true;
        }
    }
}

/// Gives each node the spring that starts at it, or -1; but none starts below another.
static void find_starts(const ScrimModel *model, int *starts, bool *is_loose) {
    memset(starts, -1, (size_t)model->node_count * sizeof *starts);
    for (int index = model->springs->spring_count - 1; index >= 0; index--) {
        starts[model->springs->springs[index].root] = index;
    }
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        bool is_carried = parent >= 0 && is_loose[parent];
        is_loose[node] = is_carried || starts[node] >= 0;
        starts[node] = is_carried ? -1 : starts[node];
    }
}

const ScrimSpringSet *scrim_springs_sort(const ScrimModel *model, ScrimArena *arena, int *count) {
    const ScrimSpring *springs = model->springs->springs;
    size_t spring_count = (size_t)model->springs->spring_count, nodes = (size_t)model->node_count;
    ScrimSpringSet *sets = SCRIM_NEW(arena, ScrimSpringSet, spring_count);
    int *roots = SCRIM_NEW(arena, int, spring_count), *starts = SCRIM_NEW(arena, int, nodes);
    bool *is_listed = SCRIM_NEW(arena, bool, nodes), *is_loose = SCRIM_NEW(arena, bool, nodes);
    if (!sets || !roots || !starts || !is_listed || !is_loose) {
        return NULL;
    }
    list_bones(model, is_listed);
    find_starts(model, starts, is_loose);
    *count = 0;
    for (int first = 0; first < (int)spring_count; first++) {
        ScrimSpringSet set = {&springs[first],
                              {.roots = roots,
                               .is_listed = is_listed,
                               .leaf_length = springs[first].last < 0 ? OLD_LEAF : 0}};
        for (int other = first; starts[springs[first].root] == first && other < (int)spring_count;
             other++) {
            int root = springs[other].root;
            if (starts[root] == other && are_alike(set.spring, &springs[other])) {
                roots[set.options.root_count++] = root;
                starts[root] = other == first ? first : -1;
            }
        }
        roots += set.options.root_count;
        if (set.options.root_count > 0) {
            sets[(*count)++] = set;
        }
    }
    return sets;
}

static float strand_length(const ScrimVec3 *points, int count) {
    float length = 0;
    for (int index = 1; index < count; index++) {
        length += scrim_vec3_distance(points[index - 1], points[index]);
    }
    return length;
}

/// A spring of any length sways by the same angle under a push, where a short rod would hardly
/// bend. So each strand's stiffness goes as its length cubed. Gives the longest.
static float stiffen(const ScrimClothShape *shape, float *stiffenings) {
    const ScrimVec3 *points = shape->points;
    float longest = 0;
    for (int strand = 0; strand < shape->strand_count; points += shape->point_counts[strand++]) {
        stiffenings[strand] = strand_length(points, shape->point_counts[strand]);
        longest = scrim_max(longest, stiffenings[strand]);
    }
    for (int strand = 0; strand < shape->strand_count; strand++) {
        float share = longest > 0 ? stiffenings[strand] / longest : 1;
        stiffenings[strand] = share * share * share;
    }
    return longest;
}

/// Per second. A chain swings more slowly than one of its joints, and needs less to damp it alike.
static float damping_of(ScrimSpringJoint joint, float segments) {
    float kept = 1 - scrim_min(joint.drag_force, 0.99f);
    return -FRAMES_PER_SECOND * (float)scrim_log(kept) / sqrtf(segments);
}

static ScrimClothMaterial material_of(const ScrimSpring *spring, const ScrimChains *chains,
                                      float length) {
    ScrimSpringJoint root = spring->first_joint, tip = spring->last_joint;
    float segments = (float)chains->point_count / (float)chains->shape.strand_count - 1;
    float unit = DENSITY * FRAMES_PER_SECOND * length * length * length / FIRST_MODE;
    ScrimTaper bend = {scrim_min(root.stiffness * unit, 1e6f),
                       scrim_min(tip.stiffness * unit, 1e6f)};
    ScrimTaper damping = {damping_of(root, segments), damping_of(tip, segments)};
    ScrimTaper drag = {scrim_min(damping.root / 2, MOST_AIR_DRAG),
                       scrim_min(damping.tip / 2, MOST_AIR_DRAG)};
    float numbness = spring->center >= 0 && spring->center >= chains->node ? 1 : 0;
    return (ScrimClothMaterial){.density = {DENSITY, DENSITY},
                                .bend = bend,
                                .bend_side = bend,
                                .twist = bend,
                                .damping = {damping.root - drag.root, damping.tip - drag.tip},
                                .drag = drag,
                                .radius = {root.hit_radius, tip.hit_radius},
                                .numbness = {numbness, numbness}};
}

/// How far the rest shape, with this radius, is inside a collider. The first quarter of a first
/// segment meets nothing.
static float rest_overlap(const ScrimChains *chains, const ScrimSpringCollider *collider,
                          float radius) {
    ScrimAffine place = chains->rest[collider->node];
    ScrimShape shape = {.kind = SCRIM_SHAPE_CAPSULE,
                        .radius = collider->radius,
                        .from = scrim_affine_apply(place, collider->from),
                        .to = scrim_affine_apply(place, collider->to)};
    const ScrimVec3 *points = chains->shape.points;
    float most = 0;
    for (int strand = 0; strand < chains->shape.strand_count; strand++) {
        int count = chains->shape.point_counts[strand];
        for (int probe = PROBES_PER_SEGMENT / 4; probe <= (count - 1) * PROBES_PER_SEGMENT;
             probe++) {
            int index = (probe - 1) / PROBES_PER_SEGMENT;
            ScrimVec3 point = scrim_vec3_lerp(points[index], points[index + 1],
                                              (float)probe / PROBES_PER_SEGMENT - (float)index);
            most = scrim_max(most, radius - scrim_shape_distance(&shape, point));
        }
        points += count;
    }
    return most;
}

const ScrimSprungCloth *scrim_springs_cut(const ScrimModel *model, const ScrimSpringSet *set,
                                          ScrimArena *arena, ScrimError *error) {
    const ScrimSpring *spring = set->spring;
    const ScrimChains *chains = scrim_chains_make(model, &set->options, arena, error);
    if (!chains) {
        return NULL;
    }
    ScrimSprungCloth *cloth = SCRIM_NEW(arena, ScrimSprungCloth, 1);
    float *stiffenings = SCRIM_NEW(arena, float, (size_t)chains->shape.strand_count);
    ScrimSpringCollider *colliders =
        SCRIM_NEW(arena, ScrimSpringCollider, (size_t)spring->collider_count);
    if (!cloth || !stiffenings || !colliders) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    float power = (spring->first_joint.gravity_power + spring->last_joint.gravity_power) / 2;
    *cloth = (ScrimSprungCloth){
        *chains, material_of(spring, chains, stiffen(&chains->shape, stiffenings)),
        scrim_min(power * FRAMES_PER_SECOND / GRAVITY, 100), spring->collider_count, colliders};
    cloth->chains.shape.stiffenings = stiffenings;
    float radius = scrim_max(cloth->material.radius.root, cloth->material.radius.tip);
    for (int index = 0; index < spring->collider_count; index++) {
        ScrimSpringCollider *collider = &colliders[index];
        *collider = model->springs->colliders[spring->colliders[index]];
        float overlap =
            collider->is_plane || collider->is_hollow ? 0 : rest_overlap(chains, collider, radius);
        collider->radius =
            scrim_max(collider->radius - overlap, collider->radius * LEAST_SHRINKING);
    }
    return cloth;
}
