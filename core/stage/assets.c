// How each sort of asset is read or made.
#include "asset_store.h"
#include "dialogue/speech.h"
#include "fitted.h"
#include "studio.h"

enum { LONGEST_SOUND = 3600, LONGEST_SPEECH = 600 }; ///< Seconds.

typedef struct Reading {
    const char *path;
    const AssetStore *store;
} Reading;

static const void *obtain_file(ScrimAssets *assets, AssetSort sort, AssetMaker *load,
                               const char *path, ScrimError *error) {
    return scrim_assets_obtain(assets, scrim_hash_text(scrim_asset_key(sort), path), load,
                               &(Reading){path, assets->store}, error);
}

static const void *unless_out_of_memory(const void *made, ScrimError *error) {
    return made || SCRIM_FAIL_MEMORY(error) ? made : NULL;
}

const ScrimModelAsset *scrim_asset_take_model(Asset *asset, ScrimModel *model, uint64_t digest,
                                              ScrimError *error) {
    if (!(asset->model = model)) {
        return NULL;
    }
    ScrimArena scratch = {0};
    const ScrimPose *rest = scrim_pose_create(model, &scratch);
    ScrimModelAsset *studied = rest ? SCRIM_NEW(&asset->arena, ScrimModelAsset, 1) : NULL;
    if (studied) {
        *studied = (ScrimModelAsset){model, scrim_humanoid_map(model),
                                     scrim_pose_bounds(rest, SCRIM_BASIS_IDENTITY), digest,
                                     scrim_unique_id()};
    }
    scrim_arena_free(&scratch);
    return unless_out_of_memory(studied, error);
}

static uint64_t digest_all_but_images(const ScrimFileList *list) {
    static const char *const IMAGES[] = {".png", ".jpg", ".jpeg", ".webp"};
    uint64_t digest = 0;
    for (int index = 0; index < list->files.count; index++) {
        const ScrimListedFile *file = &list->files.items[index];
        bool is_image = false;
        for (int kind = 0; index > 0 && kind < SCRIM_COUNT(IMAGES); kind++) {
            is_image |= scrim_path_has_extension(file->path, IMAGES[kind]);
        }
        digest = is_image ? digest : scrim_hash_integer(digest, file->digest);
    }
    return digest;
}

static const void *load_model(const void *inputs, Asset *asset, ScrimError *error) {
    const Reading *reading = inputs;
    ScrimModel *model = scrim_model_load(reading->path, reading->store->warnings, error);
    return scrim_asset_take_model(asset, model, digest_all_but_images(&asset->files), error);
}

const ScrimModelAsset *scrim_assets_model(ScrimAssets *assets, const char *path,
                                          ScrimError *error) {
    return obtain_file(assets, ASSET_MODEL, load_model, path, error);
}

static const void *make_hull(const void *inputs, Asset *asset, ScrimError *error) {
    const ScrimGeometry *mesh = inputs;
    return scrim_geometry_hull(mesh->points, mesh->point_count, &asset->arena, error);
}

const ScrimGeometry *scrim_assets_geometry(ScrimAssets *assets, const char *path,
                                           ScrimShapeKind kind, ScrimError *error) {
    const ScrimModelAsset *source = scrim_assets_model(assets, path, error);
    const ScrimPatch *whole = source ? scrim_assets_patch(assets, source, NULL, error) : NULL;
    const ScrimGeometry *mesh = whole ? whole->geometry : NULL;
    if (!mesh || kind != SCRIM_SHAPE_CONVEX) {
        return mesh;
    }
    return scrim_assets_obtain(assets, scrim_hash_integer(scrim_asset_key(ASSET_HULL), source->id),
                               make_hull, mesh, error);
}

static const void *load_panorama(const void *inputs, Asset *asset, ScrimError *error) {
    return scrim_panorama_load(((const Reading *)inputs)->path, &asset->arena, error);
}

const ScrimPanorama *scrim_assets_panorama(ScrimAssets *assets, const char *path,
                                           ScrimError *error) {
    return obtain_file(assets, ASSET_PANORAMA, load_panorama, path, error);
}

static const void *load_color_table(const void *inputs, Asset *asset, ScrimError *error) {
    return scrim_color_table_load(((const Reading *)inputs)->path, &asset->arena, error);
}

const ScrimColorTable *scrim_assets_color_table(ScrimAssets *assets, const char *path,
                                                ScrimError *error) {
    return obtain_file(assets, ASSET_COLOR_TABLE, load_color_table, path, error);
}

static const void *load_pose(const void *inputs, Asset *asset, ScrimError *error) {
    return scrim_pose_file_load(((const Reading *)inputs)->path, &asset->arena, error);
}

const ScrimPoseFile *scrim_assets_pose(ScrimAssets *assets, const char *path, ScrimError *error) {
    return obtain_file(assets, ASSET_POSE, load_pose, path, error);
}

static bool decode(const Reading *reading, int rate, int most_seconds, ScrimSound *sound,
                   ScrimError *error) {
    if (!reading->store->read_sound) {
        return SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED, "cannot read %s: this host has no sound",
                          reading->path);
    }
    scrim_file_note(reading->path);
    return reading->store->read_sound(reading->path, rate, most_seconds, sound, error);
}

static const void *load_sound(const void *inputs, Asset *asset, ScrimError *error) {
    ScrimSound sound;
    if (!decode(inputs, SCRIM_SAMPLE_RATE, LONGEST_SOUND, &sound, error)) {
        return NULL;
    }
    asset->block = sound.samples;
    return unless_out_of_memory(scrim_arena_copy(&asset->arena, &sound, 1, sizeof sound), error);
}

const ScrimSound *scrim_assets_sound(ScrimAssets *assets, const char *path, ScrimError *error) {
    return obtain_file(assets, ASSET_SOUND, load_sound, path, error);
}

// From the file's own samples, since a resampler's last bits depend on the processor.
static const void *load_speech(const void *inputs, Asset *asset, ScrimError *error) {
    ScrimSound own;
    if (!decode(inputs, 0, LONGEST_SPEECH, &own, error)) {
        return NULL;
    }
    const ScrimSpeech *speech = scrim_speech_from_sound(&own, &asset->arena, error);
    scrim_free(own.samples);
    return speech;
}

const ScrimSpeech *scrim_assets_speech(ScrimAssets *assets, const char *path, ScrimError *error) {
    return obtain_file(assets, ASSET_SPEECH, load_speech, path, error);
}

static const void *make_studio(const void *inputs, Asset *asset, ScrimError *error) {
    (void)inputs;
    return unless_out_of_memory(scrim_studio_make(&asset->arena), error);
}

const ScrimPanorama *scrim_assets_studio(ScrimAssets *assets, ScrimError *error) {
    return scrim_assets_obtain(assets, scrim_asset_key(ASSET_STUDIO), make_studio, NULL, error);
}

static const void *make_shape(const void *inputs, Asset *asset, ScrimError *error) {
    static const ScrimMesh *(*const MAKERS[])(ScrimArena *) = {
        [SCRIM_SHAPE_SPHERE] = scrim_mesh_sphere,
        [SCRIM_SHAPE_CAPSULE] = scrim_mesh_capsule,
        [SCRIM_SHAPE_BOX] = scrim_mesh_box,
        [SCRIM_SHAPE_PLANE] = scrim_mesh_square,
    };
    return unless_out_of_memory(MAKERS[*(const ScrimShapeKind *)inputs](&asset->arena), error);
}

const ScrimMesh *scrim_assets_shape(ScrimAssets *assets, ScrimShapeKind kind, ScrimError *error) {
    return scrim_assets_obtain(assets, scrim_hash_integer(scrim_asset_key(ASSET_SHAPE), kind),
                               make_shape, &kind, error);
}
