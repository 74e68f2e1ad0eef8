/// The surface over linked strands.
#include "cloth_mesh.h"

/// Past the side of a sheet lies its edge strand; a ring goes round.
static const Strand *strand_at(const Sheet *sheet, int index) {
    int count = sheet->count;
    return &sheet->strands[sheet->is_ring ? (index + count) % count
                                          : (int)scrim_clamp((float)index, 0, (float)count - 1)];
}

static ScrimVec3 position_at(const Sheet *sheet, float across, float along) {
    int count = sheet->count;
    int left = (int)floorf(across);
    left = sheet->is_ring ? left : (int)scrim_clamp((float)left, 0, (float)count - 2);
    ScrimVec3 near[4];
    for (int i = 0; i < 4; i++) {
        near[i] = scrim_strand_curve(strand_at(sheet, left + i - 1), along);
    }
    if (!sheet->is_ring && left == 0) {
        near[0] = scrim_vec3_lerp(near[2], near[1], 2);
    }
    if (!sheet->is_ring && left == count - 2) {
        near[3] = scrim_vec3_lerp(near[1], near[2], 2);
    }
    return scrim_curve_between(near, across - (float)left);
}

static float ramp_squared(float value) {
    return value > 0 ? value * value : 0;
}

/// The Zwart-Powell box spline, at (x, y) from its centre. Its copies on a grid add up to 1 and
/// have no creases, and at most seven overlap. A quadratic B-spline would need nine joints.
static float box_spline(float x, float y) {
    float far = scrim_max(fabsf(x), fabsf(y));
    float near = scrim_min(fabsf(x), fabsf(y));
    if (far <= 0.5f) {
        return (1 - far * far - near * near) / 2;
    }
    if (far - near >= 1) {
        return ramp_squared(1.5f - far) / 2;
    }
    return (ramp_squared(2 - far - near) - ramp_squared(1 - far - near)) / 4 -
           ramp_squared(0.5f - near) / 2;
}

static ScrimInfluences influences_at(const Sheet *sheet, float across, float along) {
    ScrimInfluences influences = {0};
    int column = (int)(across + 0.5f);
    int row = (int)(along + 0.5f);
    for (int strand = column - 1; strand <= column + 1; strand++) {
        for (int index = row - 1; index <= row + 1; index++) {
            float weight = box_spline(across - (float)strand, along - (float)index);
            scrim_strand_weigh(strand_at(sheet, strand), index, along, weight, &influences);
        }
    }
    return influences;
}

SheetSpot scrim_sheet_spot(const Sheet *sheet, float across, float along) {
    // Just below the pins, which may all be in one place, as at the top of a cone.
    const float step = 0.05f;
    float level = scrim_max(along, step);
    ScrimVec3 right = scrim_vec3_subtract(position_at(sheet, across + step, level),
                                          position_at(sheet, across - step, level));
    ScrimVec3 down = scrim_vec3_subtract(position_at(sheet, across, level + step),
                                         position_at(sheet, across, level - step));
    SheetSpot spot = {.down = scrim_vec3_normalize(down, scrim_vec3(0, -1, 0)),
                      .spacing = scrim_vec3_length(right) / (2 * step),
                      .segment = scrim_vec3_length(down) / (2 * step)};
    right = scrim_vec3_normalize(right, scrim_vec3_perpendicular(spot.down));
    ScrimVec3 normal =
        scrim_vec3_normalize(scrim_vec3_cross(spot.down, right), scrim_vec3_perpendicular(right));
    spot.vertex = (ClothVertex){.position = position_at(sheet, across, along),
                                .normal = normal,
                                .tangent = {right.x, right.y, right.z, 1},
                                .influences = influences_at(sheet, across, along)};
    return spot;
}

/// Between strands of unequal length, the hem runs straight from tip to tip. V is the share of the
/// way down, by length.
static void fill_column(const Sheet *sheet, int detail, int column, int rows,
                        ClothVertex *vertices) {
    int left = column / detail;
    float across = (float)column / (float)detail;
    float hem = scrim_lerp((float)strand_at(sheet, left)->count,
                           (float)strand_at(sheet, left + 1)->count, across - (float)left) -
                1;
    float length = 0;
    for (int row = 0; row < rows; row++) {
        vertices[row] =
            scrim_sheet_spot(sheet, across, hem * (float)row / (float)(rows - 1)).vertex;
        length += row ? scrim_vec3_distance(vertices[row].position, vertices[row - 1].position) : 0;
        vertices[row].uv.y = length;
    }
    for (int row = 0; row < rows && length > 0; row++) {
        vertices[row].uv.y /= length;
    }
}

/// Whether the normals point against the shape's own, or else into its ring.
static bool faces_inward(const ClothMesher *mesher, bool is_ring) {
    const ClothVertex *vertices = mesher->vertices.items;
    int count = mesher->vertices.count;
    bool by_axis = is_ring && scrim_vec3_length(mesher->shape->normal) == 0;
    ScrimVec3 centre = {0};
    for (int i = 0; i < count; i++) {
        centre = scrim_vec3_add_scaled(centre, vertices[i].position, 1 / (float)count);
    }
    float agreement = 0;
    for (int i = 0; i < count; i++) {
        ScrimVec3 outward =
            by_axis ? scrim_vec3_subtract(vertices[i].position, centre) : mesher->shape->normal;
        agreement += scrim_vec3_dot(outward, vertices[i].normal);
    }
    return agreement < 0;
}

bool scrim_mesher_add_sheet(ClothMesher *mesher) {
    int count = mesher->shape->strand_count, longest = 0;
    Sheet sheet = {mesher->strands, count, mesher->shape->links == SCRIM_LINKS_RING && count > 2};
    for (int i = 0; i < count; i++) {
        longest = mesher->strands[i].count > longest ? mesher->strands[i].count : longest;
    }
    // A ring's first column is also its last, with another U.
    int columns = (count - !sheet.is_ring) * mesher->detail + 1;
    int rows = (longest - 1) * mesher->detail + 1;
    if (!SCRIM_RESERVE(mesher->vertices, columns * rows)) {
        return false;
    }
    ClothVertex *vertices = mesher->vertices.items;
    mesher->vertices.count = columns * rows;
    for (int column = 0; column < columns; column++) {
        bool seam = sheet.is_ring && column == columns - 1;
        fill_column(&sheet, mesher->detail, seam ? 0 : column, rows, vertices + column * rows);
    }
    bool flipped = faces_inward(mesher, sheet.is_ring);
    for (int i = 0; i < columns * rows; i++) {
        int column = i / rows;
        vertices[i].uv.x = (float)column / (float)(columns - 1);
        vertices[i].normal = scrim_vec3_scale(vertices[i].normal, flipped ? -1 : 1);
        vertices[i].tangent.w = flipped ? -1 : 1;
    }
    return scrim_mesher_join_grid(mesher, columns, rows, flipped);
}
