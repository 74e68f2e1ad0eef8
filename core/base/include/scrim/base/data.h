/// What an author wrote, as a plain tree. A binding makes one, so the core never sees its language.
#ifndef SCRIM_BASE_DATA_H
#define SCRIM_BASE_DATA_H

#include <scrim/base/memory.h>

typedef enum ScrimDataType {
    SCRIM_DATA_NIL,
    SCRIM_DATA_BOOLEAN, ///< The first number is 0 or 1.
    SCRIM_DATA_NUMBER,
    SCRIM_DATA_VECTOR,
    SCRIM_DATA_QUAT,
    SCRIM_DATA_TEXT,
    SCRIM_DATA_TABLE, ///< A list of items, and fields in the order of their names.
    SCRIM_DATA_KEYS,  ///< A table whose items are the keys of a value that changes over time.
} ScrimDataType;

typedef struct ScrimData {
    ScrimDataType type;
    const char *name; ///< If it is a field of a table.
    union {
        double numbers[4];
        const char *text;
        struct {
            int item_count, field_count;
            const struct ScrimData *items, *fields;
        };
    };
} ScrimData;

/// A table's field, or NULL.
const ScrimData *scrim_data_field(const ScrimData *table, const char *name);

/// Whether it is a table with this many items and no fields. A negative count allows any.
bool scrim_data_is_list(const ScrimData *data, int item_count);

/// A copy of the whole tree, text included, or NULL when memory runs out.
const ScrimData *scrim_data_copy(const ScrimData *data, ScrimArena *arena);

/// As Lua source on one line, or NULL when memory runs out.
const char *scrim_data_format(const ScrimData *data, ScrimArena *arena);

/// Fills the error with "must be <wanted>, not <what the data is>".
void scrim_data_mismatch(const ScrimData *data, const char *wanted, ScrimError *error);
#define SCRIM_FAIL_MISMATCH(data, wanted, error) (scrim_data_mismatch(data, wanted, error), false)

#endif
