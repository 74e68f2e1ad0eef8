// Each triangle takes the side of a tear that weighs most on it. The weights that its corners have
// on the other side go to the nearest point on its own, and corners that then differ are copied. So
// a gap closes smoothly toward the end of a tear, and opens nowhere else.
#include "cloth_mesh.h"

#include <scrim/cast/torn_mesh.h>

#include <string.h>

/// By how much the share of the weight that puts a triangle past a tear varies across a sheet.
static const float RAGGEDNESS = 0.4f;

typedef struct Spot {
    int strand, row;
    int joint;     ///< The first that it moves, or -1.
    bool is_fixed; ///< It is a pin or a pinned tip.
} Spot;

typedef struct Corner {
    ScrimInfluences influences;
    int source; ///< The vertex that it copies.
    int next;   ///< Another copy of that, or 0.
} Corner;

typedef struct Tearer {
    const ScrimTearing *tearing;
    Spot *spots; ///< For each point.
    SCRIM_ARRAY(Corner) corners;
} Tearer;

/// The weights on a triangle's corners.
typedef struct Weights {
    int count;
    struct Weight {
        int corner, joint, point; ///< The point is -1 for a joint that is no cloth.
        float weight;
    } items[3 * SCRIM_MAX_INFLUENCES];
} Weights;

static int point_of(const ScrimTearing *tearing, int joint) {
    return tearing->points ? tearing->points[joint] : joint;
}

static Spot *find_spots(const ScrimTearing *tearing) {
    const ScrimClothShape *shape = tearing->shape;
    int count = 0;
    for (int strand = 0; strand < shape->strand_count; strand++) {
        count += shape->point_counts[strand];
    }
    Spot *spots = scrim_allocate(count, sizeof *spots);
    for (int strand = 0, point = 0; spots && strand < shape->strand_count; strand++) {
        bool is_branch = shape->stems && shape->stems[strand].strand >= 0;
        int last = shape->point_counts[strand] - 1;
        for (int row = 0; row <= last; row++) {
            bool is_tip = row == last && shape->pinned_tips && shape->pinned_tips[strand];
            spots[point++] = (Spot){strand, row, -1, (row == 0 && !is_branch) || is_tip};
        }
    }
    for (int joint = tearing->joint_count - 1; spots && joint >= 0; joint--) {
        if (point_of(tearing, joint) >= 0) {
            spots[point_of(tearing, joint)].joint = joint;
        }
    }
    return spots;
}

/// Says whether any is on a point that is not fixed. What lies between fixed ones does not tear.
static bool list_weights(const Tearer *tearer, const uint32_t *triangle, Weights *weights) {
    bool is_free = false;
    weights->count = 0;
    for (int corner = 0; corner < 3; corner++) {
        const ScrimInfluences *given = &tearer->corners.items[triangle[corner]].influences;
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES && given->weights[slot] > 0; slot++) {
            int point = point_of(tearer->tearing, given->joints[slot]);
            weights->items[weights->count++] =
                (struct Weight){corner, given->joints[slot], point, given->weights[slot]};
            is_free = is_free || (point >= 0 && !tearer->spots[point].is_fixed);
        }
    }
    return is_free;
}

/// Whether the triangle is past the tear in the segment that ends at this spot. In a sheet all
/// strands have a say, since their rows are level.
static bool is_past(const Tearer *tearer, const Weights *weights, Spot tear) {
    bool is_linked = tearer->tearing->shape->links != SCRIM_LINKS_NONE;
    float past = 0, total = 0, across = 0;
    for (const struct Weight *item = weights->items; item < weights->items + weights->count;
         item++) {
        Spot spot = item->point >= 0 ? tearer->spots[item->point] : (Spot){.strand = tear.strand};
        if (is_linked || spot.strand == tear.strand) {
            total += item->weight;
            past += spot.row >= tear.row ? item->weight : 0;
            across += item->point >= 0 ? item->weight * (float)spot.strand / 3 : 0;
        }
    }
    float wave = is_linked ? (float)(scrim_sin(4.3 * across) * scrim_sin(1.7 * across + 1)) : 0;
    return past > total * (0.5f + RAGGEDNESS * wave);
}

/// The nearest point of the same strand that is on the triangle's side of every tear.
static int nearest_on_side(const Tearer *tearer, const Weights *weights, int point) {
    Spot spot = tearer->spots[point];
    int first = point - spot.row, end = first + tearer->tearing->shape->point_counts[spot.strand];
    for (int other = first + 1; other < end; other++) {
        if (!tearer->tearing->tears.torn[other]) {
            continue;
        }
        if (!is_past(tearer, weights, tearer->spots[other])) {
            return point < other ? point : other - 1;
        }
        point = point < other ? other : point;
    }
    return point;
}

static int piece_of(const Tearer *tearer, const struct Weight *item) {
    return item->point >= 0 ? tearer->tearing->tears.pieces[item->point] : 0;
}

/// The weight that is heaviest in the piece that is heaviest.
static struct Weight find_chief(const Tearer *tearer, const Weights *weights) {
    struct Weight chief = weights->items[0];
    float most = -1;
    for (const struct Weight *item = weights->items; item < weights->items + weights->count;
         item++) {
        float sum = 0;
        for (int other = 0; other < weights->count; other++) {
            bool is_same = piece_of(tearer, &weights->items[other]) == piece_of(tearer, item);
            sum += is_same ? weights->items[other].weight : 0;
        }
        if (sum > most || (sum == most && item->weight > chief.weight)) {
            most = sum;
            chief = *item;
        }
    }
    return chief;
}

/// Says for each corner whether it has changed, and gives its new influences.
static void take_sides(const Tearer *tearer, const Weights *given, ScrimInfluences *influences,
                       bool *has_changed) {
    Weights moved = *given;
    for (struct Weight *item = moved.items; item < moved.items + moved.count; item++) {
        int point = item->point >= 0 ? nearest_on_side(tearer, given, item->point) : -1;
        if (point != item->point) {
            int joint = tearer->spots[point].joint;
            *item = (struct Weight){item->corner, joint, point, joint >= 0 ? item->weight : 0};
            has_changed[item->corner] = true;
        }
    }
    // A mesh can also span chains that have no links, or reach from the body to a loose piece.
    struct Weight chief = find_chief(tearer, &moved);
    for (const struct Weight *item = moved.items; item < moved.items + moved.count; item++) {
        if (piece_of(tearer, item) != piece_of(tearer, &chief)) {
            has_changed[item->corner] = true;
        } else if (item->weight > 0) {
            scrim_influences_add(&influences[item->corner], item->joint, item->weight);
        }
    }
    for (int corner = 0; corner < 3; corner++) {
        if (influences[corner].weights[0] == 0) {
            scrim_influences_add(&influences[corner],
                                 chief.weight > 0 ? chief.joint : given->items[0].joint, 1);
        }
    }
}

static bool are_same(const ScrimInfluences *a, const ScrimInfluences *b) {
    for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
        if (a->weights[slot] != b->weights[slot] ||
            (a->weights[slot] > 0 && a->joints[slot] != b->joints[slot])) {
            return false;
        }
    }
    return true;
}

/// Makes `vertex` the copy of itself that has these influences.
static bool find_copy(Tearer *tearer, uint32_t *vertex, ScrimInfluences influences) {
    int last = (int)*vertex;
    while (!are_same(&tearer->corners.items[last].influences, &influences)) {
        if (tearer->corners.items[last].next == 0) {
            if (!SCRIM_PUSH(tearer->corners, ((Corner){influences, (int)*vertex, 0}))) {
                return false;
            }
            tearer->corners.items[last].next = tearer->corners.count - 1;
        }
        last = tearer->corners.items[last].next;
    }
    *vertex = (uint32_t)last;
    return true;
}

static bool part_triangles(Tearer *tearer, const ScrimMesh *mesh, uint32_t *indices) {
    bool has_room = true;
    for (int vertex = 0; has_room && vertex < mesh->vertex_count; vertex++) {
        has_room = SCRIM_PUSH(tearer->corners, ((Corner){mesh->influences[vertex], vertex, 0}));
    }
    memcpy(indices, mesh->indices, mesh->index_count * sizeof *indices);
    for (uint32_t *triangle = indices; has_room && triangle < indices + mesh->index_count;
         triangle += 3) {
        Weights weights;
        ScrimInfluences influences[3] = {0};
        bool has_changed[3] = {0};
        if (list_weights(tearer, triangle, &weights)) {
            take_sides(tearer, &weights, influences, has_changed);
        }
        for (int corner = 0; has_room && corner < 3; corner++) {
            has_room =
                !has_changed[corner] ||
                find_copy(tearer, &triangle[corner], scrim_influences_finish(influences[corner]));
        }
    }
    return has_room;
}

/// An attribute for each corner. NULL stays so; otherwise NULL clears `has_room`.
static const void *spread(const Tearer *tearer, const void *values, size_t size, ScrimArena *arena,
                          bool *has_room) {
    char *copies = values ? SCRIM_NEW(arena, char, (size_t)tearer->corners.count *size) : NULL;
    for (int index = 0; copies && index < tearer->corners.count; index++) {
        memcpy(copies + index * size,
               (const char *)values + tearer->corners.items[index].source * size, size);
    }
    *has_room = *has_room && (copies || !values);
    return copies;
}

static const ScrimMesh *keep(const Tearer *tearer, const ScrimMesh *whole, const uint32_t *indices,
                             ScrimArena *arena) {
    ScrimMesh mesh = *whole;
    ScrimInfluences *influences = SCRIM_NEW(arena, ScrimInfluences, tearer->corners.count);
    ScrimMorph *morphs = SCRIM_NEW(arena, ScrimMorph, whole->morph_count + 1);
    mesh.indices = scrim_arena_copy(arena, indices, whole->index_count, sizeof *indices);
    bool has_room = influences && morphs && mesh.indices;
    for (int index = 0; has_room && index < tearer->corners.count; index++) {
        influences[index] = tearer->corners.items[index].influences;
    }
    for (int index = 0; has_room && index < whole->morph_count; index++) {
        const ScrimMorph *morph = &whole->morphs[index];
        morphs[index] = *morph;
        morphs[index].positions =
            spread(tearer, morph->positions, sizeof(ScrimVec3), arena, &has_room);
        morphs[index].normals = spread(tearer, morph->normals, sizeof(ScrimVec3), arena, &has_room);
        morphs[index].tangents =
            spread(tearer, morph->tangents, sizeof(ScrimVec3), arena, &has_room);
    }
    mesh.id = scrim_unique_id();
    mesh.vertex_count = tearer->corners.count;
    mesh.influences = influences;
    mesh.morphs = morphs;
    mesh.positions = spread(tearer, whole->positions, sizeof(ScrimVec3), arena, &has_room);
    mesh.normals = spread(tearer, whole->normals, sizeof(ScrimVec3), arena, &has_room);
    mesh.tangents = spread(tearer, whole->tangents, sizeof(ScrimVec4), arena, &has_room);
    mesh.colors = spread(tearer, whole->colors, sizeof(ScrimVec4), arena, &has_room);
    for (int set = 0; set < SCRIM_COUNT(mesh.uvs); set++) {
        mesh.uvs[set] = spread(tearer, whole->uvs[set], sizeof(ScrimVec2), arena, &has_room);
    }
    return has_room ? scrim_arena_copy(arena, &mesh, 1, sizeof mesh) : NULL;
}

const ScrimMesh *scrim_mesh_tear(const ScrimMesh *mesh, const ScrimTearing *tearing,
                                 ScrimArena *arena) {
    if (!mesh->influences || mesh->vertex_count <= 0 || mesh->index_count == 0 ||
        tearing->tears.count == 0) {
        return mesh;
    }
    Tearer tearer = {.tearing = tearing, .spots = find_spots(tearing)};
    uint32_t *indices = scrim_allocate(mesh->index_count, sizeof *indices);
    const ScrimMesh *torn = NULL;
    if (tearer.spots && indices && part_triangles(&tearer, mesh, indices)) {
        torn =
            tearer.corners.count > mesh->vertex_count ? keep(&tearer, mesh, indices, arena) : mesh;
    }
    scrim_free(indices);
    scrim_free(tearer.spots);
    scrim_free(tearer.corners.items);
    return torn;
}
