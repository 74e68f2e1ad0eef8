#include "anatomy.h"

/// The arms hang this far below level: half way through the range that a shoulder must bend in.
static const float ARM_DROP = 52 * SCRIM_RADIANS_PER_DEGREE;

typedef FormSection Sections[FORM_MAX_SECTIONS];

typedef struct Physique {
    Sections torso, neck, arm, leg;
    ScrimVec3 shoulder, breast, breast_radii, buttock, buttock_radii;
    float breast_blend, squareness, hand_size, finger_girth, foot_size;
} Physique;

static const Physique PHYSIQUES[] = {
    [SCRIM_FIGURE_WOMAN] = {.torso = {{0.875f, 0.120f, 0.062f, -0.080f, 0},
                                      {0.935f, 0.140f, 0.076f, -0.088f, 0},
                                      {1.000f, 0.130f, 0.079f, -0.074f, 0},
                                      {1.085f, 0.104f, 0.072f, -0.055f, 0},
                                      {1.165f, 0.112f, 0.081f, -0.066f, 0},
                                      {1.250f, 0.122f, 0.082f, -0.086f, 0},
                                      {1.305f, 0.124f, 0.064f, -0.092f, 0},
                                      {1.340f, 0.120f, 0.052f, -0.090f, 0}},
                            .neck = {{1.37f, 0.046f, 0.020f, -0.074f, 0},
                                     {1.45f, 0.039f, 0.025f, -0.058f, 0},
                                     {1.53f, 0.042f, 0.040f, -0.054f, 0}},
                            .arm = {{0.005f, 0.039f, 0.043f, -0.043f, 0},
                                    {0.060f, 0.040f, 0.042f, -0.043f, 0},
                                    {0.140f, 0.034f, 0.037f, -0.040f, 0},
                                    {0.230f, 0.029f, 0.027f, -0.036f, 0},
                                    {0.275f, 0.029f, 0.023f, -0.037f, 0},
                                    {0.335f, 0.030f, 0.030f, -0.036f, 0},
                                    {0.420f, 0.022f, 0.025f, -0.028f, 0},
                                    {0.495f, 0.0155f, 0.021f, -0.021f, 0},
                                    {0.520f, 0.015f, 0.021f, -0.021f, 0}},
                            .leg = {{0.070f, 0.028f, 0.014f, -0.054f, 0.100f},
                                    {0.135f, 0.026f, 0.010f, -0.048f, 0.099f},
                                    {0.240f, 0.035f, 0.022f, -0.060f, 0.098f},
                                    {0.360f, 0.049f, 0.038f, -0.075f, 0.097f},
                                    {0.445f, 0.044f, 0.044f, -0.053f, 0.092f},
                                    {0.505f, 0.045f, 0.057f, -0.041f, 0.090f},
                                    {0.585f, 0.054f, 0.066f, -0.048f, 0.089f},
                                    {0.700f, 0.069f, 0.080f, -0.064f, 0.089f},
                                    {0.810f, 0.077f, 0.080f, -0.076f, 0.089f},
                                    {0.880f, 0.076f, 0.070f, -0.076f, 0.085f}},
                            .shoulder = {0.140f, 1.344f, -0.020f},
                            .breast = {0.053f, 1.240f, 0.058f},
                            .breast_radii = {0.056f, 0.054f, 0.055f},
                            .buttock = {0.058f, 0.895f, -0.046f},
                            .buttock_radii = {0.072f, 0.082f, 0.066f},
                            .breast_blend = 0.05f,
                            .squareness = 0.25f,
                            .hand_size = 1,
                            .finger_girth = 1,
                            .foot_size = 1},
    [SCRIM_FIGURE_MAN] = {.torso = {{0.870f, 0.118f, 0.070f, -0.080f, 0},
                                    {0.935f, 0.134f, 0.082f, -0.088f, 0},
                                    {1.000f, 0.130f, 0.088f, -0.080f, 0},
                                    {1.075f, 0.124f, 0.090f, -0.072f, 0},
                                    {1.165f, 0.135f, 0.098f, -0.084f, 0},
                                    {1.250f, 0.151f, 0.102f, -0.102f, 0},
                                    {1.310f, 0.153f, 0.086f, -0.108f, 0},
                                    {1.345f, 0.146f, 0.070f, -0.104f, 0}},
                          .neck = {{1.37f, 0.056f, 0.032f, -0.084f, 0},
                                   {1.45f, 0.050f, 0.036f, -0.068f, 0},
                                   {1.53f, 0.052f, 0.046f, -0.064f, 0}},
                          .arm = {{0.005f, 0.047f, 0.053f, -0.053f, 0},
                                  {0.060f, 0.049f, 0.053f, -0.053f, 0},
                                  {0.140f, 0.041f, 0.047f, -0.049f, 0},
                                  {0.230f, 0.035f, 0.035f, -0.043f, 0},
                                  {0.275f, 0.035f, 0.030f, -0.043f, 0},
                                  {0.335f, 0.037f, 0.038f, -0.043f, 0},
                                  {0.420f, 0.027f, 0.031f, -0.034f, 0},
                                  {0.495f, 0.019f, 0.025f, -0.025f, 0},
                                  {0.520f, 0.018f, 0.025f, -0.025f, 0}},
                          .leg = {{0.070f, 0.032f, 0.018f, -0.058f, 0.104f},
                                  {0.135f, 0.030f, 0.015f, -0.052f, 0.103f},
                                  {0.240f, 0.039f, 0.027f, -0.064f, 0.102f},
                                  {0.360f, 0.052f, 0.042f, -0.079f, 0.100f},
                                  {0.445f, 0.048f, 0.049f, -0.058f, 0.096f},
                                  {0.505f, 0.049f, 0.061f, -0.046f, 0.094f},
                                  {0.585f, 0.057f, 0.071f, -0.053f, 0.092f},
                                  {0.700f, 0.068f, 0.083f, -0.066f, 0.088f},
                                  {0.810f, 0.072f, 0.082f, -0.076f, 0.084f},
                                  {0.880f, 0.070f, 0.072f, -0.076f, 0.078f}},
                          .shoulder = {0.170f, 1.345f, -0.020f},
                          .breast = {0.055f, 1.275f, 0.056f},
                          .breast_radii = {0.072f, 0.062f, 0.036f},
                          .buttock = {0.054f, 0.895f, -0.044f},
                          .buttock_radii = {0.066f, 0.078f, 0.060f},
                          .breast_blend = 0.04f,
                          .squareness = 0.45f,
                          .hand_size = 1.07f,
                          .finger_girth = 1.1f,
                          .foot_size = 1.1f},
};

/// In the hand's frame: X is into the palm, Y along the hand, and Z toward the thumb.
typedef struct Finger {
    ScrimVec3 root, direction;
    float length, radius;
} Finger;

static const Finger FINGERS[FINGER_COUNT] = {
    {{0.004f, 0.014f, 0.011f}, {0.3f, 0.78f, 0.6f}, 0.088f, 0.0092f},
    {{0.0005f, 0.082f, 0.0245f}, {0.08f, 1, 0.15f}, 0.078f, 0.0080f},
    {{-0.0005f, 0.085f, 0.0065f}, {0.10f, 1, 0.01f}, 0.085f, 0.0081f},
    {{0, 0.082f, -0.0105f}, {0.14f, 1, -0.12f}, 0.079f, 0.0076f},
    {{0.002f, 0.075f, -0.0255f}, {0.16f, 1, -0.29f}, 0.064f, 0.0068f},
};

/// Scales each section about its middle, and lets it out by `ease`, if there is one for it.
static Form fill_out(ScrimAffine frame, const Sections sections, float girth, const float *ease,
                     float low_dome, float high_dome) {
    Sections filled = {0};
    for (int index = 0; index < FORM_MAX_SECTIONS && sections[index].width > 0; index++) {
        FormSection cut = sections[index];
        float added = ease ? ease[index] : 0;
        float deeper = (cut.front - cut.back) / 2 * (girth - 1) + added;
        float wider = cut.width * (girth - 1) + added;
        // A leg grows outward, so that it never meets the other.
        filled[index] = (FormSection){cut.y, cut.width + wider, cut.front + deeper,
                                      cut.back - deeper, cut.x > 0 ? cut.x + wider / 2 : 0};
    }
    return scrim_form_sweep(frame, filled, low_dome, high_dome);
}

static void shape_finger(Anatomy *anatomy, const Physique *physique, int index) {
    const Finger *finger = &FINGERS[index];
    ScrimAffine hand = anatomy->palm.frame;
    float length = finger->length * physique->hand_size;
    float radius = finger->radius * physique->finger_girth * physique->hand_size;
    ScrimVec3 root = scrim_affine_apply(hand, scrim_vec3_scale(finger->root, physique->hand_size));
    // Z is the way that it curls: into the palm, or for the thumb, across it.
    ScrimVec3 curl = scrim_basis_apply(hand.basis, scrim_vec3(1, 0, index == 0 ? -1.2f : 0));
    static const float SHARES[] = {0, 0.25f, 0.47f, 0.62f, 0.76f, 0.94f};
    static const float GIRTHS[2][6] = {{1.7f, 1.6f, 1.22f, 1, 1, 0.76f},
                                       {1.1f, 1.03f, 1, 0.9f, 0.87f, 0.75f}};
    Sections sections = {0};
    for (int cut = 0; cut < SCRIM_COUNT(SHARES); cut++) {
        float girth = radius * GIRTHS[index > 0][cut];
        float bend = 0.13f * length * squared(SHARES[cut]);
        sections[cut] = (FormSection){SHARES[cut] * length, girth, bend + girth, bend - girth, 0};
    }
    Form *form = &anatomy->fingers[index];
    *form = scrim_form_sweep(
        scrim_form_frame(root, scrim_basis_apply(hand.basis, finger->direction), curl), sections,
        radius * 1.2f, radius);
    for (int bone = 0; bone < 3; bone++) {
        anatomy->joints[SCRIM_BONE_FINGERS + 3 * index + bone] =
            scrim_form_middle(form, SHARES[2 * bone] * length);
    }
}

static void shape_arm(Anatomy *anatomy, const Physique *physique, float girth,
                      ScrimFigureOutfit outfit) {
    static const float SLEEVES[SCRIM_FIGURE_LEOTARD + 1][FORM_MAX_SECTIONS] = {
        [SCRIM_FIGURE_BODICE] = {0, 0.002f, 0.003f, 0.006f, 0.008f, 0.005f},
        [SCRIM_FIGURE_WAISTCOAT] = {0, 0.001f, 0.005f, 0.008f, 0.008f, 0.006f, 0.009f},
        [SCRIM_FIGURE_SWEATER] = {0, 0, 0.003f, 0.005f, 0.005f, 0.004f, 0.006f}};
    static const Sections PALM = {{0.002f, 0.0140f, 0.020f, -0.020f, 0},
                                  {0.030f, 0.0140f, 0.029f, -0.030f, 0.002f},
                                  {0.058f, 0.0120f, 0.034f, -0.034f, 0.001f},
                                  {0.076f, 0.0105f, 0.034f, -0.033f, 0.0005f}};
    ScrimVec3 shoulder = physique->shoulder;
    shoulder.x *= scrim_lerp(1, girth, 0.7f);
    ScrimAffine frame = scrim_form_frame(shoulder, scrim_vec3(cosine(ARM_DROP), -sine(ARM_DROP), 0),
                                         scrim_vec3(0, 0, 1));
    anatomy->arm = fill_out(frame, physique->arm, girth, SLEEVES[outfit],
                            physique->arm[0].width * girth, 0.012f);
    frame.origin = scrim_affine_apply(frame, scrim_vec3(0, WRIST_REACH, 0));
    Sections palm = {0};
    for (int index = 0; PALM[index].width > 0; index++) {
        float size = physique->hand_size;
        palm[index] =
            (FormSection){PALM[index].y * size, PALM[index].width * size * physique->finger_girth,
                          PALM[index].front * size, PALM[index].back * size, PALM[index].x};
    }
    anatomy->palm = scrim_form_sweep(frame, palm, 0.012f, 0.017f);
    anatomy->palm.squareness = 0.6f;
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        shape_finger(anatomy, physique, finger);
    }
    anatomy->joints[SCRIM_BONE_SHOULDER] = scrim_vec3(0.025f, 1.375f, -0.012f);
    // A high pivot keeps the top of the shoulder from denting as the arm rises.
    anatomy->joints[SCRIM_BONE_UPPER_ARM] =
        scrim_vec3_add(shoulder, scrim_vec3(-0.003f, 0.009f, 0));
    anatomy->joints[SCRIM_BONE_LOWER_ARM] = scrim_form_middle(&anatomy->arm, ELBOW_REACH);
    anatomy->joints[SCRIM_BONE_HAND] = frame.origin;
}

static void shape_leg(Anatomy *anatomy, const Physique *physique, float girth, bool is_loose) {
    static const float TROUSERS[FORM_MAX_SECTIONS] = {0.002f, 0.014f, 0.011f, 0.003f,
                                                      0.008f, 0.008f, 0.006f, 0.002f};
    // A shoe, from heel to toe. Its Z is up, and the outfit flattens what is under the floor.
    static const Sections SHOE = {{-0.010f, 0.028f, 0.080f, -0.040f, 0},
                                  {0.035f, 0.030f, 0.083f, -0.040f, 0},
                                  {0.085f, 0.036f, 0.052f, -0.034f, 0},
                                  {0.115f, 0.036f, 0.040f, -0.026f, 0}};
    anatomy->leg = fill_out(SCRIM_AFFINE_IDENTITY, physique->leg, girth, is_loose ? TROUSERS : NULL,
                            0.03f, 0.1f);
    ScrimVec3 ankle = scrim_form_middle(&anatomy->leg, 0.085f);
    ScrimAffine frame = scrim_form_frame(scrim_vec3(ankle.x, 0, ankle.z), scrim_vec3(0.07f, 0, 1),
                                         scrim_vec3(0, 1, 0));
    anatomy->foot = fill_out(frame, SHOE, physique->foot_size, NULL, 0.034f * physique->foot_size,
                             0.066f * squared(physique->foot_size));
    ScrimVec3 hip = scrim_form_middle(&anatomy->leg, 0.895f);
    anatomy->joints[SCRIM_BONE_UPPER_LEG] = hip;
    anatomy->joints[SCRIM_BONE_LOWER_LEG] = scrim_form_middle(&anatomy->leg, 0.495f);
    anatomy->joints[SCRIM_BONE_FOOT] = ankle;
    anatomy->joints[SCRIM_BONE_TOES] = scrim_affine_apply(frame, scrim_vec3(0, 0.115f, 0.02f));
}

void scrim_anatomy_shape(Anatomy *anatomy, const ScrimFigureDef *def) {
    const Physique *physique = &PHYSIQUES[def->body];
    float girth = 1 + 0.3f * (def->build - 0.4f), belly = 0.03f * scrim_max(def->build - 0.4f, 0);
    const float waist[FORM_MAX_SECTIONS] = {0, belly / 3, belly * 0.8f, belly, belly / 2};
    *anatomy = (Anatomy){
        .torso = fill_out(SCRIM_AFFINE_IDENTITY, physique->torso, girth, waist, 0.07f, 0.065f),
        .neck = fill_out(SCRIM_AFFINE_IDENTITY, physique->neck, sqrtf(girth), NULL, 0.04f, 0.04f),
        .breast =
            scrim_form_ellipsoid(scrim_vec3_multiply(physique->breast, scrim_vec3(girth, 1, girth)),
                                 scrim_vec3_scale(physique->breast_radii, girth)),
        .buttock = scrim_form_ellipsoid(
            scrim_vec3_multiply(physique->buttock, scrim_vec3(girth, 1, girth)),
            scrim_vec3_scale(physique->buttock_radii, girth)),
        .breast_blend = physique->breast_blend,
        .joints = {[SCRIM_BONE_HIPS] = {0, 0.950f, -0.004f},
                   [SCRIM_BONE_SPINE] = {0, 1.045f, -0.004f},
                   [SCRIM_BONE_CHEST] = {0, 1.155f, -0.006f},
                   [SCRIM_BONE_UPPER_CHEST] = {0, 1.270f, -0.012f},
                   [SCRIM_BONE_NECK] = {0, 1.415f, -0.020f},
                   [SCRIM_BONE_HEAD] = {0, 1.515f, -0.010f}}};
    anatomy->torso.squareness = physique->squareness;
    bool is_loose = def->outfit == SCRIM_FIGURE_WAISTCOAT || def->outfit == SCRIM_FIGURE_SWEATER;
    shape_arm(anatomy, physique, girth, def->outfit);
    shape_leg(anatomy, physique, scrim_lerp(1, girth, 0.8f), is_loose);
    float bulk = anatomy->neck.sections[0].width;
    ScrimVec3 shoulder = anatomy->arm.frame.origin;
    anatomy->yoke =
        scrim_form_cone(scrim_vec3(0.01f, 1.398f, -0.034f), 0.72f * bulk,
                        scrim_vec3_add(shoulder, scrim_vec3(-0.02f, 0.014f, -0.003f)), 0.6f * bulk);
}

/// The matching point on the left side. Rounding it off keeps a crease from the middle.
static ScrimVec3 fold(ScrimVec3 point) {
    return scrim_vec3(sqrtf(point.x * point.x + squared(0.008f)), point.y, point.z);
}

float scrim_anatomy_trunk(const Anatomy *anatomy, ScrimVec3 point) {
    float distance = scrim_form_distance(&anatomy->torso, point);
    ScrimVec3 bridged = {sqrtf(point.x * point.x + squared(0.022f)), point.y, point.z};
    distance = scrim_form_blend(&anatomy->breast, bridged, distance, anatomy->breast_blend);
    distance = scrim_form_blend(&anatomy->buttock, bridged, distance, 0.035f);
    distance = scrim_form_blend(&anatomy->yoke, bridged, distance, 0.03f);
    distance = scrim_form_blend(&anatomy->neck, point, distance, 0.04f);
    // The collarbones, and the hollow between them.
    if (point.y > 1.35f && point.z > -0.02f) {
        float x = bridged.x, above = point.y - 1.378f - 0.1f * x;
        distance -=
            ramp(-0.02f, 0, point.z) *
            (0.002f * bell(above / 0.016f) * ramp(0.02f, 0.035f, x) * ramp(0.12f, 0.05f, x) -
             0.0015f * bell((above - 0.016f) / 0.018f) * ramp(0.1f, 0.02f, x));
    }
    return distance;
}

static float arm_distance(const Anatomy *anatomy, ScrimVec3 point) {
    float distance = scrim_form_distance(&anatomy->arm, point);
    if (along_form(&anatomy->palm, point) < -0.07f) {
        return distance;
    }
    distance = scrim_form_blend(&anatomy->palm, point, distance, 0.006f);
    // Each finger blends with the palm, but not with its neighbours.
    float hand = distance;
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        float blend = finger == 0 ? 0.022f : 0.009f;
        hand = scrim_min(hand, scrim_form_blend(&anatomy->fingers[finger], point, distance, blend));
    }
    return hand;
}

static float leg_distance(const Anatomy *anatomy, ScrimVec3 point) {
    return scrim_form_blend(&anatomy->foot, point, scrim_form_distance(&anatomy->leg, point),
                            0.035f);
}

static float body_distance(const void *context, ScrimVec3 point) {
    const Anatomy *anatomy = context;
    ScrimVec3 left = fold(point);
    if (point.y < 0.6f) {
        return leg_distance(anatomy, left);
    }
    if (left.x > 0.36f) {
        return arm_distance(anatomy, left);
    }
    float distance = scrim_anatomy_trunk(anatomy, point);
    if (point.y < 1.1f) {
        distance = smooth_min(distance, leg_distance(anatomy, left), 0.03f);
    }
    return smooth_min(distance, arm_distance(anatomy, left), 0.025f);
}

Solid scrim_anatomy_solid(const Anatomy *anatomy) {
    return (Solid){body_distance, anatomy};
}

float scrim_anatomy_past_armhole(const Anatomy *anatomy, ScrimVec3 point) {
    if (point.y < 0.7f || (point.y < 1 && point.x < 0.28f)) {
        return -0.1f;
    }
    float past = scrim_anatomy_trunk(anatomy, point) - scrim_form_distance(&anatomy->arm, point);
    return point.x > 0.36f ? 0.1f : scrim_clamp(past, -0.1f, 0.1f);
}
