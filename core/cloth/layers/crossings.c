// Counts crossings from the geometry, with none of the solver's pairs and no memory but the stack.
#include "layers/layer.h"

/// Edges are taken a patch at a time, so that a triangle is tried against few of them.
enum { PATCH = 16 };

typedef struct Edge {
    Wide from, to;
} Edge;

typedef struct Patch {
    Edge edges[PATCH][2 * PATCH]; ///< For each strand, those not yet found to cross.
    int counts[PATCH];
    Box boxes[PATCH], bounds;
} Patch;

static Wide position_of(const ScrimCloth *cloth, int strand, int row) {
    return widen(scrim_cloth_position(cloth, strand, row));
}

static void add_edge(Patch *patch, int lane, Wide from, Wide to) {
    patch->edges[lane][patch->counts[lane]++] = (Edge){from, to};
    patch->boxes[lane] = box_merge(patch->boxes[lane], box_between(from, to));
}

static void fill_patch(Patch *patch, const ScrimCloth *cloth, int first_strand, int first_row,
                       Wide offset) {
    patch->bounds = box_empty();
    for (int lane = 0, strand = first_strand; lane < PATCH; lane++, strand++) {
        int count = strand < cloth->layout.strand_count ? cloth->strands[strand].count : 0;
        patch->counts[lane] = 0;
        patch->boxes[lane] = box_empty();
        for (int row = first_row; row < first_row + PATCH && row < count; row++) {
            Wide point = position_of(cloth, strand, row) + offset;
            int next = scrim_cloth_neighbour(cloth, strand, row, 1);
            if (!is_torn(cloth, strand, row)) {
                add_edge(patch, lane, position_of(cloth, strand, row - 1) + offset, point);
            }
            if (next != strand) {
                add_edge(patch, lane, point, position_of(cloth, next, row) + offset);
            }
        }
        patch->bounds = box_merge(patch->bounds, patch->boxes[lane]);
    }
}

/// Takes the edges that cross the quad out of the patch, and counts them.
static int take_crossing(Patch *patch, const Wide quad[4]) {
    Box box = box_merge(box_between(quad[0], quad[1]), box_between(quad[2], quad[3]));
    int taken = 0;
    for (int lane = 0; lane < PATCH && boxes_overlap(box, patch->bounds); lane++) {
        int count = boxes_overlap(box, patch->boxes[lane]) ? patch->counts[lane] : 0;
        for (int index = count - 1; index >= 0; index--) {
            Edge *edge = &patch->edges[lane][index];
            if (boxes_overlap(box, box_between(edge->from, edge->to)) &&
                (scrim_triangle_pierce(edge->from, edge->to, quad[0], quad[1], quad[2]) >= 0 ||
                 scrim_triangle_pierce(edge->from, edge->to, quad[0], quad[2], quad[3]) >= 0)) {
                *edge = patch->edges[lane][--patch->counts[lane]];
                taken++;
            }
        }
    }
    return taken;
}

static int count_in_patch(Patch *patch, const ScrimCloth *sheet) {
    int count = 0;
    for (int strand = 0; strand < sheet->layout.strand_count; strand++) {
        for (int row = 1; row < sheet->strands[strand].count; row++) {
            if (has_quad(sheet, strand, row) && !is_open(sheet, strand, row)) {
                int next = scrim_cloth_neighbour(sheet, strand, row, 1);
                Wide quad[] = {position_of(sheet, strand, row - 1), position_of(sheet, strand, row),
                               position_of(sheet, next, row), position_of(sheet, next, row - 1)};
                count += take_crossing(patch, quad);
            }
        }
    }
    return count;
}

static int count_one_way(const ScrimCloth *cloth, const ScrimCloth *sheet) {
    Wide offset = widen(scrim_double3_relative(cloth->anchor.origin, sheet->anchor.origin));
    int count = 0;
    for (int strand = 0; sheet->layout.linked && strand < cloth->layout.strand_count;
         strand += PATCH) {
        for (int row = 1; row < cloth->layout.row_count; row += PATCH) {
            Patch patch;
            fill_patch(&patch, cloth, strand, row, offset);
            count += count_in_patch(&patch, sheet);
        }
    }
    return count;
}

int scrim_cloth_crossings(const ScrimCloth *cloth, const ScrimCloth *other) {
    return cloth == other ? 0 : count_one_way(cloth, other) + count_one_way(other, cloth);
}
