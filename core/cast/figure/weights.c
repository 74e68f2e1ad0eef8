/// Skin weights, as smooth functions of position. So every layer of clothing bends with the one
/// beneath it, however each is meshed.
#include "anatomy.h"

/// The bones of the left side, and then its helpers.
enum { HELPERS = SCRIM_BONE_FIRST_RIGHT, WEIGHT_COUNT = HELPERS + HELPER_COUNT };

typedef float Weights[WEIGHT_COUNT];

/// Hands a share of one bone's weight on to another.
static void pass(Weights weights, int from, int to, float share) {
    weights[to] += weights[from] * share;
    weights[from] *= 1 - share;
}

/// The same by way of a helper, which has it all at a share of one half.
static void pass_through(Weights weights, int from, Helper helper, int to, float share) {
    pass(weights, from, HELPERS + (int)helper, scrim_min(2 * share, 1));
    pass(weights, HELPERS + (int)helper, to, scrim_max(2 * share - 1, 0));
}

/// How far a point is past a joint of a limb, in widths of its blend. The blend is wide on the
/// side that stretches and narrow in the crook, where a wide one would cave in.
static float past_hinge(float along, float toward_crook, float width) {
    return ramp(-1, 1, along / (width * (1 - 0.45f * ramp(-0.03f, 0.04f, toward_crook))));
}

static void weigh_fingers(const Anatomy *anatomy, ScrimVec3 point, Weights weights) {
    float shares[FINGER_COUNT], distances[FINGER_COUNT], nearest = INFINITY, total = 0;
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        distances[finger] = scrim_form_distance(&anatomy->fingers[finger], point);
        nearest = scrim_min(nearest, distances[finger]);
    }
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        shares[finger] = ramp(0.004f, 0, distances[finger] - nearest);
        total += shares[finger];
    }
    float hand = weights[SCRIM_BONE_HAND];
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        const Form *form = &anatomy->fingers[finger];
        int first = SCRIM_BONE_FINGERS + 3 * finger;
        float along = along_form(form, point);
        float held = finger == 0 ? ramp(0, 0.035f, along) * ramp(0.012f, 0, distances[0])
                                 : ramp(-0.012f, 0.012f, along);
        weights[first] = hand * held * shares[finger] / total;
        weights[SCRIM_BONE_HAND] -= weights[first];
        for (int bone = first + 1; bone < first + 3; bone++) {
            float joint = along_form(form, anatomy->joints[bone]);
            pass(weights, bone - 1, bone, ramp(-0.007f, 0.007f, along - joint));
        }
    }
}

static void weigh_arm(const Anatomy *anatomy, ScrimVec3 point, Weights weights) {
    float along = along_form(&anatomy->arm, point);
    float depth = point.z - anatomy->joints[SCRIM_BONE_LOWER_ARM].z;
    pass_through(weights, SCRIM_BONE_UPPER_ARM, HELPER_ELBOW, SCRIM_BONE_LOWER_ARM,
                 past_hinge(along - ELBOW_REACH, depth, 0.05f));
    pass(weights, SCRIM_BONE_LOWER_ARM, HELPERS + HELPER_WRIST,
         ramp(ELBOW_REACH + 0.05f, WRIST_REACH - 0.03f, along));
    pass(weights, HELPERS + HELPER_WRIST, SCRIM_BONE_HAND,
         ramp(-0.03f, 0.018f, along - WRIST_REACH));
    if (along > WRIST_REACH) {
        weigh_fingers(anatomy, point, weights);
    }
}

static void weigh_leg(const Anatomy *anatomy, ScrimVec3 point, Weights weights) {
    ScrimVec3 knee = anatomy->joints[SCRIM_BONE_LOWER_LEG];
    ScrimVec3 ankle = anatomy->joints[SCRIM_BONE_FOOT];
    pass_through(weights, SCRIM_BONE_UPPER_LEG, HELPER_KNEE, SCRIM_BONE_LOWER_LEG,
                 past_hinge(knee.y - point.y, knee.z - point.z, 0.065f));
    pass(weights, SCRIM_BONE_LOWER_LEG, SCRIM_BONE_FOOT,
         ramp(-0.03f, 0.035f, ankle.y - point.y + 0.4f * scrim_max(point.z - ankle.z, 0)));
    pass(weights, SCRIM_BONE_FOOT, SCRIM_BONE_TOES,
         ramp(-0.025f, 0.025f, point.z - anatomy->joints[SCRIM_BONE_TOES].z));
}

static void weigh_trunk(const Anatomy *anatomy, ScrimVec3 point, Weights weights) {
    for (int bone = SCRIM_BONE_SPINE; bone <= SCRIM_BONE_UPPER_CHEST; bone++) {
        pass(weights, bone - 1, bone, ramp(-0.075f, 0.065f, point.y - anatomy->joints[bone].y));
    }
    // Both joints of the neck lean forward, as a collar and a jaw do.
    float up_neck = point.y + 0.45f * point.z;
    pass(weights, SCRIM_BONE_UPPER_CHEST, SCRIM_BONE_NECK,
         ramp(1.385f, 1.44f, up_neck - 0.6f * scrim_max(point.x - 0.045f, 0)));
    pass(weights, SCRIM_BONE_NECK, SCRIM_BONE_HEAD, ramp(1.44f, 1.492f, up_neck));
    float shoulder = anatomy->joints[SCRIM_BONE_UPPER_ARM].x;
    pass(weights, SCRIM_BONE_UPPER_CHEST, SCRIM_BONE_SHOULDER,
         ramp(0.03f, shoulder, point.x) * ramp(1.24f, 1.37f, point.y));
}

static ScrimInfluences heaviest(Weights weights, ScrimSide side) {
    // Four is what most engines take, should the figure be exported.
    enum { KEPT = 4 };
    ScrimInfluences influences = {0};
    float total = 0;
    for (int slot = 0; slot < KEPT; slot++) {
        int best = 0;
        for (int bone = 1; bone < WEIGHT_COUNT; bone++) {
            best = weights[bone] > weights[best] ? bone : best;
        }
        if (weights[best] < 1e-4f) {
            break;
        }
        influences.joints[slot] =
            (uint16_t)(best < HELPERS ? scrim_bone_on_side(best, side)
                                      : FIRST_HELPER + best - HELPERS +
                                            (side == SCRIM_SIDE_RIGHT ? HELPER_COUNT : 0));
        total += influences.weights[slot] = weights[best];
        weights[best] = 0;
    }
    for (int slot = 0; slot < KEPT; slot++) {
        influences.weights[slot] /= total;
    }
    return influences;
}

ScrimInfluences scrim_anatomy_weigh(const Anatomy *anatomy, ScrimVec3 point) {
    ScrimSide side = point.x < 0 ? SCRIM_SIDE_RIGHT : SCRIM_SIDE_LEFT;
    point.x = fabsf(point.x);
    // The blend is wide over the shoulder, and tight in the armpit so that the ribs stay behind.
    float blend = scrim_lerp(0.026f, 0.062f, ramp(1.25f, 1.36f, point.y));
    float arm = point.y > 1.45f ? 0
                                : ramp(-blend, 0.06f, scrim_anatomy_past_armhole(anatomy, point)) *
                                      ramp(0.05f, 0.11f, point.x);
    // The crease of the hip rises outward from the crotch, which neither leg may carry off.
    float below_hip = 0.83f + 0.62f * scrim_min(point.x, 0.13f) - point.y;
    float spread = scrim_lerp(0.095f, 0.055f, ramp(-0.06f, 0.05f, point.z));
    float apart = scrim_max(ramp(0, 0.045f, point.x), ramp(0.8f, 0.76f, point.y));
    float leg = (1 - arm) * ramp(-spread, spread, below_hip) * apart;
    Weights weights = {[SCRIM_BONE_HIPS] = 1 - leg, [SCRIM_BONE_UPPER_LEG] = leg};
    pass_through(weights, SCRIM_BONE_HIPS, HELPER_SHOULDER, SCRIM_BONE_UPPER_ARM, arm);
    weigh_trunk(anatomy, point, weights);
    weigh_leg(anatomy, point, weights);
    if (arm > 0) {
        weigh_arm(anatomy, point, weights);
    }
    return heaviest(weights, side);
}
