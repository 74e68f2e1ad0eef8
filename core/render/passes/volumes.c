// Adds up the lamps' diffuse and specular light, on the surfaces that the pre-pass describes.
#include "passes/passes.h"
#include "volumes/bounds.h"

enum { WITH_FOLIAGE };

static const ScrimRecipe VOLUMES = {.vertex = "volumes/volume.vert.glsl",
                                    .fragment = "volumes/volume.frag.glsl",
                                    .switches = (const char *const[]){"WITH_FOLIAGE", NULL}};
static const ScrimRecipe SHOW = {.vertex = "screen.vert.glsl",
                                 .fragment = "volumes/show.frag.glsl"};

enum { MOST_LAMPS = SCRIM_RENDER_MAX_LIGHTS, VERTICES = 6 };

/// A lamp shares a volume with others if that is at most this much larger than its own. They then
/// share the work on a pixel, and their sum is rounded to a half float once, not at every lamp.
static const float MOST_GROWTH = 1.3f;

// As in volumes/volumes.glsl.
typedef struct Volume {
    ScrimVec3 low;
    int32_t first;
    ScrimVec3 high;
    int32_t end;
} Volume;

typedef struct VolumeBlock {
    Volume volumes[MOST_LAMPS];
    /// A lamp's place in the list of lights, times 16, plus a bit for each kind of surface it
    /// lights.
    int32_t members[MOST_LAMPS];
} VolumeBlock;

typedef struct Plan {
    ScrimBounds boxes[MOST_LAMPS];
    float least_areas[MOST_LAMPS]; ///< Of the lamps in each.
    int box_count;
    struct {
        int box;
        int32_t member;
    } lamps[MOST_LAMPS];
    int lamp_count;
} Plan;

static float area_of(ScrimBounds box) {
    return (box.high.x - box.low.x) * (box.high.y - box.low.y);
}

static int join_box(Plan *plan, ScrimBounds box) {
    for (int index = 0; index < plan->box_count; index++) {
        ScrimBounds both = scrim_bounds_merge(plan->boxes[index], box);
        float least = fminf(plan->least_areas[index], area_of(box));
        if (area_of(both) <= MOST_GROWTH * least) {
            plan->boxes[index] = both;
            plan->least_areas[index] = least;
            return index;
        }
    }
    plan->boxes[plan->box_count] = box;
    plan->least_areas[plan->box_count] = area_of(box);
    return plan->box_count++;
}

static int kinds_lit_by(const ScrimLight *lamp) {
    return 1 << SCRIM_SURFACE_OF_SET | 1 << SCRIM_SURFACE_FOLIAGE |
           (lamp->is_extra ? 0 : 1 << SCRIM_SURFACE_OF_ACTOR) |
           (scrim_light_forces_standard(lamp) ? 1 << SCRIM_SURFACE_ON_GRID : 0);
}

static void plan_volumes(const ScrimGraph *graph, bool are_in_atlas, Plan *plan) {
    const ScrimLights *lights = &graph->lighting.lights;
    for (int index = 0; index < lights->count && plan->lamp_count < MOST_LAMPS; index++) {
        const ScrimLight *lamp = &lights->all[index];
        if (lamp->type == SCRIM_LIGHT_SUN ||
            (graph->shadows.of_light[index] >= SCRIM_SHADOW_FIRST_IN_ATLAS) != are_in_atlas) {
            continue;
        }
        ScrimBounds box =
            scrim_volume_of_lamp(lamp, &graph->scene.frame->camera, &graph->scene.frustum);
        if (!scrim_bounds_is_empty(box)) {
            plan->lamps[plan->lamp_count].box = join_box(plan, box);
            plan->lamps[plan->lamp_count++].member =
                16 * graph->lighting.lamps.places[index] + kinds_lit_by(lamp);
        }
    }
}

static void upload_plan(ScrimGraph *graph, const Plan *plan) {
    VolumeBlock block = {0};
    int count = 0;
    for (int box = 0; box < plan->box_count; box++) {
        int first = count;
        for (int lamp = 0; lamp < plan->lamp_count; lamp++) {
            if (plan->lamps[lamp].box == box) {
                block.members[count++] = plan->lamps[lamp].member;
            }
        }
        block.volumes[box] = (Volume){plan->boxes[box].low, first, plan->boxes[box].high, count};
    }
    scrim_graph_set_block(graph, &block, sizeof block);
}

// Lamps that filter a shadow map are drawn apart, so that the rest do not pay for that.
static void draw_volumes(ScrimGraph *graph, bool are_in_atlas) {
    Plan plan = {0};
    plan_volumes(graph, are_in_atlas, &plan);
    if (plan.box_count == 0) {
        return;
    }
    upload_plan(graph, &plan);
    ScrimSwitches switches = {0};
    if (are_in_atlas) {
        switches.shadows = SCRIM_ON(SCRIM_SHADOWS_ATLAS_SHADOWS);
    } else if (scrim_shadows_masked(&graph->shadows) >> SCRIM_SHADOW_FIRST_SPOT) {
        switches.shadows = SCRIM_ON(SCRIM_SHADOWS_LAMP_SHADOWS);
    }
    if (graph->volumes.foliage.leaf_count > 0) {
        switches.own = SCRIM_ON(WITH_FOLIAGE);
        scrim_foliage_bind_table(graph);
    }
    ScrimGpuPipeline pipeline = {
        .program = scrim_programs_find(&graph->programs, graph->gpu, &VOLUMES, switches),
        .blend = SCRIM_GPU_ADD};
    scrim_gpu_draw_vertices(graph->gpu, &pipeline, VERTICES * plan.box_count);
    graph->stats.draw_calls++;
}

static void sum_lamps(ScrimGraph *graph) {
    ScrimVolumes *volumes = &graph->volumes;
    scrim_graph_begin(
        graph,
        (ScrimGpuPass){
            .color = scrim_volumes_target(graph, &volumes->diffuse, SCRIM_GPU_RGBA16F),
            .more_colors = {scrim_volumes_target(graph, &volumes->specular, SCRIM_GPU_RGBA16F)},
            .clears_color = true});
    scrim_shadows_bind(graph);
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &volumes->surfaces, (ScrimGpuSampler){0});
    draw_volumes(graph, false);
    draw_volumes(graph, true);
}

static bool has_lamps(const ScrimGraph *graph) {
    return graph->volumes.has_lamps;
}

static void show_sums(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0, 0, 0, 1}, false);
    if (scrim_graph_has(graph, SCRIM_RESOURCE_LAMP_LIGHT)) {
        scrim_volumes_bind(graph);
        scrim_graph_draw_screen(graph, &SHOW, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
    }
}

const ScrimPass SCRIM_PASS_VOLUMES = {.name = "volumes",
                                      .reads = SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS) |
                                               SCRIM_USE(SURFACES) | SCRIM_USE(SHADOW_MAPS) |
                                               SCRIM_USE(MASK),
                                      .writes = SCRIM_USE(LAMP_LIGHT),
                                      .is_wanted = has_lamps,
                                      .run = sum_lamps};
const ScrimPass SCRIM_SHOW_SUMMED_LIGHT = {.name = "summed_light",
                                           .reads = SCRIM_USE(LAMP_LIGHT),
                                           .writes = SCRIM_USE(SHOWN),
                                           .run = show_sums};
