// Playing a performance, with its travel or without.
#include "performance.h"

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

/// Gives the travel too, in body space.
static Posture posture_at(const ScrimPerformance *performance, double seconds,
                          ScrimTravel *travel) {
    const Physique *physique = &performance->puppet->physique;
    if (performance->generator) {
        Gesture gesture = gesture_at(performance->generator, seconds);
        *travel = scrim_gesture_travel(&gesture, physique);
        return scrim_gesture_posture(&gesture, physique);
    }
    Sample sample = scrim_recording_sample(performance->recording, seconds);
    Posture posture = scrim_sample_fit(&sample, &performance->recording->physique, physique);
    *travel = (ScrimTravel){.offset = {posture.pelvis.x, 0, posture.pelvis.z}};
    return posture;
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
            posture_at(performance, seconds, &travel);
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

void scrim_performance_apply(const ScrimPerformance *performance, ScrimPlaying playing,
                             ScrimPose *pose) {
    if (!(playing.weight > 0)) {
        return;
    }
    if (performance->by_name) {
        scrim_motion_apply_masked(performance->by_name, playing.seconds, playing.weight,
                                  playing.mask, pose);
    }
    if (performance->puppet) {
        ScrimTravel travel;
        Posture posture = posture_at(performance, playing.seconds, &travel);
        if (playing.in_place || (performance->generator && performance->generator->is_gait)) {
            take_back(&posture, travel);
        }
        scrim_puppet_pose(performance->puppet, &posture, playing.weight, playing.mask, pose);
    } else if (playing.in_place && performance->traveller >= 0 &&
               (!playing.mask || playing.mask[performance->carrier])) {
        hold_carrier(performance, playing, pose);
    }
    if (performance->face) {
        scrim_face_apply(performance->face, playing, pose);
    }
}
