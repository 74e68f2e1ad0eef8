#include "scene.h"

#include <float.h>
#include <stdlib.h>

// Past this many pixels, four samples of each would take over 400 MB.
enum { MOST_MULTISAMPLED_PIXELS = 4096 * 2160 };

// For the background's floor: metres, the sine of the sun's height, and a share of a distance.
static const float FLAT = 0.01f, LEAST_SUN_SINE = 0.05f, BLUR_SHARE = 0.05f;

static bool is_black(ScrimVec3 color) {
    return color.x <= 0 && color.y <= 0 && color.z <= 0;
}

static void choose_samples(ScrimRenderOptions *options, const ScrimGpu *gpu) {
    if (options->multisample && (!scrim_gpu_abilities(gpu)->multisample ||
                                 options->width * options->height > MOST_MULTISAMPLED_PIXELS)) {
        options->multisample = false;
        options->sub_samples *= SCRIM_GPU_MULTISAMPLES;
    }
}

static ScrimFeatures scene_features(const ScrimScene *scene) {
    const ScrimRenderOptions *options = &scene->options;
    const ScrimLights *lights = &scene->lights;
    bool has_shadow =
        lights->sun_count > 0 && lights->all[0].shadow && options->view != SCRIM_VIEW_NORMAL;
    return SCRIM_WITH(VIEW_FINAL) << options->view |
           (options->multisample ? SCRIM_WITH(MULTISAMPLE) : 0) |
           (options->sub_samples > 1 ? SCRIM_WITH(GATHERED) : 0) |
           (scene->frame->environment.panorama ? SCRIM_WITH(PANORAMA) : 0) |
           (lights->sun_count > 0 ? SCRIM_WITH(SUN) : 0) |
           (lights->sun_count > 1 ? SCRIM_WITH(SECOND_SUN) : 0) |
           (has_shadow ? SCRIM_WITH(SUN_SHADOW) : 0) |
           (lights->count > lights->sun_count ? SCRIM_WITH(MORE_LIGHTS) : 0);
}

void scrim_scene_begin(ScrimScene *scene, const ScrimFrame *frame,
                       const ScrimRenderOptions *options, ScrimSkySun sky_sun,
                       const ScrimGpu *gpu) {
    scene->frame = frame;
    scene->options = *options;
    choose_samples(&scene->options, gpu);
    scene->frustum = scrim_frustum_make(&frame->camera, options->width, options->height);
    scrim_lights_arrange(&scene->lights, frame, sky_sun);
    for (int sun = 0; sun < scene->lights.sun_count; sun++) {
        scene->cascades[sun] =
            scrim_cascades_fit(&frame->camera, &scene->frustum, scene->lights.all[sun].direction);
    }
    scene->features = scene_features(scene);
    scene->items.count = 0;
    scene->posed_size = 0;
    scene->toon_count = 0;
    scene->shadowed_floor = scrim_bounds_empty();
}

static ScrimFeatures toon_features(const ScrimToon *toon) {
    bool moves = toon->uv_scroll.x != 0 || toon->uv_scroll.y != 0 || toon->uv_spin != 0;
    bool has_outline = toon->outline_mode != SCRIM_OUTLINE_NONE && toon->outline_width > 0;
    return SCRIM_WITH(TOON) | (is_black(toon->rim) ? 0 : SCRIM_WITH(TOON_RIM)) |
           (moves ? SCRIM_WITH(MOVING_UVS) : 0) | (has_outline ? SCRIM_WITH(OUTLINE) : 0);
}

static ScrimFeatures material_features(const ScrimDraw *draw) {
    const ScrimMaterial *material = &draw->material;
    if (material->is_toon) {
        return toon_features(&material->toon);
    }
    return (draw->mesh->colors ? SCRIM_WITH(VERTEX_COLORS) : 0) |
           (is_black(material->sheen) ? 0 : SCRIM_WITH(SHEEN)) |
           (material->unlit ? SCRIM_WITH(UNLIT) : 0);
}

static ScrimFeatures item_features(const ScrimScene *scene, const ScrimDraw *draw) {
    ScrimAlphaMode alpha_mode = draw->material.alpha_mode;
    bool has_rim =
        draw->lighting >= 0 && !is_black(scene->frame->lightings.items[draw->lighting].rim);
    return scene->features | material_features(draw) | (has_rim ? SCRIM_WITH(RIM) : 0) |
           (alpha_mode == SCRIM_ALPHA_MASK ? SCRIM_WITH(ALPHA_MASK) : 0) |
           (alpha_mode == SCRIM_ALPHA_BLEND ? SCRIM_WITH(ALPHA_BLEND) : 0);
}

ScrimOutlineWidth scrim_scene_outline_width(const ScrimScene *scene, const ScrimToon *toon) {
    if (toon->outline_mode != SCRIM_OUTLINE_SCREEN) {
        return (ScrimOutlineWidth){.fixed = toon->outline_width};
    }
    return (ScrimOutlineWidth){.growth = toon->outline_width * 2 * scene->frustum.half_size.y,
                               .reach = toon->outline_reach > 0 ? toon->outline_reach : FLT_MAX};
}

static ScrimBounds with_outline(const ScrimScene *scene, const ScrimItem *item,
                                ScrimBounds bounds) {
    if (!(item->features & SCRIM_WITH(OUTLINE))) {
        return bounds;
    }
    ScrimOutlineWidth width = scrim_scene_outline_width(scene, &item->draw->material.toon);
    float depth = scrim_clamp(scrim_bounds_reach(bounds, scene->frustum.forward), 0, width.reach);
    float most = width.fixed + width.growth * depth;
    ScrimVec3 margin = {most, most, most};
    return (ScrimBounds){scrim_vec3_subtract(bounds.low, margin),
                         scrim_vec3_add(bounds.high, margin)};
}

static bool is_inside(int first, int count, int total) {
    return count <= 0 || (first >= 0 && first <= total - count);
}

static bool check_draw(const ScrimFrame *frame, const ScrimDraw *draw, const ScrimDeviceMesh *mesh,
                       ScrimError *error) {
    const char *missing = NULL;
    if (!is_inside(draw->first_joint, draw->joint_count, frame->joints.count) ||
        (draw->joint_count > 0 && draw->joint_count < mesh->joint_count)) {
        missing = "joints";
    } else if (!is_inside(draw->first_weight, draw->mesh->morph_count, frame->weights.count)) {
        missing = "morph weights";
    } else if (draw->lighting >= frame->lightings.count) {
        missing = "lighting";
    }
    return !missing || SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "the frame lacks the %s of draw %d",
                                  missing, (int)(draw - frame->draws.items));
}

// Solid things go first, from the nearest, so that what they hide is never shaded. Their farthest
// points are compared, which puts a ground after what stands on it. Blended things go last, from
// the farthest centre.
static float drawing_order(const ScrimScene *scene, const ScrimDraw *draw, ScrimBounds bounds) {
    return draw->material.alpha_mode == SCRIM_ALPHA_BLEND
               ? -scrim_vec3_length(scrim_bounds_centre(bounds))
               : scrim_bounds_reach(bounds, scene->frustum.forward);
}

// What lies flat on that floor or under it, as a real floor does, is taken to cast no shadow there.
static void shadow_floor(ScrimScene *scene, ScrimBounds bounds) {
    const ScrimCascades *cascades = &scene->cascades[0];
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
        scene->shadowed_floor =
            scrim_bounds_include(scene->shadowed_floor, scrim_vec3(point.x, level, point.z));
    }
}

// Leaves the item out of every pass if it has no size, or no place that a number can hold.
static void place_item(ScrimScene *scene, ScrimItem *item) {
    const ScrimFrame *frame = scene->frame;
    const ScrimDraw *draw = item->draw;
    const float *weights =
        draw->mesh->morph_count ? frame->weights.items + draw->first_weight : NULL;
    for (int morph = 0; morph < draw->mesh->morph_count; morph++) {
        item->is_morphed |= weights[morph] != 0;
    }
    item->is_skinned = draw->joint_count > 0 && item->mesh->joint_count > 0;
    const ScrimAffine *joints = item->is_skinned ? frame->joints.items + draw->first_joint : NULL;
    item->place = scrim_place_relative(draw->place, frame->camera.position);
    item->is_mirrored = scrim_basis_determinant(item->place.basis) < 0;
    if (joints) {
        ScrimBasis joint = joints[draw->mesh->influences[0].joints[0]].basis;
        item->is_mirrored ^= scrim_basis_determinant(joint) < 0;
    }
    ScrimBounds bounds =
        scrim_device_mesh_bounds(item->mesh, draw->mesh, weights, joints, item->place);
    item->order = drawing_order(scene, draw, bounds);
    if (!isfinite(scrim_vec3_distance(bounds.low, bounds.high))) {
        return;
    }
    item->is_seen = scrim_frustum_include(&scene->frustum, with_outline(scene, item, bounds)) ||
                    !scene->options.culling;
    int shadows = scene->features & SCRIM_WITH(SUN_SHADOW) ? scene->lights.sun_count : 0;
    for (int sun = 0; sun < shadows; sun++) {
        unsigned cascades = scrim_cascades_include(&scene->cascades[sun], bounds);
        cascades |= scene->options.shadow_culling ? 0 : (1u << SCRIM_CASCADE_COUNT) - 1;
        item->cascades |= cascades << sun * SCRIM_CASCADE_COUNT;
    }
    if (shadows > 0 && frame->floor_shadow > 0) {
        shadow_floor(scene, bounds);
    }
}

static bool is_mapped(const ScrimTexture *texture) {
    return texture->uv_set != 0 || texture->uv_origin.x != 0 || texture->uv_origin.y != 0 ||
           texture->u_axis.x != 1 || texture->u_axis.y != 0 || texture->v_axis.x != 0 ||
           texture->v_axis.y != 1;
}

static bool is_srgb(int slot) {
    return slot == SCRIM_TEXTURE_COLOR || slot == SCRIM_TEXTURE_EMISSIVE ||
           slot == SCRIM_TEXTURE_SHADE || slot == SCRIM_TEXTURE_MATCAP || slot == SCRIM_TEXTURE_RIM;
}

static bool upload_textures(ScrimItem *item, ScrimAssets *assets, ScrimGpu *gpu) {
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        const ScrimImage *image = item->draw->material.textures[slot].image;
        if (!image || (slot == SCRIM_TEXTURE_NORMAL && !item->draw->mesh->tangents)) {
            continue;
        }
        item->textures[slot] = scrim_assets_image(assets, gpu, image, is_srgb(slot));
        item->features |= SCRIM_WITH(COLOR_MAP) << slot;
        item->features |=
            is_mapped(&item->draw->material.textures[slot]) ? SCRIM_WITH(MAPPED_UVS) : 0;
        if (!item->textures[slot]) {
            return false;
        }
    }
    return true;
}

static bool add_item(ScrimScene *scene, const ScrimDraw *draw, ScrimAssets *assets, ScrimGpu *gpu,
                     ScrimError *error) {
    ScrimItem item = {.draw = draw, .mesh = scrim_assets_mesh(assets, gpu, draw->mesh)};
    if (!item.mesh) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!check_draw(scene->frame, draw, item.mesh, error)) {
        return false;
    }
    item.features = item_features(scene, draw);
    place_item(scene, &item);
    if (!item.is_seen && !item.cascades) {
        return true;
    }
    if (draw->material.is_toon) {
        item.toon_block = scene->toon_count++;
    }
    if (item.is_skinned || item.is_morphed) {
        item.posed_offset = scene->posed_size;
        scene->posed_size +=
            scrim_gpu_align((size_t)draw->mesh->vertex_count * sizeof(ScrimVertex));
    }
    return (upload_textures(&item, assets, gpu) && SCRIM_PUSH(scene->items, item)) ||
           SCRIM_FAIL_MEMORY(error);
}

// MToon's order: solid things, blended ones that hide what is behind them, and the rest.
static int drawing_group(const ScrimMaterial *material) {
    if (material->alpha_mode != SCRIM_ALPHA_BLEND) {
        return 0;
    }
    return material->hiding == SCRIM_HIDES_EVERYWHERE ? 1 : 2;
}

static int compare_items(const void *first, const void *second) {
    const ScrimItem *a = first, *b = second;
    const ScrimMaterial *one = &a->draw->material, *other = &b->draw->material;
    if (drawing_group(one) != drawing_group(other)) {
        return drawing_group(one) - drawing_group(other);
    }
    if (one->queue != other->queue) {
        return one->queue < other->queue ? -1 : 1;
    }
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return (a->draw > b->draw) - (a->draw < b->draw);
}

bool scrim_scene_add_items(ScrimScene *scene, ScrimAssets *assets, ScrimGpu *gpu,
                           ScrimError *error) {
    const ScrimFrame *frame = scene->frame;
    for (int index = 0; index < frame->draws.count; index++) {
        const ScrimDraw *draw = &frame->draws.items[index];
        if (draw->mesh->index_count > 0 && !add_item(scene, draw, assets, gpu, error)) {
            return false;
        }
    }
    if (scene->items.count > 0) {
        qsort(scene->items.items, scene->items.count, sizeof(ScrimItem), compare_items);
    }
    return true;
}

void scrim_scene_add_effects(ScrimScene *scene) {
    const ScrimFrame *frame = scene->frame;
    scene->lens = scrim_lens_make(&frame->camera, &scene->frustum, scene->options.width,
                                  scene->options.height);
    scene->features |=
        (scene->lens.level_count > 0 ? SCRIM_WITH(DEFOCUS) | SCRIM_WITH(GATHERED) : 0) |
        (frame->post.fade > 0 ? SCRIM_WITH(FADE) : 0);
}
