/// A surface, as the code that keeps cloth out of it sees it.
///
/// Its triangles are kept in a space of their own, which a frame turns, moves and scales evenly
/// into the world. So distances can be found in that space, and a rigid surface changes only its
/// frame.
#ifndef SCRIM_CLOTH_SURFACES_MESH_H
#define SCRIM_CLOTH_SURFACES_MESH_H

#include <scrim/cloth.h>

enum { NO_TRIANGLE = -1, PATCH_SIZE = 8, HASH_LEVELS = 16, CUBE_SIDE = 16 };

/// A triangle. Edge `e` runs from corner `e` to the next.
typedef struct Facet {
    int corners[3];
    int neighbours[3]; ///< NO_TRIANGLE at a rim, and where more than two triangles meet.
    bool is_two_sided; ///< It has a twin that faces the other way.
} Facet;

/// One for each triangle of a patch, laid out so that a compiler can work on several at once.
typedef struct Vectors {
    float x[PATCH_SIZE], y[PATCH_SIZE], z[PATCH_SIZE];
} Vectors;

/// A few triangles that follow each other and lie together, with a box around the way of each.
typedef struct Patch {
    Vectors low, high;
    // These are for the start of the tick.
    Vectors normals;
    float offsets[PATCH_SIZE]; ///< Of each triangle's plane along its normal.
    Vectors beyond[3];         ///< The normal across each edge. At a rim it is its own, reversed.
    int folds[PATCH_SIZE]; ///< A bit for each edge that is not flat, in one of its two triangles.
    ScrimBounds bounds;
    int first, count;
} Patch;

typedef struct HashEntry {
    ScrimBounds bounds;
    uint32_t key; ///< Of the cell that holds its low corner.
    int patch;
} HashEntry;

/// Each level has cells twice as wide as the last, for the patches that need them.
typedef struct HashLevel {
    float cells_per_unit;
    ScrimBounds corners; ///< Around its patches' low corners.
    ScrimVec3 most_size; ///< Of its patches.
} HashLevel;

typedef struct Hash {
    HashLevel levels[HASH_LEVELS];
    int level_count; ///< Up to the coarsest that has a patch.
    ScrimBounds bounds;
    uint32_t bucket_count; ///< A power of two.
    int *starts;           ///< Of each bucket's entries, and then the end of the last.
    HashEntry *entries;
} Hash;

/// The surface at one end of a tick.
typedef struct Posture {
    ScrimPlace frame;
    ScrimQuat rotation; ///< Of the frame.
    float scale;        ///< The same.
    ScrimVec3 *points;
    ScrimVec3 *normals; ///< Of the triangles; zero for one that has no area.
} Posture;

struct ScrimClothSurface {
    ScrimArena arena;
    const ScrimGeometry *geometry;
    int facet_count, patch_count;
    Facet *facets;
    int *fan_starts, *fans; ///< The triangles around each point.
    Patch *patches;
    Hash hash;
    bool is_solid; ///< It is closed, and faces outward.

    int *cube_map;    ///< NULL unless it is a face.
    ScrimVec3 centre; ///< Of a face, in the geometry's space.

    Posture from, to;
    ScrimBasis stretch; ///< What is in the points: the place's uneven scale, shear and mirror.
    ScrimBasis unstretch;
    float handedness; ///< -1 if that mirrors.
    bool is_as_made;  ///< The last pose gave no points.
    bool bends;       ///< If not, the points and normals of `from` are not used.
    bool moves;       ///< In any way, in this tick.
    bool is_absent;   ///< It has had no pose, or is scaled to nothing.
    bool is_unusable; ///< The last pose had a number that is not finite or is past the limits.
    bool teleported;
};

/// The triangles at one moment of a tick. Positions are measured from `pivot`, which is near the
/// cloth, so that they are precise anywhere on a large surface.
typedef struct Moment {
    const ScrimClothSurface *surface;
    ScrimVec3 pivot;
    float left; ///< The share of the tick's bending that is still to come.
} Moment;

/// The place on a triangle that is nearest to a point.
typedef struct Spot {
    int triangle;
    ScrimVec3 weights; ///< Of the corners. One is zero on an edge, and two are at a corner.
    ScrimVec3 apart;   ///< From here to the point.
    float squared;     ///< The length of that, squared.
} Spot;

typedef enum Side { SIDE_BACK = -1, SIDE_NEITHER, SIDE_FRONT } Side;

static inline ScrimVec3 point_now(const Moment *moment, int point) {
    const ScrimClothSurface *surface = moment->surface;
    ScrimVec3 last = scrim_vec3_subtract(surface->to.points[point], moment->pivot);
    if (moment->left == 0) {
        return last;
    }
    return scrim_vec3_lerp(last, scrim_vec3_subtract(surface->from.points[point], moment->pivot),
                           moment->left);
}

/// It is a little short where the triangle turns.
static inline ScrimVec3 normal_now(const Moment *moment, int triangle) {
    const ScrimClothSurface *surface = moment->surface;
    ScrimVec3 last = surface->to.normals[triangle];
    return moment->left == 0 ? last
                             : scrim_vec3_lerp(last, surface->from.normals[triangle], moment->left);
}

/// How far a point of a surface that bends goes in its space during the whole tick.
static inline ScrimVec3 point_travel(const ScrimClothSurface *surface, int point) {
    return scrim_vec3_subtract(surface->to.points[point], surface->from.points[point]);
}

static inline ScrimVec3 vector_at(const Vectors *vectors, int index) {
    return scrim_vec3(vectors->x[index], vectors->y[index], vectors->z[index]);
}

static inline int next_corner(int corner) {
    return corner == 2 ? 0 : corner + 1;
}

static inline float length_squared(ScrimVec3 vector) {
    return scrim_vec3_dot(vector, vector);
}

static inline bool bounds_overlap(const ScrimBounds *a, const ScrimBounds *b) {
    return (a->low.x <= b->high.x) & (a->low.y <= b->high.y) & (a->low.z <= b->high.z) &
           (b->low.x <= a->high.x) & (b->low.y <= a->high.y) & (b->low.z <= a->high.z);
}

static inline ScrimBounds bounds_between(ScrimVec3 a, ScrimVec3 b) {
    return (ScrimBounds){scrim_vec3_min(a, b), scrim_vec3_max(a, b)};
}

static inline ScrimBounds bounds_grown(ScrimBounds bounds, float margin) {
    ScrimVec3 all = {margin, margin, margin};
    return (ScrimBounds){scrim_vec3_subtract(bounds.low, all), scrim_vec3_add(bounds.high, all)};
}

/// A box that was measured from the pivot, as the hash wants it.
static inline ScrimBounds bounds_in_space(const Moment *moment, ScrimBounds bounds) {
    return (ScrimBounds){scrim_vec3_add(bounds.low, moment->pivot),
                         scrim_vec3_add(bounds.high, moment->pivot)};
}

static inline float longest_side(ScrimBounds bounds) {
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    return scrim_max(size.x, scrim_max(size.y, size.z));
}

// pose.c
/// Around its way, as seen from a place that goes from `start` to `end` meanwhile.
ScrimBounds scrim_surface_bounds(const ScrimClothSurface *surface, ScrimDouble3 start,
                                 ScrimDouble3 end);

// hash.c
/// Boxes the triangles over the tick, and hashes their patches.
void scrim_surface_hash(ScrimClothSurface *surface);
typedef void PatchVisitor(void *context, const Patch *patch);
/// Visits each patch whose box overlaps this one, in an order that follows from the pose alone.
void scrim_surface_visit(const ScrimClothSurface *surface, ScrimBounds box, PatchVisitor *visit,
                         void *context);

// nearest.c
Spot scrim_surface_spot(const Moment *moment, int triangle, ScrimVec3 point);
/// Goes to a neighbouring triangle that is nearer, if there is one.
bool scrim_surface_step(const Moment *moment, Spot *spot, ScrimVec3 point);
/// Steps as far as that leads, and says whether it got there within the walk's bound.
bool scrim_surface_walk(const Moment *moment, Spot *spot, ScrimVec3 point);
/// Improves on `spot`, whose triangle may be NO_TRIANGLE, among all triangles within `range`.
Spot scrim_surface_nearest(const Moment *moment, ScrimVec3 point, float range, Spot spot);
bool scrim_surface_is_rim(const ScrimClothSurface *surface, const Spot *spot);
/// Which side its point is on. Beyond a rim there is none.
Side scrim_surface_side(const Moment *moment, const Spot *spot);
/// The side from which a line passes through a triangle, if it does.
Side scrim_surface_crossing(const Moment *moment, int triangle, ScrimVec3 from, ScrimVec3 to);

// face.c
/// Marks the triangles of a face's geometry that cannot be seen from outside.
bool scrim_surface_find_hidden(const ScrimGeometry *geometry, ScrimVec3 centre, bool *hidden,
                               ScrimError *error);
bool scrim_surface_map_cube(ScrimClothSurface *surface);
/// The triangle of a face that lies in the point's direction, or NO_TRIANGLE.
int scrim_surface_look_up(const Moment *moment, ScrimVec3 point);

#endif
