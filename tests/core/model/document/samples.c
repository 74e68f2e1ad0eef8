// Ready-made parts of documents.
#include "document.h"

#include <meshoptimizer.h>
#include <stb_image_write.h>
#include <string.h>
#include <webp/encode.h>

void document_begin_triangle(void) {
    document_begin();
    document_link(ATTRIBUTES "POSITION", FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0));
    document_set("nodes/0", "{'mesh': 0}");
}

int document_packed_view(const char *mode, const char *filter, const void *items, size_t count,
                         size_t stride) {
    static uint8_t packed[1 << 16];
    size_t size = strcmp(mode, "ATTRIBUTES") == 0
                      ? meshopt_encodeVertexBuffer(packed, sizeof packed, items, count, stride)
                  : strcmp(mode, "TRIANGLES") == 0
                      ? meshopt_encodeIndexBuffer(packed, sizeof packed, items, count)
                      : meshopt_encodeIndexSequence(packed, sizeof packed, items, count);
    require(size > 0);
    size_t offset = document_buffer().size;
    document_view(packed, size);
    document_set("buffers/1", "{'byteLength': 1000000, 'uri': 'never read.bin',"
                              " 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}");
    return document_add("bufferViews",
                        "{'buffer': 1, 'byteLength': %zu, 'extensions': {'EXT_meshopt_compression':"
                        " {'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, 'byteStride': %zu,"
                        " 'count': %zu, 'mode': '%s', 'filter': '%s'}}}",
                        count * stride, offset, size, stride, count, mode, filter);
}

static void append(void *context, void *bytes, int size) {
    ScrimBytes *file = context;
    memcpy(file->data + file->size, bytes, size);
    file->size += size;
}

int document_texture(Encoding encoding, int width, int height, const uint8_t *pixels) {
    static uint8_t room[1 << 16];
    ScrimBytes file = {room, 0};
    if (encoding == AS_PNG) {
        stbi_write_png_to_func(append, &file, width, height, 4, pixels, 0);
    } else if (encoding == AS_JPEG) {
        stbi_write_jpg_to_func(append, &file, width, height, 4, pixels, 100);
    } else {
        uint8_t *encoded = NULL;
        size_t size = WebPEncodeLosslessRGBA(pixels, width, height, 4 * width, &encoded);
        append(&file, encoded, (int)size);
        WebPFree(encoded);
    }
    int image = document_add("images", "{'bufferView': %d}", document_view(file.data, file.size));
    return encoding == AS_WEBP
               ? document_add("textures", "{'extensions': {'EXT_texture_webp': {'source': %d}}}",
                              image)
               : document_add("textures", "{'source': %d}", image);
}

void document_channel(int node, const char *path, const char *interpolation, int times,
                      int values) {
    int sampler =
        document_add("animations/0/samplers", "{'input': %d, 'output': %d, 'interpolation': '%s'}",
                     times, values, interpolation);
    document_add("animations/0/channels", "{'sampler': %d, 'target': {'node': %d, 'path': '%s'}}",
                 sampler, node, path);
}

/// Accessors 1 to 8. The indices are packed, in view 2, and accessor 8 is a sparse morph.
static void add_vertices(void) {
    int packed = document_packed_view("TRIANGLES", "NONE", (const uint32_t[]){0, 1, 2}, 3, 2);
    document_add("accessors",
                 "{'bufferView': %d, 'type': 'SCALAR', 'componentType': %d, 'count': 3}", packed,
                 UINT16);
    document_link(PRIMITIVE "indices", 1);
    document_link(ATTRIBUTES "NORMAL", FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1));
    document_link(ATTRIBUTES "TEXCOORD_0", FLOATS("VEC2", 0, 1, 1, 1, 0, 0));
    document_link(ATTRIBUTES "COLOR_0", FLOATS("VEC3", 1, 0, 0, 0, 1, 0, 0, 0, 1));
    document_link(
        ATTRIBUTES "JOINTS_0",
        document_accessor("VEC4", UINT8, VALUES(uint8_t, 0, 1, [4] = 1, [8] = 0, 1, 0, 0)));
    document_link(ATTRIBUTES "WEIGHTS_0", FLOATS("VEC4", 0.5f, 0.5f, [4] = 1, [8] = 1, 0, 0, 0));
    document_link("skins/0/inverseBindMatrices",
                  FLOATS("MAT4", [0] = 1, [5] = 1, [10] = 1, 0, 0, 0, 0,
                         1, [16] = 1, [21] = 1, [26] = 1, 0, 0, -1, 0, 1));
    int places = document_view(VALUES(uint8_t, 2)), moves = document_view(VALUES(float, 0, 0, 1));
    document_add(
        "accessors",
        "{'type': 'VEC3', 'componentType': %d, 'count': 3, 'sparse': {'count': 1, 'indices':"
        " {'bufferView': %d, 'componentType': %d}, 'values': {'bufferView': %d}}}",
        FLOAT, places, UINT8, moves);
    document_set(PRIMITIVE "targets", "[{'POSITION': 8, 'NORMAL': 8}]");
    document_set("meshes/0/primitives/1", "{'attributes': {'POSITION': 0}, 'mode': 5,"
                                          " 'material': 0, 'targets': [{'POSITION': 8}]}");
    document_set("meshes/0/weights", "[0.25]");
    document_set("meshes/0/extras/targetNames", "['smile']");
}

static void add_material(void) {
    static const uint8_t pixels[16] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 9};
    document_texture(AS_PNG, 2, 2, pixels);
    document_texture(AS_WEBP, 2, 2, pixels);
    document_set("samplers/0", "{'wrapS': 33071, 'magFilter': 9728}");
    document_link("textures/0/sampler", 0);
    document_link(PRIMITIVE "material", 0);
    document_set(
        "materials/0",
        "{'alphaMode': 'MASK', 'doubleSided': true, 'normalTexture': {'index': 1,"
        " 'extensions': {'KHR_texture_transform': {'scale': [2, 3], 'rotation': 1}}},"
        " 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 0, 1], 'roughnessFactor': 0.5,"
        " 'baseColorTexture': {'index': 0, 'texCoord': 0}}, 'emissiveFactor': [1, 0, 0],"
        " 'extensions': {'KHR_materials_sheen': {'sheenColorTexture': {'index': 0}}}}");
}

void document_begin_everything(void) {
    document_begin_triangle();
    add_vertices();
    add_material();
    document_set("nodes",
                 "[{'mesh': 0, 'skin': 0, 'name': 'body'},"
                 " {'name': 'hips', 'children': [2], 'rotation': [0, 0, 0, 1], 'scale': [1, 1, 1]},"
                 " {'name': 'head', 'children': [3], 'translation': [0, 1, 0]},"
                 " {'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1],"
                 " 'extensions': {'KHR_lights_punctual': {'light': 0}}}]");
    document_set("skins/0/joints", "[1, 2]");
    document_set("scenes", "[{'nodes': [0, 1]}]");
    document_link("scene", 0);
    document_set("extensionsRequired", "['EXT_meshopt_compression', 'EXT_texture_webp']");
    document_set("extensions", "{'KHR_lights_punctual': {'lights': [{'type': 'spot', 'spot': {}}]},"
                               " 'VRMC_vrm': {'humanoid': {'humanBones': {'hips': {'node': 1}}}}}");
    // Accessors 9 to 12.
    int times = FLOATS("SCALAR", 0, 1);
    document_channel(1, "translation", "STEP", times, FLOATS("VEC3", 0, 0, 0, 1, 0, 0));
    document_channel(2, "rotation", "LINEAR", times, FLOATS("VEC4", 0, 0, 0, 1, 0, 1, 0, 0));
    document_channel(0, "weights", "CUBICSPLINE", times, FLOATS("SCALAR", 0, 0, 1, 1, 1, 0));
}
