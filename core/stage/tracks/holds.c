#include "hold_clips.h"

Holds *scrim_part_holds(Solver *solver, Part *part) {
    if (part->holds) {
        return part->holds;
    }
    ScrimArena *arena = &solver->scene.arena;
    const Cut *cut = part->cut;
    size_t count = (size_t)cut->point_count;
    Holds *holds = SCRIM_NEW(arena, Holds, 1);
    if (!holds || !(holds->torn_ticks = SCRIM_NEW(arena, int, count)) ||
        !(holds->torn = SCRIM_NEW(arena, bool, count)) ||
        !(holds->runs = SCRIM_NEW(arena, int, count)) ||
        !(holds->turns = SCRIM_NEW(arena, ScrimQuat, count)) ||
        (cut->chains &&
         !(holds->pose = scrim_pose_create(scrim_cut_model(solver->scene.journal, cut), arena)))) {
        return NULL;
    }
    for (size_t point = 0; point < count; point++) {
        holds->torn_ticks[point] = SCRIM_NEVER;
    }
    return part->holds = holds;
}

const ScrimModel *scrim_cut_model(const Journal *journal, const Cut *cut) {
    return cut->costume ? &cut->costume->model : journal->objects.items[cut->actor]->asset->model;
}

CueWalk scrim_cloth_cues(const Scene *scene, int object) {
    int actor = scrim_scene_record(scene, object)->cut->actor;
    return (CueWalk){.lists = {scene->states.items[object]->cues,
                               actor >= 0 ? scene->states.items[actor]->cues : (HeldCues){0}}};
}

bool scrim_cloth_next_cue(CueWalk *walk, HeldCue *held) {
    int from = -1;
    for (int list = 0; list < SCRIM_COUNT(walk->lists); list++) {
        if (walk->next[list] < walk->lists[list].count &&
            (from < 0 || walk->lists[list].items[walk->next[list]].cue < held->cue)) {
            *held = walk->lists[list].items[walk->next[list]];
            from = list;
        }
    }
    if (from >= 0) {
        walk->next[from]++;
    }
    return from >= 0;
}

float scrim_hold_share(const Scene *scene, HeldCue held, int tick) {
    double weight;
    return scrim_scene_weigh(scene, held, tick, &weight)
               ? scrim_clamp((float)scrim_ease(SCRIM_EASE_SMOOTH, weight), 0, 1)
               : 0;
}

HoldMoment scrim_hold_moment(const Solver *solver, HeldCue held) {
    const Scene *scene = &solver->scene;
    const Cue *cue = scrim_scene_cue(scene, held);
    HoldMoment moment = {.share = scrim_hold_share(scene, held, scene->tick)};
    double seconds = scrim_cue_seconds(cue, scene->tick), weight;
    if (solver->way_left > 0 && scrim_scene_weigh(scene, held, scene->tick - 1, &weight)) {
        CueStep step = scrim_cue_step(cue, scene->tick - 1);
        moment.way_left = solver->way_left;
        moment.share = scrim_lerp(moment.share, scrim_hold_share(scene, held, scene->tick - 1),
                                  moment.way_left);
        seconds = step.to + (step.from - step.to) * moment.way_left;
    }
    moment.values = scrim_cue_values_at(cue, seconds).hold;
    return moment;
}

float scrim_hold_mix(float *beneath, float weight, float share) {
    *beneath = scrim_min(*beneath * (1 - share) + weight * share, 1);
    return *beneath > 0 ? scrim_min(weight * share / *beneath, 1) : 0;
}

const Cut *scrim_hold_cut(const Scene *scene, const Cue *cue) {
    return cue->target.bone < 0 ? scrim_scene_record(scene, cue->target.object)->cut : NULL;
}

bool scrim_hold_takes_in(const Scene *scene, const Cue *cue, const Part *part) {
    return scrim_scene_exists(scene, part->object) &&
           (part->object == cue->target.object || part->cut->actor == cue->target.object);
}

bool scrim_hold_check_target(const ScrimStage *stage, const Cue *cue, bool may_be_actor,
                             ScrimError *error) {
    const Cut *cut = scrim_hold_cut(&stage->scene, cue);
    if (cut) {
        return cut->point_count > 0 ||
               SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "\"%s\" has no bones that hang free, so it is not simulated",
                          scrim_stage_name(stage, cue->target));
    }
    return (may_be_actor && scrim_stage_kind(stage, cue->target) == SCRIM_OBJECT_ACTOR) ||
           scrim_stage_refuse_target(stage, cue,
                                     may_be_actor ? "a cloth, a part of an actor, or an actor"
                                                  : "a cloth or one part of an actor",
                                     error);
}

void scrim_part_move_end(Part *part, int strand, bool is_tip, ScrimVec3 point, float share) {
    const ScrimClothShape *shape = &part->cut->shape;
    ScrimAffine *moves = part->pin_moves + (is_tip ? shape->strand_count : 0);
    const ScrimAffine **given = is_tip ? &part->input.tip_moves : &part->input.pin_moves;
    for (int other = 0; !*given && other < shape->strand_count; other++) {
        moves[other] = SCRIM_AFFINE_IDENTITY;
    }
    *given = moves;
    const ScrimVec3 *rest = shape->points + (is_tip ? shape->point_counts[strand] - 1 : 0);
    for (int before = 0; before < strand; before++) {
        rest += shape->point_counts[before];
    }
    ScrimVec3 way = scrim_vec3_subtract(point, scrim_affine_apply(moves[strand], *rest));
    moves[strand].origin = scrim_vec3_add_scaled(moves[strand].origin, way, share);
}
