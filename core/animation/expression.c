// VRM's expressions: which of them show, and what they do to morphs and materials.
#include <scrim/animation/acting.h>

#include <string.h>

int scrim_expression_find(const ScrimModel *model, const char *name) {
    int spelt = -1;
    for (int index = 0; index < scrim_expression_count(model); index++) {
        const ScrimExpression *expression = &model->acting->expressions[index];
        if (strcmp(expression->name, name) == 0) {
            return index;
        }
        spelt = spelt < 0 && strcmp(expression->file_name, name) == 0 ? index : spelt;
    }
    return spelt;
}

void scrim_pose_express(ScrimPose *pose, const char *name, float weight, float share) {
    int expression = scrim_expression_find(pose->model, name);
    if (expression >= 0) {
        pose->expressions[expression] = scrim_lerp(pose->expressions[expression], weight, share);
        return;
    }
    for (int morph = 0; morph < pose->model->weight_count; morph++) {
        if (strcmp(pose->model->weight_names[morph], name) == 0) {
            pose->weights[morph] = scrim_lerp(pose->weights[morph], weight, share);
        }
    }
}

/// Sums how far the expressions hold back each group, from their weights before any is held back.
static void sum_overrides(const ScrimModel *model, const float *weights, float *held) {
    for (int index = 0; index < scrim_expression_count(model); index++) {
        const ScrimExpression *expression = &model->acting->expressions[index];
        for (int group = 0; weights[index] > 0 && group < SCRIM_GROUP_NONE; group++) {
            ScrimOverride override = expression->overrides[group];
            if (override != SCRIM_OVERRIDE_NONE && group != (int)expression->group) {
                held[group] += override == SCRIM_OVERRIDE_BLOCK ? 1 : weights[index];
            }
        }
    }
}

void scrim_expressions_apply(ScrimPose *pose) {
    const ScrimModel *model = pose->model;
    float *weights = pose->expressions;
    float held[SCRIM_GROUP_NONE + 1] = {0};
    for (int index = 0; index < scrim_expression_count(model); index++) {
        float weight = scrim_clamp(weights[index], 0, 1);
        weights[index] =
            model->acting->expressions[index].is_binary ? (float)(weight > 0.5f) : weight;
    }
    sum_overrides(model, weights, held);
    for (int index = 0; index < scrim_expression_count(model); index++) {
        const ScrimExpression *expression = &model->acting->expressions[index];
        float share = held[expression->group];
        weights[index] *= expression->is_binary && share > 0 ? 0 : 1 - scrim_min(share, 1);
        for (int bind = 0; weights[index] > 0 && bind < expression->morph_bind_count; bind++) {
            ScrimMorphBind morph = expression->morph_binds[bind];
            pose->weights[morph.weight] += morph.amount * weights[index];
        }
    }
}

static ScrimVec3 *color_of(ScrimMaterial *material, ScrimMaterialPart part) {
    switch (part) {
    case SCRIM_MATERIAL_COLOR:
        return &material->color;
    case SCRIM_MATERIAL_EMISSIVE:
        return &material->emissive;
    case SCRIM_MATERIAL_SHADE:
        return &material->toon.shade;
    case SCRIM_MATERIAL_MATCAP:
        return &material->toon.matcap;
    case SCRIM_MATERIAL_RIM:
        return &material->toon.rim;
    default:
        return &material->toon.outline;
    }
}

/// Moves an axis of a texture's coordinates toward a new scale, and keeps its rotation. `plain` is
/// the axis with no transform.
static void scale_axis(ScrimVec2 *axis, ScrimVec2 base, ScrimVec2 plain, float scale,
                       float weight) {
    float length = sqrtf(base.x * base.x + base.y * base.y);
    bool is_turned = base.x * plain.y != base.y * plain.x;
    ScrimVec2 unit =
        is_turned && length > 0 ? (ScrimVec2){base.x / length, base.y / length} : plain;
    axis->x += (unit.x * scale - base.x) * weight;
    axis->y += (unit.y * scale - base.y) * weight;
}

static void move_textures(const ScrimMaterialBind *bind, float weight, ScrimMaterial *material) {
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        const ScrimTexture *base = &bind->material->textures[slot];
        ScrimTexture *texture = &material->textures[slot];
        if (!base->image || slot == SCRIM_TEXTURE_MATCAP) {
            continue;
        }
        if (bind->part == SCRIM_MATERIAL_U) {
            scale_axis(&texture->u_axis, base->u_axis, (ScrimVec2){1, 0}, bind->target.x, weight);
            texture->uv_origin.x += (bind->target.y - base->uv_origin.x) * weight;
        } else {
            scale_axis(&texture->v_axis, base->v_axis, (ScrimVec2){0, 1}, bind->target.x, weight);
            texture->uv_origin.y += (bind->target.y - base->uv_origin.y) * weight;
        }
    }
}

/// Each bind adds its share of the way from the material's own value to its target.
static void apply_bind(const ScrimMaterialBind *bind, float weight, ScrimMaterial *material) {
    if (bind->part >= SCRIM_MATERIAL_U) {
        move_textures(bind, weight, material);
        return;
    }
    ScrimMaterial base = *bind->material;
    ScrimVec3 *color = color_of(material, bind->part);
    ScrimVec3 target = {bind->target.x, bind->target.y, bind->target.z};
    *color = scrim_vec3_add_scaled(
        *color, scrim_vec3_subtract(target, *color_of(&base, bind->part)), weight);
    if (bind->part == SCRIM_MATERIAL_COLOR) {
        material->alpha += (bind->target.w - base.alpha) * weight;
    }
}

ScrimMaterial scrim_expressions_material(const ScrimPose *pose, const ScrimMaterial *material) {
    const ScrimModel *model = pose->model;
    const float *weights = pose->expressions;
    ScrimMaterial result = *material;
    for (int index = 0; index < scrim_expression_count(model); index++) {
        const ScrimExpression *expression = &model->acting->expressions[index];
        for (int bind = 0; weights[index] > 0 && bind < expression->material_bind_count; bind++) {
            if (expression->material_binds[bind].material == material) {
                apply_bind(&expression->material_binds[bind], weights[index], &result);
            }
        }
    }
    // Several expressions together can overshoot.
    for (ScrimMaterialPart part = 0; part < SCRIM_MATERIAL_U; part++) {
        ScrimVec3 *color = color_of(&result, part);
        *color = scrim_vec3_max(*color, (ScrimVec3){0});
    }
    result.alpha = scrim_clamp(result.alpha, 0, 1);
    return result;
}
