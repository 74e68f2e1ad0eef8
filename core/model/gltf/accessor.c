// Accessors: typed numbers in a view, which may be interleaved, quantised or sparse.
#include "data.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's numbers are copied as they are");

typedef struct Component {
    uint64_t code; ///< OpenGL's name for the type.
    int size;
    bool is_signed, is_float;
    float largest; ///< What stands for 1 when it is normalised.
} Component;

static const Component COMPONENTS[] = {
    {5120, 1, true, false, 127},    {5121, 1, false, false, 255},     {5122, 2, true, false, 32767},
    {5123, 2, false, false, 65535}, {5125, 4, false, false, 0x1p32f}, {5126, 4, true, true, 1},
};

// In the order of GltfShape's bits. No part of a model is a MAT2 or a MAT3.
static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", "MAT2", "MAT3", NULL};
static const int WIDTHS[] = {1, 2, 3, 4, 16, 4, 9};

typedef struct Layout {
    const json_t *accessor;
    int index, count, width;
    Component component;
    bool is_normalized;
} Layout;

/// Elements in a view, all of which are known to lie within it.
typedef struct Run {
    const uint8_t *first;
    size_t stride;
} Run;

static Component read_component(GltfReader *reader, const json_t *owner) {
    uint64_t code = gltf_positive(reader, owner, "componentType");
    for (int kind = 0; kind < SCRIM_COUNT(COMPONENTS); kind++) {
        if (COMPONENTS[kind].code == code) {
            return COMPONENTS[kind];
        }
    }
    (void)GLTF_FAIL(reader, owner, "componentType", "%zu is not one of glTF's", (size_t)code);
    return COMPONENTS[0];
}

static bool read_layout(GltfReader *reader, const json_t *owner, const char *key, int shape,
                        Layout *layout) {
    const json_t *accessors = gltf_list(reader, "accessors");
    int index = gltf_required_index(reader, owner, key, accessors);
    const json_t *accessor = json_array_get(accessors, index);
    gltf_require(reader, accessor, "type");
    int type = gltf_choice(reader, accessor, "type", TYPES, 0);
    uint64_t count = gltf_positive(reader, accessor, "count");
    Component component = read_component(reader, accessor);
    bool is_normalized = gltf_flag(reader, accessor, "normalized") && !component.is_float;
    if (!gltf_within_limit(reader, accessor, count, GLTF_MAX_ELEMENTS, "elements")) {
        return false;
    }
    if (!(shape & 1 << type)) {
        return GLTF_FAIL(reader, owner, key, "needs a %s, but accessors[%d] is a %s",
                         TYPES[__builtin_ctz(shape)], index, TYPES[type]);
    }
    if (shape & GLTF_UNSIGNED && (component.is_signed || is_normalized)) {
        return GLTF_FAIL(reader, owner, key,
                         "needs unsigned whole numbers, which accessors[%d] does not hold", index);
    }
    *layout = (Layout){accessor, index, (int)count, WIDTHS[type], component, is_normalized};
    return true;
}

static bool find_run(GltfReader *reader, const json_t *owner, uint64_t count, size_t element_size,
                     Run *run) {
    ScrimBytes view;
    uint64_t stride, offset = gltf_whole(reader, owner, "byteOffset", 0);
    if (!gltf_read_view(reader, owner, &view, &stride)) {
        return false;
    }
    stride = stride ? stride : element_size;
    if (stride < element_size) {
        return GLTF_FAIL(reader, owner, NULL,
                         "has elements of %zu bytes, but its view's byteStride is %zu",
                         element_size, (size_t)stride);
    }
    uint64_t end = offset + (count - 1) * stride + element_size;
    if (end > view.size) {
        return GLTF_FAIL(reader, owner, NULL, "ends at byte %zu, but its bufferView has only %zu",
                         (size_t)end, view.size);
    }
    *run = (Run){view.data + offset, stride};
    return true;
}

static uint32_t bits_at(const uint8_t *bytes, int size) {
    uint32_t bits = bytes[0];
    for (int byte = 1; byte < size; byte++) {
        bits |= (uint32_t)bytes[byte] << 8 * byte;
    }
    return bits;
}

static float number_at(const Layout *layout, const uint8_t *bytes) {
    Component component = layout->component;
    float number;
    if (component.is_float) {
        memcpy(&number, bytes, sizeof number);
        return number;
    }
    number = (float)bits_at(bytes, component.size);
    if (component.is_signed && number > component.largest) {
        number -= 2 * (component.largest + 1);
    }
    return layout->is_normalized ? scrim_max(number / component.largest, -1) : number;
}

/// Where decoded elements go: to one of the two.
typedef struct Output {
    float *floats;
    uint32_t *wholes;
} Output;

static void store(const Layout *layout, const uint8_t *element, size_t index, Output output) {
    if (output.wholes) {
        output.wholes[index] = bits_at(element, layout->component.size);
        return;
    }
    for (int part = 0; part < layout->width; part++) {
        output.floats[index * layout->width + part] =
            number_at(layout, element + part * layout->component.size);
    }
}

static bool apply_sparse(GltfReader *reader, const Layout *layout, const json_t *sparse,
                         Output output) {
    uint64_t count = gltf_positive(reader, sparse, "count");
    gltf_require(reader, sparse, "indices");
    gltf_require(reader, sparse, "values");
    const json_t *indices = gltf_object(reader, sparse, "indices");
    Component kind = read_component(reader, indices);
    if (kind.is_signed) {
        return GLTF_FAIL(reader, indices, "componentType", "must be an unsigned type");
    }
    if (count > (uint64_t)layout->count) {
        return GLTF_FAIL(reader, sparse, "count", "is %zu, but the accessor has only %d elements",
                         (size_t)count, layout->count);
    }
    Run places, values;
    if (!find_run(reader, indices, count, kind.size, &places) ||
        !find_run(reader, gltf_object(reader, sparse, "values"), count,
                  layout->width * layout->component.size, &values)) {
        return false;
    }
    for (size_t entry = 0; entry < count; entry++) {
        uint32_t index = bits_at(places.first + entry * places.stride, kind.size);
        if (index >= (uint32_t)layout->count) {
            return GLTF_FAIL(reader, indices, NULL,
                             "holds %u, but the accessor has only %d elements", index,
                             layout->count);
        }
        store(layout, values.first + entry * values.stride, index, output);
    }
    return true;
}

/// Gives floats, or with `as_wholes` 32-bit numbers. An accessor without a view starts as zeros.
static void *decode(GltfReader *reader, const Layout *layout, bool as_wholes, ScrimArena *arena) {
    Run run = {0};
    if (gltf_has(reader, layout->accessor, "bufferView") &&
        !find_run(reader, layout->accessor, layout->count, layout->width * layout->component.size,
                  &run)) {
        return NULL;
    }
    const json_t *sparse = gltf_object(reader, layout->accessor, "sparse");
    void *numbers = gltf_allocate(reader, layout->accessor, arena, layout->count,
                                  layout->width * sizeof(float));
    if (!numbers) {
        return NULL;
    }
    Output output = as_wholes ? (Output){.wholes = numbers} : (Output){.floats = numbers};
    for (int index = 0; run.first && index < layout->count; index++) {
        store(layout, run.first + index * run.stride, index, output);
    }
    return !sparse || apply_sparse(reader, layout, sparse, output) ? numbers : NULL;
}

const GltfAccessor *gltf_read_accessor(GltfReader *reader, const json_t *owner, const char *key,
                                       int shape) {
    Layout layout;
    if (!read_layout(reader, owner, key, shape, &layout)) {
        return NULL;
    }
    GltfAccessor *accessor = &reader->accessors[layout.index];
    bool must_last = shape & GLTF_LASTING;
    if (accessor->values && (accessor->is_lasting || !must_last)) {
        return accessor;
    }
    const float *values =
        decode(reader, &layout, false, must_last ? &reader->model->arena : &reader->scratch);
    if (!values) {
        return NULL;
    }
    for (int number = 0; number < layout.count * layout.width; number++) {
        if (!(fabsf(values[number]) <= GLTF_MAX_MAGNITUDE)) {
            (void)GLTF_FAIL(reader, layout.accessor, NULL,
                            "element %d holds %g, but numbers must be finite and at most %g",
                            number / layout.width, values[number], GLTF_MAX_MAGNITUDE);
            return NULL;
        }
    }
    *accessor = (GltfAccessor){layout.count, layout.width, values, must_last};
    return accessor;
}

uint32_t *gltf_read_indices(GltfReader *reader, const json_t *owner, const char *key,
                            ScrimArena *arena, int *count) {
    Layout layout;
    if (!read_layout(reader, owner, key, GLTF_SCALAR | GLTF_UNSIGNED, &layout)) {
        return NULL;
    }
    *count = layout.count;
    return decode(reader, &layout, true, arena);
}
