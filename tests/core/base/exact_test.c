// The C library is the oracle: it is within an ulp of the truth, though not the same everywhere.
#include "support.h"

#include <float.h>

enum { SAMPLES = 20000 };

static double uniform(uint64_t *seed, double low, double high) {
    return low + (high - low) * scrim_random_next(seed);
}

static void assert_within_ulps(double got, double want, double ulps) {
    if (isnan(want)) {
        assert_true(isnan(got));
    } else if (isinf(want) || want == 0) {
        assert_memory_equal(&got, &want, sizeof got);
    } else {
        assert_near(got, want, fmax(ulps * DBL_EPSILON * fabs(want), DBL_TRUE_MIN));
    }
}

TEST(sine_cosine_and_tangent_match_libm) {
    uint64_t seed = 1;
    for (int sample = 0; sample < SAMPLES; sample++) {
        double angle = uniform(&seed, -1, 1) * pow(10, uniform(&seed, -8, 6));
        assert_within_ulps(scrim_sin(angle), sin(angle), 4);
        assert_within_ulps(scrim_cos(angle), cos(angle), 4);
        assert_within_ulps(scrim_tan(angle), tan(angle), 8);
    }
}

TEST(a_huge_angle_is_off_by_less_than_its_own_rounding) {
    uint64_t seed = 2;
    for (int sample = 0; sample < SAMPLES; sample++) {
        double angle = pow(10, uniform(&seed, 6, 300));
        assert_near(scrim_sin(angle), sin(angle), angle * DBL_EPSILON / 2);
        assert_near(hypot(scrim_sin(angle), scrim_cos(angle)), 1, 1e-15);
    }
}

TEST(inverse_functions_match_libm) {
    uint64_t seed = 3;
    for (int sample = 0; sample < SAMPLES; sample++) {
        double small = uniform(&seed, -1, 1) * pow(10, uniform(&seed, -12, 0));
        double value = sample % 2 == 0 ? small : copysign(1, small) - small;
        assert_within_ulps(scrim_asin(value), asin(value), 6);
        assert_within_ulps(scrim_acos(value), acos(value), 6);
        double run = uniform(&seed, -2, 2);
        assert_within_ulps(scrim_atan2(value, run), atan2(value, run), 6);
    }
}

TEST(exponential_and_logarithm_match_libm) {
    uint64_t seed = 4;
    for (int sample = 0; sample < SAMPLES; sample++) {
        double exponent = uniform(&seed, -750, 715) * (sample % 2 == 0 ? 1 : 1e-3);
        assert_within_ulps(scrim_exp(exponent), exp(exponent), 2);
        assert_within_ulps(scrim_log(exp(exponent)), log(exp(exponent)), 3);
    }
}

TEST(powers_match_libm) {
    uint64_t seed = 5;
    for (int sample = 0; sample < SAMPLES; sample++) {
        double base = uniform(&seed, -10, 10), exponent = uniform(&seed, -40, 40);
        exponent = sample % 2 == 0 ? exponent : floor(exponent);
        // A power magnifies the rounding of its logarithm, and of each squaring.
        double ulps = 4 + 3 * fabs(exponent) * fmax(1, fabs(log(fabs(base))));
        assert_within_ulps(scrim_pow(base, exponent), pow(base, exponent), ulps);
    }
    assert_within_ulps(scrim_pow(-1.001, 2001), pow(-1.001, 2001), 16);
    assert_within_ulps(scrim_pow(10, -310), 1e-310, 2000);
}

TEST(whole_powers_and_square_roots_are_exact) {
    assert_near(scrim_pow(2, 10), 1024, 0);
    assert_near(scrim_pow(-3, 5), -243, 0);
    assert_near(scrim_pow(10, 15), 1e15, 0);
    assert_near(scrim_pow(10, -3), 0.001, 0);
    assert_near(scrim_pow(49, 0.5), 7, 0);
}

TEST(zeros_infinities_and_nans_give_what_libm_gives) {
    const double values[] = {0, -0.0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, INFINITY, -INFINITY, NAN};
    for (int first = 0; first < SCRIM_COUNT(values); first++) {
        double a = values[first];
        assert_within_ulps(scrim_sin(a), sin(a), 4);
        assert_within_ulps(scrim_cos(a), cos(a), 4);
        assert_within_ulps(scrim_asin(a), asin(a), 4);
        assert_within_ulps(scrim_acos(a), acos(a), 4);
        assert_within_ulps(scrim_exp(a), exp(a), 4);
        assert_within_ulps(scrim_log(a), log(a), 4);
        for (int second = 0; second < SCRIM_COUNT(values); second++) {
            double b = values[second];
            assert_within_ulps(scrim_atan2(a, b), atan2(a, b), 4);
            assert_within_ulps(scrim_pow(a, b), pow(a, b), 4);
        }
    }
}

// A compiler flag that fuses or reorders arithmetic changes this, and every cutscene's hash with
// it.
TEST(results_have_the_same_bits_on_every_machine) {
    uint64_t seed = 6, digest = 0;
    for (int sample = 0; sample < 1000; sample++) {
        double x = uniform(&seed, 0, 20);
        double results[] = {scrim_sin(x), scrim_cos(x),      scrim_atan2(x, 3),
                            scrim_exp(x), scrim_pow(x, 2.2), scrim_log(x)};
        digest = scrim_hash_bytes(digest, results, sizeof results);
    }
    assert_int_equal(digest, 0x8e242b6de3c79872u);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_cosine_and_tangent_match_libm),
        cmocka_unit_test(a_huge_angle_is_off_by_less_than_its_own_rounding),
        cmocka_unit_test(inverse_functions_match_libm),
        cmocka_unit_test(exponential_and_logarithm_match_libm),
        cmocka_unit_test(powers_match_libm),
        cmocka_unit_test(whole_powers_and_square_roots_are_exact),
        cmocka_unit_test(zeros_infinities_and_nans_give_what_libm_gives),
        cmocka_unit_test(results_have_the_same_bits_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
