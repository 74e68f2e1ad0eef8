#include <scrim/base/isa.h>

#include <stdlib.h>
#include <string.h>

static const char *const NAMES[SCRIM_ISA_COUNT] = {"scalar", "avx2"};

#ifdef __x86_64__
#include <pmmintrin.h>

bool scrim_isa_available(ScrimIsa isa) {
    return isa == SCRIM_ISA_SCALAR ||
           (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"));
}

unsigned scrim_isa_enter_kernel(void) {
    unsigned mode = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    return mode;
}

void scrim_isa_leave_kernel(unsigned mode) {
    _mm_setcsr(mode);
}
#else
bool scrim_isa_available(ScrimIsa isa) {
    return isa == SCRIM_ISA_SCALAR;
}

unsigned scrim_isa_enter_kernel(void) {
    return 0;
}

void scrim_isa_leave_kernel(unsigned mode) {
    (void)mode;
}
#endif

const char *scrim_isa_name(ScrimIsa isa) {
    return NAMES[isa];
}

bool scrim_isa_choose(ScrimIsa *isa, ScrimError *error) {
    const char *wanted = getenv("SCRIM_ISA");
    bool forced = wanted && *wanted;
    for (int index = SCRIM_ISA_COUNT - 1; index >= 0; index--) {
        if (scrim_isa_available(index) && (!forced || strcmp(wanted, NAMES[index]) == 0)) {
            *isa = index;
            return true;
        }
    }
    scrim_error_set(error, SCRIM_ERROR_UNSUPPORTED,
                    "SCRIM_ISA is \"%.40s\", but on this machine Scrim can run only: %s", wanted,
                    NAMES[SCRIM_ISA_SCALAR]);
    for (int index = SCRIM_ISA_SCALAR + 1; index < SCRIM_ISA_COUNT; index++) {
        if (scrim_isa_available(index)) {
            scrim_error_append(error, ", %s", NAMES[index]);
        }
    }
    return false;
}
