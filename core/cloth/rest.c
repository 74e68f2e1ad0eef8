// Works out each point's Makeup from the shape and the recipe.
#include "state.h"

#include <string.h>

/// A turning place shakes the last bits of its sizing. Less than this share is not a change.
static const float SIZING_TOLERANCE = 1e-5f;
/// For its mass and stiffness, a segment counts as at least this share of the cloth's mean.
static const float LEAST_SEGMENT = 0.01f;
/// Metres, which stand for that mean if it is shorter.
static const float LEAST_MEAN = 1e-6f;

static float mean_scale(ScrimBasis basis) {
    return (scrim_vec3_length(basis.x) + scrim_vec3_length(basis.y) + scrim_vec3_length(basis.z)) /
           3;
}

Recipe scrim_cloth_recipe(const ScrimCloth *cloth, const ScrimClothInput *input) {
    ScrimQuat back = scrim_quat_inverse(scrim_basis_rotation(input->place.basis));
    ScrimBasis sizing =
        scrim_basis_multiply(scrim_basis_make(back, scrim_vec3(1, 1, 1)), input->place.basis);
    ScrimBasis last = cloth->recipe.sizing;
    ScrimBasis change = {scrim_vec3_subtract(sizing.x, last.x),
                         scrim_vec3_subtract(sizing.y, last.y),
                         scrim_vec3_subtract(sizing.z, last.z)};
    bool is_same = cloth->started && mean_scale(change) <= SIZING_TOLERANCE * cloth->scale;
    return (Recipe){is_same ? last : sizing, input->material, input->substeps, seconds_of(input)};
}

ScrimVec3 scrim_cloth_sized_point(const ScrimCloth *cloth, int strand, int row) {
    return scrim_basis_apply(cloth->recipe.sizing,
                             cloth->rest_points[cloth->strands[strand].first + row]);
}

ScrimVec3 scrim_cloth_sized_segment(const ScrimCloth *cloth, int strand, int row) {
    const ScrimVec3 *point = &cloth->rest_points[cloth->strands[strand].first + row];
    return scrim_basis_apply(cloth->recipe.sizing, scrim_vec3_subtract(point[0], point[-1]));
}

ScrimVec3 scrim_cloth_facing(const ScrimCloth *cloth, int strand, int row, ScrimVec3 along) {
    const ScrimVec3 none = {0};
    ScrimVec3 next =
        scrim_cloth_sized_point(cloth, scrim_cloth_neighbour(cloth, strand, row, 1), row);
    ScrimVec3 before =
        scrim_cloth_sized_point(cloth, scrim_cloth_neighbour(cloth, strand, row, -1), row);
    ScrimVec3 given = scrim_basis_apply(cloth->recipe.sizing, cloth->normal);
    ScrimVec3 acrosses[] = {scrim_vec3_normalize(scrim_vec3_subtract(next, before), none),
                            scrim_vec3_cross(scrim_vec3_normalize(given, none), along)};
    for (int index = 0; index < SCRIM_COUNT(acrosses); index++) {
        ScrimVec3 facing = scrim_vec3_cross(along, acrosses[index]);
        if (scrim_vec3_length(facing) > 0.01f) {
            return facing;
        }
    }
    return none;
}

static ScrimVec3 first_direction(const ScrimCloth *cloth, int strand) {
    ScrimVec3 direction = {0, 0, 1};
    for (int row = cloth->strands[strand].count - 1; row > 0; row--) {
        direction = scrim_vec3_normalize(scrim_cloth_sized_segment(cloth, strand, row), direction);
    }
    return direction;
}

/// Each frame is the last one carried along with no twist, then rolled to face the right way.
static void find_rest_rotations(ScrimCloth *cloth, int strand) {
    ScrimQuat *rotations = cloth->rest_rotations + cloth->strands[strand].first;
    ScrimVec3 along = first_direction(cloth, strand), up = scrim_vec3_perpendicular(along);
    for (int row = 1; row < cloth->strands[strand].count; row++) {
        ScrimVec3 last_along = along;
        along = scrim_vec3_normalize(scrim_cloth_sized_segment(cloth, strand, row), along);
        up = scrim_quat_rotate(scrim_quat_between(last_along, along), up);
        ScrimVec3 facing = scrim_cloth_facing(cloth, strand, row, along);
        // A stiffness is the same both ways, so the side that needs the smaller roll will do.
        float side = row > 1 && scrim_vec3_dot(facing, up) < 0 ? -1.0f : 1.0f;
        up = scrim_vec3_normalize(scrim_vec3_scale(facing, side), up);
        rotations[row] = scrim_quat_facing(along, up);
    }
    rotations[0] = rotations[1];
}

float scrim_cloth_value_at(ScrimTaper taper, float share) {
    return scrim_max(scrim_lerp(taper.root, taper.tip, share), scrim_min(taper.root, taper.tip));
}

/// The shares of an implicit step. Lift is applied after the others.
static void set_rates(Makeup *makeup, const ScrimClothMaterial *material, float share,
                      float seconds) {
    float damping = scrim_cloth_value_at(material->damping, share) * seconds;
    float drag = scrim_cloth_value_at(material->drag, share) * seconds;
    float lift = scrim_cloth_value_at(material->lift, share) * seconds;
    makeup->keep = 1 / (1 + damping + drag);
    makeup->damping = damping * makeup->keep;
    makeup->drag = drag * makeup->keep;
    makeup->lift = lift / (1 + lift) * makeup->keep;
}

/// A segment's length, and the length and the mass that stand for it in the dynamics.
typedef struct Segment {
    float length, span, mass;
} Segment;

static float least_span(const ScrimCloth *cloth) {
    float total = 0;
    for (int number = 0; number < cloth->layout.strand_count; number++) {
        total += cloth->strands[cloth->slots[number]].length;
    }
    float mean = total / (float)(cloth->point_count - cloth->layout.strand_count);
    return LEAST_SEGMENT * scrim_max(mean, LEAST_MEAN);
}

/// There is an empty one past the tip. Before the first is the stem's segment, if there is one.
static void measure_segments(const ScrimCloth *cloth, int strand, float least, Segment *segments) {
    const Strand *record = &cloth->strands[strand];
    ScrimTaper density = cloth->recipe.material.density;
    Stem stem = stem_of(cloth, strand);
    segments[0] = segments[record->count] = (Segment){0};
    if (stem.strand >= 0) {
        segments[0].span = *POINT_FIELD(cloth, stem.strand, stem.row, makeup.length);
    }
    float arc = 0;
    for (int row = 1; row < record->count; row++) {
        float length = scrim_vec3_length(scrim_cloth_sized_segment(cloth, strand, row));
        float span = scrim_max(length, least);
        float middle =
            scrim_cloth_value_at(density, scrim_cloth_share_at(record, arc + length / 2));
        segments[row] =
            (Segment){length, span, span * (middle / scrim_max(density.root, density.tip))};
        arc += length;
    }
}

/// A branch's clamp turns with its stem's segment, and the stem takes half of its first mass.
static void graft(ScrimCloth *cloth, int strand, float mass) {
    Stem stem = stem_of(cloth, strand);
    ScrimQuat stem_rotation = cloth->rest_rotations[cloth->strands[stem.strand].first + stem.row];
    ScrimQuat bend = scrim_quat_multiply(scrim_quat_inverse(stem_rotation),
                                         cloth->rest_rotations[cloth->strands[strand].first]);
    scrim_cloth_scatter(cloth, POINT_FIELD(cloth, strand, 0, makeup.bend), &bend, sizeof bend);
    if (stem.row > 0) {
        float *stem_mass = POINT_FIELD(cloth, stem.strand, stem.row, makeup.mass);
        *stem_mass += mass / 2 / *POINT_FIELD(cloth, stem.strand, stem.row, makeup.keep);
        *POINT_FIELD(cloth, stem.strand, stem.row, makeup.inverse_mass) = 1 / *stem_mass;
    }
}

static void make_strand(ScrimCloth *cloth, int strand, float least) {
    const ScrimClothMaterial *material = &cloth->recipe.material;
    const Strand *record = &cloth->strands[strand];
    const ScrimQuat *rotations = cloth->rest_rotations + record->first;
    Segment segments[SCRIM_CLOTH_MAX_STRAND_POINTS + 1];
    measure_segments(cloth, strand, least, segments);
    float seconds = cloth->recipe.seconds / (float)cloth->recipe.substeps, arc = 0;
    float unit = seconds * seconds / scrim_max(material->density.root, material->density.tip);
    float longest = cloth->uses.stretch ? 1 + MOST_STRAIN : 1;
    for (int row = 0; row < record->count; row++) {
        const Segment *segment = &segments[row];
        float joint = scrim_cloth_share_at(record, arc);
        arc += segment->length;
        float share = scrim_cloth_share_at(record, arc);
        Makeup makeup = {.length = segment->length,
                         .arc = record->first_arc + arc,
                         .radius = scrim_cloth_value_at(material->radius, share) * cloth->scale,
                         .friction = scrim_cloth_value_at(material->friction, share)};
        if (row > 0) {
            ScrimVec3 moduli = {scrim_cloth_value_at(material->bend, joint),
                                scrim_cloth_value_at(material->bend_side, joint),
                                scrim_cloth_value_at(material->twist, joint)};
            // A joint bends the rod from the middle of one segment to the middle of the next.
            makeup.stiffness = scrim_vec3_scale(moduli, unit * record->stiffening * 2 /
                                                            (segment[-1].span + segment->span));
            makeup.bend =
                scrim_quat_multiply(scrim_quat_inverse(rotations[row - 1]), rotations[row]);
            set_rates(&makeup, material, share, seconds);
            // Damping and drag resist the strand's own forces too, as more mass would.
            makeup.mass = (segment->mass + segment[1].mass) / 2 / makeup.keep;
            makeup.inverse_mass = 1 / makeup.mass;
        }
        if (is_torn(cloth, strand, row)) {
            makeup.length = 0;
            makeup.stiffness = scrim_vec3(0, 0, 0);
        }
        scrim_cloth_scatter(cloth, POINT_FIELD(cloth, strand, row, makeup), &makeup, sizeof makeup);
        cloth->reach = scrim_max(cloth->reach, makeup.arc * longest + makeup.radius);
    }
    if (record->root != strand) {
        graft(cloth, strand, segments[1].mass);
    }
}

static void make_links(ScrimCloth *cloth, int strand) {
    for (int row = 1; row < cloth->strands[strand].count; row++) {
        int next = scrim_cloth_neighbour(cloth, strand, row, 1);
        if (next != strand) {
            *POINT_FIELD(cloth, strand, row, makeup.link_length) =
                scrim_vec3_distance(scrim_cloth_sized_point(cloth, strand, row),
                                    scrim_cloth_sized_point(cloth, next, row));
            *POINT_FIELD(cloth, strand, row, makeup.link_mass) =
                1 / (*POINT_FIELD(cloth, strand, row, makeup.inverse_mass) +
                     *POINT_FIELD(cloth, next, row, makeup.inverse_mass));
        }
    }
}

/// To the bit, so that what a cloth followed before leaves no trace.
static bool have_same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static void make_all(ScrimCloth *cloth) {
    float least = least_span(cloth);
    cloth->reach = 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        make_strand(cloth, strand, least);
    }
    for (int strand = 0; cloth->layout.linked && strand < cloth->layout.strand_count; strand++) {
        make_links(cloth, strand);
    }
}

/// Trades the makeups for the spare ones, which are made afresh unless they are the ones wanted.
static void change_substeps(ScrimCloth *cloth, int substeps) {
    int lanes = cloth->kernels->lane_count, floats = lanes * (int)(sizeof(Makeup) / sizeof(float));
    float *restrict spare = cloth->spare_makeups;
    for (int bundle = 0; bundle < cloth->layout.bundle_count; bundle++) {
        for (int row = 0; row < cloth->layout.bundle_rows[bundle]; row++, spare += floats) {
            float *restrict makeup = POINT_FIELD(cloth, bundle * lanes, row, makeup);
            for (int index = 0; index < floats; index++) {
                float kept = makeup[index];
                makeup[index] = spare[index];
                spare[index] = kept;
            }
        }
    }
    bool is_made = cloth->spare_substeps == substeps;
    cloth->spare_substeps = cloth->recipe.substeps;
    cloth->recipe.substeps = substeps;
    if (!is_made) {
        make_all(cloth);
    }
    // Their shares come from the masses, which depend on the substep.
    if (cloth->uses.tears && cloth->layout.linked) {
        scrim_cloth_make_braces(cloth);
    }
}

void scrim_cloth_remake(ScrimCloth *cloth) {
    cloth->uses = scrim_cloth_uses(cloth);
    cloth->spare_substeps = 0;
    make_all(cloth);
    if (cloth->uses.any) {
        scrim_cloth_make_traits(cloth);
    }
    if (cloth->uses.tears && cloth->layout.linked) {
        scrim_cloth_make_braces(cloth);
    }
}

bool scrim_cloth_follow_recipe(ScrimCloth *cloth, const Recipe *recipe) {
    bool is_resized = cloth->recipe.substeps == 0 ||
                      !have_same_bits(&recipe->sizing, &cloth->recipe.sizing, sizeof(ScrimBasis));
    if (!is_resized && recipe->seconds == cloth->recipe.seconds &&
        have_same_bits(&recipe->material, &cloth->recipe.material, sizeof recipe->material)) {
        if (recipe->substeps != cloth->recipe.substeps) {
            change_substeps(cloth, recipe->substeps);
        }
        return false;
    }
    cloth->recipe = *recipe;
    cloth->scale = mean_scale(recipe->sizing);
    if (is_resized) {
        for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
            find_rest_rotations(cloth, strand);
        }
        scrim_cloth_measure_strands(cloth);
    }
    scrim_cloth_remake(cloth);
    return true;
}
