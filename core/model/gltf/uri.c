// URIs: data in the text itself (RFC 2397), or the path of a file beside the model.
#include "data.h"

#include <string.h>
#include <strings.h>

static int hex_digit(char letter) {
    const char *digits = "0123456789abcdef0123456789ABCDEF", *found = strchr(digits, letter);
    return letter && found ? (int)(found - digits) % 16 : -1;
}

/// A percent sign that starts no escape stands for itself, as exporters that escape nothing mean.
static size_t decode_percents(const char *text, uint8_t *bytes) {
    size_t size = 0;
    for (; *text; text++) {
        if (text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0) {
            bytes[size++] = (uint8_t)(16 * hex_digit(text[1]) + hex_digit(text[2]));
            text += 2;
        } else {
            bytes[size++] = (uint8_t)*text;
        }
    }
    return size;
}

static int base64_digit(uint8_t letter) {
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= 'a' && letter <= 'z') {
        return 26 + letter - 'a';
    }
    if (letter >= '0' && letter <= '9') {
        return 52 + letter - '0';
    }
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

/// Works in place, since the bytes are fewer than their letters.
static bool decode_base64(GltfReader *reader, const json_t *owner, ScrimBytes *bytes) {
    size_t length = bytes->size;
    while (length > 0 && bytes->data[length - 1] == '=') {
        length--;
    }
    uint32_t bits = 0;
    int bit_count = 0;
    bytes->size = 0;
    for (size_t offset = 0; offset < length; offset++) {
        int digit = base64_digit(bytes->data[offset]);
        if (digit < 0) {
            return GLTF_FAIL(reader, owner, "uri", "character %zu of its data is not base64",
                             offset + 1);
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[bytes->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}

static bool decode_data(GltfReader *reader, const json_t *owner, const char *uri,
                        ScrimBytes *bytes) {
    const char *comma = strchr(uri, ',');
    if (!comma) {
        return GLTF_FAIL(reader, owner, "uri", "has no comma before its data");
    }
    bytes->data = GLTF_SCRATCH(reader, owner, uint8_t, strlen(comma));
    if (!bytes->data) {
        return false;
    }
    bytes->size = decode_percents(comma + 1, bytes->data);
    bool is_base64 = comma - uri >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0;
    return !is_base64 || decode_base64(reader, owner, bytes);
}

static bool read_file(GltfReader *reader, const json_t *owner, const char *uri, ScrimBytes *bytes) {
    char *name = GLTF_SCRATCH(reader, owner, char, strlen(uri) + 1);
    if (!name) {
        return false;
    }
    size_t length = decode_percents(uri, (uint8_t *)name);
    if (length == 0 || length != strlen(name)) {
        return GLTF_FAIL(reader, owner, "uri", "is not the name of a file");
    }
    // Exporters on Windows leave their own separator in.
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    ScrimError cause = {SCRIM_ERROR_MEMORY, "out of memory"};
    const char *path = scrim_path_beside(reader->model->path, name, &reader->scratch);
    if (!path || !scrim_file_read(path, GLTF_MAX_FILE_SIZE, &reader->scratch, bytes, &cause)) {
        gltf_set_error(reader, owner, "uri", cause.code, "%s", cause.message);
        return false;
    }
    reader->bytes_read += bytes->size;
    return gltf_spend(reader, owner, bytes->size);
}

bool gltf_read_uri(GltfReader *reader, const json_t *owner, ScrimBytes *bytes) {
    gltf_require(reader, owner, "uri");
    const char *uri = gltf_text(reader, owner, "uri");
    if (!uri || reader->failed) {
        return false;
    }
    if (strncasecmp(uri, "data:", 5) == 0) {
        return decode_data(reader, owner, uri, bytes);
    }
    if (uri[strcspn(uri, ":/")] == ':') {
        return GLTF_REFUSE(reader, owner, "uri",
                           "\"%.200s\" is not a relative path; put the file beside the model and "
                           "name it there",
                           uri);
    }
    return read_file(reader, owner, uri, bytes);
}
