/// Checked reads of a JSON object's members.
///
/// A member that is absent or null, or whose owner is NULL, gives the fallback. One of the wrong
/// kind records an error too.
#ifndef SCRIM_MODEL_GLTF_JSON_H
#define SCRIM_MODEL_GLTF_JSON_H

#include "reader.h"

bool gltf_has(const GltfReader *reader, const json_t *owner, const char *key);
/// Records an error if the member is absent. Gives whether nothing has failed.
bool gltf_require(GltfReader *reader, const json_t *owner, const char *key);

/// These fall back to NULL.
json_t *gltf_object(GltfReader *reader, const json_t *owner, const char *key);
json_t *gltf_array(GltfReader *reader, const json_t *owner, const char *key);
json_t *gltf_array_of_objects(GltfReader *reader, const json_t *owner, const char *key);
json_t *gltf_extension(GltfReader *reader, const json_t *owner, const char *name);
const char *gltf_text(GltfReader *reader, const json_t *owner, const char *key);

/// Falls back to false.
bool gltf_flag(GltfReader *reader, const json_t *owner, const char *key);
float gltf_number(GltfReader *reader, const json_t *owner, const char *key, float fallback);
/// Overwrites `numbers` if the member is there, and gives whether it did.
bool gltf_numbers(GltfReader *reader, const json_t *owner, const char *key, int count,
                  float *numbers);
ScrimVec3 gltf_vec3(GltfReader *reader, const json_t *owner, const char *key, ScrimVec3 fallback);
/// A whole number that fits 32 bits, and so can be multiplied by another without overflow.
uint64_t gltf_whole(GltfReader *reader, const json_t *owner, const char *key, uint64_t fallback);
/// The same, but it must be there and be at least 1.
uint64_t gltf_positive(GltfReader *reader, const json_t *owner, const char *key);
/// The index of the member's text among `names`, which end with NULL.
int gltf_choice(GltfReader *reader, const json_t *owner, const char *key, const char *const *names,
                int fallback);

/// One of the file's top-level arrays, such as "nodes", whose items are known to be objects.
json_t *gltf_list(const GltfReader *reader, const char *name);
int gltf_length(const json_t *array);

/// An index into `list`, or -1.
int gltf_index(GltfReader *reader, const json_t *owner, const char *key, const json_t *list);
int gltf_required_index(GltfReader *reader, const json_t *owner, const char *key,
                        const json_t *list);
/// An item of an array of indices into `list`, or -1 if it is not one.
int gltf_index_at(GltfReader *reader, const json_t *array, int position, const json_t *list);

#endif
