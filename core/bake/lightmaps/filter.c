// Takes noise and leaks out of the gathered light.
#include "lightmaps/atlas.h"

#include <string.h>

/// A texel that is this many times brighter than one behind a wall is darkened.
static const float LEAKING = 3;

typedef struct Blur {
    const ScrimAtlas *atlas;
    const ScrimShine *from;
    ScrimShine *to;
    float tolerance; ///< In variances.
} Blur;

/// What two texels trade is the same both ways, so no light is lost. It falls off where they differ
/// by more than noise explains, which keeps the shade in corners.
static float trade(const Blur *blur, int index, int other) {
    const ScrimTexel *a = &blur->atlas->texels[index], *b = &blur->atlas->texels[other];
    float step =
        scrim_brightness(blur->from[index].light) - scrim_brightness(blur->from[other].light);
    float noise = blur->tolerance * (a->variance + b->variance) + 1e-20f;
    float facing = scrim_max(4 * scrim_vec3_dot(a->normal, b->normal) - 3, 0);
    return facing * noise / (noise + step * step) / (SCRIM_AROUND + SCRIM_CROSSINGS);
}

static void blur_row(void *context, int row) {
    const Blur *blur = context;
    const ScrimAtlas *atlas = blur->atlas;
    for (int index = row * atlas->width; index < (row + 1) * atlas->width; index++) {
        const ScrimTexel *texel = &atlas->texels[index];
        ScrimShine sum = blur->from[index];
        for (int next = 0; scrim_texel_is_lit(texel) && next < SCRIM_AROUND + SCRIM_CROSSINGS;
             next++) {
            int other = next >= SCRIM_AROUND       ? texel->crossings[next - SCRIM_AROUND]
                        : texel->links & 1 << next ? scrim_atlas_neighbour(atlas, index, next)
                                                   : -1;
            if (other >= 0) {
                sum =
                    scrim_shine_add(sum, scrim_shine_add(blur->from[other], blur->from[index], -1),
                                    trade(blur, index, other));
            }
        }
        blur->to[index] = sum;
    }
}

static size_t size_of_shines(const ScrimAtlas *atlas) {
    return (size_t)atlas->width * (size_t)atlas->height * sizeof(ScrimShine);
}

void scrim_atlas_denoise(ScrimAtlas *atlas, ScrimShine *shines, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        memcpy(atlas->spare, shines, size_of_shines(atlas));
        // Each pass leaves less noise for a difference to be put down to.
        Blur blur = {atlas, atlas->spare, shines, 4 / (float)(1 + pass * pass)};
        scrim_jobs_run(atlas->baking->jobs, atlas->height, blur_row, &blur);
    }
}

/// A wall that is thinner than a texel has pixels on both sides that read the same texels. A dim
/// fringe in the light is noticed far less than a glow in the dark, so the dark side wins.
static void darken_at_walls(ScrimAtlas *atlas, int index, ScrimShine *shines) {
    ScrimTexel *texel = &atlas->texels[index];
    float least = scrim_brightness(shines[index].light) / LEAKING;
    for (int step = 0; step < SCRIM_AROUND; step++) {
        int other = texel->walls & 1 << step ? scrim_atlas_neighbour(atlas, index, step) : -1;
        if (other >= 0 && atlas->texels[other].state == SCRIM_TEXEL_OPEN &&
            scrim_brightness(atlas->spare[other].light) < least) {
            shines[index] = atlas->spare[other];
            least = scrim_brightness(shines[index].light);
            texel->is_held = true;
        }
    }
}

static bool is_known(const ScrimAtlas *atlas, int index) {
    return index >= 0 &&
           (atlas->texels[index].state == SCRIM_TEXEL_OPEN || atlas->texels[index].is_held);
}

/// The mean of the neighbours that are on the darker side. False if it has none.
static bool borrow(const ScrimAtlas *atlas, int index, const ScrimShine *shines, ScrimShine *mean) {
    int others[SCRIM_AROUND], count = 0;
    float least = INFINITY, total = 0;
    for (int step = 0; step < SCRIM_AROUND; step++) {
        int other = scrim_atlas_neighbour(atlas, index, step);
        if (is_known(atlas, other)) {
            others[count++] = other;
            least = scrim_min(least, scrim_brightness(shines[other].light));
        }
    }
    ScrimShine sum = {0};
    for (int next = 0; next < count; next++) {
        if (scrim_brightness(shines[others[next]].light) <= LEAKING * least) {
            sum = scrim_shine_add(sum, shines[others[next]], 1);
            total++;
        }
    }
    *mean = scrim_shine_add((ScrimShine){0}, sum, 1 / scrim_max(total, 1));
    return count > 0;
}

/// Each ring is worked out before any of it is kept, so that the order does not matter.
static void fill_ring(ScrimAtlas *atlas, ScrimShine *shines) {
    const float UNKNOWN = -1;
    int count = atlas->width * atlas->height;
    for (int index = 0; index < count; index++) {
        if (atlas->texels[index].state != SCRIM_TEXEL_BURIED || atlas->texels[index].is_held ||
            !borrow(atlas, index, shines, &atlas->spare[index])) {
            atlas->spare[index].light.x = UNKNOWN;
        }
    }
    for (int index = 0; index < count; index++) {
        if (atlas->spare[index].light.x != UNKNOWN) {
            shines[index] = atlas->spare[index];
            atlas->texels[index].is_held = true;
        }
    }
}

void scrim_atlas_seal(ScrimAtlas *atlas, ScrimShine *shines) {
    enum { RINGS = 3 };
    memcpy(atlas->spare, shines, size_of_shines(atlas));
    for (int index = 0; index < atlas->width * atlas->height; index++) {
        atlas->texels[index].is_held = false;
        darken_at_walls(atlas, index, shines);
    }
    for (int ring = 0; ring < RINGS; ring++) {
        fill_ring(atlas, shines);
    }
}
