// Cloth that is made from an actor's own bones, or that holds to its skin.
#include "fitted.h"
#include "internal.h"

#include <string.h>

bool *scrim_stage_find_loose(ScrimStage *stage, int actor, const ScrimChains *added) {
    int node_count = scrim_scene_record(&stage->scene, actor)->asset->model->node_count;
    bool *is_loose = SCRIM_NEW(&stage->journal.arena, bool, (size_t)node_count);
    for (int part = actor; is_loose && part >= 0;) {
        part = scrim_stage_next_part(stage, actor, part);
        const ScrimChains *chains =
            part < 0 ? added : scrim_cut_own_chains(scrim_scene_record(&stage->scene, part)->cut);
        for (int node = 0; chains && node < node_count; node++) {
            is_loose[node] |= chains->is_loose[node];
        }
    }
    return is_loose;
}

bool scrim_stage_find_modelled(ScrimStage *stage, const char *name, int *actor, ScrimError *error) {
    if (!scrim_stage_find_object(stage, name, actor, error) ||
        !scrim_stage_check_exists(stage, *actor, error)) {
        return false;
    }
    const Object *record = scrim_scene_record(&stage->scene, *actor);
    return record->asset || SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "the %s \"%s\" has no model",
                                       SCRIM_OBJECT_KINDS[record->kind].name, name);
}

bool scrim_stage_shape_of(ScrimStage *stage, int actor, const ScrimChains *added,
                          ScrimHumanoid *humanoid, ScrimError *error) {
    *humanoid = scrim_scene_record(&stage->scene, actor)->asset->humanoid;
    humanoid->is_loose = scrim_stage_find_loose(stage, actor, added);
    return humanoid->is_loose || SCRIM_FAIL_MEMORY(error);
}

bool scrim_check_names(const ScrimData *list, const char *field, const char *wanted,
                       ScrimError *error) {
    bool is_well = scrim_data_is_list(list, -1);
    for (int index = 0; is_well && index < list->item_count; index++) {
        is_well = list->items[index].type == SCRIM_DATA_TEXT;
    }
    if (!is_well) {
        scrim_data_mismatch(list, wanted, error);
        scrim_error_prefix(error, "%s ", field);
    }
    return is_well;
}

/// A name, or the "actor/node:name" that a bone itself stands for.
static bool find_own_bone(ScrimStage *stage, int actor, const char *name, int *node,
                          ScrimError *error) {
    const char *owner = scrim_scene_record(&stage->scene, actor)->name;
    size_t length = strlen(owner);
    ScrimHandle bone;
    bool is_found = scrim_stage_find_bone(stage, actor, name, &bone, error) ||
                    (strncmp(name, owner, length) == 0 && name[length] == '/' &&
                     scrim_stage_find_bone(stage, actor, name + length + 1, &bone, error));
    *node = bone.bone;
    return is_found;
}

const int *scrim_stage_find_bones(ScrimStage *stage, int actor, const ScrimData *names,
                                  const char *field, ScrimError *error) {
    if (!scrim_check_names(names, field, "a list of bones or their names", error)) {
        return NULL;
    }
    int *nodes = SCRIM_NEW(&stage->journal.arena, int, (size_t)names->item_count);
    for (int index = 0; nodes && index < names->item_count; index++) {
        if (!find_own_bone(stage, actor, names->items[index].text, &nodes[index], error)) {
            scrim_error_prefix(error, "in %s, ", field);
            return NULL;
        }
    }
    return nodes || SCRIM_FAIL_MEMORY(error) ? nodes : NULL;
}

static bool check_bones_free(ScrimStage *stage, int actor, const ScrimChains *chains,
                             ScrimError *error) {
    const ScrimModel *model = scrim_scene_record(&stage->scene, actor)->asset->model;
    for (int part = actor; (part = scrim_stage_next_part(stage, actor, part)) >= 0;) {
        const Object *other = scrim_scene_record(&stage->scene, part);
        for (int node = 0; scrim_cut_own_chains(other->cut) && node < model->node_count; node++) {
            if (chains->is_loose[node] && other->cut->chains->is_loose[node]) {
                return SCRIM_FAIL(
                    error, SCRIM_ERROR_VALUE,
                    "the bone \"%s\" already moves with \"%s\"; remove that part first",
                    model->nodes[node].name, other->name);
            }
        }
    }
    return true;
}

static const ScrimChains *make_chains(ScrimStage *stage, const ClothValues *values, int actor,
                                      ScrimError *error) {
    ScrimChainOptions options = {
        .roots = scrim_stage_find_bones(stage, actor, values->roots, "roots", error),
        .links = values->links < 0 ? SCRIM_LINKS_NONE : (ScrimLinks)values->links,
        .leaf_length = !isnan(values->leaf_length) ? (float)values->leaf_length
                       : values->pin_tips          ? 0.0f
                                                   : -1.0f};
    if (!options.roots) {
        return NULL;
    }
    options.root_count = values->roots->item_count;
    const ScrimModel *model = scrim_scene_record(&stage->scene, actor)->asset->model;
    return scrim_chains_make(model, &options, &stage->journal.arena, error);
}

bool scrim_stage_cut_chains(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error) {
    const ClothValues *values = &object->values.cloth;
    cut->springs = values->springs;
    cut->chains =
        cut->springs ? &cut->springs->chains : make_chains(stage, values, cut->actor, error);
    if (!cut->chains || !check_bones_free(stage, cut->actor, cut->chains, error)) {
        return false;
    }
    cut->shape = cut->chains->shape;
    cut->offset = &cut->chains->offset;
    object->parent.bone = cut->chains->node;
    return true;
}

/// The cloth's own space in the model's, with the model at rest.
static bool find_rest_space(ScrimStage *stage, const Object *object, Cut *cut) {
    ScrimArena scratch = {0};
    const ScrimPose *rest =
        scrim_pose_create(scrim_scene_record(&stage->scene, cut->actor)->asset->model, &scratch);
    if (rest) {
        ScrimPlace own = scrim_place_within(SCRIM_PLACE_IDENTITY, &object->values);
        ScrimAffine within =
            cut->offset ? *cut->offset : scrim_place_relative(own, (ScrimDouble3){0});
        int bone = object->parent.bone;
        cut->rest_space = bone < 0 ? within : scrim_affine_multiply(rest->globals[bone], within);
    }
    scrim_arena_free(&scratch);
    return rest != NULL;
}

static bool adhere(ScrimStage *stage, const Object *object, Cut *cut, const ScrimChains *added,
                   ScrimError *error) {
    if (cut->actor < 0 || cut->actor != object->parent.object) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "attach = \"skin\" needs an actor or its bone as the parent");
    }
    int count = cut->shape.strand_count, ends = cut->shape.pinned_tips ? 2 : 1;
    ScrimVec3 *pins = SCRIM_NEW(&stage->journal.arena, ScrimVec3, (size_t)count * 2);
    const bool *is_loose = scrim_stage_find_loose(stage, cut->actor, added);
    if (!pins || !is_loose || !find_rest_space(stage, object, cut)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    const ScrimVec3 *points = cut->shape.points;
    for (int strand = 0; strand < count; points += cut->shape.point_counts[strand++]) {
        pins[strand] = scrim_affine_apply(cut->rest_space, points[0]);
        pins[count + strand] =
            scrim_affine_apply(cut->rest_space, points[cut->shape.point_counts[strand] - 1]);
    }
    AdhesionOrder order = {scrim_scene_record(&stage->scene, cut->actor)->asset, is_loose, pins,
                           count * ends};
    cut->adhesion = scrim_assets_adhesion(stage->options.assets, &order, error);
    return cut->adhesion != NULL;
}

bool scrim_stage_adhere(ScrimStage *stage, const Object *object, Cut *cut, ScrimError *error) {
    return adhere(stage, object, cut, scrim_cut_own_chains(cut), error);
}

/// Takes an actor's new chains out of the body that an earlier cloth of this tick meets and holds
/// to.
static bool refit_cloth(ScrimStage *stage, const Object *record, const Cut *added,
                        const ScrimBody **body, ScrimError *error) {
    Cut *cut = (Cut *)record->cut; // The solver has yet to see it.
    for (int index = 0; !cut->garment && index < cut->body_count; index++) {
        if (cut->bodies[index].actor != added->actor) {
            continue;
        }
        *body = *body ? *body : scrim_stage_body(stage, added->actor, added->chains, error);
        if (!(cut->bodies[index].body =
                  scrim_stage_suit_body(stage, cut, added->actor, *body, error))) {
            return false;
        }
    }
    return !cut->adhesion || cut->actor != added->actor ||
           adhere(stage, record, cut, added->chains, error);
}

bool scrim_stage_recut_skins(ScrimStage *stage, const Cut *cut, ScrimError *error) {
    if (!scrim_cut_own_chains(cut)) {
        return true;
    }
    const ScrimBody *body = NULL;
    for (int object = stage->journal.objects.count - 1;
         object > STAGE_OBJECT &&
         scrim_scene_record(&stage->scene, object)->made_tick == stage->scene.tick;
         object--) {
        const Object *record = scrim_scene_record(&stage->scene, object);
        if (record->cut && scrim_scene_exists(&stage->scene, object) &&
            !refit_cloth(stage, record, cut, &body, error)) {
            return false;
        }
    }
    Numbers skins = stage->journal.skins;
    for (int index = 0; index < skins.count; index++) {
        const Object *record = scrim_scene_record(&stage->scene, skins.items[index]);
        // The solver has yet to see this tick, but earlier ones must stay as they were.
        if (record->skin->actor == cut->actor && record->made_tick == stage->scene.tick &&
            !scrim_stage_cut_skin(stage, record->skin, cut->chains, error)) {
            scrim_error_prefix(error, "it leaves nothing of the collider \"%s\": ", record->name);
            return false;
        }
    }
    return true;
}
