// The depth, the normal and the motion of every solid thing that the camera sees, and for the light
// pre-pass, its surface.
#include "motion/vectors.h"

/// The three after WITH_SURFACE are in the order of ScrimSurfaceKind.
enum {
    WITH_MOTION,
    MOTION_ALONE,
    LEAVES,
    BAKED,
    WITH_MAP_PLACE,
    WITH_SURFACE,
    SURFACE_OF_SET,
    SURFACE_OF_ACTOR,
    SURFACE_OF_FOLIAGE,
};

static const char *const SWITCHES[] = {"WITH_MOTION",
                                       "MOTION_ALONE",
                                       "LEAVES",
                                       "BAKED",
                                       "WITH_MAP_PLACE",
                                       "WITH_SURFACE",
                                       "SURFACE_OF_SET",
                                       "SURFACE_OF_ACTOR",
                                       "SURFACE_OF_FOLIAGE",
                                       NULL};
static const ScrimRecipe PREPASS = {.vertex = "prepass.vert.glsl",
                                    .fragment = "prepass.frag.glsl",
                                    .switches = SWITCHES,
                                    .is_of_depth = true,
                                    .depth_switches = SCRIM_ON(WITH_MOTION)};
static const ScrimRecipe UNPACK = {.vertex = "motion/unpack.vert.glsl",
                                   .fragment = "motion/unpack.frag.glsl"};

/// The switches of a material that shape its normal and its roughness.
static const uint64_t RELIEF = SCRIM_WITH(NORMAL_MAP) | SCRIM_WITH(METALLIC_ROUGHNESS_MAP) |
                               SCRIM_WITH(ROUGHNESS_MAP) | SCRIM_WITH(MAPPED_UVS);

static bool keeps_surfaces(const ScrimGraph *graph) {
    return graph->needed & SCRIM_USE(SURFACES);
}

static void add_surface(ScrimGraph *graph, int index, ScrimSwitches *switches) {
    ScrimSurfaceKind kind = scrim_volumes_kind(graph, index);
    if (kind == SCRIM_SURFACE_FOLIAGE) {
        scrim_foliage_bind_item(graph, index);
    } else if (!scrim_volumes_switches(graph, index)) {
        return;
    }
    uint64_t material = graph->scene.items.items[index].switches.material;
    switches->material |= material & RELIEF;
    switches->own |= SCRIM_ON(WITH_SURFACE) | SCRIM_ON(WITH_SURFACE + kind);
    if (scrim_foliage_is_deferred(graph, index)) {
        switches->material |= material & SCRIM_WITH(COLOR_MAP);
        switches->own = (switches->own & ~SCRIM_ON(WITH_MOTION)) | SCRIM_ON(WITH_MAP_PLACE);
    }
}

static void draw_item(ScrimGraph *graph, int index, uint64_t own) {
    const ScrimItem *item = &graph->scene.items.items[index];
    bool is_solid = !scrim_item_is_blended(item);
    ScrimSwitches switches = {.material = scrim_materials_cutting(item) |
                                          (item->switches.material & SCRIM_WITH(TOON)),
                              .own = own};
    if (switches.material & SCRIM_WITH(ALPHA_MASK) &&
        item->draw->material.shading == SCRIM_SHADING_FOLIAGE) {
        switches.own |= SCRIM_ON(LEAVES);
    }
    if (item->batch && item->draw->mesh->lightmap_places) {
        switches.own |= SCRIM_ON(BAKED);
    }
    if (is_solid && keeps_surfaces(graph)) {
        add_surface(graph, index, &switches);
    }
    ScrimGpuPipeline pipeline = {.faces = scrim_item_faces(item), .writes_depth = is_solid};
    if (switches.own & SCRIM_ON(WITH_MOTION)) {
        pipeline.layout = scrim_vectors_layout(&graph->history);
        scrim_vectors_bind(graph, index);
    }
    scrim_graph_draw_item(graph, index, &PREPASS, switches, pipeline);
}

static void draw_items(ScrimGraph *graph, uint64_t own) {
    bool are_blended = own & SCRIM_ON(MOTION_ALONE);
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && scrim_item_is_blended(item) == are_blended) {
            draw_item(graph, index, own);
        }
    }
}

// Blended things have no depth here, but they do move. They go over the unpacked vectors, since the
// foliage behind them has yet to be shaded from the packed ones.
static void finish_motion(ScrimGraph *graph) {
    const ScrimGpuTexture *depth = &graph->textures[SCRIM_RESOURCE_DEPTH];
    const ScrimGpuTexture *motion =
        scrim_graph_target(graph, SCRIM_RESOURCE_MOTION, SCRIM_GPU_RGBA16F);
    scrim_graph_begin(graph, (ScrimGpuPass){.color = motion});
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &graph->volumes.motion,
                           (ScrimGpuSampler){0});
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_RESOURCES + SCRIM_RESOURCE_DEPTH, depth,
                           (ScrimGpuSampler){0});
    scrim_vectors_bind(graph, graph->scene.items.count);
    scrim_graph_draw_screen(graph, &UNPACK, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
    scrim_graph_begin(graph, (ScrimGpuPass){.more_colors = {motion}, .depth = depth});
    draw_items(graph, SCRIM_ON(WITH_MOTION) | SCRIM_ON(MOTION_ALONE));
}

static void draw_prepass(ScrimGraph *graph) {
    ScrimVolumes *volumes = &graph->volumes;
    // Motion is read only after the last sub-sample of a slice.
    bool has_motion = graph->needed & SCRIM_USE(MOTION) &&
                      (graph->sub_sample + 1) % scrim_graph_slice_samples(graph) == 0;
    ScrimGpuPass targets = {.depth =
                                scrim_graph_target(graph, SCRIM_RESOURCE_DEPTH, SCRIM_GPU_DEPTH),
                            .clears_color = true,
                            .clears_depth = true};
    if (graph->needed & SCRIM_USE(NORMALS)) {
        targets.color = scrim_graph_target(graph, SCRIM_RESOURCE_NORMALS, SCRIM_GPU_RGBA8);
    }
    if (has_motion || (keeps_surfaces(graph) && volumes->foliage.leaf_count > 0)) {
        targets.more_colors[0] = scrim_volumes_target(graph, &volumes->motion, SCRIM_GPU_RGBA8);
    }
    if (keeps_surfaces(graph)) {
        targets.more_colors[1] = scrim_volumes_target(graph, &volumes->surfaces, SCRIM_GPU_RGBA8);
    }
    if (has_motion) {
        scrim_vectors_prepare(graph);
    }
    volumes->foliage.yields_to_motion = has_motion;
    scrim_graph_begin(graph, targets);
    draw_items(graph, has_motion ? SCRIM_ON(WITH_MOTION) : 0);
    if (has_motion) {
        finish_motion(graph);
    }
}

static const ScrimRecipe SHOW_DEPTH = {.vertex = "screen.vert.glsl",
                                       .fragment = "show_depth.frag.glsl"};
static const ScrimRecipe SHOW_MOTION = {.vertex = "screen.vert.glsl",
                                        .fragment = "motion/show.frag.glsl"};

static void show(ScrimGraph *graph, const ScrimRecipe *recipe, float scale) {
    ScrimVec4 block = {.x = scale};
    scrim_graph_begin_view(graph, (ScrimVec4){0}, false);
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_graph_draw_screen(graph, recipe, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

static void show_depth(ScrimGraph *graph) {
    show(graph, &SHOW_DEPTH, fmaxf(graph->scene.frame->camera.subject, graph->scene.frustum.near));
}

// In widths of the picture a second. Just after a cut, the vectors span less than a tick.
static void show_motion(ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    float ticks = scrim_min(scrim_past_reach(&scene->options.past, scene->frame), 1);
    show(graph, &SHOW_MOTION,
         ticks > 0 ? SCRIM_TICKS_PER_SECOND / (ticks * scene->options.width) : 0);
}

const ScrimPass SCRIM_PASS_PREPASS = {.name = "prepass",
                                      .reads = SCRIM_USE(POSED),
                                      .writes = SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS) |
                                                SCRIM_USE(MOTION) | SCRIM_USE(SURFACES),
                                      .run = draw_prepass};
const ScrimPass SCRIM_SHOW_DEPTH = {
    .name = "depth", .reads = SCRIM_USE(DEPTH), .writes = SCRIM_USE(SHOWN), .run = show_depth};
const ScrimPass SCRIM_SHOW_MOTION = {
    .name = "motion", .reads = SCRIM_USE(MOTION), .writes = SCRIM_USE(SHOWN), .run = show_motion};
