#include "passes/passes.h"

const char *const SCRIM_SHADOW_SWITCHES[] = {"SUN_SHADOW", "SECOND_SUN_SHADOW", NULL};

// For the background's floor: metres, the sine of the sun's height, and a share of a distance.
static const float FLAT = 0.01f, LEAST_SUN_SINE = 0.05f, BLUR_SHARE = 0.05f;

typedef struct Cascade {
    ScrimVec2 offset;
    float scale, blur;
    ScrimVec2 depth_mapping, padding;
} Cascade;

typedef struct Sun {
    ScrimVec4 toward, to_shadow[3];
    float reach[4];
    Cascade cascades[SCRIM_CASCADE_COUNT];
} Sun;

typedef struct ShadowBlock {
    ScrimVec3 floor_corner;
    float floor_shadow;
    ScrimVec3 floor_size;
    float padding;
    Sun suns[SCRIM_SHADOWED_SUNS];
} ShadowBlock;

static void describe_sun(const ScrimCascades *cascades, Sun *sun) {
    sun->toward = scrim_matrix_row(cascades->axes.z, -1, 0);
    const ScrimVec3 axes[] = {cascades->axes.x, cascades->axes.y, cascades->axes.z};
    for (int row = 0; row < 3; row++) {
        sun->to_shadow[row] =
            scrim_matrix_row(axes[row], 1, -scrim_vec3_dot(axes[row], cascades->centre));
    }
    for (int index = 0; index < SCRIM_CASCADE_COUNT; index++) {
        const ScrimCascade *cascade = &cascades->each[index];
        float middle = cascades->side / 2.0f, scale = middle / cascade->half_side;
        sun->reach[index] = cascade->reach;
        sun->cascades[index] = (Cascade){
            .offset = {middle - cascade->middle.x * scale, middle - cascade->middle.y * scale},
            .scale = scale,
            .blur = cascade->blur,
            .depth_mapping = scrim_cascade_depth_mapping(cascade)};
    }
}

// What lies flat on that floor or under it, as a real floor does, is taken to cast no shadow there.
static void shadow_floor(ScrimShadows *shadows, const ScrimScene *scene, ScrimBounds bounds) {
    const ScrimCascades *cascades = &shadows->cascades[0];
    ScrimVec3 way = cascades->axes.z;
    float level = (float)-scene->frame->camera.position.y;
    if (bounds.high.y < level + FLAT || way.y > -LEAST_SUN_SINE) {
        return;
    }
    // The shadow's edge is blurred by texels, which grow with the distance from the subject.
    float blur = BLUR_SHARE * (cascades->each[0].reach +
                               scrim_vec3_distance(cascades->centre, scrim_bounds_centre(bounds)));
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 point = {corner & 1 ? bounds.high.x + blur : bounds.low.x - blur,
                           corner & 2 ? bounds.high.y + blur : bounds.low.y - blur,
                           corner & 4 ? bounds.high.z + blur : bounds.low.z - blur};
        point = scrim_vec3_add_scaled(point, way, (level - point.y) / way.y);
        shadows->shadowed_floor =
            scrim_bounds_include(shadows->shadowed_floor, scrim_vec3(point.x, level, point.z));
    }
}

static unsigned find_layers(ScrimShadows *shadows, const ScrimScene *scene, ScrimBounds bounds) {
    unsigned layers = 0;
    for (int sun = 0; sun < shadows->sun_count; sun++) {
        unsigned cascades = scrim_cascades_include(&shadows->cascades[sun], bounds);
        cascades |= scene->options.shadow_culling ? 0 : (1u << SCRIM_CASCADE_COUNT) - 1;
        layers |= cascades << sun * SCRIM_CASCADE_COUNT;
    }
    if (shadows->sun_count > 0 && scene->frame->floor_shadow > 0) {
        shadow_floor(shadows, scene, bounds);
    }
    return layers;
}

static void upload(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    ShadowBlock block = {0};
    if (!scrim_bounds_is_empty(shadows->shadowed_floor)) {
        block.floor_corner = shadows->shadowed_floor.low;
        block.floor_shadow = graph->scene.frame->floor_shadow;
        block.floor_size = scrim_vec3_subtract(shadows->shadowed_floor.high, block.floor_corner);
    }
    for (int sun = 0; sun < shadows->sun_count; sun++) {
        describe_sun(&shadows->cascades[sun], &block.suns[sun]);
    }
    scrim_uniforms_set(graph->gpu, &shadows->block, SCRIM_BLOCK_SHADOWS, &block, sizeof block);
}

void scrim_shadows_prepare(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    ScrimScene *scene = &graph->scene;
    const ScrimLights *lights = &graph->lighting.lights;
    shadows->sun_count = lights->sun_count > 0 && lights->all[0].shadow ? lights->sun_count : 0;
    shadows->switches = SCRIM_ON(shadows->sun_count) - 1;
    shadows->shadowed_floor = scrim_bounds_empty();
    for (int sun = 0; sun < shadows->sun_count; sun++) {
        shadows->cascades[sun] =
            scrim_cascades_fit(&scene->frame->camera, &scene->frustum, lights->all[sun].direction);
    }
    if (!SCRIM_RESERVE(shadows->layers, scene->items.count)) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    for (int index = 0; index < scene->items.count; index++) {
        ScrimItem *item = &scene->items.items[index];
        shadows->layers.items[index] = find_layers(shadows, scene, item->bounds);
        item->is_caster = shadows->layers.items[index] != 0;
        item->switches.shadows = shadows->switches;
    }
    upload(graph);
}

void scrim_shadows_bind(ScrimGraph *graph) {
    if (scrim_graph_has(graph, SCRIM_RESOURCE_SHADOW_MAPS)) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_SHADOWS, &graph->shadows.maps,
                               (ScrimGpuSampler){0});
    }
}

void scrim_shadows_free(ScrimShadows *shadows, const ScrimGpu *gpu) {
    (void)gpu;
    scrim_free(shadows->layers.items);
    shadows->layers.items = NULL;
    shadows->layers.capacity = 0;
}
