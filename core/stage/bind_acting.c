// Checking the targets of `expression`, `look_at` and `reach`, and finding the bones that they
// turn.
#include "internal.h"

#include <string.h>

bool scrim_stage_refuse_target(const ScrimStage *stage, const Cue *cue, const char *wanted,
                               ScrimError *error) {
    return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "target must be %s, not the %s \"%s\"", wanted,
                      SCRIM_OBJECT_KINDS[scrim_stage_kind(stage, cue->target)].name,
                      scrim_stage_name(stage, cue->target));
}

bool scrim_stage_bind_expression(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                                 ScrimError *error) {
    (void)fields;
    const Object *target = scrim_scene_record(&stage->scene, cue->target.object);
    if (!target->asset || cue->target.bone >= 0) {
        return scrim_stage_refuse_target(stage, cue, "an actor or a prop with a model", error);
    }
    const ScrimModel *model = target->asset->model;
    ScrimSuggestion suggestion = {.wanted = scrim_cue_values_at(cue, 0).expression.name};
    bool is_found = scrim_expression_find(model, suggestion.wanted) >= 0;
    for (int morph = 0; !is_found && morph < model->weight_count; morph++) {
        is_found = strcmp(model->weight_names[morph], suggestion.wanted) == 0;
    }
    if (is_found) {
        return true;
    }
    for (int index = 0; index < scrim_expression_count(model); index++) {
        scrim_suggestion_offer(&suggestion, model->acting->expressions[index].name);
    }
    for (int morph = 0; morph < model->weight_count; morph++) {
        scrim_suggestion_offer(&suggestion, model->weight_names[morph]);
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "\"%s\" has no expression or morph \"%s\"",
                    target->name, suggestion.wanted);
    scrim_suggestion_explain(&suggestion, "names", error);
    return false;
}

static bool is_below(const ScrimModel *model, int node, int ancestor) {
    return ancestor >= 0 && node > ancestor && scrim_node_descends(model, node, ancestor);
}

static bool fail_missing(const Object *actor, int bone, ScrimError *error) {
    return SCRIM_FAIL(error, SCRIM_ERROR_NAME,
                      "no bone of \"%s\" is known to be its %s; name it in the actor's humanoid "
                      "field",
                      actor->name, SCRIM_HUMANOID_BONE_NAMES[bone]);
}

bool scrim_stage_bind_look(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                           ScrimError *error) {
    (void)fields;
    if (scrim_stage_kind(stage, cue->target) != SCRIM_OBJECT_ACTOR) {
        return scrim_stage_refuse_target(stage, cue, "an actor", error);
    }
    const Object *actor = scrim_scene_record(&stage->scene, cue->target.object);
    const ScrimModel *model = actor->asset->model;
    const int *nodes = actor->asset->humanoid.nodes;
    ScrimHead head = {.neck = nodes[SCRIM_BONE_NECK], .head = nodes[SCRIM_BONE_HEAD]};
    if (head.head < 0) {
        return fail_missing(actor, SCRIM_BONE_HEAD, error);
    }
    for (ScrimSide side = SCRIM_SIDE_LEFT; side <= SCRIM_SIDE_RIGHT; side++) {
        int eye = nodes[scrim_bone_on_side(SCRIM_BONE_EYE, side)];
        int arm = nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, side)];
        head.eyes[side] = is_below(model, eye, head.head) ? eye : -1;
        // Some rigs hang their shoulders from the neck, which must then keep still.
        if (!is_below(model, head.head, head.neck) || is_below(model, arm, head.neck)) {
            head.neck = -1;
        }
    }
    cue->bend.head = head;
    cue->bend.root = head.neck >= 0 ? head.neck : head.head;
    return true;
}

/// The limb whose three bones end with this one of the left side's.
static bool take_limb(const Object *actor, int end, ScrimSide side, CueBend *bend,
                      ScrimError *error) {
    const ScrimModel *model = actor->asset->model;
    const int *nodes = actor->asset->humanoid.nodes;
    int first = scrim_bone_on_side(end - 2, side);
    for (int bone = first + 1; bone >= first; bone--) {
        if (nodes[bone] < 0) {
            return fail_missing(actor, bone, error);
        }
        if (!is_below(model, nodes[bone + 1], nodes[bone])) {
            return SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED,
                              "the %s of \"%s\" does not hang from its %s, so the limb cannot bend",
                              SCRIM_HUMANOID_BONE_NAMES[bone + 1], actor->name,
                              SCRIM_HUMANOID_BONE_NAMES[bone]);
        }
    }
    bool is_leg = end == SCRIM_BONE_FOOT;
    int shoulder = nodes[scrim_bone_on_side(SCRIM_BONE_SHOULDER, side)];
    bend->limb = (ScrimLimb){.upper = nodes[first],
                             .lower = nodes[first + 1],
                             .end = nodes[first + 2],
                             .is_leg = is_leg,
                             .is_right = side == SCRIM_SIDE_RIGHT,
                             .has_shoulder = !is_leg && is_below(model, nodes[first], shoulder),
                             .shoulder = shoulder};
    bend->root = bend->limb.has_shoulder ? shoulder : bend->limb.upper;
    return true;
}

bool scrim_stage_bind_reach(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                            ScrimError *error) {
    (void)fields;
    static const int ends[] = {SCRIM_BONE_HAND, SCRIM_BONE_FOOT};
    const Object *actor = scrim_scene_record(&stage->scene, cue->target.object);
    for (int index = 0; cue->target.bone >= 0 && index < SCRIM_COUNT(ends); index++) {
        for (ScrimSide side = SCRIM_SIDE_LEFT; side <= SCRIM_SIDE_RIGHT; side++) {
            int node = actor->asset->humanoid.nodes[scrim_bone_on_side(ends[index], side)];
            if (node == cue->target.bone) {
                return take_limb(actor, ends[index], side, &cue->bend, error);
            }
        }
    }
    return scrim_stage_refuse_target(
        stage, cue, "an actor's left_hand, right_hand, left_foot or right_foot", error);
}
