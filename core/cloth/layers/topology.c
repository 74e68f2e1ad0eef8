// A layer's memory, and the triangles that its strands and links make.
#include "layers/layer.h"

static int node_beside(const ScrimCloth *cloth, int strand, int row, int side) {
    return cloth->strands[scrim_cloth_neighbour(cloth, strand, row, side)].first + row;
}

/// Notes for each node the first triangle of the quad that ends at it, in `quad_at`.
static void number_quads(const ScrimCloth *cloth, Layer *layer, bool tears, int *quad_at) {
    layer->triangle_count = 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        int count = cloth->strands[strand].count;
        for (int row = 0, node = cloth->strands[strand].first; row < count; row++, node++) {
            bool has_above = row > 0 && !(tears && is_torn(cloth, strand, row));
            bool has_below = row + 1 < count && !(tears && is_torn(cloth, strand, row + 1));
            layer->around[node] = (Around){.above = node - has_above,
                                           .below = node + has_below,
                                           .previous = node_beside(cloth, strand, row, -1),
                                           .next = node_beside(cloth, strand, row, 1)};
            bool is_whole = has_quad(cloth, strand, row) && !(tears && is_open(cloth, strand, row));
            quad_at[node] = is_whole ? layer->triangle_count : NONE;
            layer->triangle_count += quad_at[node] == NONE ? 0 : 2;
        }
    }
}

static int triangle_at(const int *quad_at, int node, int neighbour, int half) {
    return neighbour == node || quad_at[neighbour] == NONE ? NONE : quad_at[neighbour] + half;
}

static void make_triangles(const ScrimCloth *cloth, Layer *layer, const int *quad_at) {
    for (int node = 0; node < cloth->point_count; node++) {
        int first = quad_at[node];
        Around around = layer->around[node];
        if (first != NONE) {
            layer->triangles[first] =
                (Triangle){{around.above, node, around.next},
                           {triangle_at(quad_at, node, around.below, 1), first + 1,
                            triangle_at(quad_at, node, around.previous, 1)}};
            layer->triangles[first + 1] =
                (Triangle){{around.above, around.next, around.next - 1},
                           {triangle_at(quad_at, node, around.next, 0),
                            triangle_at(quad_at, node, around.above, 0), first}};
        }
    }
}

static void triangulate(const ScrimCloth *cloth, Layer *layer, bool tears) {
    number_quads(cloth, layer, tears, layer->pair_of);
    make_triangles(cloth, layer, layer->pair_of);
}

Layer *scrim_layer_create(const ScrimCloth *cloth) {
    Layer *layer = scrim_allocate(1, sizeof *layer);
    if (!layer) {
        return NULL;
    }
    int count = cloth->point_count, most_quads = cloth->layout.linked ? count : 0;
    layer->nodes = scrim_allocate(count, sizeof(Node));
    layer->around = scrim_allocate(count, sizeof(Around));
    layer->pair_of = scrim_allocate(count, sizeof(int));
    layer->loads = scrim_allocate(count, sizeof(Load));
    layer->triangles = scrim_allocate(most_quads, 2 * sizeof(Triangle));
    if (!layer->nodes || !layer->around || !layer->pair_of || !layer->loads || !layer->triangles ||
        !scrim_grid_create(&layer->grid, most_quads)) {
        scrim_layers_destroy(layer);
        return NULL;
    }
    // Its facing must not depend on whether it was torn before it first met a layer.
    triangulate(cloth, layer, false);
    scrim_layer_find_facing(cloth, layer);
    triangulate(cloth, layer, true);
    return layer;
}

void scrim_layers_follow_tears(ScrimCloth *cloth) {
    if (cloth->layer) {
        triangulate(cloth, cloth->layer, true);
    }
}

bool scrim_layer_reserve(ScrimCloth *cloth, int meeting_count) {
    // One for each point, for the segment that ends there, and for its link.
    int most_pairs = cloth->point_count * (cloth->layout.linked ? 3 : 2);
    while (cloth->layer->meetings.count < meeting_count) {
        Meeting meeting = {.pairs = scrim_allocate(most_pairs, sizeof(Pair)),
                           .pushes = scrim_allocate(most_pairs, sizeof(Push))};
        if (!meeting.pairs || !meeting.pushes || !SCRIM_PUSH(cloth->layer->meetings, meeting)) {
            scrim_free(meeting.pairs);
            scrim_free(meeting.pushes);
            return false;
        }
    }
    int64_t track_count = (int64_t)meeting_count * cloth->point_count;
    return track_count <= INT32_MAX && SCRIM_RESERVE(cloth->tracks, (int)track_count);
}

void scrim_layers_destroy(Layer *layer) {
    if (!layer) {
        return;
    }
    for (int index = 0; index < layer->meetings.count; index++) {
        scrim_free(layer->meetings.items[index].pairs);
        scrim_free(layer->meetings.items[index].pushes);
    }
    void *blocks[] = {layer->nodes,
                      layer->around,
                      layer->triangles,
                      layer->grid.boxes,
                      layer->grid.middles,
                      layer->grid.firsts,
                      layer->grid.entries,
                      layer->pair_of,
                      layer->loads,
                      layer->meetings.items,
                      layer};
    for (int index = 0; index < SCRIM_COUNT(blocks); index++) {
        scrim_free(blocks[index]);
    }
}
