// Makes the scene's items for a set, and draws them.
#include "groups/internal.h"
#include "materials/outline.h"

/// Metres by which forward.vert.glsl lifts stray hairs.
static const float HAIR_LIFT = 0.0025f;

/// Keeps the ids of a set's draws apart from those of the frame's own.
static const uint64_t FIRST_ID = (uint64_t)1 << 63;

static float find_margin(const ScrimScene *scene, const ScrimMaterial *material,
                         ScrimBounds bounds) {
    float outline = scrim_outline_bounds(&scene->frustum, material, bounds).high.x - bounds.high.x;
    return outline + (material->translucency > 0 ? HAIR_LIFT : 0);
}

static ScrimBounds swell(ScrimBounds bounds, float margin) {
    ScrimVec3 all = {margin, margin, margin};
    return (ScrimBounds){scrim_vec3_subtract(bounds.low, all), scrim_vec3_add(bounds.high, all)};
}

static bool add_level(ScrimScene *scene, ScrimBatch *batch, ScrimItem item, ScrimAssets *assets,
                      ScrimGpu *gpu) {
    const ScrimSetLook *look = &scene->frame->set->groups[batch->group].look;
    int command = batch->first_command + item.level;
    ScrimDraw *draw = &scene->groups.draws.items[command];
    *draw = (ScrimDraw){.id = FIRST_ID + command,
                        .mesh = scrim_lightmaps_mesh(&scene->lightmaps, scene->frame->set,
                                                     batch->group, item.level),
                        .material = look->material,
                        .place = {SCRIM_BASIS_IDENTITY, scene->frame->camera.position},
                        .lighting = -1};
    if (draw->mesh->index_count == 0) {
        return true;
    }
    item.draw = draw;
    item.mesh = scrim_assets_mesh(assets, gpu, draw->mesh);
    batch->meshes[item.level] = item.mesh;
    batch->levels |= 1u << item.level;
    return item.mesh && SCRIM_PUSH(scene->items, item);
}

static bool add_batch(ScrimScene *scene, ScrimBatch *batch, ScrimAssets *assets, ScrimGpu *gpu) {
    const ScrimCamera *camera = &scene->frame->camera;
    const ScrimGroup *group = &scene->frame->set->groups[batch->group];
    ScrimItem item = {.batch = batch,
                      .place = {.basis = SCRIM_BASIS_IDENTITY},
                      .bounds = scrim_group_bounds(group, batch->summary.bounds, camera->position),
                      .is_mirrored = group->is_mirrored};
    batch->margin = find_margin(scene, &group->look.material, item.bounds);
    batch->levels = batch->filled = 0;
    scene->groups.margin = scrim_max(scene->groups.margin, batch->margin);
    bool is_seen = scrim_frustum_include(&scene->frustum, swell(item.bounds, batch->margin)) ||
                   !scene->options.culling;
    unsigned levels = scrim_summary_levels(&batch->summary, group, camera, 1);
    // The coarsest is the farthest, and so is the first to be blended.
    for (item.level = group->look.level_count - 1; item.level >= 0; item.level--) {
        item.is_seen = is_seen && levels & 1u << item.level;
        // A mirror may take a coarser level than the camera does, and a lamp's map the finest.
        bool is_taken = levels & ((2u << item.level) - 1) || item.level == 0;
        if (is_taken && !add_level(scene, batch, item, assets, gpu)) {
            return false;
        }
    }
    return true;
}

bool scrim_groups_add_items(ScrimScene *scene, ScrimAssets *assets, ScrimGpu *gpu) {
    ScrimGroups *groups = &scene->groups;
    groups->are_tallies_started = false;
    groups->margin = 0;
    if (!scene->frame->set || scene->frame->set->instance_count == 0) {
        return true;
    }
    if (!scrim_groups_arrange(groups, scene->frame->set) ||
        !scrim_lightmaps_arrange(&scene->lightmaps, scene->frame)) {
        return false;
    }
    for (int index = 0; index < groups->batches.count; index++) {
        if (!add_batch(scene, &groups->batches.items[index], assets, gpu)) {
            return false;
        }
    }
    return true;
}

bool scrim_groups_may_draw(const ScrimItem *item) {
    return !item->batch || item->batch->filled & 1u << item->level;
}

void scrim_groups_draw(ScrimGraph *graph, const ScrimItem *item, ScrimGpuPipeline pipeline,
                       ScrimGpuGeometry geometry) {
    const ScrimGroups *groups = &graph->scene.groups;
    const ScrimBatch *batch = item->batch;
    size_t slot = batch->first_slot + (size_t)item->level * batch->instance_count;
    size_t command = (size_t)batch->first_command + item->level;
    geometry.streams[SCRIM_INSTANCE_STREAM] = (ScrimGpuRange){
        groups->stream, slot * SCRIM_SLOT_BYTES, (size_t)batch->instance_count * SCRIM_SLOT_BYTES};
    scrim_gpu_draw_indirect(graph->gpu, &pipeline, &geometry,
                            (ScrimGpuRange){groups->commands,
                                            SCRIM_TALLY_BYTES + command * sizeof(ScrimGpuCommand),
                                            sizeof(ScrimGpuCommand)});
}

void scrim_groups_read_stats(ScrimGraph *graph) {
    const ScrimGroups *groups = &graph->scene.groups;
    if (groups->are_tallies_started) {
        uint32_t tallies[SCRIM_TALLY_BYTES / sizeof(uint32_t)] = {0};
        scrim_gpu_buffer_read(graph->gpu, (ScrimGpuRange){groups->commands, 0, sizeof tallies},
                              tallies);
        graph->stats.instances += (int)tallies[SCRIM_TALLY_CAMERA];
        graph->stats.shadow_instances += (int)tallies[SCRIM_TALLY_SHADOWS];
    }
}
