// Two-bone inverse kinematics for an arm or a leg. The middle joint is a hinge, so the upper bone
// rolls to bring the hinge across the plane in which the limb now bends.
#include "bend.h"

/// The sines of the bends, of 10 and 30 degrees, between which a limb starts to show its hinge.
#define NEARLY_STRAIGHT 0.17f
#define PLAINLY_BENT 0.5f
/// Of a wrist's twist, about this much goes to the forearm, whose skin would otherwise pinch.
#define FOREARM_SHARE 0.6

/// Radians that a shoulder comes forward in a reach right across the body.
#define SHOULDER_SWING 0.55

static const ScrimBend UNBENT = {0};

/// A limb as two straight bones.
typedef struct Triangle {
    ScrimVec3 root;
    ScrimVec3 upper, lower; ///< Unit vectors along them.
    ScrimVec3 hinge;        ///< The limb folds by turning the lower bone anticlockwise about it.
    float upper_length, lower_length;
} Triangle;

/// What is left of a vector across a unit axis, at length 1.
static ScrimVec3 across(ScrimVec3 vector, ScrimVec3 axis, ScrimVec3 fallback) {
    ScrimVec3 rest = scrim_vec3_add_scaled(vector, axis, -scrim_vec3_dot(vector, axis));
    bool is_clear = scrim_vec3_length(rest) > 1e-4f * scrim_vec3_length(vector);
    return is_clear ? scrim_vec3_normalize(rest, fallback) : fallback;
}

/// A body at rest faces +Z. Its elbows fold forward, and its knees back.
static ScrimVec3 natural_hinge(const ScrimLimb *limb, const ScrimPose *pose) {
    ScrimVec3 bone = scrim_vec3_subtract(scrim_node_rest(pose->model, limb->lower).origin,
                                         scrim_node_rest(pose->model, limb->upper).origin);
    ScrimVec3 hinge = scrim_vec3_cross(bone, scrim_vec3(0, 0, limb->is_leg ? -1 : 1));
    return scrim_quat_rotate(scrim_bend_turned(&UNBENT, pose, limb->upper),
                             scrim_vec3_normalize(hinge, scrim_vec3(-1, 0, 0)));
}

static Triangle measure(const ScrimLimb *limb, const ScrimPose *pose) {
    ScrimVec3 root = pose->globals[limb->upper].origin, joint = pose->globals[limb->lower].origin;
    ScrimVec3 upper = scrim_vec3_subtract(joint, root);
    ScrimVec3 lower = scrim_vec3_subtract(pose->globals[limb->end].origin, joint);
    Triangle shape = {.root = root,
                      .upper = scrim_vec3_normalize(upper, scrim_vec3(0, -1, 0)),
                      .upper_length = scrim_vec3_length(upper),
                      .lower_length = scrim_vec3_length(lower)};
    shape.lower = scrim_vec3_normalize(lower, shape.upper);
    ScrimVec3 natural = natural_hinge(limb, pose),
              seen = scrim_vec3_cross(shape.upper, shape.lower);
    float sine = scrim_vec3_dot(shape.upper, shape.lower) > 0 ? scrim_vec3_length(seen) : 1;
    float trust = scrim_clamp((sine - NEARLY_STRAIGHT) / (PLAINLY_BENT - NEARLY_STRAIGHT), 0, 1);
    shape.hinge = scrim_vec3_normalize(
        scrim_vec3_lerp(natural, scrim_vec3_normalize(seen, natural), trust), natural);
    return shape;
}

static float ease_between(float from, float to, float number) {
    float share = scrim_clamp((number - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/// The chest or the hips turn with the limb's parent, but for a shrug.
static ScrimQuat body_turn(const ScrimLimb *limb, const ScrimPose *pose) {
    return scrim_bend_turned(&UNBENT, pose, pose->model->nodes[limb->upper].parent);
}

/// From 0 for a point on an arm's own side or behind the back, to 1 for one across the chest.
static float crossing_of(const ScrimLimb *limb, const ScrimPose *pose, const Triangle *arm,
                         ScrimVec3 point) {
    if (limb->is_leg) {
        return 0;
    }
    ScrimVec3 way =
        scrim_quat_rotate(scrim_quat_inverse(body_turn(limb, pose)),
                          scrim_vec3_subtract(point, pose->globals[limb->upper].origin));
    float length = scrim_max(arm->upper_length + arm->lower_length, scrim_vec3_length(way));
    float inward = limb->is_right ? way.x : -way.x;
    return ease_between(0.05f, 0.6f, inward / length) * ease_between(-0.3f, 0.1f, way.z / length);
}

/// Where an elbow or a knee points of itself when its limb lies along `axis`. It is carried the
/// shortest way from one easy pose, which fails only opposite that pose, where no limb goes.
static ScrimVec3 natural_side(const ScrimLimb *limb, const ScrimPose *pose, ScrimVec3 axis) {
    float out = limb->is_right ? -1 : 1;
    ScrimVec3 easy_axis = limb->is_leg ? scrim_vec3(0, -1, 0.3f) : scrim_vec3(0.4f * out, -0.4f, 1);
    ScrimVec3 easy_side = limb->is_leg ? scrim_vec3(0, 0, 1) : scrim_vec3(0.3f * out, -1, -0.5f);
    ScrimQuat body = body_turn(limb, pose);
    ScrimQuat carry =
        scrim_quat_between(scrim_quat_rotate(body, scrim_vec3_normalize(easy_axis, axis)), axis);
    return across(scrim_quat_rotate(scrim_quat_multiply(carry, body), easy_side), axis,
                  scrim_vec3_perpendicular(axis));
}

/// An elbow that hung beneath an arm across the chest would be inside it, so it comes forward.
static ScrimVec3 clear_of_chest(const ScrimLimb *limb, const ScrimPose *pose, ScrimVec3 axis,
                                ScrimVec3 side, float crossing) {
    ScrimVec3 ahead = {limb->is_right ? -0.4f : 0.4f, -0.6f, 1};
    ScrimVec3 clear = across(scrim_quat_rotate(body_turn(limb, pose), ahead), axis, side);
    return across(scrim_vec3_lerp(side, clear, crossing), axis, side);
}

/// A small correction keeps the side that the animation gave the joint. A long reach owes nothing
/// to the animation, and takes the natural one.
static ScrimVec3 unguided_side(const ScrimLimb *limb, const ScrimPose *pose, const Triangle *was,
                               ScrimVec3 axis, ScrimVec3 point) {
    ScrimVec3 end = pose->globals[limb->end].origin;
    ScrimVec3 natural = clear_of_chest(limb, pose, axis, natural_side(limb, pose, axis),
                                       crossing_of(limb, pose, was, point));
    ScrimVec3 old_axis = scrim_vec3_normalize(scrim_vec3_subtract(end, was->root), was->upper);
    ScrimVec3 kept = scrim_quat_rotate(scrim_quat_between(old_axis, axis),
                                       scrim_vec3_cross(old_axis, was->hinge));
    float far = scrim_vec3_distance(point, end) / (was->upper_length + was->lower_length);
    float share = scrim_clamp(2 * far - 0.4f, 0, 1);
    return across(scrim_vec3_lerp(across(kept, axis, natural), natural, share), axis, natural);
}

static Triangle solve(const ScrimLimb *limb, const ScrimPose *pose, const Triangle *was,
                      const ScrimReach *reach) {
    float upper = was->upper_length, lower = was->lower_length;
    ScrimVec3 way = scrim_vec3_subtract(reach->point, was->root);
    ScrimVec3 axis = scrim_vec3_normalize(way, was->upper);
    float least = scrim_max(fabsf(upper - lower), 1e-3f * (upper + lower));
    float distance = scrim_clamp(scrim_vec3_length(way), least, upper + lower);
    ScrimVec3 end = scrim_vec3_scale(axis, distance);
    ScrimVec3 side = unguided_side(limb, pose, was, axis, scrim_vec3_add(was->root, end));
    if (reach->has_pole) {
        side = across(scrim_vec3_subtract(reach->pole, was->root), axis, side);
    }
    // The law of cosines gives how far along the axis the joint lies.
    float along = (distance + (upper - lower) * (upper + lower) / distance) / 2;
    float aside = sqrtf(scrim_max((upper - along) * (upper + along), 0));
    ScrimVec3 joint = scrim_vec3_add_scaled(scrim_vec3_scale(axis, along), side, aside);
    return (Triangle){.upper = scrim_vec3_normalize(joint, axis),
                      .lower = scrim_vec3_normalize(scrim_vec3_subtract(end, joint), axis),
                      .hinge = scrim_vec3_cross(side, axis)};
}

static ScrimQuat turn_between(ScrimQuat from, ScrimQuat to) {
    return scrim_quat_multiply(to, scrim_quat_inverse(from));
}

/// The part of a wrist's turn that the forearm takes. As a sine it has no jump at half a turn.
static ScrimQuat forearm_twist(ScrimQuat wrist, ScrimVec3 forearm) {
    float half_sine = scrim_vec3_dot(scrim_vec3(wrist.x, wrist.y, wrist.z), forearm);
    return scrim_quat_from_axis(forearm, FOREARM_SHARE * 2 * half_sine * wrist.w);
}

/// Brings the shoulder forward as far as the point is further across than the hand already is.
static ScrimQuat shoulder_swing(const ScrimLimb *limb, const ScrimPose *pose, const Triangle *arm,
                                ScrimVec3 point) {
    float more = crossing_of(limb, pose, arm, point) -
                 crossing_of(limb, pose, arm, pose->globals[limb->end].origin);
    ScrimVec3 up = scrim_quat_rotate(body_turn(limb, pose), scrim_vec3(0, 1, 0));
    return scrim_quat_from_axis(up, (limb->is_right ? 1 : -1) * SHOULDER_SWING * fmaxf(more, 0));
}

ScrimBend scrim_limb_reach(const ScrimLimb *limb, const ScrimPose *pose, const ScrimReach *reach) {
    Triangle was = measure(limb, pose);
    bool has_length = was.upper_length > 1e-9f && was.lower_length > 1e-9f;
    ScrimBend bend = {0};
    ScrimQuat shoulder = SCRIM_QUAT_IDENTITY;
    if (limb->has_shoulder) {
        shoulder = has_length ? shoulder_swing(limb, pose, &was, reach->point) : shoulder;
        scrim_bend_turn(&bend, pose, limb->shoulder, shoulder);
        was.root = scrim_bend_global(&bend, pose, limb->upper).origin;
    }
    Triangle now = has_length ? solve(limb, pose, &was, reach) : was;
    // These three are each bone's whole turn, with what it gets from its parent.
    ScrimQuat upper = turn_between(scrim_quat_facing(was.upper, was.hinge),
                                   scrim_quat_facing(now.upper, now.hinge));
    ScrimQuat lower = turn_between(scrim_quat_facing(was.lower, was.hinge),
                                   scrim_quat_facing(now.lower, now.hinge));
    ScrimQuat end = limb->is_leg ? SCRIM_QUAT_IDENTITY : lower;
    if (reach->has_rotation) {
        end = turn_between(scrim_basis_rotation(pose->globals[limb->end].basis), reach->rotation);
    }
    if (reach->has_rotation && !limb->is_leg) {
        lower = scrim_quat_multiply(forearm_twist(turn_between(lower, end), now.lower), lower);
    }
    scrim_bend_turn(&bend, pose, limb->upper, turn_between(shoulder, upper));
    scrim_bend_turn(&bend, pose, limb->lower, turn_between(upper, lower));
    scrim_bend_turn(&bend, pose, limb->end, turn_between(lower, end));
    return bend;
}
