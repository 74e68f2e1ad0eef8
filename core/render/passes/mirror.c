// Draws the scene as each mirror shows it: small, from coarse meshes, and simply lit.
#include "groups/groups.h"
#include "passes/passes.h"

#include <string.h>

enum { REFLECTED, OUTLINE };

// Live pictures go round this many places within a pixel.
enum { LIVE_PLACES = 8 };

// The set takes its coarser levels this many times as near as it does for the camera.
static const float COARSENESS = 4;

static const ScrimRecipe IMAGE = {.vertex = "materials/forward.vert.glsl",
                                  .fragment = "materials/forward.frag.glsl",
                                  .switches = (const char *const[]){"REFLECTED", "OUTLINE", NULL}};

// As in mirrors.glsl.
typedef struct MirrorBlock {
    ScrimVec3 eye;
    int32_t count;
    struct {
        ScrimVec4 plane, to_image[3];
        float first_layer, last_layer, smoothest, layers_in_roughness;
    } each[SCRIM_MOST_MIRRORS];
} MirrorBlock;

static ScrimViewBlock shifted_view(const ScrimGraph *graph, const ScrimMirror *mirror) {
    int age = graph->history.age;
    return age > 0 ? scrim_mirror_view(mirror, age % LIVE_PLACES, LIVE_PLACES)
                   : scrim_mirror_view(mirror, graph->sub_sample, graph->scene.options.sub_samples);
}

static void upload(ScrimGraph *graph, ScrimVec3 eye) {
    ScrimMirrors *mirrors = &graph->mirrors;
    MirrorBlock block = {.eye = eye, .count = mirrors->count};
    for (int index = 0; index < mirrors->count; index++) {
        const ScrimMirror *mirror = &mirrors->all[index];
        ScrimViewBlock view = shifted_view(graph, mirror);
        block.each[index].plane = scrim_matrix_row(mirror->normal, 1, mirror->height);
        block.each[index].to_image[0] = view.to_clip[0];
        block.each[index].to_image[1] = view.to_clip[1];
        block.each[index].to_image[2] = view.to_clip[3];
        block.each[index].first_layer = (float)mirror->first_layer;
        block.each[index].last_layer = (float)(mirror->first_layer + mirror->layer_count - 1);
        block.each[index].smoothest = mirror->smoothest;
        block.each[index].layers_in_roughness =
            (float)(mirror->layer_count - 1) /
            scrim_max(mirror->roughest - mirror->smoothest, 1e-6f);
    }
    scrim_uniforms_set(graph->gpu, &mirrors->block, SCRIM_BLOCK_MIRRORS, &block, sizeof block);
}

// Without what reads the camera's own pixels, and what is too fine to show.
static ScrimSwitches simplified(ScrimSwitches switches) {
    switches.material &= ~(SCRIM_WITH(MIRROR) | SCRIM_WITH(PORES));
    if (switches.material & SCRIM_WITH(SKIN)) {
        switches.material &= ~SCRIM_WITH(TRANSLUCENT);
    }
    switches.own = SCRIM_ON(REFLECTED);
    return switches;
}

static void draw_item(ScrimGraph *graph, int index) {
    const ScrimItem *item = &graph->scene.items.items[index];
    const ScrimMaterial *material = &item->draw->material;
    ScrimSwitches switches = simplified(item->switches);
    bool is_blended = scrim_item_is_blended(item);
    // The back of a mirror would hide all else.
    ScrimGpuPipeline pipeline = {
        .faces = material->is_mirror ? SCRIM_GPU_FRONT : scrim_item_faces(item),
        .writes_depth = !is_blended || material->hiding == SCRIM_HIDES_EVERYWHERE,
        .blend = is_blended ? SCRIM_GPU_OVER : SCRIM_GPU_REPLACE};
    scrim_lighting_bind_item(graph, index);
    scrim_graph_draw_item(graph, index, &IMAGE, switches, pipeline);
    if (item->is_outlined && !is_blended) {
        switches.own |= SCRIM_ON(OUTLINE);
        pipeline.faces = SCRIM_GPU_BACK;
        scrim_graph_draw_item(graph, index, &IMAGE, switches, pipeline);
    }
}

static void begin_image(ScrimGraph *graph, const ScrimMirror *mirror) {
    ScrimMirrors *mirrors = &graph->mirrors;
    ScrimGpuShape shape = mirrors->shape;
    shape.layers = 0;
    scrim_gpu_texture_shape(graph->gpu, &mirrors->drawn, shape);
    shape.format = SCRIM_GPU_DEPTH;
    scrim_gpu_texture_shape(graph->gpu, &mirrors->depth, shape);
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &mirrors->drawn,
                                            .depth = &mirrors->depth,
                                            .clears_color = true,
                                            .clears_depth = true});
    scrim_gpu_viewport(mirror->area.x, mirror->area.y, mirror->area.width, mirror->area.height);
    scrim_shadows_bind(graph);
}

static void draw_image(ScrimGraph *graph, const ScrimMirror *mirror) {
    ScrimViewBlock view = scrim_mirror_crop(mirror, shifted_view(graph, mirror));
    ScrimCullView culled = {.origin = graph->scene.frame->camera.position,
                            .culls = graph->scene.options.culling,
                            .coarseness = COARSENESS};
    memcpy(culled.to_clip, view.to_clip, sizeof culled.to_clip);
    scrim_groups_cull(graph, &culled);
    scrim_uniforms_set(graph->gpu, &graph->mirrors.view, SCRIM_BLOCK_VIEW, &view, sizeof view);
    upload(graph, scrim_mirror_eye(mirror));
    begin_image(graph, mirror);
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_reflected && scrim_mirror_shows(mirror, item->bounds)) {
            draw_item(graph, index);
        }
    }
}

static bool has_mirrors(const ScrimGraph *graph) {
    return graph->mirrors.count > 0;
}

static void draw_mirrors(ScrimGraph *graph) {
    ScrimMirrors *mirrors = &graph->mirrors;
    scrim_gpu_texture_shape(graph->gpu, &mirrors->images, mirrors->shape);
    for (int index = 0; index < mirrors->count; index++) {
        draw_image(graph, &mirrors->all[index]);
        scrim_mirror_blur(graph, &mirrors->all[index]);
    }
    scrim_groups_restore_camera(graph);
    scrim_gpu_bind_uniforms(graph->gpu, SCRIM_BLOCK_VIEW, scrim_gpu_whole(graph->view));
}

const ScrimPass SCRIM_PASS_MIRROR = {.name = "mirror",
                                     .reads = SCRIM_USE(POSED) | SCRIM_USE(SHADOW_MAPS),
                                     .writes = SCRIM_USE(MIRRORS),
                                     .is_wanted = has_mirrors,
                                     .run = draw_mirrors};
