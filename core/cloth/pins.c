// Where the pins are, and the anchor that travels with them.
#include "state.h"

static float *pin_target(const ScrimCloth *cloth, int strand) {
    int lanes = cloth->kernels->lane_count;
    return lane_in(cloth, cloth->layout.pins, sizeof(Pin), strand / lanes, strand) +
           offsetof(Pin, to) / sizeof(float) * lanes;
}

static ScrimDouble3 find_middle(ScrimCloth *cloth, const ScrimClothInput *input) {
    ScrimDouble3 sum = {0};
    int count = cloth->layout.strand_count;
    for (int number = 0; number < count; number++) {
        int strand = cloth->slots[number];
        ScrimVec3 point = cloth->rest_points[cloth->strands[strand].first];
        if (input->pin_moves) {
            point = scrim_affine_apply(input->pin_moves[number], point);
        }
        cloth->strands[strand].pin_offset = scrim_basis_apply(input->place.basis, point);
        sum = scrim_double3_offset(sum, cloth->strands[strand].pin_offset);
    }
    return (ScrimDouble3){sum.x / count, sum.y / count, sum.z / count};
}

Anchor scrim_cloth_aim_pins(ScrimCloth *cloth, const ScrimClothInput *input) {
    ScrimVec3 middle = scrim_vec3_from_double3(find_middle(cloth, input));
    Anchor next = {.origin = scrim_double3_offset(input->place.origin, middle),
                   .rotation = scrim_basis_rotation(input->place.basis)};
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        ScrimQuat rotation = next.rotation;
        if (input->pin_moves) {
            rotation = scrim_basis_rotation(scrim_basis_multiply(
                input->place.basis, input->pin_moves[cloth->strands[strand].number].basis));
        }
        Pose pose = {
            scrim_vec3_subtract(cloth->strands[strand].pin_offset, middle),
            scrim_quat_multiply(rotation, cloth->rest_rotations[cloth->strands[strand].first])};
        scrim_cloth_scatter(cloth, pin_target(cloth, strand), &pose, sizeof pose);
    }
    return next;
}

void scrim_cloth_jump_pins(ScrimCloth *cloth) {
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        Pose pose;
        scrim_cloth_gather(cloth, pin_target(cloth, strand), &pose, sizeof pose);
        scrim_cloth_scatter(cloth, POINT_FIELD(cloth, strand, 0, position), &pose.position,
                            sizeof pose.position);
        scrim_cloth_set_motion(cloth, strand, 0, (Motion){.rotation = pose.rotation});
    }
}

float scrim_cloth_pin_spread(const ScrimCloth *cloth) {
    float most = 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        ScrimVec3 from = scrim_cloth_position(cloth, strand, 0), to;
        scrim_cloth_gather(cloth, pin_target(cloth, strand), &to, sizeof to);
        most = scrim_max(most, scrim_max(scrim_vec3_dot(from, from), scrim_vec3_dot(to, to)));
    }
    return sqrtf(most);
}
