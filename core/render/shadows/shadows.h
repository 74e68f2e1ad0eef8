/// Which shadow maps a picture has, and how the shaders find them.
#ifndef SCRIM_RENDER_SHADOWS_SHADOWS_H
#define SCRIM_RENDER_SHADOWS_SHADOWS_H

#include "blocks.h"
#include "lighting/lights.h"
#include "mirrors/mirrors.h"
#include "scene.h"
#include "shadows/cache.h"
#include "shadows/maps.h"
#include "shadows/receivers.h"

struct ScrimGraph;

/// In the order of SCRIM_SHADOW_SWITCHES.
enum {
    SCRIM_SHADOWS_SUN_SHADOW,
    SCRIM_SHADOWS_SECOND_SUN_SHADOW,
    SCRIM_SHADOWS_LAMP_SHADOWS,
    SCRIM_SHADOWS_ATLAS_SHADOWS, ///< Some lamp has no channel of the mask.
};

/// How shadows.glsl numbers the lights, and the sizes of its arrays.
enum {
    SCRIM_SHADOW_SUN = 0,
    SCRIM_SHADOW_FIRST_SPOT = 1,
    SCRIM_SHADOW_SECOND_SUN = 3, ///< Those before it are in the mask.
    SCRIM_SHADOW_FIRST_IN_ATLAS = 4,
    SCRIM_MOST_SHADOWED_LIGHTS = 32,
    SCRIM_MOST_SHADOW_MAPS = 112,
};

enum { SCRIM_CASCADE_COUNT = 3, SCRIM_CUBE_FACES = 6 };
enum { SCRIM_MOST_CLOSEUPS = 4, SCRIM_MOST_SUBJECT_MAPS = 3 };

typedef struct ScrimShadowedLight {
    const ScrimLight *light;  ///< NULL if no light has this number.
    int first_map, map_count; ///< In the order in which a point tries them.
    bool is_cube;             ///< Its last six maps are the faces of one.
    float distance;           ///< Metres in front of the camera at which its shadows end.
} ScrimShadowedLight;

/// An item that is drawn into a map.
typedef struct ScrimCaster {
    int map, item;
} ScrimCaster;

/// A zeroed one is empty.
typedef struct ScrimShadows {
    const ScrimMirrors *mirrors; ///< Through which the camera sees more receivers.
    ScrimShadowedLight lights[SCRIM_MOST_SHADOWED_LIGHTS];
    /// For each of the arranged lights, what receive.glsl's `lamp_reaching` takes. 0 is no shadow.
    int of_light[SCRIM_RENDER_MAX_LIGHTS + 1];
    ScrimShadowMap maps[SCRIM_MOST_SHADOW_MAPS];
    int map_count, closeup_count, subject_count;
    int side, layer_count;            ///< Of the atlas.
    SCRIM_ARRAY(ScrimCaster) casters; ///< In the order of the maps.
    ScrimBounds shadowed_floor;       ///< Around the shadows on the background's floor, or empty.
    uint64_t switches;
    /// The digests of the lamps' maps that the atlas holds.
    uint64_t kept[SCRIM_MOST_SHADOW_MAPS];
    int kept_count;
    ScrimReceivers receivers;
    ScrimShadowCache caches[SCRIM_SHADOWED_SUNS];
    ScrimRenderStats spent; ///< On the maps of this slice of the shutter.
    ScrimGpuBuffer block, map_block, view_block, cull_block;
    ScrimGpuTexture atlas, coarse_mask, pending_depth, white;
} ScrimShadows;

// shadows.c

/// Plans the maps, and marks the items that cast into them.
void scrim_shadows_prepare(struct ScrimGraph *graph);
/// For a pass whose shaders include any of shaders/shadows.
void scrim_shadows_bind(struct ScrimGraph *graph);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_shadows_free(ScrimShadows *shadows, const ScrimGpu *gpu);

/// A bit for each channel of the mask that has a light.
static inline int scrim_shadows_masked(const ScrimShadows *shadows) {
    int bits = 0;
    for (int number = 0; number < SCRIM_SHADOW_SECOND_SUN; number++) {
        bits |= shadows->lights[number].light ? 1 << number : 0;
    }
    return bits;
}

/// The sun that a map of a sun belongs to: 0 or 1.
static inline int scrim_shadows_sun_of(const ScrimShadows *shadows, const ScrimShadowMap *map) {
    return map - shadows->maps >= shadows->lights[SCRIM_SHADOW_SUN].map_count;
}

static inline bool scrim_map_is_last_cascade(const ScrimShadowMap *map) {
    return map->kind == SCRIM_MAP_CASCADE + SCRIM_CASCADE_COUNT - 1;
}

// The steps of planning. Each of the first four adds maps to the end of the list.

/// cascades.c: three squares, one inside the next, centred on what the camera looks at.
void scrim_shadows_add_cascades(ScrimShadows *shadows, const ScrimScene *scene,
                                ScrimShadowedLight *sun);
/// closeups.c: the close-ups that actors ask of this light and, for the first sun, their bodies.
void scrim_shadows_add_actors(ScrimShadows *shadows, const ScrimScene *scene,
                              const ScrimLight *light, bool is_first_sun);
/// closeups.c: a lamp's map of what the camera looks at, if that is much finer than the lamp's own,
/// whose reach over its side is `texel`.
void scrim_shadows_add_subject(ScrimShadows *shadows, const ScrimScene *scene,
                               const ScrimLight *light, float texel);
/// lamps.c: numbers the points and spots that get a shadow, and adds their maps.
void scrim_shadows_add_lamps(ScrimShadows *shadows, const ScrimScene *scene,
                             const ScrimLights *lights);
/// atlas.c: gives each map a tile of the side that it asks for, or less if they would not fit.
void scrim_shadows_pack(ScrimShadows *shadows);
/// casters.c: finds what each map must draw, and whether the atlas holds that already.
bool scrim_shadows_find_casters(ScrimShadows *shadows, ScrimScene *scene);

// block.c

void scrim_shadows_upload_maps(struct ScrimGraph *graph);
/// For the sub-sample that is being drawn.
void scrim_shadows_upload_lights(struct ScrimGraph *graph);

#endif
