#include "fitted.h"

#include "asset_store.h"
#include "values.h"

typedef struct Casting {
    const Rig *source, *target;
    int index;
} Casting;

typedef struct Selection {
    const ScrimModel *model;
    const bool *is_chosen;
} Selection;

/// `items` may be NULL.
static uint64_t add_list(uint64_t key, const void *items, int count, size_t item_size) {
    return scrim_hash_bytes(key, items, items ? (size_t)count * item_size : 0);
}

/// A model, and NULL or a flag for each of its nodes.
static uint64_t add_nodes(uint64_t key, const ScrimModelAsset *asset, const bool *flags) {
    return add_list(scrim_hash_integer(key, asset->id), flags, asset->model->node_count,
                    sizeof *flags);
}

static uint64_t add_rig(uint64_t key, const Rig *rig) {
    return scrim_hash_bytes(add_nodes(key, rig->asset, rig->humanoid.is_loose), rig->humanoid.nodes,
                            sizeof rig->humanoid.nodes);
}

/// The rig's flags belong to a stage, which the asset may outlast.
static bool copy_humanoid(const Rig *rig, Asset *asset, ScrimHumanoid *copy, ScrimError *error) {
    size_t count = (size_t)rig->asset->model->node_count;
    *copy = rig->humanoid;
    return !copy->is_loose ||
           (copy->is_loose =
                scrim_arena_copy(&asset->arena, copy->is_loose, count, sizeof(bool))) ||
           SCRIM_FAIL_MEMORY(error);
}

static const void *fit_body(const void *inputs, Asset *asset, ScrimError *error) {
    const Rig *rig = inputs;
    ScrimHumanoid humanoid;
    return copy_humanoid(rig, asset, &humanoid, error)
               ? scrim_body_fit(rig->asset->model, &humanoid, &asset->arena, error)
               : NULL;
}

const ScrimBody *scrim_assets_body(ScrimAssets *assets, const Rig *rig, ScrimError *error) {
    return scrim_assets_obtain(assets, add_rig(scrim_asset_key(ASSET_BODY), rig), fit_body, rig,
                               error);
}

static const void *cut_garment(const void *inputs, Asset *asset, ScrimError *error) {
    const GarmentOrder *order = inputs;
    ScrimHumanoid humanoid;
    ScrimFitting fitting = {order->wearer.asset->model, &humanoid, order->body, order->measures};
    return copy_humanoid(&order->wearer, asset, &humanoid, error)
               ? SCRIM_PATTERNS[order->pattern]->cut(&fitting, &asset->arena, error)
               : NULL;
}

const ScrimGarment *scrim_assets_garment(ScrimAssets *assets, const GarmentOrder *order,
                                         ScrimError *error) {
    const ScrimMeasures *measures = &order->measures;
    const double numbers[] = {order->pattern,    measures->length, measures->width,
                              measures->parting, measures->wave,   measures->fringe};
    uint64_t key = add_rig(scrim_asset_key(ASSET_GARMENT), &order->wearer);
    key = scrim_hash_bytes(scrim_hash_text(key, order->name), numbers, sizeof numbers);
    // Whoever uses a garment uses its body, so that address is not reused while the garment is
    // kept.
    key = scrim_hash_integer(key, (uintptr_t)order->body);
    return scrim_assets_obtain(assets, key, cut_garment, order, error);
}

static const void *fit_costume(const void *inputs, Asset *asset, ScrimError *error) {
    const Rig *costume = ((const Casting *)inputs)->source,
              *wearer = ((const Casting *)inputs)->target;
    ScrimHumanoid humanoid;
    return copy_humanoid(wearer, asset, &humanoid, error)
               ? scrim_costume_fit(costume->asset->model, &costume->humanoid, wearer->asset->model,
                                   &humanoid, &asset->arena, error)
               : NULL;
}

const ScrimCostume *scrim_assets_costume(ScrimAssets *assets, const Rig *costume, const Rig *wearer,
                                         ScrimError *error) {
    return scrim_assets_obtain(assets,
                               add_rig(add_rig(scrim_asset_key(ASSET_COSTUME), costume), wearer),
                               fit_costume, &(Casting){.source = costume, .target = wearer}, error);
}

static const void *make_patch(const void *inputs, Asset *asset, ScrimError *error) {
    const Selection *selection = inputs;
    int count = selection->model->node_count;
    bool *is_chosen = SCRIM_NEW(&asset->arena, bool, (size_t)count);
    for (int node = 0; is_chosen && node < count; node++) {
        is_chosen[node] = !selection->is_chosen || selection->is_chosen[node];
    }
    return is_chosen || SCRIM_FAIL_MEMORY(error)
               ? scrim_patch_make(selection->model, is_chosen, &asset->arena, error)
               : NULL;
}

const ScrimPatch *scrim_assets_patch(ScrimAssets *assets, const ScrimModelAsset *asset,
                                     const bool *is_chosen, ScrimError *error) {
    return scrim_assets_obtain(assets, add_nodes(scrim_asset_key(ASSET_PATCH), asset, is_chosen),
                               make_patch, &(Selection){asset->model, is_chosen}, error);
}

static const void *bake_adhesion(const void *inputs, Asset *asset, ScrimError *error) {
    const AdhesionOrder *order = inputs;
    return scrim_adhesion_bake(order->asset->model, order->is_loose, order->points,
                               order->point_count, &asset->arena, error);
}

const ScrimAdhesion *scrim_assets_adhesion(ScrimAssets *assets, const AdhesionOrder *order,
                                           ScrimError *error) {
    uint64_t key = add_nodes(scrim_asset_key(ASSET_ADHESION), order->asset, order->is_loose);
    key = add_list(key, order->points, order->point_count, sizeof *order->points);
    return scrim_assets_obtain(assets, key, bake_adhesion, order, error);
}

static const void *make_cloth_mesh(const void *inputs, Asset *asset, ScrimError *error) {
    const ClothMeshOrder *order = inputs;
    return (order->has_rings ? scrim_cloth_mesh_of_rings
                             : scrim_cloth_mesh)(order->shape, order->radius, &asset->arena, error);
}

const ScrimMesh *scrim_assets_cloth_mesh(ScrimAssets *assets, const ClothMeshOrder *order,
                                         ScrimError *error) {
    const ScrimClothShape *shape = order->shape;
    int strand_count = shape->strand_count, point_count = 0;
    for (int strand = 0; strand < strand_count; strand++) {
        point_count += shape->point_counts[strand];
    }
    const float numbers[] = {order->radius.root,  order->radius.tip, order->has_rings,
                             (float)shape->links, shape->normal.x,   shape->normal.y,
                             shape->normal.z};
    uint64_t key = scrim_hash_bytes(scrim_asset_key(ASSET_CLOTH_MESH), numbers, sizeof numbers);
    key = add_list(key, shape->point_counts, strand_count, sizeof *shape->point_counts);
    key = add_list(key, shape->points, point_count, sizeof *shape->points);
    key = add_list(key, shape->stems, strand_count, sizeof *shape->stems);
    key = add_list(key, shape->slits, strand_count, sizeof *shape->slits);
    return scrim_assets_obtain(assets, key, make_cloth_mesh, order, error);
}

static ScrimPerformer performer_of(const Rig *rig) {
    return (ScrimPerformer){rig->asset->model, rig->humanoid};
}

static const void *make_performance(const void *inputs, Asset *asset, ScrimError *error) {
    const Casting *casting = inputs;
    ScrimPerformer target = performer_of(casting->target);
    if (!casting->source) {
        return scrim_performance_generate(casting->index, &target, &asset->arena, error);
    }
    ScrimPerformer source = performer_of(casting->source);
    return scrim_performance_bind(&source, casting->index, &target, &asset->arena, error);
}

const ScrimPerformance *scrim_assets_performance(ScrimAssets *assets, const Rig *source, int index,
                                                 const Rig *target, ScrimError *error) {
    uint64_t key = scrim_hash_integer(scrim_asset_key(ASSET_PERFORMANCE), (uint64_t)index);
    key = add_rig(source ? add_rig(key, source) : key, target);
    return scrim_assets_obtain(assets, key, make_performance, &(Casting){source, target, index},
                               error);
}
