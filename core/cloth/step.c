// Starts a cloth, and begins and ends each of its ticks.
#include "layers/layers.h"

/// Less work than this, in substeps of one point, is not worth waking a thread for.
enum { WORK_PER_TASK = 2000 };

/// Turns the cloth with its place. It keeps the pace that it had, and so feels nothing.
static void teleport(ScrimCloth *cloth, Anchor *next) {
    Anchor *anchor = &cloth->anchor;
    ScrimQuat turn = scrim_quat_normalize(
        scrim_quat_multiply(next->rotation, scrim_quat_inverse(anchor->rotation)));
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            if (is_adrift(cloth, strand, row)) {
                continue;
            }
            if (is_torn(cloth, strand, row)) {
                scrim_cloth_set_position(
                    cloth, strand, row,
                    scrim_quat_rotate(turn, scrim_cloth_position(cloth, strand, row)));
            }
            Motion motion = scrim_cloth_motion(cloth, strand, row);
            scrim_cloth_set_motion(cloth, strand, row,
                                   (Motion){.rotation = scrim_quat_multiply(turn, motion.rotation),
                                            .velocity = scrim_quat_rotate(turn, motion.velocity),
                                            .spin = scrim_quat_rotate(turn, motion.spin),
                                            .impulse = scrim_quat_rotate(turn, motion.impulse),
                                            .strain = motion.strain});
        }
    }
    Anchor before = *anchor;
    next->velocity = scrim_quat_rotate(turn, anchor->velocity);
    next->spin = scrim_quat_rotate(turn, anchor->spin);
    *anchor = *next;
    anchor->origin = scrim_double3_offset(next->origin,
                                          scrim_vec3_scale(next->velocity, -cloth->recipe.seconds));
    scrim_cloth_leave_adrift(cloth, &before);
    scrim_cloth_jump_pins(cloth);
    scrim_cloth_lay(cloth);
}

static Anchor move_anchor(ScrimCloth *cloth, const ScrimClothInput *input) {
    Anchor next = scrim_cloth_aim_pins(cloth, input);
    if (input->teleported) {
        teleport(cloth, &next);
    } else {
        next.velocity = scrim_vec3_scale(scrim_double3_relative(next.origin, cloth->anchor.origin),
                                         1 / cloth->recipe.seconds);
        next.spin =
            scrim_vec3_scale(scrim_cloth_turn_between(cloth->anchor.rotation, next.rotation),
                             1 / cloth->recipe.seconds);
    }
    if (input->joins_motion) {
        Anchor before = cloth->anchor;
        cloth->anchor.velocity = next.velocity;
        scrim_cloth_leave_adrift(cloth, &before);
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

static float find_brevity(const ScrimClothInput *input) {
    float seconds = seconds_of(input) / (float)input->substeps;
    return seconds < input->usual_substep_seconds ? seconds / input->usual_substep_seconds : 1;
}

static Tick make_tick(const ScrimCloth *cloth, const ScrimClothInput *input, const Anchor *next,
                      const ScrimJobs *jobs) {
    const ScrimClothMaterial *material = &input->material;
    const ScrimTaper none = {0, 0};
    return (Tick){.layout = cloth->layout,
                  .task_count = count_tasks(cloth, jobs),
                  .substep_count = input->substeps,
                  .seconds = cloth->recipe.seconds,
                  .substep_seconds = cloth->recipe.seconds / (float)input->substeps,
                  .brevity = find_brevity(input),
                  .scale = cloth->scale,
                  .isotropic = is_same(material->bend, material->bend_side) &&
                               is_same(material->bend, material->twist),
                  .has_drag = !is_same(material->drag, none),
                  .has_lift = !is_same(material->lift, none),
                  .uses = cloth->uses,
                  .disabled = input->disabled,
                  .gravity = input->gravity,
                  .jolt = scrim_vec3_subtract(next->velocity, cloth->anchor.velocity),
                  .parent_spin = next->spin,
                  .spin_jolt = scrim_vec3_subtract(next->spin, cloth->anchor.spin),
                  .frame_velocity = next->velocity};
}

static void remember_colliders(ScrimCloth *cloth, const ScrimClothInput *input) {
    cloth->colliders.count = input->collider_count;
    for (int index = 0; index < input->collider_count; index++) {
        cloth->colliders.items[index] = input->colliders[index];
    }
}

/// An impulse is a force times the substep squared. `growth` is that of the substep.
static void rescale_impulses(ScrimCloth *cloth, float growth) {
    int lanes = cloth->kernels->lane_count;
    for (int bundle = 0; bundle < cloth->layout.bundle_count; bundle++) {
        for (int row = 1; row < cloth->layout.bundle_rows[bundle]; row++) {
            float *impulses = POINT_FIELD(cloth, bundle * lanes, row, motion.impulse);
            for (int index = 0; index < 3 * lanes; index++) {
                impulses[index] *= growth * growth;
            }
        }
    }
}

bool scrim_cloth_begin_tick(ScrimCloth *cloth, const ScrimClothInput *input, double seconds_early,
                            const ScrimJobs *jobs, ScrimError *error) {
    Recipe recipe = scrim_cloth_recipe(cloth, input);
    if (recipe.substeps != cloth->recipe.substeps || recipe.seconds != cloth->recipe.seconds) {
        rescale_impulses(cloth, (float)cloth->recipe.substeps / (float)recipe.substeps *
                                    (recipe.seconds / cloth->recipe.seconds));
    }
    if (scrim_cloth_follow_recipe(cloth, &recipe)) {
        scrim_cloth_lay(cloth);
    }
    cloth->next = move_anchor(cloth, input);
    cloth->tick = make_tick(cloth, input, &cloth->next, jobs);
    scrim_cloth_lead(cloth, input);
    if (!scrim_cloth_find_solids(cloth, input, &cloth->next, &cloth->tick, error)) {
        return false;
    }
    scrim_cloth_blow(cloth, input, seconds_early, &cloth->next, &cloth->tick);
    return true;
}

void scrim_cloth_end_tick(ScrimCloth *cloth, const ScrimClothInput *input) {
    cloth->anchor = cloth->next;
    scrim_cloth_land_tips(cloth);
    if (!scrim_cloth_is_asleep(cloth)) {
        scrim_cloth_watch(cloth);
    }
    remember_colliders(cloth, input);
}

bool scrim_cloth_admit(ScrimCloth *cloth, const ScrimClothInput *input, const ScrimJobs *jobs,
                       ScrimError *error) {
    return scrim_cloth_check_input(cloth, input, error) &&
           scrim_cloth_admit_surfaces(cloth, input, error) &&
           (scrim_cloth_reserve(cloth, input, scrim_jobs_thread_count(jobs)) ||
            SCRIM_FAIL_MEMORY(error));
}

static bool step_alone(ScrimClothPart part, bool warms_up, ScrimJobs *jobs, ScrimError *error) {
    int failed;
    ScrimClothGroup group = {.parts = &part, .part_count = 1, .warms_up = warms_up};
    return scrim_cloth_step_group(&group, jobs, &failed, error);
}

void scrim_cloth_straighten(ScrimCloth *cloth) {
    // Rows that hold no point are solved all the same, and may have diverged too.
    for (int strand = 0; strand < cloth->layout.bundle_count * cloth->kernels->lane_count;
         strand++) {
        for (int row = 0; row < cloth->layout.row_count; row++) {
            scrim_cloth_set_motion(cloth, strand, row, (Motion){.rotation = SCRIM_QUAT_IDENTITY});
        }
    }
    scrim_cloth_jump_pins(cloth);
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        const ScrimQuat *rest = cloth->rest_rotations + cloth->strands[strand].first;
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            ScrimQuat rotation = scrim_quat_multiply(cloth->anchor.rotation, rest[row]);
            scrim_cloth_set_motion(cloth, strand, row, (Motion){.rotation = rotation});
            // Laying it keeps this only where a segment is torn.
            scrim_cloth_set_position(
                cloth, strand, row,
                scrim_vec3_add(
                    scrim_double3_relative(cloth->anchor.place_origin, cloth->anchor.origin),
                    scrim_quat_rotate(cloth->anchor.rotation,
                                      scrim_cloth_sized_point(cloth, strand, row))));
        }
    }
    scrim_cloth_lay(cloth);
}

static void lay_at_rest(ScrimCloth *cloth, const ScrimClothInput *input) {
    Recipe recipe = scrim_cloth_recipe(cloth, input);
    scrim_cloth_follow_recipe(cloth, &recipe);
    scrim_cloth_mend(cloth);
    cloth->goals.guide.count = cloth->goals.grips.count = 0;
    cloth->anchor = scrim_cloth_aim_pins(cloth, input);
    cloth->watch = (Watch){0};
    scrim_cloth_straighten(cloth);
    remember_colliders(cloth, input);
    cloth->winds.count = 0;
    scrim_layers_forget(cloth);
}

bool scrim_cloth_start(ScrimCloth *cloth, const ScrimClothInput *input, float warm_up_seconds,
                       ScrimJobs *jobs, ScrimError *error) {
    if (!(warm_up_seconds >= 0 && warm_up_seconds <= SCRIM_CLOTH_MAX_WARM_UP_SECONDS)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "warm_up is %g s; it must be from 0 to %d",
                          warm_up_seconds, SCRIM_CLOTH_MAX_WARM_UP_SECONDS);
    }
    cloth->started = false;
    if (!scrim_cloth_admit(cloth, input, jobs, error)) {
        return false;
    }
    ScrimClothInput first = *input;
    first.substeps = input->substeps > 0 ? input->substeps : GENTLE_SUBSTEPS;
    lay_at_rest(cloth, &first);
    cloth->started = true;
    int ticks = (int)(warm_up_seconds * SCRIM_TICKS_PER_SECOND + 0.5f);
    return step_alone((ScrimClothPart){cloth, input, ticks}, true, jobs, error);
}

bool scrim_cloth_step(ScrimCloth *cloth, const ScrimClothInput *input, ScrimJobs *jobs,
                      ScrimError *error) {
    return step_alone((ScrimClothPart){cloth, input, 1}, false, jobs, error);
}
