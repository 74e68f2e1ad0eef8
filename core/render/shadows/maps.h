/// One shadow map: what it looks at, and where it lies in the atlas.
///
/// Its space is in metres from its origin, with Z along the light. A sun's map is a square column
/// along the light, and a lamp's is a pyramid from the lamp.
#ifndef SCRIM_RENDER_SHADOWS_MAPS_H
#define SCRIM_RENDER_SHADOWS_MAPS_H

#include "view.h"

/// As in choice.glsl. Past this share of its reach, a map fades into the next.
#define SCRIM_MAP_FADE_START 0.85f

/// As in show_choice.frag.glsl. The first three are the cascades, from the finest.
typedef enum ScrimMapKind {
    SCRIM_MAP_CASCADE,
    SCRIM_MAP_CLOSEUP = 3,
    SCRIM_MAP_BODY,
    SCRIM_MAP_LAMP,
} ScrimMapKind;

/// How a map takes the set from its sun's cache.
typedef enum ScrimCaching {
    SCRIM_CACHING_NONE,
    SCRIM_CACHING_FILL, ///< The cache is drawn afresh first.
    SCRIM_CACHING_SCROLL,
} ScrimCaching;

/// A square of the atlas, in texels.
typedef struct ScrimTile {
    int layer, x, y, side;
} ScrimTile;

typedef struct ScrimShadowMap {
    ScrimMapKind kind;
    bool is_lamp;
    bool overrules; ///< It is taken even where another is finer.
    bool is_unseen; ///< The camera sees nothing that it holds.
    bool is_kept;   ///< The atlas holds it from the last picture.
    ScrimDouble3 origin;
    ScrimBasis axes;
    /// How far from its axis it is used: metres, or for a lamp, metres at one metre along.
    float reach;
    float inner_reach;     ///< Of the cascade before it, which is used in its middle; or 0.
    float radius, centre;  ///< Of the sphere that it holds, and its Z. With 0, it has none.
    ScrimVec3 used_centre; ///< Of the sphere that it is used in, which lies within that one.
    float used_radius;
    float near, far; ///< The least Z of a caster, and the most of a receiver.
    float strength;
    float fade_start; ///< The share of its reach past which it fades.
    float spread;     ///< The light's radius: a lamp's in metres, and a sun's at one metre.
    float bias, bias_limit;
    ScrimTile tile;
    ScrimCaching caching;
    // The rest is worked out from those.
    float half_side;         ///< How far its tile goes, which leaves room for the filter.
    ScrimDouble3 middle;     ///< The origin, moved for a sun to a corner of a texel.
    float nearest, farthest; ///< The Z of what casts into it.
    uint64_t digest;         ///< Of all that a lamp's map depends on.
} ScrimShadowMap;

/// A map along `direction` that is used everywhere, with the light's softness and bias.
ScrimShadowMap scrim_map_make(const ScrimLight *light, ScrimMapKind kind, ScrimVec3 direction);

/// Once it has its tile. A sun's texels are fixed in the world, and its size changes only in steps,
/// so a shadow's edge holds still while the camera or an actor moves.
void scrim_map_fit(ScrimShadowMap *map);

/// Whether a box around the camera may cast into the map. If so, its depths stretch to hold it.
/// What is kept for later pictures is wanted even in the middle, which this one does not read.
bool scrim_map_include(ScrimShadowMap *map, ScrimBounds bounds, ScrimDouble3 camera, bool is_kept);

/// The Z past which it shadows nothing.
static inline float scrim_map_last_receiver(const ScrimShadowMap *map) {
    return map->radius > 0 ? map->centre + map->radius : map->far;
}

/// The widest blur's radius, in the units of its reach.
float scrim_map_widest_blur(const ScrimShadowMap *map);

/// Metres across a sun's map from a receiver to the last texel that it may read.
float scrim_map_filter_reach(const ScrimShadowMap *map);

/// Half the side of the square in an outer cascade's middle that no filter reads, or less than 0.
float scrim_map_unread_reach(const ScrimShadowMap *map);

/// It holds `y + x * Z` or, for a lamp, `y - x / Z`, from 0 to 1.
ScrimVec2 scrim_map_depth_mapping(const ScrimShadowMap *map);

/// The rows of the matrix that draws into the map, for points measured from its `middle`.
void scrim_map_project(const ScrimShadowMap *map, ScrimVec4 rows[4]);

#endif
