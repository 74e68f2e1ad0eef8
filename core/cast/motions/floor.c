// A BVH file's skeleton hangs in the air with its feet at any angle, so its motion has to show
// where the floor is.
#include "retarget.h"

enum { GLIMPSE_COUNT = 120 };

static const double GLIMPSE_SECONDS = 0.04;

/// One foot at one moment. Lengths are in legs.
typedef struct Glimpse {
    ScrimVec3 ankle;
    ScrimQuat turns[2]; ///< Of the foot and of the toes.
    float speed;
} Glimpse;

/// Gives the way that the body is up, on the whole.
static ScrimVec3 watch(const Recording *recording, Glimpse glimpses[2][GLIMPSE_COUNT]) {
    float per_leg = 1 / recording->physique.leg_length;
    ScrimVec3 up = {0, 0, 0};
    for (int index = 0; index < GLIMPSE_COUNT; index++) {
        double seconds = recording->duration * (index + 0.5) / GLIMPSE_COUNT;
        Sample now = scrim_recording_sample(recording, seconds);
        Sample next = scrim_recording_sample(recording, seconds + GLIMPSE_SECONDS);
        up = scrim_vec3_add(up, scrim_quat_rotate(now.posture.turns[SCRIM_BONE_HIPS], BODY_UP));
        for (ScrimSide side = 0; side < 2; side++) {
            const ScrimQuat *turns = &now.posture.turns[scrim_bone_on_side(SCRIM_BONE_FOOT, side)];
            float moved = scrim_vec3_distance(now.ankles[side], next.ankles[side]);
            glimpses[side][index] = (Glimpse){scrim_vec3_scale(now.ankles[side], per_leg),
                                              {turns[0], turns[1]},
                                              moved * per_leg / (float)GLIMPSE_SECONDS};
        }
    }
    return scrim_vec3_scale(up, 1.0f / GLIMPSE_COUNT);
}

/// Of the heights that it keeps for a while, since a first frame may be anywhere.
static float lowest_ankle(const Glimpse *glimpses, ScrimVec3 up) {
    float lowest = INFINITY;
    for (int index = 0; index + 3 < GLIMPSE_COUNT; index++) {
        lowest = scrim_min(lowest, scrim_max(scrim_vec3_dot(glimpses[index].ankle, up),
                                             scrim_vec3_dot(glimpses[index + 3].ankle, up)));
    }
    return lowest;
}

/// Large for a foot that is low and still.
static float plantedness(const Glimpse *glimpse, float lowest) {
    float height = (glimpse->ankle.y - lowest) / 0.03f, speed = glimpse->speed / 0.15f;
    float doubt = (1 + height * height) * (1 + speed * speed);
    return 1 / (doubt * doubt);
}

/// Tilts the T pose of the foot and the toes to how they lie when planted. Gives the mean height of
/// the planted ankle.
static float flatten_foot(Physique *physique, ScrimSide side, const Glimpse *glimpses,
                          const Glimpse *others) {
    float lowest = lowest_ankle(glimpses, BODY_UP), total = 1e-30f, height = 0;
    ScrimVec3 normals[2] = {0};
    for (const Glimpse *glimpse = glimpses; glimpse < glimpses + GLIMPSE_COUNT; glimpse++) {
        float weight = plantedness(glimpse, lowest);
        total += weight;
        height += weight * glimpse->ankle.y;
        for (int part = 0; part < 2; part++) {
            ScrimVec3 normal = scrim_quat_rotate(scrim_quat_inverse(glimpse->turns[part]), BODY_UP);
            normals[part] = scrim_vec3_add_scaled(normals[part], normal, weight);
        }
    }
    int foot = scrim_bone_on_side(SCRIM_BONE_FOOT, side);
    bool ever_lands = lowest < lowest_ankle(others, BODY_UP) + 0.06f;
    for (int part = 0; ever_lands && part < 2; part++) {
        ScrimVec3 normal =
            scrim_vec3_normalize(scrim_vec3_scale(normals[part], 1 / total), BODY_UP);
        // More than this is no quirk of the skeleton: the performer lies down, or is on points.
        if (normal.y > 0.8f) {
            ScrimQuat *rotation = &physique->t_pose.rotations[foot + part];
            *rotation = scrim_quat_multiply(scrim_quat_between(normal, BODY_UP), *rotation);
        }
    }
    return height / total * physique->leg_length;
}

void scrim_recording_find_floor(Recording *recording) {
    Physique *physique = &recording->physique;
    Glimpse glimpses[2][GLIMPSE_COUNT];
    physique->origin = scrim_vec3(0, 0, 0);
    physique->treads[0].count = physique->treads[1].count = 0; // The feet are about to be tilted.
    ScrimVec3 mean_up = watch(recording, glimpses), up = scrim_nearest_axis(mean_up);
    // A skeleton that was made with Y up may be played with Z up, or the reverse. One that lies on
    // its back differs from that in having no floor at its feet.
    if (up.y < 1 && scrim_vec3_dot(mean_up, up) > 0.8f &&
        fabsf(lowest_ankle(glimpses[0], up)) < 0.25f) {
        physique->facing = scrim_quat_multiply(physique->facing, scrim_quat_between(BODY_UP, up));
        watch(recording, glimpses);
    }
    float left = flatten_foot(physique, SCRIM_SIDE_LEFT, glimpses[0], glimpses[1]);
    float right = flatten_foot(physique, SCRIM_SIDE_RIGHT, glimpses[1], glimpses[0]);
    // One foot may never come down. And a little beneath the floor counts as on it, so a floor
    // that is a little high takes up the noise of a capture.
    float ankle =
        scrim_min((left + right) / 2, scrim_min(left, right) + 0.01f * physique->leg_length);
    float floor = ankle + physique->soles[0].heel.y + 0.01f * physique->leg_length;
    physique->origin = scrim_quat_rotate(physique->facing, scrim_vec3(0, floor, 0));
}
