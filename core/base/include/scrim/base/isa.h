/// The run-time choice between the instruction sets that kernels are compiled for.
#ifndef SCRIM_BASE_ISA_H
#define SCRIM_BASE_ISA_H

#include <scrim/base/error.h>

/// From the slowest to the fastest. All give the same bits.
typedef enum ScrimIsa { SCRIM_ISA_SCALAR, SCRIM_ISA_AVX2, SCRIM_ISA_COUNT } ScrimIsa;

/// As the environment variable SCRIM_ISA spells it.
const char *scrim_isa_name(ScrimIsa isa);
/// Whether this build has the path and this processor can run it.
bool scrim_isa_available(ScrimIsa isa);
/// The one that SCRIM_ISA names or, if that is unset or empty, the fastest available.
bool scrim_isa_choose(ScrimIsa *isa, ScrimError *error);

/// Makes this thread treat floats below 1e-38 as zero. Motion that dies away passes through those,
/// and they are many times slower. Gives the mode to restore.
unsigned scrim_isa_enter_kernel(void);
void scrim_isa_leave_kernel(unsigned mode);

#endif
