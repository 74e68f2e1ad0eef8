// Starts a cloth, and takes it through a tick.
#include "state.h"

/// Per second. It is about critical for a metre of hanging cloth, which so settles soonest.
static const float WARM_UP_DAMPING = 6;
/// Less work than this, in substeps of one point, is not worth waking a thread for.
enum { WORK_PER_TASK = 2000 };

/// Turns the cloth with its place. It keeps the pace that it had, and so feels nothing.
static void teleport(ScrimCloth *cloth, Anchor *next) {
    Anchor *anchor = &cloth->anchor;
    ScrimQuat turn = scrim_quat_normalize(
        scrim_quat_multiply(next->rotation, scrim_quat_inverse(anchor->rotation)));
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            Motion motion = scrim_cloth_motion(cloth, strand, row);
            scrim_cloth_set_motion(cloth, strand, row,
                                   (Motion){.rotation = scrim_quat_multiply(turn, motion.rotation),
                                            .velocity = scrim_quat_rotate(turn, motion.velocity),
                                            .spin = scrim_quat_rotate(turn, motion.spin),
                                            .impulse = scrim_quat_rotate(turn, motion.impulse)});
        }
    }
    scrim_cloth_jump_pins(cloth);
    scrim_cloth_lay(cloth);
    next->velocity = scrim_quat_rotate(turn, anchor->velocity);
    next->spin = scrim_quat_rotate(turn, anchor->spin);
    *anchor = *next;
    anchor->origin =
        scrim_double3_offset(next->origin, scrim_vec3_scale(next->velocity, -TICK_SECONDS));
}

static Anchor move_anchor(ScrimCloth *cloth, const ScrimClothInput *input) {
    Anchor next = scrim_cloth_aim_pins(cloth, input);
    if (input->teleported) {
        teleport(cloth, &next);
    } else {
        next.velocity = scrim_vec3_scale(scrim_double3_relative(next.origin, cloth->anchor.origin),
                                         SCRIM_TICKS_PER_SECOND);
        next.spin =
            scrim_vec3_scale(scrim_cloth_turn_between(cloth->anchor.rotation, next.rotation),
                             SCRIM_TICKS_PER_SECOND);
    }
    return next;
}

static bool is_same(ScrimTaper a, ScrimTaper b) {
    return a.root == b.root && a.tip == b.tip;
}

/// Linked strands meet twice in each substep, so a task's share of one must be worth the wait.
static int count_tasks(const ScrimCloth *cloth, const ScrimJobs *jobs) {
    int work = cloth->point_count * (cloth->layout.linked ? 1 : cloth->recipe.substeps);
    int count = work / WORK_PER_TASK, threads = scrim_jobs_thread_count(jobs);
    int most = threads < cloth->task_capacity ? threads : cloth->task_capacity;
    return count < 1 ? 1 : count > most ? most : count;
}

static Tick begin_tick(const ScrimCloth *cloth, const ScrimClothInput *input, const Anchor *next,
                       const ScrimJobs *jobs) {
    const ScrimClothMaterial *material = &input->material;
    const ScrimTaper none = {0, 0};
    return (Tick){.layout = cloth->layout,
                  .task_count = count_tasks(cloth, jobs),
                  .substep_count = input->substeps,
                  .substep_seconds = TICK_SECONDS / (float)input->substeps,
                  .scale = cloth->scale,
                  .isotropic = is_same(material->bend, material->bend_side) &&
                               is_same(material->bend, material->twist),
                  .has_drag = !is_same(material->drag, none),
                  .has_lift = !is_same(material->lift, none),
                  .gravity = input->gravity,
                  .jolt = scrim_vec3_subtract(next->velocity, cloth->anchor.velocity),
                  .parent_spin = next->spin};
}

static void solve(const Kernels *kernels, Tick *tick, ScrimJobs *jobs) {
    if (!tick->layout.linked) {
        scrim_jobs_run(jobs, tick->task_count, kernels->solve, tick);
        return;
    }
    scrim_jobs_run(jobs, tick->task_count, kernels->prepare, tick);
    for (tick->substep = 0; tick->substep < tick->substep_count; tick->substep++) {
        scrim_jobs_run(jobs, tick->task_count, kernels->link, tick);
        scrim_jobs_run(jobs, tick->task_count, kernels->sweep, tick);
    }
}

static void remember_colliders(ScrimCloth *cloth, const ScrimClothInput *input) {
    cloth->colliders.count = input->collider_count;
    for (int index = 0; index < input->collider_count; index++) {
        cloth->colliders.items[index] = input->colliders[index];
    }
}

static bool advance(ScrimCloth *cloth, const ScrimClothInput *input, double seconds_early,
                    ScrimJobs *jobs, ScrimError *error) {
    Recipe recipe = scrim_cloth_recipe(cloth, input);
    if (scrim_cloth_follow_recipe(cloth, &recipe)) {
        scrim_cloth_lay(cloth);
    }
    Anchor next = move_anchor(cloth, input);
    Tick tick = begin_tick(cloth, input, &next, jobs);
    if (!scrim_cloth_find_solids(cloth, input, &next, &tick, error)) {
        return false;
    }
    scrim_cloth_blow(cloth, input, seconds_early, &next, &tick);
    solve(cloth->kernels, &tick, jobs);
    cloth->anchor = next;
    remember_colliders(cloth, input);
    return true;
}

static bool admit(ScrimCloth *cloth, const ScrimClothInput *input, const ScrimJobs *jobs,
                  ScrimError *error) {
    return scrim_cloth_check_input(cloth, input, error) &&
           (scrim_cloth_reserve(cloth, input, scrim_jobs_thread_count(jobs)) ||
            SCRIM_FAIL_MEMORY(error));
}

static void lay_at_rest(ScrimCloth *cloth, const ScrimClothInput *input) {
    Recipe recipe = scrim_cloth_recipe(cloth, input);
    scrim_cloth_follow_recipe(cloth, &recipe);
    cloth->anchor = scrim_cloth_aim_pins(cloth, input);
    scrim_cloth_jump_pins(cloth);
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        const ScrimQuat *rest = cloth->rest_rotations + cloth->strands[strand].first;
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            ScrimQuat rotation = scrim_quat_multiply(cloth->anchor.rotation, rest[row]);
            scrim_cloth_set_motion(cloth, strand, row, (Motion){.rotation = rotation});
        }
    }
    scrim_cloth_lay(cloth);
    remember_colliders(cloth, input);
    cloth->winds.count = 0;
}

bool scrim_cloth_start(ScrimCloth *cloth, const ScrimClothInput *input, float warm_up_seconds,
                       ScrimJobs *jobs, ScrimError *error) {
    if (!(warm_up_seconds >= 0 && warm_up_seconds <= SCRIM_CLOTH_MAX_WARM_UP_SECONDS)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "warm_up is %g s; it must be from 0 to %d",
                          warm_up_seconds, SCRIM_CLOTH_MAX_WARM_UP_SECONDS);
    }
    cloth->started = false;
    if (!admit(cloth, input, jobs, error)) {
        return false;
    }
    ScrimClothInput calm = *input;
    calm.teleported = false;
    ScrimTaper *damping = &calm.material.damping;
    *damping = (ScrimTaper){scrim_max(damping->root, WARM_UP_DAMPING),
                            scrim_max(damping->tip, WARM_UP_DAMPING)};
    lay_at_rest(cloth, &calm);
    cloth->started = true;
    for (int left = (int)(warm_up_seconds * SCRIM_TICKS_PER_SECOND + 0.5f); left > 0; left--) {
        if (!advance(cloth, &calm, (double)(left - 1) / SCRIM_TICKS_PER_SECOND, jobs, error)) {
            return false;
        }
    }
    return true;
}

bool scrim_cloth_step(ScrimCloth *cloth, const ScrimClothInput *input, ScrimJobs *jobs,
                      ScrimError *error) {
    if (!cloth->started) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "a cloth must be started before it steps");
    }
    return admit(cloth, input, jobs, error) && advance(cloth, input, 0, jobs, error);
}
