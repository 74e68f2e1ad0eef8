// What the nodes carry: skins, meshes, morph weights and lights.
#include "instancing.h"
#include "meshes.h"
#include "steps.h"

#include <string.h>

// In the order of ScrimLightType.
static const char *const LIGHT_TYPES[] = {"directional", "point", "spot", NULL};

static void read_skin(GltfReader *reader, const json_t *source, ScrimSkin *skin) {
    const json_t *list = gltf_array(reader, source, "joints");
    int count = gltf_length(list);
    if (count == 0) {
        (void)GLTF_FAIL(reader, source, "joints", "must name at least one node");
    }
    gltf_within_limit(reader, list, count, GLTF_MAX_JOINTS, "joints");
    const char *key = "inverseBindMatrices";
    const GltfAccessor *matrices =
        gltf_has(reader, source, key) ? gltf_read_accessor(reader, source, key, GLTF_MAT4) : NULL;
    if (matrices && matrices->count < count) {
        (void)GLTF_FAIL(reader, source, key, "has %d matrices for %d joints", matrices->count,
                        count);
    }
    int *joints = GLTF_KEEP(reader, source, int, count);
    ScrimAffine *binds = GLTF_KEEP(reader, source, ScrimAffine, count);
    for (int joint = 0; joints && binds && joint < count; joint++) {
        int node = gltf_index_at(reader, list, joint, gltf_list(reader, "nodes"));
        joints[joint] = node < 0 ? 0 : reader->node_of_file[node];
        binds[joint] =
            matrices ? gltf_affine(&matrices->values[16 * joint]) : SCRIM_AFFINE_IDENTITY;
    }
    *skin = (ScrimSkin){count, joints, binds};
}

static bool read_skins(GltfReader *reader) {
    const json_t *list = gltf_list(reader, "skins");
    ScrimSkin *skins = GLTF_KEEP(reader, list, ScrimSkin, gltf_length(list));
    for (int skin = 0; skins && skin < gltf_length(list); skin++) {
        read_skin(reader, json_array_get(list, skin), &skins[skin]);
    }
    reader->model->skins = skins;
    reader->model->skin_count = gltf_length(list);
    return !reader->failed;
}

/// For each of the model's nodes, the file's object if it is in the default scene, or else NULL. A
/// file with no scenes shows everything.
static const json_t **find_shown_nodes(GltfReader *reader) {
    const json_t *nodes = gltf_list(reader, "nodes"), *scenes = gltf_list(reader, "scenes");
    int chosen = scenes ? gltf_index(reader, reader->root, "scene", scenes) : -1;
    const json_t *scene = json_array_get(scenes, chosen < 0 ? 0 : chosen);
    const json_t *roots = gltf_array(reader, scene, "nodes");
    int count = reader->model->node_count;
    bool *is_shown = GLTF_SCRATCH(reader, nodes, bool, count);
    const json_t **shown = GLTF_SCRATCH(reader, nodes, const json_t *, count);
    if (!is_shown || !shown) {
        return NULL;
    }
    for (int position = 0; position < gltf_length(roots); position++) {
        int root = gltf_index_at(reader, roots, position, nodes);
        if (root < 0) {
            return NULL;
        }
        is_shown[reader->node_of_file[root]] = true;
    }
    for (int node = 0; node < count; node++) {
        int parent = reader->nodes[node].parent;
        is_shown[node] |= parent < 0 ? !scene : is_shown[parent];
    }
    for (int index = 0; index < count; index++) {
        int node = reader->node_of_file[index];
        shown[node] = is_shown[node] ? json_array_get(nodes, index) : NULL;
    }
    return shown;
}

static const GltfMesh *mesh_of(GltfReader *reader, const json_t *node) {
    int index = gltf_index(reader, node, "mesh", gltf_list(reader, "meshes"));
    return index < 0 ? NULL : gltf_read_mesh(reader, index);
}

/// A skinned mesh ignores its node's place, so the extension gives its instances no meaning.
static int count_instances(GltfReader *reader, const json_t *node) {
    return gltf_has(reader, node, "skin") ? 0 : gltf_count_instances(reader, node);
}

/// Reads the meshes, and counts what the nodes' uses of them come to.
static bool count_pieces(GltfReader *reader, const json_t *const *shown, int *piece_count) {
    ScrimModel *model = reader->model;
    uint64_t triangle_count = 0, pieces = 0;
    for (int node = 0; node < model->node_count && !reader->failed; node++) {
        const GltfMesh *mesh = mesh_of(reader, shown[node]);
        if (!mesh) {
            continue;
        }
        int instance_count = count_instances(reader, shown[node]);
        uint64_t copies = instance_count > 0 ? instance_count : 1;
        for (int primitive = 0; primitive < mesh->primitive_count; primitive++) {
            const ScrimMesh *drawn = mesh->primitives[primitive].mesh;
            triangle_count += copies * (drawn->index_count / 3);
            // Posing takes every vertex through every morph, for each node anew.
            gltf_spend(reader, shown[node], copies * drawn->vertex_count * drawn->morph_count);
        }
        pieces += copies * mesh->primitive_count;
        reader->nodes[node].first_weight = model->weight_count;
        reader->nodes[node].weight_count = mesh->morph_count;
        model->weight_count += mesh->morph_count;
        gltf_within_limit(reader, shown[node], pieces, GLTF_MAX_PIECES,
                          "primitives are drawn up to here");
        gltf_within_limit(reader, shown[node], triangle_count, GLTF_MAX_DRAWN_TRIANGLES,
                          "triangles are drawn up to here");
        gltf_within_limit(reader, shown[node], model->weight_count, GLTF_MAX_WEIGHTS,
                          "morph weights up to here");
    }
    *piece_count = reader->failed ? 0 : (int)pieces;
    return !reader->failed;
}

static void add_pieces(GltfReader *reader, const json_t *source, int node, const GltfMesh *mesh,
                       ScrimPiece *pieces) {
    ScrimModel *model = reader->model;
    int skin = gltf_index(reader, source, "skin", gltf_list(reader, "skins"));
    int count = count_instances(reader, source);
    const ScrimAffine *instances = count > 0 ? gltf_read_instances(reader, source, count) : NULL;
    model->has_instances = model->has_instances || instances;
    for (int index = 0; index < mesh->primitive_count; index++) {
        const GltfPrimitive *primitive = &mesh->primitives[index];
        if (skin >= 0 && primitive->joints_needed > model->skins[skin].joint_count) {
            (void)GLTF_FAIL(reader, source, "skin",
                            "has only %d joints, but the mesh is weighted to joint %d",
                            model->skins[skin].joint_count, primitive->joints_needed - 1);
        }
        for (int copy = 0; copy < (instances ? count : 1); copy++) {
            pieces[model->piece_count++] =
                (ScrimPiece){node, primitive->mesh->influences ? skin : -1, primitive->mesh,
                             primitive->material, instances ? &instances[copy] : NULL};
        }
    }
}

static bool read_pieces(GltfReader *reader, const json_t *const *shown) {
    ScrimModel *model = reader->model;
    int piece_count = 0;
    count_pieces(reader, shown, &piece_count);
    ScrimPiece *pieces = GLTF_KEEP(reader, NULL, ScrimPiece, piece_count);
    float *weights = GLTF_KEEP(reader, NULL, float, model->weight_count);
    const char **names = GLTF_KEEP(reader, NULL, const char *, model->weight_count);
    for (int node = 0; pieces && weights && names && node < model->node_count; node++) {
        const GltfMesh *mesh = mesh_of(reader, shown[node]);
        if (mesh) {
            add_pieces(reader, shown[node], node, mesh, pieces);
        }
        if (mesh && mesh->morph_count > 0) {
            int first = model->nodes[node].first_weight;
            memcpy(&names[first], mesh->morph_names, mesh->morph_count * sizeof *names);
            memcpy(&weights[first], mesh->weights, mesh->morph_count * sizeof *weights);
            gltf_numbers(reader, shown[node], "weights", mesh->morph_count, &weights[first]);
        }
    }
    model->pieces = pieces;
    model->rest_weights = weights;
    model->weight_names = names;
    return !reader->failed;
}

static bool read_mesh_names(GltfReader *reader, const json_t *const *shown) {
    const json_t *meshes = gltf_list(reader, "meshes");
    const char **names = GLTF_KEEP(reader, meshes, const char *, reader->model->node_count);
    for (int node = 0; names && node < reader->model->node_count; node++) {
        const json_t *mesh =
            json_array_get(meshes, gltf_index(reader, shown[node], "mesh", meshes));
        names[node] = gltf_keep_text(reader, gltf_text(reader, mesh, "name"));
    }
    reader->model->mesh_names = names;
    return !reader->failed;
}

static ScrimModelLight read_light(GltfReader *reader, const json_t *source, int node) {
    ScrimModelLight light = {.node = node};
    gltf_require(reader, source, "type");
    light.type = gltf_choice(reader, source, "type", LIGHT_TYPES, SCRIM_LIGHT_POINT);
    light.color = scrim_vec3_max(gltf_vec3(reader, source, "color", scrim_vec3(1, 1, 1)),
                                 scrim_vec3(0, 0, 0));
    light.intensity = scrim_max(gltf_number(reader, source, "intensity", 1), 0);
    light.range = scrim_max(gltf_number(reader, source, "range", 0), 0);
    const json_t *spot = gltf_object(reader, source, "spot");
    light.outer_angle =
        scrim_clamp(gltf_number(reader, spot, "outerConeAngle", SCRIM_PI / 4), 0, SCRIM_PI / 2);
    light.inner_angle =
        scrim_clamp(gltf_number(reader, spot, "innerConeAngle", 0), 0, light.outer_angle);
    return light;
}

static bool read_lights(GltfReader *reader, const json_t *const *shown) {
    ScrimModel *model = reader->model;
    const char *name = "KHR_lights_punctual";
    const json_t *list =
        gltf_array_of_objects(reader, gltf_extension(reader, reader->root, name), "lights");
    ScrimModelLight *lights =
        GLTF_KEEP(reader, list, ScrimModelLight, list ? model->node_count : 0);
    for (int node = 0; lights && node < model->node_count; node++) {
        int index = gltf_index(reader, gltf_extension(reader, shown[node], name), "light", list);
        if (index >= 0) {
            lights[model->light_count++] = read_light(reader, json_array_get(list, index), node);
        }
    }
    model->lights = lights;
    return !reader->failed;
}

bool gltf_read_scene(GltfReader *reader) {
    const json_t **shown = find_shown_nodes(reader);
    return shown && read_skins(reader) && read_pieces(reader, shown) &&
           read_mesh_names(reader, shown) && read_lights(reader, shown);
}
