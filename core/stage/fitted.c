#include "fitted.h"

#include "asset_store.h"
#include "values.h"

typedef struct Casting {
    const Rig *source, *target;
    int index;
} Casting;

static size_t count_flags(const Rig *rig) {
    return rig->humanoid.is_loose ? (size_t)rig->asset->model->node_count : 0;
}

static uint64_t add_rig(uint64_t key, const Rig *rig) {
    key = scrim_hash_integer(key, rig->asset->id);
    key = scrim_hash_bytes(key, rig->humanoid.nodes, sizeof rig->humanoid.nodes);
    return scrim_hash_bytes(key, rig->humanoid.is_loose, count_flags(rig) * sizeof(bool));
}

/// The rig's flags belong to a stage, which the asset may outlast.
static bool copy_humanoid(const Rig *rig, Asset *asset, ScrimHumanoid *copy, ScrimError *error) {
    *copy = rig->humanoid;
    return !copy->is_loose ||
           (copy->is_loose =
                scrim_arena_copy(&asset->arena, copy->is_loose, count_flags(rig), sizeof(bool))) ||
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

static const void *make_cloth_mesh(const void *inputs, Asset *asset, ScrimError *error) {
    const ClothMeshOrder *order = inputs;
    return (order->has_rings ? scrim_cloth_mesh_of_rings
                             : scrim_cloth_mesh)(order->shape, order->radius, &asset->arena, error);
}

/// `items` may be NULL.
static uint64_t add_list(uint64_t key, const void *items, int count, size_t item_size) {
    return scrim_hash_bytes(key, items, items ? (size_t)count * item_size : 0);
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
