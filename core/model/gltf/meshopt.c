// EXT_meshopt_compression. The library takes any bytes, but aborts on a layout that the extension
// forbids, so that is checked first.
#include "data.h"

#include <meshoptimizer.h>

typedef enum Mode { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES } Mode;
typedef enum Filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL
} Filter;

static const char *const MODES[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const FILTERS[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

static bool allows_stride(Mode mode, Filter filter, uint64_t stride) {
    if (mode != MODE_ATTRIBUTES) {
        return filter == FILTER_NONE && (stride == 2 || stride == 4);
    }
    if (filter == FILTER_OCTAHEDRAL || filter == FILTER_QUATERNION) {
        return stride == 8 || (stride == 4 && filter == FILTER_OCTAHEDRAL);
    }
    return stride % 4 == 0 && stride <= 256;
}

static bool decode(Mode mode, ScrimBytes packed, size_t count, size_t stride, void *items) {
    switch (mode) {
    case MODE_ATTRIBUTES:
        return meshopt_decodeVertexBuffer(items, count, stride, packed.data, packed.size) == 0;
    case MODE_TRIANGLES:
        return meshopt_decodeIndexBuffer(items, count, stride, packed.data, packed.size) == 0;
    default:
        return meshopt_decodeIndexSequence(items, count, stride, packed.data, packed.size) == 0;
    }
}

bool gltf_unpack_meshopt(GltfReader *reader, const json_t *packing, uint64_t size,
                         ScrimBytes *bytes) {
    gltf_require(reader, packing, "mode");
    Mode mode = gltf_choice(reader, packing, "mode", MODES, MODE_ATTRIBUTES);
    Filter filter = gltf_choice(reader, packing, "filter", FILTERS, FILTER_NONE);
    uint64_t count = gltf_positive(reader, packing, "count");
    uint64_t stride = gltf_positive(reader, packing, "byteStride");
    if (!allows_stride(mode, filter, stride)) {
        return GLTF_FAIL(reader, packing, "byteStride", "cannot be %zu with mode %s and filter %s",
                         (size_t)stride, MODES[mode], FILTERS[filter]);
    }
    if (mode == MODE_TRIANGLES && count % 3 != 0) {
        return GLTF_FAIL(reader, packing, "count", "must be a multiple of 3 for triangles");
    }
    if (count * stride != size) {
        return GLTF_FAIL(reader, packing, NULL, "unpacks to %zu bytes, but its view has %zu",
                         (size_t)(count * stride), (size_t)size);
    }
    ScrimBytes packed;
    uint8_t *items = NULL;
    if (!gltf_read_range(reader, packing, &packed) ||
        !(items = GLTF_SCRATCH(reader, packing, uint8_t, size))) {
        return false;
    }
    if (!decode(mode, packed, count, stride, items)) {
        return GLTF_FAIL(reader, packing, NULL, "the compressed data is damaged");
    }
    if (filter == FILTER_OCTAHEDRAL) {
        meshopt_decodeFilterOct(items, count, stride);
    } else if (filter == FILTER_QUATERNION) {
        meshopt_decodeFilterQuat(items, count, stride);
    } else if (filter == FILTER_EXPONENTIAL) {
        meshopt_decodeFilterExp(items, count, stride);
    }
    *bytes = (ScrimBytes){items, size};
    return true;
}
