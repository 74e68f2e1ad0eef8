#include "finish.h"

#include "cloth_mesh.h"
#include "tuck.h"

enum { ROWS_PER_SEGMENT = 2, TASSELS_PER_STRAND = 3, TASSEL_SIDES = 5 };

/// The strands between two slits.
typedef struct Panel {
    Sheet sheet;
    const Finish *finish;
    float width, last;                         ///< The greatest `across` and `along`.
    float arcs[SCRIM_CLOTH_MAX_STRAND_POINTS]; ///< To each point of a strand, from 0 to 1.
} Panel;

static Panel panel_of(Sheet sheet, const Finish *finish) {
    const Strand *middle = &sheet.strands[sheet.count / 2];
    Panel panel = {.sheet = sheet,
                   .finish = finish,
                   .width = (float)(sheet.count - !sheet.is_ring),
                   .last = (float)(middle->count - 1)};
    for (int i = 1; i < middle->count; i++) {
        panel.arcs[i] =
            panel.arcs[i - 1] + scrim_vec3_distance(middle->points[i], middle->points[i - 1]);
    }
    for (int i = 1; i < middle->count; i++) {
        panel.arcs[i] /= panel.arcs[middle->count - 1];
    }
    return panel;
}

static ScrimVec3 right_of(const ClothVertex *vertex) {
    return scrim_vec3(vertex->tangent.x, vertex->tangent.y, vertex->tangent.z);
}

/// The sheet with its relief.
static SheetSpot spot_at(const Panel *panel, float across, float along) {
    const float step = 0.02f;
    int segment = (int)scrim_clamp(along, 0, panel->last - 1);
    float down = scrim_lerp(panel->arcs[segment], panel->arcs[segment + 1], along - (float)segment);
    float down_step = step * (panel->arcs[segment + 1] - panel->arcs[segment]);
    // A ring's last column is its first again, to the bit.
    float place = panel->sheet.is_ring && across >= panel->width ? 0 : across;
    Relief (*relief)(float, float) = panel->finish->relief;
    Relief own = relief(place, down);
    SheetSpot spot = scrim_sheet_spot(&panel->sheet, place, along);
    float slope_across = (relief(place + step, down).height - own.height) / step;
    float slope_down = (relief(place, down + down_step).height - own.height) / step * spot.spacing /
                       scrim_max(spot.segment, 1e-30f);
    ClothVertex *vertex = &spot.vertex;
    ScrimVec3 normal = vertex->normal, right = right_of(vertex);
    ScrimVec3 tilt =
        scrim_vec3_add_scaled(scrim_vec3_scale(right, slope_across), spot.down, slope_down);
    vertex->position = scrim_vec3_add_scaled(vertex->position, normal, own.height * spot.spacing);
    vertex->normal = scrim_vec3_normalize(scrim_vec3_subtract(normal, tilt), normal);
    right = scrim_vec3_normalize(scrim_vec3_add_scaled(right, normal, slope_across), right);
    vertex->tangent = (ScrimVec4){right.x, right.y, right.z, 1};
    vertex->uv = (ScrimVec2){scrim_clamp(across / panel->width, 0, 1), scrim_clamp(down, 0, 1)};
    vertex->shadow = own.shadow;
    return spot;
}

/// The `along` that is this far above the edge of the hem.
static float above_hem(const Panel *panel, float across, float distance) {
    const Strand *strand = &panel->sheet.strands[panel->sheet.count / 2];
    float notch = 1 - fabsf((float)scrim_sin(SCRIM_PI * across));
    float segment =
        scrim_vec3_distance(strand->points[strand->count - 1], strand->points[strand->count - 2]);
    float above = (distance + notch * panel->finish->scallop) / scrim_max(segment, 1e-30f);
    return scrim_max(panel->last - above, 0);
}

static int count_columns(const Panel *panel) {
    return (int)panel->width * panel->finish->detail + 1;
}

static int count_rows(const Panel *panel) {
    return (int)(panel->last * (1 - panel->finish->hidden)) * ROWS_PER_SEGMENT + 1;
}

/// Rows close up toward the hem, where the tapes must lie true on them.
static float row_share(const Panel *panel, int row) {
    float share = (float)row / (float)(count_rows(panel) - 1);
    return scrim_lerp(panel->finish->hidden, 1, share * (1.15f - 0.15f * share * share * share));
}

static bool add_cloth(ClothMesher *mesher, const Panel *panel) {
    int columns = count_columns(panel), rows = count_rows(panel);
    for (int column = 0; column < columns; column++) {
        float across = (float)column / (float)panel->finish->detail;
        float hem = above_hem(panel, across, 0);
        for (int row = 0; row < rows; row++) {
            float along = hem * row_share(panel, row);
            if (!SCRIM_PUSH(mesher->vertices, spot_at(panel, across, along).vertex)) {
                return false;
            }
        }
    }
    return scrim_mesher_join_grid(mesher, columns, rows, false);
}

/// One point of the loop that is a tape's cross-section.
typedef struct Turn {
    float share, inset; ///< Of the way from its inner edge to its outer; and more, in thicknesses.
    float height;       ///< In thicknesses.
    float toward_edge, facing; ///< Its normal.
} Turn;

static const Turn LOOP[] = {
    {0, 0, 0, -1, 0.3f},    {0, 1, 1, -0.3f, 1},      {0.33f, 0, 1.1f, 0, 1},
    {0.67f, 0, 1.1f, 0, 1}, {1, 0, 1, 0.3f, 1},       {1, 1, 0, 1, 0},
    {1, 0, -1, 0.3f, -1},   {0.67f, 0, -1.1f, 0, -1}, {0.33f, 0, -1.1f, 0, -1},
    {0, 1, -1, -0.3f, -1},  {0, 0, 0, -1, -0.3f},
};

static float distance_from_edge(Tape tape, const Turn *turn, float thickness) {
    return scrim_lerp(tape.to, tape.from, turn->share) - turn->inset * thickness;
}

static bool add_turn(ClothMesher *mesher, ClothVertex vertex, ScrimVec3 toward_edge,
                     const Turn *turn, float thickness) {
    vertex.position =
        scrim_vec3_add_scaled(vertex.position, vertex.normal, turn->height * thickness);
    ScrimVec3 normal = scrim_vec3_scale(vertex.normal, turn->facing);
    vertex.normal = scrim_vec3_normalize(
        scrim_vec3_add_scaled(normal, toward_edge, turn->toward_edge), vertex.normal);
    return SCRIM_PUSH(mesher->vertices, vertex);
}

static bool add_hem_tape(ClothMesher *mesher, const Panel *panel, Tape tape) {
    float thickness = panel->finish->thickness;
    int columns = count_columns(panel);
    for (int i = 0; i < columns * SCRIM_COUNT(LOOP); i++) {
        const Turn *turn = &LOOP[i % SCRIM_COUNT(LOOP)];
        int column = i / SCRIM_COUNT(LOOP);
        float across = (float)column / (float)panel->finish->detail;
        float along = above_hem(panel, across, distance_from_edge(tape, turn, thickness));
        SheetSpot spot = spot_at(panel, across, along);
        if (!add_turn(mesher, spot.vertex, spot.down, turn, thickness)) {
            return false;
        }
    }
    return scrim_mesher_join_grid(mesher, columns, SCRIM_COUNT(LOOP), false);
}

/// `side` is -1 for the first strand's edge, and 1 for the last one's.
static bool add_binding(ClothMesher *mesher, const Panel *panel, float side) {
    // It is the thicker, so that it covers the ends of the tapes that it crosses.
    float thickness = 1.3f * panel->finish->thickness, edge = side > 0 ? panel->width : 0;
    Tape tape = {0, panel->finish->binding};
    int rows = count_rows(panel);
    for (int row = 0; row < rows; row++) {
        float along = above_hem(panel, edge, -thickness) * row_share(panel, row);
        float spacing = scrim_max(spot_at(panel, edge, along).spacing, tape.to / 2);
        for (int i = 0; i < SCRIM_COUNT(LOOP); i++) {
            float inset = distance_from_edge(tape, &LOOP[i], thickness) / spacing;
            ClothVertex vertex = spot_at(panel, edge - side * inset, along).vertex;
            if (!add_turn(mesher, vertex, scrim_vec3_scale(right_of(&vertex), side), &LOOP[i],
                          thickness)) {
                return false;
            }
        }
    }
    return scrim_mesher_join_grid(mesher, rows, SCRIM_COUNT(LOOP), side > 0);
}

/// A knot under the hem, and a bundle of threads that splays a little.
static bool add_tassel(ClothMesher *mesher, const Panel *panel, float across, uint64_t *seed) {
    static const ScrimVec2 PROFILE[] = {{-0.05f, 0.5f}, {0.07f, 0.95f}, {0.2f, 0.45f},
                                        {0.55f, 0.8f},  {0.92f, 0.75f}, {1, 0}};
    SheetSpot spot = spot_at(panel, across, panel->last);
    ScrimVec3 right = right_of(&spot.vertex), front = spot.vertex.normal;
    float radius = 0.42f * spot.spacing / TASSELS_PER_STRAND;
    float length = panel->finish->fringe * (0.85f + 0.3f * (float)scrim_random_next(seed));
    ScrimVec3 way =
        scrim_vec3_add_scaled(spot.down, right, 0.2f * (float)scrim_random_next(seed) - 0.1f);
    way = scrim_vec3_add_scaled(way, front, 0.3f * (float)scrim_random_next(seed) - 0.15f);
    for (int i = 0; i < (TASSEL_SIDES + 1) * SCRIM_COUNT(PROFILE); i++) {
        int side = i / SCRIM_COUNT(PROFILE);
        double turn = 2 * SCRIM_PI * side / TASSEL_SIDES;
        ScrimVec2 step = PROFILE[i % SCRIM_COUNT(PROFILE)];
        ClothVertex vertex = spot.vertex;
        vertex.normal = scrim_vec3_add_scaled(scrim_vec3_scale(front, (float)scrim_cos(turn)),
                                              right, (float)scrim_sin(turn));
        vertex.normal = scrim_vec3_normalize(vertex.normal, front);
        vertex.position =
            scrim_vec3_add_scaled(scrim_vec3_add_scaled(vertex.position, way, step.x * length),
                                  vertex.normal, step.y * radius);
        if (!SCRIM_PUSH(mesher->vertices, vertex)) {
            return false;
        }
    }
    return scrim_mesher_join_grid(mesher, TASSEL_SIDES + 1, SCRIM_COUNT(PROFILE), false);
}

static bool add_panel(ClothMesher *cloth, ClothMesher *border, const Panel *panel) {
    const Finish *finish = panel->finish;
    bool has_room = add_cloth(cloth, panel);
    for (int i = 0; has_room && i < SCRIM_COUNT(finish->tapes) && finish->tapes[i].to > 0; i++) {
        has_room = add_hem_tape(border, panel, finish->tapes[i]);
    }
    if (finish->binding > 0) {
        // A fringed edge is a selvedge, in the cloth's own colour.
        ClothMesher *sides = finish->fringe > 0 ? cloth : border;
        has_room = has_room && add_binding(sides, panel, -1) && add_binding(sides, panel, 1);
    }
    uint64_t seed = (uint64_t)panel->sheet.strands[0].first_joint + 1;
    for (int i = 0; has_room && finish->fringe > 0 && i < (int)panel->width * TASSELS_PER_STRAND;
         i++) {
        has_room = add_tassel(cloth, panel, ((float)i + 0.5f) / TASSELS_PER_STRAND, &seed);
    }
    return has_room;
}

bool scrim_garment_finish(ScrimGarment *garment, const Finish *finish, ScrimArena *arena,
                          ScrimError *error) {
    const ScrimClothShape *shape = &garment->shape;
    Strand *strands = scrim_allocate(shape->strand_count, sizeof *strands);
    ClothMesher cloth = {0}, border = {0};
    bool has_room = strands != NULL;
    int joint = 0;
    for (int i = 0, first = 0; has_room && i < shape->strand_count; i++) {
        strands[i] = (Strand){shape->points + joint, shape->point_counts[i], joint};
        joint += shape->point_counts[i];
        if (i + 1 == shape->strand_count || (shape->slits && shape->slits[i])) {
            Sheet sheet = {strands + first, i + 1 - first, shape->links == SCRIM_LINKS_RING};
            Panel panel = panel_of(sheet, finish);
            has_room = add_panel(&cloth, &border, &panel);
            first = i + 1;
        }
    }
    garment->mesh = has_room ? scrim_mesher_keep(&cloth, arena) : NULL;
    garment->border = garment->mesh ? scrim_mesher_keep(&border, arena) : NULL;
    garment->layer = garment->border ? scrim_tuck_prepare(garment->mesh, joint, arena) : NULL;
    void *const blocks[] = {strands, cloth.vertices.items, cloth.indices.items,
                            border.vertices.items, border.indices.items};
    for (int i = 0; i < SCRIM_COUNT(blocks); i++) {
        scrim_free(blocks[i]);
    }
    return garment->layer || SCRIM_FAIL_MEMORY(error);
}
