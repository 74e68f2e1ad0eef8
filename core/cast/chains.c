// Chains of a model's bones as strands, and the way back from the cloth to the bones.
#include "influence.h"

/// A lone bone with no mesh of its own is this long, in metres, as VRM 0.x makes its last bones.
static const float USUAL_LEAF = 0.07f;

/// What is known of each node.
typedef struct Bone {
    bool is_joint, carries_mesh, is_in_chain;
    int next;   ///< The child in which its strand goes on, or -1.
    int height; ///< The most bones on a way down from it.
    /// Of the vertices that it moves most, as seen from it.
    ScrimVec3 vertex_sum;
    int vertex_count;
    float reach;
} Bone;

typedef struct Builder {
    const ScrimModel *model;
    const ScrimChainOptions *options;
    const ScrimPose *rest;
    Bone *bones;
    bool *is_loose;
    int *point_of, *counts, *nodes;
    ScrimClothPlace *stems, *places; ///< For each strand; and for each node, its point.
    ScrimVec3 *points;
    int strand_count, point_count;
} Builder;

static ScrimVec3 place_of(const Builder *builder, int node) {
    return builder->rest->globals[node].origin;
}

static void note_roles(Builder *builder) {
    const ScrimModel *model = builder->model;
    for (int skin = 0; skin < model->skin_count; skin++) {
        for (int joint = 0; joint < model->skins[skin].joint_count; joint++) {
            builder->bones[model->skins[skin].joints[joint]].is_joint = true;
        }
    }
    for (int piece = 0; piece < model->piece_count; piece++) {
        builder->bones[model->pieces[piece].node].carries_mesh = true;
    }
    for (int root = 0; root < builder->options->root_count; root++) {
        builder->bones[builder->options->roots[root]].is_in_chain = true;
        builder->is_loose[builder->options->roots[root]] = true;
    }
}

/// A mesh that hangs from a joint, such as a bead, rides on the chain and is no link of it.
static void find_chains(Builder *builder) {
    const ScrimModel *model = builder->model;
    Bone *bones = builder->bones;
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        bones[node].next = builder->point_of[node] = -1;
        if (parent >= 0 && builder->is_loose[parent]) {
            const bool *is_listed = builder->options->is_listed;
            bool rides = is_listed ? !is_listed[node]
                                   : bones[parent].is_joint && !bones[node].is_joint &&
                                         bones[node].carries_mesh;
            bones[node].is_in_chain = bones[parent].is_in_chain && !rides;
            builder->is_loose[node] = true;
        }
    }
    for (int node = model->node_count - 1; node >= 0; node--) {
        int parent = model->nodes[node].parent;
        if (bones[node].is_in_chain && parent >= 0 && bones[parent].is_in_chain &&
            bones[node].height + 1 >= bones[parent].height) {
            bones[parent].height = bones[node].height + 1;
            bones[parent].next = node;
        }
    }
}

/// Runs twice: for the middle of each last bone's vertices, and then for how far they go that way.
static void measure_leaves(Builder *builder, bool knows_middles) {
    const ScrimModel *model = builder->model;
    for (const ScrimPiece *piece = model->pieces; piece < model->pieces + model->piece_count;
         piece++) {
        for (int vertex = 0; vertex < piece->mesh->vertex_count; vertex++) {
            int node = scrim_vertex_node(model, piece, vertex);
            while (builder->is_loose[node] && !builder->bones[node].is_in_chain) {
                node = model->nodes[node].parent;
            }
            Bone *bone = &builder->bones[node];
            if (!bone->is_in_chain || bone->next >= 0) {
                continue;
            }
            ScrimVec3 offset = scrim_vec3_subtract(scrim_pose_vertex(builder->rest, piece, vertex),
                                                   place_of(builder, node));
            if (knows_middles) {
                ScrimVec3 way = scrim_vec3_normalize(bone->vertex_sum, (ScrimVec3){0});
                bone->reach = scrim_max(bone->reach, scrim_vec3_dot(offset, way));
            } else {
                bone->vertex_sum = scrim_vec3_add(bone->vertex_sum, offset);
                bone->vertex_count++;
            }
        }
    }
}

static void add_point(Builder *builder, ScrimVec3 point, int node) {
    int strand = builder->strand_count - 1;
    if (node >= 0) {
        builder->point_of[node] = builder->point_count;
        builder->places[node] = (ScrimClothPlace){strand, builder->counts[strand]};
    }
    builder->counts[strand]++;
    builder->nodes[builder->point_count] = node;
    builder->points[builder->point_count++] = point;
}

/// A last bone has no child to aim at, so one that moves a mesh gets a tip within that mesh.
static void add_tip(Builder *builder, int leaf, bool is_needed) {
    const Bone *bone = &builder->bones[leaf];
    int parent = builder->model->nodes[leaf].parent;
    ScrimVec3 place = place_of(builder, leaf);
    ScrimVec3 onward = scrim_vec3_normalize(
        scrim_vec3_subtract(place, parent >= 0 ? place_of(builder, parent) : place),
        scrim_vec3(0, -1, 0));
    float length = builder->options->leaf_length < 0 ? bone->reach : builder->options->leaf_length;
    // Vertices that lie evenly around it, as a bead's do, say nothing of a direction.
    bool leans =
        scrim_vec3_length(bone->vertex_sum) > 0.2f * bone->reach * (float)bone->vertex_count;
    ScrimVec3 way = leans ? scrim_vec3_normalize(bone->vertex_sum, onward) : onward;
    if (length > 0 || is_needed) {
        add_point(builder, scrim_vec3_add_scaled(place, way, length > 0 ? length : USUAL_LEAF), -1);
    }
}

static void add_strand(Builder *builder, int node, ScrimClothPlace stem) {
    int first = builder->point_count, last = node;
    builder->stems[builder->strand_count++] = stem;
    if (stem.strand >= 0) {
        add_point(builder, place_of(builder, builder->model->nodes[node].parent), -1);
    }
    for (; node >= 0; node = builder->bones[node].next) {
        add_point(builder, place_of(builder, node), node);
        last = node;
    }
    add_tip(builder, last, builder->point_count - first < 2);
}

static void add_strands(Builder *builder) {
    for (int root = 0; root < builder->options->root_count; root++) {
        add_strand(builder, builder->options->roots[root], (ScrimClothPlace){-1, 0});
    }
    bool has_links = builder->options->links != SCRIM_LINKS_NONE;
    for (int node = 0; !has_links && node < builder->model->node_count; node++) {
        if (builder->bones[node].is_in_chain && builder->point_of[node] < 0) {
            add_strand(builder, node, builder->places[builder->model->nodes[node].parent]);
        }
    }
}

static bool is_below(const ScrimModel *model, int node, int ancestor) {
    while (node > ancestor) {
        node = model->nodes[node].parent;
    }
    return node == ancestor;
}

static bool check_roots(const ScrimModel *model, const ScrimChainOptions *options,
                        ScrimError *error) {
    if (options->root_count < 1 || options->root_count > SCRIM_CLOTH_MAX_STRANDS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "it has %d roots, and may have from 1 to %d",
                          options->root_count, SCRIM_CLOTH_MAX_STRANDS);
    }
    for (int pair = 0; pair < options->root_count * options->root_count; pair++) {
        int first = pair / options->root_count, second = pair % options->root_count;
        int node = options->roots[first], other = options->roots[second];
        if (first != second && is_below(model, node, other)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "the root \"%s\" is already in the chain that starts at \"%s\"",
                              model->nodes[node].name, model->nodes[other].name);
        }
    }
    return true;
}

static int find_carrier(const ScrimModel *model, const ScrimChainOptions *options) {
    int carrier = model->nodes[options->roots[0]].parent;
    for (int root = 1; root < options->root_count; root++) {
        while (carrier >= 0 && !is_below(model, options->roots[root], carrier)) {
            carrier = model->nodes[carrier].parent;
        }
    }
    return carrier;
}

const ScrimChains *scrim_chains_make(const ScrimModel *model, const ScrimChainOptions *options,
                                     ScrimArena *arena, ScrimError *error) {
    if (!check_roots(model, options, error)) {
        return NULL;
    }
    // A node gives at most its own point, a branch's first, and a tip.
    size_t count = (size_t)model->node_count;
    Builder builder = {.model = model,
                       .options = options,
                       .rest = scrim_pose_create(model, arena),
                       .bones = SCRIM_NEW(arena, Bone, count),
                       .is_loose = SCRIM_NEW(arena, bool, count),
                       .point_of = SCRIM_NEW(arena, int, count),
                       .counts = SCRIM_NEW(arena, int, count),
                       .nodes = SCRIM_NEW(arena, int, 3 * count),
                       .stems = SCRIM_NEW(arena, ScrimClothPlace, count),
                       .places = SCRIM_NEW(arena, ScrimClothPlace, count),
                       .points = SCRIM_NEW(arena, ScrimVec3, 3 * count)};
    ScrimChains *chains = SCRIM_NEW(arena, ScrimChains, 1);
    if (!chains || !builder.rest || !builder.bones || !builder.is_loose || !builder.point_of ||
        !builder.counts || !builder.nodes || !builder.stems || !builder.places || !builder.points) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    note_roles(&builder);
    find_chains(&builder);
    measure_leaves(&builder, false);
    measure_leaves(&builder, true);
    add_strands(&builder);
    int carrier = find_carrier(model, options);
    *chains = (ScrimChains){
        .node = carrier,
        .offset = carrier < 0 ? SCRIM_AFFINE_IDENTITY
                              : scrim_affine_inverse(builder.rest->globals[carrier]),
        .shape = {.strand_count = builder.strand_count,
                  .point_counts = builder.counts,
                  .points = builder.points,
                  .links = options->links,
                  .stems = builder.strand_count > options->root_count ? builder.stems : NULL},
        .point_count = builder.point_count,
        .nodes = builder.nodes,
        .rest = builder.rest->globals,
        .is_loose = builder.is_loose,
        .points = builder.point_of};
    return chains;
}

/// The cloth's own space, in the model's.
static ScrimAffine cloth_space(const ScrimChains *chains, const ScrimPose *pose) {
    return chains->node < 0 ? SCRIM_AFFINE_IDENTITY
                            : scrim_affine_multiply(pose->globals[chains->node], chains->offset);
}

void scrim_chains_move_pins(const ScrimChains *chains, const ScrimPose *pose, ScrimAffine *moves) {
    ScrimAffine to_cloth = scrim_affine_inverse(cloth_space(chains, pose));
    for (int strand = 0, first = 0; strand < chains->shape.strand_count; strand++) {
        int node = chains->nodes[first];
        moves[strand] = SCRIM_AFFINE_IDENTITY;
        if (node >= 0) {
            ScrimAffine moved = scrim_affine_multiply(pose->globals[node],
                                                      scrim_affine_inverse(chains->rest[node]));
            moves[strand] = scrim_affine_multiply(to_cloth, moved);
        }
        first += chains->shape.point_counts[strand];
    }
}

/// A point's matrix has the twist, but lies halfway between two segments, and in a sheet it shears.
/// A bone must be rigid, and aim right at the next point.
static ScrimAffine bone_move(const ScrimChains *chains, const ScrimAffine *skin, int point,
                             bool has_next) {
    const ScrimVec3 *rest = &chains->shape.points[point];
    ScrimVec3 place = scrim_affine_apply(skin[point], rest[0]);
    ScrimQuat turn = scrim_basis_rotation(skin[point].basis);
    if (has_next) {
        ScrimVec3 aimed = scrim_quat_rotate(turn, scrim_vec3_subtract(rest[1], rest[0]));
        ScrimVec3 wanted = scrim_vec3_subtract(scrim_affine_apply(skin[point + 1], rest[1]), place);
        // A bone of no length has nothing to aim at but rounding.
        if (scrim_vec3_length(aimed) > 1e-4f * (scrim_vec3_length(place) + 1e-3f)) {
            aimed = scrim_vec3_normalize(aimed, aimed);
            turn = scrim_quat_multiply(
                scrim_quat_between(aimed, scrim_vec3_normalize(wanted, aimed)), turn);
        }
    }
    ScrimBasis basis = scrim_basis_make(turn, scrim_vec3(1, 1, 1));
    return (ScrimAffine){basis, scrim_vec3_subtract(place, scrim_basis_apply(basis, rest[0]))};
}

void scrim_chains_drive(const ScrimChains *chains, const ScrimAffine *skin, ScrimPose *pose) {
    const ScrimModel *model = pose->model;
    ScrimAffine space = cloth_space(chains, pose);
    for (int strand = 0, point = 0; strand < chains->shape.strand_count; strand++) {
        for (int left = chains->shape.point_counts[strand]; left > 0; left--, point++) {
            int node = chains->nodes[point];
            if (node >= 0) {
                ScrimAffine move =
                    scrim_affine_multiply(space, bone_move(chains, skin, point, left > 1));
                pose->globals[node] = scrim_affine_multiply(move, chains->rest[node]);
            }
        }
    }
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        ScrimAffine above = parent < 0 ? model->root : pose->globals[parent];
        if (chains->points[node] >= 0) {
            pose->locals[node] = scrim_transform_from_affine(
                scrim_affine_multiply(scrim_affine_inverse(above), pose->globals[node]));
        } else if (chains->is_loose[node]) {
            pose->globals[node] =
                scrim_affine_multiply(above, scrim_affine_from_transform(pose->locals[node]));
        }
    }
}
