// Cloth and colliders that are made from an actor's own bones and skin.
#include "fitted.h"
#include "internal.h"

#include <string.h>

/// Flags the nodes that the actor's bone chains move, with those of one that is about to be made.
static bool *find_loose(ScrimStage *stage, int actor, const ScrimChains *added) {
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

static bool find_actor(ScrimStage *stage, const char *name, int *actor, ScrimError *error) {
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
    humanoid->is_loose = find_loose(stage, actor, added);
    return humanoid->is_loose || SCRIM_FAIL_MEMORY(error);
}

const ScrimBody *scrim_stage_body(ScrimStage *stage, int actor, const ScrimChains *added,
                                  ScrimError *error) {
    Object *record = stage->journal.objects.items[actor];
    Rig rig = {.asset = record->asset};
    if (record->body && !added) {
        return record->body;
    }
    const ScrimBody *body = scrim_stage_shape_of(stage, actor, added, &rig.humanoid, error)
                                ? scrim_assets_body(stage->options.assets, &rig, error)
                                : NULL;
    record->body = body;
    return body;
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

/// Makes the model's space at rest ride on the skin's node.
static bool seat_skin(const ScrimModel *model, Skin *skin, ScrimError *error) {
    ScrimArena scratch = {0};
    const ScrimPose *rest = scrim_pose_create(model, &scratch);
    skin->offset = rest && skin->node >= 0 ? scrim_affine_inverse(rest->globals[skin->node])
                                           : SCRIM_AFFINE_IDENTITY;
    scrim_arena_free(&scratch);
    return rest || SCRIM_FAIL_MEMORY(error);
}

/// One that other cloth meets already, so that it is posed once a tick for all.
static const Skin *find_skin(const Solver *solver, int actor, const ScrimPatch *patch) {
    for (int index = 0; index < solver->parts.count; index++) {
        const Cut *cut = solver->parts.items[index]->cut;
        for (int at = 0; at < 2 * cut->body_count; at++) {
            const Skin *skin = cut->bodies[at / 2].skins[at % 2];
            if (skin && skin->actor == actor && skin->patch == patch) {
                return skin;
            }
        }
    }
    return NULL;
}

static bool add_skin(ScrimStage *stage, Bodily *bodily, const ScrimPatch *patch,
                     ScrimError *error) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, bodily->actor)->asset;
    const Skin *skin = find_skin(&stage->solver, bodily->actor, patch);
    if (patch && !skin) {
        bool is_face = patch == bodily->body->face;
        Skin made = {.actor = bodily->actor,
                     .patch = patch,
                     .is_face = is_face,
                     .node = is_face ? asset->humanoid.nodes[SCRIM_BONE_HEAD] : -1};
        if (!seat_skin(asset->model, &made, error) ||
            !((skin = scrim_arena_copy(&stage->journal.arena, &made, 1, sizeof made)) ||
              SCRIM_FAIL_MEMORY(error))) {
            return false;
        }
    }
    if (skin) {
        bodily->skins[bodily->skin_count++] = skin;
    }
    return true;
}

static bool is_below(const ScrimModel *model, int node, int ancestor) {
    while (node > ancestor) {
        node = model->nodes[node].parent;
    }
    return ancestor >= 0 && node == ancestor;
}

/// Whether its chains are linked, and hang from the hips or the waist.
static bool is_skirt(const ScrimModelAsset *asset, const Cut *cut) {
    if (!cut->chains || cut->chains->shape.links == SCRIM_LINKS_NONE) {
        return false;
    }
    int carrier = cut->chains->node;
    carrier = cut->costume && carrier >= 0 ? cut->costume->leaders[carrier] : carrier;
    int chest = asset->humanoid.nodes[SCRIM_BONE_CHEST];
    return !is_below(asset->model, carrier,
                     chest >= 0 ? chest : asset->humanoid.nodes[SCRIM_BONE_HEAD]);
}

/// A hand that swings past a skirt hooks its hem and lifts it over the waist, so a skirt meets
/// none.
static const ScrimBody *suit_body(ScrimStage *stage, const Cut *cut, int actor,
                                  const ScrimBody *body, ScrimError *error) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, actor)->asset;
    if (!body || actor != cut->actor || !is_skirt(asset, cut)) {
        return body;
    }
    ScrimBody *armless = SCRIM_NEW(&stage->journal.arena, ScrimBody, 1);
    ScrimBodyCapsule *capsules =
        SCRIM_NEW(&stage->journal.arena, ScrimBodyCapsule, (size_t)body->capsule_count);
    if (!armless || !capsules) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    const int *nodes = asset->humanoid.nodes;
    for (int index = 0; index < body->capsule_count; index++) {
        int node = body->capsules[index].node;
        if (!is_below(asset->model, node, nodes[SCRIM_BONE_UPPER_ARM]) &&
            !is_below(asset->model, node,
                      nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, SCRIM_SIDE_RIGHT)])) {
            capsules[armless->capsule_count++] = body->capsules[index];
        }
    }
    armless->capsules = capsules;
    return armless;
}

/// A model that is no humanoid has no body, which is an error only if one was asked for.
static bool add_body(ScrimStage *stage, Cut *cut, int actor, bool is_asked, ScrimError *error) {
    bool is_own = actor == cut->actor;
    const ScrimBody *body =
        is_own && cut->garment && cut->garment->body
            ? cut->garment->body
            : scrim_stage_body(stage, actor, is_own ? scrim_cut_own_chains(cut) : NULL, error);
    if (!(body = suit_body(stage, cut, actor, body, error))) {
        return !is_asked && error->code == SCRIM_ERROR_UNSUPPORTED;
    }
    Bodily *bodily = &cut->bodies[cut->body_count++];
    *bodily = (Bodily){.actor = actor, .body = body};
    return !(cut->garment && cut->garment->meets_skin) ||
           (add_skin(stage, bodily, body->torso, error) &&
            add_skin(stage, bodily, body->face, error));
}

bool scrim_stage_find_bodies(ScrimStage *stage, const Object *object, Cut *cut, ScrimError *error) {
    const ClothValues *values = &object->values.cloth;
    const ScrimData *others = values->collide_with;
    if (others &&
        !scrim_check_names(others, "collide_with", "a list of actors or their names", error)) {
        return false;
    }
    int count = others ? others->item_count : 0;
    cut->bodies = SCRIM_NEW(&stage->journal.arena, Bodily, (size_t)count + 1);
    cut->partners = SCRIM_NEW(&stage->journal.arena, int, (size_t)count);
    if (!cut->bodies || !cut->partners) {
        return SCRIM_FAIL_MEMORY(error);
    }
    bool is_asked = object->kind == SCRIM_OBJECT_CLOTH;
    if (values->body && cut->actor < 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "body = true needs an actor or its bone as the parent");
    }
    if (values->body && !add_body(stage, cut, cut->actor, is_asked, error)) {
        return false;
    }
    for (int index = 0; index < count; index++) {
        int *other = &cut->partners[cut->partner_count++];
        if (!find_actor(stage, others->items[index].text, other, error) ||
            (!(values->body && *other == cut->actor) &&
             !add_body(stage, cut, *other, false, error))) {
            scrim_error_prefix(error, "in collide_with, ");
            return false;
        }
    }
    return true;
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

static const int *find_bones(ScrimStage *stage, int actor, const ScrimData *names,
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
        .roots = find_bones(stage, actor, values->roots, "roots", error),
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
    const bool *is_loose = find_loose(stage, cut->actor, added);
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
        if (!(cut->bodies[index].body = suit_body(stage, cut, added->actor, *body, error))) {
            return false;
        }
    }
    return !cut->adhesion || cut->actor != added->actor ||
           adhere(stage, record, cut, added->chains, error);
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

/// Leaves out what the actor's bone chains move, since cloth must not meet its own rest shape.
static bool cut_patch(ScrimStage *stage, Skin *skin, const ScrimChains *added, ScrimError *error) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, skin->actor)->asset;
    bool *is_kept = find_loose(stage, skin->actor, added);
    for (int node = 0; is_kept && node < asset->model->node_count; node++) {
        is_kept[node] = skin->is_chosen[node] && !is_kept[node];
    }
    const ScrimPatch *patch = is_kept || SCRIM_FAIL_MEMORY(error)
                                  ? scrim_assets_patch(stage->options.assets, asset, is_kept, error)
                                  : NULL;
    skin->patch = patch ? patch : skin->patch;
    return patch != NULL;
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
            !cut_patch(stage, record->skin, cut->chains, error)) {
            scrim_error_prefix(error, "it leaves nothing of the collider \"%s\": ", record->name);
            return false;
        }
    }
    return true;
}

static bool choose_bones(ScrimStage *stage, const SolidValues *values, Skin *skin, bool *is_chosen,
                         ScrimError *error) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, skin->actor)->asset;
    const ScrimData *bones = values->shape.bones;
    const int *nodes = bones ? find_bones(stage, skin->actor, bones, "bones", error) : NULL;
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
    if (!find_actor(stage, values->shape.actor, &actor, error)) {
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
        !cut_patch(stage, skin, NULL, error) || !seat_skin(model, skin, error)) {
        return false;
    }
    object->values.parent = values->shape.actor;
    object->skin = skin;
    return true;
}
