#include "dialogue/speech.h"
#include "studio.h"

#include <scrim/stage/assets.h>

#include <string.h>

enum { SHAPE_COUNT = SCRIM_SHAPE_PLANE + 1 };
enum { LONGEST_SOUND = 3600, LONGEST_SPEECH = 600 }; ///< Seconds.

typedef struct LoadedModel {
    ScrimModel *model;
    const ScrimModelAsset *asset;
    const ScrimGeometry *mesh, *hull; ///< Each is made when it is first asked for.
} LoadedModel;

typedef struct LoadedPanorama {
    const char *path;
    const ScrimPanorama *panorama;
} LoadedPanorama;

typedef struct LoadedSound {
    const char *path;
    ScrimSound sound; ///< Each is made when it is first asked for.
    const ScrimSpeech *speech;
} LoadedSound;

struct ScrimAssets {
    ScrimArena arena;
    ScrimReporter warnings;
    SCRIM_ARRAY(LoadedModel) models;
    SCRIM_ARRAY(LoadedPanorama) panoramas;
    SCRIM_ARRAY(LoadedSound *) sounds;
    SCRIM_ARRAY(const ScrimPoseFile *) poses;
    ScrimSoundReader *read_sound;
    const ScrimMesh *shapes[SHAPE_COUNT];
    const ScrimPanorama *studio;
};

ScrimAssets *scrim_assets_create(ScrimReporter warnings, ScrimError *error) {
    ScrimAssets *assets = scrim_allocate(1, sizeof *assets);
    if (assets || SCRIM_FAIL_MEMORY(error)) {
        assets->warnings = warnings;
    }
    return assets;
}

void scrim_assets_destroy(ScrimAssets *assets) {
    if (!assets) {
        return;
    }
    for (int index = 0; index < assets->models.count; index++) {
        scrim_model_destroy(assets->models.items[index].model);
    }
    for (int index = 0; index < assets->sounds.count; index++) {
        scrim_free(assets->sounds.items[index]->sound.samples);
    }
    scrim_free(assets->sounds.items);
    scrim_free(assets->poses.items);
    scrim_free(assets->models.items);
    scrim_free(assets->panoramas.items);
    scrim_arena_free(&assets->arena);
    scrim_free(assets);
}

static const ScrimModelAsset *study_model(const ScrimModel *model, ScrimArena *arena) {
    ScrimArena scratch = {0};
    const ScrimPose *rest = scrim_pose_create(model, &scratch);
    ScrimModelAsset *asset = rest ? SCRIM_NEW(arena, ScrimModelAsset, 1) : NULL;
    if (asset) {
        *asset = (ScrimModelAsset){model, scrim_humanoid_map(model),
                                   scrim_pose_bounds(rest, SCRIM_BASIS_IDENTITY)};
    }
    scrim_arena_free(&scratch);
    return asset;
}

const ScrimModelAsset *scrim_assets_find_model(const ScrimAssets *assets, const char *path) {
    for (int index = 0; index < assets->models.count; index++) {
        if (strcmp(assets->models.items[index].model->path, path) == 0) {
            return assets->models.items[index].asset;
        }
    }
    return NULL;
}

const ScrimModelAsset *scrim_assets_keep_model(ScrimAssets *assets, ScrimModel *model,
                                               ScrimError *error) {
    LoadedModel loaded = {.model = model, .asset = study_model(model, &assets->arena)};
    if ((loaded.asset && SCRIM_PUSH(assets->models, loaded)) || SCRIM_FAIL_MEMORY(error)) {
        return loaded.asset;
    }
    scrim_model_destroy(model);
    return NULL;
}

const ScrimModelAsset *scrim_assets_model(ScrimAssets *assets, const char *path,
                                          ScrimError *error) {
    const ScrimModelAsset *asset = scrim_assets_find_model(assets, path);
    ScrimModel *model = asset ? NULL : scrim_model_load(path, assets->warnings, error);
    return model ? scrim_assets_keep_model(assets, model, error) : asset;
}

static const ScrimGeometry *make_mesh(const ScrimModel *model, ScrimArena *arena,
                                      ScrimError *error) {
    bool *all = SCRIM_NEW(arena, bool, (size_t)model->node_count);
    const ScrimPatch *patch =
        all || SCRIM_FAIL_MEMORY(error)
            ? scrim_patch_make(model, memset(all, true, (size_t)model->node_count), arena, error)
            : NULL;
    return patch ? patch->geometry : NULL;
}

const ScrimGeometry *scrim_assets_geometry(ScrimAssets *assets, const char *path,
                                           ScrimShapeKind kind, ScrimError *error) {
    const ScrimModelAsset *asset = scrim_assets_model(assets, path, error);
    if (!asset) {
        return NULL;
    }
    LoadedModel *loaded = assets->models.items;
    while (loaded->asset != asset) {
        loaded++;
    }
    bool is_hull = kind == SCRIM_SHAPE_CONVEX;
    loaded->mesh = loaded->mesh ? loaded->mesh : make_mesh(asset->model, &assets->arena, error);
    if (is_hull && loaded->mesh && !loaded->hull) {
        loaded->hull = scrim_geometry_hull(loaded->mesh->points, loaded->mesh->point_count,
                                           &assets->arena, error);
    }
    return is_hull ? loaded->hull : loaded->mesh;
}

ScrimReporter scrim_assets_warnings(const ScrimAssets *assets) {
    return assets->warnings;
}

const ScrimPanorama *scrim_assets_panorama(ScrimAssets *assets, const char *path,
                                           ScrimError *error) {
    for (int index = 0; index < assets->panoramas.count; index++) {
        if (strcmp(assets->panoramas.items[index].path, path) == 0) {
            return assets->panoramas.items[index].panorama;
        }
    }
    LoadedPanorama loaded = {.panorama = scrim_panorama_load(path, &assets->arena, error)};
    if (!loaded.panorama) {
        return NULL;
    }
    loaded.path = scrim_arena_format(&assets->arena, "%s", path);
    bool is_kept = loaded.path && SCRIM_PUSH(assets->panoramas, loaded);
    return is_kept || SCRIM_FAIL_MEMORY(error) ? loaded.panorama : NULL;
}

const ScrimPoseFile *scrim_assets_pose(ScrimAssets *assets, const char *path, ScrimError *error) {
    for (int index = 0; index < assets->poses.count; index++) {
        if (strcmp(assets->poses.items[index]->path, path) == 0) {
            return assets->poses.items[index];
        }
    }
    const ScrimPoseFile *file = scrim_pose_file_load(path, &assets->arena, error);
    return file && (SCRIM_PUSH(assets->poses, file) || SCRIM_FAIL_MEMORY(error)) ? file : NULL;
}

void scrim_assets_set_sound_reader(ScrimAssets *assets, ScrimSoundReader *reader) {
    assets->read_sound = reader;
}

static LoadedSound *find_sound(ScrimAssets *assets, const char *path, ScrimError *error) {
    if (!assets->read_sound) {
        scrim_error_set(error, SCRIM_ERROR_UNSUPPORTED, "cannot read %s: this host has no sound",
                        path);
        return NULL;
    }
    for (int index = 0; index < assets->sounds.count; index++) {
        if (strcmp(assets->sounds.items[index]->path, path) == 0) {
            return assets->sounds.items[index];
        }
    }
    LoadedSound *loaded = SCRIM_NEW(&assets->arena, LoadedSound, 1);
    bool is_kept = loaded && (loaded->path = scrim_arena_format(&assets->arena, "%s", path)) &&
                   SCRIM_PUSH(assets->sounds, loaded);
    return is_kept || SCRIM_FAIL_MEMORY(error) ? loaded : NULL;
}

const ScrimSound *scrim_assets_sound(ScrimAssets *assets, const char *path, ScrimError *error) {
    LoadedSound *loaded = find_sound(assets, path, error);
    bool is_ready = loaded && (loaded->sound.samples ||
                               assets->read_sound(path, SCRIM_SAMPLE_RATE, LONGEST_SOUND,
                                                  &loaded->sound, error));
    return is_ready ? &loaded->sound : NULL;
}

// From the file's own samples, since a resampler's last bits depend on the processor.
const ScrimSpeech *scrim_assets_speech(ScrimAssets *assets, const char *path, ScrimError *error) {
    LoadedSound *loaded = find_sound(assets, path, error);
    ScrimSound own;
    if (loaded && !loaded->speech && assets->read_sound(path, 0, LONGEST_SPEECH, &own, error)) {
        loaded->speech = scrim_speech_from_sound(&own, &assets->arena, error);
        scrim_free(own.samples);
    }
    return loaded ? loaded->speech : NULL;
}

const ScrimPanorama *scrim_assets_studio(ScrimAssets *assets, ScrimError *error) {
    if (!assets->studio && !(assets->studio = scrim_studio_make(&assets->arena))) {
        (void)SCRIM_FAIL_MEMORY(error);
    }
    return assets->studio;
}

const ScrimMesh *scrim_assets_shape(ScrimAssets *assets, ScrimShapeKind kind, ScrimError *error) {
    static const ScrimMesh *(*const makers[SHAPE_COUNT])(ScrimArena *) = {
        [SCRIM_SHAPE_SPHERE] = scrim_mesh_sphere,
        [SCRIM_SHAPE_CAPSULE] = scrim_mesh_capsule,
        [SCRIM_SHAPE_BOX] = scrim_mesh_box,
        [SCRIM_SHAPE_PLANE] = scrim_mesh_square,
    };
    if (!assets->shapes[kind] && !(assets->shapes[kind] = makers[kind](&assets->arena))) {
        (void)SCRIM_FAIL_MEMORY(error);
    }
    return assets->shapes[kind];
}
