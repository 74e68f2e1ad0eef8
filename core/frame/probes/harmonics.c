#include <scrim/frame/harmonics.h>

/// How many normals are tried in the search for negative light.
enum { TRIED_NORMALS = 64 };

static void evaluate(ScrimVec3 n, float values[SCRIM_HARMONICS]) {
    values[0] = 1;
    values[1] = n.x;
    values[2] = n.y;
    values[3] = n.z;
    values[4] = n.x * n.y;
    values[5] = n.y * n.z;
    values[6] = n.z * n.x;
    values[7] = n.x * n.x - n.z * n.z;
    values[8] = 3 * n.y * n.y - 1;
}

void scrim_harmonics_of_ray(ScrimVec3 direction, int count, float shares[SCRIM_HARMONICS]) {
    // One over each term's mean square, times what a matte surface keeps of its band: 1, 2/3 and
    // 1/4 (Ramamoorthi and Hanrahan, "An efficient representation for irradiance environment
    // maps").
    static const float SCALES[SCRIM_HARMONICS] = {1,     2,     2,       2,      3.75f,
                                                  3.75f, 3.75f, 0.9375f, 0.3125f};
    evaluate(direction, shares);
    for (int term = 0; term < SCRIM_HARMONICS; term++) {
        shares[term] *= SCALES[term] / (float)count;
    }
}

ScrimVec3 scrim_harmonics_light(const ScrimHarmonics *harmonics, ScrimVec3 normal) {
    float values[SCRIM_HARMONICS];
    evaluate(normal, values);
    ScrimVec3 light = {0};
    for (int term = 0; term < SCRIM_HARMONICS; term++) {
        light = scrim_vec3_add_scaled(light, harmonics->terms[term], values[term]);
    }
    return light;
}

void scrim_harmonics_add(ScrimHarmonics *sum, const ScrimHarmonics *harmonics, float share) {
    for (int term = 0; term < SCRIM_HARMONICS; term++) {
        sum->terms[term] = scrim_vec3_add_scaled(sum->terms[term], harmonics->terms[term], share);
    }
}

/// The share of the way from a sharp value to a soft one at which it reaches zero.
static float share_to_lift(float sharp, float soft) {
    return sharp < 0 && soft > sharp ? sharp / (sharp - soft) : 0;
}

void scrim_harmonics_soften(ScrimHarmonics *harmonics) {
    // With these factors a ray's light is the square of 1 plus a cosine, which is never negative.
    ScrimHarmonics soft = *harmonics;
    for (int term = 1; term < SCRIM_HARMONICS; term++) {
        soft.terms[term] = scrim_vec3_scale(soft.terms[term], term < 4 ? 0.75f : 0.4f);
    }
    float share = 0;
    for (int index = 0; index < TRIED_NORMALS; index++) {
        ScrimVec3 normal = scrim_even_direction(index, TRIED_NORMALS);
        ScrimVec3 from = scrim_harmonics_light(harmonics, normal);
        if (from.x < 0 || from.y < 0 || from.z < 0) {
            ScrimVec3 to = scrim_harmonics_light(&soft, normal);
            share = scrim_max(scrim_max(share, share_to_lift(from.x, to.x)),
                              scrim_max(share_to_lift(from.y, to.y), share_to_lift(from.z, to.z)));
        }
    }
    for (int term = 1; term < SCRIM_HARMONICS; term++) {
        harmonics->terms[term] =
            scrim_vec3_lerp(harmonics->terms[term], soft.terms[term], scrim_min(share, 1));
    }
}

// Each axis gives the mean of its sides by the square of the normal's part along it, and half of
// their difference by that part itself.
ScrimHarmonics scrim_harmonics_of_sides(const ScrimVec3 axes[3], const ScrimVec3 sides[6]) {
    static const float OF_SQUARE[SCRIM_HARMONICS] = {1.0f / 3, 0, 0, 0, 2, 2, 2, 0.5f, 1.0f / 6};
    ScrimHarmonics harmonics = {0};
    for (int axis = 0; axis < 3; axis++, sides += 2) {
        ScrimVec3 mean = scrim_vec3_lerp(sides[0], sides[1], 0.5f);
        ScrimVec3 slope = scrim_vec3_subtract(sides[0], mean);
        float values[SCRIM_HARMONICS];
        evaluate(axes[axis], values);
        for (int term = 0; term < SCRIM_HARMONICS; term++) {
            bool is_linear = OF_SQUARE[term] == 0;
            harmonics.terms[term] =
                scrim_vec3_add_scaled(harmonics.terms[term], is_linear ? slope : mean,
                                      values[term] * (is_linear ? 1 : OF_SQUARE[term]));
        }
    }
    return harmonics;
}

// A spiral from the top, which turns by the golden angle at each step.
ScrimVec3 scrim_even_direction(int index, int count) {
    float height = 1 - (2 * (float)index + 1) / (float)count;
    float radius = sqrtf(1 - height * height), angle = 2.39996323f * (float)index;
    return scrim_vec3(radius * cosf(angle), height, radius * sinf(angle));
}
