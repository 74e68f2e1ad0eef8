#include "passes/passes.h"
#include "skin/records.h"

const char *const SCRIM_SKIN_SWITCHES[] = {"BLUSH", "SWEAT", "PAINTED_MASKS", NULL};

enum { MASKS_SLOT = SCRIM_SLOT_SKIN, CHART_SLOT };

// As in skin.glsl.
typedef struct SkinBlock {
    ScrimVec3 blush;
    float sweat;
    ScrimVec3 tone;
    float seconds;
    ScrimVec3 eye;
    float side;
    ScrimVec3 cheek;
    float metres;
    ScrimVec3 ear;
    float mask_uv_set;
    ScrimVec4 nose, mouth, chin;
    ScrimVec2 mask_u_axis, mask_v_axis, mask_origin, padding;
} SkinBlock;

/// At 0.3 the ears are two thirds red, the cheeks a fifth, and the nose has barely begun.
static ScrimVec3 follow_curves(ScrimVec3 blush) {
    float cheeks = scrim_clamp(blush.x, 0, 1), pale = 1 - scrim_clamp(blush.y, 0, 1);
    float nose = scrim_clamp(blush.z, 0, 1);
    return scrim_vec3(cheeks * cheeks * (3 - 2 * cheeks), 1 - pale * pale * pale,
                      nose * nose * nose);
}

static ScrimVec4 padded(ScrimVec3 vector) {
    return (ScrimVec4){vector.x, vector.y, vector.z, 0};
}

static void describe_skin(const void *context, int index, void *result) {
    const ScrimScene *scene = context;
    const ScrimDraw *draw = scene->items.items[index].draw;
    const ScrimSkinMarks *marks = &draw->marks;
    const ScrimTexture *masks = &draw->material.skin_masks;
    ScrimFeatures features = marks->features ? *marks->features : (ScrimFeatures){0};
    *(SkinBlock *)result = (SkinBlock){.blush = follow_curves(marks->blush),
                                       .sweat = scrim_clamp(marks->sweat, 0, 1),
                                       .tone = marks->tone,
                                       .seconds = (float)(scene->frame->time + marks->head_start),
                                       .eye = features.eye,
                                       .side = features.side,
                                       .cheek = features.cheek,
                                       .metres = marks->chart ? marks->chart->metres : 1,
                                       .ear = features.ear,
                                       .mask_uv_set = (float)masks->uv_set,
                                       .nose = padded(features.nose),
                                       .mouth = padded(features.mouth),
                                       .chin = padded(features.chin),
                                       .mask_u_axis = masks->u_axis,
                                       .mask_v_axis = masks->v_axis,
                                       .mask_origin = masks->uv_origin};
}

static uint64_t find_switches(const ScrimDraw *draw, bool shows_masks) {
    const ScrimSkinMarks *marks = &draw->marks;
    bool is_painted = draw->material.skin_masks.image != NULL;
    if (!marks->chart || marks->chart->vertex_count != draw->mesh->vertex_count ||
        !(is_painted || marks->features)) {
        return 0;
    }
    bool blushes = shows_masks || marks->blush.x > 0 || marks->blush.y > 0 || marks->blush.z > 0;
    uint64_t switches = (blushes ? SCRIM_ON(SCRIM_SKIN_BLUSH) : 0) |
                        (marks->sweat > 0 ? SCRIM_ON(SCRIM_SKIN_SWEAT) : 0);
    return switches && is_painted ? switches | SCRIM_ON(SCRIM_SKIN_PAINTED_MASKS) : switches;
}

/// Uploads it on first use. NULL if the device has failed.
static const ScrimGpuTexture *find_chart(ScrimGraph *graph, const ScrimSkinChart *chart) {
    ScrimSkinState *skin = &graph->skin;
    for (int index = 0; index < skin->charts.count; index++) {
        if (skin->charts.items[index].id == chart->id) {
            skin->charts.items[index].idle_pictures = 0;
            return &skin->charts.items[index].records;
        }
    }
    ScrimDeviceChart copy = {.id = chart->id};
    scrim_records_fill(graph->gpu, &copy.records, chart->vertices,
                       (size_t)chart->vertex_count * sizeof *chart->vertices);
    if (scrim_gpu_failed(graph->gpu) || !SCRIM_PUSH(skin->charts, copy)) {
        scrim_gpu_texture_free(&copy.records);
        scrim_gpu_fail_memory(graph->gpu);
        return NULL;
    }
    return &skin->charts.items[skin->charts.count - 1].records;
}

/// A chart is quick to upload again, so it goes as soon as a picture has done without it.
static void drop_idle_charts(ScrimSkinState *skin) {
    int kept = 0;
    for (int index = 0; index < skin->charts.count; index++) {
        ScrimDeviceChart *chart = &skin->charts.items[index];
        if (chart->idle_pictures++ > 0) {
            scrim_gpu_texture_free(&chart->records);
        } else {
            skin->charts.items[kept++] = *chart;
        }
    }
    skin->charts.count = kept;
}

void scrim_skin_prepare(ScrimGraph *graph) {
    ScrimScene *scene = &graph->scene;
    int block_count = 0;
    drop_idle_charts(&graph->skin);
    for (int index = 0; index < scene->items.count; index++) {
        ScrimItem *item = &scene->items.items[index];
        item->switches.skin =
            find_switches(item->draw, scene->options.view == SCRIM_VIEW_SKIN_MASKS);
        block_count = item->switches.skin ? index + 1 : block_count;
    }
    if (block_count > 0) {
        scrim_blocks_fill(&graph->skin.blocks, graph->gpu, block_count, sizeof(SkinBlock),
                          describe_skin, scene);
    }
    scrim_particles_prepare(graph);
}

static void bind_masks(ScrimGraph *graph, const ScrimTexture *masks) {
    static const ScrimGpuWrap WRAPS[] = {[SCRIM_WRAP_REPEAT] = SCRIM_GPU_REPEAT,
                                         [SCRIM_WRAP_CLAMP] = SCRIM_GPU_CLAMP,
                                         [SCRIM_WRAP_MIRROR] = SCRIM_GPU_MIRROR};
    const ScrimGpuTexture *map =
        scrim_assets_image(&graph->assets, graph->gpu, masks->image, false);
    if (!map) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    scrim_gpu_bind_texture(
        graph->gpu, MASKS_SLOT, map,
        (ScrimGpuSampler){SCRIM_GPU_MIPMAPS, WRAPS[masks->wrap_u], WRAPS[masks->wrap_v]});
}

void scrim_skin_bind(ScrimGraph *graph, int item) {
    const ScrimDraw *draw = graph->scene.items.items[item].draw;
    const ScrimGpuTexture *chart = find_chart(graph, draw->marks.chart);
    scrim_blocks_bind(&graph->skin.blocks, graph->gpu, SCRIM_BLOCK_SKIN, item);
    if (chart) {
        scrim_gpu_bind_texture(graph->gpu, CHART_SLOT, chart, (ScrimGpuSampler){0});
    }
    if (draw->material.skin_masks.image) {
        bind_masks(graph, &draw->material.skin_masks);
    }
}

void scrim_skin_free(ScrimSkinState *skin, const ScrimGpu *gpu) {
    for (int index = 0; gpu && index < skin->charts.count; index++) {
        scrim_gpu_texture_free(&skin->charts.items[index].records);
    }
    scrim_free(skin->charts.items);
    scrim_particles_free(&skin->particles, gpu);
    *skin = (ScrimSkinState){.blocks = skin->blocks};
}
