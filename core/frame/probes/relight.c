#include <scrim/frame/relight.h>

#include <string.h>

enum { LAST_CELL = SCRIM_SUN_MAP_SIDE - 1 };

// The upper half of an octahedron, seen from above and turned to fill a square.
ScrimVec3 scrim_sun_map_direction(int x, int y) {
    float u = (2 * (float)x + 1) / SCRIM_SUN_MAP_SIDE - 1;
    float v = (2 * (float)y + 1) / SCRIM_SUN_MAP_SIDE - 1;
    ScrimVec3 point = {(u + v) / 2, 1 - scrim_max(fabsf(u), fabsf(v)), (u - v) / 2};
    return scrim_vec3_normalize(point, scrim_vec3(0, 1, 0));
}

ScrimVec2 scrim_sun_map_place(ScrimVec3 direction) {
    float size = fabsf(direction.x) + scrim_max(direction.y, 0) + fabsf(direction.z);
    float scale = SCRIM_SUN_MAP_SIDE / 2.0f / scrim_max(size, 1e-9f), middle = LAST_CELL / 2.0f;
    return (ScrimVec2){scrim_clamp(middle + scale * (direction.x + direction.z), 0, LAST_CELL),
                       scrim_clamp(middle + scale * (direction.x - direction.z), 0, LAST_CELL)};
}

/// From 0 to 1. It is blended between the map's cells, so that it does not step as the sun moves.
static float sun_reaching(const ScrimSurfel *surfel, ScrimVec2 place) {
    int x = (int)scrim_min(place.x, LAST_CELL - 1), y = (int)scrim_min(place.y, LAST_CELL - 1);
    float rows[2];
    for (int row = 0; row < 2; row++) {
        int bits = surfel->sun_map[y + row] >> x;
        rows[row] = scrim_lerp((float)(bits & 1), (float)(bits >> 1 & 1), place.x - (float)x);
    }
    return scrim_lerp(rows[0], rows[1], place.y - (float)y);
}

static void add_sun(ScrimRelight *relight, const ScrimRelitSun *sun) {
    ScrimVec2 place = scrim_sun_map_place(sun->toward);
    ScrimVec3 light = scrim_vec3_scale(sun->radiance, (float)(1 / SCRIM_PI));
    for (int index = 0; index < relight->probes->surfel_count; index++) {
        const ScrimSurfel *surfel = &relight->probes->surfels[index];
        float facing = scrim_vec3_dot(surfel->normal, sun->toward);
        if (facing > 0) {
            relight->direct[index] = scrim_vec3_add_scaled(
                relight->direct[index], scrim_vec3_multiply(surfel->albedo, light),
                sun->is_shadowed ? facing * sun_reaching(surfel, place) : facing);
        }
    }
}

// Each surfel sees the new light of those before it, so that the light settles in fewer rounds.
static void bounce(ScrimRelight *relight) {
    const ScrimLightProbes *probes = relight->probes;
    for (int index = 0; index < probes->surfel_count; index++) {
        const ScrimSurfel *surfel = &probes->surfels[index];
        ScrimVec3 sum = {0};
        for (int sight = 0; sight < SCRIM_SURFEL_SIGHTS; sight++) {
            sum = scrim_vec3_add(sum, relight->seen[surfel->sights[sight]]);
        }
        relight->seen[probes->ray_count + index] =
            scrim_vec3_add_scaled(relight->direct[index], scrim_vec3_multiply(sum, surfel->albedo),
                                  1.0f / SCRIM_SURFEL_SIGHTS);
    }
}

/// With no sights, it sees the sky along every ray.
static ScrimHarmonics gather(const ScrimRelight *relight, const ScrimSight *sights) {
    ScrimHarmonics sum = {0};
    const float *shares = relight->ray_shares;
    for (int ray = 0; ray < relight->probes->ray_count; ray++) {
        ScrimVec3 light = relight->seen[sights ? sights[ray] : ray];
        for (int term = 0; term < SCRIM_HARMONICS; term++) {
            sum.terms[term] = scrim_vec3_add_scaled(sum.terms[term], light, *shares++);
        }
    }
    scrim_harmonics_soften(&sum);
    return sum;
}

bool scrim_relight_begin(ScrimRelight *relight, const ScrimLightProbes *probes) {
    size_t rays = (size_t)probes->ray_count, surfels = (size_t)probes->surfel_count;
    scrim_relight_free(relight);
    relight->probes = probes;
    relight->ray_shares = scrim_allocate(rays * SCRIM_HARMONICS, sizeof(float));
    relight->seen = scrim_allocate(rays + surfels, sizeof(ScrimVec3));
    relight->direct = scrim_allocate(surfels, sizeof(ScrimVec3));
    relight->lit = scrim_allocate((size_t)probes->probe_count, sizeof(ScrimHarmonics));
    relight->is_lit = scrim_allocate((size_t)probes->probe_count, sizeof(bool));
    if (!relight->ray_shares || !relight->seen || !relight->direct || !relight->lit ||
        !relight->is_lit) {
        scrim_relight_free(relight);
        return false;
    }
    for (int ray = 0; ray < probes->ray_count; ray++) {
        scrim_harmonics_of_ray(scrim_even_direction(ray, probes->ray_count), probes->ray_count,
                               relight->ray_shares + (size_t)ray * SCRIM_HARMONICS);
    }
    return true;
}

void scrim_relight_shine(ScrimRelight *relight, const ScrimDaylight *daylight) {
    const ScrimLightProbes *probes = relight->probes;
    relight->daylight = *daylight;
    for (int index = 0; index < probes->surfel_count; index++) {
        relight->direct[index] = probes->surfels[index].glow;
    }
    for (const ScrimRelitSun *sun = daylight->suns; sun < daylight->suns + SCRIM_RELIT_SUNS;
         sun++) {
        if (scrim_vec3_length(sun->radiance) > 0) {
            add_sun(relight, sun);
        }
    }
    memcpy(relight->seen, daylight->sky, (size_t)probes->ray_count * sizeof(ScrimVec3));
    memcpy(relight->seen + probes->ray_count, relight->direct,
           (size_t)probes->surfel_count * sizeof(ScrimVec3));
    for (int round = 0; round < probes->bounces; round++) {
        bounce(relight);
    }
    memset(relight->is_lit, 0, (size_t)probes->probe_count * sizeof(bool));
    relight->open_sky = gather(relight, NULL);
}

void scrim_relight_free(ScrimRelight *relight) {
    scrim_free(relight->ray_shares);
    scrim_free(relight->seen);
    scrim_free(relight->direct);
    scrim_free(relight->lit);
    scrim_free(relight->is_lit);
    memset(relight, 0, sizeof *relight);
}

const ScrimHarmonics *scrim_relight_probe(ScrimRelight *relight, int probe) {
    const ScrimLightProbes *probes = relight->probes;
    if (!relight->is_lit[probe]) {
        relight->lit[probe] = gather(relight, probes->sights + (size_t)probe * probes->ray_count);
        relight->is_lit[probe] = true;
    }
    return &relight->lit[probe];
}

typedef struct Mean {
    ScrimRelight *relight;
    ScrimHarmonics light;
    float weight;
} Mean;

// A running mean, since a sum of such small weights could underflow.
static void add_probe(void *context, int probe, float weight) {
    Mean *mean = context;
    const ScrimHarmonics *light = scrim_relight_probe(mean->relight, probe);
    mean->weight += weight;
    float share = weight / mean->weight;
    for (int term = 0; term < SCRIM_HARMONICS; term++) {
        mean->light.terms[term] =
            scrim_vec3_lerp(mean->light.terms[term], light->terms[term], share);
    }
}

ScrimHarmonics scrim_relight_point(ScrimRelight *relight, ScrimProbeSet set, ScrimDouble3 point) {
    const ScrimLightProbes *probes = relight->probes;
    Mean mean = {.relight = relight};
    float cover = scrim_probes_weigh(probes, set, scrim_double3_relative(point, probes->origin),
                                     add_probe, &mean);
    ScrimHarmonics light = {0};
    scrim_harmonics_add(&light, &mean.light, cover);
    scrim_harmonics_add(&light, &relight->open_sky, 1 - cover);
    return light;
}

ScrimHarmonics scrim_relight_mix(ScrimRelight *relight, const ScrimProbeMix *mix) {
    ScrimHarmonics light = {0};
    int left = UINT16_MAX;
    for (int place = 0; place < SCRIM_MIXED_PROBES && mix->shares[place] > 0; place++) {
        scrim_harmonics_add(&light, scrim_relight_probe(relight, mix->probes[place]),
                            (float)mix->shares[place] / UINT16_MAX);
        left -= mix->shares[place];
    }
    if (left > 0) {
        scrim_harmonics_add(&light, &relight->open_sky, (float)left / UINT16_MAX);
    }
    return light;
}
