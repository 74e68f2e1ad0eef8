/// The state of one load of a glTF file, with its errors, warnings and memory.
///
/// The first error sticks. After it, the functions here and in json.h do no harm and give a safe
/// value, so a caller may read many fields and then look at `failed` once.
#ifndef SCRIM_MODEL_GLTF_READER_H
#define SCRIM_MODEL_GLTF_READER_H

#include <scrim/model.h>

#include <jansson.h>

/// The limits that docs/models.md states.
enum {
    GLTF_MAX_FILE_SIZE = 1 << 30,
    GLTF_MAX_JSON_VALUES = 8000000,
    GLTF_MAX_ELEMENTS = 50000000, ///< Of one accessor.
    GLTF_MAX_NODES = 100000,
    GLTF_MAX_PIECES = 250000,
    GLTF_MAX_DRAWN_TRIANGLES = 100000000,
    GLTF_MAX_JOINTS = 65536,
    GLTF_MAX_MORPHS = 1024, ///< Of one mesh.
    GLTF_MAX_WEIGHTS = 65536,
    GLTF_MAX_WARNINGS = 20,
    /// A model may unpack to a base allowance plus a multiple of the size of its files.
    GLTF_BASE_MEGABYTES = 256,
    GLTF_MAX_EXPANSION = 1000,
    GLTF_MAX_MEGABYTES = 4096,
};

/// Of a node's place and scale, and of an accessor's numbers. Three such can be multiplied.
#define GLTF_MAX_MAGNITUDE 1e12f

typedef struct GltfReader {
    ScrimModel *model;
    ScrimArena scratch; ///< Freed when the load ends.
    ScrimError *error;
    bool failed;
    ScrimReporter warnings;
    int warning_count;
    uint64_t bytes_read, bytes_unpacked;

    json_t *root;
    ScrimBytes binary_chunk; ///< A GLB's own buffer, if it has one.
    bool is_vrm0;

    /// By the file's index. Each is read when it is first needed, and zero until then.
    ScrimBytes *buffers, *views;
    struct GltfAccessor *accessors;
    const ScrimImage **images;
    struct GltfMaterial *materials;
    struct GltfMesh *meshes;

    ScrimNode *nodes;           ///< The model's, which are in another order than the file's.
    int *node_of_file;          ///< The model's index for each of the file's.
    struct ScrimActing *acting; ///< The model's, or NULL.
} GltfReader;

/// Records an error about the member `key` of `owner`, which is an object or array of the file.
/// Either may be NULL, to speak of the whole of the owner or of the file.
void gltf_set_error(GltfReader *reader, const json_t *owner, const char *key, ScrimErrorCode code,
                    const char *format, ...) SCRIM_PRINTF(5);

/// These record an error and are false.
#define GLTF_FAIL(reader, owner, key, ...)                                                         \
    (gltf_set_error(reader, owner, key, SCRIM_ERROR_FORMAT, __VA_ARGS__), false)
#define GLTF_REFUSE(reader, owner, key, ...)                                                       \
    (gltf_set_error(reader, owner, key, SCRIM_ERROR_UNSUPPORTED, __VA_ARGS__), false)

void gltf_warn(GltfReader *reader, const json_t *owner, const char *key, const char *format, ...)
    SCRIM_PRINTF(4);

/// Whether `count` of these `things` are allowed, and nothing has failed.
bool gltf_within_limit(GltfReader *reader, const json_t *owner, uint64_t count, uint64_t limit,
                       const char *things);

/// Counts bytes toward what the model may unpack to. Whatever a file can have done again by naming
/// it again is counted each time, so that the allowance bounds time as well as memory.
bool gltf_spend(GltfReader *reader, const json_t *owner, uint64_t bytes);

/// Spends and allocates. Gives NULL if that, or anything before it, failed.
void *gltf_allocate(GltfReader *reader, const json_t *owner, ScrimArena *arena, size_t count,
                    size_t item_size);

/// Room that lasts as long as the model, and as long as the load.
#define GLTF_KEEP(reader, owner, Item, count)                                                      \
    ((Item *)gltf_allocate(reader, owner, &(reader)->model->arena, count, sizeof(Item)))
#define GLTF_SCRATCH(reader, owner, Item, count)                                                   \
    ((Item *)gltf_allocate(reader, owner, &(reader)->scratch, count, sizeof(Item)))

/// A copy that lasts as long as the model. NULL, or a failure, gives an empty text.
const char *gltf_keep_text(GltfReader *reader, const char *text);

#endif
