// Where the pins are, and the anchor that travels with them.
#include "state.h"

#include <string.h>

static Pose pin_target(const ScrimCloth *cloth, int strand) {
    Pose pose;
    scrim_cloth_gather(cloth, STRAND_FIELD(cloth, pins, Pin, strand, to), &pose, sizeof pose);
    return pose;
}

/// From the place's origin, along the world's axes.
static ScrimVec3 moved_point(const ScrimCloth *cloth, const ScrimClothInput *input,
                             const ScrimAffine *moves, const Strand *strand, int row) {
    ScrimVec3 point = cloth->rest_points[strand->first + row];
    return scrim_basis_apply(input->place.basis,
                             moves ? scrim_affine_apply(moves[strand->number], point) : point);
}

static ScrimDouble3 find_middle(ScrimCloth *cloth, const ScrimClothInput *input) {
    ScrimDouble3 sum = {0};
    int count = 0;
    for (int number = 0; number < cloth->layout.strand_count; number++) {
        Strand *strand = &cloth->strands[cloth->slots[number]];
        if (strand->root == cloth->slots[number]) {
            strand->pin_offset = moved_point(cloth, input, input->pin_moves, strand, 0);
            sum = scrim_double3_offset(sum, strand->pin_offset);
            count++;
        }
    }
    return (ScrimDouble3){sum.x / count, sum.y / count, sum.z / count};
}

static void aim_tips(ScrimCloth *cloth, const ScrimClothInput *input, ScrimVec3 middle) {
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        const Strand *record = &cloth->strands[strand];
        if (record->has_pinned_tip) {
            ScrimVec3 to = scrim_vec3_subtract(
                moved_point(cloth, input, input->tip_moves, record, record->count - 1), middle);
            scrim_cloth_scatter(cloth, STRAND_FIELD(cloth, tips, Tip, strand, to), &to, sizeof to);
        }
    }
}

/// A branch's own first point says nothing of where its pin is.
static void start_pins(ScrimCloth *cloth) {
    for (int strand = 0; cloth->layout.stems && strand < cloth->layout.strand_count; strand++) {
        int root = cloth->strands[strand].root;
        Pose pose = {scrim_cloth_position(cloth, root, 0),
                     scrim_cloth_motion(cloth, root, 0).rotation};
        scrim_cloth_scatter(cloth, STRAND_FIELD(cloth, pins, Pin, strand, from), &pose,
                            sizeof pose);
    }
}

Anchor scrim_cloth_aim_pins(ScrimCloth *cloth, const ScrimClothInput *input) {
    ScrimVec3 middle = scrim_vec3_from_double3(find_middle(cloth, input));
    Anchor next = {.origin = scrim_double3_offset(input->place.origin, middle),
                   .place_origin = input->place.origin,
                   .rotation = scrim_basis_rotation(input->place.basis)};
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        const Strand *root = &cloth->strands[cloth->strands[strand].root];
        ScrimQuat rotation = next.rotation;
        if (input->pin_moves) {
            rotation = scrim_basis_rotation(
                scrim_basis_multiply(input->place.basis, input->pin_moves[root->number].basis));
        }
        Pose pose = {scrim_vec3_subtract(root->pin_offset, middle),
                     scrim_quat_multiply(rotation, cloth->rest_rotations[root->first])};
        scrim_cloth_scatter(cloth, STRAND_FIELD(cloth, pins, Pin, strand, to), &pose, sizeof pose);
    }
    if (cloth->layout.tips) {
        aim_tips(cloth, input, middle);
    }
    start_pins(cloth);
    return next;
}

void scrim_cloth_land_tips(ScrimCloth *cloth) {
    int lanes = cloth->kernels->lane_count;
    for (int strand = 0; cloth->layout.tips && strand < cloth->layout.strand_count;
         strand += lanes) {
        memcpy(STRAND_FIELD(cloth, tips, Tip, strand, from),
               STRAND_FIELD(cloth, tips, Tip, strand, to), lanes * sizeof(Vector));
    }
}

void scrim_cloth_jump_pins(ScrimCloth *cloth) {
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        Pose pose = pin_target(cloth, strand);
        scrim_cloth_scatter(cloth, POINT_FIELD(cloth, strand, 0, position), &pose.position,
                            sizeof pose.position);
        scrim_cloth_set_motion(
            cloth, strand, 0,
            (Motion){.rotation = pose.rotation,
                     .yielding = *POINT_FIELD(cloth, strand, 0, motion.yielding)});
    }
    start_pins(cloth);
    scrim_cloth_land_tips(cloth);
}

float scrim_cloth_pin_spread(const ScrimCloth *cloth) {
    float most = 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        ScrimVec3 from = scrim_cloth_position(cloth, cloth->strands[strand].root, 0);
        ScrimVec3 to = pin_target(cloth, strand).position;
        most = scrim_max(most, scrim_max(scrim_vec3_dot(from, from), scrim_vec3_dot(to, to)));
    }
    return sqrtf(most);
}
