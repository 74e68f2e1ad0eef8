/// The grid of the head's skin. Its rows bend to follow the lids and lips.
#include "face.h"

/// Lines of the grid, spaced evenly up to `end`.
typedef struct Band {
    int count;
    float end;
} Band;

enum { COLUMNS = 49, ROWS = 109 };
enum { INNER_COLUMN = 12, CORNER_COLUMN = 14, OUTER_COLUMN = 28, SIDE_COLUMN = 35 };
/// Each of these is a lower edge. The next row is the upper, and joins it past the corners.
enum { MOUTH_ROW = 34, EYE_ROW = 76 };
enum { JAW_ROW = 18, BROW_ROW = 96 };

static float band_line(const Band *bands, float start, int line) {
    for (; line > bands->count; bands++) {
        line -= bands->count;
        start = bands->end;
    }
    return scrim_lerp(start, bands->end, (float)line / (float)bands->count);
}

static ScrimVec2 grid_place(const Face *face, int column, int row) {
    const Band columns[] = {{12, EYE_INNER}, {16, EYE_OUTER}, {3, 0.058f},
                            {4, 0.082f},     {7, 0.15f},      {6, CHART_BACK}};
    const Band rows[] = {{6, -0.130f},    {12, -0.084f},  {6, -0.069f},  {10, MOUTH_LINE},
                         {1, MOUTH_LINE}, {8, -0.051f},   {5, -0.043f},  {14, -0.027f},
                         {8, -0.011f},    {6, EYE_LINE},  {1, EYE_LINE}, {10, 0.011f},
                         {9, 0.042f},     {12, CHART_TOP}};
    float round = band_line(columns, 0, column), height = band_line(rows, CHART_BOTTOM, row);
    if (row < JAW_ROW) {
        float jaw = band_line(rows, CHART_BOTTOM, JAW_ROW);
        height = scrim_lerp(scrim_face_neck_seam(face, round), jaw,
                            (height - CHART_BOTTOM) / (jaw - CHART_BOTTOM));
    }
    float lid =
        row > EYE_ROW ? scrim_face_upper_lid(face, round) : scrim_face_lower_lid(face, round);
    return (ScrimVec2){round, height + (lid - EYE_LINE) * bell((height - EYE_LINE) / 0.036f) +
                                  (scrim_face_lip_line(face, round) - MOUTH_LINE) *
                                      bell((height - MOUTH_LINE) / 0.025f)};
}

/// The grid point that stands for this one. Away from the face, several share one.
static int stand_in(int column, int row) {
    bool is_shut = (row == MOUTH_ROW + 1 && column >= CORNER_COLUMN) ||
                   (row == EYE_ROW + 1 && (column <= INNER_COLUMN || column >= OUTER_COLUMN));
    row -= is_shut;
    if (column > SIDE_COLUMN && row > JAW_ROW && row < BROW_ROW) {
        row -= row % (row > 24 && row < 90 ? 6 : 3);
    } else if (row > 24 && row < (column > OUTER_COLUMN + 3    ? 90
                                  : column > CORNER_COLUMN + 4 ? 70
                                                               : 0)) {
        row -= row % 2;
    }
    if (column < OUTER_COLUMN + 2 && (row > BROW_ROW || row < 6)) {
        column -= column % 4;
    } else if (column < OUTER_COLUMN && (row > 89 || row < 20)) {
        column -= column % 2;
    }
    return row * COLUMNS + (row == ROWS - 1 ? 0 : column);
}

static ShellVertex skin_vertex(const Face *face, const Expression *expression, int column, int row,
                               const ShellVertex *resting) {
    ScrimVec2 place = grid_place(face, column, row);
    bool is_upper = row > (place.y > (EYE_LINE + MOUTH_LINE) / 2 ? EYE_ROW : MOUTH_ROW);
    ScrimVec3 point =
        scrim_face_move(face, expression, place, is_upper, resting ? &resting->position : NULL);
    point.x = column == 0 || column == COLUMNS - 1 ? 0 : point.x;
    return (ShellVertex){.position = point, .color = {1, 1, 1}, .uv = chart_uv(place)};
}

/// Turns the edge of a lid in toward the eyeball, or that of a lip into the mouth.
static void add_rim(Shell *shell, const int *indices, int row, int first, int last) {
    bool is_lid = row >= EYE_ROW, is_upper = row == EYE_ROW + 1 || row == MOUTH_ROW + 1;
    for (int side = 0; side < 2; side++) {
        for (int column = first; !shell->failed && column <= last; column++) {
            ShellVertex vertex = shell->vertices.items[indices[stand_in(column, row)]];
            ScrimVec3 inward = scrim_vec3_subtract(EYE_CENTRE, vertex.position);
            ScrimVec3 step = is_lid ? scrim_vec3_scale(inward, 0.2f)
                                    : scrim_vec3(0, is_upper ? 0.0005f : -0.0005f, -0.005f);
            if (side != is_upper) {
                vertex.position = scrim_vec3_add(vertex.position, step);
                vertex.color = scrim_vec3(0.75f, 0.45f, 0.45f);
            }
            scrim_shell_add_vertex(shell, vertex);
        }
    }
    scrim_shell_join_grid(shell, last - first + 1, 2, false);
}

/// The lowest rows take the body's normals and sink into its neck, so that no seam shows.
static void meet_neck(const Face *face, Shell *shell) {
    for (int index = 0; index < shell->vertices.count; index++) {
        ShellVertex *vertex = &shell->vertices.items[index];
        float height = HEAD_ORIGIN.y + vertex->position.y - NECK_SEAM;
        if (height < 0.008f) {
            ScrimVec3 point = vertex->position;
            vertex->normal = scrim_solid_settle(scrim_face_solid(face), &point, 0.0005f);
            float sink = height < -0.004f ? 0.001f : 0;
            vertex->position = scrim_vec3_add_scaled(vertex->position, vertex->normal, -sink);
            vertex->position.x = point.x < 1e-4f ? 0 : vertex->position.x;
        }
    }
}

/// Light that scatters in flesh keeps its shaded side from going grey. This paints that on,
/// with the shade under the jaw and the shadow of a man's beard.
static void tint(const Face *face, Shell *shell) {
    for (int index = 0; index < shell->vertices.count; index++) {
        ShellVertex *vertex = &shell->vertices.items[index];
        ScrimVec3 point = vertex->position;
        float under = ramp(0.05f, -0.8f, vertex->normal.y);
        float neck = ramp(0, 0.022f, HEAD_ORIGIN.y + point.y - NECK_SEAM - 0.003f) *
                     ramp(-0.062f, -0.088f, point.y + 0.4f * point.z) * ramp(-0.04f, 0, point.z);
        float beard = face->man *
                      ramp(-0.006f, 0.01f,
                           -0.04f - point.y - 0.012f * bell((point.x - 0.042f) / 0.03f) +
                               0.024f * ramp(0.05f, 0, point.z)) *
                      ramp(0, 0.025f, point.z) * ramp(-0.115f, -0.1f, point.y);
        ScrimVec3 color = scrim_vec3_lerp(scrim_vec3(1, 1, 1), scrim_vec3(1, 0.84f, 0.79f), under);
        color = scrim_vec3_lerp(color, scrim_vec3(0.84f, 0.7f, 0.66f), neck);
        color = scrim_vec3_lerp(color, scrim_vec3_multiply(color, scrim_vec3(0.82f, 0.84f, 0.89f)),
                                beard);
        vertex->color = scrim_vec3_multiply(vertex->color, color);
    }
}

Shell scrim_face_skin(const Face *face, const Expression *expression, const Shell *resting) {
    int *indices = scrim_allocate(COLUMNS * ROWS, sizeof(int));
    Shell shell = {.failed = !indices};
    for (int point = 0; indices && point < COLUMNS * ROWS; point++) {
        int column = point % COLUMNS, row = point / COLUMNS;
        if (stand_in(column, row) == point) {
            // The neck's rows are sunk after they are made, so they cannot be copied.
            const ShellVertex *still =
                resting && row > 1 ? &resting->vertices.items[shell.vertices.count] : NULL;
            indices[point] =
                scrim_shell_add_vertex(&shell, skin_vertex(face, expression, column, row, still));
        }
    }
    for (int row = 0; indices && row + 1 < ROWS; row++) {
        for (int column = 0; column + 1 < COLUMNS; column++) {
            bool is_open = (row == MOUTH_ROW && column < CORNER_COLUMN) ||
                           (row == EYE_ROW && column >= INNER_COLUMN && column < OUTER_COLUMN);
            if (!is_open) {
                scrim_shell_add_quad(
                    &shell, indices[stand_in(column, row)], indices[stand_in(column + 1, row)],
                    indices[stand_in(column + 1, row + 1)], indices[stand_in(column, row + 1)]);
            }
        }
    }
    for (int upper = 0; indices && upper < 2; upper++) {
        add_rim(&shell, indices, MOUTH_ROW + upper, 0, CORNER_COLUMN);
        add_rim(&shell, indices, EYE_ROW + upper, INNER_COLUMN, OUTER_COLUMN);
    }
    scrim_shell_smooth(&shell);
    meet_neck(face, &shell);
    tint(face, &shell);
    scrim_free(indices);
    return shell;
}
