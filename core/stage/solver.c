#include "solver.h"

#include <string.h>

/// Checkpoints lie about this many substeps of one point apart, which take some 8 ms to solve, but
/// never closer or further than these ticks.
enum { WORK_PER_CHECKPOINT = 400000, LEAST_SPACING = 5, MOST_SPACING = 60, USUAL_SUBSTEPS = 5 };

/// In a checkpoint, before each running part's snapshot.
typedef struct SavedPart {
    size_t size;
    int part, awaits_motion;
} SavedPart;

static void free_part(Part *part) {
    scrim_cloth_destroy(part->cloth);
    scrim_free(part->colliders.items);
    scrim_free(part->winds.items);
    scrim_free(part->pin_moves);
    scrim_free(part->skin);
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
    scrim_checkpoints_free(&solver->checkpoints);
    scrim_scene_free(&solver->scene);
}

bool scrim_solver_add(Solver *solver, int object, Cut *cut, ScrimError *error) {
    Part *part = scrim_allocate(1, sizeof *part);
    if (!part) {
        return SCRIM_FAIL_MEMORY(error);
    }
    part->object = object;
    part->cut = cut;
    cut->part = solver->parts.count;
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

static void save(Solver *solver) {
    size_t size = 0;
    int64_t work = 1;
    for (int index = 0; index < solver->due.count; index++) {
        const Part *part = solver->due.items[index];
        size += sizeof(SavedPart) + scrim_cloth_snapshot_size(part->cloth);
        work += (int64_t)part->cut->point_count *
                (part->input.substeps > 0 ? part->input.substeps : USUAL_SUBSTEPS);
    }
    const Checkpoint *last = scrim_checkpoints_before(&solver->checkpoints, solver->tick);
    int since = last ? solver->tick - last->tick : MOST_SPACING;
    if (since < LEAST_SPACING || (since < MOST_SPACING && since * work < WORK_PER_CHECKPOINT)) {
        return;
    }
    char *bytes = scrim_checkpoints_add(&solver->checkpoints, solver->tick, size);
    for (int index = 0; bytes && index < solver->due.count; index++) {
        const Part *part = solver->due.items[index];
        SavedPart saved = {scrim_cloth_snapshot_size(part->cloth), part->cut->part,
                           part->awaits_motion};
        memcpy(bytes, &saved, sizeof saved);
        scrim_cloth_save(part->cloth, bytes + sizeof saved);
        bytes += sizeof saved + saved.size;
    }
}

/// With no checkpoint, goes back to before the first tick.
static bool restore(Solver *solver, const Checkpoint *checkpoint, ScrimError *error) {
    for (int index = 0; index < solver->parts.count; index++) {
        solver->parts.items[index]->is_running = false;
    }
    solver->tick = -1;
    scrim_solver_forget(solver);
    if (!checkpoint) {
        return true;
    }
    if (!scrim_scene_seek(&solver->scene, checkpoint->tick, error) ||
        !scrim_solver_follow_colliders(solver, true, error)) {
        return false;
    }
    for (size_t offset = 0; offset < checkpoint->size;) {
        const char *bytes = (const char *)checkpoint->bytes + offset;
        SavedPart saved;
        memcpy(&saved, bytes, sizeof saved);
        Part *part = solver->parts.items[saved.part];
        scrim_cloth_restore(part->cloth, bytes + sizeof saved);
        part->is_running = true;
        part->awaits_motion = saved.awaits_motion;
        offset += sizeof saved + saved.size;
    }
    solver->tick = checkpoint->tick;
    return scrim_solver_remember(solver, error);
}

/// Cloth that is scaled to nothing has no lengths to keep, and counts as hidden.
static bool is_shown(Scene *scene, int object) {
    const ObjectState *state =
        scrim_scene_exists(scene, object) ? scrim_scene_object(scene, object) : NULL;
    return state && state->is_shown && fabsf(scrim_basis_determinant(state->place.basis)) > 1e-15f;
}

/// Lists the parts that are shown, and stops the others. Says whether any was running already.
static bool list_due(Solver *solver) {
    bool any_goes_on = false;
    solver->due.count = 0;
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        part->is_shown = part->cloth && is_shown(&solver->scene, part->object) &&
                         (!part->cut->over || is_shown(&solver->scene, part->cut->over));
        if (part->is_shown) {
            solver->due.items[solver->due.count++] = part;
            any_goes_on = any_goes_on || part->is_running;
        } else {
            part->is_running = false;
        }
    }
    return any_goes_on;
}

static void warn_of_resets(Solver *solver) {
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        if (!part->has_warned && scrim_cloth_reset_count(part->cloth) > 0) {
            const Object *record = scrim_scene_record(&solver->scene, part->object);
            part->has_warned = true;
            scrim_report(solver->warnings,
                         "%s:%d: the cloth \"%s\" diverged at %g s, and was put back in its rest "
                         "shape; try more substeps, or gentler motion",
                         record->source.file ? record->source.file : "?", record->source.line,
                         record->name, scrim_seconds_from_ticks(solver->scene.tick));
        }
    }
}

static bool step(Solver *solver, ScrimError *error) {
    int tick = solver->tick + 1;
    solver->tick = SCRIM_NEVER;
    if (!scrim_scene_seek(&solver->scene, tick, error)) {
        return false;
    }
    solver->solved_ticks += list_due(solver);
    scrim_solver_guess_jumps(solver);
    if (!scrim_solver_follow_colliders(solver, tick == 0, error) ||
        !scrim_solver_gather(solver, error) || !scrim_solver_solve(solver, error) ||
        !scrim_solver_remember(solver, error)) {
        return false;
    }
    warn_of_resets(solver);
    solver->tick = tick;
    if (solver->checkpoints.budget > 0) {
        save(solver);
    }
    return true;
}

bool scrim_solver_seek(Solver *solver, int tick, ScrimError *error) {
    if (solver->parts.count == 0 || solver->tick == tick) {
        return true;
    }
    const Checkpoint *checkpoint = scrim_checkpoints_before(&solver->checkpoints, tick);
    bool is_nearer = checkpoint && checkpoint->tick > solver->tick;
    if ((solver->tick > tick || is_nearer) && !restore(solver, checkpoint, error)) {
        return false;
    }
    while (solver->tick < tick) {
        if (!step(solver, error)) {
            return false;
        }
    }
    return true;
}
