/// The largest flat surfaces of a set, each as a map of where it is surely solid. A *wall* is all
/// the triangles that lie in one plane and face one way, whichever props they belong to. Floors and
/// ceilings are walls too.
#ifndef SCRIM_BAKE_WALLS_H
#define SCRIM_BAKE_WALLS_H

#include "baker.h"

enum { MOST_WALLS = 96 };

/// In a wall's space, X and Y lie along it, and Z is the height above its front.
typedef struct Wall {
    ScrimAffine to_own;
    ScrimVec2 low; ///< The corner of its map.
    float square;  ///< Metres along each side of a square of the map.
    int columns, rows;
    /// For each corner of a square: how many of the squares below and to the left of it are solid.
    int *sums;
} Wall;

typedef struct Face {
    ScrimVec3 corners[3]; ///< Counter-clockwise from the front.
    uint64_t plane;       ///< The same for faces that lie together.
    float area;
} Face;

/// Fills up to MOST_WALLS, and gives their count; or -1 when memory runs out.
int scrim_walls_find(const ScrimBaking *baking, ScrimArena *arena, Wall *walls);

/// Whether the group is drawn, solid and with the same triangles, from any distance.
bool scrim_group_hides(const ScrimGroup *group);

/// Makes a wall of faces that lie together. False when memory runs out.
bool scrim_wall_make(Wall *wall, const Face *faces, int count, ScrimArena *arena);

/// Whether it stops every line from one box to the other. Both are in its space.
bool scrim_wall_hides(const Wall *wall, ScrimBounds eyes, ScrimBounds thing);

#endif
