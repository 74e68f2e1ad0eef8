// The two forms of a file: JSON text, and GLB, which holds that text and a buffer in chunks.
#include "data.h"

#include <string.h>

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static bool starts_with(ScrimBytes bytes, const char *prefix) {
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

static ScrimBytes skip(ScrimBytes bytes, size_t count) {
    return (ScrimBytes){bytes.data + count, bytes.size - count};
}

static uint32_t word_at(ScrimBytes bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes.data + offset, sizeof word);
    return word;
}

static bool split_glb(GltfReader *reader, ScrimBytes file, ScrimBytes *text) {
    if (file.size < GLB_HEADER_SIZE) {
        return GLTF_FAIL(reader, NULL, NULL, "it is cut short inside its GLB header");
    }
    if (word_at(file, 4) != 2) {
        return GLTF_REFUSE(reader, NULL, NULL, "it is a GLB of version %u; export it as glTF 2.0",
                           word_at(file, 4));
    }
    size_t size = word_at(file, 8);
    if (size > file.size) {
        return GLTF_FAIL(reader, NULL, NULL, "it is cut short: it has %zu of its %zu bytes",
                         file.size, size);
    }
    *text = (ScrimBytes){0};
    for (size_t offset = GLB_HEADER_SIZE; offset + CHUNK_HEADER_SIZE <= size;) {
        const uint8_t *type = file.data + offset + 4;
        ScrimBytes chunk = {file.data + offset + CHUNK_HEADER_SIZE, word_at(file, offset)};
        if (chunk.size > size - offset - CHUNK_HEADER_SIZE) {
            return GLTF_FAIL(reader, NULL, NULL, "the GLB chunk at byte %zu runs past the end",
                             offset);
        }
        if (offset == GLB_HEADER_SIZE && memcmp(type, "JSON", 4) == 0) {
            *text = chunk;
        } else if (!reader->binary_chunk.data && memcmp(type, "BIN", 4) == 0) {
            reader->binary_chunk = chunk;
        }
        offset += CHUNK_HEADER_SIZE + chunk.size;
    }
    // The padding should be spaces, but some exporters use zeros.
    while (text->size > 0 && text->data[text->size - 1] == 0) {
        text->size--;
    }
    return text->data || GLTF_FAIL(reader, NULL, NULL, "its first GLB chunk is not JSON");
}

/// At least the number of values in the text, each of which costs Jansson far more than its bytes.
static uint64_t count_values(ScrimBytes text) {
    uint64_t count = 0;
    for (size_t offset = 0; offset < text.size; offset++) {
        uint8_t byte = text.data[offset];
        count += byte == ',' || byte == '[' || byte == '{';
    }
    return count;
}

static bool parse(GltfReader *reader, ScrimBytes text) {
    text = starts_with(text, "\xEF\xBB\xBF") ? skip(text, 3) : text;
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) {
        return GLTF_FAIL(reader, NULL, NULL, "it is saved as UTF-16; save it as UTF-8");
    }
    // The file ends with a zero byte, so this stops within it.
    size_t start = strspn((const char *)text.data, " \t\r\n");
    if (start >= text.size) {
        return GLTF_FAIL(reader, NULL, NULL, "it is empty");
    }
    if (text.data[start] != '{') {
        return GLTF_FAIL(
            reader, NULL, NULL,
            "it is not a glTF, GLB or VRM model, since it starts with neither "
            "\"glTF\" nor JSON; Scrim reads no other format, so export it as glTF 2.0");
    }
    if (!gltf_within_limit(reader, NULL, count_values(text), GLTF_MAX_JSON_VALUES, "JSON values")) {
        return false;
    }
    // glTF lets a whole number be written as 1.0 or 1e2, so all are read alike.
    json_error_t problem;
    reader->root = json_loadb((char *)text.data, text.size, JSON_DECODE_INT_AS_REAL, &problem);
    if (!reader->root) {
        bool is_encoding = json_error_code(&problem) == json_error_invalid_utf8;
        return GLTF_FAIL(reader, NULL, NULL, "line %d, column %d of its JSON: %s%s", problem.line,
                         problem.column, problem.text, is_encoding ? "; save it as UTF-8" : "");
    }
    return true;
}

bool gltf_open(GltfReader *reader) {
    ScrimBytes file;
    if (!scrim_file_read(reader->model->path, GLTF_MAX_FILE_SIZE, &reader->scratch, &file,
                         reader->error)) {
        reader->failed = true;
        return false;
    }
    reader->bytes_read = file.size;
    ScrimBytes text = file;
    return (!starts_with(file, "glTF") || split_glb(reader, file, &text)) && parse(reader, text);
}
