/// Lets a test of the core write its data as an author would, with no Lua.
#ifndef SCRIM_TEST_WRITTEN_H
#define SCRIM_TEST_WRITTEN_H

#include "support.h"

/// Formats as printf does, and reads the result: Lua's literals and tables, without escapes, and
/// scrim.vec3(), scrim.quat() and scrim.keys(). The data lasts until exit, and takes nothing from
/// the core's allocator.
const ScrimData *written(const char *format, ...) SCRIM_PRINTF(1);

#endif
