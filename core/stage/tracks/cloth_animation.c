// The `cloth_animation` clip.
#include "hold_clips.h"

#include <string.h>

static const ScrimProperty SOURCE[] = {
    SCRIM_PROPERTY(AnimateValues, weight, NUMBER,
                   "From 0, which is physics, to 1, which follows the pose.", SHARE,
                   .initial = {1}),
    SCRIM_PROPERTY(AnimateValues, animation, INDEX, "An animation of the cloth's bones.", .low = 1,
                   .high = 1e6, .unset = "the first of `file`; or the actor's pose, or rest"),
    SCRIM_PROPERTY(AnimateValues, file, PATH, "A glTF, VRMA or BVH file with the same bone names.",
                   .unset = "the cloth's own model"),
    INLINE(SCRIM_ANIMATE_TIMING),
    {0},
};

static const ScrimProperty OWN[] = {
    INLINE_AT(ClothAnimationValues, animate, SOURCE),
    SCRIM_PROPERTY(ClothAnimationValues, collide, BOOLEAN,
                   "Colliders and other layers still keep it out.", .initial = {1}),
    {0},
};

static const ScrimProperty CLOTH_ANIMATION[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "A cloth, a part, or an actor for all of its parts.",
                   .required = true),
    INLINE_AT(ClipValues, hold.animation, OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

/// The model whose bones a cue's animation is for, or NULL if its target has no bones that are
/// cloth.
static const ScrimModel *animated_model(const Scene *scene, const Cue *cue) {
    const Cut *cut = scrim_hold_cut(scene, cue);
    return !cut          ? scrim_scene_record(scene, cue->target.object)->asset->model
           : cut->chains ? scrim_cut_model(scene->journal, cut)
                         : NULL;
}

static bool moves_cloth(const ScrimStage *stage, const Cue *cue, const ScrimModel *model) {
    for (int index = 0; index < stage->solver.parts.count; index++) {
        const Part *part = stage->solver.parts.items[index];
        bool is_played = part->cut->chains && scrim_hold_takes_in(&stage->scene, cue, part) &&
                         scrim_cut_model(&stage->journal, part->cut) == model;
        for (int node = 0; is_played && node < model->node_count; node++) {
            if (part->cut->chains->is_loose[node] &&
                scrim_performance_drives(cue->animation.performance, node)) {
                return true;
            }
        }
    }
    return false;
}

static bool check_animation(const ScrimClip *clip, ScrimError *error) {
    if (scrim_data_field(clip->fields, "animation") || scrim_data_field(clip->fields, "file")) {
        return true;
    }
    for (const ScrimProperty *row = SCRIM_ANIMATE_TIMING; row->name; row++) {
        if (scrim_data_field(clip->fields, row->name)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s needs an `animation` or a `file`",
                              row->name);
        }
    }
    return true;
}

static bool bind_animation(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                           ScrimError *error) {
    cue->animation = (CueAnimation){0};
    if (!scrim_hold_check_target(stage, cue, true, error)) {
        return false;
    }
    if (!scrim_data_field(fields, "animation") && !scrim_data_field(fields, "file")) {
        return true;
    }
    const char *name = scrim_stage_name(stage, cue->target);
    const ScrimModel *model = animated_model(&stage->scene, cue);
    if (!model) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "\"%s\" has no bones for an animation to move; with no `animation` or "
                          "`file` it follows its rest pose, and pin clips can move its points",
                          name);
    }
    AnimateValues values = scrim_cue_values_at(cue, 0).animate;
    values.animation.number = isnan(values.animation.number) ? 1 : values.animation.number;
    // Cloth is no part of a humanoid, so its bones go by their names alone.
    ScrimModelAsset asset = {.model = model};
    memset(asset.humanoid.nodes, -1, sizeof asset.humanoid.nodes);
    if (!scrim_stage_cast_onto(stage, cue, &asset, &values, error)) {
        return false;
    }
    return (moves_cloth(stage, cue, model) ||
            SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                       "its animation moves no bone that is cloth in \"%s\"", name)) &&
           scrim_stage_time_animation(stage, cue, error);
}

static bool covers_animation(const Scene *scene, const Cue *upper, const Cue *lower) {
    (void)scene, (void)upper, (void)lower;
    return true;
}

const ClipRules SCRIM_CLOTH_ANIMATION_RULES = {
    .kind = {"cloth_animation", "Hands cloth from physics to an animation, or to its rest pose.",
             CLOTH_ANIMATION, false},
    .is_slowed = true,
    .check = check_animation,
    .bind = bind_animation,
    .covers = covers_animation};

/// The pose of a part's chains with no cloth and no clip of this kind.
static const ScrimPose *own_pose(Scene *scene, Part *part) {
    const ScrimPose *actor = scrim_scene_pose(scene, part->cut->actor);
    if (part->cut->costume) {
        scrim_costume_pose(part->cut->costume, actor, part->costume_pose);
    }
    return part->cut->costume ? part->costume_pose : actor;
}

static double seconds_at(const Cue *cue, int tick, float way_left) {
    AnimateMoment now = scrim_animate_moment(cue, tick);
    if (way_left == 0) {
        return now.seconds;
    }
    AnimateMoment before = scrim_animate_moment(cue, tick - 1);
    double duration = cue->animation.duration;
    double played = now.seconds - before.seconds + (now.rounds - before.rounds) * duration;
    double seconds = now.seconds - played * way_left;
    return now.rounds == before.rounds ? seconds : seconds - duration * floor(seconds / duration);
}

/// Bones that the cue does not animate go back toward the part's own pose, with the same share.
static void lay_cue(Scene *scene, const Part *part, const Cue *cue, const ScrimPose *own,
                    float share, float way_left) {
    ScrimPose *pose = part->holds->pose;
    const bool *is_loose = part->cut->chains->is_loose;
    const ScrimPerformance *performance =
        animated_model(scene, cue) == own->model ? cue->animation.performance : NULL;
    for (int node = 0; node < pose->model->node_count; node++) {
        if (is_loose[node] && !(performance && scrim_performance_drives(performance, node))) {
            pose->locals[node] =
                scrim_transform_blend(pose->locals[node], own->locals[node], share);
        }
    }
    if (performance) {
        ScrimPlaying playing = {
            .seconds = seconds_at(cue, scene->tick, way_left), .weight = share, .mask = is_loose};
        scrim_performance_apply(performance, playing, pose);
    }
}

/// Leaves in each loose node's global what takes its surroundings from rest, in the cloth's space.
static void find_moves(const ScrimChains *chains, const ScrimPose *own, ScrimPose *pose) {
    const ScrimModel *model = pose->model;
    ScrimAffine to_cloth = chains->node < 0 ? SCRIM_AFFINE_IDENTITY
                                            : scrim_affine_inverse(scrim_affine_multiply(
                                                  own->globals[chains->node], chains->offset));
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        if (!chains->is_loose[node]) {
            continue;
        }
        ScrimAffine above =
            parent >= 0 && chains->is_loose[parent]
                ? scrim_affine_multiply(pose->globals[parent], chains->rest[parent])
                : scrim_affine_multiply(to_cloth, parent < 0 ? model->root : own->globals[parent]);
        pose->globals[node] = scrim_affine_multiply(
            scrim_affine_multiply(above, scrim_affine_from_transform(pose->locals[node])),
            scrim_affine_inverse(chains->rest[node]));
    }
}

/// The node that carries a point. An added tip and a branch's first point have none of their own.
static int carrier_of(const ScrimModel *model, const ScrimChains *chains, int point,
                      bool is_first) {
    const int *nodes = chains->nodes;
    return nodes[point] >= 0 ? nodes[point]
           : is_first        ? model->nodes[nodes[point + 1]].parent
                             : nodes[point - 1];
}

static void follow_chain(Part *part, int strand, int first) {
    const ScrimChains *chains = part->cut->chains;
    const ScrimClothShape *shape = &part->cut->shape;
    const ScrimPose *pose = part->holds->pose;
    const ScrimVec3 *rest = shape->points, none = {0};
    ScrimQuat *turns = part->holds->turns;
    ScrimAffine move = pose->globals[carrier_of(pose->model, chains, first, true)];
    ScrimVec3 place = scrim_affine_apply(move, rest[first]);
    float weight = part->input.guide.weight;
    turns[first] = scrim_basis_rotation(move.basis);
    if (chains->nodes[first] >= 0 && !part->cut->adhesion) {
        ScrimAffine *pin = &part->pin_moves[strand];
        ScrimVec3 was = scrim_affine_apply(*pin, rest[first]);
        pin->basis = scrim_basis_make(
            scrim_quat_slerp(scrim_basis_rotation(pin->basis), turns[first], weight),
            scrim_vec3(1, 1, 1));
        pin->origin = scrim_vec3_subtract(scrim_vec3_lerp(was, place, weight),
                                          scrim_basis_apply(pin->basis, rest[first]));
    }
    for (int point = first + 1; point < first + shape->point_counts[strand]; point++) {
        // A bone gives its segment's twist, but the next may have been moved off its line.
        ScrimQuat turn = scrim_basis_rotation(move.basis);
        ScrimVec3 start = place, span = scrim_vec3_subtract(rest[point], rest[point - 1]);
        move = pose->globals[carrier_of(pose->model, chains, point, false)];
        place = scrim_affine_apply(move, rest[point]);
        ScrimVec3 aimed = scrim_vec3_normalize(scrim_quat_rotate(turn, span), none);
        ScrimVec3 wanted = scrim_vec3_normalize(scrim_vec3_subtract(place, start), aimed);
        bool has_length = scrim_vec3_length(span) > 1e-4f * (scrim_vec3_length(place) + 1e-3f);
        turns[point] =
            has_length ? scrim_quat_multiply(scrim_quat_between(aimed, wanted), turn) : turn;
    }
    if (shape->pinned_tips && shape->pinned_tips[strand]) {
        scrim_part_move_end(part, strand, true, place, weight);
    }
}

static void follow_chains(Part *part, const ScrimPose *own) {
    const ScrimClothShape *shape = &part->cut->shape;
    find_moves(part->cut->chains, own, part->holds->pose);
    for (int strand = 0, first = 0; strand < shape->strand_count;
         first += shape->point_counts[strand++]) {
        follow_chain(part, strand, first);
    }
    part->input.guide.turns = part->holds->turns;
}

/// Whether the cue comes, goes or leaps on this tick.
static bool jumps(const Scene *scene, HeldCue held, float share) {
    const Cue *cue = scrim_scene_cue(scene, held);
    float before = scrim_hold_share(scene, held, scene->tick - 1);
    return fabsf(share - before) > 0.5f ||
           (share > 0 && before > 0 &&
            scrim_cue_step(cue, scene->tick - 1).to != scrim_cue_step(cue, scene->tick).from);
}

bool scrim_part_gather_guide(Solver *solver, Part *part, ScrimError *error) {
    Scene *scene = &solver->scene;
    ScrimClothGuide *guide = &part->input.guide;
    const ScrimPose *own = NULL;
    float passing = 0;
    HeldCue held;
    for (CueWalk walk = scrim_cloth_cues(scene, part->object);
         scrim_cloth_next_cue(&walk, &held);) {
        const Cue *cue = scrim_scene_cue(scene, held);
        if (cue->kind != SCRIM_CLIP_CLOTH_ANIMATION) {
            continue;
        }
        float share = scrim_hold_share(scene, held, scene->tick);
        guide->jumps = (guide->jumps && share < 1) || jumps(scene, held, share);
        if (share == 0) {
            continue;
        }
        if (part->cut->chains && !own) {
            if (!scrim_part_holds(solver, part)) {
                return SCRIM_FAIL_MEMORY(error);
            }
            own = own_pose(scene, part);
            memcpy(part->holds->pose->locals, own->locals,
                   (size_t)own->model->node_count * sizeof *own->locals);
        }
        HoldMoment moment = scrim_hold_moment(solver, held);
        ClothAnimationValues values = moment.values.animation;
        float over = scrim_hold_mix(&guide->weight, (float)values.animate.weight, moment.share);
        passing = scrim_lerp(passing, !values.collide, share);
        if (own) {
            lay_cue(scene, part, cue, own, over, moment.way_left);
        }
    }
    if (own && guide->weight > 0) {
        follow_chains(part, own);
    }
    part->input.disabled |= passing > 0.5f && guide->weight > 0 ? SCRIM_CLOTH_CONTACTS : 0;
    return true;
}
