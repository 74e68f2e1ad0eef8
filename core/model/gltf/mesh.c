#include "meshes.h"

static bool build(GltfDraft *draft, GltfMode mode, int morph_count) {
    GltfReader *reader = draft->reader;
    const GltfAccessor *positions =
        gltf_read_accessor(reader, draft->attributes, "POSITION", GLTF_VEC3);
    draft->material = gltf_read_material(reader, draft->primitive);
    draft->mesh = GLTF_KEEP(reader, draft->primitive, ScrimMesh, 1);
    if (!positions || !draft->material || !draft->mesh) {
        return false;
    }
    draft->file_vertex_count = positions->count;
    // glTF says to ignore a file's tangents when its normals are missing.
    draft->makes_normals = !gltf_has(reader, draft->attributes, "NORMAL");
    draft->makes_tangents =
        draft->material->material->textures[SCRIM_TEXTURE_NORMAL].image &&
        (draft->makes_normals || !gltf_has(reader, draft->attributes, "TANGENT"));
    *draft->mesh = (ScrimMesh){.id = scrim_unique_id(), .morph_count = morph_count};
    return gltf_build_topology(draft, mode) && gltf_build_vertices(draft);
}

/// Gives whether there is something to draw.
static bool read_primitive(GltfReader *reader, const json_t *source, int morph_count,
                           GltfPrimitive *primitive) {
    gltf_require(reader, source, "attributes");
    const json_t *attributes = gltf_object(reader, source, "attributes");
    uint64_t mode = gltf_whole(reader, source, "mode", GLTF_TRIANGLES);
    if (mode > GLTF_FAN) {
        return GLTF_FAIL(reader, source, "mode", "%zu is not one of glTF's", (size_t)mode);
    }
    if (mode < GLTF_TRIANGLES) {
        gltf_warn(reader, source, NULL, "its %s are skipped, since only triangles are drawn",
                  mode == 0 ? "points" : "lines");
        return false;
    }
    if (!gltf_has(reader, attributes, "POSITION")) {
        gltf_warn(reader, source, NULL, "has no POSITION, so it is skipped");
        return false;
    }
    GltfDraft draft = {.reader = reader, .primitive = source, .attributes = attributes};
    bool built = build(&draft, (GltfMode)mode, morph_count);
    scrim_arena_free(&draft.scratch);
    if (built) {
        *primitive = (GltfPrimitive){draft.mesh, draft.material->material, draft.joints_needed};
    }
    return built;
}

/// All primitives should have the same morphs, but some exporters leave them off the still ones.
static int count_morphs(GltfReader *reader, const json_t *primitives) {
    int most = 0;
    for (int index = 0; index < gltf_length(primitives); index++) {
        const json_t *primitive = json_array_get(primitives, index);
        int count = gltf_length(gltf_array_of_objects(reader, primitive, "targets"));
        gltf_within_limit(reader, primitive, count, GLTF_MAX_MORPHS, "morph targets");
        if (count > 0 && most > 0 && count != most) {
            (void)GLTF_FAIL(reader, primitive, "targets",
                            "has %d morphs, but an earlier primitive has %d", count, most);
        }
        most = count > most ? count : most;
    }
    return most;
}

/// By custom, the names are in the mesh's extras, or in a VRM 0.x in its primitives'. Extras may
/// hold anything, so nothing there is an error.
static const char *const *read_morph_names(GltfReader *reader, const json_t *mesh, int count) {
    const json_t *list = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    if (!list) {
        const json_t *first = json_array_get(json_object_get(mesh, "primitives"), 0);
        list = json_object_get(json_object_get(first, "extras"), "targetNames");
    }
    const char **names = GLTF_KEEP(reader, mesh, const char *, count);
    for (int morph = 0; names && morph < count; morph++) {
        names[morph] = gltf_keep_text(reader, json_string_value(json_array_get(list, morph)));
    }
    return names;
}

const GltfMesh *gltf_read_mesh(GltfReader *reader, int index) {
    GltfMesh *mesh = &reader->meshes[index];
    if (mesh->primitives) {
        return mesh;
    }
    const json_t *source = json_array_get(gltf_list(reader, "meshes"), index);
    gltf_require(reader, source, "primitives");
    const json_t *list = gltf_array_of_objects(reader, source, "primitives");
    mesh->morph_count = count_morphs(reader, list);
    mesh->morph_names = read_morph_names(reader, source, mesh->morph_count);
    float *weights = GLTF_SCRATCH(reader, source, float, mesh->morph_count);
    GltfPrimitive *primitives = GLTF_SCRATCH(reader, source, GltfPrimitive, gltf_length(list));
    if (!weights || !primitives) {
        return NULL;
    }
    if (mesh->morph_count > 0) {
        gltf_numbers(reader, source, "weights", mesh->morph_count, weights);
    }
    for (int item = 0; item < gltf_length(list) && !reader->failed; item++) {
        mesh->primitive_count +=
            read_primitive(reader, json_array_get(list, item), mesh->morph_count,
                           &primitives[mesh->primitive_count]);
    }
    if (reader->failed) {
        return NULL;
    }
    mesh->weights = weights;
    mesh->primitives = primitives;
    return mesh;
}
