// Where a surface is nearest to a point, and which side of it the point is on.
#include "surfaces/mesh.h"

/// Triangles that one walk may cross, and that one step may try around a corner.
enum { MOST_STEPS = 12, MOST_TRIES = 24 };
/// A search for the nearest triangle starts with this many times less than its range.
static const float FIRST_LOOK = 20;
/// A step must leave less than this share of the squared distance, or rounding could lead it on.
static const float PROGRESS = 0.99999f;

/// Of a line, kept within its ends.
static float share_of(float part, float whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

/// The weights of the nearest place on a triangle that has two edges from its first corner.
static inline ScrimVec3 weigh(ScrimVec3 first, ScrimVec3 second, ScrimVec3 offset) {
    ScrimVec3 normal = scrim_vec3_cross(first, second), turned = scrim_vec3_cross(offset, normal);
    float area = length_squared(normal);
    float b = -scrim_vec3_dot(turned, second), c = scrim_vec3_dot(turned, first), a = area - b - c;
    if (a > 0 && b > 0 && c > 0) {
        return scrim_vec3_scale(scrim_vec3(a, b, c), 1 / area);
    }
    // It is beyond one edge or two. With two, the corner between them tells which is nearer.
    float along_first = scrim_vec3_dot(offset, first),
          along_second = scrim_vec3_dot(offset, second);
    if (c <= 0 && (b > 0 || along_first > 0) && (a > 0 || along_first < length_squared(first))) {
        float share = share_of(along_first, length_squared(first));
        return scrim_vec3(1 - share, share, 0);
    }
    if (b <= 0 && (a > 0 || along_second < length_squared(second))) {
        float share = share_of(along_second, length_squared(second));
        return scrim_vec3(1 - share, 0, share);
    }
    ScrimVec3 third = scrim_vec3_subtract(second, first);
    float share =
        share_of(scrim_vec3_dot(scrim_vec3_subtract(offset, first), third), length_squared(third));
    return scrim_vec3(0, 1 - share, share);
}

Spot scrim_surface_spot(const Moment *moment, int triangle, ScrimVec3 point) {
    const int *corners = moment->surface->facets[triangle].corners;
    ScrimVec3 start = point_now(moment, corners[0]), offset = scrim_vec3_subtract(point, start);
    ScrimVec3 first = scrim_vec3_subtract(point_now(moment, corners[1]), start);
    ScrimVec3 second = scrim_vec3_subtract(point_now(moment, corners[2]), start);
    ScrimVec3 weights = weigh(first, second, offset), apart;
    if (weights.x > 0 && weights.y > 0 && weights.z > 0) {
        // Along the normal exactly, however large the triangle is.
        ScrimVec3 normal = scrim_vec3_cross(first, second);
        apart = scrim_vec3_scale(normal, scrim_vec3_dot(normal, offset) / length_squared(normal));
    } else {
        apart = scrim_vec3_add_scaled(scrim_vec3_add_scaled(offset, first, -weights.y), second,
                                      -weights.z);
    }
    return (Spot){triangle, weights, apart, length_squared(apart)};
}

/// The corner that the spot is at, or -1.
static int corner_of(const Spot *spot) {
    ScrimVec3 weights = spot->weights;
    if ((weights.x == 0) + (weights.y == 0) + (weights.z == 0) < 2) {
        return -1;
    }
    return weights.x != 0 ? 0 : weights.y != 0 ? 1 : 2;
}

/// An edge that the spot is on, or -1.
static int edge_of(const Spot *spot) {
    return spot->weights.z == 0 ? 0 : spot->weights.x == 0 ? 1 : spot->weights.y == 0 ? 2 : -1;
}

/// The triangles around a point, as many as are worth trying.
static const int *fan_of(const ScrimClothSurface *surface, int point, int *count) {
    int all = surface->fan_starts[point + 1] - surface->fan_starts[point];
    *count = all < MOST_TRIES ? all : MOST_TRIES;
    return surface->fans + surface->fan_starts[point];
}

static int corner_at(const Facet *facet, int point) {
    return facet->corners[0] == point ? 0 : facet->corners[1] == point ? 1 : 2;
}

static bool try_triangle(const Moment *moment, int triangle, Spot *spot, ScrimVec3 point) {
    Spot other = scrim_surface_spot(moment, triangle, point);
    bool is_nearer = other.squared < PROGRESS * spot->squared;
    if (is_nearer) {
        *spot = other;
    }
    return is_nearer;
}

bool scrim_surface_step(const Moment *moment, Spot *spot, ScrimVec3 point) {
    int edge = edge_of(spot);
    if (edge < 0) {
        return false;
    }
    const ScrimClothSurface *surface = moment->surface;
    const Facet *facet = &surface->facets[spot->triangle];
    int corner = corner_of(spot);
    if (corner < 0) {
        return facet->neighbours[edge] != NO_TRIANGLE &&
               try_triangle(moment, facet->neighbours[edge], spot, point);
    }
    int hub = facet->corners[corner], count;
    ScrimVec3 middle = point_now(moment, hub);
    const int *fan = fan_of(surface, hub, &count);
    for (int index = 0; index < count; index++) {
        // A triangle can be nearer only if an edge leaves the corner toward the point.
        const Facet *other = &surface->facets[fan[index]];
        int after = next_corner(corner_at(other, hub)), before = next_corner(after);
        bool ends_fan = other->neighbours[before] == NO_TRIANGLE;
        ScrimVec3 spoke = scrim_vec3_subtract(point_now(moment, other->corners[after]), middle);
        if ((ends_fan || scrim_vec3_dot(spoke, spot->apart) > 0) &&
            try_triangle(moment, fan[index], spot, point)) {
            return true;
        }
    }
    return false;
}

bool scrim_surface_walk(const Moment *moment, Spot *spot, ScrimVec3 point) {
    for (int step = 0; step < MOST_STEPS; step++) {
        if (!scrim_surface_step(moment, spot, point)) {
            return true;
        }
    }
    return false;
}

typedef struct Nearing {
    const Moment *moment;
    ScrimVec3 point;
    Spot best;
} Nearing;

static float beyond(float value, float low, float high) {
    return scrim_max(scrim_max(low - value, value - high), 0);
}

static void near_patch(void *context, const Patch *patch) {
    Nearing *nearing = context;
    ScrimVec3 point = scrim_vec3_add(nearing->point, nearing->moment->pivot);
    ScrimVec3 within = scrim_vec3_min(scrim_vec3_max(point, patch->bounds.low), patch->bounds.high);
    if (length_squared(scrim_vec3_subtract(point, within)) >= nearing->best.squared) {
        return;
    }
    float least[PATCH_SIZE];
    for (int index = 0; index < PATCH_SIZE; index++) {
        float x = beyond(point.x, patch->low.x[index], patch->high.x[index]);
        float y = beyond(point.y, patch->low.y[index], patch->high.y[index]);
        float z = beyond(point.z, patch->low.z[index], patch->high.z[index]);
        least[index] = x * x + y * y + z * z;
    }
    for (int index = 0; index < patch->count; index++) {
        if (least[index] < nearing->best.squared &&
            try_triangle(nearing->moment, patch->first + index, &nearing->best, nearing->point)) {
            scrim_surface_walk(nearing->moment, &nearing->best, nearing->point);
        }
    }
}

Spot scrim_surface_nearest(const Moment *moment, ScrimVec3 point, float range, Spot spot) {
    if (spot.triangle == NO_TRIANGLE || spot.squared > range * range) {
        spot = (Spot){.triangle = NO_TRIANGLE, .squared = range * range};
    }
    Nearing nearing = {moment, point, spot};
    // It looks farther and farther, since most points that ask are close to the surface.
    float reach = spot.triangle == NO_TRIANGLE ? range / FIRST_LOOK : range;
    for (bool is_sure = false; !is_sure; reach *= 3) {
        reach = scrim_min(reach, sqrtf(nearing.best.squared));
        ScrimBounds box = bounds_grown((ScrimBounds){point, point}, reach);
        scrim_surface_visit(moment->surface, bounds_in_space(moment, box), near_patch, &nearing);
        is_sure = !(reach > 0 && reach < sqrtf(nearing.best.squared));
    }
    return nearing.best;
}

bool scrim_surface_is_rim(const ScrimClothSurface *surface, const Spot *spot) {
    const Facet *facet = &surface->facets[spot->triangle];
    int edge = edge_of(spot), corner = corner_of(spot), count;
    if (corner < 0) {
        return edge >= 0 && facet->neighbours[edge] == NO_TRIANGLE;
    }
    const int *fan = fan_of(surface, facet->corners[corner], &count);
    for (int index = 0; index < count; index++) {
        const Facet *other = &surface->facets[fan[index]];
        if (other->neighbours[corner_at(other, facet->corners[corner])] == NO_TRIANGLE) {
            return true;
        }
    }
    return false;
}

/// Each triangle counts by the chord of its angle at the point.
static ScrimVec3 normal_around(const Moment *moment, int point) {
    ScrimVec3 middle = point_now(moment, point), sum = {0, 0, 0};
    int count;
    const int *fan = fan_of(moment->surface, point, &count);
    for (int index = 0; index < count; index++) {
        const Facet *facet = &moment->surface->facets[fan[index]];
        ScrimVec3 spokes[2];
        for (int spoke = 0, corner = corner_at(facet, point); spoke < 2; spoke++) {
            corner = next_corner(corner);
            spokes[spoke] = scrim_vec3_normalize(
                scrim_vec3_subtract(point_now(moment, facet->corners[corner]), middle),
                scrim_vec3(0, 0, 0));
        }
        sum = scrim_vec3_add_scaled(sum, normal_now(moment, fan[index]),
                                    scrim_vec3_distance(spokes[0], spokes[1]));
    }
    return sum;
}

Side scrim_surface_side(const Moment *moment, const Spot *spot) {
    const Facet *facet = &moment->surface->facets[spot->triangle];
    float height = scrim_vec3_dot(normal_now(moment, spot->triangle), spot->apart);
    int edge = edge_of(spot), corner = corner_of(spot);
    // One triangle is enough if the point is within 30 degrees of straight over it.
    if (edge >= 0 && height * height < 0.75f * spot->squared) {
        if (scrim_surface_is_rim(moment->surface, spot)) {
            return SIDE_NEITHER;
        }
        height =
            corner >= 0
                ? scrim_vec3_dot(normal_around(moment, facet->corners[corner]), spot->apart)
                : height + scrim_vec3_dot(normal_now(moment, facet->neighbours[edge]), spot->apart);
    }
    return height < 0 ? SIDE_BACK : SIDE_FRONT;
}

Side scrim_surface_crossing(const Moment *moment, int triangle, ScrimVec3 from, ScrimVec3 to) {
    const int *corners = moment->surface->facets[triangle].corners;
    ScrimVec3 a = scrim_vec3_subtract(point_now(moment, corners[0]), from);
    ScrimVec3 normal = normal_now(moment, triangle), span = scrim_vec3_subtract(to, from);
    float depth = scrim_vec3_dot(normal, a);
    bool starts_behind = depth > 0, ends_behind = depth > scrim_vec3_dot(normal, span);
    if (starts_behind == ends_behind) {
        return SIDE_NEITHER;
    }
    // Two triangles give opposite numbers for the edge that they share, so no line slips between.
    ScrimVec3 b = scrim_vec3_subtract(point_now(moment, corners[1]), from);
    ScrimVec3 c = scrim_vec3_subtract(point_now(moment, corners[2]), from);
    float ab = scrim_vec3_dot(span, scrim_vec3_cross(a, b));
    float bc = scrim_vec3_dot(span, scrim_vec3_cross(b, c));
    float ca = scrim_vec3_dot(span, scrim_vec3_cross(c, a));
    if (scrim_min(ab, scrim_min(bc, ca)) < 0 && scrim_max(ab, scrim_max(bc, ca)) > 0) {
        return SIDE_NEITHER;
    }
    return starts_behind ? SIDE_BACK : SIDE_FRONT;
}
