/// Baked light on the surfaces of a set, as plain data.
///
/// A mesh is cut into *charts*, which lie flat. Each chart of each instance has a rectangle of its
/// own in the atlas, so texels are the same size however an instance is stretched.
#ifndef SCRIM_FRAME_LIGHTMAPS_H
#define SCRIM_FRAME_LIGHTMAPS_H

#include <scrim/base.h>

/// The most that OpenGL ES 3.1 promises, and the last whole number that a half float holds.
enum { SCRIM_LIGHTMAP_SIDE = 2048 };

/// A mesh with the same triangles as another, whose vertices are split where charts meet.
typedef struct ScrimUnwrap {
    int source_count; ///< The other's vertices.
    int vertex_count, index_count, chart_count;
    const uint32_t *sources; ///< The other's vertex that each copies.
    const ScrimVec3 *places; ///< x and y run from 0 to 1 across a chart, and z is its number.
    const uint32_t *indices;
} ScrimUnwrap;

/// In texels. A chart runs from the centre of the first to the centre of the last.
typedef struct ScrimChartArea {
    uint16_t x, y, width, height;
} ScrimChartArea;

typedef struct ScrimLightmapUse {
    int32_t first_unwrap, level_count; ///< One for each level. With none, it has no lightmap.
    /// Those of each level's charts in turn. With two sides, a chart's back follows its front.
    int32_t first_area, side_count;
} ScrimLightmapUse;

/// The tip of a room's corner can lie in a square between four texels that are all outside it.
/// Pixels of that square within this circle take the light of one texel beyond.
typedef struct ScrimLightmapPocket {
    uint8_t x, y, radius; ///< From the square's first texel, where 255 is one texel.
    uint8_t source;       ///< x + 4y, among the 16 texels around the square.
} ScrimLightmapPocket;

/// A white matte surface shows `light` times 1 + dot(slope, its normal).
typedef struct ScrimLightmapTexel {
    ScrimVec3 light;
    int8_t slope[3];  ///< In steps of SCRIM_LIGHTMAP_SLOPE_STEP.
    int8_t is_inland; ///< No wall or edge is within two texels, so a wide filter is safe.
    /// How far it shines along -x, +x, -y and +y before a wall, in steps of
    /// SCRIM_LIGHTMAP_REACH_STEP. So the two sides of a wall have their own light, though it is
    /// thinner than a texel.
    uint16_t reaches[4];
    ScrimLightmapPocket pocket; ///< In the square that it is the first of.
} ScrimLightmapTexel;

#define SCRIM_LIGHTMAP_SLOPE_STEP (1.0f / 32)
/// In texels.
#define SCRIM_LIGHTMAP_REACH_STEP (1.0f / 1024)

/// A zeroed one is empty.
typedef struct ScrimLightmaps {
    int holds_direct; ///< Not 0 if the lights' own light is in it too.
    int width, height;
    int unwrap_count, use_count, area_count;
    const ScrimUnwrap *unwraps;
    const ScrimLightmapUse *uses; ///< By an instance's number.
    const ScrimChartArea *areas;
    const ScrimLightmapTexel *texels;
} ScrimLightmaps;

/// A renderer keeps the areas in this many rows under the texels, and all must fit in the side.
static inline int scrim_lightmap_table_rows(int area_count, int width) {
    return (area_count + width - 1) / width;
}

#endif
