// Shares each phase of a tick among tasks. No task reads what another writes in the same phase.
#include "kernels/kernels.h"

typedef void Work(const Tick *tick, int item, void *scratch);

static void run_share(const Tick *tick, int task, int first, int end, Work *work) {
    unsigned mode = scrim_isa_enter_kernel();
    void *scratch = tick->layout.scratch + task * tick->layout.scratch_size;
    int stop = first + (end - first) * (task + 1) / tick->task_count;
    for (int item = first + (end - first) * task / tick->task_count; item < stop; item++) {
        work(tick, item, scratch);
    }
    scrim_isa_leave_kernel(mode);
}

static void run_bundles(const Tick *tick, int task, Work *work) {
    run_share(tick, task, 0, tick->layout.bundle_count, work);
}

static void lay_one(const Tick *tick, int index, void *scratch) {
    (void)scratch;
    lay_bundle(tick, index);
}

static void prepare_one(const Tick *tick, int index, void *scratch) {
    (void)scratch;
    Bundle bundle = bundle_at(tick, index, 0);
    prepare_bundle(&bundle);
    if (tick->uses.grips) {
        excuse_grips(&bundle);
    }
}

static void sweep_one(const Tick *tick, int index, void *scratch) {
    Bundle bundle = bundle_at(tick, index, tick->substep);
    sweep_bundle(&bundle, tick->substep, scratch);
}

/// All of a bundle's substeps run together, while it is in the nearest cache.
static void solve_one(const Tick *tick, int index, void *scratch) {
    prepare_one(tick, index, scratch);
    for (int substep = 0; substep < tick->substep_count; substep++) {
        Bundle bundle = bundle_at(tick, index, substep);
        sweep_bundle(&bundle, substep, scratch);
    }
}

static void lay_all_branches(const Tick *tick, int item, void *scratch) {
    (void)item, (void)scratch;
    lay_branches(tick);
}

static void lay_phase(void *context, int task) {
    const Tick *tick = context;
    run_bundles(tick, task, lay_one);
    if (tick->layout.stems) {
        run_share(tick, task, 0, 1, lay_all_branches);
    }
}

/// A cloth with stems has one task, whose items are then substeps.
static void solve_phase(void *context, int task) {
    const Tick *tick = context;
    if (tick->layout.stems) {
        run_bundles(tick, task, prepare_one);
        run_share(tick, task, 0, tick->substep_count, sweep_branches);
    } else {
        run_bundles(tick, task, solve_one);
    }
}

static void prepare_phase(void *tick, int task) {
    run_bundles(tick, task, prepare_one);
}

static void link_phase(void *tick, int task) {
    run_share(tick, task, 1, ((const Tick *)tick)->layout.row_count, link_row);
}

static void sweep_phase(void *context, int task) {
    const Tick *tick = context;
    if (tick->layout.stems) {
        run_share(tick, task, tick->substep, tick->substep + 1, sweep_branches);
    } else {
        run_bundles(tick, task, sweep_one);
    }
}

static void free_limbs(const Tick *tick) {
    unsigned mode = scrim_isa_enter_kernel();
    unthread(tick);
    scrim_isa_leave_kernel(mode);
}

static float top_speed(const Tick *tick) {
    unsigned mode = scrim_isa_enter_kernel(), broken = 0;
    Real most = all(0);
    for (int index = 0; index < tick->layout.bundle_count; index++) {
        const Point *points = point_at(&tick->layout, index, 0);
        for (int row = 1; row < tick->layout.bundle_rows[index]; row++) {
            const Point *point = &points[row];
            Vector own =
                add_cross(point->motion.velocity, point->position, spread(tick->parent_spin));
            unsigned lanes = lanes_below(all(0), point->makeup.mass);
            Real squared = dot(own, own);
            most = larger(only_in(lanes, squared), most);
            // A NaN anywhere else in the state reaches one of these within a substep.
            broken |= lanes & ~lanes_below(squared + scrim_lanes_abs(point->motion.impulse.x +
                                                                     point->motion.impulse.y +
                                                                     point->motion.impulse.z),
                                           all(INFINITY));
        }
    }
    scrim_isa_leave_kernel(mode);
    float top = 0;
    for (int lane = 0; lane < SCRIM_LANE_COUNT; lane++) {
        top = scrim_max(top, scrim_lanes_get(&most, lane));
    }
    return broken ? INFINITY : sqrtf(top);
}

static size_t scratch_size(const Layout *layout) {
    size_t sweep = sweep_scratch_size(layout) * (layout->stems ? layout->bundle_count : 1),
           link = layout->linked ? link_scratch_size(layout) : 0;
    return ((sweep > link ? sweep : link) / SCRIM_ALIGNMENT + 1) * SCRIM_ALIGNMENT;
}

const Kernels SCRIM_KERNEL(scrim_cloth_kernels) = {.isa = SCRIM_LANES_ISA,
                                                   .lane_count = SCRIM_LANE_COUNT,
                                                   .scratch_size = scratch_size,
                                                   .lay = lay_phase,
                                                   .solve = solve_phase,
                                                   .prepare = prepare_phase,
                                                   .link = link_phase,
                                                   .sweep = sweep_phase,
                                                   .free_limbs = free_limbs,
                                                   .top_speed = top_speed};
