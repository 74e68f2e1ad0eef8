// What lights each surfel: lamps, the places in the sky from which a sun would reach it, and the
// surfels and the sky that it sees. Each ray starts from another of its spots, so that a surfel
// that a shadow crosses is partly lit.
#include "probes/patches.h"

enum { SURFELS_A_JOB = 16 };

/// A closed white room would never settle.
static const float BRIGHTEST_ALBEDO = 0.98f;

typedef struct Finishing {
    const ScrimPatches *patches;
    ScrimSurfel *surfels;
    int ray_count;
    ScrimVec3 directions[SCRIM_MOST_PROBE_RAYS];
} Finishing;

static int spot_count(const ScrimPatch *patch) {
    return patch->hit_count < SCRIM_PATCH_SPOTS ? patch->hit_count : SCRIM_PATCH_SPOTS;
}

static ScrimVec3 lamp_light(const ScrimTracer *tracer, const ScrimPatch *patch) {
    ScrimVec3 light = {0};
    for (const ScrimSpot *spot = patch->spots; spot < patch->spots + spot_count(patch); spot++) {
        light = scrim_vec3_add(
            light, scrim_tracer_direct(tracer, spot->position, spot->normal, SCRIM_FROM_LAMPS));
    }
    return scrim_vec3_scale(light, 1 / (float)spot_count(patch));
}

static void map_sun(const ScrimTracer *tracer, const ScrimPatch *patch, ScrimSurfel *surfel) {
    for (int y = 0; y < SCRIM_SUN_MAP_SIDE; y++) {
        for (int x = 0; x < SCRIM_SUN_MAP_SIDE; x++) {
            const ScrimSpot *spot = &patch->spots[(x + 3 * y) % spot_count(patch)];
            ScrimVec3 toward = scrim_sun_map_direction(x, y);
            float facing = scrim_vec3_dot(toward, spot->normal);
            // Cells just behind the surface are blended into a grazing sun, and must not shade it.
            if (facing < 0.05f) {
                toward = scrim_vec3_normalize(
                    scrim_vec3_add_scaled(toward, spot->normal, 0.05f - facing), spot->normal);
            }
            if (facing > -0.2f &&
                !scrim_tracer_is_blocked(tracer, spot->position, toward, INFINITY)) {
                surfel->sun_map[y] |= (uint16_t)(1u << x);
            }
        }
    }
}

static ScrimSight sight_along(const Finishing *finishing, int index, int sight, int ray) {
    const ScrimPatches *patches = finishing->patches;
    const ScrimPatch *patch = &patches->items[index];
    const ScrimSpot *spot = &patch->spots[sight % spot_count(patch)];
    // On a curved patch, a ray can point into the spot's own surface.
    ScrimVec3 direction = finishing->directions[ray];
    direction = scrim_vec3_add_scaled(direction, spot->normal,
                                      -2 * scrim_min(scrim_vec3_dot(direction, spot->normal), 0));
    ScrimSurfaceHit hit;
    if (!scrim_tracer_cast(patches->tracer, spot->position, direction, INFINITY, &hit)) {
        return (ScrimSight)ray;
    }
    int seen = hit.is_back
                   ? SCRIM_BLACK_PATCH
                   : scrim_patches_find_near(patches, scrim_spot_of(&hit, direction), patch->level);
    // What no probe sees is taken to be as bright as this surfel.
    return (ScrimSight)(finishing->ray_count + (seen == SCRIM_NO_PATCH ? index : seen));
}

// It picks among the probes' rays, so that the sky is needed along no others: as many from around
// each as that faces the surfel.
static void find_sights(const Finishing *finishing, int index, ScrimSurfel *surfel) {
    float total = 0;
    for (int ray = 0; ray < finishing->ray_count; ray++) {
        total += scrim_max(scrim_vec3_dot(finishing->directions[ray], surfel->normal), 0);
    }
    uint64_t random = finishing->patches->items[index].key;
    float passed = 0;
    for (int sight = 0, ray = -1; sight < SCRIM_SURFEL_SIGHTS; sight++) {
        float goal =
            ((float)sight + (float)scrim_random_next(&random)) * total / SCRIM_SURFEL_SIGHTS;
        while (passed <= goal && ray + 1 < finishing->ray_count) {
            passed += scrim_max(scrim_vec3_dot(finishing->directions[++ray], surfel->normal), 0);
        }
        surfel->sights[sight] = sight_along(finishing, index, sight, ray);
    }
}

static void finish_surfels(void *context, int job) {
    const Finishing *finishing = context;
    const ScrimPatches *patches = finishing->patches;
    int first = SCRIM_BLACK_PATCH + 1 + job * SURFELS_A_JOB;
    for (int index = first; index < first + SURFELS_A_JOB && index < patches->count; index++) {
        const ScrimPatch *patch = &patches->items[index];
        ScrimSurfel *surfel = &finishing->surfels[index];
        float share = 1 / (float)patch->hit_count;
        surfel->normal = scrim_vec3_normalize(patch->normal, patch->spots[0].normal);
        surfel->albedo =
            scrim_vec3_min(scrim_vec3_scale(patch->albedo, share),
                           scrim_vec3(BRIGHTEST_ALBEDO, BRIGHTEST_ALBEDO, BRIGHTEST_ALBEDO));
        surfel->glow = scrim_vec3_add_scaled(
            scrim_vec3_multiply(surfel->albedo, lamp_light(patches->tracer, patch)),
            patch->emission, share);
        map_sun(patches->tracer, patch, surfel);
        find_sights(finishing, index, surfel);
    }
}

bool scrim_patches_finish(const ScrimBaking *baking, const ScrimPatches *patches,
                          ScrimLightProbes *probes, ScrimError *error) {
    Finishing finishing = {.patches = patches,
                           .surfels = SCRIM_NEW(baking->arena, ScrimSurfel, patches->count),
                           .ray_count = probes->ray_count};
    for (int ray = 0; ray < probes->ray_count; ray++) {
        finishing.directions[ray] = scrim_even_direction(ray, probes->ray_count);
    }
    probes->surfels = finishing.surfels;
    probes->surfel_count = patches->count;
    return (finishing.surfels || SCRIM_FAIL_MEMORY(error)) &&
           scrim_baking_run(baking, "surfels", patches->count / SURFELS_A_JOB + 1, finish_surfels,
                            &finishing, error);
}
