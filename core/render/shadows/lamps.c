// The maps of points and spots. The first two spots have a channel of the mask, and the rest are
// served in the order of their share of the picture.
#include "shadows/shadows.h"

#include <stdlib.h>

// Radians from its axis. A wider spot would spend most of one map on its rim, and gets a cube.
static const float WIDEST_SINGLE = 1.1f, NARROWEST = 0.01f;
// A light with no range is taken to matter as far as it gives this much.
static const float FAINT = 0.02f;
// Metres.
static const float ENDLESS = 1e9f;
// A tile's side is no less than the atlas's, over this.
static const int SMALLEST_TILE = 8;

typedef struct Lamp {
    int index;   ///< Among the arranged lights.
    float share; ///< Of the picture's longer side, that its light spans.
} Lamp;

static bool needs_cube(const ScrimLight *light) {
    return light->type == SCRIM_LIGHT_POINT || light->outer_angle > WIDEST_SINGLE;
}

// Whether the camera may see any of a map's pyramid, itself or in a mirror.
static bool is_in_view(const ScrimScene *scene, const ScrimMirrors *mirrors,
                       const ScrimShadowMap *map) {
    ScrimVec3 tip = scrim_double3_relative(map->origin, scene->frame->camera.position);
    ScrimVec3 base = scrim_vec3_add_scaled(tip, map->axes.z, map->far);
    ScrimBounds bounds = {tip, tip};
    float half = map->far * map->reach;
    for (int corner = 0; corner < 4; corner++) {
        ScrimVec3 edge = scrim_vec3_add_scaled(base, map->axes.x, corner & 1 ? half : -half);
        bounds = scrim_bounds_include(
            bounds, scrim_vec3_add_scaled(edge, map->axes.y, corner & 2 ? half : -half));
    }
    ScrimFrustum frustum = scene->frustum;
    return scrim_frustum_include(&frustum, bounds) || scrim_mirrors_show(mirrors, bounds);
}

// Gives the count of its maps.
static int make_maps(const ScrimShadows *shadows, const ScrimScene *scene, const ScrimLight *light,
                     ScrimShadowMap *maps) {
    static const ScrimVec3 FACES[SCRIM_CUBE_FACES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                                      {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    bool is_cube = needs_cube(light);
    int count = is_cube ? SCRIM_CUBE_FACES : 1;
    for (int face = 0; face < count; face++) {
        maps[face] =
            scrim_map_make(light, SCRIM_MAP_LAMP, is_cube ? FACES[face] : light->direction);
        maps[face].reach = is_cube ? 1 : tanf(scrim_max(light->outer_angle, NARROWEST));
        maps[face].is_unseen = !is_in_view(scene, shadows->mirrors, &maps[face]);
    }
    return count;
}

static float share_of_picture(const ScrimShadows *shadows, const ScrimScene *scene,
                              const ScrimLight *light) {
    ScrimShadowMap maps[SCRIM_CUBE_FACES];
    bool is_seen = false;
    for (int face = make_maps(shadows, scene, light, maps) - 1; face >= 0; face--) {
        is_seen |= !maps[face].is_unseen;
    }
    ScrimVec3 radiance = light->radiance;
    float brightest = scrim_max(radiance.x, scrim_max(radiance.y, radiance.z));
    if (!is_seen || !(brightest > 0)) {
        return 0;
    }
    float range = light->range > 0 ? light->range : sqrtf(brightest / FAINT);
    float radius = range * (needs_cube(light) ? 1 : sinf(light->outer_angle));
    ScrimVec3 offset = scrim_double3_relative(light->position, scene->frame->camera.position);
    float half_picture = scrim_max(scene->frustum.half_size.x, scene->frustum.half_size.y);
    return radius / scrim_max(scrim_vec3_length(offset) * half_picture, 1e-3f);
}

static int tile_side(const ScrimShadows *shadows, const ScrimLight *light, float share) {
    int side = needs_cube(light) ? shadows->side / 2 : shadows->side;
    for (; share <= 0.5f && side > shadows->side / SMALLEST_TILE; share *= 2) {
        side /= 2;
    }
    return side;
}

// False if there is no room for its maps.
static bool add_lamp(ScrimShadows *shadows, const ScrimScene *scene, const ScrimLights *lights,
                     Lamp lamp, int number) {
    const ScrimLight *light = &lights->all[lamp.index];
    ScrimShadowMap own[SCRIM_CUBE_FACES];
    int count = make_maps(shadows, scene, light, own), side = tile_side(shadows, light, lamp.share);
    int first = shadows->map_count;
    if (first + SCRIM_MOST_CLOSEUPS + 1 + count > SCRIM_MOST_SHADOW_MAPS) {
        return false;
    }
    scrim_shadows_add_actors(shadows, scene, light, false);
    scrim_shadows_add_subject(shadows, scene, light, own[0].reach / (float)side);
    for (int face = 0; face < count; face++) {
        own[face].tile.side = side;
        shadows->maps[shadows->map_count++] = own[face];
    }
    float distance = light->shadowing.distance;
    shadows->lights[number] = (ScrimShadowedLight){.light = light,
                                                   .first_map = first,
                                                   .map_count = shadows->map_count - first,
                                                   .is_cube = needs_cube(light),
                                                   .distance = distance > 0 ? distance : ENDLESS};
    shadows->of_light[lamp.index] = number;
    return true;
}

static int compare_lamps(const void *first, const void *second) {
    const Lamp *a = first, *b = second;
    return a->share != b->share ? (a->share < b->share) - (a->share > b->share)
                                : a->index - b->index;
}

void scrim_shadows_add_lamps(ScrimShadows *shadows, const ScrimScene *scene,
                             const ScrimLights *lights) {
    Lamp others[SCRIM_RENDER_MAX_LIGHTS + 1];
    int count = 0, number = SCRIM_SHADOW_FIRST_SPOT;
    for (int index = 0; index < lights->count; index++) {
        const ScrimLight *light = &lights->all[index];
        if (light->type == SCRIM_LIGHT_SUN || !light->shadow) {
            continue;
        }
        if (light->type == SCRIM_LIGHT_SPOT && number < SCRIM_SHADOW_SECOND_SUN) {
            add_lamp(shadows, scene, lights, (Lamp){index, 1}, number++);
        } else {
            others[count] = (Lamp){index, share_of_picture(shadows, scene, light)};
            count += others[count].share > 0;
        }
    }
    qsort(others, count, sizeof *others, compare_lamps);
    number = SCRIM_SHADOW_FIRST_IN_ATLAS;
    for (int index = 0; index < count && number < SCRIM_MOST_SHADOWED_LIGHTS; index++) {
        number += add_lamp(shadows, scene, lights, others[index], number);
    }
}
