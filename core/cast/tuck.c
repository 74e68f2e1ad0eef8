/// The solver keeps the points of two layers apart, but a mesh bulges between its points, and a
/// crushed layer does cross the next. So the inner one is drawn sunken wherever it would show.
/// That place is under the outer one, so the change is not seen.
#include "tuck.h"

enum { BUCKETS = 2048, MOST_ROUNDS = 3 };

/// In lengths of the outer mesh's longest edge.
static const float GAP = 0.35f; ///< That is left between the layers.
static const float REACH = 2;   ///< Cloth that is further out than this is left there.
static const float CELL = 2;

typedef struct Spot {
    ScrimVec3 point, normal;
    int next; ///< In its bucket, counted from 1.
} Spot;

typedef struct ScrimGarmentLayer {
    float edge; ///< The longest, at rest.
    int joint_count;
    ScrimVec3 *rest_normals, *normals; ///< For each joint.
    ScrimVec3 *moves;                  ///< For each, in one round.
    Spot *spots;                       ///< For each vertex.
    float size;                        ///< That edge, as it is drawn.
    ScrimBounds bounds;
    int buckets[BUCKETS];
} Layer;

Layer *scrim_tuck_prepare(const ScrimMesh *mesh, int joint_count, ScrimArena *arena) {
    Layer *layer = SCRIM_NEW(arena, Layer, 1);
    if (!layer || !(layer->rest_normals = SCRIM_NEW(arena, ScrimVec3, 2 * joint_count)) ||
        !(layer->moves = SCRIM_NEW(arena, ScrimVec3, joint_count)) ||
        !(layer->spots = SCRIM_NEW(arena, Spot, mesh->vertex_count))) {
        return NULL;
    }
    layer->joint_count = joint_count;
    layer->normals = layer->rest_normals + joint_count;
    for (int i = 0; i < mesh->index_count; i++) {
        ScrimVec3 next = mesh->positions[mesh->indices[i - i % 3 + (i + 1) % 3]];
        layer->edge =
            scrim_max(layer->edge, scrim_vec3_distance(mesh->positions[mesh->indices[i]], next));
    }
    for (int i = 0; i < mesh->vertex_count * SCRIM_MAX_INFLUENCES; i++) {
        int vertex = i / SCRIM_MAX_INFLUENCES, slot = i % SCRIM_MAX_INFLUENCES;
        ScrimVec3 *normal = &layer->rest_normals[mesh->influences[vertex].joints[slot]];
        *normal = scrim_vec3_add_scaled(*normal, mesh->normals[vertex],
                                        mesh->influences[vertex].weights[slot]);
    }
    return layer;
}

static void turn_normals(Layer *layer, const ScrimAffine *joints) {
    for (int joint = 0; joint < layer->joint_count; joint++) {
        layer->normals[joint] = scrim_vec3_normalize(
            scrim_basis_apply(joints[joint].basis, layer->rest_normals[joint]), (ScrimVec3){0});
    }
}

/// Its normal is its joints', which is free of wrinkles and frills.
static Spot skin_spot(const ScrimGarment *garment, const ScrimAffine *joints, int vertex) {
    const ScrimInfluences *influences = &garment->mesh->influences[vertex];
    Spot spot = {0};
    for (int slot = 0; slot < SCRIM_MAX_INFLUENCES && influences->weights[slot] > 0; slot++) {
        int joint = influences->joints[slot];
        float weight = influences->weights[slot];
        spot.point = scrim_vec3_add_scaled(
            spot.point, scrim_affine_apply(joints[joint], garment->mesh->positions[vertex]),
            weight);
        spot.normal = scrim_vec3_add_scaled(spot.normal, garment->layer->normals[joint], weight);
    }
    spot.normal = scrim_vec3_normalize(spot.normal, (ScrimVec3){0});
    return spot;
}

static int cell_of(const Layer *layer, float coordinate) {
    return (int)floorf(scrim_clamp(coordinate / (CELL * layer->size), -1e6f, 1e6f));
}

static unsigned bucket_of(int x, int y, int z) {
    return ((unsigned)x + 37U * (unsigned)y + 613U * (unsigned)z) % BUCKETS;
}

static void sort_spots(const ScrimGarment *garment, const ScrimAffine *joints) {
    Layer *layer = garment->layer;
    turn_normals(layer, joints);
    layer->size = scrim_max(layer->edge * scrim_vec3_length(joints[0].basis.y), 1e-12f);
    layer->bounds = scrim_bounds_empty();
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        layer->buckets[bucket] = 0;
    }
    for (int vertex = 0; vertex < garment->mesh->vertex_count; vertex++) {
        Spot spot = skin_spot(garment, joints, vertex);
        int *first =
            &layer->buckets[bucket_of(cell_of(layer, spot.point.x), cell_of(layer, spot.point.y),
                                      cell_of(layer, spot.point.z))];
        spot.next = *first;
        *first = vertex + 1;
        layer->spots[vertex] = spot;
        layer->bounds = scrim_bounds_include(layer->bounds, spot.point);
    }
}

/// The nearest within reach, or NULL. The far side of a fold faces the other way, and is passed
/// over: the inner layer lies in front of it by right.
static const Spot *find_nearest(const Layer *outer, const Spot *spot) {
    float reach = REACH * outer->size, least = reach * reach;
    ScrimVec3 margin = {reach, reach, reach};
    ScrimVec3 low = scrim_vec3_max(scrim_vec3_subtract(spot->point, margin), outer->bounds.low);
    ScrimVec3 high = scrim_vec3_min(scrim_vec3_add(spot->point, margin), outer->bounds.high);
    if (!(low.x <= high.x && low.y <= high.y && low.z <= high.z)) {
        return NULL;
    }
    int from[] = {cell_of(outer, low.x), cell_of(outer, low.y), cell_of(outer, low.z)};
    int to[] = {cell_of(outer, high.x), cell_of(outer, high.y), cell_of(outer, high.z)};
    const Spot *nearest = NULL;
    for (int z = from[2]; z <= to[2]; z++) {
        for (int y = from[1]; y <= to[1]; y++) {
            for (int x = from[0]; x <= to[0]; x++) {
                for (int link = outer->buckets[bucket_of(x, y, z)]; link;) {
                    const Spot *other = &outer->spots[link - 1];
                    ScrimVec3 offset = scrim_vec3_subtract(spot->point, other->point);
                    float squared = scrim_vec3_dot(offset, offset);
                    if (squared < least && scrim_vec3_dot(other->normal, spot->normal) > -0.3f) {
                        least = squared;
                        nearest = other;
                    }
                    link = other->next;
                }
            }
        }
    }
    return nearest;
}

/// How far a spot must sink to lie beneath its nearest. It fades out past the outer layer's hem.
static float depth_under(const Spot *outer, const Spot *spot, float size) {
    ScrimVec3 offset = scrim_vec3_subtract(spot->point, outer->point);
    float above = scrim_vec3_dot(offset, outer->normal);
    float aside_squared = scrim_vec3_dot(offset, offset) - above * above;
    float room = size + scrim_max(above, 0);
    return scrim_max(above + GAP * size, 0) *
           scrim_clamp(2 * (1 - aside_squared / (room * room)), 0, 1);
}

/// Each joint takes the greatest move of its vertices. Says whether any of them showed.
static bool sink(const ScrimGarment *inner, ScrimAffine *joints, const Layer *outer,
                 ScrimVec3 offset) {
    Layer *layer = inner->layer;
    bool has_shown = false;
    // A joint moves some ninety vertices, so every other one is enough.
    for (int vertex = 0; vertex < inner->mesh->vertex_count; vertex += 2) {
        const ScrimInfluences *influences = &inner->mesh->influences[vertex];
        Spot spot = skin_spot(inner, joints, vertex);
        spot.point = scrim_vec3_add(spot.point, offset);
        const Spot *nearest = find_nearest(outer, &spot);
        float depth = nearest ? depth_under(nearest, &spot, outer->size) : 0;
        has_shown = has_shown || depth > GAP * outer->size;
        for (int slot = 0; nearest && depth > 0 && slot < SCRIM_MAX_INFLUENCES; slot++) {
            ScrimVec3 *move = &layer->moves[influences->joints[slot]];
            float share = depth * scrim_min(4 * influences->weights[slot], 1);
            if (share > scrim_vec3_length(*move)) {
                *move = scrim_vec3_scale(nearest->normal, -share);
            }
        }
    }
    for (int joint = 0; joint < layer->joint_count; joint++) {
        joints[joint].origin = scrim_vec3_add(joints[joint].origin, layer->moves[joint]);
        layer->moves[joint] = (ScrimVec3){0};
    }
    return has_shown;
}

void scrim_garment_tuck(const ScrimGarment *inner, ScrimAffine *joints, const ScrimGarment *outer,
                        const ScrimAffine *outer_joints, ScrimVec3 offset) {
    sort_spots(outer, outer_joints);
    turn_normals(inner->layer, joints);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!sink(inner, joints, outer->layer, offset)) {
            break;
        }
    }
}
