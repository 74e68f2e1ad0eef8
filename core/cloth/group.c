// Takes a group of cloths through their ticks. Each substep first finds every part's touches, from
// where all the parts are, and then moves them. So no part waits for another, and threads
// change nothing.
#include "layers/layers.h"

/// Per second. It is about critical for a metre of hanging cloth, which so settles soonest.
static const float WARM_UP_DAMPING = 6;

typedef void LayerWork(const ScrimClothGroup *group, int part);

typedef struct Stepping {
    const ScrimClothGroup *group;
    ScrimJobs *jobs;
    int substep_count, substep;
    bool has_layers; ///< Some may meet in this tick.
    LayerWork *work;
} Stepping;

static int choose_substeps(const ScrimClothGroup *group) {
    int most = 1;
    for (int index = 0; index < group->part_count; index++) {
        const ScrimClothPart *part = &group->parts[index];
        int asked = part->input->substeps;
        int wanted = asked > 0 ? asked : scrim_cloth_choose_substeps(part->cloth, part->input);
        most = wanted > most ? wanted : most;
    }
    return most;
}

static ScrimClothInput input_of(const Stepping *stepping, int index) {
    ScrimClothInput input = *stepping->group->parts[index].input;
    input.substeps = stepping->substep_count;
    if (stepping->group->warms_up) {
        ScrimTaper *damping = &input.material.damping;
        *damping = (ScrimTaper){scrim_max(damping->root, WARM_UP_DAMPING),
                                scrim_max(damping->tip, WARM_UP_DAMPING)};
        input.teleported = false;
    }
    return input;
}

/// Runs a job for each part that moves: side by side if there are several, or else sharing out the
/// strands of the one.
static void for_each_part(Stepping *stepping, ScrimJob *job) {
    int count = stepping->group->part_count;
    scrim_jobs_run(count > 1 ? stepping->jobs : NULL, count, job, stepping);
}

static void run_phase(const Stepping *stepping, ScrimCloth *cloth, ScrimJob *phase) {
    if (cloth->is_moving) {
        cloth->tick.substep = stepping->substep;
        scrim_jobs_run(stepping->jobs, cloth->tick.task_count, phase, &cloth->tick);
    }
}

static void prepare_part(void *context, int index) {
    const Stepping *stepping = context;
    ScrimCloth *cloth = stepping->group->parts[index].cloth;
    run_phase(stepping, cloth, cloth->kernels->prepare);
    if (cloth->is_moving && cloth->layout.linked &&
        !(cloth->tick.disabled & SCRIM_CLOTH_UNTHREADING)) {
        cloth->kernels->free_limbs(&cloth->tick);
    }
}

static void work_on_layer(void *context, int index) {
    const Stepping *stepping = context;
    unsigned mode = scrim_isa_enter_kernel();
    stepping->work(stepping->group, index);
    scrim_isa_leave_kernel(mode);
}

static void for_each_layer(Stepping *stepping, LayerWork *work) {
    if (stepping->has_layers) {
        stepping->work = work;
        for_each_part(stepping, work_on_layer);
    }
}

static void move_part(void *context, int index) {
    const Stepping *stepping = context;
    ScrimCloth *cloth = stepping->group->parts[index].cloth;
    scrim_cloth_touch_surfaces(cloth, stepping->substep, stepping->jobs);
    if (cloth->layout.linked) {
        run_phase(stepping, cloth, cloth->kernels->link);
    }
    if (stepping->has_layers) {
        scrim_layers_load(stepping->group, index);
    }
    run_phase(stepping, cloth, cloth->kernels->sweep);
    if (stepping->has_layers) {
        scrim_layers_follow(stepping->group, index);
    }
    scrim_cloth_clear_touches(cloth);
}

static void solve(Stepping *stepping) {
    ScrimCloth *first = stepping->group->parts[0].cloth;
    // With nothing between its strands, each bundle takes all of its substeps in one go.
    if (stepping->group->part_count == 1 && !first->layout.linked &&
        !scrim_cloth_has_surfaces(first)) {
        run_phase(stepping, first, first->kernels->solve);
        return;
    }
    for_each_part(stepping, prepare_part);
    stepping->has_layers = scrim_layers_begin(stepping->group, stepping->substep_count);
    for_each_layer(stepping, scrim_layers_survey);
    for_each_layer(stepping, scrim_layers_index);
    for_each_layer(stepping, scrim_layers_pair);
    for (; stepping->substep < stepping->substep_count; stepping->substep++) {
        for_each_layer(stepping, scrim_layers_press);
        for_each_part(stepping, move_part);
    }
}

/// `left` counts this tick and those after it.
static bool advance(const ScrimClothGroup *group, int left, ScrimJobs *jobs, int *failed,
                    ScrimError *error) {
    Stepping stepping = {.group = group, .jobs = jobs, .substep_count = choose_substeps(group)};

    for (*failed = 0; *failed < group->part_count; ++*failed) {
        const ScrimClothPart *part = &group->parts[*failed];
        ScrimClothInput input = input_of(&stepping, *failed);
        double seconds_early = group->warms_up ? (double)(left - 1) * seconds_of(&input) : 0;
        part->cloth->is_moving = part->ticks >= left;
        if (part->cloth->is_moving &&
            !(scrim_cloth_begin_tick(part->cloth, &input, seconds_early, jobs, error) &&
              scrim_cloth_find_surfaces(part->cloth, &input, group->warms_up, error))) {
            return false;
        }
    }
    if (!scrim_cloth_doze(group)) {
        solve(&stepping);
    }
    for (int index = 0; index < group->part_count; index++) {
        const ScrimClothPart *part = &group->parts[index];
        if (part->cloth->is_moving) {
            scrim_cloth_end_tick(part->cloth, part->input);
        }
        part->cloth->is_moving = false;
    }
    return true;
}

bool scrim_cloth_step_group(const ScrimClothGroup *group, ScrimJobs *jobs, int *failed,
                            ScrimError *error) {
    int ticks = 0;
    for (*failed = 0; *failed < group->part_count; ++*failed) {
        const ScrimClothPart *part = &group->parts[*failed];
        if (!part->cloth->started) {
            return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "a cloth must be started before it steps");
        }
        if (!scrim_cloth_admit(part->cloth, part->input, jobs, error)) {
            return false;
        }
        scrim_cloth_take_tears(part->cloth, part->input->torn);
        ticks = part->ticks > ticks ? part->ticks : ticks;
    }
    if (!scrim_layers_admit(group, failed, error)) {
        return false;
    }
    for (int left = ticks; left > 0; left--) {
        if (!advance(group, left, jobs, failed, error)) {
            return false;
        }
    }
    return true;
}
