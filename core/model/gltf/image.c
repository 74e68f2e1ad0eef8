// The pictures in a model, or beside it.
#include "materials.h"

static bool pass_on(GltfReader *reader, const json_t *owner, const ScrimError *error) {
    gltf_set_error(reader, owner, NULL, error->code, "%s", error->message);
    return false;
}

static bool decode(GltfReader *reader, const json_t *owner, ScrimBytes bytes, ScrimImage *image) {
    ScrimError error;
    if (!image_measure(bytes, image, &error)) {
        return pass_on(reader, owner, &error);
    }
    uint8_t *pixels = GLTF_KEEP(reader, owner, uint8_t, 4 * (size_t)image->width * image->height);
    return pixels && (image_decode(bytes, image, pixels, &error) || pass_on(reader, owner, &error));
}

const ScrimImage *gltf_read_image(GltfReader *reader, int index) {
    if (reader->images[index]) {
        return reader->images[index];
    }
    const json_t *owner = json_array_get(gltf_list(reader, "images"), index);
    ScrimImage *image = GLTF_KEEP(reader, owner, ScrimImage, 1);
    ScrimBytes bytes;
    uint64_t stride;
    bool found = gltf_has(reader, owner, "bufferView")
                     ? gltf_read_view(reader, owner, &bytes, &stride)
                     : gltf_read_uri(reader, owner, &bytes);
    if (image && found && gltf_spend(reader, owner, bytes.size) &&
        decode(reader, owner, bytes, image)) {
        reader->images[index] = image;
    }
    return reader->images[index];
}
