// Finds where a room pokes into a square of texels that do not reach it, as at the corners of a
// house that stands askew on a wide ground. It tries points of each square near a wall.
#include "lightmaps/atlas.h"

enum { PROBES = 10, SOURCES = 16 };
/// Light that is wrong by less than this factor is left.
static const float WRONG = 3;

typedef struct Search {
    const ScrimAtlas *atlas;
    const ScrimShine *shines;
} Search;

typedef struct Square {
    const ScrimAtlas *atlas;
    const ScrimShine *shines;
    const ScrimPatch *patch;
    int x, y;
} Square;

/// One of the texels around the square, or -1 if that has no light of its own.
static int source_at(const Square *square, int source) {
    ScrimChartArea area = square->patch->area;
    int x = square->x + source % 4 - 1, y = square->y + source / 4 - 1;
    int index = y * square->atlas->width + x;
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height &&
                   square->atlas->texels[index].state == SCRIM_TEXEL_OPEN
               ? index
               : -1;
}

static bool differ(float a, float b) {
    return a > WRONG * b || b > WRONG * a;
}

/// A texel from which to measure, or -1 if there is no wall here with light on one side alone.
static int find_anchor(const Square *square) {
    int anchor = -1;
    float least = INFINITY, most = 0;
    for (int source = 0; source < SOURCES; source++) {
        int index = source_at(square, source);
        const ScrimTexel *texel = index < 0 ? NULL : &square->atlas->texels[index];
        if (texel && texel->is_fenced) {
            anchor = texel->is_moved ? anchor : index;
            least = scrim_min(least, scrim_brightness(square->shines[index].light));
            most = scrim_max(most, scrim_brightness(square->shines[index].light));
        }
    }
    return most > WRONG * least ? anchor : -1;
}

/// False if the patch has no surface in the open there.
static bool locate(const Square *square, int anchor, ScrimVec2 place, ScrimVec3 *position) {
    const ScrimAtlas *atlas = square->atlas;
    const ScrimTexel *texel = &atlas->texels[anchor];
    int column = anchor % atlas->width, row = anchor / atlas->width;
    float rise = 0.05f * square->patch->texel_size;
    ScrimVec3 above = scrim_vec3_add_scaled(texel->position, texel->face, rise);
    above = scrim_vec3_add_scaled(above, scrim_texel_step(atlas, texel, 0),
                                  place.x - (float)column - texel->offset.x);
    above = scrim_vec3_add_scaled(above, scrim_texel_step(atlas, texel, 1),
                                  place.y - (float)row - texel->offset.y);
    ScrimSurfaceHit hit;
    ScrimSpot spot;
    if (!scrim_tracer_cast(atlas->tracer, above, scrim_vec3_scale(texel->face, -1), 2 * rise,
                           &hit) ||
        scrim_atlas_find(atlas, &hit, &spot) != square->patch) {
        return false;
    }
    *position = scrim_tracer_lift(hit.position, hit.normal);
    return true;
}

static bool can_see(const Square *square, ScrimVec3 position, int texel) {
    return scrim_atlas_is_clear(square->atlas, position, square->atlas->texels[texel].position);
}

/// A source that the point can see, if it reads other light through a wall; or else -1.
static int find_cure(const Square *square, ScrimVec2 place, ScrimVec3 position) {
    ScrimFootprint footprint = scrim_patch_footprint(square->atlas, square->patch, place);
    bool reads_hidden = false;
    for (int corner = 0; corner < 4 && !reads_hidden; corner++) {
        reads_hidden =
            footprint.weights[corner] > 0 && !can_see(square, position, footprint.texels[corner]);
    }
    float read = scrim_brightness(scrim_footprint_read(&footprint, square->shines).light);
    int cure = -1;
    for (int source = 0; reads_hidden && source < SOURCES; source++) {
        int index = source_at(square, source);
        if (index >= 0 && can_see(square, position, index)) {
            // In the shadow of a post, some texel in sight will have much the same light.
            if (!differ(read, scrim_brightness(square->shines[index].light))) {
                return -1;
            }
            cure = square->atlas->texels[index].is_moved ? cure : source;
        }
    }
    return cure;
}

static ScrimLightmapPocket find_pocket(const Square *square, int anchor) {
    ScrimBounds wrong = scrim_bounds_empty();
    int source = -1;
    for (int probe = 0; probe < PROBES * PROBES; probe++) {
        int column = probe % PROBES, row = probe / PROBES;
        ScrimVec3 share = {((float)column + 0.5f) / PROBES, ((float)row + 0.5f) / PROBES, 0};
        ScrimVec2 place = {(float)square->x + share.x, (float)square->y + share.y};
        ScrimVec3 position;
        int cure =
            locate(square, anchor, place, &position) ? find_cure(square, place, position) : -1;
        if (cure >= 0 && (source < 0 || can_see(square, position, source_at(square, source)))) {
            source = source < 0 ? cure : source;
            wrong = scrim_bounds_include(wrong, share);
        }
    }
    if (source < 0) {
        return (ScrimLightmapPocket){0};
    }
    ScrimVec3 centre = scrim_bounds_centre(wrong);
    float radius = scrim_vec3_distance(centre, wrong.high) + 1.5f / PROBES;
    return (ScrimLightmapPocket){(uint8_t)(255 * centre.x), (uint8_t)(255 * centre.y),
                                 (uint8_t)(255 * radius), (uint8_t)source};
}

static void search_patch(void *context, int index) {
    const Search *search = context;
    const ScrimPatch *patch = &search->atlas->patches[index];
    ScrimChartArea area = patch->area;
    for (int y = area.y; y < area.y + area.height - 1; y++) {
        for (int x = area.x; x < area.x + area.width - 1; x++) {
            Square square = {search->atlas, search->shines, patch, x, y};
            int anchor = find_anchor(&square);
            if (anchor >= 0) {
                search->atlas->texels[y * search->atlas->width + x].pocket =
                    find_pocket(&square, anchor);
            }
        }
    }
}

void scrim_atlas_find_pockets(const ScrimAtlas *atlas, const ScrimShine *shines) {
    scrim_jobs_run(atlas->baking->jobs, atlas->patch_count, search_patch, &(Search){atlas, shines});
}
