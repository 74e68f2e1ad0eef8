// Finds the points that are through another layer, by where edges cross it on the way from the
// pins.
#include "layers/layer.h"

#include <string.h>

/// Each strand is searched once in this many ticks.
enum { SEARCH_TICKS = 4 };

static bool has_turn(const ScrimCloth *cloth, int strand) {
    // By the shape's own number, since the order of the lanes depends on the instruction set.
    return cloth->strands[strand].number % SEARCH_TICKS == cloth->search_turn;
}

void scrim_layers_forget(ScrimCloth *cloth) {
    cloth->search_turn = 0;
    memset(cloth->through, 0, cloth->point_count * sizeof *cloth->through);
}

void scrim_untangle_begin(ScrimCloth *cloth) {
    cloth->search_turn = (cloth->search_turn + 1) % SEARCH_TICKS;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        const Strand *record = &cloth->strands[strand];
        for (int row = 0; has_turn(cloth, strand) && row < record->count; row++) {
            cloth->through[record->first + row] = 0;
        }
    }
}

static Pair *pair_of(const Meeting *meeting, int node) {
    int index = meeting->cloth->layer->pair_of[node];
    return index == NONE ? NULL : &meeting->pairs[index];
}

typedef struct Crossing {
    int triangle; ///< The last that an edge passes through, or NONE.
    bool goes_behind;
} Crossing;

static Crossing cross_edge(const Meeting *meeting, int first, int last) {
    const Node *nodes = meeting->cloth->layer->nodes;
    const Layer *sheet = meeting->other->layer;
    ScrimVec3 from = scrim_vec3_add(nodes[first].position, meeting->offset);
    ScrimVec3 to = scrim_vec3_add(nodes[last].position, meeting->offset);
    int triangle = first == last ? NONE : scrim_grid_cast(sheet, from, to);
    if (triangle == NONE) {
        return (Crossing){NONE, false};
    }
    const int *corners = sheet->triangles[triangle].corners;
    ScrimVec3 corner = sheet->nodes[corners[0]].position;
    ScrimVec3 normal =
        scrim_vec3_cross(scrim_vec3_subtract(sheet->nodes[corners[1]].position, corner),
                         scrim_vec3_subtract(sheet->nodes[corners[2]].position, corner));
    return (Crossing){triangle,
                      scrim_vec3_dot(normal, scrim_vec3_subtract(to, from)) * meeting->side < 0};
}

/// The crossing that settles which side a point is on: its segment's, or else one of its links'.
static Crossing cross_to(const Meeting *meeting, int node) {
    Around around = meeting->cloth->layer->around[node];
    Crossing crossing = cross_edge(meeting, around.above, node);
    int beside[] = {around.previous, around.next};
    for (int side = 0; side < 2 && crossing.triangle == NONE; side++) {
        Crossing link = cross_edge(meeting, beside[side], node);
        crossing = link.goes_behind ? link : crossing;
    }
    return crossing;
}

static void search_strand(const Meeting *meeting, const Strand *strand, uint16_t mark) {
    // A strand that is pinned within the other layer's thickness can get behind with no crossing.
    const Pair *pin = pair_of(meeting, strand->first);
    bool is_through = pin && fabsf(pin->height) < pin->thickness && pin->firmness > 0;
    for (int node = strand->first + 1; node < strand->first + strand->count; node++) {
        const Pair *pair = pair_of(meeting, node);
        if (pair && pair->height > 0) {
            is_through = false;
            continue;
        }
        Crossing crossing = cross_to(meeting, node);
        is_through = crossing.triangle == NONE ? is_through : crossing.goes_behind;
        if (is_through && meeting->cloth->through[node] == 0) {
            meeting->cloth->through[node] = mark;
        }
    }
}

/// A point may be too far through for the hash to find its triangle. It then walks from that of
/// the point above it, or from where it crossed.
static void draw_back(Meeting *meeting, int node) {
    Pair *pair = pair_of(meeting, node);
    if (!pair) {
        const Pair *above = pair_of(meeting, node - 1);
        int triangle = above ? above->foot.triangle : cross_to(meeting, node).triangle;
        if (triangle == NONE) {
            return;
        }
        meeting->cloth->layer->pair_of[node] = meeting->pair_count;
        pair = scrim_pair_add(meeting, node, node, triangle);
    }
    pair->is_through = true;
}

void scrim_untangle(const ScrimCloth *cloth, int meeting_index) {
    Meeting *meeting = &cloth->layer->meetings.items[meeting_index];
    uint16_t mark = (uint16_t)(meeting_index % UINT16_MAX + 1);
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        if (has_turn(cloth, strand)) {
            search_strand(meeting, &cloth->strands[strand], mark);
        }
    }
    for (int node = 0; node < cloth->point_count; node++) {
        if (cloth->through[node] == mark) {
            draw_back(meeting, node);
        }
    }
}
