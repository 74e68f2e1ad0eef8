#include "meshes.h"
#include "steps.h"

static const char *const LISTS[] = {"accessors", "animations", "buffers", "bufferViews",
                                    "images",    "materials",  "meshes",  "nodes",
                                    "samplers",  "scenes",     "skins",   "textures"};

static int count_of(const GltfReader *reader, const char *list) {
    return gltf_length(gltf_list(reader, list));
}

static bool prepare(GltfReader *reader) {
    for (int list = 0; list < SCRIM_COUNT(LISTS); list++) {
        gltf_array_of_objects(reader, reader->root, LISTS[list]);
    }
    reader->is_vrm0 = gltf_extension(reader, reader->root, "VRM") &&
                      !gltf_extension(reader, reader->root, "VRMC_vrm");
    reader->buffers = GLTF_SCRATCH(reader, NULL, ScrimBytes, count_of(reader, "buffers"));
    reader->views = GLTF_SCRATCH(reader, NULL, ScrimBytes, count_of(reader, "bufferViews"));
    reader->accessors = GLTF_SCRATCH(reader, NULL, GltfAccessor, count_of(reader, "accessors"));
    reader->images = GLTF_SCRATCH(reader, NULL, GltfImage, count_of(reader, "images"));
    reader->materials = GLTF_SCRATCH(reader, NULL, GltfMaterial, count_of(reader, "materials") + 1);
    reader->meshes = GLTF_SCRATCH(reader, NULL, GltfMesh, count_of(reader, "meshes"));
    return !reader->failed;
}

ScrimModel *scrim_model_load(const char *path, ScrimReporter warnings, ScrimError *error) {
    ScrimModel *model = scrim_allocate(1, sizeof *model);
    if (!model || !(model->path = scrim_arena_format(&model->arena, "%s", path))) {
        scrim_model_destroy(model);
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    model->root = SCRIM_AFFINE_IDENTITY;
    GltfReader reader = {.model = model, .error = error, .warnings = warnings};
    bool loaded = gltf_open(&reader) && gltf_check_requirements(&reader) && prepare(&reader) &&
                  gltf_read_nodes(&reader) && gltf_read_scene(&reader) &&
                  gltf_read_animations(&reader) && gltf_read_vrm(&reader);
    json_decref(reader.root);
    scrim_arena_free(&reader.scratch);
    if (!loaded) {
        scrim_model_destroy(model);
        return NULL;
    }
    return model;
}
