// The life of the solver's parts.
#include "solver.h"

static void free_part(Part *part) {
    scrim_cloth_destroy(part->cloth);
    scrim_free(part->colliders.items);
    scrim_free(part->winds.items);
    scrim_free(part->pin_moves);
    scrim_free(part->skin);
    scrim_free(part->lineage.digests.items);
    scrim_free(part);
}

void scrim_solver_drop_last(Solver *solver) {
    free_part(solver->parts.items[--solver->parts.count]);
}

void scrim_solver_free(Solver *solver) {
    while (solver->parts.count > 0) {
        scrim_solver_drop_last(solver);
    }
    for (int index = 0; index < solver->coverings.count; index++) {
        scrim_cloth_surface_destroy(solver->coverings.items[index].surface);
    }
    void *const blocks[] = {solver->parts.items,     solver->due.items,    solver->coverings.items,
                            solver->near.items,      solver->groups.items, solver->members.items,
                            solver->layerings.items, solver->trunks.items, solver->obstacles.items};
    for (int index = 0; index < SCRIM_COUNT(blocks); index++) {
        scrim_free(blocks[index]);
    }
    scrim_stances_free(&solver->stances);
    scrim_mirror_free(&solver->mirror);
    scrim_free(solver->takers.items);
    scrim_shelves_free(&solver->shelves);
    scrim_causes_free(&solver->causes);
    scrim_scene_free(&solver->scene);
}

bool scrim_solver_add(Solver *solver, int object, Cut *cut, ScrimError *error) {
    Part *part = scrim_allocate(1, sizeof *part);
    if (!part) {
        return SCRIM_FAIL_MEMORY(error);
    }
    cut->part = solver->parts.count;
    *part = (Part){.object = object,
                   .cut = cut,
                   .made_tick = *solver->playhead,
                   .lineage = {.kin = cut->part},
                   .shelf = -1,
                   .solved_tick = *solver->playhead - 1,
                   .tick = SCRIM_NEVER};
    part->pin_moves = scrim_allocate(2 * (size_t)cut->shape.strand_count, sizeof(ScrimAffine));
    part->skin = scrim_allocate(cut->chains ? (size_t)cut->point_count : 0, sizeof(ScrimAffine));
    part->costume_pose =
        cut->costume ? scrim_pose_create(&cut->costume->model, &solver->scene.arena) : NULL;
    bool is_plain = cut->costume && !cut->chains;
    part->cloth = is_plain ? NULL : scrim_cloth_create(&cut->shape, error);
    if ((is_plain || part->cloth) &&
        ((part->pin_moves && part->skin && (part->costume_pose || !cut->costume) &&
          SCRIM_RESERVE(solver->due, cut->part + 1) && SCRIM_PUSH(solver->parts, part)) ||
         SCRIM_FAIL_MEMORY(error))) {
        return true;
    }
    free_part(part);
    return false;
}
