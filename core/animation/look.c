// Turning a head and its eyes toward a point.
#include "bend.h"

/// The neck's share of the head's turn.
#define NECK_SHARE 0.4f
/// Within this many radians of straight behind or straight above, a look stops turning aside, so
/// that it does not flip from one shoulder to the other as its point goes by.
#define BLIND_ANGLE 0.4f

/// The eyes move as the head turns, so the head aims again from where they have got to.
enum { AIMING_ROUNDS = 4 };

static const ScrimBend UNBENT = {0};

/// For a model that says nothing of its eyes: they point true, as far as a person's can.
static const ScrimEyes PLAIN_EYES = {
    .inner = {30, 30}, .outer = {30, 30}, .down = {25, 25}, .up = {20, 20}};

/// Radians to the left of +Z, and below it.
typedef struct Bearing {
    float yaw, pitch;
} Bearing;

static Bearing bearing_of(ScrimVec3 way) {
    float level = sqrtf(way.x * way.x + way.z * way.z);
    return (Bearing){(float)scrim_atan2(way.x, way.z), (float)scrim_atan2(-way.y, level)};
}

static ScrimQuat turn_to(Bearing bearing) {
    return scrim_quat_multiply(scrim_quat_from_axis(scrim_vec3(0, 1, 0), bearing.yaw),
                               scrim_quat_from_axis(scrim_vec3(1, 0, 0), bearing.pitch));
}

/// How much of a turn aside is left, near the two places where its side is in doubt.
static float certainty(Bearing bearing) {
    float from_behind = (float)SCRIM_PI - fabsf(bearing.yaw);
    float from_plumb = (float)SCRIM_PI / 2 - fabsf(bearing.pitch);
    return scrim_clamp(scrim_min(from_behind, from_plumb) / BLIND_ANGLE, 0, 1);
}

static Bearing bearing_from(ScrimQuat facing, ScrimVec3 origin, ScrimVec3 point) {
    ScrimVec3 way = scrim_vec3_subtract(point, origin);
    return bearing_of(scrim_quat_rotate(scrim_quat_inverse(facing), way));
}

static const ScrimEyes *declared_eyes(const ScrimModel *model) {
    return model->acting ? model->acting->eyes : NULL;
}

static ScrimVec3 between_eyes(const ScrimHead *head, const ScrimBend *bend, const ScrimPose *pose) {
    const ScrimEyes *eyes = declared_eyes(pose->model);
    bool has_offset = eyes && eyes->has_offset;
    if (has_offset || head->eyes[0] < 0 || head->eyes[1] < 0) {
        return scrim_affine_apply(scrim_bend_global(bend, pose, head->head),
                                  has_offset ? eyes->offset : (ScrimVec3){0});
    }
    return scrim_vec3_lerp(scrim_bend_global(bend, pose, head->eyes[0]).origin,
                           scrim_bend_global(bend, pose, head->eyes[1]).origin, 0.5f);
}

static ScrimBend turn_head(const ScrimHead *head, const ScrimPose *pose, ScrimQuat turn) {
    ScrimBend bend = {0};
    if (head->neck >= 0) {
        ScrimQuat share = scrim_quat_slerp(SCRIM_QUAT_IDENTITY, turn, NECK_SHARE);
        scrim_bend_turn(&bend, pose, head->neck, share);
        turn = scrim_quat_multiply(turn, scrim_quat_inverse(share));
    }
    scrim_bend_turn(&bend, pose, head->head, turn);
    return bend;
}

static ScrimBend aim_head(const ScrimHead *head, const ScrimPose *pose, const ScrimLook *look) {
    int torso = pose->model->nodes[head->neck >= 0 ? head->neck : head->head].parent;
    ScrimQuat chest = scrim_bend_turned(&UNBENT, pose, torso);
    ScrimVec3 forward =
        scrim_quat_rotate(scrim_bend_turned(&UNBENT, pose, head->head), scrim_vec3(0, 0, 1));
    // Only yaw and pitch are replaced, so the head keeps the tilt that its animation gives it.
    ScrimQuat was =
        scrim_quat_multiply(chest, turn_to(bearing_from(chest, (ScrimVec3){0}, forward)));
    ScrimQuat turn = SCRIM_QUAT_IDENTITY;
    for (int round = 0; round < AIMING_ROUNDS; round++) {
        ScrimBend bend = turn_head(head, pose, turn);
        Bearing wanted = bearing_from(chest, between_eyes(head, &bend, pose), look->point);
        Bearing allowed = {scrim_clamp(wanted.yaw, -look->max_yaw, look->max_yaw) *
                               certainty(wanted),
                           scrim_clamp(wanted.pitch, -look->max_pitch, look->max_pitch)};
        turn = scrim_quat_multiply(scrim_quat_multiply(chest, turn_to(allowed)),
                                   scrim_quat_inverse(was));
    }
    return turn_head(head, pose, scrim_quat_slerp(SCRIM_QUAT_IDENTITY, turn, look->head));
}

/// An angle in radians through VRM's range map for its sign, which it keeps.
static float map_range(float angle, ScrimRangeMap positive, ScrimRangeMap negative) {
    ScrimRangeMap map = angle > 0 ? positive : negative;
    float share = angle / (float)SCRIM_RADIANS_PER_DEGREE / scrim_max(map.input, 1e-3f);
    return scrim_clamp(share, -1, 1) * map.output;
}

/// Adds the eyes to the bend, each turned this share of the way to its bearing from the face.
static void turn_eyes(ScrimBend *bend, const ScrimPose *pose, const int nodes[2],
                      const Bearing bearings[2], float share) {
    const ScrimModel *model = pose->model;
    const ScrimEyes *eyes = declared_eyes(model) ? declared_eyes(model) : &PLAIN_EYES;
    for (int side = 0; side < 2; side++) {
        // Expressions move both eyes at once, by the outer map.
        ScrimRangeMap inner = eyes->use_expressions ? eyes->outer : eyes->inner;
        float left = side == 0 ? map_range(bearings[side].yaw, eyes->outer, inner)
                               : map_range(bearings[side].yaw, inner, eyes->outer);
        float down = map_range(bearings[side].pitch, eyes->down, eyes->up);
        left *= certainty(bearings[side]);
        if (eyes->use_expressions) {
            bend->glance = (ScrimVec2){left * share, down * share};
            bend->glance_share = share;
        } else if (nodes[side] >= 0) {
            const ScrimNode *eye = &model->nodes[nodes[side]];
            ScrimQuat turn =
                scrim_turn_within(scrim_node_rest(model, eye->parent).basis,
                                  scrim_quat_from_euler((ScrimDouble3){down, left, 0}));
            bend->nodes[bend->count] = nodes[side];
            bend->rotations[bend->count++] =
                scrim_quat_slerp(pose->locals[nodes[side]].rotation,
                                 scrim_quat_multiply(turn, eye->rest.rotation), share);
        }
    }
}

ScrimBend scrim_head_look(const ScrimHead *head, const ScrimPose *pose, const ScrimLook *look) {
    ScrimBend bend = aim_head(head, pose, look);
    ScrimQuat face = scrim_bend_turned(&bend, pose, head->head);
    Bearing bearings[2];
    for (int side = 0; side < 2; side++) {
        // VRM's eyes share one line of sight. Others each find the point, and so converge.
        ScrimVec3 origin = declared_eyes(pose->model) || head->eyes[side] < 0
                               ? between_eyes(head, &bend, pose)
                               : scrim_bend_global(&bend, pose, head->eyes[side]).origin;
        bearings[side] = bearing_from(face, origin, look->point);
    }
    turn_eyes(&bend, pose, head->eyes, bearings, look->eyes);
    return bend;
}

void scrim_pose_gaze(ScrimPose *pose, const int eyes[2], ScrimVec3 way, float share) {
    ScrimBend bend = {0};
    turn_eyes(&bend, pose, eyes, (Bearing[]){bearing_of(way), bearing_of(way)}, share);
    scrim_bend_apply(&bend, pose);
}
