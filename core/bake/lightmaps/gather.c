// Lights the texels in two rounds. A few whole paths give a rough lightmap. Then many single rays
// read that where they land, which is far cheaper than a path, and has no noise of its own.
#include "lightmaps/atlas.h"

/// For each texel, in a good bake.
enum { ROUGH_PATHS = 24, FINE_RAYS = 256, GLOW_RAYS = 64 };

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

/// The mean over a disc a little wider than the texel, so that a shadow's edge shows no steps.
static void gather_direct(const ScrimAtlas *atlas, int index) {
    const ScrimTexel *texel = &atlas->texels[index];
    if (!scrim_texel_is_lit(texel)) {
        return;
    }
    int count = holds_direct(atlas) ? 32 : 6;
    float radius = 0.7f * atlas->patches[texel->patch].texel_size, total = 0, most = 0;
    ScrimVec3 sum = {0}, brightest = texel->position;
    for (int sample = -1; sample < count; sample++) {
        ScrimVec3 position = texel->position;
        if (sample >= 0) {
            ScrimVec3 way = scrim_texel_direction(texel, sample, count, (ScrimVec2){0.5f, 0});
            way = scrim_vec3_add_scaled(way, texel->face, -scrim_vec3_dot(way, texel->face));
            position = scrim_vec3_add_scaled(position, way, radius);
        }
        if (scrim_atlas_is_clear(atlas, texel->position, position)) {
            ScrimVec3 light = direct_at(atlas, position, texel->normal);
            brightest = scrim_brightness(light) > most ? position : brightest;
            most = scrim_max(most, scrim_brightness(light));
            sum = scrim_vec3_add(sum, light);
            total++;
        }
    }
    ScrimShine *shine = &atlas->direct[index];
    shine->light = scrim_vec3_scale(sum, 1 / total);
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

typedef struct Tally {
    ScrimShine sum;
    float squares;
} Tally;

static void receive(void *context, ScrimVec3 way, ScrimVec3 light) {
    Tally *tally = context;
    float brightness = scrim_brightness(light);
    tally->sum =
        scrim_shine_add(tally->sum, (ScrimShine){light, scrim_vec3_scale(way, brightness)}, 1);
    tally->squares += brightness * brightness;
}

/// Single rays would seldom find a small flame, so the tracer aims at what glows.
static void gather_glow(const ScrimAtlas *atlas, const ScrimTexel *texel, uint64_t seed,
                        Tally *tally) {
    ScrimGather gather = {.position = texel->position,
                          .normal = texel->normal,
                          .sample_count = scrim_baking_samples(atlas->baking, GLOW_RAYS),
                          .seed = seed,
                          .sources = SCRIM_FROM_EMISSION,
                          .spent_bounces = atlas->baking->settings.bounces,
                          .receive = receive,
                          .context = tally};
    scrim_tracer_gather(atlas->tracer, &gather);
}

/// It reads the rough light in `ambient`, and writes to `spare`.
static void gather_finely(const ScrimAtlas *atlas, int index) {
    ScrimTexel *texel = &atlas->texels[index];
    Tally tally = {0};
    int count = scrim_texel_is_lit(texel) ? scrim_baking_samples(atlas->baking, FINE_RAYS) : 0;
    uint64_t random = scrim_hash_integer(2, (uint64_t)index);
    ScrimVec2 shift = {(float)scrim_random_next(&random), 0};
    shift.y = (float)scrim_random_next(&random);
    for (int ray = 0; ray < count; ray++) {
        ScrimVec3 way = scrim_texel_direction(texel, ray, count, shift);
        ScrimVec3 light = look_along(atlas, texel->position, way, &random);
        receive(&tally, way, scrim_vec3_scale(light, 1 / (float)count));
    }
    if (count > 0 && atlas->has_glow) {
        gather_glow(atlas, texel, random, &tally);
    }
    // Radiance a + b . way gives matte light a + 2/3 b . normal, and these rays a mean lean of b/4.
    ScrimVec3 lean = scrim_vec3_add_scaled(tally.sum.lean, texel->normal,
                                           -scrim_vec3_dot(tally.sum.lean, texel->normal));
    atlas->spare[index] = (ScrimShine){tally.sum.light, scrim_vec3_scale(lean, 8.0f / 3)};
    texel->variance = tally.squares;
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
