// Colliders that are a part of an actor's skin, or its face.
#include "fitted.h"
#include "internal.h"

#include <string.h>

bool scrim_skin_seat(const ScrimModel *model, Skin *skin, ScrimError *error) {
    ScrimArena scratch = {0};
    const ScrimPose *rest = scrim_pose_create(model, &scratch);
    skin->offset = rest && skin->node >= 0 ? scrim_affine_inverse(rest->globals[skin->node])
                                           : SCRIM_AFFINE_IDENTITY;
    scrim_arena_free(&scratch);
    return rest || SCRIM_FAIL_MEMORY(error);
}

static bool is_humanoid_bone(const ScrimModelAsset *asset, int node) {
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (asset->humanoid.nodes[bone] == node) {
            return true;
        }
    }
    return false;
}

/// A bone brings its helpers, such as twist bones, and the head brings all that is on it.
static void choose_nodes(const ScrimModelAsset *asset, bool is_face, bool *is_chosen) {
    for (int node = 0; node < asset->model->node_count; node++) {
        int parent = asset->model->nodes[node].parent;
        is_chosen[node] |=
            parent >= 0 && is_chosen[parent] && (is_face || !is_humanoid_bone(asset, node));
    }
}

bool scrim_stage_cut_skin(ScrimStage *stage, Skin *skin, const ScrimChains *added,
                          ScrimError *error) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, skin->actor)->asset;
    bool *is_kept = scrim_stage_find_loose(stage, skin->actor, added);
    for (int node = 0; is_kept && node < asset->model->node_count; node++) {
        is_kept[node] = skin->is_chosen[node] && !is_kept[node];
    }
    const ScrimPatch *patch = is_kept || SCRIM_FAIL_MEMORY(error)
                                  ? scrim_assets_patch(stage->options.assets, asset, is_kept, error)
                                  : NULL;
    skin->patch = patch ? patch : skin->patch;
    return patch != NULL;
}

static bool choose_bones(ScrimStage *stage, const SolidValues *values, Skin *skin, bool *is_chosen,
                         ScrimError *error) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, skin->actor)->asset;
    const ScrimData *bones = values->shape.bones;
    const int *nodes =
        bones ? scrim_stage_find_bones(stage, skin->actor, bones, "bones", error) : NULL;
    int head = asset->humanoid.nodes[SCRIM_BONE_HEAD];
    skin->is_face = values->shape.shape == SHAPE_FACE;
    skin->node = !skin->is_face ? -1 : nodes && bones->item_count > 0 ? nodes[0] : head;
    for (int index = 0; nodes && index < bones->item_count; index++) {
        is_chosen[nodes[index]] = true;
    }
    for (int node = 0; !bones && node < asset->model->node_count; node++) {
        is_chosen[node] = skin->node < 0 || node == skin->node;
    }
    choose_nodes(asset, skin->is_face, is_chosen);
    return !bones || nodes;
}

bool scrim_stage_make_skin(ScrimStage *stage, Object *object, ScrimSettings settings,
                           ScrimError *error) {
    static const size_t PLACING[] = {
        offsetof(ObjectValues, parent), offsetof(ObjectValues, position),
        offsetof(ObjectValues, rotation), offsetof(ObjectValues, scale),
        offsetof(ObjectValues, solid.trigger)};
    const SolidValues *values = &object->values.solid;
    ScrimArena *arena = &stage->journal.arena;
    for (int index = 0; index < SCRIM_COUNT(PLACING); index++) {
        const ScrimSetting *setting = scrim_settings_find(settings, PLACING[index]);
        if (setting) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "a %s is where its actor is and only stops cloth, so it takes no %s",
                              SCRIM_SHAPE_NAMES[values->shape.shape], setting->slot.property->name);
        }
    }
    int actor;
    if (!scrim_stage_find_modelled(stage, values->shape.actor, &actor, error)) {
        return false;
    }
    const ScrimModel *model = scrim_scene_record(&stage->scene, actor)->asset->model;
    bool *is_chosen = SCRIM_NEW(arena, bool, (size_t)model->node_count);
    Skin *skin = SCRIM_NEW(arena, Skin, 1);
    if (!is_chosen || !skin) {
        return SCRIM_FAIL_MEMORY(error);
    }
    *skin = (Skin){.actor = actor, .is_chosen = is_chosen};
    if (!choose_bones(stage, values, skin, is_chosen, error) ||
        !scrim_stage_cut_skin(stage, skin, NULL, error) || !scrim_skin_seat(model, skin, error)) {
        return false;
    }
    object->values.parent = values->shape.actor;
    object->skin = skin;
    return true;
}
