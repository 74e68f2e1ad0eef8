// Finds the points that are through another layer, by where edges cross it on the way from the
// pins. Being behind the nearest triangle is not enough: a strand may have gone round the rim.
#include "layers/layer.h"

typedef struct Crossing {
    int triangle; ///< The last that an edge passes through, or NONE.
    bool goes_behind;
} Crossing;

static const Pair *pair_of(const Meeting *meeting, int node) {
    int index = meeting->cloth->layer->pair_of[node];
    return index == NONE ? NULL : &meeting->pairs[index];
}

static Crossing cross_edge(const Meeting *meeting, int first, int last) {
    const Node *nodes = meeting->cloth->layer->nodes;
    const Layer *sheet = meeting->other->layer;
    Wide from = nodes[first].position + meeting->offset,
         to = nodes[last].position + meeting->offset;
    int triangle = first == last ? NONE : scrim_grid_cast(sheet, from, to);
    if (triangle == NONE) {
        return (Crossing){NONE, false};
    }
    const int *corners = sheet->triangles[triangle].corners;
    Wide normal = sheet->nodes[corners[0]].normal + sheet->nodes[corners[1]].normal +
                  sheet->nodes[corners[2]].normal;
    return (Crossing){triangle, wide_dot(normal, to - from) * meeting->side < 0};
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

/// A strand that is pinned within the other layer's thickness can get behind with no crossing.
static bool starts_through(const Meeting *meeting, const Strand *strand) {
    const Pair *pin = pair_of(meeting, strand->first);
    return pin && fabsf(pin->height) < pin->thickness && pin->firmness > 0;
}

void scrim_meeting_search(Meeting *meeting, const Strand *strand, Track *tracks) {
    bool is_through = starts_through(meeting, strand);
    for (int node = strand->first + 1; node < strand->first + strand->count; node++) {
        const Pair *pair = pair_of(meeting, node), *above = pair_of(meeting, node - 1);
        Crossing crossing = {NONE, false};
        is_through = is_through && !meeting->cloth->torn[node];
        if (pair && pair->height > 0) {
            is_through = false;
        } else {
            crossing = cross_to(meeting, node);
            is_through = crossing.triangle == NONE ? is_through : crossing.goes_behind;
        }
        tracks[node].is_through = is_through;
        // It may be too far through for the hash, and then walks from where it went in.
        if (is_through && !pair) {
            int start = crossing.triangle == NONE ? above->foot.triangle : crossing.triangle;
            meeting->cloth->layer->pair_of[node] = meeting->pair_count;
            scrim_pair_add(meeting, node, node, start);
        }
    }
}
