// Finds where each texel's rays start. Every texel that a pixel can read takes the nearest point of
// its chart, even if its centre is off the chart, so nothing is left to be padded afterward.
#include "lightmaps/atlas.h"

/// In texels: how far samples keep from the chart's border, which often lies in another surface.
static const float INSET = 0.1f;

static ScrimVec3 nearest_on_edge(const ScrimFacet *facet, int edge, ScrimVec2 point) {
    ScrimVec2 from = facet->corners[edge].place, to = facet->corners[(edge + 1) % 3].place;
    float x = to.x - from.x, y = to.y - from.y;
    float share = scrim_clamp(
        ((point.x - from.x) * x + (point.y - from.y) * y) / scrim_max(x * x + y * y, 1e-20f), 0, 1);
    float weights[3] = {0};
    weights[edge] = 1 - share;
    weights[(edge + 1) % 3] = share;
    return scrim_vec3(weights[0], weights[1], weights[2]);
}

static float distance_to(const ScrimFacet *facet, ScrimVec3 weights, ScrimVec2 point) {
    const ScrimSpot *corners = facet->corners;
    ScrimVec3 xs = {corners[0].place.x, corners[1].place.x, corners[2].place.x};
    ScrimVec3 ys = {corners[0].place.y, corners[1].place.y, corners[2].place.y};
    return hypotf(scrim_vec3_dot(xs, weights) - point.x, scrim_vec3_dot(ys, weights) - point.y);
}

/// Gives the distance to the triangle's nearest point, and that point's weights.
static float find_nearest(const ScrimFacet *facet, ScrimVec2 point, ScrimVec3 *weights) {
    ScrimVec2 a = facet->corners[0].place, b = facet->corners[1].place, c = facet->corners[2].place;
    float span = scrim_flat_span(a, b, c), least = INFINITY;
    *weights =
        scrim_vec3_scale(scrim_vec3(scrim_flat_span(point, b, c), scrim_flat_span(a, point, c),
                                    scrim_flat_span(a, b, point)),
                         1 / span);
    if (weights->x >= 0 && weights->y >= 0 && weights->z >= 0) {
        return 0;
    }
    for (int edge = 0; edge < 3; edge++) {
        ScrimVec3 tried = nearest_on_edge(facet, edge, point);
        float distance = distance_to(facet, tried, point);
        if (distance < least) {
            least = distance;
            *weights = tried;
        }
    }
    const ScrimVec3 MIDDLE = {1.0f / 3, 1.0f / 3, 1.0f / 3};
    float share = INSET / scrim_max(distance_to(facet, MIDDLE, point), 2 * INSET);
    *weights = scrim_vec3_lerp(*weights, MIDDLE, share);
    return least;
}

/// Until it is gathered, a texel's variance holds its distance from the chart.
static void offer(const ScrimAtlas *atlas, int patch, const ScrimFacet *facet, int x, int y) {
    const float READ_WITHIN = 1.5f;
    ScrimChartArea area = atlas->patches[patch].area;
    ScrimVec2 point = {
        scrim_clamp((float)x, (float)area.x + INSET, (float)(area.x + area.width - 1) - INSET),
        scrim_clamp((float)y, (float)area.y + INSET, (float)(area.y + area.height - 1) - INSET)};
    ScrimVec3 weights;
    float distance = find_nearest(facet, point, &weights);
    ScrimTexel *texel = &atlas->texels[y * atlas->width + x];
    if (distance < (texel->state == SCRIM_TEXEL_EMPTY ? READ_WITHIN : texel->variance)) {
        ScrimSpot spot = scrim_facet_spot(facet, weights);
        *texel = (ScrimTexel){
            .position = scrim_tracer_lift(spot.position, facet->face),
            .normal = scrim_vec3_dot(spot.normal, facet->face) > 0 ? spot.normal : facet->face,
            .face = facet->face,
            .patch = patch,
            .state = SCRIM_TEXEL_OPEN,
            .is_at_edge = distance > 1e-3f || point.x != (float)x || point.y != (float)y,
            .offset = {spot.place.x - (float)x, spot.place.y - (float)y},
            .variance = distance};
    }
}

static void rasterise_patch(void *context, int index) {
    const ScrimAtlas *atlas = context;
    const ScrimPatch *patch = &atlas->patches[index];
    ScrimChartArea area = patch->area;
    for (int next = 0; next < patch->chart->count; next++) {
        ScrimFacet facet =
            scrim_patch_facet(atlas, patch, patch->charts->triangles[patch->chart->first + next]);
        ScrimBounds box = scrim_bounds_empty();
        for (int corner = 0; corner < 3; corner++) {
            ScrimVec2 place = facet.corners[corner].place;
            box = scrim_bounds_include(box, scrim_vec3(place.x, place.y, 0));
        }
        if (scrim_flat_span(facet.corners[0].place, facet.corners[1].place,
                            facet.corners[2].place) == 0) {
            continue;
        }
        int right = (int)scrim_min(ceilf(box.high.x), (float)(area.x + area.width - 1));
        int bottom = (int)scrim_min(ceilf(box.high.y), (float)(area.y + area.height - 1));
        for (int y = (int)scrim_max(box.low.y, area.y); y <= bottom; y++) {
            for (int x = (int)scrim_max(box.low.x, area.x); x <= right; x++) {
                offer(atlas, index, &facet, x, y);
            }
        }
    }
}

/// That tell whether a texel is inside something.
enum { RAYS = 16 };

/// INFINITY if that one of them meets no back.
static float distance_to_back(const ScrimAtlas *atlas, const ScrimTexel *texel, int ray) {
    ScrimVec3 way = scrim_texel_direction(texel, ray, RAYS, (ScrimVec2){0.5f, 0.1f});
    ScrimSurfaceHit hit;
    bool is_back = scrim_tracer_cast(atlas->tracer, texel->position, way, INFINITY, &hit) &&
                   scrim_atlas_is_within(atlas, &hit);
    return is_back ? hit.distance : INFINITY;
}

/// Kit pieces are often open underneath, so a point in one may see only some backs. A point under a
/// one-sided roof sees many, but from afar.
static ScrimTexelState judge(const ScrimAtlas *atlas, const ScrimTexel *texel) {
    enum { ENOUGH_NEAR = 3 };
    float near = 2 * atlas->patches[texel->patch].texel_size;
    int backs = 0, near_backs = 0;
    for (int ray = 0; ray < RAYS && near_backs < ENOUGH_NEAR; ray++) {
        float distance = distance_to_back(atlas, texel, ray);
        backs += distance < INFINITY;
        near_backs += distance < near;
    }
    if (near_backs == ENOUGH_NEAR || backs == RAYS) {
        return SCRIM_TEXEL_BURIED;
    }
    return backs > RAYS / 2 ? SCRIM_TEXEL_BEHIND : SCRIM_TEXEL_OPEN;
}

static bool is_over_patch(const ScrimAtlas *atlas, int index, ScrimVec3 position) {
    const ScrimTexel *texel = &atlas->texels[index];
    ScrimChartArea area = atlas->patches[texel->patch].area;
    ScrimVec3 shift = scrim_vec3_subtract(position, texel->position);
    int places[] = {index % atlas->width - area.x, index / atlas->width - area.y};
    for (int axis = 0; axis < 2; axis++) {
        ScrimVec3 step = scrim_texel_step(atlas, texel, axis);
        float place = (float)places[axis] + (axis ? texel->offset.y : texel->offset.x) +
                      scrim_vec3_dot(shift, step) / scrim_max(scrim_vec3_dot(step, step), 1e-12f);
        if (place < 0 || place > (float)((axis ? area.height : area.width) - 1)) {
            return false;
        }
    }
    return true;
}

/// Moves a buried texel just past the nearest back along these ways that has open air behind it.
static void push_out(const ScrimAtlas *atlas, int index, const ScrimVec3 *ways, int count) {
    ScrimTexel *texel = &atlas->texels[index], tried = *texel, best = *texel;
    float size = atlas->patches[texel->patch].texel_size, nearest = INFINITY;
    for (int way = 0; way < count; way++) {
        ScrimSurfaceHit hit;
        bool meets = scrim_tracer_cast(atlas->tracer, texel->position, ways[way], size, &hit);
        // One that lies just in a solid's face meets nothing on its way out.
        float distance = !meets ? 0 : scrim_atlas_is_within(atlas, &hit) ? hit.distance : INFINITY;
        tried.position = scrim_vec3_add_scaled(texel->position, ways[way], distance + 0.02f * size);
        if (distance < nearest && is_over_patch(atlas, index, tried.position) &&
            judge(atlas, &tried) == SCRIM_TEXEL_OPEN) {
            best.position = tried.position;
            best.state = SCRIM_TEXEL_OPEN;
            best.is_moved = true;
            nearest = distance;
        }
    }
    *texel = best;
}

/// Rays meet the finest level alone, and a coarser one dips under that and rises over it.
static void move_to_finest(const ScrimAtlas *atlas, ScrimTexel *texel) {
    const ScrimPatch *patch = &atlas->patches[texel->patch];
    ScrimSurfaceHit hit;
    if (scrim_tracer_cast(atlas->tracer, texel->position, texel->face, patch->texel_size, &hit) &&
        hit.instance == patch->instance && scrim_atlas_is_within(atlas, &hit)) {
        texel->position = scrim_tracer_lift(hit.position, scrim_vec3_scale(hit.normal, -1));
    }
}

static void settle(const ScrimAtlas *atlas, int index) {
    ScrimTexel *texel = &atlas->texels[index];
    const ScrimPatch *patch = &atlas->patches[texel->patch];
    if (patch->level > 0 || atlas->set->groups[atlas->groups[patch->instance]].look.from > 0) {
        move_to_finest(atlas, texel);
    }
    texel->state = (uint8_t)judge(atlas, texel);
    if (texel->state == SCRIM_TEXEL_BURIED) {
        ScrimVec3 right = scrim_vec3_perpendicular(texel->face), ways[SCRIM_AROUND];
        ScrimVec3 up = scrim_vec3_cross(texel->face, right);
        for (int step = 0; step < SCRIM_AROUND; step++) {
            ScrimVec3 way = scrim_vec3_scale(right, (float)SCRIM_STEPS[step][0]);
            ways[step] = scrim_vec3_normalize(
                scrim_vec3_add_scaled(way, up, (float)SCRIM_STEPS[step][1]), right);
        }
        push_out(atlas, index, ways, SCRIM_AROUND);
    }
}

static bool is_enclosed(const ScrimAtlas *atlas, const ScrimTexel *texel) {
    for (int ray = 0; ray < RAYS; ray++) {
        if (distance_to_back(atlas, texel, ray) == INFINITY) {
            return false;
        }
    }
    return true;
}

/// A small face just behind a one-sided banner is all buried, and has no neighbour to borrow from.
/// It can still be seen, so it gathers what light there is.
static void unbury_patch(void *context, int patch) {
    const ScrimAtlas *atlas = context;
    ScrimChartArea area = atlas->patches[patch].area;
    ScrimTexel *first = &atlas->texels[area.y * atlas->width + area.x];
    int count = area.width * area.height;
    for (int next = 0; next < count; next++) {
        if (scrim_texel_is_lit(&first[next / area.width * atlas->width + next % area.width])) {
            return;
        }
    }
    for (int next = 0; next < count; next++) {
        ScrimTexel *texel = &first[next / area.width * atlas->width + next % area.width];
        if (texel->state == SCRIM_TEXEL_BURIED && !is_enclosed(atlas, texel)) {
            texel->state = SCRIM_TEXEL_OPEN;
        }
    }
}

bool scrim_atlas_place_texels(ScrimAtlas *atlas, ScrimError *error) {
    scrim_jobs_run(atlas->baking->jobs, atlas->patch_count, rasterise_patch, atlas);
    if (!scrim_atlas_run(atlas, "lightmap texels", settle, error)) {
        return false;
    }
    scrim_jobs_run(atlas->baking->jobs, atlas->patch_count, unbury_patch, atlas);
    return true;
}
