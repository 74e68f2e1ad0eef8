// Finding what an `animate` clip is to play, and on which bones.
#include "fitted.h"
#include "internal.h"

#include <string.h>

/// A looped timeline starts its clips again and again. This many cues are searched for the last
/// time.
enum { CUES_RECALLED = 256 };

bool scrim_stage_map_humanoid(ScrimStage *stage, Object *actor, ScrimError *error) {
    const ScrimData *table = actor->values.solid.humanoid;
    if (!table) {
        return true;
    }
    // Other actors may share the asset, and keep its guess.
    ScrimModelAsset *own = scrim_arena_copy(&stage->journal.arena, actor->asset, 1, sizeof *own);
    if (!own) {
        return SCRIM_FAIL_MEMORY(error);
    }
    actor->asset = own;
    return scrim_humanoid_amend(&own->humanoid, own->model, table, error);
}

static int find_animation(const ScrimModel *model, ScrimNamedNumber wanted) {
    for (int index = 0; index < model->animation_count; index++) {
        if (wanted.name ? strcmp(model->animations[index].name, wanted.name) == 0
                        : index + 1 == (int)wanted.number) {
            return index;
        }
    }
    return -1;
}

static void explain_no_animation(const Rig *source, const AnimateValues *values,
                                 ScrimError *error) {
    const ScrimModel *model = source->asset->model;
    const char *name = values->animation.name;
    bool generates = !values->file && scrim_humanoid_check(&source->humanoid, model, error);
    ScrimSuggestion suggestion = {.wanted = name ? name : ""};
    for (int index = 0; generates && SCRIM_GENERATED_MOTIONS[index]; index++) {
        scrim_suggestion_offer(&suggestion, SCRIM_GENERATED_MOTIONS[index]);
    }
    for (int index = 0; index < model->animation_count; index++) {
        scrim_suggestion_offer(&suggestion, model->animations[index].name);
    }
    if (name) {
        scrim_error_set(error, SCRIM_ERROR_NAME, "%s has no animation \"%s\"", model->path, name);
    } else {
        suggestion.nearest = NULL;
        scrim_error_set(error, SCRIM_ERROR_NAME, "%s has no animation %g, since it has %d in all",
                        model->path, values->animation.number, model->animation_count);
    }
    scrim_suggestion_explain(&suggestion, "named animations", error);
}

static bool find_source(ScrimStage *stage, const AnimateValues *values, Rig *source,
                        ScrimError *error) {
    if (!values->file) {
        return !values->humanoid ||
               SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "humanoid is for the bones of a file; give the target's own to "
                          "stage:actor");
    }
    const ScrimModelAsset *asset = scrim_assets_model(stage->options.assets, values->file, error);
    if (!asset) {
        return false;
    }
    *source = (Rig){asset, asset->humanoid};
    return !values->humanoid ||
           scrim_humanoid_amend(&source->humanoid, source->asset->model, values->humanoid, error);
}

static const ScrimPerformance *find_performance(ScrimStage *stage, const ScrimModelAsset *asset,
                                                const AnimateValues *values, ScrimError *error) {
    ScrimAssets *assets = stage->options.assets;
    Rig target = {asset, asset->humanoid}, source = target;
    if (!find_source(stage, values, &source, error)) {
        return NULL;
    }
    int index = find_animation(source.asset->model, values->animation);
    if (index >= 0) {
        return scrim_assets_performance(assets, &source, index, &target, error);
    }
    const char *name = values->animation.name;
    index = name && !values->file ? scrim_names_find(SCRIM_GENERATED_MOTIONS, name) : -1;
    if (index < 0) {
        explain_no_animation(&source, values, error);
        return NULL;
    }
    const ScrimPerformance *generated =
        scrim_assets_performance(assets, NULL, index, &target, error);
    if (!generated && error->code != SCRIM_ERROR_MEMORY) {
        scrim_error_prefix(error,
                           "the model has no animation \"%s\", and none can be generated: ", name);
    }
    return generated;
}

/// Marks all nodes below the marked ones. Among humanoid bones it is the body's tree that counts,
/// since a rig may hang its arms from its root, or its legs from its spine.
static void spread_mask(const ScrimModelAsset *asset, bool *mask) {
    const ScrimModel *model = asset->model;
    const int *nodes = asset->humanoid.nodes;
    int hips = nodes[SCRIM_BONE_HIPS];
    bool is_marked[SCRIM_HUMANOID_BONE_COUNT] = {0};
    for (int node = hips; node >= 0; node = model->nodes[node].parent) {
        is_marked[SCRIM_BONE_HIPS] |= mask[node];
    }
    for (int bone = 1; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        is_marked[bone] =
            is_marked[scrim_bone_parent(bone)] || (nodes[bone] >= 0 && mask[nodes[bone]]);
    }
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        bool is_inherited = parent >= 0 && mask[parent];
        for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
            bool is_leg = bone != SCRIM_BONE_SPINE && scrim_bone_parent(bone) == SCRIM_BONE_HIPS;
            if (nodes[bone] == node) {
                bool is_stray = is_leg && parent == nodes[SCRIM_BONE_SPINE];
                is_inherited = is_marked[bone] || (is_inherited && !is_stray);
            }
        }
        mask[node] |= is_inherited;
    }
}

/// For a humanoid bone that the rig lacks, marks those that it would carry. Gives whether there are
/// any.
static bool mask_absent_bone(const ScrimHumanoid *humanoid, const char *name, bool *mask) {
    int absent = scrim_names_find(SCRIM_HUMANOID_BONE_NAMES, name);
    bool has_any = false;
    for (int bone = absent; absent >= 0 && bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (humanoid->nodes[bone] >= 0 && scrim_bone_descends(bone, absent)) {
            has_any = mask[humanoid->nodes[bone]] = true;
        }
    }
    return has_any;
}

static bool read_mask(ScrimStage *stage, Cue *cue, const ScrimData *data, ScrimError *error) {
    static const char *const FORM = "a bone's name, or a list of at least one";
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, cue->target.object)->asset;
    bool is_list = scrim_data_is_list(data, -1) && data->item_count > 0;
    bool *mask = SCRIM_NEW(&stage->journal.arena, bool, asset->model->node_count);
    if (!mask) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int index = 0; index < (is_list ? data->item_count : 1); index++) {
        const ScrimData *name = is_list ? &data->items[index] : data;
        if (name->type != SCRIM_DATA_TEXT) {
            scrim_data_mismatch(name, FORM, error);
            scrim_error_prefix(error, "mask ");
            return false;
        }
        ScrimHandle bone;
        if (scrim_stage_find_bone(stage, cue->target.object, name->text, &bone, error)) {
            mask[bone.bone] = true;
        } else if (!mask_absent_bone(&asset->humanoid, name->text, mask)) {
            scrim_error_prefix(error, "in mask, ");
            return false;
        }
    }
    spread_mask(asset, mask);
    cue->animation.mask = mask;
    return true;
}

bool scrim_stage_cast_onto(ScrimStage *stage, Cue *cue, const ScrimModelAsset *asset,
                           const AnimateValues *values, ScrimError *error) {
    int count = stage->journal.cues.count;
    for (int number = count - 1; number >= 0 && number >= count - CUES_RECALLED; number--) {
        const Cue *other = &stage->journal.cues.items[number];
        if (other->is_bound && other->clip == cue->clip &&
            other->target.object == cue->target.object) {
            cue->animation.performance = other->animation.performance;
            cue->animation.mask = other->animation.mask;
            return true;
        }
    }
    cue->animation.performance = find_performance(stage, asset, values, error);
    return cue->animation.performance &&
           (!values->mask || read_mask(stage, cue, values->mask, error));
}

bool scrim_stage_cast_cue(ScrimStage *stage, Cue *cue, const AnimateValues *values,
                          ScrimError *error) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, cue->target.object)->asset;
    return scrim_stage_cast_onto(stage, cue, asset, values, error);
}
