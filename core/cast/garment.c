#include "garment.h"

#include "capsule_fit.h"

enum { MAX_BUMPS = 512, MAX_PADS = 64 };

/// Shares of the body's height to the neck.
static const float BUMP_REACH = 0.075f; ///< From a shoulder joint.
static const float BUMP_SPACING = 0.008f;
static const float BUMP_CLEARANCE = 0.006f;
static const float BUMP_ROUNDNESS = 0.035f; ///< The radius with which cloth bends over one.
static const float MOST_LIFT = 0.025f;
static const float MOST_PADDING = 0.025f;
static const float PAD_SINKING = 0.002f; ///< How deep a pin may stay in a capsule.

/// A shoulder plate swings with the arm, over skin that stays. Cloth that only followed the skin
/// beneath it would be cut by the plate's rim.
typedef struct ScrimGarmentBumps {
    float height; ///< The body's.
    int count;
    Pin pins[MAX_BUMPS];
} Bumps;

/// Capsules stand off the skin, and the more so as a joint bends. A strand that was pinned deep in
/// one could not get out of it by its first point.
typedef struct ScrimGarmentPadding {
    float sinking, most;
    int count;
    ScrimBodyCapsule capsules[MAX_PADS];
} Padding;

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

static void add_skin(Pin *pin, const Surface *surface, const SurfaceHit *place) {
    for (int corner = 0; place->triangle && corner < 3; corner++) {
        int nodes[SCRIM_MAX_INFLUENCES];
        float weights[SCRIM_MAX_INFLUENCES];
        int count = scrim_surface_corner_nodes(surface, place->triangle, corner, nodes, weights);
        for (int i = 0; i < count; i++) {
            add_weight(pin, surface, nodes[i], weights[i] * place->shares[corner]);
        }
    }
}

Pin scrim_pin_make(const Surface *surface, SurfaceHit place, ScrimVec3 outward, int carrier) {
    Pin pin = scrim_pin_among(surface, &place, 1, carrier);
    pin.point = place.point;
    pin.outward = outward;
    return pin;
}

Pin scrim_pin_among(const Surface *surface, const SurfaceHit *places, int count, int carrier) {
    Pin pin = {0};
    for (int i = 0; i < count; i++) {
        add_skin(&pin, surface, &places[i]);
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

static bool is_under_seam(const ScrimHumanoid *humanoid, int node) {
    static const ScrimBone BONES[] = {SCRIM_BONE_SPINE,    SCRIM_BONE_CHEST, SCRIM_BONE_UPPER_CHEST,
                                      SCRIM_BONE_NECK,     SCRIM_BONE_HEAD,  SCRIM_BONE_SHOULDER,
                                      SCRIM_BONE_UPPER_ARM};
    for (int i = 0; i < SCRIM_COUNT(BONES); i++) {
        ScrimSide twin = BONES[i] >= SCRIM_BONE_EYE ? SCRIM_SIDE_RIGHT : SCRIM_SIDE_LEFT;
        if (node == humanoid->nodes[BONES[i]] ||
            node == humanoid->nodes[scrim_bone_on_side(BONES[i], twin)]) {
            return true;
        }
    }
    return false;
}

bool scrim_pattern_add_padding(const Pattern *pattern, const Surface *surface,
                               const ScrimBody *body, ScrimArena *arena, ScrimError *error) {
    Padding *padding = SCRIM_NEW(arena, Padding, 1);
    if (!padding) {
        return SCRIM_FAIL_MEMORY(error);
    }
    padding->most = MOST_PADDING * surface->height;
    padding->sinking = PAD_SINKING * surface->height;
    for (int i = 0; i < body->capsule_count && padding->count < MAX_PADS; i++) {
        if (is_under_seam(surface->humanoid, body->capsules[i].node)) {
            padding->capsules[padding->count++] = body->capsules[i];
        }
    }
    pattern->garment->padding = padding;
    return true;
}

ScrimAffine scrim_pin_move(const Pin *pin, const ScrimPose *pose) {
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

/// The move that lifts a point out of the capsules. The shortest way out would jump across a
/// capsule as the point passed its axis, so it goes `outward`, and by no more than a few times its
/// depth.
static ScrimVec3 way_out(const Padding *padding, const ScrimShape *capsules, ScrimVec3 point,
                         ScrimVec3 outward) {
    float lift = 0;
    for (int i = 0; i < padding->count; i++) {
        ScrimVec3 axis = scrim_vec3_subtract(capsules[i].to, capsules[i].from);
        ScrimVec3 offset = scrim_vec3_subtract(point, capsules[i].from);
        float along = scrim_vec3_dot(offset, axis) / scrim_max(scrim_vec3_dot(axis, axis), 1e-30f);
        offset = scrim_vec3_add_scaled(offset, axis, -scrim_clamp(along, 0, 1));
        float radius = capsules[i].radius - padding->sinking, distance = scrim_vec3_length(offset);
        if (distance < radius) {
            float above = scrim_vec3_dot(offset, outward);
            float through =
                sqrtf(above * above + (radius - distance) * (radius + distance)) - above;
            lift = scrim_max(lift, scrim_min(through, 2 * (radius - distance)));
        }
    }
    return scrim_vec3_scale(outward, scrim_min(lift, padding->most));
}

/// From the model's space to the cloth's own.
static ScrimAffine to_cloth_in(const ScrimGarment *garment, const ScrimPose *pose) {
    return scrim_affine_inverse(
        scrim_affine_multiply(pose->globals[garment->node], garment->offset));
}

static void pose_padding(const ScrimGarment *garment, const ScrimPose *pose, ScrimShape *capsules) {
    ScrimAffine to_cloth = to_cloth_in(garment, pose);
    for (int i = 0; i < garment->padding->count; i++) {
        const ScrimBodyCapsule *capsule = &garment->padding->capsules[i];
        capsules[i] = scrim_capsule_moved(
            capsule->shape, scrim_affine_multiply(to_cloth, pose->globals[capsule->node]));
    }
}

static void clear_padding(const ScrimGarment *garment, const ScrimPose *pose, const Pin *pins,
                          int count, ScrimAffine *moves) {
    ScrimShape capsules[MAX_PADS];
    pose_padding(garment, pose, capsules);
    for (int i = 0; i < count; i++) {
        if (pins[i].standoff > 0) {
            ScrimVec3 way = way_out(garment->padding, capsules,
                                    scrim_affine_apply(moves[i], pins[i].point), pins[i].outward);
            moves[i].origin = scrim_vec3_add_scaled(moves[i].origin, way, pins[i].standoff);
        }
    }
}

static void move_pins(const ScrimGarment *garment, const ScrimPose *pose, const Pin *pins,
                      int count, ScrimAffine *moves) {
    ScrimAffine to_cloth = to_cloth_in(garment, pose);
    const Bumps *bumps = garment->bumps;
    ScrimVec3 places[MAX_BUMPS];
    for (int i = 0; bumps && i < bumps->count; i++) {
        const Pin *bump = &bumps->pins[i];
        places[i] = scrim_affine_apply(to_cloth,
                                       scrim_affine_apply(scrim_pin_move(bump, pose), bump->point));
    }
    for (int i = 0; i < count; i++) {
        ScrimAffine move = scrim_affine_multiply(to_cloth, scrim_pin_move(&pins[i], pose));
        moves[i] = bumps ? clear_bumps(&pins[i], move, bumps, places) : move;
    }
    if (garment->padding) {
        clear_padding(garment, pose, pins, count, moves);
    }
}

/// The line through the pins as the body carries them.
static void find_seam(const ScrimGarment *garment, const ScrimPose *pose, ScrimVec3 *seam) {
    ScrimAffine moves[MAX_SEAM_PINS];
    move_pins(garment, pose, garment->pins, garment->shape.strand_count, moves);
    for (int strand = 0; strand < garment->shape.strand_count; strand++) {
        seam[strand] = scrim_affine_apply(moves[strand], garment->pins[strand].point);
    }
}

/// Writes how far along a line each of its points is, and gives the last of those.
static float measure_line(const ScrimVec3 *points, int count, float *arcs) {
    arcs[0] = 0;
    for (int i = 1; i < count; i++) {
        arcs[i] = arcs[i - 1] + scrim_vec3_distance(points[i], points[i - 1]);
    }
    return arcs[count - 1];
}

/// The place that is `arc` along a line of two or more points.
static ScrimVec3 place_on_line(const ScrimVec3 *points, const float *arcs, int count, float arc) {
    int next = 1;
    while (next < count - 1 && arcs[next] < arc) {
        next++;
    }
    float share = (arc - arcs[next - 1]) / scrim_max(arcs[next] - arcs[next - 1], 1e-30f);
    return scrim_vec3_lerp(points[next - 1], points[next], scrim_clamp(share, 0, 1));
}

/// Skin stretches most where two bones meet. The pins are spaced evenly along the seam, like rings
/// on a rail, so that all the links share what would otherwise fall on one.
static void space_pins(const ScrimGarment *garment, const ScrimPose *pose, ScrimVec3 *places) {
    int count = garment->shape.strand_count;
    ScrimVec3 seam[MAX_SEAM_PINS] = {0};
    float arcs[MAX_SEAM_PINS] = {0};
    find_seam(garment, pose, seam);
    float spacing = measure_line(seam, count, arcs) / (float)(count - 1);
    for (int strand = 0; strand < count; strand++) {
        places[strand] = place_on_line(seam, arcs, count, spacing * (float)strand);
    }
    if (garment->padding) {
        // The seam is straight from one point to the next, and so cuts across a small capsule.
        ScrimShape capsules[MAX_PADS];
        pose_padding(garment, pose, capsules);
        for (int i = 0; i < count; i++) {
            places[i] = scrim_vec3_add(places[i], way_out(garment->padding, capsules, places[i],
                                                          garment->pins[i].outward));
        }
    }
}

void scrim_pattern_sew(const Pattern *pattern, const Surface *surface) {
    const ScrimClothShape *shape = &pattern->garment->shape;
    ScrimVec3 places[MAX_SEAM_PINS];
    pattern->garment->has_even_seam = true;
    space_pins(pattern->garment, surface->rest, places);
    for (int strand = 0; strand < shape->strand_count; strand++) {
        pattern->points[strand * shape->point_counts[0]] = places[strand];
    }
}

void scrim_garment_move_pins(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *pin_moves) {
    const ScrimClothShape *shape = &garment->shape;
    ScrimVec3 spaced[MAX_SEAM_PINS];
    if (garment->has_even_seam) {
        space_pins(garment, pose, spaced);
    } else {
        move_pins(garment, pose, garment->pins, shape->strand_count, pin_moves);
    }
    // A seam is a hinge. If a pin on the shoulder turned with the arm, it would fling its strand.
    const ScrimVec3 *rest = shape->points;
    for (int strand = 0; strand < shape->strand_count; rest += shape->point_counts[strand++]) {
        ScrimVec3 place =
            garment->has_even_seam ? spaced[strand] : scrim_affine_apply(pin_moves[strand], *rest);
        pin_moves[strand] = (ScrimAffine){SCRIM_BASIS_IDENTITY, scrim_vec3_subtract(place, *rest)};
    }
}

void scrim_garment_skin_trim(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *joints) {
    move_pins(garment, pose, garment->trim_pins, garment->trim_joint_count, joints);
}
