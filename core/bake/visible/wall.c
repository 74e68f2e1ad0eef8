// A square of a wall's map is solid if nothing is left of it once the wall's triangles are cut
// away. So a hole counts however small it is, which no number of rays could promise.
#include "visible/walls.h"

enum { MOST_SQUARES = 1 << 16, MOST_CORNERS = 16, MOST_CUTS = 400 };

// Metres.
static const float LEAST_SQUARE = 0.1f;
static const float CRACK = 5e-5f;    ///< Triangles grow by this, so that neighbours surely meet.
static const float FLATNESS = 1e-3f; ///< How far a corner may lie from its wall's plane.

typedef struct Polygon {
    int count;
    ScrimVec2 corners[MOST_CORNERS];
} Polygon;

/// In a wall's space. A point is inside where no edge's x * point.x + y * point.y + z is below 0.
typedef struct Patch {
    ScrimVec3 edges[3];
    ScrimBounds bounds;
} Patch;

typedef SCRIM_ARRAY(const Patch *) Patches;

/// The part of a convex polygon on the inner side of an edge, or with a sign of -1 the outer.
static Polygon clip(const Polygon *polygon, ScrimVec3 edge, float sign) {
    Polygon part = {0};
    for (int index = 0; index < polygon->count && part.count + 2 <= MOST_CORNERS; index++) {
        ScrimVec2 from = polygon->corners[index],
                  to = polygon->corners[(index + 1) % polygon->count];
        float before = sign * (edge.x * from.x + edge.y * from.y + edge.z);
        float after = sign * (edge.x * to.x + edge.y * to.y + edge.z);
        if (before > 0) {
            part.corners[part.count++] = from;
        }
        if ((before > 0) != (after > 0)) {
            float share = before / (before - after);
            part.corners[part.count++] =
                (ScrimVec2){scrim_lerp(from.x, to.x, share), scrim_lerp(from.y, to.y, share)};
        }
    }
    return part;
}

/// It gives up, and says no, after too many cuts or corners.
static bool is_covered(Polygon polygon, const Patch *const *patches, int count, int *cuts_left) {
    if (polygon.count == 0) {
        return true;
    }
    if (count == 0 || polygon.count > MOST_CORNERS - 6 || --*cuts_left < 0) {
        return false;
    }
    Polygon outside[3], inside = polygon;
    for (int edge = 0; edge < 3; edge++) {
        outside[edge] = clip(&inside, patches[0]->edges[edge], -1);
        inside = clip(&inside, patches[0]->edges[edge], 1);
    }
    if (inside.count == 0) {
        return is_covered(polygon, patches + 1, count - 1, cuts_left);
    }
    return is_covered(outside[0], patches + 1, count - 1, cuts_left) &&
           is_covered(outside[1], patches + 1, count - 1, cuts_left) &&
           is_covered(outside[2], patches + 1, count - 1, cuts_left);
}

/// False if the face does not lie in the wall after all.
static bool make_patch(const Wall *wall, const Face *face, Patch *patch) {
    patch->bounds = scrim_bounds_empty();
    for (int corner = 0; corner < 3; corner++) {
        ScrimVec3 from = scrim_affine_apply(wall->to_own, face->corners[corner]);
        ScrimVec3 to = scrim_affine_apply(wall->to_own, face->corners[(corner + 1) % 3]);
        ScrimVec3 inward =
            scrim_vec3_normalize(scrim_vec3(from.y - to.y, to.x - from.x, 0), scrim_vec3(1, 0, 0));
        patch->edges[corner] = scrim_vec3(inward.x, inward.y, CRACK - scrim_vec3_dot(inward, from));
        patch->bounds = scrim_bounds_include(patch->bounds, from);
    }
    return patch->bounds.low.z >= -FLATNESS && patch->bounds.high.z <= FLATNESS;
}

static ScrimAffine space_of(const Face *face) {
    const ScrimVec3 *corners = face->corners, up = {0, 1, 0};
    ScrimVec3 normal =
        scrim_vec3_normalize(scrim_vec3_cross(scrim_vec3_subtract(corners[1], corners[0]),
                                              scrim_vec3_subtract(corners[2], corners[0])),
                             up);
    ScrimVec3 across = fabsf(normal.y) < 0.9f ? scrim_vec3_cross(up, normal)
                                              : scrim_vec3_cross(normal, scrim_vec3(0, 0, 1));
    across = scrim_vec3_normalize(across, up);
    return scrim_affine_inverse(
        (ScrimAffine){{across, scrim_vec3_cross(normal, across), normal}, corners[0]});
}

/// A little inside the wall's own edges, so that rounding does not cost it a row of squares.
static void lay_out_map(Wall *wall, ScrimBounds bounds) {
    const float inset = 1e-3f;
    float width = scrim_max(bounds.high.x - bounds.low.x, 0),
          height = scrim_max(bounds.high.y - bounds.low.y, 0);
    wall->low = (ScrimVec2){bounds.low.x + inset, bounds.low.y + inset};
    wall->square = scrim_max(sqrtf(width * height / MOST_SQUARES), (width + height) / MOST_SQUARES);
    wall->square = scrim_max(wall->square, LEAST_SQUARE) * 0.999f;
    wall->columns = (int)(width / wall->square);
    wall->rows = (int)(height / wall->square);
}

/// Those that reach between two places along X, or else along Y. `kept` has room for all.
static void keep_between(const Patches *all, bool is_x, float low, float high, Patches *kept) {
    kept->count = 0;
    for (int index = 0; index < all->count; index++) {
        ScrimBounds bounds = all->items[index]->bounds;
        if ((is_x ? bounds.low.x : bounds.low.y) <= high &&
            (is_x ? bounds.high.x : bounds.high.y) >= low) {
            kept->items[kept->count++] = all->items[index];
        }
    }
}

static void fill_map(Wall *wall, const Patches *all, Patches *in_row, Patches *in_square) {
    int stride = wall->columns + 1;
    for (int row = 0; row < wall->rows; row++) {
        float bottom = wall->low.y + (float)row * wall->square;
        float top = wall->low.y + (float)(row + 1) * wall->square;
        keep_between(all, false, bottom, top, in_row);
        for (int column = 0, solid = 0; column < wall->columns; column++) {
            float left = wall->low.x + (float)column * wall->square;
            float right = wall->low.x + (float)(column + 1) * wall->square;
            keep_between(in_row, true, left, right, in_square);
            Polygon square = {4, {{left, bottom}, {right, bottom}, {right, top}, {left, top}}};
            solid += is_covered(square, in_square->items, in_square->count, &(int){MOST_CUTS});
            wall->sums[(row + 1) * stride + column + 1] =
                wall->sums[row * stride + column + 1] + solid;
        }
    }
}

bool scrim_wall_make(Wall *wall, const Face *faces, int count, ScrimArena *arena) {
    *wall = (Wall){.to_own = space_of(faces)};
    ScrimArena scratch = {0};
    Patch *patches = SCRIM_NEW(&scratch, Patch, (size_t)count);
    const Patch **lists = SCRIM_NEW(&scratch, const Patch *, 3 * (size_t)count);
    if (patches && lists) {
        Patches all = {lists, 0, count};
        ScrimBounds bounds = scrim_bounds_empty();
        for (int index = 0; index < count; index++) {
            if (make_patch(wall, &faces[index], &patches[index])) {
                all.items[all.count++] = &patches[index];
                bounds = scrim_bounds_merge(bounds, patches[index].bounds);
            }
        }
        lay_out_map(wall, all.count > 0 ? bounds : (ScrimBounds){0});
        wall->sums = SCRIM_NEW(arena, int, (size_t)(wall->columns + 1) * (wall->rows + 1));
        if (wall->sums) {
            fill_map(wall, &all, &(Patches){lists + count, 0, count},
                     &(Patches){lists + 2 * (size_t)count, 0, count});
        }
    }
    scrim_arena_free(&scratch);
    return wall->sums != NULL;
}

bool scrim_wall_hides(const Wall *wall, ScrimBounds eyes, ScrimBounds thing) {
    if (eyes.low.z <= 0 || thing.high.z >= 0) {
        return false;
    }
    // Each line crosses the wall between these two shares of its way, and so within this box.
    float soonest = eyes.low.z / (eyes.low.z - thing.low.z);
    float latest = eyes.high.z / (eyes.high.z - thing.high.z);
    ScrimVec3 low = scrim_vec3_min(scrim_vec3_lerp(eyes.low, thing.low, soonest),
                                   scrim_vec3_lerp(eyes.low, thing.low, latest));
    ScrimVec3 high = scrim_vec3_max(scrim_vec3_lerp(eyes.high, thing.high, soonest),
                                    scrim_vec3_lerp(eyes.high, thing.high, latest));
    float left = (low.x - wall->low.x) / wall->square,
          right = (high.x - wall->low.x) / wall->square;
    float bottom = (low.y - wall->low.y) / wall->square,
          top = (high.y - wall->low.y) / wall->square;
    if (!(left >= 0 && bottom >= 0 && right < (float)wall->columns && top < (float)wall->rows)) {
        return false;
    }
    int first = (int)left, after = (int)right + 1, rows = (int)top + 1 - (int)bottom;
    const int *below = wall->sums + (size_t)bottom * (wall->columns + 1);
    const int *above = below + (size_t)rows * (wall->columns + 1);
    return above[after] - above[first] - below[after] + below[first] == rows * (after - first);
}
