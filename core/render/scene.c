#include "scene.h"

#include "groups/groups.h"
#include "materials/outline.h"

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

// False if it has no size, or no place that a number can hold.
static bool place_item(ScrimScene *scene, ScrimItem *item) {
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
    item->bounds = scrim_device_mesh_bounds(item->mesh, draw->mesh, weights, joints, item->place);
    if (!isfinite(scrim_vec3_distance(item->bounds.low, item->bounds.high))) {
        return false;
    }
    item->is_seen = scrim_frustum_include(
                        &scene->frustum,
                        scrim_outline_bounds(&scene->frustum, &draw->material, item->bounds)) ||
                    !scene->options.culling;
    return true;
}

static void copy_traits(ScrimItem *item) {
    const ScrimMaterial *material = &item->draw->material;
    item->is_blended = material->alpha_mode == SCRIM_ALPHA_BLEND;
    item->is_double_sided = material->double_sided;
    item->is_outlined = scrim_has_outline(material);
    item->scatters =
        material->scatter > 0 && !item->is_blended && !material->is_toon && !material->unlit;
    item->first_index = item->mesh->index_span.first;
    item->index_count = item->mesh->index_span.count;
    item->first_vertex = item->mesh->vertex_span.first;
}

static bool add_item(ScrimScene *scene, const ScrimDraw *draw, ScrimAssets *assets, ScrimGpu *gpu,
                     ScrimError *error) {
    ScrimItem item = {.draw = draw, .mesh = scrim_assets_mesh(assets, gpu, draw->mesh)};
    if (!item.mesh) {
        return SCRIM_FAIL_MEMORY(error);
    }
    return check_draw(scene->frame, draw, item.mesh, error) &&
           (!place_item(scene, &item) || SCRIM_PUSH(scene->items, item) ||
            SCRIM_FAIL_MEMORY(error));
}

bool scrim_scene_make(ScrimScene *scene, const ScrimFrame *frame, const ScrimRenderOptions *options,
                      ScrimAssets *assets, ScrimGpu *gpu, ScrimError *error) {
    scene->frame = frame;
    scene->options = *options;
    scene->frustum = scrim_frustum_make(&frame->camera, options->width, options->height);
    scene->items.count = 0;
    if (!scrim_groups_add_items(scene, assets, gpu)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int index = 0; index < frame->draws.count; index++) {
        const ScrimDraw *draw = &frame->draws.items[index];
        if (draw->mesh->index_count > 0 && !add_item(scene, draw, assets, gpu, error)) {
            return false;
        }
    }
    for (int index = 0; index < scene->items.count; index++) {
        copy_traits(&scene->items.items[index]);
    }
    return true;
}
