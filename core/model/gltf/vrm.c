#include "steps.h"

#include <string.h>

/// VRM 0.x names the first two bones of a thumb one joint further out than VRM 1.0 does.
static const char *const THUMB_NAMES[][2] = {
    {"leftThumbProximal", "leftThumbMetacarpal"},
    {"leftThumbIntermediate", "leftThumbProximal"},
    {"rightThumbProximal", "rightThumbMetacarpal"},
    {"rightThumbIntermediate", "rightThumbProximal"},
};

static const char *modern_name(const char *name) {
    for (int row = 0; row < SCRIM_COUNT(THUMB_NAMES); row++) {
        if (strcmp(THUMB_NAMES[row][0], name) == 0) {
            return THUMB_NAMES[row][1];
        }
    }
    return name;
}

static void declare(GltfReader *reader, const char *name, const json_t *row,
                    ScrimDeclaredBone *bones) {
    int node = gltf_index(reader, row, "node", gltf_list(reader, "nodes"));
    char *snake = node < 0 ? NULL : GLTF_KEEP(reader, row, char, 2 * strlen(name) + 1);
    if (!snake) {
        return;
    }
    bones[reader->model->declared_bone_count++] =
        (ScrimDeclaredBone){snake, reader->node_of_file[node]};
    for (; *name; name++) {
        bool is_capital = *name >= 'A' && *name <= 'Z';
        if (is_capital) {
            *snake++ = '_';
        }
        *snake++ = is_capital ? *name - 'A' + 'a' : *name;
    }
}

/// VRM 0.x lists rows that name their bones.
static void read_old_table(GltfReader *reader, const json_t *humanoid) {
    const json_t *rows = gltf_array_of_objects(reader, humanoid, "humanBones");
    ScrimDeclaredBone *bones = GLTF_KEEP(reader, rows, ScrimDeclaredBone, gltf_length(rows));
    for (int index = 0; bones && index < gltf_length(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        const char *name = gltf_text(reader, row, "bone");
        if (name) {
            declare(reader, modern_name(name), row, bones);
        }
    }
    reader->model->declared_bones = bones;
}

/// VRM 1.0 and its animation files have the names as keys.
static void read_table(GltfReader *reader, const json_t *humanoid) {
    json_t *rows = gltf_object(reader, humanoid, "humanBones");
    ScrimDeclaredBone *bones = GLTF_KEEP(reader, rows, ScrimDeclaredBone, json_object_size(rows));
    for (void *at = json_object_iter(rows); bones && at; at = json_object_iter_next(rows, at)) {
        const char *name = json_object_iter_key(at);
        declare(reader, name, gltf_object(reader, rows, name), bones);
    }
    reader->model->declared_bones = bones;
}

bool gltf_read_vrm(GltfReader *reader) {
    if (reader->is_vrm0) {
        reader->model->root.basis = (ScrimBasis){{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
        const json_t *vrm = gltf_extension(reader, reader->root, "VRM");
        read_old_table(reader, gltf_object(reader, vrm, "humanoid"));
    } else {
        const json_t *vrm = gltf_extension(reader, reader->root, "VRMC_vrm");
        vrm = vrm ? vrm : gltf_extension(reader, reader->root, "VRMC_vrm_animation");
        read_table(reader, gltf_object(reader, vrm, "humanoid"));
    }
    return !reader->failed;
}
