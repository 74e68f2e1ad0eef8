#include "support.h"

#include <stdlib.h>

static bool choose_with(const char *setting, ScrimIsa *isa, ScrimError *error) {
    require(setenv("SCRIM_ISA", setting, 1) == 0);
    return scrim_isa_choose(isa, error);
}

TEST(the_fastest_path_is_the_default) {
    ScrimIsa isa;
    ScrimError error;
    assert_true(choose_with("", &isa, &error));
    assert_int_equal(isa, scrim_isa_available(SCRIM_ISA_AVX2) ? SCRIM_ISA_AVX2 : SCRIM_ISA_SCALAR);
}

TEST(a_path_can_be_forced_only_if_it_is_available) {
    assert_true(scrim_isa_available(SCRIM_ISA_SCALAR));
    for (int wanted = 0; wanted < SCRIM_ISA_COUNT; wanted++) {
        ScrimIsa isa = SCRIM_ISA_COUNT;
        ScrimError error;
        bool chosen = choose_with(scrim_isa_name(wanted), &isa, &error);
        assert_int_equal(chosen, scrim_isa_available(wanted));
        assert_int_equal(isa, chosen ? wanted : SCRIM_ISA_COUNT);
    }
}

TEST(an_unknown_path_is_refused_with_those_that_would_do) {
    ScrimIsa isa;
    ScrimError error;
    assert_false(choose_with("avx", &isa, &error));
    assert_int_equal(error.code, SCRIM_ERROR_UNSUPPORTED);
    assert_contains(error.message, "SCRIM_ISA is \"avx\"");
    assert_contains(error.message, "only: scalar");
}

TEST(a_kernel_flushes_tiny_floats_and_its_caller_does_not) {
#ifndef __x86_64__
    skip();
#endif
    volatile float small = 1e-30f;
    unsigned mode = scrim_isa_enter_kernel();
    volatile float inside = small * 1e-10f;
    scrim_isa_leave_kernel(mode);
    assert_true(inside == 0 && small * 1e-10f > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fastest_path_is_the_default),
        cmocka_unit_test(a_path_can_be_forced_only_if_it_is_available),
        cmocka_unit_test(an_unknown_path_is_refused_with_those_that_would_do),
        cmocka_unit_test(a_kernel_flushes_tiny_floats_and_its_caller_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
