#include "extremity.h"

#include <scrim/animation/acting.h>

/// Each bone keeps the vertex that lies furthest in each of this many directions.
enum { FOOT_WAYS = EXTREMITY_POINTS / 2, PALM_WAYS = 42, FINGER_WAYS = 10, FINGER_BONES = 15 };

typedef struct Search {
    const ScrimPerformer *performer;
    int end, bone_count;
    bool is_foot;
    ScrimVec3 ways[EXTREMITY_POINTS];
    float reaches[EXTREMITY_POINTS];
    SkinPoint points[EXTREMITY_POINTS];
} Search;

/// Where the directions of the end's `part`th bone start. The toes and the fingers follow the end.
static int first_way(const Search *search, int part) {
    if (search->is_foot || part == 0) {
        return part * FOOT_WAYS;
    }
    return PALM_WAYS + (part - 1) * FINGER_WAYS;
}

/// A Fibonacci spiral, from straight down to straight up.
static void spread_ways(ScrimVec3 *ways, int count) {
    const double golden_angle = 2.399963;
    for (int index = 0; index < count; index++) {
        float y = 2 * (float)index / (float)(count - 1) - 1, radius = sqrtf(1 - y * y);
        ways[index] = scrim_vec3(radius * (float)scrim_cos(golden_angle * index), y,
                                 radius * (float)scrim_sin(golden_angle * index));
    }
}

/// Which of the end's bones carries a node, or -1.
static int part_of(const Search *search, int node) {
    const ScrimHumanoid *humanoid = &search->performer->humanoid;
    const ScrimModel *model = search->performer->model;
    const int *nodes = &humanoid->nodes[search->end];
    if (!scrim_node_descends(model, node, nodes[0]) ||
        (humanoid->is_loose && humanoid->is_loose[node])) {
        return -1;
    }
    int part = search->bone_count - 1;
    while (nodes[part] < 0 || !scrim_node_descends(model, node, nodes[part])) {
        part--;
    }
    return part;
}

static void search_piece(Search *search, const ScrimPose *rest, const ScrimPiece *piece) {
    const ScrimSkin *skin = piece->skin < 0 ? NULL : &rest->model->skins[piece->skin];
    // What hangs from a skinned hand is something that it holds.
    if (!skin && !search->is_foot && rest->model->skin_count > 0) {
        return;
    }
    for (int vertex = 0, last = -1, part = -1; vertex < piece->mesh->vertex_count; vertex++) {
        int node = skin ? skin->joints[piece->mesh->influences[vertex].joints[0]] : piece->node;
        part = node == last ? part : part_of(search, node);
        last = node;
        if (part < 0) {
            continue;
        }
        ScrimVec3 position = scrim_pose_vertex(rest, piece, vertex);
        for (int way = first_way(search, part); way < first_way(search, part + 1); way++) {
            float reach = scrim_vec3_dot(position, search->ways[way]);
            if (!search->points[way].piece || reach > search->reaches[way]) {
                search->reaches[way] = reach;
                search->points[way] = (SkinPoint){piece, vertex};
            }
        }
    }
}

static bool holds(const Extremity *extremity, SkinPoint point) {
    for (int index = 0; index < extremity->count; index++) {
        if (extremity->points[index].piece == point.piece &&
            extremity->points[index].vertex == point.vertex) {
            return true;
        }
    }
    return false;
}

void scrim_extremity_find(const ScrimPerformer *performer, const ScrimPose *rest, int end,
                          Extremity *extremity) {
    bool is_foot =
        end == SCRIM_BONE_FOOT || end == scrim_bone_on_side(SCRIM_BONE_FOOT, SCRIM_SIDE_RIGHT);
    Search search = {.performer = performer,
                     .end = end,
                     .bone_count = is_foot ? 2 : 1 + FINGER_BONES,
                     .is_foot = is_foot};
    for (int part = 0; part < search.bone_count; part++) {
        int first = first_way(&search, part);
        spread_ways(&search.ways[first], first_way(&search, part + 1) - first);
    }
    for (int index = 0; index < rest->model->piece_count; index++) {
        search_piece(&search, rest, &rest->model->pieces[index]);
    }
    extremity->count = 0;
    for (int way = 0; way < EXTREMITY_POINTS; way++) {
        if (search.points[way].piece && !holds(extremity, search.points[way])) {
            extremity->points[extremity->count++] = search.points[way];
        }
    }
}

float scrim_extremity_height(const Extremity *extremity, const ScrimPose *pose) {
    float height = INFINITY;
    for (int index = 0; index < extremity->count; index++) {
        SkinPoint point = extremity->points[index];
        height = scrim_min(height, scrim_pose_vertex(pose, point.piece, point.vertex).y);
    }
    return height;
}
