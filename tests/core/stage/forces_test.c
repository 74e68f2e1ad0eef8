// What the clips `wind` and `collider` do with memory.
#include "theatre.h"

#include <stdlib.h>

enum { ROUND_TICKS = 12 };

static void loop_forces(Theatre *theatre, int tick) {
    const char *hull = "shape = 'convex', duration = 0.2, points = "
                       "{ { 0, -0.2, 0 }, { 1, -1, 0 }, { -1, -1, 1 }, { -1, -1, -1 } }";
    if (tick == 0) {
        theatre_make(theatre, SCRIM_OBJECT_CLOTH, "rope",
                     written("{ drag = 2, warm_up = 0, strands = "
                             "{ { { 0.1, 0, 0 }, { 0.1, -0.2, 0 }, { 0.1, -0.4, 0 } } } }"));
        theatre_play(theatre,
                     written("{ { 'collider', { %s, blend = 0.1 } },"
                             "  { 'wind', { %s, type = 'vortex', turbulence = 1 } } }",
                             hull, hull),
                     written("{ loop = true }"));
    }
}

/// The journal's arrays still double now and then.
TEST(later_rounds_of_a_loop_make_no_new_surfaces) {
    Theatre theatre;
    uint64_t digest;
    ScrimError error;
    scrim_set_allocator(&(ScrimAllocator){count_allocation, free});
    theatre_open(&theatre, (Production){.script = loop_forces, .last_tick = 1000});
    theatre_seek(&theatre, 3 * ROUND_TICKS);
    require(theatre_try_observe(&theatre, &digest, &error));
    size_t before = allocation_count;
    theatre_seek(&theatre, 60 * ROUND_TICKS);
    require(theatre_try_observe(&theatre, &digest, &error));
    assert_at_most(allocation_count - before, 30);
    theatre_close(&theatre);
    scrim_set_allocator(NULL);
}

static bool play_rounds(void *wanted, ScrimError *error) {
    Theatre theatre;
    uint64_t digest, *first = wanted;
    Production production = {.script = loop_forces, .last_tick = 1000};
    bool is_well = theatre_try_open(&theatre, production, error) &&
                   scrim_stage_seek(theatre.stage, ROUND_TICKS + 5, error) &&
                   theatre_try_observe(&theatre, &digest, error);
    if (is_well) {
        *first = *first ? *first : digest;
        assert_int_equal(digest, *first);
    }
    theatre_close(&theatre);
    return is_well;
}

TEST(running_out_of_memory_is_an_error) {
    uint64_t digest = 0;
    ScrimError error;
    require(play_rounds(&digest, &error));
    fail_each_allocation(play_rounds, &digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(later_rounds_of_a_loop_make_no_new_surfaces),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
