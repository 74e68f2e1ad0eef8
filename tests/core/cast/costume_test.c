#include "dummy.h"

#include <scrim/cast/costume.h>

/// One dummy's skin serves as a suit for another.
typedef struct Pair {
    Dummy *suit, *wearer;
} Pair;

static const ScrimCostume *fit(const Pair *pair, ScrimArena *arena, ScrimError *error) {
    return scrim_costume_fit(&pair->suit->model, &pair->suit->humanoid, &pair->wearer->model,
                             &pair->wearer->humanoid, arena, error);
}

static bool is_altered(DummyStyle suit, DummyStyle wearer) {
    ScrimError error;
    Pair pair = {dummy_create(suit), dummy_create(wearer)};
    const ScrimCostume *costume = fit(&pair, &pair.wearer->model.arena, &error);
    require(costume);
    bool differs = costume->model.pieces != pair.suit->model.pieces;
    dummy_destroy(pair.suit);
    dummy_destroy(pair.wearer);
    return differs;
}

TEST(a_garment_that_was_made_for_this_body_is_left_as_it_is) {
    assert_false(is_altered((DummyStyle){0}, (DummyStyle){0}));
    assert_false(is_altered((DummyStyle){0}, (DummyStyle){.pouch = true}));
    assert_true(is_altered((DummyStyle){.size = 2}, (DummyStyle){.pouch = true}));
    assert_true(is_altered((DummyStyle){0}, (DummyStyle){.build = 1.4f}));
}

static bool fit_once(void *context, ScrimError *error) {
    ScrimArena arena = {0};
    bool is_made = fit(context, &arena, error);
    scrim_arena_free(&arena);
    return is_made;
}

TEST(running_out_of_memory_is_an_error) {
    Pair pair = {dummy_create((DummyStyle){0}), dummy_create((DummyStyle){.build = 1.4f})};
    pair.suit->model.piece_count = pair.wearer->model.piece_count = 1;
    fail_each_allocation(fit_once, &pair);
    dummy_destroy(pair.suit);
    dummy_destroy(pair.wearer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_garment_that_was_made_for_this_body_is_left_as_it_is),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
