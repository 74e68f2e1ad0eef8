#include "garment.h"

enum { MAX_BUMPS = 512 };

/// Shares of the body's height to the neck.
static const float BUMP_REACH = 0.075f; ///< From a shoulder joint.
static const float BUMP_SPACING = 0.008f;
static const float BUMP_CLEARANCE = 0.006f;
static const float BUMP_ROUNDNESS = 0.035f; ///< The radius with which cloth bends over one.
static const float MOST_LIFT = 0.025f;

/// A shoulder plate swings with the arm, over skin that stays. Cloth that only followed the skin
/// beneath it would be cut by the plate's rim.
typedef struct ScrimGarmentBumps {
    float height; ///< The body's.
    int count;
    Pin pins[MAX_BUMPS];
} Bumps;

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

Pin scrim_pin_make(const Surface *surface, SurfaceHit place, ScrimVec3 outward, int carrier) {
    Pin pin = {.point = place.point, .outward = outward};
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

static bool is_new_bump(const Bumps *bumps, ScrimVec3 point) {
    for (int i = 0; i < bumps->count; i++) {
        if (scrim_vec3_distance(bumps->pins[i].point, point) < BUMP_SPACING * bumps->height) {
            return false;
        }
    }
    return true;
}

/// Takes the corners above the armpit, until there are `most` bumps.
static void add_shoulder(const Surface *surface, ScrimSide side, int most, Bumps *bumps) {
    int arm = scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, side);
    int shoulder = scrim_bone_on_side(SCRIM_BONE_SHOULDER, side);
    ScrimVec3 joint = scrim_surface_joint(surface, arm);
    float reach = BUMP_REACH * surface->height;
    for (int i = 0; i < 3 * surface->triangle_count && bumps->count < most; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i / 3];
        SurfaceHit corner = {.triangle = triangle, .point = triangle->corners[i % 3]};
        corner.shares[i % 3] = 1;
        if ((triangle->bone == arm || triangle->bone == shoulder) &&
            corner.point.y > joint.y - reach / 2 &&
            scrim_vec3_distance(corner.point, joint) < reach && is_new_bump(bumps, corner.point)) {
            bumps->pins[bumps->count++] =
                scrim_pin_make(surface, corner, (ScrimVec3){0}, surface->humanoid->nodes[arm]);
        }
    }
}

bool scrim_pattern_add_bumps(const Pattern *pattern, const Surface *surface, ScrimArena *arena,
                             ScrimError *error) {
    Bumps *bumps = SCRIM_NEW(arena, Bumps, 1);
    if (!bumps) {
        return SCRIM_FAIL_MEMORY(error);
    }
    bumps->height = surface->height;
    add_shoulder(surface, SCRIM_SIDE_LEFT, MAX_BUMPS / 2, bumps);
    add_shoulder(surface, SCRIM_SIDE_RIGHT, MAX_BUMPS, bumps);
    pattern->garment->bumps = bumps;
    return true;
}

/// From the cloth's own space at rest to the model's.
static ScrimAffine skin_pin(const Pin *pin, const ScrimPose *pose) {
    ScrimAffine skin = {0};
    for (int i = 0; i < pin->count; i++) {
        ScrimAffine moved = scrim_affine_multiply(pose->globals[pin->nodes[i]], pin->binds[i]);
        skin = scrim_affine_add_scaled(skin, moved, pin->weights[i]);
    }
    return skin;
}

/// Raises a pin over a paraboloid on each bump, so that the lift changes with no jump.
static ScrimAffine clear_bumps(const Pin *pin, ScrimAffine move, const Bumps *bumps,
                               const ScrimVec3 *places) {
    ScrimVec3 point = scrim_affine_apply(move, pin->point);
    ScrimVec3 outward =
        scrim_vec3_normalize(scrim_basis_apply(move.basis, pin->outward), pin->outward);
    float steepness = 1 / (2 * BUMP_ROUNDNESS * bumps->height);
    float lift = 0;
    for (int i = 0; i < bumps->count; i++) {
        ScrimVec3 offset = scrim_vec3_subtract(places[i], point);
        float above = scrim_vec3_dot(offset, outward);
        float aside_squared = scrim_vec3_dot(offset, offset) - above * above;
        lift = scrim_max(lift, above + BUMP_CLEARANCE * bumps->height - steepness * aside_squared);
    }
    move.origin =
        scrim_vec3_add_scaled(move.origin, outward, scrim_min(lift, MOST_LIFT * bumps->height));
    return move;
}

static void move_pins(const ScrimGarment *garment, const ScrimPose *pose, const Pin *pins,
                      int count, ScrimAffine *moves) {
    ScrimAffine to_cloth =
        scrim_affine_inverse(scrim_affine_multiply(pose->globals[garment->node], garment->offset));
    const Bumps *bumps = garment->bumps;
    ScrimVec3 places[MAX_BUMPS];
    for (int i = 0; bumps && i < bumps->count; i++) {
        const Pin *bump = &bumps->pins[i];
        places[i] =
            scrim_affine_apply(to_cloth, scrim_affine_apply(skin_pin(bump, pose), bump->point));
    }
    for (int i = 0; i < count; i++) {
        ScrimAffine move = scrim_affine_multiply(to_cloth, skin_pin(&pins[i], pose));
        moves[i] = bumps ? clear_bumps(&pins[i], move, bumps, places) : move;
    }
}

void scrim_garment_move_pins(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *pin_moves) {
    move_pins(garment, pose, garment->pins, garment->shape.strand_count, pin_moves);
    // A seam is a hinge. If a pin on the shoulder turned with the arm, it would fling its strand.
    for (int strand = 0; strand < garment->shape.strand_count; strand++) {
        ScrimVec3 rest = garment->pins[strand].point;
        ScrimVec3 shift = scrim_vec3_subtract(scrim_affine_apply(pin_moves[strand], rest), rest);
        pin_moves[strand] = (ScrimAffine){SCRIM_BASIS_IDENTITY, shift};
    }
}

void scrim_garment_skin_trim(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *joints) {
    move_pins(garment, pose, garment->trim_pins, garment->trim_joint_count, joints);
}
