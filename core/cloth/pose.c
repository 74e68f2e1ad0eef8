// Changes a cloth between its steps. Each change goes by way of the cloth's own space.
#include "layers/layers.h"

#include <scrim/cloth/pose.h>

/// A pin that moves by less than this, at a scale of 1, or turns by less, has only been rounded.
static const float ROUNDING = 1e-6f;

/// How the cloth's own space lies in the world.
typedef struct Bearing {
    ScrimQuat rotation;
    ScrimBasis sizing;
    float mirror; ///< -1 if the sizing flips X, or else 1.
} Bearing;

static Bearing bearing_of(const ScrimCloth *cloth) {
    ScrimBasis sizing = cloth->recipe.sizing;
    return (Bearing){cloth->anchor.rotation, sizing,
                     scrim_basis_determinant(sizing) < 0 ? -1.0f : 1.0f};
}

/// An axis is mirrored the other way from a direction.
static ScrimVec3 mirror_axis(const Bearing *bearing, ScrimVec3 axis) {
    return scrim_vec3(axis.x, axis.y * bearing->mirror, axis.z * bearing->mirror);
}

static ScrimQuat mirror_turn(const Bearing *bearing, ScrimQuat turn) {
    return (ScrimQuat){turn.x, turn.y * bearing->mirror, turn.z * bearing->mirror, turn.w};
}

static ScrimVec3 own_axis(const Bearing *bearing, ScrimVec3 axis) {
    return mirror_axis(bearing, scrim_quat_rotate(scrim_quat_inverse(bearing->rotation), axis));
}

static ScrimVec3 world_axis(const Bearing *bearing, ScrimVec3 axis) {
    return scrim_quat_rotate(bearing->rotation, mirror_axis(bearing, axis));
}

static ScrimVec3 own_vector(const Bearing *bearing, ScrimVec3 vector) {
    return scrim_basis_apply(scrim_basis_inverse(bearing->sizing),
                             scrim_quat_rotate(scrim_quat_inverse(bearing->rotation), vector));
}

static ScrimVec3 world_vector(const Bearing *bearing, ScrimVec3 vector) {
    return scrim_quat_rotate(bearing->rotation, scrim_basis_apply(bearing->sizing, vector));
}

static ScrimQuat own_turn(const Bearing *bearing, ScrimQuat rotation, ScrimQuat rest) {
    ScrimQuat within = scrim_quat_multiply(scrim_quat_inverse(bearing->rotation), rotation);
    return mirror_turn(bearing, scrim_quat_multiply(within, scrim_quat_inverse(rest)));
}

static ScrimQuat world_rotation(const Bearing *bearing, ScrimQuat turn, ScrimQuat rest) {
    return scrim_quat_normalize(scrim_quat_multiply(
        bearing->rotation, scrim_quat_multiply(mirror_turn(bearing, turn), rest)));
}

static ScrimQuat rest_rotation(const ScrimCloth *cloth, int strand, int row) {
    return cloth->rest_rotations[cloth->strands[strand].first + row];
}

static ScrimVec3 way_to(const ScrimCloth *cloth, int strand, int row) {
    return scrim_vec3_subtract(scrim_cloth_position(cloth, strand, row),
                               scrim_cloth_position(cloth, strand, row - 1));
}

/// Of the point before this one. A pin's counts as none.
static ScrimVec3 velocity_before(const ScrimCloth *cloth, int strand, int row) {
    Stem stem = row > 1 ? (Stem){strand, row - 1, 0} : stem_of(cloth, strand);
    return stem.strand >= 0 && stem.row > 0
               ? scrim_cloth_motion(cloth, stem.strand, stem.row).velocity
               : scrim_vec3(0, 0, 0);
}

static void wake(ScrimCloth *cloth) {
    cloth->watch = (Watch){.speed = cloth->watch.speed, .resets = cloth->watch.resets};
}

void scrim_cloth_read_pose(const ScrimCloth *cloth, ScrimSegmentPose *pose) {
    Bearing bearing = bearing_of(cloth);
    for (int number = 0; number < cloth->layout.strand_count; number++) {
        int strand = cloth->slots[number];
        *pose++ = (ScrimSegmentPose){.turn = SCRIM_QUAT_IDENTITY};
        for (int row = 1; row < cloth->strands[strand].count; row++, pose++) {
            Motion motion = scrim_cloth_motion(cloth, strand, row);
            *pose = (ScrimSegmentPose){
                .turn = own_turn(&bearing, motion.rotation, rest_rotation(cloth, strand, row)),
                .spin = own_axis(&bearing, scrim_vec3_subtract(motion.spin, cloth->anchor.spin)),
                .strain = motion.strain,
                .is_torn = is_torn(cloth, strand, row)};
            if (pose->is_torn) {
                pose->gap = own_vector(&bearing, way_to(cloth, strand, row));
                pose->parting =
                    own_vector(&bearing, scrim_vec3_subtract(motion.velocity,
                                                             velocity_before(cloth, strand, row)));
            }
        }
    }
}

/// A piece that is torn off goes where the pose has it, whether or not it was torn off there.
static void approach_gap(ScrimCloth *cloth, int strand, int row, const ScrimSegmentPose *pose,
                         float share) {
    Bearing bearing = bearing_of(cloth);
    const ScrimVec3 *rest = &cloth->rest_points[cloth->strands[strand].first + row];
    ScrimVec3 whole = scrim_quat_rotate(pose->turn, scrim_vec3_subtract(rest[0], rest[-1]));
    ScrimVec3 wanted = scrim_vec3_add(scrim_cloth_position(cloth, strand, row - 1),
                                      world_vector(&bearing, pose->is_torn ? pose->gap : whole));
    scrim_cloth_set_position(
        cloth, strand, row,
        scrim_vec3_lerp(scrim_cloth_position(cloth, strand, row), wanted, share));
}

/// Row by row, since each piece is placed from the end of the piece before.
static void approach_gaps(ScrimCloth *cloth, const ScrimSegmentPose *pose, float share) {
    for (int row = 1; row < cloth->layout.row_count; row++) {
        bool any_torn = false;
        for (int number = 0, first = 0; number < cloth->layout.strand_count; number++) {
            int strand = cloth->slots[number];
            if (row < cloth->strands[strand].count && is_torn(cloth, strand, row)) {
                approach_gap(cloth, strand, row, &pose[first + row], share);
                any_torn = true;
            }
            first += cloth->strands[strand].count;
        }
        if (any_torn) {
            scrim_cloth_lay(cloth);
        }
    }
}

void scrim_cloth_approach_pose(ScrimCloth *cloth, const ScrimSegmentPose *pose, float share) {
    Bearing bearing = bearing_of(cloth);
    const ScrimSegmentPose *first = pose;
    for (int number = 0; number < cloth->layout.strand_count; number++) {
        int strand = cloth->slots[number];
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            Motion motion = scrim_cloth_motion(cloth, strand, row);
            ScrimQuat wanted =
                world_rotation(&bearing, first[row].turn, rest_rotation(cloth, strand, row));
            float strain = scrim_clamp(first[row].strain, LEAST_STRAIN, MOST_STRAIN);
            motion.rotation = share < 1 ? scrim_quat_slerp(motion.rotation, wanted, share) : wanted;
            motion.strain = cloth->uses.stretch ? scrim_lerp(motion.strain, strain, share) : 0;
            scrim_cloth_set_motion(cloth, strand, row, motion);
        }
        first += cloth->strands[strand].count;
    }
    scrim_cloth_lay(cloth);
    approach_gaps(cloth, pose, share);
    wake(cloth);
    if (share == 1) {
        scrim_layers_forget(cloth);
    }
}

void scrim_cloth_take_motion(ScrimCloth *cloth, const ScrimSegmentPose *pose) {
    Bearing bearing = bearing_of(cloth);
    for (int number = 0; number < cloth->layout.strand_count; number++) {
        int strand = cloth->slots[number];
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            Motion motion = scrim_cloth_motion(cloth, strand, row);
            motion.spin = world_axis(&bearing, pose[row].spin);
            ScrimVec3 gain = pose[row].is_torn && is_torn(cloth, strand, row)
                                 ? world_vector(&bearing, pose[row].parting)
                                 : scrim_vec3_cross(motion.spin, way_to(cloth, strand, row));
            motion.velocity = scrim_vec3_add(velocity_before(cloth, strand, row), gain);
            scrim_cloth_set_motion(cloth, strand, row, motion);
        }
        pose += cloth->strands[strand].count;
    }
    wake(cloth);
}

void scrim_cloth_slow(ScrimCloth *cloth, float share) {
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            Motion motion = scrim_cloth_motion(cloth, strand, row);
            ScrimVec3 still =
                scrim_vec3_scale(cloth->anchor.velocity, is_adrift(cloth, strand, row) ? -1.0f : 0);
            motion.velocity = scrim_vec3_lerp(still, motion.velocity, share);
            motion.spin = scrim_vec3_scale(motion.spin, share);
            scrim_cloth_set_motion(cloth, strand, row, motion);
        }
    }
    cloth->watch.speed *= share;
    wake(cloth);
}

void scrim_cloth_set_pace(ScrimCloth *cloth, ScrimVec3 velocity) {
    Anchor before = cloth->anchor;
    cloth->anchor.velocity = velocity;
    cloth->anchor.spin = scrim_vec3(0, 0, 0);
    scrim_cloth_leave_adrift(cloth, &before);
    cloth->winds.count = 0;
}

/// A lone strand is carried by its own clamp. Linked ones must all turn alike.
static Bearing carrier_of(const ScrimCloth *cloth, int strand) {
    Bearing bearing = bearing_of(cloth);
    int root = cloth->strands[strand].root;
    if (!cloth->layout.linked) {
        bearing.rotation = scrim_quat_multiply(scrim_cloth_motion(cloth, root, 0).rotation,
                                               scrim_quat_inverse(rest_rotation(cloth, root, 0)));
    }
    return bearing;
}

/// Rewrites the state in place: into each strand's carrier's space, or back out of it.
static void restate(ScrimCloth *cloth, bool is_back) {
    ScrimVec3 (*vector)(const Bearing *, ScrimVec3) = is_back ? world_vector : own_vector;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        Bearing bearing = carrier_of(cloth, strand);
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            if (is_adrift(cloth, strand, row)) {
                continue;
            }
            Motion motion = scrim_cloth_motion(cloth, strand, row);
            motion.rotation = (is_back ? world_rotation : own_turn)(
                &bearing, motion.rotation, rest_rotation(cloth, strand, row));
            motion.spin = (is_back ? world_axis : own_axis)(&bearing, motion.spin);
            motion.velocity = vector(&bearing, motion.velocity);
            motion.impulse = vector(&bearing, motion.impulse);
            scrim_cloth_set_motion(cloth, strand, row, motion);
            if (is_torn(cloth, strand, row)) {
                scrim_cloth_set_position(
                    cloth, strand, row, vector(&bearing, scrim_cloth_position(cloth, strand, row)));
            }
        }
    }
}

static bool is_rounding(ScrimQuat from, ScrimQuat to) {
    return scrim_vec3_length(scrim_cloth_turn_between(from, to)) < ROUNDING;
}

/// Whether the pins have just been aimed at where they are.
static bool stays(const ScrimCloth *cloth, const Anchor *next) {
    float least = ROUNDING * cloth->scale;
    bool is_same =
        scrim_vec3_length(scrim_double3_relative(next->origin, cloth->anchor.origin)) < least &&
        is_rounding(cloth->anchor.rotation, next->rotation);
    for (int strand = 0; is_same && strand < cloth->layout.strand_count; strand++) {
        Pin pin;
        scrim_cloth_gather(cloth, STRAND_FIELD(cloth, pins, Pin, strand, from), &pin, sizeof pin);
        int root = cloth->strands[strand].root;
        is_same =
            scrim_vec3_distance(scrim_cloth_position(cloth, root, 0), pin.to.position) < least &&
            is_rounding(scrim_cloth_motion(cloth, root, 0).rotation, pin.to.rotation);
    }
    return is_same;
}

static bool is_resized(ScrimBasis from, ScrimBasis to) {
    return scrim_vec3_distance(from.x, to.x) + scrim_vec3_distance(from.y, to.y) +
               scrim_vec3_distance(from.z, to.z) >
           0;
}

static void move_whole(ScrimCloth *cloth, const ScrimClothInput *input, const Recipe *recipe) {
    Anchor before = cloth->anchor;
    Bearing from = bearing_of(cloth);
    restate(cloth, false);
    scrim_cloth_follow_recipe(cloth, recipe);
    cloth->anchor = scrim_cloth_aim_pins(cloth, input);
    Bearing to = bearing_of(cloth);
    cloth->anchor.velocity = world_vector(&to, own_vector(&from, before.velocity));
    cloth->anchor.spin = world_axis(&to, own_axis(&from, before.spin));
    scrim_cloth_jump_pins(cloth);
    restate(cloth, true);
    scrim_cloth_leave_adrift(cloth, &before);
    scrim_cloth_lay(cloth);
    wake(cloth);
}

bool scrim_cloth_carry(ScrimCloth *cloth, const ScrimClothInput *input, const ScrimJobs *jobs,
                       ScrimError *error) {
    if (!cloth->started) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "a cloth must be started before it is carried");
    }
    if (!scrim_cloth_admit(cloth, input, jobs, error)) {
        return false;
    }
    scrim_cloth_take_tears(cloth, input->torn);
    Recipe recipe = scrim_cloth_recipe(cloth, input);
    recipe.substeps = cloth->recipe.substeps;
    recipe.seconds = cloth->recipe.seconds;
    Anchor next = scrim_cloth_aim_pins(cloth, input);
    // Cloth that stays where it is keeps its very bits, however long it is frozen.
    if (is_resized(cloth->recipe.sizing, recipe.sizing) || !stays(cloth, &next)) {
        move_whole(cloth, input, &recipe);
    }
    cloth->colliders.count = input->collider_count;
    for (int index = 0; index < input->collider_count; index++) {
        cloth->colliders.items[index] = input->colliders[index];
    }
    return true;
}
