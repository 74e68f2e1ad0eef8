// One tick of the running digests. It mirrors what cloth_tick.c and the tracks read: whatever they
// come to read must be digested here, and tests/scripts/reload_oracle_test.lua looks for a lapse.
#include "cloth_tick.h"
#include "tracks/hold_clips.h"

void scrim_causes_open(Causes *causes, Scene scene) {
    Moment moment = {.scene = scene, .births = &causes->births};
    *causes = (Causes){.tick = -1, .now = moment, .past = {moment, moment}};
}

void scrim_causes_free(Causes *causes) {
    scrim_births_free(&causes->births);
    scrim_moment_free(&causes->now);
    scrim_moment_free(&causes->past[0]);
    scrim_moment_free(&causes->past[1]);
    void *const blocks[] = {causes->ties.items,       causes->members.items,
                            causes->group_ends.items, causes->has_had_cue.items,
                            causes->stretches.items,  causes->influences.items};
    for (int index = 0; index < SCRIM_COUNT(blocks); index++) {
        scrim_free(blocks[index]);
    }
}

uint64_t scrim_part_cause(const Part *part, int tick) {
    int age = tick - part->made_tick;
    return age >= 0 && age < part->lineage.digests.count ? part->lineage.digests.items[age] : 0;
}

static void note_carrier(void *context, int object) {
    Moment *moment = context;
    moment->glimpses.items[object].carrier_stamp = moment->scene.stamp;
}

static bool stand_on(Solver *solver, Moment *moment, int tick, ScrimError *error) {
    if (!scrim_moment_seek(moment, tick, error)) {
        return false;
    }
    scrim_solver_visit_carriers(solver, &moment->scene, note_carrier, moment);
    return true;
}

static uint64_t digest_stage(Scene *scene) {
    const StageValues *stage = &scrim_scene_values(scene, STAGE_OBJECT)->values.stage;
    const double facts[] = {scene->tick, stage->substeps,
                            scrim_scene_time_scale(scene, scene->tick),
                            scrim_scene_scaled_seconds(scene, scene->tick)};
    return DIGEST_OF(DIGEST_OF(0, facts), stage->gravity);
}

/// Of those that a group shares, the last counts. Which parts those are depends on what is shown.
static uint64_t digest_blends(Scene *scene, Part *const *parts, int count) {
    uint64_t digest = 0;
    for (int index = 0; index < count; index++) {
        const Cue *blend = scrim_part_find_blend(parts[index], scene);
        if (!blend) {
            continue;
        }
        digest = scrim_hash_integer(digest + (uint64_t)index, blend->mark.digest);
        for (int other = 0; other < count; other++) {
            const Cue *rival = scrim_part_find_blend(parts[other], scene);
            digest = scrim_hash_integer(digest, rival && rival > blend);
        }
    }
    return digest;
}

static uint64_t digest_part(uint64_t digest, Moment *now, const Part *part, bool is_split) {
    Scene *scene = &now->scene;
    digest = scrim_hash_integer(digest + scrim_cloth_isa(part->cloth),
                                scrim_part_cause(part, scene->tick - 1));
    scrim_moment_include(now, part->object);
    HeldCue held;
    for (CueWalk walk = scrim_cloth_cues(scene, part->object);
         scrim_cloth_next_cue(&walk, &held);) {
        uint64_t own = scrim_digest_handling(scene, held, is_split);
        if (own) {
            CueNeeds needs = scrim_cue_needs(scrim_scene_cue(scene, held));
            for (int other = 0; other < SCRIM_COUNT(needs.objects); other++) {
                scrim_moment_include(now, needs.objects[other]);
            }
            digest = scrim_hash_integer(digest, own);
        }
    }
    for (int point = 0; part->holds && point < part->cut->point_count; point++) {
        if (part->holds->torn_ticks[point] == scene->tick) {
            digest = scrim_hash_integer(digest, (uint64_t)point);
        }
    }
    return digest;
}

static uint64_t digest_cast(const Moment *now) {
    uint64_t cast = 0;
    for (int index = 0; index < now->walked.count; index++) {
        cast = scrim_hash_integer(cast, (uint64_t)now->walked.items[index]);
    }
    return cast;
}

/// The solver looks two ticks back for an object's pace and its jumps. An object that has only now
/// begun to matter must bring those ticks with it.
static bool add_past(Solver *solver, uint64_t *digest, ScrimError *error) {
    Causes *causes = &solver->causes;
    const Moment *now = &causes->now;
    for (int tick = now->scene.tick - 1; tick >= 0 && tick >= now->scene.tick - 2; tick--) {
        Moment *past = &causes->past[tick % 2];
        bool is_there = past->scene.tick == tick && past->glimpses.count == now->glimpses.count;
        if (!is_there && !stand_on(solver, past, tick, error)) {
            return false;
        }
        scrim_moment_begin_walk(past);
        for (int index = 0; index < now->walked.count; index++) {
            scrim_moment_include(past, now->walked.items[index]);
        }
        *digest = scrim_moment_end_walk(past, *digest);
        if (past->lacks_memory) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return true;
}

static bool trace_group(Solver *solver, Part *const *parts, int count, uint64_t digest,
                        ScrimError *error) {
    Moment *now = &solver->causes.now;
    Scene *scene = &now->scene;
    uint64_t blends = digest_blends(scene, parts, count);
    bool is_split = blends || scrim_count_steps(scrim_scene_time_scale(scene, scene->tick)) > 1;
    digest = scrim_hash_integer(digest, blends);
    scrim_moment_begin_walk(now);
    for (int index = 0; index < count; index++) {
        digest = digest_part(digest, now, parts[index], is_split);
    }
    digest = scrim_digest_surroundings(digest, &solver->causes, parts, count, is_split);
    digest = scrim_moment_end_walk(now, digest);
    uint64_t cast = digest_cast(now);
    bool is_recast = false;
    for (int index = 0; index < count; index++) {
        is_recast = is_recast || parts[index]->lineage.cast != cast;
        parts[index]->lineage.cast = cast;
        parts[index]->lineage.partner_count = count - 1;
    }
    if (is_recast && !add_past(solver, &digest, error)) {
        return false;
    }
    for (int index = 0; index < count; index++) {
        now->lacks_memory |=
            !SCRIM_PUSH(parts[index]->lineage.digests, scrim_hash_integer(digest, (uint64_t)index));
    }
    return !now->lacks_memory || SCRIM_FAIL_MEMORY(error);
}

static bool trace_tick(Solver *solver, int tick, ScrimError *error) {
    Causes *causes = &solver->causes;
    if (!stand_on(solver, &causes->now, tick, error)) {
        return false;
    }
    if (!scrim_causes_group(solver) || !scrim_causes_survey(causes)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    uint64_t stage = digest_stage(&causes->now.scene);
    for (int group = 0, first = 0; group < causes->group_ends.count; group++) {
        int end = causes->group_ends.items[group];
        if (!trace_group(solver, causes->members.items + first, end - first, stage, error)) {
            return false;
        }
        first = end;
    }
    return true;
}

/// A tick that was left half done cannot be taken back, but all can be done again.
static void start_over(Solver *solver) {
    Causes *causes = &solver->causes;
    Scene blank = {
        .journal = solver->scene.journal, .checkpoints = solver->scene.checkpoints, .tick = -1};
    scrim_causes_free(causes);
    scrim_causes_open(causes, blank);
    for (int index = 0; index < solver->parts.count; index++) {
        Lineage *lineage = &solver->parts.items[index]->lineage;
        lineage->digests.count = 0;
        lineage->cast = 0;
        lineage->kin = index;
    }
}

bool scrim_solver_trace(Solver *solver, int tick, ScrimError *error) {
    for (Causes *causes = &solver->causes; causes->tick < tick; causes->tick++) {
        if (!trace_tick(solver, causes->tick + 1, error)) {
            start_over(solver);
            return false;
        }
    }
    return true;
}
