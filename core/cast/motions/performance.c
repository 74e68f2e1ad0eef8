// Playing a performance, with its travel or without.
#include "performance.h"

#include <string.h>

double scrim_performance_duration(const ScrimPerformance *performance) {
    return performance->duration;
}

int scrim_performance_traveller(const ScrimPerformance *performance) {
    return performance->traveller;
}

bool scrim_performance_drives(const ScrimPerformance *performance, int node) {
    return (performance->puppet && performance->puppet->is_driven[node]) ||
           (performance->by_name && scrim_motion_drives(performance->by_name, node));
}

static Gesture gesture_at(const Generator *generator, double seconds) {
    float duration = (float)generator->duration;
    return generator->gesture(scrim_clamp((float)seconds, 0, duration), duration);
}

/// One moment of a performance that has a puppet, in body space.
typedef struct Moment {
    Posture posture;
    ScrimTravel travel;
    float wrist_heights[2]; ///< The source's, to scale. They are infinite with no recording.
} Moment;

static Moment moment_at(const ScrimPerformance *performance, double seconds) {
    const Physique *physique = &performance->puppet->physique;
    if (performance->generator) {
        Gesture gesture = gesture_at(performance->generator, seconds);
        return (Moment){scrim_gesture_posture(&gesture, physique),
                        scrim_gesture_travel(&gesture, physique),
                        {INFINITY, INFINITY}};
    }
    const Physique *source = &performance->recording->physique;
    Sample sample = scrim_recording_sample(performance->recording, seconds);
    Posture posture = scrim_sample_fit(&sample, source, physique,
                                       scrim_carriage_at(&performance->carriage, seconds));
    float growth = physique->leg_length / source->leg_length;
    return (Moment){posture,
                    {.offset = {posture.pelvis.x, 0, posture.pelvis.z}},
                    {growth * sample.wrists[0].y, growth * sample.wrists[1].y}};
}

static void take_back(Posture *posture, ScrimTravel travel) {
    ScrimQuat back = scrim_quat_from_axis(BODY_UP, -travel.radians);
    posture->pelvis = scrim_quat_rotate(back, scrim_vec3_subtract(posture->pelvis, travel.offset));
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        posture->turns[bone] = scrim_quat_multiply(back, posture->turns[bone]);
    }
}

ScrimTravel scrim_performance_travel(const ScrimPerformance *performance, double seconds) {
    ScrimTravel travel = {0};
    if (performance->puppet) {
        const Physique *physique = &performance->puppet->physique;
        if (performance->generator) {
            Gesture gesture = gesture_at(performance->generator, seconds);
            travel = scrim_gesture_travel(&gesture, physique);
        } else {
            travel = moment_at(performance, seconds).travel;
        }
        // The body turns about its own origin, and the model about its.
        ScrimQuat turn = scrim_quat_from_axis(BODY_UP, travel.radians);
        travel.offset = scrim_vec3_add(
            scrim_quat_rotate(physique->facing, travel.offset),
            scrim_vec3_subtract(physique->origin, scrim_quat_rotate(turn, physique->origin)));
    } else if (performance->traveller >= 0) {
        scrim_motion_apply(performance->by_name, seconds, 1, performance->pose);
        scrim_pose_finish(performance->pose);
        travel.offset = scrim_vec3_subtract(
            performance->pose->globals[performance->traveller].origin, performance->home);
        travel.offset.y = 0;
    }
    return travel;
}

/// Takes the travel out of a motion by name, which has just been laid over the pose.
static void hold_carrier(const ScrimPerformance *performance, ScrimPlaying playing,
                         ScrimPose *pose) {
    ScrimVec3 offset = scrim_performance_travel(performance, playing.seconds).offset;
    int parent = pose->model->nodes[performance->carrier].parent;
    ScrimAffine above = parent < 0 ? pose->model->root : performance->pose->globals[parent];
    ScrimVec3 *position = &pose->locals[performance->carrier].position;
    *position = scrim_vec3_add_scaled(
        *position, scrim_basis_apply(scrim_basis_inverse(above.basis), offset), -playing.weight);
}

/// Longer arms would go through the floor that the source leans on. A source whose wrist is well
/// beneath the floor has none there.
static void spare_hands(const ScrimPerformance *performance, const Moment *moment, const bool *mask,
                        ScrimPose *pose) {
    const Physique *physique = &performance->puppet->physique;
    float floors[LIMB_COUNT] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    bool is_near = false;
    for (ScrimSide side = 0; side < 2; side++) {
        float height = moment->wrist_heights[side], leg = physique->leg_length;
        if (height < leg) {
            floors[FIRST_ARM + side] = physique->origin.y + 3 * scrim_min(height + 0.05f * leg, 0);
            is_near = true;
        }
    }
    bool is_upright = scrim_quat_rotate(physique->facing, BODY_UP).y > 0.99f;
    if (is_near && is_upright && performance->grounding) {
        scrim_grounding_raise(performance->grounding, floors, mask, pose);
    }
}

static void move_body(const ScrimPerformance *performance, ScrimPlaying playing, ScrimPose *pose) {
    if (performance->by_name) {
        scrim_motion_apply_masked(performance->by_name, playing.seconds, playing.weight,
                                  playing.mask, pose);
    }
    if (performance->puppet) {
        Moment moment = moment_at(performance, playing.seconds);
        if (playing.in_place || (performance->generator && performance->generator->is_gait)) {
            take_back(&moment.posture, moment.travel);
        }
        scrim_puppet_pose(performance->puppet, &moment.posture, playing.weight, playing.mask, pose);
        if (playing.weight >= 1) {
            spare_hands(performance, &moment, playing.mask, pose);
        }
    } else if (playing.in_place && performance->traveller >= 0 &&
               (!playing.mask || playing.mask[performance->carrier])) {
        hold_carrier(performance, playing, pose);
    }
}

/// Between two poses that stand on the floor, a blend of the joints' rotations swings a foot
/// through it. So no limb may end deeper than the blend of its two depths.
static void blend_body(const ScrimPerformance *performance, ScrimPlaying playing, ScrimPose *pose) {
    const Grounding *grounding = performance->grounding;
    float beneath[LIMB_COUNT], own[LIMB_COUNT], floors[LIMB_COUNT];
    scrim_grounding_measure(grounding, pose, beneath);
    ScrimPlaying whole = playing;
    whole.weight = 1;
    memcpy(grounding->pose->locals, pose->locals,
           (size_t)pose->model->node_count * sizeof *pose->locals);
    memcpy(grounding->pose->weights, pose->weights,
           (size_t)pose->model->weight_count * sizeof *pose->weights);
    move_body(performance, whole, grounding->pose);
    scrim_grounding_measure(grounding, grounding->pose, own);
    for (int limb = 0; limb < LIMB_COUNT; limb++) {
        floors[limb] =
            scrim_lerp(scrim_min(beneath[limb], 0), scrim_min(own[limb], 0), playing.weight);
    }
    move_body(performance, playing, pose);
    scrim_grounding_raise(grounding, floors, playing.mask, pose);
}

void scrim_performance_apply(const ScrimPerformance *performance, ScrimPlaying playing,
                             ScrimPose *pose) {
    if (!(playing.weight > 0)) {
        return;
    }
    if (playing.weight < 1 && performance->grounding) {
        blend_body(performance, playing, pose);
    } else {
        move_body(performance, playing, pose);
    }
    if (performance->face) {
        scrim_face_apply(performance->face, playing, pose);
    }
}
