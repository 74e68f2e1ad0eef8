// EXT_mesh_gpu_instancing: the places at which a node draws its mesh.
#include "instancing.h"
#include "data.h"

static const GltfAccessor *read_attribute(GltfReader *reader, const json_t *attributes,
                                          const char *key, int shape) {
    return gltf_has(reader, attributes, key) ? gltf_read_accessor(reader, attributes, key, shape)
                                             : NULL;
}

/// An application's own attributes count too, since they may be the only ones.
static int count_instances(GltfReader *reader, json_t *attributes) {
    const json_t *accessors = gltf_list(reader, "accessors");
    uint64_t count = 0;
    for (void *member = json_object_iter(attributes); member && !reader->failed;
         member = json_object_iter_next(attributes, member)) {
        const char *key = json_object_iter_key(member);
        int index = gltf_required_index(reader, attributes, key, accessors);
        uint64_t own = gltf_positive(reader, json_array_get(accessors, index), "count");
        if (count > 0 && own != count) {
            (void)GLTF_FAIL(reader, attributes, key,
                            "has %llu instances, but the attribute before it has %llu",
                            (unsigned long long)own, (unsigned long long)count);
        }
        count = own;
    }
    return gltf_within_limit(reader, attributes, count, GLTF_MAX_PIECES, "instances") ? (int)count
                                                                                      : 0;
}

static ScrimVec3 vector_at(const GltfAccessor *accessor, int index, ScrimVec3 fallback) {
    const float *numbers = accessor ? &accessor->values[3 * index] : NULL;
    return numbers ? scrim_vec3(numbers[0], numbers[1], numbers[2]) : fallback;
}

static ScrimQuat rotation_at(const GltfAccessor *accessor, int index) {
    const float *numbers = accessor ? &accessor->values[4 * index] : NULL;
    // One that is stored in bytes is only roughly of length 1.
    return numbers
               ? scrim_quat_normalize((ScrimQuat){numbers[0], numbers[1], numbers[2], numbers[3]})
               : SCRIM_QUAT_IDENTITY;
}

static json_t *attributes_of(GltfReader *reader, const json_t *node) {
    return gltf_object(reader, gltf_extension(reader, node, "EXT_mesh_gpu_instancing"),
                       "attributes");
}

int gltf_count_instances(GltfReader *reader, const json_t *node) {
    return count_instances(reader, attributes_of(reader, node));
}

const ScrimAffine *gltf_read_instances(GltfReader *reader, const json_t *node, int count) {
    const json_t *attributes = attributes_of(reader, node);
    const GltfAccessor *positions = read_attribute(reader, attributes, "TRANSLATION", GLTF_VEC3);
    const GltfAccessor *rotations = read_attribute(reader, attributes, "ROTATION", GLTF_VEC4);
    const GltfAccessor *scales = read_attribute(reader, attributes, "SCALE", GLTF_VEC3);
    ScrimAffine *places = GLTF_KEEP(reader, attributes, ScrimAffine, count);
    for (int index = 0; places && index < count; index++) {
        places[index] = scrim_affine_from_transform((ScrimTransform){
            vector_at(positions, index, scrim_vec3(0, 0, 0)), rotation_at(rotations, index),
            vector_at(scales, index, scrim_vec3(1, 1, 1))});
    }
    return places;
}
