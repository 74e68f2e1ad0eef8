// VRMC_springBone with its extended colliders, and VRM 0.x's secondaryAnimation.
#include "steps.h"

#include <scrim/model/springs.h>

enum { MOST_SPRINGS = 4096, MOST_COLLIDERS = 4096, MOST_COLLIDERS_OF_SPRING = 256 };

/// A run of colliders, or of indices into them.
typedef struct Group {
    int count;
    int *colliders;
} Group;

typedef struct SpringReader {
    GltfReader *gltf;
    const json_t *group_list;
    Group *groups;
    ScrimSpring *springs;
    ScrimSpringCollider *colliders;
    int spring_count, collider_count;
} SpringReader;

/// Exporters write -1 for a node that the author left empty.
static bool is_unset(const json_t *index) {
    return json_is_number(index) && json_number_value(index) == -1;
}

static int read_node(GltfReader *reader, const json_t *owner, const char *key) {
    int node = is_unset(json_object_get(owner, key))
                   ? -1
                   : gltf_index(reader, owner, key, gltf_list(reader, "nodes"));
    return node < 0 ? -1 : reader->node_of_file[node];
}

static float read_amount(GltfReader *reader, const json_t *owner, const char *key, float fallback) {
    return scrim_clamp(gltf_number(reader, owner, key, fallback), 0, 1000);
}

static ScrimSpringJoint read_joint(GltfReader *reader, const json_t *joint) {
    // The misspelling is VRM 0.x's own.
    return (ScrimSpringJoint){
        .stiffness = read_amount(reader, joint, reader->is_vrm0 ? "stiffiness" : "stiffness", 1),
        .gravity_power = read_amount(reader, joint, "gravityPower", 0),
        .drag_force = read_amount(reader, joint, "dragForce", 0.5f),
        .hit_radius = read_amount(reader, joint, "hitRadius", 0)};
}

static bool is_among(const int *items, int count, int item) {
    for (int index = 0; index < count; index++) {
        if (items[index] == item) {
            return true;
        }
    }
    return false;
}

static void read_groups_of(SpringReader *reader, const json_t *owner, ScrimSpring *spring) {
    const json_t *list = gltf_array(reader->gltf, owner, "colliderGroups");
    int found[MOST_COLLIDERS_OF_SPRING], count = 0;
    gltf_within_limit(reader->gltf, list, gltf_length(list), MOST_COLLIDERS_OF_SPRING, "groups");
    for (int index = 0; !reader->gltf->failed && index < gltf_length(list); index++) {
        int number = is_unset(json_array_get(list, index))
                         ? -1
                         : gltf_index_at(reader->gltf, list, index, reader->group_list);
        Group group = number < 0 ? (Group){0} : reader->groups[number];
        gltf_spend(reader->gltf, list, (uint64_t)group.count * MOST_COLLIDERS_OF_SPRING / 16);
        for (int member = 0; member < group.count; member++) {
            int collider = group.colliders[member];
            if (reader->colliders[collider].node >= 0 && !is_among(found, count, collider) &&
                gltf_within_limit(reader->gltf, list, count + 1, MOST_COLLIDERS_OF_SPRING,
                                  "colliders")) {
                found[count++] = collider;
            }
        }
    }
    int *kept = GLTF_KEEP(reader->gltf, owner, int, count);
    for (int index = 0; kept && index < count; index++) {
        kept[index] = found[index];
    }
    spring->colliders = kept;
    spring->collider_count = count;
}

static ScrimSpringCollider read_collider(GltfReader *reader, const json_t *collider) {
    const json_t *extended = gltf_extension(reader, collider, "VRMC_springBone_extended_collider");
    const json_t *shape =
        gltf_object(reader, gltf_has(reader, extended, "shape") ? extended : collider, "shape");
    const json_t *plane = gltf_object(reader, shape, "plane");
    const json_t *capsule = gltf_object(reader, shape, "capsule");
    const json_t *own = plane ? plane : capsule ? capsule : gltf_object(reader, shape, "sphere");
    if (!own) {
        (void)GLTF_FAIL(reader, collider, "shape", "needs a sphere, a capsule or a plane");
    }
    ScrimVec3 offset = gltf_vec3(reader, own, "offset", (ScrimVec3){0}), ahead = {0, 0, 1};
    return (ScrimSpringCollider){
        .node = read_node(reader, collider, "node"),
        .from = offset,
        .to = own == capsule ? gltf_vec3(reader, own, "tail", (ScrimVec3){0}) : offset,
        .normal = scrim_vec3_normalize(gltf_vec3(reader, plane, "normal", ahead), ahead),
        .radius = read_amount(reader, own, "radius", 0),
        .is_plane = plane != NULL,
        .is_hollow = !plane && gltf_flag(reader, own, "inside")};
}

static bool descends(const ScrimNode *nodes, int node, int ancestor) {
    do {
        node = nodes[node].parent;
    } while (node > ancestor);
    return node == ancestor;
}

static void read_spring(SpringReader *reader, const json_t *row) {
    GltfReader *gltf = reader->gltf;
    const json_t *joints = gltf_array_of_objects(gltf, row, "joints"), *head = NULL;
    ScrimSpring spring = {.name = gltf_keep_text(gltf, gltf_text(gltf, row, "name")),
                          .root = -1,
                          .last = -1,
                          .center = read_node(gltf, row, "center")};
    for (int index = 0; !gltf->failed && index < gltf_length(joints); index++) {
        const json_t *joint = json_array_get(joints, index);
        int node = read_node(gltf, joint, "node");
        if (node < 0 || (head && !descends(gltf->nodes, node, spring.last))) {
            gltf_warn(gltf, joint, "node",
                      "is no node below the joint before it, so its spring ends there");
            break;
        }
        // The last joint is only a tail, and its own settings mean nothing.
        spring.first_joint = head ? spring.first_joint : read_joint(gltf, joint);
        spring.last_joint = read_joint(gltf, head);
        spring.root = head ? spring.root : node;
        spring.last = node;
        head = joint;
    }
    read_groups_of(reader, row, &spring);
    if (spring.last != spring.root) {
        reader->springs[reader->spring_count++] = spring;
    }
}

static bool make_room(SpringReader *reader, const json_t *owner, int springs, int colliders) {
    GltfReader *gltf = reader->gltf;
    gltf_within_limit(gltf, owner, springs, MOST_SPRINGS, "springs");
    gltf_within_limit(gltf, owner, colliders, MOST_COLLIDERS, "colliders");
    reader->group_list = gltf_array_of_objects(gltf, owner, "colliderGroups");
    reader->groups = GLTF_SCRATCH(gltf, owner, Group, gltf_length(reader->group_list));
    reader->springs = GLTF_KEEP(gltf, owner, ScrimSpring, springs);
    reader->colliders = GLTF_KEEP(gltf, owner, ScrimSpringCollider, colliders);
    return !gltf->failed;
}

static void read_new(SpringReader *reader, const json_t *extension) {
    GltfReader *gltf = reader->gltf;
    const json_t *colliders = gltf_array_of_objects(gltf, extension, "colliders");
    const json_t *springs = gltf_array_of_objects(gltf, extension, "springs");
    make_room(reader, extension, gltf_length(springs), gltf_length(colliders));
    for (int index = 0; !gltf->failed && index < gltf_length(colliders); index++) {
        reader->colliders[reader->collider_count++] =
            read_collider(gltf, json_array_get(colliders, index));
    }
    for (int index = 0; !gltf->failed && index < gltf_length(reader->group_list); index++) {
        const json_t *list =
            gltf_array(gltf, json_array_get(reader->group_list, index), "colliders");
        Group *group = &reader->groups[index];
        group->colliders = GLTF_SCRATCH(gltf, list, int, gltf_length(list));
        for (int member = 0; !gltf->failed && member < gltf_length(list); member++) {
            if (!is_unset(json_array_get(list, member))) {
                group->colliders[group->count++] = gltf_index_at(gltf, list, member, colliders);
            }
        }
    }
    for (int index = 0; !gltf->failed && index < gltf_length(springs); index++) {
        read_spring(reader, json_array_get(springs, index));
    }
}

static void read_old_group(SpringReader *reader, const json_t *row, Group *group) {
    GltfReader *gltf = reader->gltf;
    const json_t *spheres = gltf_array_of_objects(gltf, row, "colliders");
    group->colliders = GLTF_SCRATCH(gltf, row, int, gltf_length(spheres));
    for (; !gltf->failed && group->count < gltf_length(spheres); group->count++) {
        const json_t *sphere = json_array_get(spheres, group->count);
        const json_t *offset = gltf_object(gltf, sphere, "offset");
        // It is in Unity's axes, whose z is the reverse of the file's.
        ScrimVec3 centre = {gltf_number(gltf, offset, "x", 0), gltf_number(gltf, offset, "y", 0),
                            -gltf_number(gltf, offset, "z", 0)};
        group->colliders[group->count] = reader->collider_count;
        reader->colliders[reader->collider_count++] =
            (ScrimSpringCollider){.node = read_node(gltf, row, "node"),
                                  .from = centre,
                                  .to = centre,
                                  .radius = read_amount(gltf, sphere, "radius", 0)};
    }
}

static void read_old_springs(SpringReader *reader, const json_t *row) {
    GltfReader *gltf = reader->gltf;
    const json_t *roots = gltf_array(gltf, row, "bones");
    ScrimSpring spring = {.name = gltf_keep_text(gltf, gltf_text(gltf, row, "comment")),
                          .last = -1,
                          .center = read_node(gltf, row, "center"),
                          .first_joint = read_joint(gltf, row),
                          .last_joint = read_joint(gltf, row)};
    read_groups_of(reader, row, &spring);
    for (int index = 0; !gltf->failed && index < gltf_length(roots); index++) {
        int root = is_unset(json_array_get(roots, index))
                       ? -1
                       : gltf_index_at(gltf, roots, index, gltf_list(gltf, "nodes"));
        if (root >= 0) {
            spring.root = gltf->node_of_file[root];
            reader->springs[reader->spring_count++] = spring;
        }
    }
}

static int count_members(GltfReader *reader, const json_t *owner, const char *list,
                         const char *key) {
    const json_t *rows = gltf_array_of_objects(reader, owner, list);
    int count = 0;
    for (int index = 0; index < gltf_length(rows); index++) {
        count += gltf_length(gltf_array(reader, json_array_get(rows, index), key));
    }
    return count;
}

static void read_old(SpringReader *reader, const json_t *owner) {
    GltfReader *gltf = reader->gltf;
    make_room(reader, owner, count_members(gltf, owner, "boneGroups", "bones"),
              count_members(gltf, owner, "colliderGroups", "colliders"));
    for (int index = 0; !gltf->failed && index < gltf_length(reader->group_list); index++) {
        read_old_group(reader, json_array_get(reader->group_list, index), &reader->groups[index]);
    }
    const json_t *rows = gltf_array_of_objects(gltf, owner, "boneGroups");
    for (int index = 0; !gltf->failed && index < gltf_length(rows); index++) {
        read_old_springs(reader, json_array_get(rows, index));
    }
}

bool gltf_read_springs(GltfReader *reader) {
    SpringReader found = {.gltf = reader};
    if (reader->is_vrm0) {
        read_old(&found, gltf_object(reader, gltf_extension(reader, reader->root, "VRM"),
                                     "secondaryAnimation"));
    } else {
        read_new(&found, gltf_extension(reader, reader->root, "VRMC_springBone"));
    }
    ScrimSprings *springs =
        found.spring_count > 0 ? GLTF_KEEP(reader, NULL, ScrimSprings, 1) : NULL;
    if (springs) {
        *springs = (ScrimSprings){found.spring_count, found.collider_count, found.springs,
                                  found.colliders};
    }
    reader->model->springs = springs;
    return !reader->failed;
}
