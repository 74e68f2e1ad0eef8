// The structs here follow std140, field for field as in common.glsl, toon.glsl and
// forward.frag.glsl.
#include "blocks.h"

enum { FIRST_TOON_SLOT = SCRIM_TEXTURE_SHADE };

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

typedef struct SceneBlock {
    ScrimVec3 environment;
    float exposure;
    float panorama_level, sub_sample_share;
    int32_t light_count, last_row;
    ScrimVec3 floor_corner;
    float floor_shadow;
    ScrimVec3 floor_size;
    int32_t last_column;
    ScrimVec3 fade_color;
    float fade;
    Sun suns[SCRIM_SHADOWED_SUNS];
} SceneBlock;

typedef struct TextureMapping {
    ScrimVec2 u_axis, v_axis, origin;
    float uv_set, padding;
} TextureMapping;

typedef struct DrawBlock {
    ScrimVec4 to_world[3], normal_to_world[3];
    ScrimVec3 color;
    float alpha;
    ScrimVec3 emissive;
    float metallic;
    ScrimVec3 sheen;
    float sheen_roughness;
    float roughness, specular, normal_scale, occlusion_strength;
    ScrimVec3 key;
    float alpha_cutoff;
    ScrimVec3 rim;
    float handedness;
    ScrimVec4 toward_rim, suns[SCRIM_SHADOWED_SUNS];
    TextureMapping mappings[FIRST_TOON_SLOT];
} DrawBlock;

typedef struct ToonBlock {
    ScrimVec3 shade;
    float shade_shift;
    ScrimVec3 matcap;
    float shade_shift_map;
    ScrimVec3 rim;
    float rim_power;
    ScrimVec3 outline;
    float outline_lighting;
    ScrimOutlineWidth outline_width;
    float rim_lift;
    ScrimVec2 uv_offset;
    float uv_turn, rim_lighting;
    float softness, evenness;
    ScrimVec2 padding;
    TextureMapping mappings[SCRIM_TEXTURE_SLOT_COUNT - FIRST_TOON_SLOT];
} ToonBlock;

typedef struct Light {
    ScrimVec3 position;
    float range_scale;
    ScrimVec3 direction;
    float cone_scale;
    ScrimVec3 radiance;
    float cone_offset;
} Light;

static void to_rows(ScrimBasis basis, ScrimVec3 origin, ScrimVec4 *rows) {
    rows[0] = (ScrimVec4){basis.x.x, basis.y.x, basis.z.x, origin.x};
    rows[1] = (ScrimVec4){basis.x.y, basis.y.y, basis.z.y, origin.y};
    rows[2] = (ScrimVec4){basis.x.z, basis.y.z, basis.z.z, origin.z};
}

// The cofactors, which unlike the inverse exist for a flattened thing too.
static ScrimBasis normal_basis(ScrimBasis basis, float handedness) {
    return (ScrimBasis){scrim_vec3_scale(scrim_vec3_cross(basis.y, basis.z), handedness),
                        scrim_vec3_scale(scrim_vec3_cross(basis.z, basis.x), handedness),
                        scrim_vec3_scale(scrim_vec3_cross(basis.x, basis.y), handedness)};
}

static void describe_lighting(const ScrimScene *scene, const ScrimDraw *draw, DrawBlock *block) {
    const ScrimLights *lights = &scene->lights;
    if (draw->lighting >= 0) {
        const ScrimActorLighting *lighting = &scene->frame->lightings.items[draw->lighting];
        block->key = lighting->key;
        block->rim = lighting->rim;
        block->toward_rim = scrim_matrix_row(lighting->rim_direction, -1, 0);
    } else if (lights->key >= 0) {
        block->key = lights->all[lights->key].radiance;
    }
    for (int sun = 0; sun < lights->sun_count; sun++) {
        block->suns[sun] =
            scrim_matrix_row(sun == lights->key ? block->key : lights->all[sun].radiance, 1, 0);
    }
}

static void describe_mappings(const ScrimTexture *textures, int count, TextureMapping *mappings) {
    for (int index = 0; index < count; index++) {
        const ScrimTexture *texture = &textures[index];
        mappings[index] = (TextureMapping){texture->u_axis, texture->v_axis, texture->uv_origin,
                                           (float)texture->uv_set, 0};
    }
}

static void describe_item(const ScrimScene *scene, const ScrimItem *item, DrawBlock *block) {
    const ScrimMaterial *material = &item->draw->material;
    *block = (DrawBlock){.color = material->color,
                         .alpha = material->alpha,
                         .emissive = material->emissive,
                         .metallic = material->metallic,
                         .sheen = material->sheen,
                         .sheen_roughness = material->sheen_roughness,
                         .roughness = material->roughness,
                         .specular = material->specular,
                         .normal_scale = material->normal_scale,
                         .occlusion_strength = material->occlusion_strength,
                         .alpha_cutoff = material->alpha_cutoff,
                         .handedness = scrim_basis_determinant(item->place.basis) < 0 ? -1 : 1};
    to_rows(item->place.basis, item->place.origin, block->to_world);
    to_rows(normal_basis(item->place.basis, block->handedness), (ScrimVec3){0},
            block->normal_to_world);
    describe_lighting(scene, item->draw, block);
    describe_mappings(material->textures, SCRIM_COUNT(block->mappings), block->mappings);
}

static void describe_toon(const ScrimScene *scene, const ScrimMaterial *material,
                          ToonBlock *block) {
    const ScrimToon *toon = &material->toon;
    float time = (float)scene->frame->time;
    *block = (ToonBlock){.shade = toon->shade,
                         .shade_shift = toon->shade_shift,
                         .matcap = toon->matcap,
                         .shade_shift_map = toon->shade_shift_map,
                         .rim = toon->rim,
                         .rim_power = scrim_max(toon->rim_power, 1e-5f),
                         .outline = toon->outline,
                         .outline_lighting = toon->outline_lighting,
                         .outline_width = scrim_scene_outline_width(scene, toon),
                         .rim_lift = toon->rim_lift,
                         .uv_offset = {toon->uv_scroll.x * time, toon->uv_scroll.y * time},
                         .uv_turn = toon->uv_spin * time,
                         .rim_lighting = toon->rim_lighting,
                         .softness = 1 - toon->sharpness,
                         .evenness = toon->evenness};
    describe_mappings(material->textures + FIRST_TOON_SLOT, SCRIM_COUNT(block->mappings),
                      block->mappings);
}

static Light describe_light(const ScrimScene *scene, int index) {
    const ScrimLight *light = &scene->lights.all[index];
    Light packed = {.position =
                        scrim_double3_relative(light->position, scene->frame->camera.position),
                    .direction = light->direction,
                    .radiance = index == scene->lights.key ? scrim_vec3(-1, 0, 0) : light->radiance,
                    .cone_offset = 1};
    if (light->type == SCRIM_LIGHT_SUN) {
        packed.range_scale = -1;
    } else if (light->range > 0) {
        packed.range_scale = 1 / (light->range * light->range);
    }
    if (light->type == SCRIM_LIGHT_SPOT) {
        float outer = cosf(light->outer_angle);
        packed.cone_scale = 1 / scrim_max(cosf(light->inner_angle) - outer, 1e-5f);
        packed.cone_offset = -outer * packed.cone_scale;
    }
    return packed;
}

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

static SceneBlock describe_scene(const ScrimScene *scene, int panorama_width) {
    SceneBlock block = {.environment = scene->frame->environment.color,
                        .exposure = exp2f(scene->frame->post.exposure),
                        .panorama_level =
                            scrim_frustum_panorama_level(&scene->frustum, panorama_width),
                        .sub_sample_share = 1.0f / scene->options.sub_samples,
                        .last_row = scene->options.height - 1,
                        .last_column = scene->options.width - 1,
                        .fade_color = scene->frame->post.fade_color,
                        .fade = scene->frame->post.fade};
    if (!scrim_bounds_is_empty(scene->shadowed_floor)) {
        block.floor_corner = scene->shadowed_floor.low;
        block.floor_shadow = scene->frame->floor_shadow;
        block.floor_size = scrim_vec3_subtract(scene->shadowed_floor.high, block.floor_corner);
    }
    for (int sun = 0; sun < scene->lights.sun_count; sun++) {
        describe_sun(&scene->cascades[sun], &block.suns[sun]);
    }
    return block;
}

static void fill_and_bind(ScrimGpu *gpu, int slot, ScrimGpuBuffer *buffer, const void *bytes,
                          size_t size) {
    scrim_gpu_buffer_fill(gpu, buffer, bytes, size);
    scrim_gpu_bind_uniforms(gpu, slot, scrim_gpu_whole(*buffer));
}

static bool fill_items(ScrimBlocks *blocks, ScrimGpu *gpu, const ScrimScene *scene) {
    size_t draw_size = scrim_gpu_align(sizeof(DrawBlock));
    size_t toon_size = scrim_gpu_align(sizeof(ToonBlock));
    char *draws = scrim_allocate(scene->items.count, draw_size);
    char *toons = draws ? scrim_allocate(scene->toon_count, toon_size) : NULL;
    bool has_memory = toons != NULL;
    for (int index = 0; has_memory && index < scene->items.count; index++) {
        const ScrimItem *item = &scene->items.items[index];
        describe_item(scene, item, (DrawBlock *)(draws + index * draw_size));
        if (item->draw->material.is_toon) {
            describe_toon(scene, &item->draw->material,
                          (ToonBlock *)(toons + item->toon_block * toon_size));
        }
    }
    if (has_memory) {
        scrim_gpu_buffer_fill(gpu, &blocks->draws, draws, scene->items.count * draw_size);
        scrim_gpu_buffer_fill(gpu, &blocks->toons, toons, scene->toon_count * toon_size);
    }
    scrim_free(draws);
    scrim_free(toons);
    return has_memory;
}

bool scrim_blocks_fill(ScrimBlocks *blocks, ScrimGpu *gpu, const ScrimScene *scene,
                       int panorama_width) {
    SceneBlock block = describe_scene(scene, panorama_width);
    Light lights[SCRIM_RENDER_MAX_LIGHTS] = {0};
    for (int index = scene->lights.sun_count; index < scene->lights.count; index++) {
        lights[block.light_count++] = describe_light(scene, index);
    }
    fill_and_bind(gpu, SCRIM_BLOCK_SCENE, &blocks->scene, &block, sizeof block);
    fill_and_bind(gpu, SCRIM_BLOCK_LIGHTS, &blocks->lights, lights, sizeof lights);
    return fill_items(blocks, gpu, scene);
}

void scrim_blocks_bind_view(ScrimBlocks *blocks, ScrimGpu *gpu, ScrimViewBlock view) {
    fill_and_bind(gpu, SCRIM_BLOCK_VIEW, &blocks->view, &view, sizeof view);
}

static ScrimGpuRange block_at(ScrimGpuBuffer buffer, int index, size_t size) {
    return (ScrimGpuRange){buffer, index * scrim_gpu_align(size), size};
}

void scrim_blocks_bind_item(const ScrimBlocks *blocks, ScrimGpu *gpu, const ScrimScene *scene,
                            int item) {
    scrim_gpu_bind_uniforms(gpu, SCRIM_BLOCK_DRAW,
                            block_at(blocks->draws, item, sizeof(DrawBlock)));
    if (scene->items.items[item].draw->material.is_toon) {
        int index = scene->items.items[item].toon_block;
        scrim_gpu_bind_uniforms(gpu, SCRIM_BLOCK_TOON,
                                block_at(blocks->toons, index, sizeof(ToonBlock)));
    }
}
