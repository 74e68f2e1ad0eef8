// Buffers, and the views that divide them. A buffer is read only when a view needs its bytes, so
// the fallback buffers of compressed views never are.
#include "data.h"

static bool read_buffer(GltfReader *reader, int index) {
    const json_t *buffer = json_array_get(gltf_list(reader, "buffers"), index);
    uint64_t size = gltf_positive(reader, buffer, "byteLength");
    ScrimBytes bytes = reader->binary_chunk;
    bool is_chunk = index == 0 && bytes.data && !gltf_has(reader, buffer, "uri");
    if (reader->failed || (!is_chunk && !gltf_read_uri(reader, buffer, &bytes))) {
        return false;
    }
    if (size > bytes.size) {
        return GLTF_FAIL(reader, buffer, "byteLength",
                         "is %zu, but the data is cut short at %zu bytes", (size_t)size,
                         bytes.size);
    }
    reader->buffers[index] = (ScrimBytes){bytes.data, size};
    return true;
}

bool gltf_read_range(GltfReader *reader, const json_t *owner, ScrimBytes *bytes) {
    int index = gltf_required_index(reader, owner, "buffer", gltf_list(reader, "buffers"));
    uint64_t offset = gltf_whole(reader, owner, "byteOffset", 0);
    uint64_t size = gltf_positive(reader, owner, "byteLength");
    if (reader->failed || (!reader->buffers[index].data && !read_buffer(reader, index))) {
        return false;
    }
    ScrimBytes buffer = reader->buffers[index];
    if (offset + size > buffer.size) {
        return GLTF_FAIL(reader, owner, NULL, "ends at byte %zu, but buffers[%d] has only %zu",
                         (size_t)(offset + size), index, buffer.size);
    }
    *bytes = (ScrimBytes){buffer.data + offset, size};
    return true;
}

bool gltf_read_view(GltfReader *reader, const json_t *owner, ScrimBytes *bytes, uint64_t *stride) {
    const json_t *views = gltf_list(reader, "bufferViews");
    int index = gltf_required_index(reader, owner, "bufferView", views);
    if (index < 0) {
        return false;
    }
    const json_t *view = json_array_get(views, index);
    const json_t *packing = gltf_extension(reader, view, "EXT_meshopt_compression");
    ScrimBytes *contents = &reader->views[index];
    if (!contents->data && packing) {
        gltf_unpack_meshopt(reader, packing, gltf_positive(reader, view, "byteLength"), contents);
    } else if (!contents->data) {
        gltf_read_range(reader, view, contents);
    }
    *bytes = *contents;
    *stride = gltf_whole(reader, view, "byteStride", 0);
    return !reader->failed;
}
