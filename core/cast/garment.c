#include "garment.h"

bool scrim_pattern_begin(const Surface *surface, int bone, int strand_count, int point_count,
                         ScrimArena *arena, Pattern *pattern, ScrimError *error) {
    int *point_counts = SCRIM_NEW(arena, int, strand_count);
    *pattern = (Pattern){.garment = SCRIM_NEW(arena, ScrimGarment, 1),
                         .points = SCRIM_NEW(arena, ScrimVec3, strand_count * point_count),
                         .pins = SCRIM_NEW(arena, Pin, strand_count)};
    if (!point_counts || !pattern->garment || !pattern->points || !pattern->pins) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int strand = 0; strand < strand_count; strand++) {
        point_counts[strand] = point_count;
    }
    int node = surface->humanoid->nodes[bone];
    *pattern->garment =
        (ScrimGarment){.node = node,
                       .offset = scrim_affine_inverse(scrim_surface_node(surface, node)),
                       .shape = {.strand_count = strand_count,
                                 .point_counts = point_counts,
                                 .points = pattern->points},
                       .pins = pattern->pins};
    return true;
}

static void add_weight(Pin *pin, const Surface *surface, int node, float weight) {
    int slot = 0;
    while (slot < pin->count && pin->nodes[slot] != node) {
        slot++;
    }
    if (slot == PIN_NODES || !(weight > 0)) {
        return;
    }
    if (slot == pin->count) {
        pin->nodes[pin->count++] = node;
        pin->binds[slot] = scrim_affine_inverse(scrim_surface_node(surface, node));
    }
    pin->weights[slot] += weight;
}

Pin scrim_pin_make(const Surface *surface, SurfaceHit place, int carrier) {
    Pin pin = {0};
    for (int corner = 0; place.triangle && corner < 3; corner++) {
        int nodes[SCRIM_MAX_INFLUENCES];
        float weights[SCRIM_MAX_INFLUENCES];
        int count = scrim_surface_corner_nodes(surface, place.triangle, corner, nodes, weights);
        for (int i = 0; i < count; i++) {
            add_weight(&pin, surface, nodes[i], weights[i] * place.shares[corner]);
        }
    }
    if (pin.count == 0) {
        add_weight(&pin, surface, carrier, 1);
    }
    float total = 0;
    for (int i = 0; i < pin.count; i++) {
        total += pin.weights[i];
    }
    for (int i = 0; i < pin.count; i++) {
        pin.weights[i] /= total;
    }
    return pin;
}

static ScrimAffine add_scaled(ScrimAffine sum, ScrimAffine affine, float weight) {
    return (ScrimAffine){{scrim_vec3_add_scaled(sum.basis.x, affine.basis.x, weight),
                          scrim_vec3_add_scaled(sum.basis.y, affine.basis.y, weight),
                          scrim_vec3_add_scaled(sum.basis.z, affine.basis.z, weight)},
                         scrim_vec3_add_scaled(sum.origin, affine.origin, weight)};
}

static void move_pins(const ScrimGarment *garment, const ScrimPose *pose, const Pin *pins,
                      int count, ScrimAffine *moves) {
    ScrimAffine to_cloth =
        scrim_affine_inverse(scrim_affine_multiply(pose->globals[garment->node], garment->offset));
    for (const Pin *pin = pins; pin < pins + count; pin++) {
        ScrimAffine skin = {0};
        for (int i = 0; i < pin->count; i++) {
            ScrimAffine moved = scrim_affine_multiply(pose->globals[pin->nodes[i]], pin->binds[i]);
            skin = add_scaled(skin, moved, pin->weights[i]);
        }
        *moves++ = scrim_affine_multiply(to_cloth, skin);
    }
}

void scrim_garment_move_pins(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *pin_moves) {
    move_pins(garment, pose, garment->pins, garment->shape.strand_count, pin_moves);
}

void scrim_garment_skin_trim(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *joints) {
    move_pins(garment, pose, garment->trim_pins, garment->trim_joint_count, joints);
}
