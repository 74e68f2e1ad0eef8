// Which states of the parts are saved, which saved ones are right, and where a seek starts from.
#include "cloth_tick.h"

/// Parts are saved on the multiples of a spacing, which is this halved a few times. So parts that
/// were solved apart can still be restored together.
enum { WIDEST_SPACING = 48, CLOSEST_SPACING = 3 };

/// Work is in substeps of one point that touches nothing. At most this much, which takes one thread
/// some 8 ms, lies between two checkpoints.
enum { WORK_PER_CHECKPOINT = 400000 };
/// What each point costs beside itself, when it meets solids, a surface and another layer; what a
/// point of a skin costs to pose, and what any part does.
enum { SOLIDS_WORK = 2, SURFACE_WORK = 6, LAYER_WORK = 3, SKIN_WORK = 3, PART_WORK = 200 };
enum { USUAL_SUBSTEPS = 5 };

// Saving.

/// Of one step. It goes by what the part is and what it last met, so it is the same on every run.
static int64_t work_of(const Solver *solver, const Part *part) {
    const Cut *cut = part->cut;
    int surface_count = 0, skin_points = 0;
    for (const Bodily *body = cut->bodies; body < cut->bodies + cut->body_count; body++) {
        for (int skin = 0; skin < body->skin_count; skin++) {
            surface_count++;
            skin_points += body->skins[skin]->patch->geometry->point_count;
        }
    }
    bool meets_solids = cut->body_count > 0 || part->colliders.count > 0;
    for (int index = 0; surface_count == 0 && index < part->colliders.count; index++) {
        surface_count += part->colliders.items[index].surface != NULL;
    }
    int substeps = solver->scene.states.items[STAGE_OBJECT]->values.stage.substeps;
    int64_t each = 1 + SOLIDS_WORK * meets_solids + SURFACE_WORK * surface_count +
                   LAYER_WORK * part->lineage.partner_count;
    return PART_WORK + (int64_t)SKIN_WORK * skin_points +
           each * cut->point_count * (substeps > 0 ? substeps : USUAL_SUBSTEPS);
}

static bool is_alive(const Solver *solver, const Part *part) {
    return part->cloth && scrim_scene_exists(&solver->scene, part->object);
}

/// A seek is for all cloth, so all counts, even what is not being solved now.
static int find_spacing(const Solver *solver) {
    int64_t work = 0;
    for (int index = 0; index < solver->parts.count; index++) {
        const Part *part = solver->parts.items[index];
        bool is_hidden = part->is_active && !part->is_running;
        work += is_alive(solver, part) && !is_hidden ? work_of(solver, part) : 0;
    }
    work *= solver->step_count;
    int spacing = WIDEST_SPACING;
    while (spacing > CLOSEST_SPACING && spacing * work > WORK_PER_CHECKPOINT) {
        spacing /= 2;
    }
    // A warm-up or a `blend_pose` takes many steps, and should never be taken twice.
    return solver->step_count > 1 && spacing * work > WORK_PER_CHECKPOINT ? 1 : spacing;
}

/// The widest spacing, of any size, that has this tick.
static int roundness_of(int tick) {
    int thirds = tick / CLOSEST_SPACING;
    return tick == 0                     ? SCRIM_LONGEST_CUTSCENE
           : tick % CLOSEST_SPACING != 0 ? 1
                                         : CLOSEST_SPACING * (thirds & -thirds);
}

static void save_part(Solver *solver, const Part *part) {
    int tick = solver->tick, roundness = roundness_of(tick);
    const Snapshot *last = scrim_shelf_latest(&solver->shelves.list.items[part->shelf], tick);
    if (last && last->tick == tick) {
        return;
    }
    size_t size = part->is_running ? scrim_cloth_snapshot_size(part->cloth) : 0;
    Snapshot *snapshot =
        scrim_shelves_add(&solver->shelves, part->shelf, tick, size, *solver->playhead);
    if (!snapshot) {
        return;
    }
    snapshot->worth = roundness > solver->step_count ? roundness : solver->step_count;
    snapshot->cause = scrim_part_cause(part, tick);
    snapshot->is_running = part->is_running;
    snapshot->awaits_motion = part->awaits_motion;
    if (part->is_running) {
        scrim_cloth_save(part->cloth, snapshot->bytes);
    }
}

void scrim_solver_save(Solver *solver) {
    int tick = solver->tick;
    if ((solver->step_count <= 1 && tick % CLOSEST_SPACING != 0) ||
        tick % find_spacing(solver) != 0) {
        return;
    }
    for (int index = 0; index < solver->parts.count; index++) {
        const Part *part = solver->parts.items[index];
        if (part->is_active && is_alive(solver, part)) {
            save_part(solver, part);
        }
    }
}

// Vouching.

/// A digest that has gone wrong stays wrong, so all later snapshots go too.
static void vouch_for(Solver *solver, int number, Part *part) {
    const Shelf *shelf = &solver->shelves.list.items[number];
    int end = scrim_shelf_count_by(shelf, solver->causes.tick);
    for (int index = scrim_shelf_count_by(shelf, solver->vouched_tick); index < end; index++) {
        const Snapshot *snapshot = shelf->snapshots.items[index];
        if (!part || snapshot->cause != scrim_part_cause(part, snapshot->tick)) {
            scrim_shelves_truncate(&solver->shelves, number, index);
            return;
        }
        part->solved_tick = snapshot->tick;
    }
}

bool scrim_solver_vouch(Solver *solver, int tick, ScrimError *error) {
    if (tick <= solver->vouched_tick && tick <= solver->causes.tick) {
        return true;
    }
    if (!scrim_solver_trace(solver, tick > solver->vouched_tick ? tick : solver->vouched_tick,
                            error)) {
        return false;
    }
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        if (part->shelf >= 0 || part->lineage.digests.count == 0) {
            continue;
        }
        uint64_t key = scrim_scene_record(&solver->scene, part->object)->mark.key;
        if ((part->shelf = scrim_shelves_find(&solver->shelves, key)) < 0) {
            return SCRIM_FAIL_MEMORY(error);
        }
        solver->shelves.list.items[part->shelf].part = index;
    }
    for (int number = 0; number < solver->shelves.list.count; number++) {
        int part = solver->shelves.list.items[number].part;
        vouch_for(solver, number, part < 0 ? NULL : solver->parts.items[part]);
    }
    solver->vouched_tick = solver->causes.tick;
    return true;
}

static int removal_tick(const Solver *solver, const Part *part) {
    int removal = scrim_scene_record(&solver->scene, part->object)->removal;
    return removal == SCRIM_NEVER ? removal : solver->scene.journal->commands.items[removal].tick;
}

int scrim_solver_solved(Solver *solver, int known_tick) {
    int inherited = -1, solved = known_tick;
    for (int number = 0; number < solver->shelves.list.count; number++) {
        const Snapshot *last = scrim_shelf_latest(&solver->shelves.list.items[number], known_tick);
        inherited = last && last->tick > inherited ? last->tick : inherited;
    }
    // If memory runs out, less is known to be solved.
    ScrimError error;
    scrim_solver_vouch(solver, inherited, &error);
    for (int index = 0; index < solver->parts.count; index++) {
        const Part *part = solver->parts.items[index];
        bool is_done =
            !part->cloth || part->solved_tick >= removal_tick(solver, part) - WIDEST_SPACING;
        solved = !is_done && part->solved_tick < solved ? part->solved_tick : solved;
    }
    return solved;
}

// Planning.

/// The last tick up to this one for which the part's state is at hand, or it has none.
static int latest_state(const Solver *solver, const Part *part, int tick) {
    // With no checkpoints there are no ties to say whether a part that has gone once mattered.
    bool has_gone = solver->shelves.budget > 0 && tick >= removal_tick(solver, part);
    if (!part->cloth || tick < part->made_tick || has_gone) {
        return tick;
    }
    int own = part->is_active ? solver->tick : part->tick, latest = part->made_tick - 1;
    const Snapshot *saved =
        part->shelf < 0 ? NULL : scrim_shelf_latest(&solver->shelves.list.items[part->shelf], tick);
    latest = saved ? saved->tick : latest;
    return own <= tick && own > latest ? own : latest;
}

/// Two parts must start together, unless both start before their tie. Says whether they did not.
static bool keep_tie(const Solver *solver, Tie tie, int tick) {
    Part *early = solver->parts.items[tie.parts[0]], *late = solver->parts.items[tie.parts[1]];
    if (early->start > late->start) {
        Part *swapped = early;
        early = late;
        late = swapped;
    }
    if (tie.tick > tick || late->start == early->start || late->start < tie.tick) {
        return false;
    }
    late->start = latest_state(solver, late, early->start < tie.tick ? tie.tick - 1 : early->start);
    return true;
}

int scrim_solver_plan(Solver *solver, int tick) {
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        part->start = part->is_wanted ? latest_state(solver, part, tick) : SCRIM_NEVER;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int index = 0; index < solver->causes.ties.count; index++) {
            has_changed |= keep_tie(solver, solver->causes.ties.items[index], tick);
        }
    }
    int first = tick;
    for (int index = 0; index < solver->parts.count; index++) {
        first =
            solver->parts.items[index]->start < first ? solver->parts.items[index]->start : first;
    }
    return first;
}
