// Sorts a set's triangles by their planes, and picks the planes that have most.
#include "visible/walls.h"

#include <stdlib.h>

/// Past this many, further faces are passed over, which only hides less.
enum { MOST_FACES = 1 << 20 };

// Square metres.
static const float LEAST_FACE = 0.005f, LEAST_WALL = 2;
/// An instance whose bounds have a shorter diagonal, in metres, is no part of a wall.
static const float LEAST_INSTANCE = 1;

typedef SCRIM_ARRAY(Face) Faces;

typedef struct Plane {
    int first, count;
    float area;
} Plane;

bool scrim_group_hides(const ScrimGroup *group) {
    const ScrimSetLook *look = &group->look;
    return look->material.alpha_mode == SCRIM_ALPHA_OPAQUE && look->from <= 0 &&
           look->level_count == 1 && isinf(look->levels[0].until);
}

static bool add_face(Faces *faces, ScrimVec3 a, ScrimVec3 b, ScrimVec3 c) {
    ScrimVec3 normal = scrim_vec3_cross(scrim_vec3_subtract(b, a), scrim_vec3_subtract(c, a));
    float area = scrim_vec3_length(normal) / 2;
    if (!(area >= LEAST_FACE) || !isfinite(area) || faces->count >= MOST_FACES) {
        return true;
    }
    normal = scrim_vec3_scale(normal, 0.5f / area);
    // The steps are odd, so that round numbers lie well inside them.
    const int64_t steps[] = {llroundf(normal.x * 499), llroundf(normal.y * 499),
                             llroundf(normal.z * 499),
                             llround(scrim_vec3_dot(normal, a) * 199.0 + 0.137)};
    return SCRIM_PUSH(*faces, (Face){{a, b, c}, scrim_hash_bytes(0, steps, sizeof steps), area});
}

static bool add_instance(Faces *faces, const ScrimGroup *group, ScrimAffine place) {
    const ScrimMesh *mesh = group->look.levels[0].mesh;
    ScrimBounds bounds = scrim_affine_bounds(place, mesh->bounds);
    bool is_large = scrim_vec3_distance(bounds.low, bounds.high) >= LEAST_INSTANCE;
    bool has_front = !group->is_mirrored || group->look.material.double_sided;
    bool has_back = group->is_mirrored || group->look.material.double_sided;
    for (int index = 0; is_large && index < mesh->index_count && faces->count < MOST_FACES;
         index += 3) {
        ScrimVec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] =
                scrim_affine_apply(place, mesh->positions[mesh->indices[index + corner]]);
        }
        if ((has_front && !add_face(faces, corners[0], corners[1], corners[2])) ||
            (has_back && !add_face(faces, corners[0], corners[2], corners[1]))) {
            return false;
        }
    }
    return true;
}

static bool list_faces(const ScrimBaking *baking, Faces *faces) {
    const ScrimSet *set = baking->frame->set;
    for (const ScrimGroup *group = set->groups; group < set->groups + set->group_count; group++) {
        for (int count = 0; scrim_group_hides(group) && count < group->instance_count; count++) {
            ScrimPlace place =
                scrim_instance_place(group, &set->instances[group->first_instance + count]);
            if (!add_instance(faces, group,
                              scrim_place_relative(place, scrim_tracer_origin(baking->tracer)))) {
                return false;
            }
        }
    }
    return true;
}

/// Within a plane the largest comes first. Corners settle ties, since qsort may not keep an order.
static int compare_faces(const void *first, const void *second) {
    const Face *a = first, *b = second;
    if (a->plane != b->plane || a->area != b->area) {
        return a->plane != b->plane ? (a->plane < b->plane ? -1 : 1) : (a->area > b->area ? -1 : 1);
    }
    uint64_t one = scrim_hash_bytes(0, a->corners, sizeof a->corners);
    uint64_t other = scrim_hash_bytes(0, b->corners, sizeof b->corners);
    return (one > other) - (one < other);
}

/// Keeps `planes` in order from the largest, and gives their new count.
static int rank_plane(Plane *planes, int count, Plane plane) {
    int place = count;
    for (; place > 0 && planes[place - 1].area < plane.area; place--) {
        planes[place] = planes[place - 1];
    }
    planes[place] = plane;
    return count < MOST_WALLS ? count + 1 : count;
}

int scrim_walls_find(const ScrimBaking *baking, ScrimArena *arena, Wall *walls) {
    Faces faces = {0};
    bool has_memory = list_faces(baking, &faces);
    if (faces.count > 0) {
        qsort(faces.items, (size_t)faces.count, sizeof(Face), compare_faces);
    }
    Plane planes[MOST_WALLS + 1];
    int count = 0;
    for (int next = 0; next < faces.count;) {
        Plane plane = {.first = next};
        for (; next < faces.count && faces.items[next].plane == faces.items[plane.first].plane;
             next++) {
            plane.count++;
            plane.area += faces.items[next].area;
        }
        count = plane.area >= LEAST_WALL ? rank_plane(planes, count, plane) : count;
    }
    for (int index = 0; has_memory && index < count; index++) {
        has_memory = scrim_wall_make(&walls[index], faces.items + planes[index].first,
                                     planes[index].count, arena);
    }
    scrim_free(faces.items);
    return has_memory ? count : -1;
}
