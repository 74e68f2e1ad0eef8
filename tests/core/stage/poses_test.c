// What unseen steps and stored poses ask of memory.
#include "theatre.h"

#include <scrim/stage/poses.h>

#include <stdlib.h>

enum { ROUND_TICKS = 12 };

static const char *pose_path;

/// Each round has a snap, a stored pose, fast motion and a freeze.
static void direct(Theatre *theatre, int tick) {
    if (tick > 0) {
        return;
    }
    theatre_make(theatre, SCRIM_OBJECT_ACTOR, "mira", written("{ model = '%s' }", theatre_model()));
    theatre_make(theatre, SCRIM_OBJECT_CLOTH, "cord",
                 written("{ parent = 'mira/head', warm_up = 0.05, drag = 1,"
                         "  strands = { { { 0, 0, 0 }, { 0.2, 0, 0 }, { 0.4, 0, 0 } } } }"));
    for (int round = 0; pose_path && round < 3; round++) {
        double at = round * scrim_seconds_from_ticks(ROUND_TICKS);
        theatre_play(
            theatre,
            written("{ { 'set', { at = %f, duration = 0.1, target = 'mira', rotation = { 0, 0, 50 "
                    "} } },"
                    "  { 'blend_pose', { at = %f, target = 'mira', steps = 3 } },"
                    "  { 'cloth_pose', { at = %f, target = 'cord', file = '%s',"
                    "                    duration = 0.07, blend = 0.03 } },"
                    "  { 'set', { at = %f, duration = 0.07, target = 'stage',"
                    "             time_scale = scrim.keys({ { 0, 3 }, { 0.04, 0 } }) } } }",
                    at + 0.035, at + 0.035, at + 0.05, pose_path, at + 0.1),
            written("nil"));
    }
}

static bool hash_at(Theatre *theatre, int tick, uint64_t *digest, ScrimError *error) {
    return scrim_stage_seek(theatre->stage, tick, error) &&
           scrim_stage_hash(theatre->stage, digest, error);
}

static bool store_pose(void *path, ScrimError *error) {
    Theatre theatre;
    bool is_stored =
        theatre_try_open(&theatre, (Production){.script = direct}, error) &&
        scrim_stage_seek(theatre.stage, 1, error) &&
        scrim_stage_save_pose(theatre.stage, scrim_stage_find(theatre.stage, "cord"), path, error);
    theatre_close(&theatre);
    return is_stored;
}

static void have_pose(void) {
    ScrimError error;
    const char *path = pose_path ? NULL : scratch_path("cord.pose");
    require(pose_path || store_pose((void *)path, &error));
    pose_path = pose_path ? pose_path : path;
}

/// Once the script has run, a solve that has failed must be exact when it is tried again.
static bool play(void *expected, ScrimError *error) {
    Theatre theatre;
    uint64_t digest = 0, *wanted = expected;
    bool is_well =
        theatre_try_open(&theatre, (Production){.script = direct, .budget = AMPLE_BUDGET}, error) &&
        scrim_stage_seek(theatre.stage, ROUND_TICKS, error);
    if (is_well && !hash_at(&theatre, ROUND_TICKS, &digest, error)) {
        require(hash_at(&theatre, ROUND_TICKS, &digest, error));
    }
    *wanted = *wanted ? *wanted : digest;
    assert_true(!is_well || digest == *wanted);
    theatre_close(&theatre);
    return is_well;
}

TEST(running_out_of_memory_is_an_error_and_never_a_wrong_pose) {
    ScrimError error;
    uint64_t expected = 0;
    have_pose();
    require(play(&expected, &error));
    fail_each_allocation(store_pose, (void *)scratch_path("failing.pose"));
    fail_each_allocation(play, &expected);
}

TEST(none_of_these_ticks_allocates_once_it_is_warm) {
    Theatre theatre;
    ScrimError error;
    uint64_t digest;
    have_pose();
    theatre_open(&theatre, (Production){.script = direct});
    require(hash_at(&theatre, 2 * ROUND_TICKS, &digest, &error));
    // The script and the journal go ahead, so that only the solver's work is counted.
    theatre_seek(&theatre, 3 * ROUND_TICKS);
    scrim_set_allocator(&(ScrimAllocator){count_allocation, free});
    bool is_solved = hash_at(&theatre, 3 * ROUND_TICKS, &digest, &error);
    scrim_set_allocator(NULL);
    require(is_solved);
    assert_int_equal(allocation_count, 0);
    theatre_close(&theatre);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_is_an_error_and_never_a_wrong_pose),
        cmocka_unit_test(none_of_these_ticks_allocates_once_it_is_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
