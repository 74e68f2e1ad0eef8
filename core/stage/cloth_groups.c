// Which parts meet each other, and solving each group of them.
#include "cloth_tick.h"

static int layer_of(Scene *scene, const Part *part) {
    return scrim_scene_values(scene, part->object)->values.cloth.layer;
}

int scrim_part_owner(Scene *scene, const Part *part) {
    int actor = scrim_scene_actor_above(scene, part->object);
    int parent = scrim_scene_values(scene, part->object)->parent.object;
    return actor >= 0 ? actor : parent > STAGE_OBJECT ? parent : STAGE_OBJECT;
}

Meeting scrim_parts_meet(Scene *scene, const Part *a, const Part *b) {
    int owner = scrim_part_owner(scene, a), other = scrim_part_owner(scene, b);
    if (a == b ||
        (a->cut->shape.links == SCRIM_LINKS_NONE && b->cut->shape.links == SCRIM_LINKS_NONE)) {
        return MEETING_NONE;
    }
    if (owner == other) {
        return layer_of(scene, a) != layer_of(scene, b) ? MEETING_LAYERED : MEETING_NONE;
    }
    bool meet = scrim_cut_meets_actor(a->cut, other) || scrim_cut_meets_actor(b->cut, owner);
    return meet ? MEETING_SIDE_BY_SIDE : MEETING_NONE;
}

bool scrim_parts_may_meet(Scene *scene, Part *const *parts, int count) {
    for (int index = 0; index < count; index++) {
        if (parts[index]->cut->partner_count > 0 ||
            layer_of(scene, parts[index]) != layer_of(scene, parts[0])) {
            return true;
        }
    }
    return false;
}

int scrim_parts_gather(Scene *scene, Part **parts, int count) {
    int end = 1;
    for (int member = 0; member < end; member++) {
        for (int other = end; other < count; other++) {
            if (scrim_parts_meet(scene, parts[member], parts[other]) != MEETING_NONE) {
                Part *drawn = parts[other];
                for (int index = other; index > end; index--) {
                    parts[index] = parts[index - 1];
                }
                parts[end++] = drawn;
            }
        }
    }
    return end;
}

static bool list_layerings(Solver *solver, Group *group) {
    Part *const *parts = solver->due.items + group->first;
    group->first_layering = solver->layerings.count;
    for (int pair = 0; pair < group->count * group->count; pair++) {
        int a = pair / group->count, b = pair % group->count;
        Meeting meeting =
            a < b ? scrim_parts_meet(&solver->scene, parts[a], parts[b]) : MEETING_NONE;
        bool is_beneath = layer_of(&solver->scene, parts[a]) <= layer_of(&solver->scene, parts[b]);
        ScrimClothLayering layering = {.inner = is_beneath ? a : b,
                                       .outer = is_beneath ? b : a,
                                       .side_by_side = meeting == MEETING_SIDE_BY_SIDE};
        if (meeting != MEETING_NONE && !SCRIM_PUSH(solver->layerings, layering)) {
            return false;
        }
    }
    group->layering_count = solver->layerings.count - group->first_layering;
    return true;
}

bool scrim_solver_find_groups(Solver *solver, ScrimError *error) {
    Part **due = solver->due.items;
    int count = solver->due.count;
    bool may_meet = scrim_parts_may_meet(&solver->scene, due, count);
    solver->groups.count = solver->layerings.count = 0;
    for (int first = 0, end; first < count; first = end) {
        end =
            first + (may_meet ? scrim_parts_gather(&solver->scene, due + first, count - first) : 1);
        Group group = {.first = first, .count = end - first};
        if (!list_layerings(solver, &group) || !SCRIM_PUSH(solver->groups, group)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return SCRIM_RESERVE(solver->members, solver->due.count) || SCRIM_FAIL_MEMORY(error);
}

static bool fail(const Solver *solver, const Part *part, ScrimError *error) {
    const Object *record = scrim_scene_record(&solver->scene, part->object);
    *error = part->error;
    scrim_error_prefix(error, "cloth \"%s\": ", record->name);
    scrim_error_locate(error, record->source);
    return false;
}

bool scrim_solver_for_each(Solver *solver, bool (*action)(Solver *solver, Part *part),
                           ScrimError *error) {
    for (int index = 0; index < solver->due.count; index++) {
        if (!action(solver, solver->due.items[index])) {
            return fail(solver, solver->due.items[index], error);
        }
    }
    return true;
}

typedef struct Stepping {
    Solver *solver;
    bool warms_up;
} Stepping;

static void step_group(void *context, int number) {
    const Stepping *stepping = context;
    Solver *solver = stepping->solver;
    const Group *group = &solver->groups.items[number];
    Part *const *parts = solver->due.items + group->first;
    ScrimClothPart *members = solver->members.items + group->first;
    int all_ticks = 0, failed = 0;
    for (int index = 0; index < group->count; index++) {
        Part *part = parts[index];
        part->error.code = SCRIM_ERROR_NONE;
        members[index] = (ScrimClothPart){part->cloth, &part->input, part->ticks};
        all_ticks += part->ticks;
    }
    ScrimClothGroup cloths = {
        members, group->count,
        group->layering_count ? solver->layerings.items + group->first_layering : NULL,
        group->layering_count, stepping->warms_up};
    ScrimError error;
    if (all_ticks > 0 && !scrim_cloth_step_group(&cloths, solver->jobs, &failed, &error)) {
        parts[failed]->error = error;
    }
}

static bool has_no_error(Solver *solver, Part *part) {
    (void)solver;
    return part->error.code == SCRIM_ERROR_NONE;
}

bool scrim_solver_step_groups(Solver *solver, bool warms_up, ScrimError *error) {
    Stepping stepping = {solver, warms_up};
    int most_ticks = 0;
    for (int index = 0; index < solver->due.count; index++) {
        int ticks = solver->due.items[index]->ticks;
        most_ticks = ticks > most_ticks ? ticks : most_ticks;
    }
    solver->step_count += most_ticks;
    // With a group for each thread they run side by side; otherwise each shares out its own work.
    bool side_by_side = solver->groups.count >= scrim_jobs_thread_count(solver->jobs);
    scrim_jobs_run(side_by_side ? solver->jobs : NULL, solver->groups.count, step_group, &stepping);
    return scrim_solver_for_each(solver, has_no_error, error);
}
