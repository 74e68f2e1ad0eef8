// The tree of nodes. The model lists them depth first, so a parent comes before its children and
// each subtree is one unbroken run.
#include "data.h"
#include "steps.h"

static bool is_near(ScrimVec3 got, ScrimVec3 want) {
    return scrim_vec3_distance(got, want) <= 0.01f * scrim_vec3_length(want);
}

static ScrimTransform decompose(GltfReader *reader, const json_t *node, const float *matrix) {
    ScrimAffine given = gltf_affine(matrix);
    ScrimTransform transform = scrim_transform_from_affine(given);
    ScrimBasis kept = scrim_affine_from_transform(transform).basis;
    if (!is_near(kept.x, given.basis.x) || !is_near(kept.y, given.basis.y)) {
        gltf_warn(reader, node, "matrix", "has a shear, which glTF forbids; it is left out");
    }
    return transform;
}

static ScrimTransform read_transform(GltfReader *reader, const json_t *node) {
    float matrix[16], turn[4] = {0, 0, 0, 1};
    if (gltf_numbers(reader, node, "matrix", 16, matrix)) {
        return decompose(reader, node, matrix);
    }
    ScrimTransform transform = SCRIM_TRANSFORM_IDENTITY;
    transform.position = gltf_vec3(reader, node, "translation", transform.position);
    transform.scale = gltf_vec3(reader, node, "scale", transform.scale);
    gltf_numbers(reader, node, "rotation", 4, turn);
    transform.rotation = scrim_quat_normalize((ScrimQuat){turn[0], turn[1], turn[2], turn[3]});
    return transform;
}

/// Gives each node's parent, by the file's indices.
static int *find_parents(GltfReader *reader, const json_t *list) {
    int count = gltf_length(list);
    int *parents = GLTF_SCRATCH(reader, list, int, count);
    for (int node = 0; parents && node < count; node++) {
        parents[node] = -1;
    }
    for (int node = 0; parents && node < count; node++) {
        const json_t *children = gltf_array(reader, json_array_get(list, node), "children");
        for (int position = 0; position < gltf_length(children); position++) {
            int child = gltf_index_at(reader, children, position, list);
            if (child < 0) {
                return NULL;
            }
            if (parents[child] >= 0) {
                (void)GLTF_FAIL(reader, children, NULL, "nodes[%d] is already a child of nodes[%d]",
                                child, parents[child]);
                return NULL;
            }
            parents[child] = node;
        }
    }
    return reader->failed ? NULL : parents;
}

/// Adds a node and all below it to the model. It keeps its own stack, since chains can be long.
static void add_tree(GltfReader *reader, const json_t *list, const int *parents, int root,
                     int *stack) {
    int depth = 0;
    stack[depth++] = root;
    while (depth > 0 && !reader->failed) {
        int index = stack[--depth];
        const json_t *source = json_array_get(list, index);
        reader->node_of_file[index] = reader->model->node_count;
        ScrimNode *node = &reader->nodes[reader->model->node_count++];
        node->name = gltf_keep_text(reader, gltf_text(reader, source, "name"));
        node->parent = index == root ? -1 : reader->node_of_file[parents[index]];
        node->rest = read_transform(reader, source);
        const json_t *children = gltf_array(reader, source, "children");
        for (int position = gltf_length(children) - 1; position >= 0; position--) {
            stack[depth++] = gltf_index_at(reader, children, position, list);
        }
    }
}

/// A node that no root leads to hangs from a loop, which enough steps upward must enter.
static bool check_for_loops(GltfReader *reader, const json_t *list, const int *parents) {
    for (int node = 0; node < gltf_length(list); node++) {
        if (reader->node_of_file[node] < 0) {
            for (int step = 0; step < gltf_length(list); step++) {
                node = parents[node];
            }
            return GLTF_FAIL(reader, json_array_get(list, node), NULL,
                             "is its own ancestor: the children form a cycle");
        }
    }
    return true;
}

/// Finite transforms can still multiply to infinity, and leave no room for what is built on them.
static bool check_range(GltfReader *reader, const json_t *list) {
    ScrimAffine *globals = GLTF_SCRATCH(reader, list, ScrimAffine, gltf_length(list));
    if (!globals) {
        return false;
    }
    for (int node = 0; node < gltf_length(list); node++) {
        int parent = reader->nodes[node].parent;
        ScrimAffine local = scrim_affine_from_transform(reader->nodes[node].rest);
        globals[node] = parent < 0 ? local : scrim_affine_multiply(globals[parent], local);
    }
    for (int index = 0; index < gltf_length(list); index++) {
        ScrimAffine global = globals[reader->node_of_file[index]];
        if (!(scrim_vec3_length(scrim_basis_scale(global.basis)) <= GLTF_MAX_MAGNITUDE &&
              scrim_vec3_length(global.origin) <= GLTF_MAX_MAGNITUDE)) {
            gltf_set_error(reader, json_array_get(list, index), NULL, SCRIM_ERROR_LIMIT,
                           "its place or scale comes to more than the limit of %g",
                           GLTF_MAX_MAGNITUDE);
            return false;
        }
    }
    return true;
}

bool gltf_read_nodes(GltfReader *reader) {
    const json_t *list = gltf_list(reader, "nodes");
    int count = gltf_length(list);
    gltf_within_limit(reader, list, count, GLTF_MAX_NODES, "nodes");
    reader->model->nodes = reader->nodes = GLTF_KEEP(reader, list, ScrimNode, count);
    reader->node_of_file = GLTF_SCRATCH(reader, list, int, count);
    int *stack = GLTF_SCRATCH(reader, list, int, count);
    const int *parents = find_parents(reader, list);
    if (!parents) {
        return false;
    }
    for (int node = 0; node < count; node++) {
        reader->node_of_file[node] = -1;
    }
    for (int node = 0; node < count; node++) {
        if (parents[node] < 0) {
            add_tree(reader, list, parents, node, stack);
        }
    }
    return !reader->failed && check_for_loops(reader, list, parents) && check_range(reader, list);
}
