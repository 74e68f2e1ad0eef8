// Which segments are torn, and what follows from that: the pieces, and how far they have strayed.
#include "layers/layers.h"

#include <string.h>

/// Metres, at a scale of 1, by which a loose point may leave its way in a tick.
static const float STRAY = 0.1f;
/// Metres a second, at a scale of 1, that a tear gives what is past it.
static const float RIPPLE_SPEED = 0.002f;

static int find_piece(int *pieces, int point) {
    while (pieces[point] != point) {
        point = pieces[point] = pieces[pieces[point]];
    }
    return point;
}

/// A piece is known by its first point, and all that a pin holds by point 0.
static void join(int *pieces, int first, int second) {
    int a = find_piece(pieces, first), b = find_piece(pieces, second);
    pieces[a > b ? a : b] = a > b ? b : a;
}

static void find_pieces(ScrimCloth *cloth) {
    int *pieces = cloth->pieces;
    for (int point = 0; point < cloth->point_count; point++) {
        pieces[point] = point;
    }
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        const Strand *record = &cloth->strands[strand];
        Stem stem = stem_of(cloth, strand);
        join(pieces, record->first,
             stem.strand < 0 ? 0 : cloth->strands[stem.strand].first + stem.row);
        for (int row = 1, point = record->first + 1; row < record->count; row++, point++) {
            join(pieces, point, cloth->torn[point] ? point : point - 1);
            join(pieces, point,
                 cloth->strands[scrim_cloth_neighbour(cloth, strand, row, 1)].first + row);
        }
        if (record->has_pinned_tip) {
            join(pieces, record->first + record->count - 1, 0);
        }
    }
    for (int point = 0; point < cloth->point_count; point++) {
        pieces[point] = find_piece(pieces, point);
    }
}

static void mark_strand(ScrimCloth *cloth, int strand) {
    Strand *record = &cloth->strands[strand];
    int lanes = cloth->kernels->lane_count;
    Row *rows = cloth->layout.rows + (size_t)(strand / lanes) * cloth->layout.row_count;
    unsigned lane = 1u << strand % lanes;
    record->loose_count = 0;
    for (int row = record->count - 1; row > 0; row--) {
        int next = cloth->strands[scrim_cloth_neighbour(cloth, strand, row, 1)].first + row;
        bool is_cut = cloth->torn[record->first + row];
        rows[row].torn = (uint16_t)((rows[row].torn & ~lane) | (is_cut ? lane : 0));
        rows[row].open =
            (uint16_t)((rows[row].open & ~lane) | (is_cut || cloth->torn[next] ? lane : 0));
        record->loose_count = is_cut ? record->count - row : record->loose_count;
        cloth->tear_count += is_cut;
    }
    Stem stem = stem_of(cloth, strand);
    if (stem.strand >= 0 && is_loose(cloth, stem.strand, stem.row)) {
        record->loose_count = record->count;
    }
}

/// From a point to the next row, or the last, of the strand on one side.
static Brace make_brace(const ScrimCloth *cloth, int strand, int row, int side, int other_row) {
    int other = scrim_cloth_neighbour(cloth, strand, row, side);
    int lower = row > other_row ? row : other_row;
    bool is_braced = other != strand && lower < cloth->strands[strand].count &&
                     scrim_cloth_neighbour(cloth, strand, other_row, side) == other &&
                     !is_torn(cloth, strand, lower) && !is_torn(cloth, other, lower) &&
                     (is_loose(cloth, strand, lower) || is_loose(cloth, other, lower));
    if (!is_braced) {
        return (Brace){0};
    }
    float own = *POINT_FIELD(cloth, strand, row, makeup.inverse_mass);
    return (Brace){scrim_vec3_distance(scrim_cloth_sized_point(cloth, strand, row),
                                       scrim_cloth_sized_point(cloth, other, other_row)),
                   own / (own + *POINT_FIELD(cloth, other, other_row, makeup.inverse_mass))};
}

void scrim_cloth_make_braces(ScrimCloth *cloth) {
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            Braces braces;
            for (int index = 0; index < 4; index++) {
                braces.diagonals[index / 2][index % 2] =
                    make_brace(cloth, strand, row, index / 2 ? 1 : -1, row + (index % 2 ? 1 : -1));
            }
            scrim_cloth_scatter(cloth,
                                row_lane(cloth, cloth->layout.braces, sizeof braces, strand, row),
                                &braces, sizeof braces);
        }
    }
}

void scrim_cloth_follow_tears(ScrimCloth *cloth) {
    cloth->tear_count = 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        mark_strand(cloth, strand);
    }
    find_pieces(cloth);
    scrim_layers_follow_tears(cloth);
    scrim_cloth_remake(cloth);
}

void scrim_cloth_mend(ScrimCloth *cloth) {
    if (cloth->tear_count > 0) {
        memset(cloth->torn, 0, cloth->point_count * sizeof *cloth->torn);
        scrim_cloth_follow_tears(cloth);
    }
}

/// A piece that fell quite straight would land on its end, and stand there.
static void ripple(ScrimCloth *cloth, int strand, int first_row) {
    for (int row = first_row; row < cloth->strands[strand].count; row++) {
        Motion motion = scrim_cloth_motion(cloth, strand, row);
        float speed = RIPPLE_SPEED * cloth->scale * (float)scrim_cos(0.7 * (row - first_row));
        motion.velocity = scrim_vec3_add(
            motion.velocity, scrim_quat_rotate(motion.rotation, scrim_vec3(0, speed, 0)));
        scrim_cloth_set_motion(cloth, strand, row, motion);
    }
}

void scrim_cloth_take_tears(ScrimCloth *cloth, const bool *torn) {
    bool has_new = false;
    for (int strand = 0; torn && strand < cloth->layout.strand_count; strand++) {
        const Strand *record = &cloth->strands[strand];
        for (int point = record->first + 1; point < record->first + record->count; point++) {
            if (torn[point] && !cloth->torn[point]) {
                has_new = cloth->torn[point] = true;
                ripple(cloth, strand, point - record->first);
            }
        }
    }
    if (has_new) {
        scrim_cloth_follow_tears(cloth);
        scrim_cloth_lay(cloth);
    }
}

ScrimClothTears scrim_cloth_tears(const ScrimCloth *cloth) {
    return cloth->tear_count > 0 ? (ScrimClothTears){cloth->tear_count, cloth->torn, cloth->pieces}
                                 : (ScrimClothTears){0};
}

/// `carry` is added to the way that each point is going.
static ScrimBounds bound_loose(const ScrimCloth *cloth, ScrimVec3 carry) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int strand = 0; cloth->tear_count > 0 && strand < cloth->layout.strand_count; strand++) {
        const Strand *record = &cloth->strands[strand];
        for (int row = record->count - record->loose_count; row < record->count; row++) {
            ScrimVec3 position = scrim_cloth_position(cloth, strand, row);
            ScrimVec3 velocity =
                scrim_vec3_add(scrim_cloth_motion(cloth, strand, row).velocity, carry);
            bounds = scrim_bounds_include(
                scrim_bounds_include(bounds, position),
                scrim_vec3_add_scaled(position, velocity, cloth->recipe.seconds));
        }
    }
    if (scrim_bounds_is_empty(bounds)) {
        return bounds;
    }
    ScrimTaper radius = cloth->recipe.material.radius;
    float margin = (STRAY + scrim_max(radius.root, radius.tip)) * cloth->scale;
    ScrimVec3 margins = {margin, margin, margin};
    return (ScrimBounds){scrim_vec3_subtract(bounds.low, margins),
                         scrim_vec3_add(bounds.high, margins)};
}

ScrimBounds scrim_cloth_loose_bounds(const ScrimCloth *cloth) {
    return bound_loose(cloth, scrim_vec3_subtract(cloth->anchor.velocity, cloth->next.velocity));
}

float scrim_cloth_stray(const ScrimCloth *cloth, ScrimDouble3 from) {
    ScrimBounds bounds = bound_loose(cloth, scrim_vec3(0, 0, 0));
    if (scrim_bounds_is_empty(bounds)) {
        return 0;
    }
    return scrim_vec3_distance(scrim_bounds_centre(bounds),
                               scrim_double3_relative(from, cloth->anchor.origin)) +
           scrim_vec3_distance(bounds.low, bounds.high) / 2;
}

float scrim_cloth_range(const ScrimCloth *cloth) {
    return scrim_max(scrim_cloth_pin_spread(cloth) + cloth->reach,
                     scrim_cloth_stray(cloth, cloth->anchor.origin));
}

void scrim_cloth_leave_adrift(ScrimCloth *cloth, const Anchor *before) {
    ScrimVec3 shift = scrim_double3_relative(before->origin, cloth->anchor.origin);
    ScrimVec3 pace = scrim_vec3_subtract(before->velocity, cloth->anchor.velocity);
    for (int strand = 0; cloth->tear_count > 0 && strand < cloth->layout.strand_count; strand++) {
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            if (is_adrift(cloth, strand, row)) {
                Motion motion = scrim_cloth_motion(cloth, strand, row);
                motion.velocity = scrim_vec3_add(motion.velocity, pace);
                scrim_cloth_set_motion(cloth, strand, row, motion);
                scrim_cloth_set_position(
                    cloth, strand, row,
                    scrim_vec3_add(scrim_cloth_position(cloth, strand, row), shift));
            }
        }
    }
}
