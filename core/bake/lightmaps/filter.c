// Takes noise and leaks out of the gathered light.
#include "lightmaps/atlas.h"

#include <string.h>

/// Two sides of a wall are kept apart if one is this many times brighter.
static const float LEAKING = 1.2f;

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

static bool differ(ScrimVec3 a, ScrimVec3 b) {
    ScrimVec3 high = scrim_vec3_max(a, b), low = scrim_vec3_min(a, b);
    return scrim_brightness(high) > LEAKING * scrim_brightness(low);
}

static bool would_leak(const ScrimAtlas *atlas, int index, const ScrimShine *shines) {
    for (int step = 0; step < SCRIM_AROUND; step++) {
        if (atlas->texels[index].walls & 1 << step &&
            differ(shines[index].light, shines[scrim_atlas_neighbour(atlas, index, step)].light)) {
            return true;
        }
    }
    return false;
}

static bool is_known(const ScrimAtlas *atlas, int index) {
    return index >= 0 &&
           (atlas->texels[index].state == SCRIM_TEXEL_OPEN || atlas->texels[index].is_filled);
}

/// The mean of its neighbours, for the few pixels that no other texel reaches. A dim speck is
/// noticed less than a glow, so it leaves out the brighter side of a wall. False if it has none.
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
        if (scrim_brightness(shines[others[next]].light) <= 2 * least) {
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
        if (atlas->texels[index].state != SCRIM_TEXEL_BURIED || atlas->texels[index].is_filled ||
            !borrow(atlas, index, shines, &atlas->spare[index])) {
            atlas->spare[index].light.x = UNKNOWN;
        }
    }
    for (int index = 0; index < count; index++) {
        if (atlas->spare[index].light.x != UNKNOWN) {
            shines[index] = atlas->spare[index];
            atlas->texels[index].is_filled = true;
        }
    }
}

void scrim_atlas_seal(ScrimAtlas *atlas, ScrimShine *shines) {
    enum { RINGS = 3 };
    for (int index = 0; index < atlas->width * atlas->height; index++) {
        ScrimTexel *texel = &atlas->texels[index];
        texel->is_filled = false;
        texel->pocket = (ScrimLightmapPocket){0};
        texel->is_fenced = !scrim_texel_is_lit(texel) || would_leak(atlas, index, shines);
    }
    for (int ring = 0; ring < RINGS; ring++) {
        fill_ring(atlas, shines);
    }
    scrim_atlas_find_pockets(atlas, shines);
}
