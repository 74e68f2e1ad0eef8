#include "materials.h"

// OpenGL's names, as glTF uses them.
enum { NEAREST = 9728, REPEAT = 10497, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static const json_t *find_texture(GltfReader *reader, const json_t *info) {
    const json_t *textures = gltf_list(reader, "textures");
    return info ? json_array_get(textures, gltf_required_index(reader, info, "index", textures))
                : NULL;
}

static const ScrimImage *read_source(GltfReader *reader, const json_t *texture) {
    const json_t *webp = gltf_extension(reader, texture, "EXT_texture_webp");
    int index = gltf_index(reader, gltf_has(reader, webp, "source") ? webp : texture, "source",
                           gltf_list(reader, "images"));
    if (texture && index < 0) {
        gltf_warn(reader, texture, NULL, "has no PNG, JPEG or WebP source, so it is left out");
    }
    return index < 0 ? NULL : gltf_read_image(reader, index);
}

static ScrimWrap read_wrap(GltfReader *reader, const json_t *sampler, const char *key) {
    uint64_t code = gltf_whole(reader, sampler, key, REPEAT);
    if (code != REPEAT && code != CLAMP_TO_EDGE && code != MIRRORED_REPEAT) {
        (void)GLTF_FAIL(reader, sampler, key, "%zu is not one of glTF's", (size_t)code);
    }
    return code == CLAMP_TO_EDGE     ? SCRIM_WRAP_CLAMP
           : code == MIRRORED_REPEAT ? SCRIM_WRAP_MIRROR
                                     : SCRIM_WRAP_REPEAT;
}

/// KHR_texture_transform scales, then turns counter-clockwise with v pointing down, then moves.
static void read_transform(GltfReader *reader, const json_t *transform, ScrimTexture *texture) {
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(reader, transform, "offset", 2, offset);
    gltf_numbers(reader, transform, "scale", 2, scale);
    double angle = fmod(gltf_number(reader, transform, "rotation", 0), 2 * SCRIM_PI);
    float sine = (float)scrim_sin(angle), cosine = (float)scrim_cos(angle);
    texture->u_axis = (ScrimVec2){scale[0] * cosine, -scale[0] * sine};
    texture->v_axis = (ScrimVec2){scale[1] * sine, scale[1] * cosine};
    texture->uv_origin = (ScrimVec2){offset[0], offset[1]};
}

static ScrimTexture read_image_and_sampler(GltfReader *reader, const json_t *source) {
    const ScrimImage *image = read_source(reader, source);
    if (!image) {
        return (ScrimTexture){0};
    }
    const json_t *samplers = gltf_list(reader, "samplers");
    const json_t *sampler =
        json_array_get(samplers, gltf_index(reader, source, "sampler", samplers));
    ScrimTexture texture = {.image = image, .u_axis = {1, 0}, .v_axis = {0, 1}};
    texture.wrap_u = read_wrap(reader, sampler, "wrapS");
    texture.wrap_v = read_wrap(reader, sampler, "wrapT");
    texture.nearest = gltf_whole(reader, sampler, "magFilter", 0) == NEAREST;
    return texture;
}

ScrimTexture gltf_read_plain_texture(GltfReader *reader, const json_t *owner, const char *key) {
    const json_t *textures = gltf_list(reader, "textures");
    return read_image_and_sampler(
        reader, json_array_get(textures, gltf_index(reader, owner, key, textures)));
}

ScrimTexture gltf_read_texture(GltfReader *reader, const json_t *info, GltfMaterial *material) {
    const json_t *transform = gltf_extension(reader, info, "KHR_texture_transform");
    uint64_t uv_set = gltf_whole(reader, info, "texCoord", 0);
    uv_set = gltf_whole(reader, transform, "texCoord", uv_set);
    if (uv_set != 0 && material->second_uv_set != 0 && material->second_uv_set != uv_set) {
        gltf_warn(reader, info, NULL, "needs a third set of coordinates, so it is left out");
        return (ScrimTexture){0};
    }
    ScrimTexture texture = read_image_and_sampler(reader, find_texture(reader, info));
    if (!texture.image) {
        return texture;
    }
    if (uv_set != 0) {
        material->second_uv_set = (uint32_t)uv_set;
        texture.uv_set = 1;
    }
    read_transform(reader, transform, &texture);
    return texture;
}
