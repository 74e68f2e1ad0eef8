// The expressions and eyes of VRM 1.0, and the nodes that play them in a VRM animation.
#include "acting.h"
#include "materials.h"

#include <string.h>

typedef struct Preset {
    const char *name, *in_vrm1, *in_vrm0;
    ScrimExpressionGroup group;
} Preset;

static const Preset PRESETS[] = {
    {"neutral", "neutral", "neutral", SCRIM_GROUP_NONE},
    {"happy", "happy", "joy", SCRIM_GROUP_NONE},
    {"angry", "angry", "angry", SCRIM_GROUP_NONE},
    {"sad", "sad", "sorrow", SCRIM_GROUP_NONE},
    {"relaxed", "relaxed", "fun", SCRIM_GROUP_NONE},
    {"surprised", "surprised", "Surprised", SCRIM_GROUP_NONE}, // VRoid's own addition to 0.x.
    {"aa", "aa", "a", SCRIM_GROUP_MOUTH},
    {"ih", "ih", "i", SCRIM_GROUP_MOUTH},
    {"ou", "ou", "u", SCRIM_GROUP_MOUTH},
    {"ee", "ee", "e", SCRIM_GROUP_MOUTH},
    {"oh", "oh", "o", SCRIM_GROUP_MOUTH},
    {"blink", "blink", "blink", SCRIM_GROUP_BLINK},
    {"blink_left", "blinkLeft", "blink_l", SCRIM_GROUP_BLINK},
    {"blink_right", "blinkRight", "blink_r", SCRIM_GROUP_BLINK},
    {"look_up", "lookUp", "lookup", SCRIM_GROUP_LOOK},
    {"look_down", "lookDown", "lookdown", SCRIM_GROUP_LOOK},
    {"look_left", "lookLeft", "lookleft", SCRIM_GROUP_LOOK},
    {"look_right", "lookRight", "lookright", SCRIM_GROUP_LOOK},
};

// In the order of ScrimExpressionGroup, ScrimOverride and ScrimMaterialPart.
static const char *const OVERRIDE_KEYS[] = {"overrideBlink", "overrideLookAt", "overrideMouth"};
static const char *const OVERRIDES[] = {"none", "block", "blend", NULL};
static const char *const COLORS[] = {"color",    "emissionColor", "shadeColor", "matcapColor",
                                     "rimColor", "outlineColor",  NULL};
static const char *const EYE_TYPES[] = {"bone", "expression", NULL};

void gltf_take_preset(const GltfReader *reader, const char *spelling, ScrimExpression *expression) {
    for (const Preset *preset = PRESETS; preset < PRESETS + SCRIM_COUNT(PRESETS); preset++) {
        if (strcmp(spelling, reader->is_vrm0 ? preset->in_vrm0 : preset->in_vrm1) == 0) {
            expression->name = preset->name;
            expression->group = preset->group;
        }
    }
}

void gltf_bind_morph(GltfReader *reader, const json_t *bind, int node, float amount,
                     GltfBinds *binds) {
    const ScrimNode *owner = &reader->nodes[node];
    gltf_require(reader, bind, "index");
    uint64_t morph = gltf_whole(reader, bind, "index", 0);
    // Exporters leave such binds behind when a mesh loses a morph, and the model is whole without.
    if (morph >= (uint64_t)owner->weight_count) {
        gltf_warn(reader, bind, "index", "is %lu, but the mesh has only %d morphs; it is left out",
                  (unsigned long)morph, owner->weight_count);
    } else if (gltf_spend(reader, bind, sizeof(ScrimMorphBind)) &&
               !SCRIM_PUSH(binds->morphs, (ScrimMorphBind){owner->first_weight + (int)morph,
                                                           gltf_bounded(amount)})) {
        gltf_set_error(reader, NULL, NULL, SCRIM_ERROR_MEMORY, "out of memory");
    }
}

void gltf_bind_material(GltfReader *reader, int material, ScrimMaterialPart part, ScrimVec4 target,
                        GltfBinds *binds) {
    ScrimMaterialBind bind = {material < 0 ? NULL : reader->materials[material].material,
                              part,
                              {gltf_bounded(target.x), gltf_bounded(target.y),
                               gltf_bounded(target.z), gltf_bounded(target.w)}};
    if (bind.material && !SCRIM_PUSH(binds->materials, bind)) {
        gltf_set_error(reader, NULL, NULL, SCRIM_ERROR_MEMORY, "out of memory");
    }
}

static const void *keep(GltfReader *reader, const void *items, int count, size_t item_size) {
    void *kept = gltf_allocate(reader, NULL, &reader->model->arena, (size_t)count, item_size);
    return kept && count > 0 ? memcpy(kept, items, (size_t)count * item_size) : NULL;
}

void gltf_keep_binds(GltfReader *reader, GltfBinds *binds, ScrimExpression *expression) {
    expression->morph_bind_count = binds->morphs.count;
    expression->morph_binds =
        keep(reader, binds->morphs.items, binds->morphs.count, sizeof(ScrimMorphBind));
    expression->material_bind_count = binds->materials.count;
    expression->material_binds =
        keep(reader, binds->materials.items, binds->materials.count, sizeof(ScrimMaterialBind));
    binds->morphs.count = binds->materials.count = 0;
}

static void read_morph_binds(GltfReader *reader, const json_t *source, GltfBinds *binds) {
    const json_t *list = gltf_array_of_objects(reader, source, "morphTargetBinds");
    for (int index = 0; index < gltf_length(list); index++) {
        const json_t *bind = json_array_get(list, index);
        int node = gltf_required_index(reader, bind, "node", gltf_list(reader, "nodes"));
        if (node >= 0 && gltf_require(reader, bind, "weight")) {
            gltf_bind_morph(reader, bind, reader->node_of_file[node],
                            gltf_number(reader, bind, "weight", 1), binds);
        }
    }
}

static void read_material_binds(GltfReader *reader, const json_t *source, GltfBinds *binds) {
    const json_t *materials = gltf_list(reader, "materials");
    const json_t *list = gltf_array_of_objects(reader, source, "materialColorBinds");
    for (int index = 0; index < gltf_length(list); index++) {
        const json_t *bind = json_array_get(list, index);
        int material = gltf_required_index(reader, bind, "material", materials);
        float color[4] = {0};
        gltf_require(reader, bind, "type");
        gltf_require(reader, bind, "targetValue");
        gltf_numbers(reader, bind, "targetValue", 4, color);
        gltf_bind_material(reader, material, gltf_choice(reader, bind, "type", COLORS, 0),
                           (ScrimVec4){color[0], color[1], color[2], color[3]}, binds);
    }
    list = gltf_array_of_objects(reader, source, "textureTransformBinds");
    for (int index = 0; index < gltf_length(list); index++) {
        const json_t *bind = json_array_get(list, index);
        int material = gltf_required_index(reader, bind, "material", materials);
        float scale[2] = {1, 1}, offset[2] = {0, 0};
        gltf_numbers(reader, bind, "scale", 2, scale);
        gltf_numbers(reader, bind, "offset", 2, offset);
        for (int axis = 0; axis < 2; axis++) {
            gltf_bind_material(reader, material, SCRIM_MATERIAL_U + axis,
                               (ScrimVec4){scale[axis], offset[axis], 0, 0}, binds);
        }
    }
}

static ScrimExpression name_expression(GltfReader *reader, const char *key, bool is_preset) {
    ScrimExpression expression = {.group = SCRIM_GROUP_NONE};
    expression.name = expression.file_name = gltf_keep_text(reader, key);
    if (is_preset) {
        gltf_take_preset(reader, key, &expression);
    }
    return expression;
}

static void read_expression(GltfReader *reader, const json_t *source, GltfBinds *binds,
                            ScrimExpression *expression) {
    expression->is_binary = gltf_flag(reader, source, "isBinary");
    for (int group = 0; group < SCRIM_GROUP_NONE; group++) {
        expression->overrides[group] =
            gltf_choice(reader, source, OVERRIDE_KEYS[group], OVERRIDES, SCRIM_OVERRIDE_NONE);
    }
    read_morph_binds(reader, source, binds);
    read_material_binds(reader, source, binds);
    gltf_keep_binds(reader, binds, expression);
}

/// Gives an extension's preset expressions and its custom ones, and counts them all.
static size_t find_lists(GltfReader *reader, const json_t *vrm, json_t *lists[2]) {
    const json_t *both = gltf_object(reader, vrm, "expressions");
    lists[0] = gltf_object(reader, both, "preset");
    lists[1] = gltf_object(reader, both, "custom");
    size_t count = json_object_size(lists[0]) + json_object_size(lists[1]);
    gltf_within_limit(reader, both, count, GLTF_MAX_EXPRESSIONS, "expressions");
    return count;
}

static void read_expressions(GltfReader *reader, const json_t *vrm, GltfBinds *binds) {
    json_t *lists[2];
    size_t count = find_lists(reader, vrm, lists);
    ScrimExpression *expressions = GLTF_KEEP(reader, vrm, ScrimExpression, count);
    for (int index = 0; expressions && index < 2; index++) {
        json_t *list = lists[index];
        for (void *at = json_object_iter(list); at; at = json_object_iter_next(list, at)) {
            const char *key = json_object_iter_key(at);
            ScrimExpression *expression = &expressions[reader->acting->expression_count++];
            *expression = name_expression(reader, key, index == 0);
            read_expression(reader, gltf_object(reader, list, key), binds, expression);
        }
    }
    reader->acting->expressions = expressions;
}

static ScrimRangeMap read_range(GltfReader *reader, const json_t *source, const char *key,
                                const ScrimEyes *eyes) {
    const json_t *map = gltf_object(reader, source, key);
    return (ScrimRangeMap){
        gltf_number(reader, map, "inputMaxValue", 90),
        gltf_bounded(gltf_number(reader, map, "outputScale", eyes->use_expressions ? 1 : 10))};
}

static void read_eyes(GltfReader *reader, const json_t *source) {
    ScrimEyes *eyes = source ? GLTF_KEEP(reader, source, ScrimEyes, 1) : NULL;
    if (!eyes) {
        return;
    }
    ScrimVec3 offset = gltf_vec3(reader, source, "offsetFromHeadBone", (ScrimVec3){0});
    eyes->offset =
        scrim_vec3(gltf_bounded(offset.x), gltf_bounded(offset.y), gltf_bounded(offset.z));
    eyes->has_offset = gltf_has(reader, source, "offsetFromHeadBone");
    eyes->use_expressions = gltf_choice(reader, source, "type", EYE_TYPES, 0) == 1;
    eyes->inner = read_range(reader, source, "rangeMapHorizontalInner", eyes);
    eyes->outer = read_range(reader, source, "rangeMapHorizontalOuter", eyes);
    eyes->down = read_range(reader, source, "rangeMapVerticalDown", eyes);
    eyes->up = read_range(reader, source, "rangeMapVerticalUp", eyes);
    reader->acting->eyes = eyes;
}

static int read_node(GltfReader *reader, const json_t *source) {
    int node = gltf_index(reader, source, "node", gltf_list(reader, "nodes"));
    return node < 0 ? -1 : reader->node_of_file[node];
}

static void read_animated_face(GltfReader *reader, const json_t *animation) {
    json_t *lists[2];
    size_t count = find_lists(reader, animation, lists);
    ScrimExpressionNode *nodes = GLTF_KEEP(reader, animation, ScrimExpressionNode, count);
    for (int index = 0; nodes && index < 2; index++) {
        json_t *list = lists[index];
        for (void *at = json_object_iter(list); at; at = json_object_iter_next(list, at)) {
            const char *key = json_object_iter_key(at);
            int node = read_node(reader, gltf_object(reader, list, key));
            if (node >= 0) {
                nodes[reader->acting->expression_node_count++] =
                    (ScrimExpressionNode){name_expression(reader, key, index == 0).name, node};
            }
        }
    }
    reader->acting->expression_nodes = nodes;
    reader->acting->gaze_node = read_node(reader, gltf_object(reader, animation, "lookAt"));
}

bool gltf_read_expressions(GltfReader *reader) {
    const json_t *vrm = gltf_extension(reader, reader->root, reader->is_vrm0 ? "VRM" : "VRMC_vrm");
    const json_t *animation = gltf_extension(reader, reader->root, "VRMC_vrm_animation");
    if (!(vrm || animation) || !gltf_acting(reader)) {
        return !reader->failed;
    }
    GltfBinds binds = {0};
    if (reader->is_vrm0) {
        gltf_read_blend_shapes(reader, vrm, &binds);
    } else {
        read_expressions(reader, vrm, &binds);
        read_eyes(reader, gltf_object(reader, vrm, "lookAt"));
        read_animated_face(reader, animation);
    }
    scrim_free(binds.morphs.items);
    scrim_free(binds.materials.items);
    return !reader->failed;
}
