#include "meshes.h"
#include "readers.h"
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
    reader->images = GLTF_SCRATCH(reader, NULL, const ScrimImage *, count_of(reader, "images"));
    reader->materials = GLTF_SCRATCH(reader, NULL, GltfMaterial, count_of(reader, "materials") + 1);
    reader->meshes = GLTF_SCRATCH(reader, NULL, GltfMesh, count_of(reader, "meshes"));
    return !reader->failed;
}

bool scrim_gltf_load(ScrimModel *model, ScrimReporter warnings, ScrimError *error) {
    GltfReader reader = {.model = model, .error = error, .warnings = warnings};
    bool loaded = gltf_open(&reader) && gltf_check_requirements(&reader) && prepare(&reader) &&
                  gltf_read_nodes(&reader) && gltf_read_scene(&reader) &&
                  gltf_read_animations(&reader) && gltf_read_vrm(&reader) &&
                  gltf_read_acting(&reader) && gltf_read_springs(&reader);
    json_decref(reader.root);
    scrim_arena_free(&reader.scratch);
    return loaded;
}
