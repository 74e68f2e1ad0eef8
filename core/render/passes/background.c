// The environment, where nothing else was drawn.
#include "passes/passes.h"

enum { PICTURE, SKY, STARS };
static const char *const SWITCHES[] = {"PICTURE", "SKY", "STARS", NULL};

static const ScrimRecipe BACKGROUND = {.vertex = "screen.vert.glsl",
                                       .fragment = "lighting/background.frag.glsl",
                                       .switches = SWITCHES};

// How much brighter each disc is than what it lights. The true sun's 10,000 would be all bloom.
static const float SUN_DISC = 30, MOON_DISC = 20;

// As in sky.glsl.
typedef struct SkyBlock {
    ScrimVec4 zenith, band, near_horizon, far_horizon, glow, land;
    ScrimVec3 toward_sun;
    float depth;
    ScrimVec3 toward_disc;
    float stars;
    ScrimVec3 disc;
    float pixel_angle;
} SkyBlock;

typedef struct BackgroundBlock {
    ScrimVec3 color;
    float panorama_level;
    SkyBlock sky;
} BackgroundBlock;

static ScrimVec4 padded(ScrimVec3 color) {
    return scrim_matrix_row(color, 1, 0);
}

static SkyBlock describe_sky(const ScrimSky *sky, const ScrimFrustum *frustum) {
    ScrimSkyColors colors = scrim_sky_colors(sky);
    ScrimSkyLight light = scrim_sky_light(sky);
    // The moon's light is blue only by the custom of films. Its face is not.
    ScrimVec3 moon = scrim_vec3_scale(scrim_vec3(0.92f, 0.95f, 1), MOON_DISC * light.filter.z);
    return (SkyBlock){.zenith = padded(colors.zenith),
                      .band = padded(colors.band),
                      .near_horizon = padded(colors.near_horizon),
                      .far_horizon = padded(colors.far_horizon),
                      .glow = padded(colors.glow),
                      .land = padded(colors.land),
                      .toward_sun = colors.toward_sun,
                      .depth = colors.depth,
                      .toward_disc = colors.toward_glow,
                      .stars = sky->stars * colors.night,
                      .disc = light.is_moon ? moon : scrim_vec3_scale(light.filter, SUN_DISC),
                      .pixel_angle = frustum->pixel_size.x * frustum->half_size.x};
}

static void draw_background(ScrimGraph *graph) {
    const ScrimFrame *frame = graph->scene.frame;
    BackgroundBlock block = {.color = frame->environment.color};
    ScrimSwitches switches = {0};
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &graph->textures[SCRIM_RESOURCE_COLOR],
                                            .depth = &graph->textures[SCRIM_RESOURCE_DEPTH]});
    if (frame->sky.is_shown) {
        block.sky = describe_sky(&frame->sky, &graph->scene.frustum);
        switches.own = SCRIM_ON(SKY) | (block.sky.stars > 0 ? SCRIM_ON(STARS) : 0);
    } else if (graph->lighting.set.map) {
        const ScrimGpuTexture *picture = &graph->lighting.set.map->background;
        block.panorama_level =
            scrim_frustum_panorama_level(&graph->scene.frustum, picture->shape.width);
        ScrimGpuSampler around = {block.panorama_level > 0 ? SCRIM_GPU_MIPMAPS : SCRIM_GPU_LINEAR,
                                  SCRIM_GPU_REPEAT, SCRIM_GPU_CLAMP};
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, picture, around);
        switches.own = SCRIM_ON(PICTURE);
    }
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_graph_draw_screen(graph, &BACKGROUND, switches, (ScrimGpuPipeline){0});
}

const ScrimPass SCRIM_PASS_BACKGROUND = {.name = "background",
                                         .reads = SCRIM_USE(COLOR) | SCRIM_USE(DEPTH),
                                         .writes = SCRIM_USE(COLOR),
                                         .run = draw_background};
