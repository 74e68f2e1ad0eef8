// Works out each point's Makeup from the shape and the recipe.
#include "state.h"

#include <string.h>

/// A turning place shakes the last bits of its sizing. Less than this share is not a change.
static const float SIZING_TOLERANCE = 1e-5f;
/// For its mass and stiffness, a segment counts as at least this share of its strand's mean.
static const float LEAST_SEGMENT = 0.01f;
/// Metres, for a strand that is scaled flat.
static const float LEAST_LENGTH = 1e-9f;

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
    return (Recipe){is_same ? last : sizing, input->material, input->substeps};
}

static ScrimVec3 sized_point(const ScrimCloth *cloth, int strand, int row) {
    return scrim_basis_apply(cloth->recipe.sizing,
                             cloth->rest_points[cloth->strands[strand].first + row]);
}

/// The segment that ends at this point.
static ScrimVec3 sized_segment(const ScrimCloth *cloth, int strand, int row) {
    const ScrimVec3 *point = &cloth->rest_points[cloth->strands[strand].first + row];
    return scrim_basis_apply(cloth->recipe.sizing, scrim_vec3_subtract(point[0], point[-1]));
}

/// At right angles to `along`, or zero if neither the links nor the shape say which way it faces.
static ScrimVec3 facing_at(const ScrimCloth *cloth, int strand, int row, ScrimVec3 along) {
    const ScrimVec3 none = {0};
    ScrimVec3 next = sized_point(cloth, scrim_cloth_neighbour(cloth, strand, row, 1), row);
    ScrimVec3 before = sized_point(cloth, scrim_cloth_neighbour(cloth, strand, row, -1), row);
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
        direction = scrim_vec3_normalize(sized_segment(cloth, strand, row), direction);
    }
    return direction;
}

/// Each frame is the last one carried along with no twist, then rolled to face the right way.
static void find_rest_rotations(ScrimCloth *cloth, int strand) {
    ScrimQuat *rotations = cloth->rest_rotations + cloth->strands[strand].first;
    ScrimVec3 along = first_direction(cloth, strand), up = scrim_vec3_perpendicular(along);
    for (int row = 1; row < cloth->strands[strand].count; row++) {
        ScrimVec3 last_along = along;
        along = scrim_vec3_normalize(sized_segment(cloth, strand, row), along);
        up = scrim_quat_rotate(scrim_quat_between(last_along, along), up);
        ScrimVec3 facing = facing_at(cloth, strand, row, along);
        // A stiffness is the same both ways, so the side that needs the smaller roll will do.
        float side = row > 1 && scrim_vec3_dot(facing, up) < 0 ? -1.0f : 1.0f;
        up = scrim_vec3_normalize(scrim_vec3_scale(facing, side), up);
        rotations[row] = scrim_quat_facing(along, up);
    }
    rotations[0] = rotations[1];
}

static float value_at(ScrimTaper taper, float share) {
    return scrim_max(scrim_lerp(taper.root, taper.tip, share), scrim_min(taper.root, taper.tip));
}

/// The shares of an implicit step. Lift is applied after the others.
static void set_rates(Makeup *makeup, const ScrimClothMaterial *material, float share,
                      float seconds) {
    float damping = value_at(material->damping, share) * seconds;
    float drag = value_at(material->drag, share) * seconds;
    float lift = value_at(material->lift, share) * seconds;
    makeup->keep = 1 / (1 + damping + drag);
    makeup->damping = damping * makeup->keep;
    makeup->drag = drag * makeup->keep;
    makeup->lift = lift / (1 + lift) * makeup->keep;
}

/// A segment's length, and the length and the mass that stand for it in the dynamics.
typedef struct Segment {
    float length, span, mass;
} Segment;

/// There are empty ones before the pin and past the tip. Gives the strand's length.
static float measure_segments(const ScrimCloth *cloth, int strand, Segment *segments) {
    int count = cloth->strands[strand].count;
    float total = LEAST_LENGTH, arc = 0;
    segments[0] = segments[count] = (Segment){0};
    for (int row = 1; row < count; row++) {
        segments[row].length = scrim_vec3_length(sized_segment(cloth, strand, row));
        total += segments[row].length;
    }
    ScrimTaper density = cloth->recipe.material.density;
    for (Segment *segment = segments + 1; segment < segments + count; segment++) {
        segment->span = scrim_max(segment->length, LEAST_SEGMENT * total / (float)(count - 1));
        float middle = (arc + segment->length / 2) / total;
        segment->mass =
            segment->span * (value_at(density, middle) / scrim_max(density.root, density.tip));
        arc += segment->length;
    }
    return total;
}

static void make_strand(ScrimCloth *cloth, int strand) {
    const ScrimClothMaterial *material = &cloth->recipe.material;
    const ScrimQuat *rotations = cloth->rest_rotations + cloth->strands[strand].first;
    Segment segments[SCRIM_CLOTH_MAX_STRAND_POINTS + 1];
    float total = measure_segments(cloth, strand, segments), arc = 0;
    float seconds = TICK_SECONDS / (float)cloth->recipe.substeps;
    float unit = seconds * seconds / scrim_max(material->density.root, material->density.tip);
    for (int row = 0; row < cloth->strands[strand].count; row++) {
        const Segment *segment = &segments[row];
        float joint = arc / total;
        arc += segment->length;
        Makeup makeup = {.length = segment->length,
                         .arc = arc,
                         .radius = value_at(material->radius, arc / total) * cloth->scale,
                         .friction = value_at(material->friction, arc / total)};
        if (row > 0) {
            ScrimVec3 moduli = {value_at(material->bend, joint),
                                value_at(material->bend_side, joint),
                                value_at(material->twist, joint)};
            // A joint bends the rod from the middle of one segment to the middle of the next.
            makeup.stiffness =
                scrim_vec3_scale(moduli, unit * 2 / (segment[-1].span + segment->span));
            makeup.bend =
                scrim_quat_multiply(scrim_quat_inverse(rotations[row - 1]), rotations[row]);
            set_rates(&makeup, material, arc / total, seconds);
            // Damping and drag resist the strand's own forces too, as more mass would.
            makeup.mass = (segment->mass + segment[1].mass) / 2 / makeup.keep;
            makeup.inverse_mass = 1 / makeup.mass;
        }
        scrim_cloth_scatter(cloth, POINT_FIELD(cloth, strand, row, makeup), &makeup, sizeof makeup);
        cloth->reach = scrim_max(cloth->reach, arc + makeup.radius);
    }
}

static void make_links(ScrimCloth *cloth, int strand) {
    for (int row = 1; row < cloth->strands[strand].count; row++) {
        int next = scrim_cloth_neighbour(cloth, strand, row, 1);
        if (next != strand) {
            *POINT_FIELD(cloth, strand, row, makeup.link_length) =
                scrim_vec3_distance(sized_point(cloth, strand, row), sized_point(cloth, next, row));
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

bool scrim_cloth_follow_recipe(ScrimCloth *cloth, const Recipe *recipe) {
    if (have_same_bits(recipe, &cloth->recipe, sizeof *recipe)) {
        return false;
    }
    bool is_resized = cloth->recipe.substeps == 0 ||
                      !have_same_bits(&recipe->sizing, &cloth->recipe.sizing, sizeof(ScrimBasis));
    cloth->recipe = *recipe;
    cloth->scale = mean_scale(recipe->sizing);
    cloth->reach = 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        if (is_resized) {
            find_rest_rotations(cloth, strand);
        }
        make_strand(cloth, strand);
    }
    for (int strand = 0; cloth->layout.linked && strand < cloth->layout.strand_count; strand++) {
        make_links(cloth, strand);
    }
    return true;
}
