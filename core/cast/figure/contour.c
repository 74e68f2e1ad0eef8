/// Meshes a solid by dual contouring on an octree (Ju and others, 2002): a vertex in each cell that
/// the surface crosses, and a quad around each edge that it crosses. Cells of different sizes join
/// with no cracks, and only those near the surface are visited.
#include "shell.h"

/// Places are whole numbers of the finest cell. The root is centred on the origin.
enum { LARGEST_CELL = 8, ROOT_SIZE = 4096, RELAXATIONS = 2 };

typedef struct Cell {
    int low[3], size;
    int first_child; ///< Or 0 for a leaf.
    int vertex;      ///< Or -1.
    bool is_near;    ///< A leaf that the surface may cross.
} Cell;

typedef struct Quad {
    int corners[4];
} Quad;

/// Of the points that a vertex is moved to the mean of.
typedef struct Sum {
    ScrimVec3 points;
    float count;
} Sum;

/// Eight cells share each corner, and are visited close together.
typedef struct Sample {
    ScrimVec3 point;
    float distance; ///< 0 until it is taken.
} Sample;

typedef struct Octree {
    const Contour *contour;
    Sample samples[8][8][8]; ///< The latest at each place, counted in cells, modulo 8.
    SCRIM_ARRAY(Cell) cells;
    SCRIM_ARRAY(Quad) quads;
    SCRIM_ARRAY(Sum) sums; ///< One for each vertex.
} Octree;

static ScrimVec3 corner_of(const Octree *tree, const Cell *cell, int corner) {
    ScrimVec3 place = {(float)(cell->low[0] + (corner & 1) * cell->size),
                       (float)(cell->low[1] + (corner >> 1 & 1) * cell->size),
                       (float)(cell->low[2] + (corner >> 2) * cell->size)};
    return scrim_vec3_scale(place, tree->contour->cell / LARGEST_CELL);
}

static bool overlap(ScrimBounds a, ScrimBounds b) {
    return a.low.x < b.high.x && a.low.y < b.high.y && a.low.z < b.high.z && b.low.x < a.high.x &&
           b.low.y < a.high.y && b.low.z < a.high.z;
}

static bool grow(Octree *tree, int index) {
    const Contour *contour = tree->contour;
    Cell cell = tree->cells.items[index];
    ScrimBounds box = {corner_of(tree, &cell, 0), corner_of(tree, &cell, 7)};
    ScrimVec3 centre = scrim_bounds_centre(box);
    // The corners are 0.87 sides from the centre. The rest allows for the error in a distance.
    float reach = 1.4f * (box.high.x - box.low.x);
    if (!overlap(box, contour->bounds) ||
        fabsf(contour->solid.distance(contour->solid.context, centre)) > reach) {
        return true;
    }
    if (cell.size <= LARGEST_CELL >> contour->detail(contour->solid.context, centre)) {
        tree->cells.items[index].is_near = true;
        return true;
    }
    tree->cells.items[index].first_child = tree->cells.count;
    for (int child = 0; child < 8; child++) {
        Cell part = {.size = cell.size / 2, .vertex = -1};
        for (int axis = 0; axis < 3; axis++) {
            part.low[axis] = cell.low[axis] + (child >> axis & 1) * part.size;
        }
        if (!SCRIM_PUSH(tree->cells, part)) {
            return false;
        }
    }
    return true;
}

static Cell *leaf_at(const Octree *tree, const int place[3]) {
    Cell *cell = tree->cells.items;
    while (cell->first_child) {
        int child = 0;
        for (int axis = 0; axis < 3; axis++) {
            child |= (place[axis] >= cell->low[axis] + cell->size / 2) << axis;
        }
        cell = &tree->cells.items[cell->first_child + child];
    }
    return cell;
}

/// Finds the leaves round the edge that runs along `axis` from a corner. It is true for only one
/// of them, the first of the smallest, so that each quad is made once.
static bool owns_edge(const Octree *tree, const Cell *cell, int corner, int axis, Cell *around[4]) {
    const Cell *owner = NULL;
    for (int turn = 0; turn < 4; turn++) {
        int place[3];
        for (int each = 0; each < 3; each++) {
            place[each] = cell->low[each] + (corner >> each & 1) * cell->size;
        }
        place[(axis + 1) % 3] -= turn == 0 || turn == 3;
        place[(axis + 2) % 3] -= turn < 2;
        around[turn] = leaf_at(tree, place);
        if (!around[turn]->is_near) {
            return false;
        }
        owner = !owner || around[turn]->size < owner->size ? around[turn] : owner;
    }
    return owner == cell;
}

static void add_to(Sum *sum, ScrimVec3 point) {
    *sum = (Sum){scrim_vec3_add(sum->points, point), sum->count + 1};
}

static bool add_quad(Octree *tree, Cell *around[4], ScrimVec3 crossing, bool is_reversed) {
    Quad quad;
    for (int turn = 0; turn < 4; turn++) {
        if (around[turn]->vertex < 0) {
            around[turn]->vertex = tree->sums.count;
            if (!SCRIM_PUSH(tree->sums, (Sum){{0, 0, 0}, 0})) {
                return false;
            }
        }
        add_to(&tree->sums.items[around[turn]->vertex], crossing);
        quad.corners[is_reversed ? 3 - turn : turn] = around[turn]->vertex;
    }
    return SCRIM_PUSH(tree->quads, quad);
}

static float sample_corner(Octree *tree, const Cell *cell, int corner) {
    int slots[3];
    for (int axis = 0; axis < 3; axis++) {
        slots[axis] = ((cell->low[axis] + ROOT_SIZE) / cell->size + (corner >> axis & 1)) % 8;
    }
    Sample *sample = &tree->samples[slots[0]][slots[1]][slots[2]];
    ScrimVec3 point = corner_of(tree, cell, corner);
    if (sample->distance == 0 || point.x != sample->point.x || point.y != sample->point.y ||
        point.z != sample->point.z) {
        Solid solid = tree->contour->solid;
        *sample = (Sample){point, solid.distance(solid.context, point)};
    }
    return sample->distance;
}

static bool cross_edges(Octree *tree, const Cell *cell) {
    float distances[8];
    for (int corner = 0; corner < 8; corner++) {
        distances[corner] = sample_corner(tree, cell, corner);
    }
    for (int edge = 0; edge < 8 * 3; edge++) {
        int from = edge / 3, axis = edge % 3, to = from | 1 << axis;
        Cell *around[4];
        if ((distances[from] < 0) == (distances[to] < 0) ||
            !owns_edge(tree, cell, from, axis, around)) {
            continue;
        }
        ScrimVec3 crossing = scrim_vec3_lerp(corner_of(tree, cell, from), corner_of(tree, cell, to),
                                             distances[from] / (distances[from] - distances[to]));
        if (!add_quad(tree, around, crossing, distances[to] < 0)) {
            return false;
        }
    }
    return true;
}

/// Puts each vertex on the surface, near the mean of its sum, and then sums its neighbours. Doing
/// so again evens out the triangles.
static void relax(Octree *tree, Shell *shell) {
    ShellVertex *vertices = shell->vertices.items;
    for (int index = 0; index < shell->vertices.count; index++) {
        Sum *sum = &tree->sums.items[index];
        vertices[index].position = scrim_vec3_scale(sum->points, 1 / sum->count);
        vertices[index].normal = scrim_solid_settle(tree->contour->solid, &vertices[index].position,
                                                    tree->contour->cell / 32);
        *sum = (Sum){scrim_vec3_scale(vertices[index].position, 4), 4};
    }
    for (int quad = 0; quad < tree->quads.count; quad++) {
        const int *corners = tree->quads.items[quad].corners;
        for (int turn = 0; turn < 4; turn++) {
            add_to(&tree->sums.items[corners[turn]], vertices[corners[(turn + 1) % 4]].position);
        }
    }
}

/// Grows with how far an edge strays from the surface.
static float sag(const ShellVertex *a, const ShellVertex *b) {
    ScrimVec3 edge = scrim_vec3_subtract(a->position, b->position);
    return fabsf(scrim_vec3_dot(edge, scrim_vec3_subtract(a->normal, b->normal))) +
           scrim_vec3_dot(edge, edge);
}

Shell scrim_shell_contour(const Contour *contour) {
    const int low = -ROOT_SIZE / 2;
    Octree tree = {.contour = contour};
    bool has_room = SCRIM_PUSH(tree.cells, (Cell){.low = {low, low, low}, .size = ROOT_SIZE});
    for (int cell = 0; has_room && cell < tree.cells.count; cell++) {
        has_room = grow(&tree, cell);
    }
    for (int cell = 0; has_room && cell < tree.cells.count; cell++) {
        has_room = !tree.cells.items[cell].is_near || cross_edges(&tree, &tree.cells.items[cell]);
    }
    Shell shell = {.failed = !has_room};
    for (int vertex = 0; vertex < tree.sums.count; vertex++) {
        scrim_shell_add_vertex(&shell, (ShellVertex){.color = {1, 1, 1}});
    }
    for (int round = 0; !shell.failed && round <= RELAXATIONS; round++) {
        relax(&tree, &shell);
    }
    for (int quad = 0; !shell.failed && quad < tree.quads.count; quad++) {
        const int *at = tree.quads.items[quad].corners;
        const ShellVertex *vertices = shell.vertices.items;
        int turn =
            sag(&vertices[at[1]], &vertices[at[3]]) < sag(&vertices[at[0]], &vertices[at[2]]);
        scrim_shell_add_quad(&shell, at[turn], at[turn + 1], at[turn + 2], at[(turn + 3) % 4]);
    }
    scrim_free(tree.cells.items);
    scrim_free(tree.quads.items);
    scrim_free(tree.sums.items);
    return shell;
}
