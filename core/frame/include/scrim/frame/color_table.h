/// Colour look-up tables, from `.cube` files: those of Adobe's Cube LUT Specification 1.0, and
/// those of DaVinci Resolve, which may have curves before a cube.
#ifndef SCRIM_FRAME_COLOR_TABLE_H
#define SCRIM_FRAME_COLOR_TABLE_H

#include <scrim/base.h>

enum {
    SCRIM_COLOR_TABLE_MAX_CURVE = 65536,
    SCRIM_COLOR_TABLE_MAX_CUBE = 144,
    SCRIM_COLOR_TABLE_MAX_BYTES = 128 << 20,
};

/// Entries that are spread evenly over the inputs from `low` to `high`. Others are clamped.
typedef struct ScrimColorGrid {
    int size; ///< Along each axis. 0 if the table lacks this part.
    ScrimVec3 low, high;
} ScrimColorGrid;

/// A colour goes through a curve for each channel, and then through a cube.
typedef struct ScrimColorTable {
    uint64_t id; ///< From scrim_unique_id.
    ScrimColorGrid curves, cube;
    int entry_count;
    const ScrimVec3 *entries; ///< The curves', and then the cube's, with red changing fastest.
} ScrimColorTable;

/// NULL on failure, with an error that gives the file, the line and the cause.
const ScrimColorTable *scrim_color_table_load(const char *path, ScrimArena *arena,
                                              ScrimError *error);

#endif
