#include "support.h"

static const char *const FIELDS[] = {"position", "rotation", "scale", "left_upper_arm", NULL};

static ScrimSuggestion suggest(const char *wanted) {
    ScrimSuggestion suggestion = {.wanted = wanted};
    for (const char *const *name = FIELDS; *name; name++) {
        scrim_suggestion_offer(&suggestion, *name);
    }
    return suggestion;
}

static ScrimError explain(ScrimSuggestion suggestion) {
    ScrimError error = {SCRIM_ERROR_NAME, "unknown"};
    scrim_suggestion_explain(&suggestion, "fields", &error);
    return error;
}

TEST(each_kind_of_slip_finds_its_name) {
    const char *const slips[][2] = {
        {"positon", "position"},  {"scalle", "scale"},
        {"rotatiom", "rotation"}, {"csael", "scale"},
        {"SCALE", "scale"},       {"pos", "position"},
        {"potation", "rotation"}, {"LeftUpperArm", "left_upper_arm"},
    };
    for (int index = 0; index < SCRIM_COUNT(slips); index++) {
        const char *nearest = suggest(slips[index][0]).nearest;
        require(nearest);
        assert_string_equal(nearest, slips[index][1]);
    }
}

TEST(a_far_name_gets_no_guess) {
    assert_null(suggest("colour").nearest);
    assert_null(suggest("o").nearest);
    assert_null(suggest("").nearest);
}

TEST(the_explanation_guesses_and_lists) {
    assert_string_equal(explain(suggest("scal")).message,
                        "unknown; did you mean \"scale\"? "
                        "The fields are: position, rotation, scale, left_upper_arm");
    assert_contains(explain(suggest("colour")).message, "unknown. The fields are: position");
}

TEST(empty_names_are_passed_over) {
    ScrimSuggestion suggestion = {.wanted = "a"};
    scrim_suggestion_offer(&suggestion, NULL);
    scrim_suggestion_offer(&suggestion, "");
    assert_string_equal(explain(suggestion).message, "unknown. There are no fields.");
}

TEST(a_long_list_is_cut_but_searched_whole) {
    ScrimSuggestion suggestion = {.wanted = "hed"};
    for (int index = 0; index < 999; index++) {
        scrim_suggestion_offer(&suggestion, "eighteen_letters__");
    }
    scrim_suggestion_offer(&suggestion, "head");
    assert_contains(explain(suggestion).message, "did you mean \"head\"?");
    assert_contains(explain(suggestion).message, "eighteen_letters__ and 968 more");
}

TEST(a_list_gives_the_index_of_an_exact_name) {
    assert_int_equal(scrim_names_find(FIELDS, "position"), 0);
    assert_int_equal(scrim_names_find(FIELDS, "scale"), 2);
    assert_int_equal(scrim_names_find(FIELDS, "Scale"), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_slip_finds_its_name),
        cmocka_unit_test(a_far_name_gets_no_guess),
        cmocka_unit_test(the_explanation_guesses_and_lists),
        cmocka_unit_test(empty_names_are_passed_over),
        cmocka_unit_test(a_long_list_is_cut_but_searched_whole),
        cmocka_unit_test(a_list_gives_the_index_of_an_exact_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
