// The bodies that a cloth meets.
#include "fitted.h"
#include "internal.h"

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
        if (!scrim_skin_seat(asset->model, &made, error) ||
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

const ScrimBody *scrim_stage_suit_body(ScrimStage *stage, const Cut *cut, int actor,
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
    if (!(body = scrim_stage_suit_body(stage, cut, actor, body, error))) {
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
        if (!scrim_stage_find_modelled(stage, others->items[index].text, other, error) ||
            (!(values->body && *other == cut->actor) &&
             !add_body(stage, cut, *other, false, error))) {
            scrim_error_prefix(error, "in collide_with, ");
            return false;
        }
    }
    return true;
}
