// Works out each point's Traits from the shape and the recipe.
#include "state.h"

/// A segment counts as at least this stiff, in newtons, so that its compliance stays finite.
static const float LEAST_STRETCH = 1e-9f;
static const float NO_LIMIT = 1e12f;

static bool is_on(ScrimTaper taper) {
    return taper.root > 0 || taper.tip > 0;
}

Uses scrim_cloth_uses(const ScrimCloth *cloth) {
    const ScrimClothMaterial *material = &cloth->recipe.material;
    Uses uses = {.numbness = is_on(material->numbness),
                 .stretch = is_on(material->stretch),
                 .max_speed = is_on(material->max_speed),
                 .angle_limit = is_on(material->angle_limit),
                 .max_distance = is_on(material->max_distance),
                 .backstop = is_on(material->backstop),
                 .tears = cloth->tear_count > 0};
    uses.limits = uses.angle_limit || uses.max_distance || uses.backstop;
    uses.any = uses.limits || uses.max_speed || uses.numbness || uses.stretch || uses.tears ||
               cloth->layout.tips;
    return uses;
}

/// Which way is out, by what the whole shape says.
typedef struct Outside {
    ScrimVec3 middle; ///< Of the pins.
    float side;       ///< Of scrim_cloth_facing: 1 or -1.
} Outside;

static ScrimVec3 direction_at(const ScrimCloth *cloth, int strand, int row) {
    return scrim_quat_rotate(cloth->rest_rotations[cloth->strands[strand].first + row],
                             scrim_vec3(0, 0, 1));
}

/// A ring faces away from its middle, and a sheet toward the shape's normal if it has one.
static Outside find_outside(const ScrimCloth *cloth) {
    int count = cloth->layout.strand_count;
    ScrimVec3 middle = {0}, given = scrim_basis_apply(cloth->recipe.sizing, cloth->normal);
    for (int number = 0; number < count; number++) {
        int root = cloth->strands[cloth->slots[number]].root;
        middle = scrim_vec3_add_scaled(middle, scrim_cloth_sized_point(cloth, root, 0),
                                       1 / (float)count);
    }
    float vote = 0;
    for (int strand = 0; cloth->layout.linked && strand < count; strand++) {
        ScrimVec3 away = scrim_vec3_subtract(scrim_cloth_sized_point(cloth, strand, 1), middle);
        vote += scrim_vec3_dot(scrim_cloth_facing(cloth, strand, 1, direction_at(cloth, strand, 1)),
                               cloth->links == SCRIM_LINKS_RING ? away : given);
    }
    if (vote == 0 && cloth->layout.linked) {
        vote = scrim_basis_determinant(cloth->recipe.sizing);
    }
    return (Outside){middle, vote < 0 ? -1.0f : 1.0f};
}

/// With neither links nor a normal, as in hair, it faces away from the middle of the pins.
static ScrimVec3 outward_at(const ScrimCloth *cloth, const Outside *outside, int strand, int row) {
    ScrimVec3 along = direction_at(cloth, strand, row);
    ScrimVec3 away = scrim_vec3_subtract(
        scrim_cloth_sized_point(cloth, cloth->strands[strand].root, 0), outside->middle);
    away = scrim_vec3_add_scaled(away, along, -scrim_vec3_dot(away, along));
    ScrimVec3 facing = scrim_cloth_facing(cloth, strand, row, along);
    bool is_linked = scrim_cloth_neighbour(cloth, strand, row, 1) != strand ||
                     scrim_cloth_neighbour(cloth, strand, row, -1) != strand;
    return scrim_vec3_normalize(scrim_vec3_scale(facing, is_linked ? outside->side : 1),
                                scrim_vec3_normalize(away, scrim_vec3(0, 0, 0)));
}

static Traits traits_of(const ScrimCloth *cloth, int strand, int row) {
    const ScrimClothMaterial *material = &cloth->recipe.material;
    const Strand *record = &cloth->strands[strand];
    float length = *POINT_FIELD(cloth, strand, row, makeup.length);
    float distance = *POINT_FIELD(cloth, strand, row, makeup.arc) - record->first_arc;
    float share = scrim_cloth_share_at(record, distance);
    float joint = scrim_cloth_share_at(record, distance - length);
    float densest = scrim_max(material->density.root, material->density.tip);
    float density = scrim_cloth_value_at(material->density, share) / densest;
    float stretch = scrim_cloth_value_at(material->stretch, (joint + share) / 2);
    float angle = scrim_min(scrim_cloth_value_at(material->angle_limit, joint), (float)SCRIM_PI);
    float beyond = record->height - distance + length;
    bool is_pinned = record->has_pinned_tip && row == record->count - 1;
    return (Traits){
        .numbness = scrim_cloth_value_at(material->numbness, share),
        .compliance = length * densest / scrim_max(stretch, LEAST_STRETCH),
        .max_speed = scrim_cloth_value_at(material->max_speed, share) * cloth->scale,
        .max_distance = scrim_cloth_value_at(material->max_distance, share) * cloth->scale,
        .backstop = scrim_cloth_value_at(material->backstop, share) * cloth->scale,
        .angle_limit = cloth->uses.angle_limit ? 2 * (float)scrim_sin(angle / 2) : 0,
        .leverage = density * beyond * beyond / 2 * (record->whole_length / record->height),
        // A tip's own mass would be no measure, where its segment is short.
        .tip_mass = is_pinned ? density * record->length / (float)(record->count - 1) : 0};
}

/// Past a tear the rest pose means nothing. What is adrift has no part in its place's motion.
static void loosen(const ScrimCloth *cloth, int strand, int row, Traits *traits) {
    if (is_loose(cloth, strand, row)) {
        traits->max_distance = traits->backstop = NO_LIMIT;
    }
    if (is_adrift(cloth, strand, row)) {
        traits->max_speed = NO_LIMIT;
        traits->numbness = 0;
        traits->is_adrift = 1;
    }
}

static void measure_tip(ScrimCloth *cloth, int strand) {
    const Strand *record = &cloth->strands[strand];
    float length = record->first_arc + record->length;
    *STRAND_FIELD(cloth, tips, Tip, strand, length) = length;
    *STRAND_FIELD(cloth, tips, Tip, strand, reach) =
        record->loose_count > 0 ? NO_LIMIT : taut_length(cloth, length);
}

void scrim_cloth_make_traits(ScrimCloth *cloth) {
    Outside outside = cloth->uses.backstop ? find_outside(cloth) : (Outside){0};
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        const Strand *record = &cloth->strands[strand];
        ScrimQuat to_clamp =
            scrim_quat_inverse(cloth->rest_rotations[cloth->strands[record->root].first]);
        ScrimVec3 pin = scrim_cloth_sized_point(cloth, record->root, 0);
        for (int row = 1; row < record->count; row++) {
            Traits traits = traits_of(cloth, strand, row);
            traits.rest_offset = scrim_quat_rotate(
                to_clamp, scrim_vec3_subtract(scrim_cloth_sized_point(cloth, strand, row), pin));
            if (cloth->uses.backstop) {
                traits.outward =
                    scrim_quat_rotate(to_clamp, outward_at(cloth, &outside, strand, row));
            }
            loosen(cloth, strand, row, &traits);
            scrim_cloth_scatter(cloth, traits_lane(cloth, strand, row), &traits, sizeof traits);
        }
        if (record->has_pinned_tip) {
            measure_tip(cloth, strand);
        }
    }
}
