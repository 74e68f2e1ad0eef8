// Every instruction set's lanes, against the C library.
#include "lanes_probe.h"
#include "support.h"

static void fill(Probe *probe, uint64_t *seed) {
    const float special[] = {0, -0.0f, 1, -1, INFINITY, NAN, 1e30f};
    float *arrays[] = {probe->a, probe->b, probe->c};
    for (int index = 0; index < 3 * PROBE_LENGTH; index++) {
        int choice = (int)random_between(seed, 0, 30);
        arrays[index % 3][index / 3] =
            choice < SCRIM_COUNT(special) ? special[choice] : random_between(seed, -4, 4);
    }
    // The product is halfway between two floats, and a double would lose the term that decides.
    probe->a[1] = probe->b[1] = probe->a[2] = probe->b[2] = 1 + 0x1p-12f;
    probe->c[1] = 0x1p-70f;
    probe->c[2] = -0x1p-70f;
}

static void check_results(const Probe *probe) {
    for (int index = 0; index < PROBE_LENGTH; index++) {
        float a = probe->a[index], b = probe->b[index], c = probe->c[index];
        const float wanted[OPERATION_COUNT] = {
            [FMA] = fmaf(a, b, c),
            [FNMA] = fmaf(-a, b, c),
            [SQRT] = sqrtf(a),
            [ABS] = fabsf(a),
            [FLOOR] = floorf(a),
            [MIN] = a < b ? a : b,
            [MAX] = a > b ? a : b,
            [SELECT_LESS] = a < b ? c : a,
            [SELECT_BY_BITS] = a < b ? a : c,
            [NEXT] = probe->a[(index + 1) % PROBE_LENGTH],
            [PREVIOUS] = probe->a[(index + PROBE_LENGTH - 1) % PROBE_LENGTH],
            [SPREAD] = probe->a[0],
        };
        for (int operation = 0; operation < OPERATION_COUNT; operation++) {
            const float *got = &probe->results[operation][index];
            if (!isnan(*got) || !isnan(wanted[operation])) {
                assert_memory_equal(got, &wanted[operation], sizeof(float));
            }
        }
    }
}

static void check_path(void (*run)(Probe *probe)) {
    static Probe probe;
    uint64_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        fill(&probe, &seed);
        run(&probe);
        check_results(&probe);
    }
}

TEST(scalar_lanes_match_the_c_library) {
    check_path(probe_lanes_scalar);
}

TEST(avx2_lanes_match_the_c_library) {
    if (!scrim_isa_available(SCRIM_ISA_AVX2)) {
        skip();
    }
#ifdef __x86_64__
    check_path(probe_lanes_avx2);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalar_lanes_match_the_c_library),
        cmocka_unit_test(avx2_lanes_match_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
