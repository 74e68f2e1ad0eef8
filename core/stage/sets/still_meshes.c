// The meshes that a set is made of. They are assets, so a reload finds the same ones.
#include "asset_store.h"
#include "statics.h"

#include <scrim/model/simplify.h>

/// The distance, in multiples of its size, at which a flaw covers one pixel of a picture that is
/// 1920 wide, through a 35 mm lens.
static const float UNSEEN_FROM = 1920.0f * 35 / 36;
/// The flaws that made levels may have, as shares of the mesh's size.
static const float FLAWS[] = {0.002f, 0.008f, 0.03f, 0.1f};
/// An author's `detail` stops short of its share at this flaw, past which a thing is not itself.
static const float WORST_FLAW = 0.1f;
/// A level must save this share of the triangles of the one before, or it is not worth a draw.
static const float LEAST_SAVING = 0.3f;

static const void *unless_out_of_memory(const void *made, ScrimError *error) {
    return made || SCRIM_FAIL_MEMORY(error) ? made : NULL;
}

static uint64_t mesh_key(AssetSort sort, const ScrimMesh *mesh) {
    return scrim_hash_integer(scrim_asset_key(sort), mesh->id);
}

typedef struct Freezing {
    const ScrimMesh *mesh;
    const ScrimAffine *joints;
    const float *weights;
} Freezing;

static const void *freeze(const void *inputs, Asset *asset, ScrimError *error) {
    const Freezing *freezing = inputs;
    return unless_out_of_memory(
        scrim_mesh_frozen(freezing->mesh, freezing->joints, freezing->weights, &asset->arena),
        error);
}

const ScrimMesh *scrim_assets_frozen(ScrimAssets *assets, const ScrimMesh *mesh,
                                     const ScrimAffine *joints, int joint_count,
                                     const float *weights, ScrimError *error) {
    if (!mesh->influences && mesh->morph_count == 0) {
        return mesh;
    }
    uint64_t key = scrim_hash_bytes(mesh_key(ASSET_FROZEN, mesh), joints,
                                    (size_t)joint_count * sizeof *joints);
    key = scrim_hash_bytes(key, weights, (size_t)mesh->morph_count * sizeof *weights);
    return scrim_assets_obtain(assets, key, freeze, &(Freezing){mesh, joints, weights}, error);
}

static const void *make_facets(const void *inputs, Asset *asset, ScrimError *error) {
    return unless_out_of_memory(scrim_shape_facets(inputs, &asset->arena), error);
}

const ScrimMesh *scrim_assets_facets(ScrimAssets *assets, const Object *record, ScrimError *error) {
    const ScrimMesh *own = record->facets;
    uint64_t key = scrim_hash_bytes(scrim_asset_key(ASSET_FACETS), own->positions,
                                    (size_t)own->vertex_count * sizeof *own->positions);
    return scrim_assets_obtain(assets, key, make_facets, record->values.solid.shape.geometry,
                               error);
}

typedef struct Thinning {
    const ScrimMesh *mesh;
    float share;
} Thinning;

static const void *thin(const void *inputs, Asset *asset, ScrimError *error) {
    const Thinning *thinning = inputs;
    float flaw;
    return unless_out_of_memory(
        scrim_mesh_simplified(thinning->mesh, thinning->share, WORST_FLAW, &flaw, &asset->arena),
        error);
}

const ScrimMesh *scrim_assets_simplified(ScrimAssets *assets, const ScrimMesh *mesh, float share,
                                         ScrimError *error) {
    uint64_t key = scrim_hash_bytes(mesh_key(ASSET_THINNED, mesh), &share, sizeof share);
    return scrim_assets_obtain(assets, key, thin, &(Thinning){mesh, share}, error);
}

typedef struct Ladder {
    int count;
    ScrimLevel levels[SCRIM_MAX_LEVELS];
} Ladder;

static const void *make_ladder(const void *inputs, Asset *asset, ScrimError *error) {
    const ScrimMesh *mesh = inputs;
    ScrimVec3 sides = scrim_vec3_subtract(mesh->bounds.high, mesh->bounds.low);
    float size = scrim_max(sides.x, scrim_max(sides.y, sides.z));
    Ladder ladder = {1, {{mesh, INFINITY}}};
    for (int step = 0; step < SCRIM_COUNT(FLAWS) && ladder.count < SCRIM_MAX_LEVELS; step++) {
        ScrimLevel *last = &ladder.levels[ladder.count - 1];
        float flaw;
        const ScrimMesh *simpler =
            scrim_mesh_simplified(mesh, 0, FLAWS[step], &flaw, &asset->arena);
        if (!simpler) {
            return unless_out_of_memory(NULL, error);
        }
        if ((float)simpler->index_count <= (1 - LEAST_SAVING) * (float)last->mesh->index_count) {
            // A flat surface can lose triangles with no flaw in its shape, but its shading may
            // change.
            last->until = scrim_max(flaw, 0.5f * FLAWS[step] * size) * UNSEEN_FROM;
            ladder.levels[ladder.count++] = (ScrimLevel){simpler, INFINITY};
        }
    }
    return unless_out_of_memory(scrim_arena_copy(&asset->arena, &ladder, 1, sizeof ladder), error);
}

bool scrim_assets_make_levels(ScrimAssets *assets, ScrimSetLook *look, ScrimError *error) {
    const ScrimMesh *mesh = look->levels[0].mesh;
    const Ladder *ladder =
        scrim_assets_obtain(assets, mesh_key(ASSET_LEVELS, mesh), make_ladder, mesh, error);
    for (int level = 0; ladder && level < ladder->count; level++) {
        look->levels[level] = ladder->levels[level];
        look->level_count = ladder->count;
    }
    return ladder != NULL;
}
