// Lights the texels in two rounds. A few whole paths give a rough lightmap. Then many single rays
// read that where they land, which is far cheaper than a path, and has no noise of its own.
#include "lightmaps/atlas.h"

/// For each texel, in a good bake.
enum { ROUGH_PATHS = 24, FINE_RAYS = 256, GLOW_RAYS = 64 };
enum { ORIGINS = 7, SHADOW_ORIGINS = 32 };

static bool holds_direct(const ScrimAtlas *atlas) {
    return atlas->baking->settings.lightmaps == SCRIM_LIGHTMAPS_FULL;
}

static ScrimVec3 direct_at(const ScrimAtlas *atlas, ScrimVec3 position, ScrimVec3 normal) {
    return scrim_tracer_direct(atlas->tracer, position, normal, SCRIM_FROM_ALL);
}

/// As a share of the light there.
static ScrimVec3 direct_slope(const ScrimAtlas *atlas, ScrimVec3 position, ScrimVec3 normal) {
    const float TILT = 0.01f;
    ScrimVec3 axes[2] = {scrim_vec3_perpendicular(normal)}, slope = {0};
    axes[1] = scrim_vec3_cross(normal, axes[0]);
    float level = scrim_max(scrim_brightness(direct_at(atlas, position, normal)), 1e-20f);
    for (int axis = 0; axis < 2; axis++) {
        ScrimVec3 tilted =
            scrim_vec3_normalize(scrim_vec3_add_scaled(normal, axes[axis], TILT), normal);
        float change = scrim_brightness(direct_at(atlas, position, tilted)) / level - 1;
        slope = scrim_vec3_add_scaled(slope, axes[axis], change / TILT);
    }
    return slope;
}

/// A texel stands for a patch of surface, and not a point. It gives those of `count` points, within
/// `radius` texels, that no wall cuts off; and at least one.
static int spread_origins(const ScrimAtlas *atlas, const ScrimTexel *texel, float radius, int count,
                          ScrimVec3 *origins) {
    const float GOLDEN_ANGLE = 2.39996f;
    ScrimVec3 across = scrim_texel_step(atlas, texel, 0), down = scrim_texel_step(atlas, texel, 1);
    int kept = 0;
    for (int index = 0; index < count; index++) {
        float reach = radius * sqrtf(((float)index + 0.5f) / (float)count);
        float angle = GOLDEN_ANGLE * ((float)index + 0.5f);
        origins[kept] = scrim_vec3_add_scaled(
            scrim_vec3_add_scaled(texel->position, across, reach * cosf(angle)), down,
            reach * sinf(angle));
        kept += scrim_atlas_is_clear(atlas, texel->position, origins[kept]);
    }
    if (kept == 0) {
        origins[kept++] = texel->position;
    }
    return kept;
}

/// The mean over a disc a little wider than the texel, so that a shadow's edge shows no steps.
static void gather_direct(const ScrimAtlas *atlas, int index) {
    const ScrimTexel *texel = &atlas->texels[index];
    if (!scrim_texel_is_lit(texel)) {
        return;
    }
    ScrimVec3 origins[SHADOW_ORIGINS], sum = {0}, brightest = texel->position;
    int count =
        spread_origins(atlas, texel, 0.7f, holds_direct(atlas) ? SHADOW_ORIGINS : ORIGINS, origins);
    float most = 0;
    for (int next = 0; next < count; next++) {
        ScrimVec3 light = direct_at(atlas, origins[next], texel->normal);
        brightest = scrim_brightness(light) > most ? origins[next] : brightest;
        most = scrim_max(most, scrim_brightness(light));
        sum = scrim_vec3_add(sum, light);
    }
    ScrimShine *shine = &atlas->direct[index];
    shine->light = scrim_vec3_scale(sum, 1 / (float)count);
    if (holds_direct(atlas) && most > 0) {
        shine->lean = scrim_vec3_scale(direct_slope(atlas, brightest, texel->normal),
                                       scrim_brightness(shine->light));
    }
}

static void gather_roughly(const ScrimAtlas *atlas, int index) {
    ScrimTexel *texel = &atlas->texels[index];
    if (!scrim_texel_is_lit(texel) || atlas->patches[texel->patch].level > 0) {
        return;
    }
    ScrimGather gather = {.position = texel->position,
                          .normal = texel->normal,
                          .sample_count = scrim_baking_samples(atlas->baking, ROUGH_PATHS),
                          .seed = scrim_hash_integer(1, (uint64_t)index),
                          .sources = SCRIM_FROM_ALL,
                          .spent_bounces = 1};
    atlas->ambient[index].light = scrim_tracer_gather(atlas->tracer, &gather).light;
    float brightness = scrim_brightness(atlas->ambient[index].light);
    texel->variance = brightness * brightness;
}

/// It leaves out what the surface gives off.
static ScrimVec3 look_along(const ScrimAtlas *atlas, ScrimVec3 from, ScrimVec3 way,
                            uint64_t *random) {
    ScrimSurfaceHit hit;
    ScrimSpot spot;
    if (!scrim_tracer_cast(atlas->tracer, from, way, INFINITY, &hit)) {
        return scrim_tracer_environment(atlas->tracer, way);
    }
    if (scrim_atlas_is_within(atlas, &hit) || atlas->baking->settings.bounces == 0) {
        return (ScrimVec3){0};
    }
    const ScrimPatch *patch = scrim_atlas_find(atlas, &hit, &spot);
    if (!patch) {
        ScrimVec3 all = scrim_tracer_radiance(atlas->tracer, from, way, SCRIM_FROM_ALL, random);
        return scrim_vec3_max(scrim_vec3_subtract(all, hit.emission), (ScrimVec3){0});
    }
    ScrimFootprint footprint = scrim_patch_footprint(atlas, patch, spot.place);
    ScrimVec3 light = scrim_footprint_read(&footprint, atlas->ambient).light;
    return scrim_vec3_multiply(hit.albedo, light);
}

/// What has reached one texel.
typedef struct Tally {
    const ScrimTexel *texel;
    ScrimVec3 origins[ORIGINS];
    int origin_count;
    uint64_t random;
    ScrimShine sum;
    float variance;
} Tally;

static void add_term(Tally *tally, ScrimVec3 way, ScrimVec3 light) {
    ScrimShine term = {light, scrim_vec3_scale(way, scrim_brightness(light))};
    tally->sum = scrim_shine_add(tally->sum, term, 1);
}

/// Evenly spread rays are less noisy than their values suggest, so the noise is judged by how far
/// four interleaved shares of them disagree.
static void gather_bounces(const ScrimAtlas *atlas, Tally *tally) {
    enum { SHARES = 4 };
    int count = scrim_baking_samples(atlas->baking, FINE_RAYS);
    ScrimVec2 shift = {(float)scrim_random_next(&tally->random), 0};
    shift.y = (float)scrim_random_next(&tally->random);
    float shares[SHARES] = {0};
    for (int ray = 0; ray < count; ray++) {
        ScrimVec3 way = scrim_texel_direction(tally->texel, ray, count, shift);
        ScrimVec3 from = tally->origins[ray / SHARES % tally->origin_count];
        ScrimVec3 light =
            scrim_vec3_scale(look_along(atlas, from, way, &tally->random), 1 / (float)count);
        add_term(tally, way, light);
        shares[ray % SHARES] += scrim_brightness(light);
    }
    for (int share = 0; share < SHARES; share++) {
        float error = shares[share] - scrim_brightness(tally->sum.light) / SHARES;
        tally->variance += error * error * SHARES / (SHARES - 1);
    }
}

static void receive_glow(void *context, ScrimVec3 way, ScrimVec3 light) {
    Tally *tally = context;
    light = scrim_vec3_scale(light, 1 / (float)tally->origin_count);
    add_term(tally, way, light);
    tally->variance += scrim_brightness(light) * scrim_brightness(light);
}

/// Single rays would seldom find a small flame, so the tracer aims at what glows.
static void gather_glow(const ScrimAtlas *atlas, Tally *tally) {
    for (int next = 0; next < tally->origin_count; next++) {
        ScrimGather gather = {
            .position = tally->origins[next],
            .normal = tally->texel->normal,
            .sample_count =
                scrim_baking_samples(atlas->baking, GLOW_RAYS) / tally->origin_count + 1,
            .seed = tally->random + (uint64_t)next,
            .sources = SCRIM_FROM_EMISSION,
            .spent_bounces = atlas->baking->settings.bounces,
            .receive = receive_glow,
            .context = tally};
        scrim_tracer_gather(atlas->tracer, &gather);
    }
}

/// It reads the rough light in `ambient`, and writes to `spare`.
static void gather_finely(const ScrimAtlas *atlas, int index) {
    ScrimTexel *texel = &atlas->texels[index];
    Tally tally = {.texel = texel, .random = scrim_hash_integer(2, (uint64_t)index)};
    if (scrim_texel_is_lit(texel)) {
        tally.origin_count = spread_origins(atlas, texel, 0.5f, ORIGINS, tally.origins);
        gather_bounces(atlas, &tally);
        if (atlas->has_glow) {
            gather_glow(atlas, &tally);
        }
    }
    // Radiance a + b . way gives matte light a + 2/3 b . normal, and these rays a mean lean of b/4.
    ScrimVec3 lean = scrim_vec3_add_scaled(tally.sum.lean, texel->normal,
                                           -scrim_vec3_dot(tally.sum.lean, texel->normal));
    atlas->spare[index] = (ScrimShine){tally.sum.light, scrim_vec3_scale(lean, 8.0f / 3)};
    texel->variance = tally.variance;
}

bool scrim_atlas_light(ScrimAtlas *atlas, ScrimError *error) {
    enum { ROUGH_PASSES = 6, FINE_PASSES = 10 };
    for (int group = 0; group < atlas->set->group_count; group++) {
        atlas->has_glow |= scrim_brightness(atlas->set->groups[group].look.material.emissive) > 0;
        atlas->has_glow |= atlas->set->groups[group].look.material.unlit;
    }
    if (!scrim_atlas_run(atlas, "lightmap shadows", gather_direct, error) ||
        !scrim_atlas_run(atlas, "lightmap bounces", gather_roughly, error)) {
        return false;
    }
    scrim_atlas_denoise(atlas, atlas->ambient, ROUGH_PASSES);
    for (int index = 0; index < atlas->width * atlas->height; index++) {
        atlas->ambient[index] = scrim_shine_add(atlas->ambient[index], atlas->direct[index], 1);
    }
    scrim_atlas_seal(atlas, atlas->ambient);
    if (!scrim_atlas_run(atlas, "lightmaps", gather_finely, error)) {
        return false;
    }
    ScrimShine *rough = atlas->ambient;
    atlas->ambient = atlas->spare;
    atlas->spare = rough;
    scrim_atlas_denoise(atlas, atlas->ambient, FINE_PASSES);
    return true;
}
