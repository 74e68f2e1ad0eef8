// Makes the light agree on both sides of each chart's border. A short ray just past the border
// finds what carries the surface on, whether that is the same mesh or the next tile.
#include "lightmaps/atlas.h"

typedef struct Stitch {
    ScrimFootprint sides[2];
} Stitch;

typedef struct Seamer {
    const ScrimAtlas *atlas;
    const ScrimShine *shines;
    SCRIM_ARRAY(Stitch) stitches;
} Seamer;

static bool is_buried(const ScrimAtlas *atlas, ScrimVec3 position, ScrimVec3 up) {
    ScrimSurfaceHit hit;
    return scrim_tracer_cast(atlas->tracer, position, up, 2 * atlas->texel_size, &hit) &&
           scrim_atlas_is_within(atlas, &hit);
}

/// A step so great is a wall's doing.
static bool is_small_step(const Seamer *seamer, const Stitch *stitch) {
    float a = scrim_brightness(scrim_footprint_read(&stitch->sides[0], seamer->shines).light);
    float b = scrim_brightness(scrim_footprint_read(&stitch->sides[1], seamer->shines).light);
    return a < 3 * b && b < 3 * a;
}

static bool try_stitch(Seamer *seamer, const ScrimPatch *patch, ScrimSpot spot, ScrimVec3 outward) {
    const ScrimAtlas *atlas = seamer->atlas;
    float gap = scrim_max(0.01f * atlas->texel_size, 0.001f);
    ScrimVec3 above = scrim_vec3_add_scaled(spot.position, spot.normal, 3 * gap);
    ScrimVec3 past = scrim_vec3_add_scaled(above, outward, gap);
    ScrimSurfaceHit hit;
    ScrimSpot found;
    if (!scrim_tracer_cast(atlas->tracer, past, scrim_vec3_scale(spot.normal, -1), 6 * gap, &hit) ||
        scrim_atlas_is_within(atlas, &hit)) {
        return true;
    }
    const ScrimPatch *other = scrim_atlas_find(atlas, &hit, &found);
    if (!other || scrim_vec3_dot(found.normal, spot.normal) < 0.95f ||
        !scrim_atlas_is_clear(atlas, scrim_vec3_add_scaled(above, outward, -gap), past) ||
        is_buried(atlas, past, spot.normal)) {
        return true;
    }
    Stitch stitch = {{scrim_patch_footprint(atlas, patch, spot.place),
                      scrim_patch_footprint(atlas, other, found.place)}};
    return !is_small_step(seamer, &stitch) || SCRIM_PUSH(seamer->stitches, stitch);
}

static bool follow_edge(Seamer *seamer, const ScrimPatch *patch, int corner) {
    ScrimFacet facet = scrim_patch_facet(seamer->atlas, patch, corner / 3);
    int edge = corner % 3;
    ScrimSpot from = facet.corners[edge], to = facet.corners[(edge + 1) % 3];
    ScrimVec3 outward = scrim_vec3_normalize(
        scrim_vec3_cross(scrim_vec3_subtract(to.position, from.position), facet.face), facet.face);
    ScrimVec3 inward = scrim_vec3_subtract(facet.corners[(edge + 2) % 3].position, from.position);
    outward = scrim_vec3_scale(outward, scrim_vec3_dot(outward, inward) > 0 ? -1 : 1);
    int count = 1 + (int)(2 * hypotf(to.place.x - from.place.x, to.place.y - from.place.y));
    for (int next = 0; next < count; next++) {
        float weights[3] = {0}, share = ((float)next + 0.5f) / (float)count;
        weights[edge] = 1 - share;
        weights[(edge + 1) % 3] = share;
        ScrimSpot spot = scrim_facet_spot(&facet, scrim_vec3(weights[0], weights[1], weights[2]));
        if (!try_stitch(seamer, patch, spot, outward)) {
            return false;
        }
    }
    return true;
}

static bool follow_border(Seamer *seamer, const ScrimPatch *patch) {
    const ScrimCharts *charts = patch->charts;
    for (int next = 0; next < 3 * patch->chart->count; next++) {
        int corner = 3 * charts->triangles[patch->chart->first + next / 3] + next % 3;
        if (charts->is_border[corner] && !follow_edge(seamer, patch, corner)) {
            return false;
        }
    }
    return true;
}

/// The least change to its texels that closes this share of the step (Kaczmarz's method).
static void tighten(const Stitch *stitch, float strength, ScrimShine *shines) {
    ScrimShine step = scrim_shine_add(scrim_footprint_read(&stitch->sides[1], shines),
                                      scrim_footprint_read(&stitch->sides[0], shines), -1);
    float total = 0;
    for (int next = 0; next < 8; next++) {
        float weight = stitch->sides[next / 4].weights[next % 4];
        total += weight * weight;
    }
    for (int next = 0; next < 8; next++) {
        const ScrimFootprint *side = &stitch->sides[next / 4];
        ScrimShine *shine = &shines[side->texels[next % 4]];
        float share = side->weights[next % 4] / scrim_max(total, 0.5f);
        *shine = scrim_shine_add(*shine, step, next < 4 ? strength * share : -strength * share);
        shine->light = scrim_vec3_max(shine->light, (ScrimVec3){0});
    }
}

bool scrim_atlas_stitch(const ScrimAtlas *atlas, ScrimShine *shines) {
    enum { ROUNDS = 16 };
    Seamer seamer = {.atlas = atlas, .shines = shines};
    bool has_memory = true;
    for (int index = 0; has_memory && index < atlas->patch_count; index++) {
        const ScrimPatch *patch = &atlas->patches[index];
        has_memory = patch->level > 0 || follow_border(&seamer, patch);
    }
    // Texels that do not line up cannot agree everywhere. Ever weaker rounds share out what is
    // left.
    for (int round = 0; has_memory && round < ROUNDS; round++) {
        for (int index = 0; index < seamer.stitches.count; index++) {
            tighten(&seamer.stitches.items[index], 1 / (float)(2 + round), shines);
        }
    }
    scrim_free(seamer.stitches.items);
    return has_memory;
}
