// Building a pose: its animation, then its looks and reaches, then its constraints and its cloth.
//
// The point of a look or a reach may ride on a bone that another one turns, and two actors may aim
// at each other. So each head and limb is solved on its own, from poses that hold animation alone:
// it solves afresh whatever its point rides on, and sees unbent what is already being solved. It
// keeps none of that, so no result depends on what was read before.
#include "sets/statics.h"

#include <scrim/cast/figure.h>

#include <string.h>

/// How many other heads and limbs one may solve, to find its points. It sees the rest unbent.
enum { MOST_NESTED_BENDS = 16 };

/// A head or a limb that is being solved.
typedef struct Bending {
    const struct Bending *outer; ///< That needs this one to find its point, or NULL.
    int actor, root;
    int *allowance;
} Bending;

typedef struct Sighting {
    ScrimPlace place;
    bool is_own; ///< It rides on the very head or limb that is aiming at it.
} Sighting;

static ScrimBend solve(Scene *scene, const Bending *bending);

ObjectValues scrim_bone_values(ScrimTransform transform) {
    return (ObjectValues){.position = to_doubles(transform.position),
                          .rotation = transform.rotation,
                          .scale = to_doubles(transform.scale)};
}

static void set_bone(const Cue *cue, int tick, double weight, ScrimTransform *bone) {
    ObjectValues values = scrim_bone_values(*bone);
    scrim_settings_apply(cue->settings, scrim_cue_seconds(cue, tick), weight, &values);
    *bone = (ScrimTransform){to_floats(values.position), values.rotation, to_floats(values.scale)};
}

/// The pose before any look or reach. It depends on no other object.
const ScrimPose *scrim_scene_animated_pose(Scene *scene, int object) {
    if (scrim_scene_record(scene, object)->still) {
        return scrim_scene_record(scene, object)->still->pose;
    }
    ObjectState *state = scene->states.items[object];
    ScrimPose *pose = state->animated;
    if (state->animated_stamp == scene->stamp) {
        return pose;
    }
    state->animated_stamp = scene->stamp;
    scrim_pose_reset(pose);
    for (int index = 0; index < state->cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, state->cues.items[index]);
        double weight;
        if (!scrim_scene_weigh(scene, state->cues.items[index], scene->tick, &weight)) {
            continue;
        }
        if (cue->kind == SCRIM_CLIP_ANIMATE) {
            scrim_animate_pose(cue, scene->tick, weight, pose);
        } else if (cue->kind == SCRIM_CLIP_EXPRESSION) {
            ExpressionValues values = scrim_cue_values(cue, scene->tick).expression;
            scrim_pose_express(pose, values.name, (float)values.weight, (float)weight);
        } else if (cue->kind == SCRIM_CLIP_SAY) {
            scrim_say_pose(cue, scene->tick, weight, pose);
        } else if (cue->kind == SCRIM_CLIP_SET && cue->target.bone >= 0) {
            set_bone(cue, scene->tick, weight, &pose->locals[cue->target.bone]);
        }
    }
    scrim_constraints_apply(pose);
    scrim_pose_finish(pose);
    return pose;
}

/// The highest node that the cue turns on this tick, or -1 if it is no look or reach that applies.
static int bent_root(const Scene *scene, HeldCue held) {
    const Cue *cue = scrim_scene_cue(scene, held);
    double weight;
    bool bends = cue->kind == SCRIM_CLIP_LOOK_AT || cue->kind == SCRIM_CLIP_REACH;
    return bends && scrim_scene_weigh(scene, held, scene->tick, &weight) ? cue->bend.root : -1;
}

/// The root of the head or limb on which a bone rides, if a cue bends that; or -1.
static int root_above(const Scene *scene, ScrimHandle bone) {
    const ObjectState *state = scene->states.items[bone.object];
    for (int index = 0; index < state->cues.count; index++) {
        int root = bent_root(scene, state->cues.items[index]);
        if (root >= 0 && scrim_node_descends(state->pose->model, bone.bone, root)) {
            return root;
        }
    }
    return -1;
}

/// In its model's space.
static ScrimAffine see_bone(Scene *scene, const Bending *seer, ScrimHandle bone, bool *is_own) {
    Bending inner = {seer, bone.object, root_above(scene, bone), seer->allowance};
    const Bending *same = seer;
    while (same && (same->actor != inner.actor || same->root != inner.root)) {
        same = same->outer;
    }
    *is_own = *is_own || same == seer;
    ScrimBend bend = {0};
    if (inner.root >= 0 && !same && *seer->allowance > 0) {
        --*seer->allowance;
        bend = solve(scene, &inner);
    }
    return scrim_bend_global(&bend, scrim_scene_animated_pose(scene, bone.object), bone.bone);
}

/// As scrim_scene_place, for a head or a limb that is being solved.
static Sighting see(Scene *scene, const Bending *seer, ScrimHandle handle, int depth) {
    if (handle.object <= STAGE_OBJECT || depth > DEEPEST_NESTING) {
        return (Sighting){SCRIM_PLACE_IDENTITY, false};
    }
    if (!scrim_scene_exists(scene, handle.object)) {
        return (Sighting){scrim_scene_place(scene, handle), false};
    }
    const ObjectState *state = scrim_scene_values(scene, handle.object);
    Sighting sighting = see(scene, seer, state->parent, depth + 1);
    if (sighting.is_own && state->parent_cue && state->parent_cue->kind == SCRIM_CLIP_ATTACH) {
        // A hand that has taken what it reaches for goes on reaching for where it took it.
        sighting = (Sighting){state->parent_cue->placing->taken, false};
    } else {
        sighting.place = scrim_object_place(scrim_scene_record(scene, handle.object),
                                            sighting.place, &state->values);
    }
    if (handle.bone >= 0) {
        ScrimAffine bone = see_bone(scene, seer, handle, &sighting.is_own);
        sighting.place = scrim_place_multiply(sighting.place, bone);
    }
    return sighting;
}

/// A point of a cue, in the space of a model that is at this place.
static ScrimVec3 locate(Scene *scene, const Bending *seer, ScrimHandle space, ScrimDouble3 vector,
                        ScrimPlace model) {
    if (space.object > STAGE_OBJECT) {
        vector = scrim_place_apply(see(scene, seer, space, 0).place, to_floats(vector));
    }
    return to_floats(scrim_point_within(model, vector));
}

/// How much of the cue lies over this head or limb.
static float share_of(const Scene *scene, HeldCue held, int root) {
    double weight;
    if (bent_root(scene, held) != root || !scrim_scene_weigh(scene, held, scene->tick, &weight)) {
        return 0;
    }
    return (float)(weight *
                   scrim_cue_values(scrim_scene_cue(scene, held), scene->tick).bend.weight);
}

/// A limb as it is animated, in another space.
typedef struct Outline {
    ScrimVec3 root, end;
    float length;
} Outline;

static Outline outline_of(Scene *scene, const Cue *reach, ScrimAffine model) {
    const ScrimAffine *bones = scrim_scene_animated_pose(scene, reach->target.object)->globals;
    ScrimVec3 root = scrim_affine_apply(model, bones[reach->bend.limb.upper].origin);
    ScrimVec3 joint = scrim_affine_apply(model, bones[reach->bend.limb.lower].origin);
    ScrimVec3 end = scrim_affine_apply(model, bones[reach->bend.limb.end].origin);
    return (Outline){root, end, scrim_vec3_distance(root, joint) + scrim_vec3_distance(joint, end)};
}

/// Halfway between two limbs' ends, but drawn in to where both get with some bend left.
static ScrimVec3 meeting_point(Outline a, Outline b) {
    float ease = 0.96f * (a.length + b.length) / 2, half = scrim_vec3_distance(a.root, b.root) / 2;
    ScrimVec3 centre =
        scrim_vec3_lerp(a.root, b.root, a.length / scrim_max(a.length + b.length, 1e-9f));
    ScrimVec3 way = scrim_vec3_subtract(scrim_vec3_lerp(a.end, b.end, 0.5f), centre);
    float room = sqrtf(scrim_max(ease * ease - half * half, 0)), length = scrim_vec3_length(way);
    return scrim_vec3_add_scaled(centre, way, length > room ? room / length : 1);
}

/// Two hands that each went to where the other is would swap places. So as far as the hand that
/// this cue aims at reaches back, the point moves to where they can meet, and each takes half its
/// offset.
static ScrimVec3 meet(Scene *scene, const Bending *seer, const Cue *cue, ScrimPlace model,
                      ScrimVec3 point) {
    ScrimHandle other = cue->bend.point;
    HeldCues cues = scrim_scene_exists(scene, other.object)
                        ? scene->states.items[other.object]->cues
                        : (HeldCues){0};
    const Cue *answer = NULL;
    float share = 0;
    for (int index = 0; index < cues.count; index++) {
        const Cue *held = scrim_scene_cue(scene, cues.items[index]);
        if (held->kind == SCRIM_CLIP_REACH && held != cue && held->target.bone == other.bone) {
            bool answers = held->bend.point.object == cue->target.object &&
                           held->bend.point.bone == cue->target.bone;
            share = scrim_lerp(share, answers, share_of(scene, cues.items[index], held->bend.root));
            answer = held;
        }
    }
    if (!answer || share == 0) {
        return point;
    }
    ScrimPlace place = see(scene, seer, (ScrimHandle){other.object, -1}, 0).place;
    ScrimAffine theirs = {scrim_basis_multiply(scrim_basis_inverse(model.basis), place.basis),
                          to_floats(scrim_point_within(model, place.origin))};
    ScrimVec3 offset =
        scrim_vec3_subtract(point, locate(scene, seer, other, (ScrimDouble3){0}, model));
    ScrimVec3 meeting = meeting_point(outline_of(scene, cue, SCRIM_AFFINE_IDENTITY),
                                      outline_of(scene, answer, theirs));
    return scrim_vec3_lerp(point, scrim_vec3_add_scaled(meeting, offset, 0.5f), share);
}

static ScrimBend bend_by(Scene *scene, const Bending *bending, const Cue *cue, ScrimPlace model) {
    const ScrimPose *pose = scrim_scene_animated_pose(scene, bending->actor);
    BendValues values = scrim_cue_values(cue, scene->tick).bend;
    ScrimVec3 point = locate(scene, bending, scrim_cue_space_or_origin(cue, cue->bend.point),
                             values.point.vector, model);
    if (cue->kind == SCRIM_CLIP_LOOK_AT) {
        ScrimLook look = {point, (float)values.head, (float)values.eyes,
                          (float)(values.max_yaw * SCRIM_RADIANS_PER_DEGREE),
                          (float)(values.max_pitch * SCRIM_RADIANS_PER_DEGREE)};
        return scrim_head_look(&cue->bend.head, pose, &look);
    }
    ScrimReach reach = {.point = meet(scene, bending, cue, model, point),
                        .has_pole = !isnan(values.pole.vector.x),
                        .has_rotation = !isnan(values.rotation.x)};
    if (reach.has_pole) {
        reach.pole = locate(scene, bending, scrim_cue_space_or_origin(cue, cue->bend.pole),
                            values.pole.vector, model);
    }
    if (reach.has_rotation) {
        if (cue->origin.object > STAGE_OBJECT) {
            ScrimBasis origin = see(scene, bending, cue->origin, 0).place.basis;
            values.rotation = scrim_quat_multiply(scrim_basis_rotation(origin), values.rotation);
        }
        // By way of a basis, which gives the bone this rotation even in a mirrored actor.
        ScrimBasis wanted = scrim_basis_make(values.rotation, scrim_vec3(1, 1, 1));
        reach.rotation =
            scrim_basis_rotation(scrim_basis_multiply(scrim_basis_inverse(model.basis), wanted));
    }
    return scrim_limb_reach(&cue->bend.limb, pose, &reach);
}

static ScrimBend solve(Scene *scene, const Bending *bending) {
    HeldCues cues = scene->states.items[bending->actor]->cues;
    ScrimPlace model = see(scene, bending, (ScrimHandle){bending->actor, -1}, 0).place;
    int lowest = cues.count - 1;
    while (lowest > 0 && share_of(scene, cues.items[lowest], bending->root) < 1) {
        lowest--;
    }
    ScrimBend bend = {0};
    for (int index = lowest; index < cues.count; index++) {
        float share = share_of(scene, cues.items[index], bending->root);
        if (share > 0) {
            ScrimBend over =
                bend_by(scene, bending, scrim_scene_cue(scene, cues.items[index]), model);
            scrim_bend_blend(&bend, &over, scrim_scene_animated_pose(scene, bending->actor), share);
        }
    }
    return bend;
}

/// Gives whether there was any look or reach.
static bool apply_bends(Scene *scene, int actor, ScrimPose *pose) {
    enum { HEAD_AND_LIMBS = 5 };
    HeldCues cues = scene->states.items[actor]->cues;
    int done[HEAD_AND_LIMBS], count = 0;
    for (int index = 0; index < cues.count && count < HEAD_AND_LIMBS; index++) {
        int root = bent_root(scene, cues.items[index]), allowance = MOST_NESTED_BENDS;
        for (int earlier = 0; earlier < count; earlier++) {
            root = done[earlier] == root ? -1 : root;
        }
        if (root >= 0) {
            ScrimBend bend = solve(scene, &(Bending){NULL, actor, root, &allowance});
            scrim_bend_apply(&bend, pose);
            done[count++] = root;
        }
    }
    return count > 0;
}

static void copy_pose(ScrimPose *pose, const ScrimPose *from) {
    const ScrimModel *model = pose->model;
    memcpy(pose->locals, from->locals, (size_t)model->node_count * sizeof *pose->locals);
    memcpy(pose->globals, from->globals, (size_t)model->node_count * sizeof *pose->globals);
    memcpy(pose->weights, from->weights, (size_t)model->weight_count * sizeof *pose->weights);
    memcpy(pose->expressions, from->expressions,
           (size_t)scrim_expression_count(model) * sizeof *pose->expressions);
}

const ScrimPose *scrim_scene_pose(Scene *scene, int object) {
    if (scrim_scene_record(scene, object)->still) {
        return scrim_scene_record(scene, object)->still->pose;
    }
    ObjectState *state = scene->states.items[object];
    if (state->pose_stamp == scene->stamp) {
        return state->pose;
    }
    state->pose_stamp = scene->stamp;
    copy_pose(state->pose, scrim_scene_animated_pose(scene, object));
    if (apply_bends(scene, object, state->pose)) {
        scrim_constraints_apply(state->pose);
        scrim_pose_finish(state->pose);
    }
    scrim_expressions_apply(state->pose);
    scrim_figure_move_lids(state->pose, &scrim_scene_record(scene, object)->asset->humanoid);
    if (scene->drive_bones && scrim_scene_record(scene, object)->has_chains) {
        scene->drive_bones(scene->context, object, state->pose);
    }
    return state->pose;
}
