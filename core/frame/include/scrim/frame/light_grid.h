/// Which point and spot lights reach where. The world is cut into upright columns, or tiles, and
/// each holds its few strongest lights. Tiles are fixed in the world, so unlike tiles of the screen
/// they hold the same lights from wherever the camera looks.
#ifndef SCRIM_FRAME_LIGHT_GRID_H
#define SCRIM_FRAME_LIGHT_GRID_H

#include <scrim/frame.h>

enum {
    SCRIM_GRID_SIDE = 128, ///< Tiles.
    SCRIM_TILE_METRES = 2,
    SCRIM_TILE_LIGHTS = 4,
    SCRIM_TILE_EXTRAS = 2, ///< Of those, how many may be presets'.
};

typedef struct ScrimLightTile {
    int count;
    int lights[SCRIM_TILE_LIGHTS]; ///< Indices, from the strongest.
    float strengths[SCRIM_TILE_LIGHTS];
    bool overflows; ///< It dropped a light that would have shown.
} ScrimLightTile;

/// The tiles along its edges reach outward without end, so every point has a tile.
typedef struct ScrimLightGrid {
    double x, z; ///< Of the first tile's lowest corner, in the world.
    ScrimLightTile tiles[SCRIM_GRID_SIDE][SCRIM_GRID_SIDE]; ///< By z, and then by x.
} ScrimLightGrid;

/// Lays the grid before the camera, and fills it. Suns and dark lights are passed over. Of two
/// lights that are equally strong, the one with the lower id stays.
void scrim_light_grid_build(ScrimLightGrid *grid, const ScrimCamera *camera,
                            const ScrimLight *lights, int count);

const ScrimLightTile *scrim_light_grid_tile(const ScrimLightGrid *grid, ScrimDouble3 point);

#endif
