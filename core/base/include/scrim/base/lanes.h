/// ScrimLanes: as many floats as one instruction works on. A kernel is written once over this type,
/// and scrim_kernels() in CMake compiles it for each instruction set. Other code sees one lane.
///
/// The operators + - * / work lane by lane, and take a plain float on either side. Between
/// scrim_isa_enter_kernel and scrim_isa_leave_kernel, every operation gives the same bits on every
/// instruction set. lanes/scalar.h documents the operations; a new set is one more such header.
#ifndef SCRIM_BASE_LANES_H
#define SCRIM_BASE_LANES_H

/// A call would pass each vector through memory.
#define SCRIM_INLINE static inline __attribute__((always_inline))

#ifdef SCRIM_LANES_HEADER
#include SCRIM_LANES_HEADER
#else
#include <scrim/base/lanes/scalar.h>
#endif

#endif
