#include <scrim/stage/assets.h>

#include <string.h>

enum { STUDIO_WIDTH = 64, STUDIO_HEIGHT = 32, SHAPE_COUNT = SCRIM_SHAPE_PLANE + 1 };

typedef struct LoadedModel {
    ScrimModel *model;
    const ScrimModelAsset *asset;
    const ScrimGeometry *mesh, *hull; ///< Each is made when it is first asked for.
} LoadedModel;

typedef struct LoadedPanorama {
    const char *path;
    const ScrimPanorama *panorama;
} LoadedPanorama;

struct ScrimAssets {
    ScrimArena arena;
    ScrimReporter warnings;
    SCRIM_ARRAY(LoadedModel) models;
    SCRIM_ARRAY(LoadedPanorama) panoramas;
    const ScrimMesh *shapes[SHAPE_COUNT];
    ScrimPanorama studio;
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

const ScrimModelAsset *scrim_assets_model(ScrimAssets *assets, const char *path,
                                          ScrimError *error) {
    for (int index = 0; index < assets->models.count; index++) {
        if (strcmp(assets->models.items[index].model->path, path) == 0) {
            return assets->models.items[index].asset;
        }
    }
    LoadedModel loaded = {.model = scrim_model_load(path, assets->warnings, error)};
    if (!loaded.model) {
        return NULL;
    }
    loaded.asset = study_model(loaded.model, &assets->arena);
    if ((loaded.asset && SCRIM_PUSH(assets->models, loaded)) || SCRIM_FAIL_MEMORY(error)) {
        return loaded.asset;
    }
    scrim_model_destroy(loaded.model);
    return NULL;
}

/// All of a model's pieces as one mesh.
typedef struct Soup {
    SCRIM_ARRAY(ScrimVec3) points;
    SCRIM_ARRAY(ScrimTriangle) triangles;
} Soup;

static bool add_piece(Soup *soup, const ScrimPose *pose, const ScrimPiece *piece) {
    const ScrimMesh *mesh = piece->mesh;
    int first = soup->points.count;
    // A mirror turns a mesh inside out.
    bool flips = piece->skin < 0 && scrim_basis_determinant(pose->globals[piece->node].basis) < 0;
    bool has_room = true;
    for (int vertex = 0; has_room && vertex < mesh->vertex_count; vertex++) {
        has_room = SCRIM_PUSH(soup->points, scrim_pose_vertex(pose, piece, vertex));
    }
    for (int index = 0; has_room && index < mesh->index_count; index += 3) {
        const uint32_t *at = &mesh->indices[index];
        ScrimTriangle triangle = {
            {first + (int)at[0], first + (int)at[1 + flips], first + (int)at[2 - flips]}};
        has_room = SCRIM_PUSH(soup->triangles, triangle);
    }
    return has_room;
}

static bool check_soup_size(const ScrimModel *model, ScrimError *error) {
    int64_t triangles = 0, points = 0;
    for (int index = 0; index < model->piece_count; index++) {
        triangles += model->pieces[index].mesh->index_count / 3;
        points += model->pieces[index].mesh->vertex_count;
    }
    return (triangles <= SCRIM_MESH_MAX_TRIANGLES && points <= 3 * SCRIM_MESH_MAX_TRIANGLES) ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "a model that collides has at most %d triangles",
                      SCRIM_MESH_MAX_TRIANGLES);
}

static const ScrimGeometry *make_geometry(const ScrimModel *model, ScrimShapeKind kind,
                                          ScrimArena *arena, ScrimError *error) {
    if (!check_soup_size(model, error)) {
        return NULL;
    }
    ScrimArena scratch = {0};
    Soup soup = {0};
    const ScrimPose *rest = scrim_pose_create(model, &scratch);
    bool has_room = rest != NULL;
    for (int index = 0; has_room && index < model->piece_count; index++) {
        has_room = add_piece(&soup, rest, &model->pieces[index]);
    }
    const ScrimGeometry *geometry = NULL;
    if (has_room || SCRIM_FAIL_MEMORY(error)) {
        geometry =
            kind == SCRIM_SHAPE_CONVEX
                ? scrim_geometry_hull(soup.points.items, soup.points.count, arena, error)
                : scrim_geometry_mesh(soup.points.items, soup.points.count, soup.triangles.items,
                                      soup.triangles.count, arena, error);
    }
    scrim_free(soup.points.items);
    scrim_free(soup.triangles.items);
    scrim_arena_free(&scratch);
    return geometry;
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
    const ScrimGeometry **kept = kind == SCRIM_SHAPE_CONVEX ? &loaded->hull : &loaded->mesh;
    if (!*kept && !(*kept = make_geometry(asset->model, kind, &assets->arena, error))) {
        scrim_error_prefix(error, "%s: ", path);
    }
    return *kept;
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

/// Grey walls that darken toward the floor and the back, under a broad soft light. A subject
/// that faces +Z stands out against them, and metal has something to reflect.
static float studio_brightness(int column, int row) {
    double from_top = SCRIM_PI * (row + 0.5) / STUDIO_HEIGHT;
    double from_back = 2 * SCRIM_PI * ((column + 0.5) / STUDIO_WIDTH - 0.5);
    double up = scrim_cos(from_top), front = -scrim_sin(from_top) * scrim_cos(from_back);
    double toward_light = (1 + 0.8 * up + 0.6 * front) / 2;
    return (float)(0.1 + 0.06 * up + 0.9 * toward_light * toward_light);
}

const ScrimPanorama *scrim_assets_studio(ScrimAssets *assets, ScrimError *error) {
    if (assets->studio.pixels) {
        return &assets->studio;
    }
    ScrimVec3 *pixels = SCRIM_NEW(&assets->arena, ScrimVec3, STUDIO_WIDTH * STUDIO_HEIGHT);
    if (!(pixels || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    for (int pixel = 0; pixel < STUDIO_WIDTH * STUDIO_HEIGHT; pixel++) {
        float grey = studio_brightness(pixel % STUDIO_WIDTH, pixel / STUDIO_WIDTH);
        pixels[pixel] = scrim_vec3(grey, grey, grey);
    }
    assets->studio = (ScrimPanorama){scrim_unique_id(), STUDIO_WIDTH, STUDIO_HEIGHT, pixels};
    return &assets->studio;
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
