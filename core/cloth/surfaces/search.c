// Finds what a segment and its end may meet in the rest of a tick.
//
// The end keeps the nearest spot, and any others that stand in front of that spot's plane: one on a
// convex surface, two in a crease and three in a corner. The segment keeps the ridges that it lies
// across: the convex edges where the surface stops rising toward it.
#include "surfaces/guard.h"

/// A spot that stands less than this share of the reach in front of another's plane adds nothing.
static const float LEAST_RISE = 0.001f;
/// A segment counts as lying on a triangle where it nears or leaves it less steeply than this.
static const float LYING_SLOPE = 0.05f;
/// Of two ridges that are within this share of a probe and six degrees, the nearer is enough.
static const float ALIKE_SHARE = 0.06f, ALIKE_COSINE = 0.995f;

enum { TRY_RIDGES = 7, TRY_CROSSING = 8, TRY_SPOT = 16 };

typedef struct Search {
    const Moment *moment;
    const Probe *probe;
    Finding *finding;
    ScrimBounds way, end_way;   ///< Around the probe's way and its end's, in the surface's space.
    ScrimVec3 start, direction; ///< Of the probe, in that space too.
    float length, range;
    float blur; ///< How far a patch's planes may be from its triangles.
    int wanted;
    float cut_range; ///< Above zero, it is after the one ridge that the probe has cut into.
    /// The plane of each spot: its normal toward the end, and the height of the end above it.
    ScrimVec3 normals[MOST_SPOTS];
    float heights[MOST_SPOTS];
    float ridge_range; ///< A ridge must be nearer than this to be kept.
    float line_range;  ///< Nothing that is farther from the probe's line can be met.
} Search;

/// Whether something this far away can come within reach, if the probe goes `travel` and the
/// triangle bends as it is going to.
static bool may_meet(const Search *search, int triangle, ScrimVec3 apart, float distance,
                     ScrimVec3 travel) {
    const ScrimClothSurface *surface = search->moment->surface;
    if (distance < search->probe->reach) {
        return true;
    }
    float rise = search->moment->left > 0 ? -INFINITY : 0;
    for (int corner = 0; search->moment->left > 0 && corner < 3; corner++) {
        ScrimVec3 bend = point_travel(surface, surface->facets[triangle].corners[corner]);
        rise = scrim_max(rise, scrim_vec3_dot(apart, bend) * search->moment->left);
    }
    return (distance - search->probe->reach) * distance < rise - scrim_vec3_dot(apart, travel);
}

/// Whether the end cannot reach a place, `apart` from it, without first passing a plane.
static bool is_beneath(const Search *search, ScrimVec3 normal, float height, ScrimVec3 apart) {
    return scrim_vec3_dot(normal, apart) > height - LEAST_RISE * search->probe->reach;
}

static bool is_covered(const Search *search, ScrimVec3 apart) {
    for (int index = 0; index < search->finding->spot_count; index++) {
        if (is_beneath(search, search->normals[index], search->heights[index], apart)) {
            return true;
        }
    }
    return false;
}

static void add_spot(Search *search, const Spot *spot) {
    Finding *finding = search->finding;
    float height = sqrtf(spot->squared);
    if (!may_meet(search, spot->triangle, spot->apart, height, search->probe->end_travel)) {
        return;
    }
    ScrimVec3 normal = height > 0 ? scrim_vec3_scale(spot->apart, 1 / height)
                                  : normal_now(search->moment, spot->triangle);
    int count = 0;
    for (int index = 0; index < finding->spot_count; index++) {
        if (!is_beneath(search, normal, height, finding->spots[index].apart)) {
            finding->spots[count] = finding->spots[index];
            search->normals[count] = search->normals[index];
            search->heights[count++] = search->heights[index];
        }
    }
    int place = count;
    for (; place > 0 && search->heights[place - 1] > height; place--) {
        if (place < MOST_SPOTS) {
            finding->spots[place] = finding->spots[place - 1];
            search->normals[place] = search->normals[place - 1];
            search->heights[place] = search->heights[place - 1];
        }
    }
    if (place < MOST_SPOTS) {
        finding->spots[place] = *spot;
        search->normals[place] = normal;
        search->heights[place] = height;
    }
    finding->spot_count = count < MOST_SPOTS ? count + 1 : count;
}

/// Most triangles are passed over here, for the cost of three products.
static bool is_wholly_covered(const Search *search, int triangle) {
    const int *corners = search->moment->surface->facets[triangle].corners;
    for (int corner = 0; corner < 3; corner++) {
        ScrimVec3 apart =
            scrim_vec3_subtract(search->probe->end, point_now(search->moment, corners[corner]));
        if (!is_beneath(search, search->normals[0], search->heights[0], apart)) {
            return false;
        }
    }
    return true;
}

static void try_spot(Search *search, int triangle) {
    int count = search->finding->spot_count;
    if (count > 0 && is_wholly_covered(search, triangle)) {
        return;
    }
    ScrimVec3 end = search->probe->end;
    Spot spot = scrim_surface_spot(search->moment, triangle, end);
    if (is_covered(search, spot.apart) ||
        !may_meet(search, triangle, spot.apart, sqrtf(spot.squared), search->probe->end_travel)) {
        return;
    }
    if (count == 0 || spot.squared < search->finding->spots[0].squared) {
        scrim_surface_walk(search->moment, &spot, end);
    } else if (scrim_surface_step(search->moment, &spot, end)) {
        return; // That neighbour has its own turn.
    }
    if (!is_covered(search, spot.apart)) {
        add_spot(search, &spot);
    }
}

Ridge scrim_surface_ridge(const Moment *moment, int triangle, int edge, const Probe *probe) {
    const int *corners = moment->surface->facets[triangle].corners;
    ScrimVec3 origin = point_now(moment, corners[edge]);
    ScrimVec3 line = scrim_vec3_subtract(point_now(moment, corners[next_corner(edge)]), origin);
    ScrimVec3 span = scrim_vec3_subtract(probe->end, probe->start);
    ScrimVec3 offset = scrim_vec3_subtract(probe->start, origin);
    float span_span = length_squared(span), span_line = scrim_vec3_dot(span, line);
    float span_offset = scrim_vec3_dot(span, offset), line_offset = scrim_vec3_dot(line, offset);
    // The nearest places of the two lines, then each in turn kept within its ends.
    float inverse = 1 / length_squared(line), slope = span_line * inverse;
    float across = scrim_max(span_span - slope * span_line, 1e-6f * span_span);
    float at = scrim_clamp((slope * line_offset - span_offset) / across, 0, 1);
    float along = scrim_clamp((line_offset + at * span_line) * inverse, 0, 1);
    at = scrim_clamp((along * span_line - span_offset) / span_span, 0, 1);
    ScrimVec3 apart = scrim_vec3_add_scaled(scrim_vec3_add_scaled(offset, span, at), line, -along);
    return (Ridge){triangle, edge, at, along, apart, scrim_vec3_length(apart)};
}

/// Which way a fold is convex depends on the side that the probe is on.
static bool is_convex(const Search *search, const Ridge *ridge) {
    const Moment *moment = search->moment;
    const Facet *facet = &moment->surface->facets[ridge->triangle];
    if (facet->neighbours[ridge->edge] == NO_TRIANGLE) {
        return true;
    }
    ScrimVec3 normal = normal_now(moment, ridge->triangle);
    ScrimVec3 other = normal_now(moment, facet->neighbours[ridge->edge]);
    ScrimVec3 line =
        scrim_vec3_subtract(point_now(moment, facet->corners[next_corner(ridge->edge)]),
                            point_now(moment, facet->corners[ridge->edge]));
    float fold =
        scrim_vec3_dot(scrim_vec3_cross(normal, other), line) * moment->surface->handedness;
    bool is_behind =
        search->cut_range == 0 && scrim_vec3_dot(ridge->apart, scrim_vec3_add(normal, other)) < 0;
    return is_behind ? fold < 0 : fold > 0;
}

/// Whether two ridges hold the probe at nearly one place and in nearly one direction.
static bool is_alike(const Ridge *a, const Ridge *b) {
    return fabsf(a->at - b->at) < ALIKE_SHARE &&
           scrim_vec3_dot(a->apart, b->apart) >= ALIKE_COSINE * a->distance * b->distance;
}

static void add_ridge(Search *search, const Ridge *ridge) {
    Finding *finding = search->finding;
    int count = 0;
    for (int index = 0; index < finding->ridge_count; index++) {
        if (!is_alike(ridge, &finding->ridges[index])) {
            finding->ridges[count++] = finding->ridges[index];
        }
    }
    int place = count < MOST_RIDGES ? count++ : count - 1;
    for (; place > 0 && finding->ridges[place - 1].distance > ridge->distance; place--) {
        finding->ridges[place] = finding->ridges[place - 1];
    }
    finding->ridges[place] = *ridge;
    finding->ridge_count = count;
    search->ridge_range = count == MOST_RIDGES ? finding->ridges[count - 1].distance : INFINITY;
}

/// A segment that lies along a flat top would rock if it met only the nearer of its two rims.
static void try_ridge(Search *search, int triangle, int edge) {
    const Probe *probe = search->probe;
    const Finding *finding = search->finding;
    Ridge ridge = scrim_surface_ridge(search->moment, triangle, edge, probe);
    if (ridge.at <= probe->least_at || ridge.at == 1 || !(ridge.distance < search->ridge_range)) {
        return;
    }
    for (int index = 0; index < finding->ridge_count; index++) {
        if (finding->ridges[index].distance <= ridge.distance &&
            is_alike(&ridge, &finding->ridges[index])) {
            return;
        }
    }
    ScrimVec3 travel = scrim_vec3_lerp(probe->start_travel, probe->end_travel, ridge.at);
    bool is_near = search->cut_range > 0
                       ? ridge.distance < search->cut_range
                       : may_meet(search, triangle, ridge.apart, ridge.distance, travel);
    if (is_near && is_convex(search, &ridge)) {
        add_ridge(search, &ridge);
    }
}

/// Whether the ball around a box is within `range` of the probe's whole line.
static inline int is_by_line(ScrimVec3 start, ScrimVec3 direction, ScrimBounds box, float range) {
    ScrimVec3 half = scrim_vec3_scale(scrim_vec3_subtract(box.high, box.low), 0.5f);
    ScrimVec3 offset = scrim_vec3_subtract(scrim_vec3_add(box.low, half), start);
    range += scrim_vec3_length(half);
    return length_squared(scrim_vec3_cross(offset, direction)) <= range * range;
}

/// Squared, between a box of a patch and another.
static inline float gap_between(const Patch *patch, int index, ScrimBounds box) {
    ScrimVec3 gap = scrim_vec3_max(scrim_vec3_subtract(vector_at(&patch->low, index), box.high),
                                   scrim_vec3_subtract(box.low, vector_at(&patch->high, index)));
    // This is twice the part above zero, in a form that a compiler does not make a branch of.
    return length_squared(
               scrim_vec3_add(gap, scrim_vec3(fabsf(gap.x), fabsf(gap.y), fabsf(gap.z)))) /
           4;
}

static inline int spans_zero(float a, float b, float margin) {
    float low = scrim_min(a, b), high = scrim_max(a, b);
    return (low < margin) & (high > -margin);
}

/// Whether an edge is on the surface's outline as seen along the probe, given how steeply the probe
/// meets the triangles on its two sides.
static inline int is_outline(float slope, float other) {
    return spans_zero(slope, other, LYING_SLOPE);
}

/// Says what each triangle of a patch is worth trying for. It has no branches, so that several
/// triangles are sifted at once.
static void sift(const Search *search, const Patch *restrict patch, int *restrict tries) {
    ScrimBounds way = search->way, end_way = search->end_way;
    ScrimVec3 start = search->start, direction = search->direction;
    float range = search->range * search->range, length = search->length, blur = search->blur;
    float line_range = scrim_min(search->line_range, search->ridge_range);
    for (int index = 0; index < PATCH_SIZE; index++) {
        ScrimVec3 normal = vector_at(&patch->normals, index);
        float slope = scrim_vec3_dot(normal, direction);
        float height = scrim_vec3_dot(normal, start) - patch->offsets[index];
        float end_height = height + slope * length;
        int crosses = spans_zero(height, end_height, blur);
        int edges =
            is_outline(slope, scrim_vec3_dot(vector_at(&patch->beyond[0], index), direction)) |
            is_outline(slope, scrim_vec3_dot(vector_at(&patch->beyond[1], index), direction)) << 1 |
            is_outline(slope, scrim_vec3_dot(vector_at(&patch->beyond[2], index), direction)) << 2;
        ScrimBounds box = {vector_at(&patch->low, index), vector_at(&patch->high, index)};
        int is_near = (gap_between(patch, index, way) < range) &
                      is_by_line(start, direction, box, line_range);
        tries[index] = (edges & patch->folds[index] & -is_near) |
                       (crosses & is_near) * TRY_CROSSING |
                       (gap_between(patch, index, end_way) < range) * TRY_SPOT;
    }
}

static void search_patch(void *context, const Patch *patch) {
    Search *search = context;
    const Probe *probe = search->probe;
    if (!is_by_line(search->start, search->direction, patch->bounds, search->line_range)) {
        return;
    }
    int tries[PATCH_SIZE];
    sift(search, patch, tries);
    for (int index = 0; index < patch->count; index++) {
        int triangle = patch->first + index, wanted = tries[index] & search->wanted;
        if (!wanted) {
            continue;
        }
        if (wanted & TRY_SPOT) {
            try_spot(search, triangle);
        }
        if (wanted & TRY_CROSSING) {
            Side side = scrim_surface_crossing(search->moment, triangle, probe->start, probe->end);
            search->finding->enters |= side == SIDE_FRONT;
            search->finding->leaves |= side == SIDE_BACK;
        }
        for (int edge = 0; edge < 3; edge++) {
            if (wanted >> edge & 1) {
                try_ridge(search, triangle, edge);
            }
        }
    }
}

static ScrimBounds way_of(const Moment *moment, ScrimVec3 point, ScrimVec3 travel) {
    return bounds_in_space(moment, bounds_between(point, scrim_vec3_add(point, travel)));
}

static void run_search(const Moment *moment, const Probe *probe, float cut_range,
                       Finding *finding) {
    Search search; // Its spots' planes are set as they are found.
    search.moment = moment;
    search.probe = probe;
    search.finding = finding;
    search.end_way = way_of(moment, probe->end, probe->end_travel);
    search.way =
        scrim_bounds_merge(search.end_way, way_of(moment, probe->start, probe->start_travel));
    search.cut_range = cut_range;
    search.range = cut_range > 0 ? cut_range : probe->reach;
    search.wanted = TRY_CROSSING | (probe->has_ridges ? TRY_RIDGES : 0) |
                    (probe->has_point && cut_range == 0 ? TRY_SPOT : 0);
    ScrimVec3 span = scrim_vec3_subtract(probe->end, probe->start);
    search.start = scrim_vec3_add(probe->start, moment->pivot);
    search.length = scrim_vec3_length(span);
    search.direction = scrim_vec3_scale(span, search.length > 0 ? 1 / search.length : 0);
    search.blur = moment->surface->bends && moment->left < 1 ? INFINITY : probe->reach / 8;
    search.ridge_range = INFINITY;
    search.line_range = search.range + sqrtf(scrim_max(length_squared(probe->start_travel),
                                                       length_squared(probe->end_travel)));
    finding->spot_count = finding->ridge_count = 0;
    finding->enters = finding->leaves = false;
    scrim_surface_visit(moment->surface, bounds_grown(search.way, search.range), search_patch,
                        &search);
}

void scrim_surface_search(const Moment *moment, const Probe *probe, Finding *finding) {
    run_search(moment, probe, 0, finding);
}

bool scrim_surface_find_cut(const Moment *moment, const Probe *probe, float range, Ridge *ridge) {
    Finding finding;
    run_search(moment, probe, range, &finding);
    if (finding.ridge_count > 0) {
        *ridge = finding.ridges[0];
    }
    return finding.ridge_count > 0;
}
