#include "reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// Finds `wanted` at or below `value`, and puts the way there before the message. Searching only
/// when there is something to say spares every reader from carrying its place about.
static bool prefix_way(json_t *value, const json_t *wanted, bool at_top, ScrimError *note) {
    if (value == wanted) {
        return true;
    }
    for (size_t index = 0; index < json_array_size(value); index++) {
        if (prefix_way(json_array_get(value, index), wanted, false, note)) {
            scrim_error_prefix(note, "[%zu]", index);
            return true;
        }
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (prefix_way(json_object_iter_value(at), wanted, false, note)) {
            scrim_error_prefix(note, "%s%.60s", at_top ? "" : ".", json_object_iter_key(at));
            return true;
        }
    }
    return false;
}

/// Writes "file: meshes[0].name: cause".
static void describe(const GltfReader *reader, const json_t *owner, const char *key,
                     ScrimError *note, const char *format, va_list arguments) {
    vsnprintf(note->message, sizeof note->message, format, arguments);
    bool is_nested = owner && owner != reader->root;
    if (key) {
        scrim_error_prefix(note, "%s%.60s: ", is_nested && json_is_object(owner) ? "." : "", key);
    } else if (is_nested) {
        scrim_error_prefix(note, ": ");
    }
    if (is_nested) {
        prefix_way(reader->root, owner, true, note);
    }
    scrim_error_prefix(note, "%s: ", reader->model->path);
}

void gltf_set_error(GltfReader *reader, const json_t *owner, const char *key, ScrimErrorCode code,
                    const char *format, ...) {
    if (reader->failed) {
        return;
    }
    reader->failed = true;
    reader->error->code = code;
    va_list arguments;
    va_start(arguments, format);
    describe(reader, owner, key, reader->error, format, arguments);
    va_end(arguments);
}

void gltf_warn(GltfReader *reader, const json_t *owner, const char *key, const char *format, ...) {
    if (reader->failed || reader->warning_count > GLTF_MAX_WARNINGS) {
        return;
    }
    if (reader->warning_count++ == GLTF_MAX_WARNINGS) {
        scrim_report(reader->warnings, "%s: further warnings are left out", reader->model->path);
        return;
    }
    ScrimError note = {0};
    va_list arguments;
    va_start(arguments, format);
    describe(reader, owner, key, &note, format, arguments);
    va_end(arguments);
    scrim_report(reader->warnings, "%s", note.message);
}

bool gltf_within_limit(GltfReader *reader, const json_t *owner, uint64_t count, uint64_t limit,
                       const char *things) {
    if (count > limit) {
        gltf_set_error(reader, owner, NULL, SCRIM_ERROR_LIMIT, "%llu %s; the limit is %llu",
                       (unsigned long long)count, things, (unsigned long long)limit);
    }
    return !reader->failed;
}

bool gltf_spend(GltfReader *reader, const json_t *owner, uint64_t bytes) {
    uint64_t earned = GLTF_BASE_MEGABYTES + (reader->bytes_read * GLTF_MAX_EXPANSION >> 20);
    uint64_t megabytes = earned < GLTF_MAX_MEGABYTES ? earned : GLTF_MAX_MEGABYTES;
    reader->bytes_unpacked += bytes;
    if (reader->bytes_unpacked > megabytes << 20) {
        gltf_set_error(reader, owner, NULL, SCRIM_ERROR_LIMIT,
                       "the model unpacks to more than %d MB, the limit for one of %llu bytes",
                       (int)megabytes, (unsigned long long)reader->bytes_read);
    }
    return !reader->failed;
}

void *gltf_allocate(GltfReader *reader, const json_t *owner, ScrimArena *arena, size_t count,
                    size_t item_size) {
    if (!gltf_spend(reader, owner, (uint64_t)count * item_size)) {
        return NULL;
    }
    void *block = scrim_arena_allocate(arena, count, item_size);
    if (!block) {
        gltf_set_error(reader, NULL, NULL, SCRIM_ERROR_MEMORY, "out of memory");
    }
    return block;
}

const char *gltf_keep_text(GltfReader *reader, const char *text) {
    if (!text) {
        return "";
    }
    size_t size = strlen(text) + 1;
    char *copy = GLTF_KEEP(reader, NULL, char, size);
    return copy ? memcpy(copy, text, size) : "";
}
