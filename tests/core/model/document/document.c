#include "document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *root;
static SCRIM_ARRAY(uint8_t) buffer;
static SCRIM_ARRAY(ScrimModel *) models;
static ScrimArena outputs;
static char warnings[8192];

static void free_everything(void) {
    json_decref(root);
    for (int index = 0; index < models.count; index++) {
        scrim_model_destroy(models.items[index]);
    }
    scrim_free(models.items);
    scrim_free(buffer.items);
    scrim_arena_free(&outputs);
}

void document_begin(void) {
    if (!root) {
        atexit(free_everything);
    }
    json_decref(root);
    scrim_arena_free(&outputs);
    root = json_pack("{s:{s:s}}", "asset", "version", "2.0");
    buffer.count = 0;
}

json_t *document_root(void) {
    return root;
}

static json_t *parse(const char *format, va_list arguments) {
    char text[4096];
    require(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    json_error_t problem;
    json_t *value = json_loads(text, JSON_DECODE_ANY, &problem);
    if (!value) {
        fail_msg("%s in %s", problem.text, text);
    }
    return value;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Gives what is at the path. It puts `value` there if that is missing, or if it is to `replace`.
static json_t *reach(json_t *owner, const char *path, json_t *value, bool replace) {
    size_t length = strcspn(path, "/"), index = strtoul(path, NULL, 10);
    bool is_last = path[length] == 0, is_item = is_digit(path[0]);
    json_t *child = is_item ? json_array_get(owner, index) : json_object_getn(owner, path, length);
    if (!child || (is_last && replace)) {
        child = is_last                      ? json_incref(value)
                : is_digit(path[length + 1]) ? json_array()
                                             : json_object();
        require(0 == (!is_item ? json_object_setn_new(owner, path, length, child)
                      : index == json_array_size(owner) ? json_array_append_new(owner, child)
                                                        : json_array_set_new(owner, index, child)));
    }
    if (!is_last) {
        return reach(child, path + length + 1, value, replace);
    }
    json_decref(value);
    return child;
}

void document_set(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reach(root, path, parse(format, arguments), true);
    va_end(arguments);
}

int document_add(const char *path, const char *format, ...) {
    json_t *array = reach(root, path, json_array(), false);
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(array, parse(format, arguments));
    va_end(arguments);
    return (int)json_array_size(array) - 1;
}

void document_link(const char *path, int index) {
    document_set(path, "%d", index);
}

int document_view(const void *bytes, size_t size) {
    int offset = buffer.count;
    buffer.count += (int)(size + 3) / 4 * 4;
    require(SCRIM_RESERVE(buffer, buffer.count));
    memcpy(buffer.items + offset, bytes, size);
    document_link("buffers/0/byteLength", buffer.count);
    return document_add("bufferViews", "{'buffer': 0, 'byteOffset': %d, 'byteLength': %zu}", offset,
                        size);
}

int document_accessor(const char *type, int component, const void *bytes, size_t size) {
    int code = component & ~NORMALIZED;
    int width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    int component_size = code >= UINT32 ? 4 : code >= INT16 ? 2 : 1;
    return document_add(
        "accessors",
        "{'bufferView': %d, 'type': '%s', 'componentType': %d, 'count': %zu, 'normalized': %s}",
        document_view(bytes, size), type, code, size / component_size / width,
        component & NORMALIZED ? "true" : "false");
}

ScrimBytes document_buffer(void) {
    return (ScrimBytes){buffer.items, buffer.count};
}

const char *document_text(void) {
    char *dump = json_dumps(root, JSON_INDENT(1));
    const char *text = scrim_arena_format(&outputs, "%s", dump);
    free(dump);
    return text;
}

ScrimBytes document_glb(void) {
    const char *text = document_text();
    uint32_t text_size = (strlen(text) + 3) / 4 * 4, size = 28 + text_size + buffer.count;
    char *bytes = SCRIM_NEW(&outputs, char, size);
    require(bytes);
    memcpy(bytes, VALUES(uint32_t, 0x46546C67, 2, size, text_size, 0x4E4F534A));
    sprintf(bytes + 20, "%-*s", (int)text_size, text);
    memcpy(bytes + 20 + text_size, VALUES(uint32_t, buffer.count, 0x004E4942));
    if (buffer.count > 0) {
        memcpy(bytes + 28 + text_size, buffer.items, buffer.count);
    }
    return (ScrimBytes){(uint8_t *)bytes, size};
}

const char *document_save(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    remove(path);
    FILE *file = fopen(path, "wb");
    require(file);
    size_t written = fwrite(bytes, 1, size, file);
    require(fclose(file) == 0 && written == size);
    return path;
}

static void note_warning(void *context, const char *message) {
    size_t length = strlen(context);
    snprintf((char *)context + length, sizeof warnings - length, "%s\n", message);
}

const ScrimModel *document_load_file(const char *path) {
    ScrimError error;
    warnings[0] = 0;
    ScrimModel *model = scrim_model_load(path, (ScrimReporter){note_warning, warnings}, &error);
    if (!model) {
        print_error("%s\n", error.message);
    }
    require(model && SCRIM_PUSH(models, model));
    check_model(model);
    return model;
}

static const char *save_glb(void) {
    ScrimBytes glb = document_glb();
    return document_save("model.glb", glb.data, glb.size);
}

const ScrimModel *document_load(void) {
    return document_load_file(save_glb());
}

const char *document_warnings(void) {
    return warnings;
}

void expect_file_refused(const char *path, ScrimErrorCode code, const char *part) {
    ScrimError error = {.message = "it loaded"};
    scrim_model_destroy(scrim_model_load(path, (ScrimReporter){0}, &error));
    assert_contains(error.message, part);
    assert_contains(error.message, path);
    assert_int_equal(error.code, code);
}

void expect_refused(ScrimErrorCode code, const char *part) {
    expect_file_refused(save_glb(), code, part);
}
