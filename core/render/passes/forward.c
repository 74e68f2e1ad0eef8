// Shades what the camera sees: first solid things, and after the background, blended ones.
#include "materials/outline.h"
#include "passes/passes.h"

enum { OUTLINE, VIEW_NORMAL };

static const ScrimRecipe FORWARD = {.vertex = "materials/forward.vert.glsl",
                                    .fragment = "materials/forward.frag.glsl",
                                    .switches =
                                        (const char *const[]){"OUTLINE", "VIEW_NORMAL", NULL}};
static const ScrimRecipe DEPTH = {.vertex = "materials/depth.vert.glsl",
                                  .fragment = "materials/depth.frag.glsl"};

static void shade(ScrimGraph *graph, int index, uint64_t own, ScrimGpuPipeline pipeline) {
    const ScrimItem *item = &graph->scene.items.items[index];
    ScrimSwitches switches = item->switches;
    if (own & SCRIM_ON(VIEW_NORMAL)) {
        switches.lighting = switches.shadows = 0;
    }
    switches.own = own;
    scrim_lighting_bind(graph, item->draw->lighting);
    scrim_graph_draw_item(graph, index, &FORWARD, switches, pipeline);
}

// The inside of a swollen copy of the mesh, which shows only around its edges.
static void draw_outline(ScrimGraph *graph, int index, uint64_t own, ScrimGpuPipeline pipeline) {
    pipeline.faces = SCRIM_GPU_BACK;
    if (scrim_has_outline(&graph->scene.items.items[index].draw->material)) {
        shade(graph, index, own | SCRIM_ON(OUTLINE), pipeline);
    }
}

static void draw_solids(ScrimGraph *graph, uint64_t own) {
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && !scrim_item_is_blended(item)) {
            shade(graph, index, own,
                  (ScrimGpuPipeline){.faces = scrim_item_faces(item),
                                     .depth_test = SCRIM_GPU_AS_NEAR});
            draw_outline(graph, index, own, (ScrimGpuPipeline){.writes_depth = true});
            graph->stats.instances++;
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
    if (material->double_sided) {
        shade(graph, index, own, back);
    }
    shade(graph, index, own, front);
    if (hides) {
        draw_outline(graph, index, own, back);
    }
}

static void blend_items(ScrimGraph *graph, uint64_t own) {
    draw_solid_parts(graph);
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && scrim_item_is_blended(item)) {
            blend_item(graph, index, own);
            graph->stats.instances++;
        }
    }
}

static void begin(ScrimGraph *graph) {
    scrim_graph_begin(graph, (ScrimGpuPass){.color = scrim_graph_target(graph, SCRIM_RESOURCE_COLOR,
                                                                        SCRIM_GPU_RGBA16F),
                                            .depth = &graph->textures[SCRIM_RESOURCE_DEPTH]});
    scrim_shadows_bind(graph);
}

static void draw_opaque(ScrimGraph *graph) {
    begin(graph);
    draw_solids(graph, 0);
}

static void draw_blended(ScrimGraph *graph) {
    begin(graph);
    blend_items(graph, 0);
}

static void show_normal(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0.5f, 0.5f, 0.5f, 1}, true);
    draw_solids(graph, SCRIM_ON(VIEW_NORMAL));
    blend_items(graph, SCRIM_ON(VIEW_NORMAL));
}

const ScrimPass SCRIM_PASS_OPAQUE = {.name = "opaque",
                                     .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH) |
                                              SCRIM_USE(SHADOW_MAPS) | SCRIM_USE(MASK),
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
const ScrimPass SCRIM_SHOW_ALBEDO = {.name = "albedo"};
