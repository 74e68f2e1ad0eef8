// Finds, once a tick, the triangle of each other layer that each point may touch.
#include "layers/layer.h"

/// The height of the shell on which feet are found, as a share of the two radii.
static const float LIFT = 0.8f;
/// How far to one side of its foot a point feels nothing, in the same measure.
static const float FADE = 1.3f;
/// The share of the two radii that the middle of an edge keeps. It is less than a point's, so that
/// such a pair does nothing yet at the ridge for which it is first made.
static const float EDGE_THICKNESS = 0.7f;
/// An edge has a pair if its middle may be this near to the sheet, in the same measure.
static const float EDGE_RANGE = 2;
/// A point changes to another fold of a sheet if its squared distance is under this share.
static const float SWITCH_SHARE = 0.6f;
/// Metres. A point forgets a sheet that is farther than this, and leaves it to the hash.
static const float FARTHEST_TRACK = 0.15f;
/// Metres. A pair is kept if it would close to within this, since a limb may strike in mid-tick.
static const float SURPRISE = 0.02f;

void scrim_pair_place(const Meeting *meeting, Pair *pair, int triangle) {
    const Layer *sheet = meeting->other->layer;
    Wide point = (pair->ends[0]->position + pair->ends[1]->position) * 0.5f + meeting->offset;
    pair->foot = scrim_layer_walk(sheet, triangle, point, meeting->lift);

    const int *corners = sheet->triangles[pair->foot.triangle].corners;
    const Node *a = pair->corners[0] = &sheet->nodes[corners[0]];
    const Node *b = pair->corners[1] = &sheet->nodes[corners[1]];
    const Node *c = pair->corners[2] = &sheet->nodes[corners[2]];
    Wide weights = pair->foot.weights;
    pair->normal = wide_unit(wide_blend(a->normal, b->normal, c->normal, weights)) * meeting->side;
    pair->offset = point - wide_blend(a->position, b->position, c->position, weights);
    pair->height = wide_dot(pair->offset, pair->normal);
    float radii = pair->ends[1]->radius + a->radius * weights[0] + b->radius * weights[1] +
                  c->radius * weights[2];
    pair->thickness = pair->ends[0] == pair->ends[1] ? radii : radii * EDGE_THICKNESS;
    float aside = wide_length(pair->offset - pair->normal * pair->height);
    pair->firmness = scrim_clamp(FADE - aside / (radii + 1e-30f), 0, 1);
}

Pair *scrim_pair_add(Meeting *meeting, int first, int last, int triangle) {
    Pair *pair = &meeting->pairs[meeting->pair_count++];
    pair->ends[0] = &meeting->cloth->layer->nodes[first];
    pair->ends[1] = &meeting->cloth->layer->nodes[last];
    pair->is_through = false;
    scrim_pair_place(meeting, pair, triangle);
    return pair;
}

/// Where the point is, or else where it is headed.
static int look_up(const Meeting *meeting, const Node *node) {
    const Layer *sheet = meeting->other->layer;
    Wide point = node->position + meeting->offset;
    Wide travel = (node->ahead - node->position) * (float)sheet->substep_count;
    int triangle = scrim_grid_find(sheet, point, meeting->lift);
    return triangle == NONE ? scrim_grid_find(sheet, point + travel, meeting->lift) : triangle;
}

/// A point walks on from its last triangle. It asks the hash if it has none, if that walk ends
/// behind the sheet, and on its strand's turn.
static void pair_point(Meeting *meeting, int node, Track track, bool has_turn) {
    Layer *layer = meeting->cloth->layer;
    int index = meeting->pair_count, last = (int)track.triangle - 1;
    bool has_track = last >= 0 && last < meeting->other->layer->triangle_count;
    Pair *pair = has_track ? scrim_pair_add(meeting, node, node, last) : NULL;
    if (!pair || has_turn || pair->height < 0) {
        int found = look_up(meeting, &layer->nodes[node]);
        if (found != NONE && !pair) {
            pair = scrim_pair_add(meeting, node, node, found);
        } else if (found != NONE && found / 2 != pair->foot.triangle / 2) {
            Pair rival = *pair;
            scrim_pair_place(meeting, &rival, found);
            if (rival.foot.squared_distance < pair->foot.squared_distance * SWITCH_SHARE) {
                *pair = rival;
            }
        }
    }
    layer->pair_of[node] = pair ? index : NONE;
}

static void remember(const Meeting *meeting, int node, Track *track) {
    int index = meeting->cloth->layer->pair_of[node];
    if (index == NONE) {
        *track = (Track){0};
        return;
    }
    Pair *pair = &meeting->pairs[index];
    float farthest = FARTHEST_TRACK * meeting->other->scale;
    pair->is_through = track->is_through;
    bool is_kept = pair->is_through || pair->foot.squared_distance < farthest * farthest;
    track->triangle = is_kept ? pair->foot.triangle + 1 : 0;
}

static void pair_points(Meeting *meeting, Track *tracks, bool untangles) {
    const ScrimCloth *cloth = meeting->cloth;
    for (int index = 0; index < cloth->layout.strand_count; index++) {
        // In the shape's order, since that of the lanes depends on the instruction set.
        const Strand *strand = &cloth->strands[cloth->slots[index]];
        bool has_turn = index % SEARCH_TICKS == cloth->search_turn;
        int end = strand->first + strand->count;
        for (int node = strand->first; node < end; node++) {
            pair_point(meeting, node, tracks[node], has_turn);
            tracks[node].is_through &= untangles;
        }
        if (has_turn && untangles) {
            scrim_meeting_search(meeting, strand, tracks);
        }
        for (int node = strand->first; node < end; node++) {
            remember(meeting, node, &tracks[node]);
        }
    }
}

/// An edge whose ends are both clear can still cut through a ridge between them.
static inline void pair_edge(Meeting *meeting, int first, int last) {
    const int *pair_of = meeting->cloth->layer->pair_of;
    if (first == last || pair_of[first] == NONE || pair_of[last] == NONE) {
        return;
    }
    const Pair *from = &meeting->pairs[pair_of[first]], *to = &meeting->pairs[pair_of[last]];
    // The height of a ridge whose two flat sides have these normals.
    float ridge =
        wide_dot(to->normal - from->normal, to->ends[0]->position - from->ends[0]->position) / 4;
    if (ridge > (1 - EDGE_THICKNESS) * to->thickness &&
        (from->height + to->height) / 2 - ridge < EDGE_RANGE * to->thickness) {
        scrim_pair_add(meeting, first, last, to->foot.triangle);
    }
}

static void pair_edges(Meeting *meeting) {
    const Around *around = meeting->cloth->layer->around;
    for (int node = 0; node < meeting->cloth->point_count; node++) {
        if (around[node].above != node) {
            pair_edge(meeting, around[node].above, node);
            pair_edge(meeting, node, around[node].next);
        }
    }
}

/// Leaves out the pairs that are too far apart to close in this tick.
static void drop_far_pairs(Meeting *meeting) {
    float substeps = (float)meeting->cloth->layer->substep_count;
    float surprise = SURPRISE * meeting->other->scale;
    int kept = 0;
    for (int index = 0; index < meeting->pair_count; index++) {
        const Pair *pair = &meeting->pairs[index];
        float clearance = sqrtf(pair->foot.squared_distance) - surprise;
        if (clearance < 0 || pair->is_through ||
            clearance < wide_length(offset_ahead(meeting, pair) - pair->offset) * substeps) {
            meeting->pairs[kept++] = *pair;
        }
    }
    meeting->pair_count = kept;
}

void scrim_layers_pair(const ScrimClothGroup *group, int part) {
    ScrimCloth *cloth = group->parts[part].cloth;
    Layer *layer = cloth->layer;
    if (!layer || !layer->is_near) {
        return;
    }
    unsigned disabled = group->parts[part].input->disabled;
    cloth->search_turn = (cloth->search_turn + 1) % SEARCH_TICKS;
    for (int index = 0; index < layer->meeting_count; index++) {
        Meeting *meeting = &layer->meetings.items[index];
        if (!scrim_meeting_is_close(meeting)) {
            continue;
        }
        meeting->side = scrim_meeting_side(meeting);
        meeting->lift =
            LIFT * meeting->side * (layer->most_radius + meeting->other->layer->most_radius);
        pair_points(meeting, cloth->tracks.items + (size_t)index * cloth->point_count,
                    cloth->is_moving && !(disabled & SCRIM_CLOTH_UNTANGLING));
        if (!(disabled & SCRIM_CLOTH_LAYER_EDGES)) {
            pair_edges(meeting);
        }
        drop_far_pairs(meeting);
    }
}
