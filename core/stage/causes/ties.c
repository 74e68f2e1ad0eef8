// The groups of the tick that is being traced, and the ties that they leave. Hidden parts count
// too, since telling them apart would take a pose.
#include "cloth_tick.h"

static int eldest_kin(Solver *solver, int number) {
    Part *const *parts = solver->parts.items;
    while (parts[number]->lineage.kin != number) {
        number = parts[number]->lineage.kin = parts[parts[number]->lineage.kin]->lineage.kin;
    }
    return number;
}

static bool tie(Solver *solver, const Part *a, const Part *b) {
    Causes *causes = &solver->causes;
    int first = eldest_kin(solver, a->cut->part), second = eldest_kin(solver, b->cut->part);
    if (first == second) {
        return true;
    }
    solver->parts.items[second]->lineage.kin = first;
    return SCRIM_PUSH(causes->ties, (Tie){{a->cut->part, b->cut->part}, causes->now.scene.tick});
}

static bool is_member(const Scene *scene, const Part *part) {
    return part->cloth && scrim_scene_exists(scene, part->object);
}

static bool regroup(Solver *solver) {
    Causes *causes = &solver->causes;
    Scene *scene = &causes->now.scene;
    causes->members.count = causes->group_ends.count = 0;
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        if (is_member(scene, part) && !SCRIM_PUSH(causes->members, part)) {
            return false;
        }
    }
    Part **members = causes->members.items;
    int count = causes->members.count;
    bool may_meet = scrim_parts_may_meet(scene, members, count);
    for (int first = 0, end; first < count; first = end) {
        end = first + (may_meet ? scrim_parts_gather(scene, members + first, count - first) : 1);
        for (int other = first + 1; other < end; other++) {
            if (!tie(solver, members[first], members[other])) {
                return false;
            }
        }
        if (!SCRIM_PUSH(causes->group_ends, end)) {
            return false;
        }
    }
    return true;
}

bool scrim_causes_group(Solver *solver) {
    Causes *causes = &solver->causes;
    Scene *scene = &causes->now.scene;
    uint64_t grouping = 0;
    for (int index = 0; index < solver->parts.count; index++) {
        const Part *part = solver->parts.items[index];
        if (is_member(scene, part)) {
            const int facts[] = {index, scrim_part_owner(scene, part),
                                 scrim_scene_values(scene, part->object)->values.cloth.layer};
            grouping = DIGEST_OF(grouping, facts);
        }
    }
    bool is_same = grouping == causes->grouping;
    causes->grouping = grouping;
    return is_same || regroup(solver);
}
