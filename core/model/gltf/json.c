#include "json.h"

#include <float.h>
#include <stdio.h>

static json_t *member(const json_t *owner, const char *key) {
    json_t *value = json_object_get(owner, key);
    return json_is_null(value) ? NULL : value;
}

bool gltf_has(const GltfReader *reader, const json_t *owner, const char *key) {
    const json_t *value = member(owner, key);
    // Early versions of UniVRM write -1 for an index that they mean to leave out.
    return value && !(reader->is_vrm0 && json_number_value(value) == -1);
}

bool gltf_require(GltfReader *reader, const json_t *owner, const char *key) {
    return member(owner, key) ? !reader->failed : GLTF_FAIL(reader, owner, key, "is missing");
}

static json_t *member_of_type(GltfReader *reader, const json_t *owner, const char *key,
                              json_type type, const char *description) {
    json_t *value = member(owner, key);
    if (value && json_typeof(value) != type) {
        (void)GLTF_FAIL(reader, owner, key, "must be %s", description);
        return NULL;
    }
    return value;
}

json_t *gltf_object(GltfReader *reader, const json_t *owner, const char *key) {
    return member_of_type(reader, owner, key, JSON_OBJECT, "an object");
}

json_t *gltf_array(GltfReader *reader, const json_t *owner, const char *key) {
    return member_of_type(reader, owner, key, JSON_ARRAY, "an array");
}

typedef struct Subscript {
    char text[16];
} Subscript;

/// What stands for a key in an error about an array's item.
static Subscript subscript(int position) {
    Subscript key;
    snprintf(key.text, sizeof key.text, "[%d]", position);
    return key;
}

json_t *gltf_array_of_objects(GltfReader *reader, const json_t *owner, const char *key) {
    json_t *array = gltf_array(reader, owner, key);
    for (int position = 0; position < gltf_length(array); position++) {
        if (!json_is_object(json_array_get(array, position))) {
            (void)GLTF_FAIL(reader, array, subscript(position).text, "must be an object");
            return NULL;
        }
    }
    return array;
}

json_t *gltf_extension(GltfReader *reader, const json_t *owner, const char *name) {
    return gltf_object(reader, gltf_object(reader, owner, "extensions"), name);
}

const char *gltf_text(GltfReader *reader, const json_t *owner, const char *key) {
    return json_string_value(member_of_type(reader, owner, key, JSON_STRING, "a string"));
}

bool gltf_flag(GltfReader *reader, const json_t *owner, const char *key) {
    const json_t *value = member(owner, key);
    if (value && !json_is_boolean(value)) {
        return GLTF_FAIL(reader, owner, key, "must be true or false");
    }
    return json_is_true(value);
}

static bool is_float(const json_t *value) {
    return json_is_number(value) && fabs(json_number_value(value)) <= FLT_MAX;
}

float gltf_number(GltfReader *reader, const json_t *owner, const char *key, float fallback) {
    const json_t *value = member(owner, key);
    if (value && !is_float(value)) {
        (void)GLTF_FAIL(reader, owner, key, "must be a number that fits a 32-bit float");
        return fallback;
    }
    return value ? (float)json_number_value(value) : fallback;
}

bool gltf_numbers(GltfReader *reader, const json_t *owner, const char *key, int count,
                  float *numbers) {
    const json_t *array = gltf_array(reader, owner, key);
    if (!array) {
        return false;
    }
    if (gltf_length(array) != count) {
        return GLTF_FAIL(reader, owner, key, "must have %d numbers, but has %d", count,
                         gltf_length(array));
    }
    for (int position = 0; position < count; position++) {
        const json_t *value = json_array_get(array, position);
        if (!is_float(value)) {
            return GLTF_FAIL(reader, array, subscript(position).text,
                             "must be a number that fits a 32-bit float");
        }
        numbers[position] = (float)json_number_value(value);
    }
    return true;
}

ScrimVec3 gltf_vec3(GltfReader *reader, const json_t *owner, const char *key, ScrimVec3 fallback) {
    float numbers[3];
    return gltf_numbers(reader, owner, key, 3, numbers)
               ? scrim_vec3(numbers[0], numbers[1], numbers[2])
               : fallback;
}

static bool is_whole(const json_t *value) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

static bool fail_as_not_whole(GltfReader *reader, const json_t *owner, const char *key) {
    return GLTF_FAIL(reader, owner, key, "must be a whole number from 0 to %lu",
                     (unsigned long)UINT32_MAX);
}

uint64_t gltf_whole(GltfReader *reader, const json_t *owner, const char *key, uint64_t fallback) {
    const json_t *value = member(owner, key);
    return value && (is_whole(value) || fail_as_not_whole(reader, owner, key))
               ? (uint64_t)json_number_value(value)
               : fallback;
}

uint64_t gltf_positive(GltfReader *reader, const json_t *owner, const char *key) {
    gltf_require(reader, owner, key);
    uint64_t number = gltf_whole(reader, owner, key, 1);
    return number > 0 || GLTF_FAIL(reader, owner, key, "must be at least 1") ? number : 1;
}

int gltf_choice(GltfReader *reader, const json_t *owner, const char *key, const char *const *names,
                int fallback) {
    const char *text = gltf_text(reader, owner, key);
    int choice = text ? scrim_names_find(names, text) : fallback;
    if (!text || choice >= 0 || reader->failed) {
        return choice >= 0 ? choice : fallback;
    }
    (void)GLTF_FAIL(reader, owner, key, "is \"%.60s\", but must be one of %s", text, names[0]);
    for (int other = 1; names[other]; other++) {
        scrim_error_append(reader->error, ", %s", names[other]);
    }
    return fallback;
}

json_t *gltf_list(const GltfReader *reader, const char *name) {
    return member(reader->root, name);
}

int gltf_length(const json_t *array) {
    return (int)json_array_size(array);
}

static bool is_index(const json_t *value, const json_t *list) {
    return is_whole(value) && json_number_value(value) < gltf_length(list);
}

static int fail_as_no_index(GltfReader *reader, const json_t *owner, const char *key,
                            const json_t *value, const json_t *list) {
    if (is_whole(value)) {
        (void)GLTF_FAIL(reader, owner, key, "is %.0f, but the list that it refers to has only %d",
                        json_number_value(value), gltf_length(list));
    } else {
        fail_as_not_whole(reader, owner, key);
    }
    return -1;
}

int gltf_index(GltfReader *reader, const json_t *owner, const char *key, const json_t *list) {
    return gltf_has(reader, owner, key) ? gltf_required_index(reader, owner, key, list) : -1;
}

int gltf_required_index(GltfReader *reader, const json_t *owner, const char *key,
                        const json_t *list) {
    if (!gltf_require(reader, owner, key)) {
        return -1;
    }
    const json_t *value = member(owner, key);
    return is_index(value, list) ? (int)json_number_value(value)
                                 : fail_as_no_index(reader, owner, key, value, list);
}

int gltf_index_at(GltfReader *reader, const json_t *array, int position, const json_t *list) {
    const json_t *value = json_array_get(array, position);
    return is_index(value, list)
               ? (int)json_number_value(value)
               : fail_as_no_index(reader, array, subscript(position).text, value, list);
}
