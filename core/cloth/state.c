// Reaches single points in the lanes.
#include "state.h"

#include <string.h>

void scrim_cloth_gather(const ScrimCloth *cloth, const float *lane, void *value, size_t size) {
    size_t stride = cloth->kernels->lane_count;
    for (size_t index = 0; index < size / sizeof(float); index++) {
        memcpy((char *)value + index * sizeof(float), &lane[index * stride], sizeof(float));
    }
}

void scrim_cloth_scatter(const ScrimCloth *cloth, float *lane, const void *value, size_t size) {
    size_t stride = cloth->kernels->lane_count;
    for (size_t index = 0; index < size / sizeof(float); index++) {
        memcpy(&lane[index * stride], (const char *)value + index * sizeof(float), sizeof(float));
    }
}

ScrimVec3 scrim_cloth_position(const ScrimCloth *cloth, int strand, int row) {
    ScrimVec3 position;
    scrim_cloth_gather(cloth, POINT_FIELD(cloth, strand, row, position), &position,
                       sizeof position);
    return position;
}

void scrim_cloth_set_position(ScrimCloth *cloth, int strand, int row, ScrimVec3 position) {
    scrim_cloth_scatter(cloth, POINT_FIELD(cloth, strand, row, position), &position,
                        sizeof position);
}

Motion scrim_cloth_motion(const ScrimCloth *cloth, int strand, int row) {
    Motion motion;
    scrim_cloth_gather(cloth, POINT_FIELD(cloth, strand, row, motion), &motion, sizeof motion);
    return motion;
}

void scrim_cloth_set_motion(ScrimCloth *cloth, int strand, int row, Motion motion) {
    scrim_cloth_scatter(cloth, POINT_FIELD(cloth, strand, row, motion), &motion, sizeof motion);
}

void scrim_cloth_lay(ScrimCloth *cloth) {
    Tick tick = {.layout = cloth->layout, .task_count = 1, .uses = cloth->uses};
    cloth->kernels->lay(&tick, 0);
}

int scrim_cloth_neighbour(const ScrimCloth *cloth, int strand, int row, int side) {
    int count = cloth->layout.strand_count, other = strand + side;
    if (cloth->links == SCRIM_LINKS_RING) {
        other = (other + count) % count;
    }
    bool exists = other >= 0 && other < count && row < cloth->strands[other].count &&
                  !cloth->strands[side > 0 ? strand : other].is_slit;
    if (exists && row == 0) {
        exists = stem_of(cloth, strand).strand < 0 && stem_of(cloth, other).strand < 0;
    }
    return cloth->layout.linked && exists ? other : strand;
}

ScrimVec3 scrim_cloth_turn_between(ScrimQuat from, ScrimQuat to) {
    ScrimQuat turn = scrim_quat_multiply(to, scrim_quat_inverse(from));
    ScrimVec3 axis = {turn.x, turn.y, turn.z};
    float sine = scrim_vec3_length(axis);
    // Rounding alone can leave this much between a rotation and itself.
    if (sine < 1e-7f) {
        return scrim_vec3(0, 0, 0);
    }
    float angle = 2 * (float)scrim_atan2(sine, fabsf(turn.w));
    return scrim_vec3_scale(axis, (turn.w < 0 ? -angle : angle) / sine);
}

ScrimDouble3 scrim_cloth_point(const ScrimCloth *cloth, int strand, int index) {
    return scrim_double3_offset(cloth->anchor.origin,
                                scrim_cloth_position(cloth, cloth->slots[strand], index));
}
