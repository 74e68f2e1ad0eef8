// Shades what the camera sees: first solid things, and after the background, blended ones.
#include "passes/passes.h"

enum { OUTLINE, VIEW_NORMAL, VIEW_ALBEDO, SCATTERED, FRINGE, STRAYS };

static const ScrimRecipe FORWARD = {.vertex = "materials/forward.vert.glsl",
                                    .fragment = "materials/forward.frag.glsl",
                                    .switches = (const char *const[]){"OUTLINE", "VIEW_NORMAL",
                                                                      "VIEW_ALBEDO", "SCATTERED",
                                                                      "FRINGE", "STRAYS", NULL}};
static const ScrimRecipe DEPTH = {.vertex = "materials/depth.vert.glsl",
                                  .fragment = "materials/depth.frag.glsl"};

static const ScrimRecipe FAR_SIDE = {.vertex = "materials/far_side.vert.glsl",
                                     .fragment = "materials/depth.frag.glsl"};

static const uint64_t VIEWS = SCRIM_ON(VIEW_NORMAL) | SCRIM_ON(VIEW_ALBEDO);

static void shade(ScrimGraph *graph, int index, uint64_t own, ScrimGpuPipeline pipeline) {
    const ScrimItem *item = &graph->scene.items.items[index];
    ScrimSwitches switches = item->switches;
    if (own & VIEWS) {
        switches.material &= ~SCRIM_WITH(TRANSLUCENT);
        switches.lighting = switches.shadows = 0;
    }
    if (own & (SCRIM_ON(FRINGE) | SCRIM_ON(STRAYS))) {
        switches.material = (switches.material & ~SCRIM_WITH(ALPHA_MASK)) | SCRIM_WITH(ALPHA_BLEND);
    }
    switches.own = own;
    scrim_lighting_bind_item(graph, index);
    scrim_graph_draw_item(graph, index, &FORWARD, switches, pipeline);
}

// The inside of a swollen copy of the mesh, which shows only around its edges.
static void draw_outline(ScrimGraph *graph, int index, uint64_t own, ScrimGpuPipeline pipeline) {
    pipeline.faces = SCRIM_GPU_BACK;
    if (graph->scene.items.items[index].is_outlined) {
        shade(graph, index, own | SCRIM_ON(OUTLINE), pipeline);
    }
}

// A view draws them all at once. Otherwise skin is drawn apart, since it has more targets.
static void draw_solids(ScrimGraph *graph, uint64_t own) {
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        bool is_due =
            own & VIEWS || scrim_item_scatters(item) == ((own & SCRIM_ON(SCATTERED)) != 0);
        is_due &= own & VIEWS || !scrim_foliage_is_deferred(graph, index);
        if (item->is_seen && !scrim_item_is_blended(item) && is_due) {
            shade(graph, index, own,
                  (ScrimGpuPipeline){.faces = scrim_item_faces(item),
                                     .depth_test = SCRIM_GPU_AS_NEAR});
            draw_outline(graph, index, own, (ScrimGpuPipeline){.writes_depth = true});
        }
    }
}

// Sorting cannot order the triangles within a mesh, and hair and clothes are often marked as
// blended though most of them is opaque. The depth of those parts hides what is behind them.
static void draw_solid_parts(ScrimGraph *graph) {
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && scrim_item_is_blended(item) &&
            item->draw->material.hiding == SCRIM_HIDES_WHERE_SOLID) {
            scrim_graph_draw_item(graph, index, &DEPTH,
                                  (ScrimSwitches){.material = scrim_materials_cutting(item)},
                                  (ScrimGpuPipeline){.faces = scrim_item_faces(item),
                                                     .writes_depth = true,
                                                     .blend = SCRIM_GPU_NO_COLOR});
        }
    }
}

// The inside of a bottle lies behind its outside, and its outline behind both. A surface that
// writes its depth comes first instead, and so keeps its outline from showing through.
static void blend_item(ScrimGraph *graph, int index, uint64_t own) {
    const ScrimMaterial *material = &graph->scene.items.items[index].draw->material;
    bool hides = material->hiding == SCRIM_HIDES_EVERYWHERE;
    ScrimGpuPipeline front = {
        .faces = SCRIM_GPU_FRONT, .writes_depth = hides, .blend = SCRIM_GPU_OVER};
    ScrimGpuPipeline back = front;
    back.faces = SCRIM_GPU_BACK;
    if (!hides) {
        draw_outline(graph, index, own, back);
    }
    // Many instances are in order only within one call.
    const ScrimBatch *batch = graph->scene.items.items[index].batch;
    if (material->double_sided && batch && batch->instance_count > 1) {
        front.faces = SCRIM_GPU_BOTH;
    } else if (material->double_sided) {
        shade(graph, index, own, back);
    }
    shade(graph, index, own, front);
    if (hides) {
        draw_outline(graph, index, own, back);
    }
}

// Whether a pixel is anywhere on it under 3 mm, past which detail.glsl has faded its strays out.
static bool shows_strays(const ScrimScene *scene, const ScrimItem *item) {
    float nearest = -scrim_bounds_reach(item->bounds, scrim_vec3_scale(scene->frustum.forward, -1));
    float pixel = nearest * 2 * scene->frustum.half_size.y / (float)scene->options.height;
    return pixel < 0.003f && item->draw->material.translucency > 0 &&
           scene->options.quality != SCRIM_QUALITY_DRAFT;
}

// Hair would end in a hard line. Around hair that is cut out, what its cutoff drops is blended, and
// around solid hair, a swollen copy that is mostly gaps.
static void soften_hair(ScrimGraph *graph) {
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (!item->is_seen || !(item->switches.material & SCRIM_WITH(HAIR))) {
            continue;
        }
        ScrimGpuPipeline pipeline = {.faces = scrim_item_faces(item), .blend = SCRIM_GPU_OVER};
        if (item->switches.material & SCRIM_WITH(ALPHA_MASK)) {
            shade(graph, index, SCRIM_ON(FRINGE), pipeline);
        } else if (!scrim_item_is_blended(item) && shows_strays(&graph->scene, item)) {
            pipeline.faces = SCRIM_GPU_FRONT;
            shade(graph, index, SCRIM_ON(STRAYS), pipeline);
        }
    }
}

static void blend_items(ScrimGraph *graph, uint64_t own) {
    draw_solid_parts(graph);
    if (!(own & VIEWS)) {
        soften_hair(graph);
    }
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && scrim_item_is_blended(item)) {
            blend_item(graph, index, own);
        }
    }
}

static const ScrimGpuTexture *shaped(ScrimGraph *graph, ScrimGpuTexture *texture,
                                     ScrimGpuFormat format) {
    ScrimGpuShape shape = graph->textures[SCRIM_RESOURCE_DEPTH].shape;
    shape.format = format;
    scrim_gpu_texture_shape(graph->gpu, texture, shape);
    return texture;
}

static void draw_far_sides(ScrimGraph *graph) {
    const uint64_t thin_skin = SCRIM_WITH(SKIN) | SCRIM_WITH(TRANSLUCENT);
    bool has_begun = false;
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (!item->is_seen || (item->switches.material & thin_skin) != thin_skin) {
            continue;
        }
        if (!has_begun) {
            const ScrimGpuTexture *depth =
                shaped(graph, &graph->materials.far_sides, SCRIM_GPU_DEPTH);
            scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.depth = depth, .clears_depth = true});
            has_begun = true;
        }
        scrim_graph_draw_item(graph, index, &FAR_SIDE, (ScrimSwitches){0},
                              (ScrimGpuPipeline){.faces = SCRIM_GPU_BACK, .writes_depth = true});
    }
}

static void begin(ScrimGraph *graph, ScrimGpuPass targets) {
    targets.color = scrim_graph_target(graph, SCRIM_RESOURCE_COLOR, SCRIM_GPU_RGBA16F);
    targets.depth = &graph->textures[SCRIM_RESOURCE_DEPTH];
    scrim_graph_begin(graph, targets);
    scrim_shadows_bind(graph);
    scrim_mirrors_bind(graph);
    scrim_volumes_bind(graph);
}

// It goes after the other solids, whose outlines may hide some of it.
static void draw_skin(ScrimGraph *graph) {
    ScrimMaterials *materials = &graph->materials;
    const ScrimGpuTexture *entered =
        scrim_graph_target(graph, SCRIM_RESOURCE_DIFFUSE, SCRIM_GPU_RGBA16F);
    scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.color = entered, .clears_color = true});
    draw_far_sides(graph);
    begin(graph, (ScrimGpuPass){
                     .more_colors = {entered, shaped(graph, &materials->leaving, SCRIM_GPU_RGBA16F),
                                     shaped(graph, &materials->reach, SCRIM_GPU_RGBA8)}});
    draw_solids(graph, SCRIM_ON(SCATTERED));
}

static void draw_opaque(ScrimGraph *graph) {
    begin(graph, (ScrimGpuPass){0});
    draw_solids(graph, 0);
    if (scrim_graph_has_skin(graph)) {
        draw_skin(graph);
    }
}

static void draw_blended(ScrimGraph *graph) {
    begin(graph, (ScrimGpuPass){0});
    blend_items(graph, 0);
}

static void show(ScrimGraph *graph, int view, float background) {
    scrim_graph_begin_view(graph, (ScrimVec4){background, background, background, 1}, true);
    draw_solids(graph, SCRIM_ON(view));
    blend_items(graph, SCRIM_ON(view));
}

static void show_normal(ScrimGraph *graph) {
    show(graph, VIEW_NORMAL, 0.5f);
}

static void show_albedo(ScrimGraph *graph) {
    show(graph, VIEW_ALBEDO, 0);
}

const ScrimPass SCRIM_PASS_OPAQUE = {.name = "opaque",
                                     .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH) |
                                              SCRIM_USE(SHADOW_MAPS) | SCRIM_USE(MIRRORS) |
                                              SCRIM_USE(MASK) | SCRIM_USE(LAMP_LIGHT),
                                     .writes = SCRIM_USE(COLOR),
                                     .run = draw_opaque};
const ScrimPass SCRIM_PASS_BLENDED = {.name = "blended",
                                      .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH) |
                                               SCRIM_USE(SHADOW_MAPS) | SCRIM_USE(COLOR),
                                      .writes = SCRIM_USE(COLOR),
                                      .run = draw_blended};
const ScrimPass SCRIM_SHOW_NORMAL = {.name = "normal",
                                     .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH),
                                     .writes = SCRIM_USE(SHOWN),
                                     .run = show_normal};
const ScrimPass SCRIM_SHOW_ALBEDO = {.name = "albedo",
                                     .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH),
                                     .writes = SCRIM_USE(SHOWN),
                                     .run = show_albedo};
