/// Shorthand for the rows of property tables.
#ifndef SCRIM_STAGE_ROWS_H
#define SCRIM_STAGE_ROWS_H

#include <scrim/stage.h>

/// The range of a coordinate, in metres.
#define ANYWHERE .unit = "m", .low = -1e6, .high = 1e6
#define ANY_DIRECTION .low = -1e9, .high = 1e9
#define ANY_ANGLE .unit = "degrees", .low = -1e7, .high = 1e7
#define ANY_BRIGHTNESS .high = 1e6
#define SHARE .high = 1
#define AFFECTS(Struct)                                                                            \
    SCRIM_PROPERTY(                                                                                \
        Struct, affects, DATA,                                                                     \
        "Limits it to the cloth of a `target`, a `type` and a `layer`, each maybe a list.",        \
        .unset = "all cloth", .lua_type = "scrim.Affects")
#define INLINE_AT(Struct, member, rows)                                                            \
    { .type = SCRIM_PROPERTY_INLINE, .offset = offsetof(Struct, member), .table = (rows) }
#define INLINE(rows)                                                                               \
    { .type = SCRIM_PROPERTY_INLINE, .table = (rows) }

#endif
