// Finds which texels can see each other along their surface. Light is blurred along these links
// alone, so it crosses from tile to tile and never through a wall.
#include "lightmaps/atlas.h"

/// Texels at the edges of charts, by where they are.
typedef struct Grid {
    const ScrimAtlas *atlas;
    int *firsts, *nexts; ///< Lists of texels, each counted from 1.
    int bucket_count;
} Grid;

/// On a curved surface, the straight way from one to the other is under it.
static bool can_see(const ScrimAtlas *atlas, const ScrimTexel *a, const ScrimTexel *b) {
    float rise = 0.5f * scrim_vec3_distance(a->position, b->position) *
                 scrim_vec3_distance(a->face, b->face);
    return scrim_atlas_is_clear(atlas, scrim_vec3_add_scaled(a->position, a->face, rise),
                                scrim_vec3_add_scaled(b->position, b->face, rise));
}

static void measure_reaches(const ScrimAtlas *atlas, ScrimTexel *texel) {
    // In texels. The margin keeps rounding from cutting off the pixels at a wall's foot.
    const float FARTHEST = 16, MARGIN = 0.006f;
    for (int side = 0; side < 4; side++) {
        bool is_across = side < 2;
        float sign = side % 2 ? 1 : -1;
        ScrimVec3 way = scrim_vec3_scale(scrim_texel_step(atlas, texel, side / 2), sign);
        float step = scrim_vec3_length(way);
        way = scrim_vec3_normalize(way, texel->face);
        ScrimSurfaceHit hit;
        float reach = step > 0 && scrim_tracer_cast(atlas->tracer, texel->position, way,
                                                    FARTHEST * step, &hit)
                          ? hit.distance / step +
                                sign * (is_across ? texel->offset.x : texel->offset.y) + MARGIN
                          : INFINITY;
        texel->reaches[side] =
            (uint16_t)scrim_clamp(reach / SCRIM_LIGHTMAP_REACH_STEP, 0, UINT16_MAX);
    }
}

static void link_within_patch(const ScrimAtlas *atlas, int index) {
    ScrimTexel *texel = &atlas->texels[index];
    for (int step = 0; step < SCRIM_AROUND && scrim_texel_is_lit(texel); step++) {
        int other = scrim_atlas_neighbour(atlas, index, step);
        if (other < 0 || !scrim_texel_is_lit(&atlas->texels[other])) {
            continue;
        }
        // Both ask in the same direction, and so agree.
        if (can_see(atlas, &atlas->texels[other < index ? other : index],
                    &atlas->texels[other < index ? index : other])) {
            texel->links |= (uint8_t)(1 << step);
        } else {
            texel->walls |= (uint8_t)(1 << step);
        }
    }
    // One whose centre is in a wall reaches nowhere.
    if (texel->walls && !texel->is_moved) {
        measure_reaches(atlas, texel);
    }
}

static float reach_of(const ScrimAtlas *atlas) {
    return 0.75f * atlas->texel_size;
}

/// Cells are twice the reach, so what is in reach is in the eight cells around a corner.
static int bucket_at(const Grid *grid, ScrimVec3 position, int corner) {
    float reach = reach_of(grid->atlas), along[] = {position.x, position.y, position.z};
    uint64_t digest = 0;
    for (int axis = 0; axis < 3; axis++) {
        float shift = corner < 0 ? 0 : corner >> axis & 1 ? 0.5f : -0.5f;
        digest = scrim_hash_integer(digest,
                                    (uint64_t)llrintf(floorf(along[axis] / (2 * reach) + shift)));
    }
    return (int)(digest % (uint64_t)grid->bucket_count);
}

static bool may_cross(const ScrimTexel *texel) {
    return texel->state == SCRIM_TEXEL_OPEN && texel->is_at_edge;
}

static bool carries_on(const ScrimAtlas *atlas, const ScrimTexel *a, const ScrimTexel *b) {
    float height = scrim_vec3_dot(scrim_vec3_subtract(a->position, b->position), a->normal);
    return a->patch != b->patch && scrim_vec3_dot(a->normal, b->normal) > 0.95f &&
           fabsf(height) < 0.2f * atlas->texel_size &&
           atlas->patches[a->patch].level == atlas->patches[b->patch].level;
}

/// It keeps the nearest few.
static void cross_from(const Grid *grid, ScrimTexel *texel) {
    const ScrimAtlas *atlas = grid->atlas;
    float distances[SCRIM_CROSSINGS];
    for (int slot = 0; slot < SCRIM_CROSSINGS; slot++) {
        distances[slot] = reach_of(atlas);
    }
    int farthest = 0;
    for (int corner = 0; corner < 8; corner++) {
        for (int entry = grid->firsts[bucket_at(grid, texel->position, corner)]; entry > 0;
             entry = grid->nexts[entry - 1]) {
            const ScrimTexel *other = &atlas->texels[entry - 1];
            float distance = scrim_vec3_distance(texel->position, other->position);
            if (distance >= distances[farthest] || !carries_on(atlas, texel, other) ||
                !can_see(atlas, texel, other)) {
                continue;
            }
            distances[farthest] = distance;
            texel->crossings[farthest] = entry - 1;
            for (int slot = 0; slot < SCRIM_CROSSINGS; slot++) {
                farthest = distances[slot] > distances[farthest] ? slot : farthest;
            }
        }
    }
}

static void cross_row(void *context, int row) {
    const Grid *grid = context;
    for (int x = 0; x < grid->atlas->width; x++) {
        ScrimTexel *texel = &grid->atlas->texels[row * grid->atlas->width + x];
        for (int slot = 0; slot < SCRIM_CROSSINGS; slot++) {
            texel->crossings[slot] = -1;
        }
        if (may_cross(texel)) {
            cross_from(grid, texel);
        }
    }
}

bool scrim_atlas_link_texels(ScrimAtlas *atlas, ScrimError *error) {
    int count = atlas->width * atlas->height;
    Grid grid = {atlas, SCRIM_NEW(&atlas->scratch, int, count),
                 SCRIM_NEW(&atlas->scratch, int, count), count};
    if (!grid.firsts || !grid.nexts) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int index = 0; index < count; index++) {
        if (may_cross(&atlas->texels[index])) {
            int *first = &grid.firsts[bucket_at(&grid, atlas->texels[index].position, -1)];
            grid.nexts[index] = *first;
            *first = index + 1;
        }
    }
    return scrim_atlas_run(atlas, "lightmap walls", link_within_patch, error) &&
           scrim_baking_run(atlas->baking, "lightmap joins", atlas->height, cross_row, &grid,
                            error);
}
