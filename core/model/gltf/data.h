/// From files to numbers: the container, URIs, buffers and accessors.
#ifndef SCRIM_MODEL_GLTF_DATA_H
#define SCRIM_MODEL_GLTF_DATA_H

#include "json.h"

/// Reads the model's file, and sets the reader's `root` and `binary_chunk`.
bool gltf_open(GltfReader *reader);

/// The bytes that the owner's "uri" holds or names.
bool gltf_read_uri(GltfReader *reader, const json_t *owner, ScrimBytes *bytes);

/// The part of a buffer that the owner's "buffer", "byteOffset" and "byteLength" give.
bool gltf_read_range(GltfReader *reader, const json_t *owner, ScrimBytes *bytes);
/// The contents of the owner's "bufferView", and its "byteStride" or else 0.
bool gltf_read_view(GltfReader *reader, const json_t *owner, ScrimBytes *bytes, uint64_t *stride);
/// Unpacks what an EXT_meshopt_compression object describes, which must come to `size` bytes.
bool gltf_unpack_meshopt(GltfReader *reader, const json_t *packing, uint64_t size,
                         ScrimBytes *bytes);

/// What a user of an accessor asks of it: any of the types, and then any of the demands.
typedef enum GltfShape {
    GLTF_SCALAR = 1 << 0,
    GLTF_VEC2 = 1 << 1,
    GLTF_VEC3 = 1 << 2,
    GLTF_VEC4 = 1 << 3,
    GLTF_MAT4 = 1 << 4,
    GLTF_UNSIGNED = 1 << 8, ///< Whole numbers, not normalised.
    GLTF_LASTING = 1 << 9,  ///< The model keeps the values.
} GltfShape;

typedef struct GltfAccessor {
    int count, width;
    const float *values; ///< `count` times `width`, all finite.
    bool is_lasting;
} GltfAccessor;

/// The accessor that a member refers to, which must be there. NULL on failure.
const GltfAccessor *gltf_read_accessor(GltfReader *reader, const json_t *owner, const char *key,
                                       int shape);
/// The same for vertex indices, which floats would round.
uint32_t *gltf_read_indices(GltfReader *reader, const json_t *owner, const char *key,
                            ScrimArena *arena, int *count);

/// A 4 x 4 matrix, stored column by column.
static inline ScrimAffine gltf_affine(const float *matrix) {
    return (ScrimAffine){{{matrix[0], matrix[1], matrix[2]},
                          {matrix[4], matrix[5], matrix[6]},
                          {matrix[8], matrix[9], matrix[10]}},
                         {matrix[12], matrix[13], matrix[14]}};
}

#endif
