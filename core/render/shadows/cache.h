/// The set alone, as a sun's last cascade saw it a few pictures ago. Texels are fixed in the world,
/// so while the sun and the set are the same, it need only be slid to where the cascade is now.
#ifndef SCRIM_RENDER_SHADOWS_CACHE_H
#define SCRIM_RENDER_SHADOWS_CACHE_H

#include "scene.h"
#include "shadows/maps.h"

struct ScrimGraph;

/// A zeroed one is empty.
typedef struct ScrimShadowCache {
    ScrimGpuTexture texture;
    uint64_t key;       ///< Of all that the last picture's map depended on, but where it was.
    int age;            ///< How many pictures it has served. 0 if it holds nothing.
    ScrimShadowMap map; ///< As it was filled.
    ScrimCamera camera; ///< The same. It chose the levels of detail.
} ScrimShadowCache;

/// What a last cascade, which has been fitted, is to do with the cache in this picture.
ScrimCaching scrim_cache_plan(const ScrimShadowCache *cache, const ScrimScene *scene,
                              const ScrimShadowMap *map);
/// Notes that the map is being drawn as was planned.
void scrim_cache_note(ScrimShadowCache *cache, const ScrimScene *scene, const ScrimShadowMap *map);
/// The square that it holds, in a map that runs from -1 to 1: the least x and y, then the most.
ScrimVec4 scrim_cache_square(const ScrimShadowCache *cache, const ScrimShadowMap *map);
/// Copies it into a pass on the map's tile.
void scrim_cache_scroll(struct ScrimGraph *graph, const ScrimShadowCache *cache,
                        const ScrimShadowMap *map);

#endif
