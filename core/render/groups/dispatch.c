// Writes the orders for the culling shader, and runs it.
#include "groups/internal.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// All of these are as in groups/cull.comp.glsl.
enum { BLOCK_CULL = 34 };
enum { STORAGE_SOURCES, STORAGE_ORDERS, STORAGE_STREAM, STORAGE_COMMANDS };

typedef struct CullBlock {
    ScrimVec4 to_clip[4], plane;
    ScrimVec2 limits_size;
    int32_t limits_levels, culls, tally, padding[3];
} CullBlock;

/// For one batch.
typedef struct Order {
    ScrimVec3 offset; ///< From the view's origin to the group's.
    float margin;
    ScrimVec3 eye; ///< From the group's origin.
    float lens_scale;
    ScrimVec3 centre; ///< Of its meshes' box.
    float from;
    ScrimVec3 half_size;
    float least_face; ///< Over the square of its distance.
    float untils[SCRIM_MAX_LEVELS];
    uint32_t index_counts[SCRIM_MAX_LEVELS], first_indices[SCRIM_MAX_LEVELS];
    uint32_t first_run, run_count, first_slot, capacity;
    uint32_t first_command, levels, is_listed, may_hide;
} Order;

enum { ORDER_WORDS = sizeof(Order) / sizeof(uint32_t) };

static const ScrimRecipe CULL = {.compute = "groups/cull.comp.glsl"};

/// The batches of one dispatch, and the part of the stream that it is given.
typedef struct Window {
    int first, end;
    int order_count;
    size_t offset, size;
} Window;

static void describe_levels(const ScrimBatch *batch, const ScrimSetLook *look,
                            const ScrimCullView *view, Order *order) {
    order->from = view->is_finest ? 0 : look->from;
    for (int level = 0; level < look->level_count; level++) {
        order->untils[level] =
            view->is_finest ? FLT_MAX
                            : scrim_min(scrim_level_end(look, level, view->coarseness), FLT_MAX);
        if (batch->filled & 1u << level) {
            ScrimGpuGeometry geometry = scrim_device_mesh_geometry(batch->meshes[level]);
            order->index_counts[level] = geometry.index_count;
            order->first_indices[level] = geometry.first_index;
        }
    }
}

static Order make_order(const ScrimScene *scene, const ScrimCullView *view,
                        const ScrimBatch *batch) {
    const ScrimGroup *group = &scene->frame->set->groups[batch->group];
    const ScrimCamera *camera = &scene->frame->camera;
    ScrimVec3 centre = scrim_bounds_centre(group->mesh_bounds);
    Order order = {.offset = scrim_double3_relative(group->origin, view->origin),
                   .margin = batch->margin,
                   .eye = scrim_double3_relative(camera->position, group->origin),
                   .lens_scale = scrim_lens_distance_scale(camera->lens),
                   .centre = centre,
                   .half_size = scrim_vec3_subtract(group->mesh_bounds.high, centre),
                   .first_slot = batch->first_slot,
                   .capacity = batch->instance_count,
                   .first_command = batch->first_command,
                   .levels = batch->filled,
                   // Light comes through skin from its far side, however hidden that is.
                   .may_hide = view->tally == SCRIM_TALLY_SHADOWS ||
                               group->look.material.shading != SCRIM_SHADING_SKIN};
    describe_levels(batch, &group->look, view, &order);
    return order;
}

static bool add_words(ScrimGroups *groups, const void *words, size_t size) {
    int count = (int)(size / sizeof(uint32_t));
    if (!SCRIM_RESERVE(groups->words, groups->words.count + count)) {
        return false;
    }
    memcpy(groups->words.items + groups->words.count, words, size);
    groups->words.count += count;
    return true;
}

typedef struct Ranked {
    float distance;
    uint32_t instance;
} Ranked;

static int compare_ranked(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    if (a->distance != b->distance) {
        return a->distance > b->distance ? -1 : 1;
    }
    return (a->instance > b->instance) - (a->instance < b->instance);
}

// Blended instances must be drawn from the farthest. They are listed after one run of the list.
static bool add_sorted_list(ScrimScene *scene, const ScrimBatch *batch, Order *order) {
    ScrimGroups *groups = &scene->groups;
    Ranked *ranked = scrim_allocate(batch->instance_count, sizeof *ranked);
    if (!ranked) {
        return false;
    }
    uint32_t count = 0;
    for (int index = 0; index < batch->run_count; index++) {
        ScrimRun run = groups->runs.items[batch->first_run + index];
        for (uint32_t instance = run.first; instance < run.first + run.count; instance++) {
            ScrimVec3 centre =
                scrim_affine_apply(scene->frame->set->instances[instance].place, order->centre);
            ranked[count++] = (Ranked){scrim_vec3_distance(centre, order->eye), instance};
        }
    }
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    ScrimRun list = {groups->words.count + 2, count};
    bool has_room = add_words(groups, &list, sizeof list);
    for (uint32_t index = 0; has_room && index < count; index++) {
        has_room = SCRIM_PUSH(groups->words, ranked[index].instance);
    }
    scrim_free(ranked);
    order->run_count = order->is_listed = 1;
    return has_room;
}

static bool add_runs(ScrimScene *scene, const ScrimCullView *view, const ScrimBatch *batch,
                     Order *order) {
    ScrimGroups *groups = &scene->groups;
    const ScrimMaterial *material = &scene->frame->set->groups[batch->group].look.material;
    order->first_run = groups->words.count;
    if (material->alpha_mode == SCRIM_ALPHA_BLEND && batch->instance_count > 1 &&
        view->tally != SCRIM_TALLY_SHADOWS) {
        return add_sorted_list(scene, batch, order);
    }
    order->run_count = batch->run_count;
    return add_words(groups, groups->runs.items + batch->first_run,
                     batch->run_count * sizeof(ScrimRun));
}

// The orders come first, and their runs after them.
static bool write_orders(ScrimScene *scene, const ScrimCullView *view, Window window,
                         bool takes_occluders) {
    ScrimGroups *groups = &scene->groups;
    if (!SCRIM_RESERVE(groups->words, window.order_count * ORDER_WORDS)) {
        return false;
    }
    groups->words.count = window.order_count * ORDER_WORDS;
    for (size_t index = window.first, done = 0; index < (size_t)window.end; index++) {
        const ScrimBatch *batch = &groups->batches.items[index];
        if (!batch->filled) {
            continue;
        }
        const ScrimSetLook *look = &scene->frame->set->groups[batch->group].look;
        Order order = make_order(scene, view, batch);
        order.first_slot -= window.offset / SCRIM_SLOT_BYTES;
        order.least_face = takes_occluders ? scrim_occluder_threshold(&scene->frustum, look) : 0;
        if (!add_runs(scene, view, batch, &order)) {
            return false;
        }
        memcpy(groups->words.items + done++ * ORDER_WORDS, &order, sizeof order);
    }
    return true;
}

// All of the batches, unless the stream is larger than a shader may write at once.
static Window find_window(const ScrimGroups *groups, int first) {
    size_t start = (size_t)groups->batches.items[first].first_slot * SCRIM_SLOT_BYTES;
    Window window = {first, first, .offset = start - start % SCRIM_GPU_OFFSET_ALIGNMENT};
    for (; window.end < groups->batches.count && window.order_count < SCRIM_GPU_MAX_GROUPS;
         window.end++) {
        const ScrimBatch *batch = &groups->batches.items[window.end];
        size_t end =
            window.end + 1 < groups->batches.count ? batch[1].first_slot : groups->slot_count;
        if (end * SCRIM_SLOT_BYTES - window.offset > SCRIM_GPU_MAX_STORAGE_BYTES) {
            break;
        }
        window.size = end * SCRIM_SLOT_BYTES - window.offset;
        window.order_count += batch->filled != 0;
    }
    return window;
}

static void bind_view(ScrimGraph *graph, const ScrimCullView *view) {
    CullBlock block = {.plane = view->plane, .culls = view->culls, .tally = view->tally};
    memcpy(block.to_clip, view->to_clip, sizeof block.to_clip);
    if (view->limits) {
        block.limits_size = (ScrimVec2){(float)view->limits->width, (float)view->limits->height};
        block.limits_levels = view->limits->level_count;
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &view->limits->texture,
                               (ScrimGpuSampler){.filter = SCRIM_GPU_EACH_LEVEL});
    }
    scrim_uniforms_set(graph->gpu, &graph->scene.groups.block, BLOCK_CULL, &block, sizeof block);
}

static void run_window(ScrimGraph *graph, const ScrimRecipe *recipe, Window window) {
    ScrimGroups *groups = &graph->scene.groups;
    ScrimGpu *gpu = graph->gpu;
    scrim_gpu_buffer_fill(gpu, &groups->orders, groups->words.items,
                          groups->words.count * sizeof(uint32_t));
    scrim_gpu_bind_storage(gpu, STORAGE_SOURCES, scrim_gpu_whole(groups->sources));
    scrim_gpu_bind_storage(gpu, STORAGE_ORDERS, scrim_gpu_whole(groups->orders));
    scrim_gpu_bind_storage(gpu, STORAGE_STREAM,
                           (ScrimGpuRange){groups->stream, window.offset, window.size});
    scrim_gpu_bind_storage(gpu, STORAGE_COMMANDS, scrim_gpu_whole(groups->commands));
    scrim_gpu_dispatch(gpu, scrim_programs_find(&graph->programs, gpu, recipe, (ScrimSwitches){0}),
                       window.order_count);
}

static void start_tallies(ScrimGroups *groups, ScrimGpu *gpu) {
    static const uint8_t ZEROS[SCRIM_TALLY_BYTES] = {0};
    if (!groups->are_tallies_started) {
        scrim_gpu_buffer_write(gpu, (ScrimGpuRange){groups->commands, 0, sizeof ZEROS}, ZEROS);
        groups->are_tallies_started = true;
    }
}

void scrim_groups_dispatch(ScrimGraph *graph, const ScrimCullView *view, bool takes_occluders) {
    ScrimGroups *groups = &graph->scene.groups;
    scrim_groups_upload(groups, graph->gpu, graph->scene.frame->set);
    start_tallies(groups, graph->gpu);
    for (int index = 0; index < groups->batches.count; index++) {
        ScrimBatch *batch = &groups->batches.items[index];
        batch->filled = takes_occluders ? batch->near_levels : batch->chosen;
    }
    bind_view(graph, view);
    for (int first = 0; first < groups->batches.count;) {
        Window window = find_window(groups, first);
        if (!write_orders(&graph->scene, view, window, takes_occluders)) {
            scrim_gpu_fail_memory(graph->gpu);
        } else if (window.order_count > 0) {
            run_window(graph, view->recipe ? view->recipe : &CULL, window);
        }
        first = window.end;
    }
}

void scrim_groups_cull(ScrimGraph *graph, const ScrimCullView *view) {
    if (!scrim_scene_has_set(&graph->scene)) {
        return;
    }
    if (scrim_groups_choose(&graph->scene, view)) {
        scrim_groups_dispatch(graph, view, false);
    } else {
        scrim_gpu_fail_memory(graph->gpu);
    }
}
