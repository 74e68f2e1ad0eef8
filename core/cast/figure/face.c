/// The shape of the face at rest.
#include "face.h"

/// Rays are level between these heights, and fan out toward the neck and the crown.
static const float LOW_FAN = -0.072f, HIGH_FAN = 0.04f, AXIS_Z = -0.005f;

static const FormSection SKULLS[][FORM_MAX_SECTIONS] = {
    [SCRIM_FIGURE_WOMAN] = {{-0.128f, 0.010f, 0.066f, 0.020f, 0},
                            {-0.101f, 0.029f, 0.077f, -0.015f, 0},
                            {-0.079f, 0.048f, 0.083f, -0.040f, 0},
                            {-0.056f, 0.059f, 0.088f, -0.062f, 0},
                            {-0.028f, 0.067f, 0.086f, -0.081f, 0},
                            {0.000f, 0.072f, 0.084f, -0.093f, 0},
                            {0.020f, 0.074f, 0.087f, -0.098f, 0},
                            {0.034f, 0.075f, 0.087f, -0.099f, 0}},
    [SCRIM_FIGURE_MAN] = {{-0.134f, 0.018f, 0.072f, 0.015f, 0},
                          {-0.107f, 0.034f, 0.082f, -0.020f, 0},
                          {-0.080f, 0.054f, 0.085f, -0.044f, 0},
                          {-0.056f, 0.063f, 0.089f, -0.064f, 0},
                          {-0.028f, 0.069f, 0.087f, -0.082f, 0},
                          {0.000f, 0.073f, 0.086f, -0.094f, 0},
                          {0.020f, 0.075f, 0.090f, -0.099f, 0},
                          {0.036f, 0.076f, 0.089f, -0.100f, 0}},
};

void scrim_face_shape(Face *face, const Anatomy *anatomy, const ScrimFigureDef *def) {
    *face = (Face){.anatomy = anatomy, .man = def->body == SCRIM_FIGURE_MAN};
    float plump = 0.003f * (def->build - 0.4f);
    face->skull = scrim_form_sweep(SCRIM_AFFINE_IDENTITY, SKULLS[def->body], 0.02f,
                                   by_body(face, 0.084f, 0.082f));
    face->skull.squareness = 0.25f;
    face->skull.taper = by_body(face, 0.05f, 0.07f);
    face->cheek = scrim_form_ellipsoid(
        scrim_vec3(0.031f + plump, by_body(face, -0.033f, -0.032f), 0.05f + plump / 2),
        scrim_vec3(0.026f, 0.029f, by_body(face, 0.028f, 0.026f)));
    face->chin = scrim_form_ellipsoid(
        scrim_vec3(0, by_body(face, -0.0865f, -0.0905f), by_body(face, 0.066f, 0.071f)),
        scrim_vec3(by_body(face, 0.016f, 0.022f), 0.014f, 0.0155f));
    ScrimVec3 tip = {0, by_body(face, -0.0303f, -0.0318f), by_body(face, 0.0968f, 0.1f)};
    face->bridge =
        scrim_form_cone(scrim_vec3(0, 0.002f, by_body(face, 0.074f, 0.0795f)), 0.007f,
                        scrim_vec3(0, tip.y + 0.003f, tip.z - by_body(face, 0.003f, 0.001f)),
                        by_body(face, 0.0064f, 0.0082f));
    float size = by_body(face, 0.9f, 1.08f);
    face->nose_tip =
        scrim_form_ellipsoid(tip, scrim_vec3_scale(scrim_vec3(0.0085f, 0.0072f, 0.0085f), size));
    face->nostril = scrim_form_ellipsoid(
        scrim_vec3(0.0085f * size, tip.y - 0.0022f, 0.0872f * by_body(face, 1, 1.02f)),
        scrim_vec3_scale(scrim_vec3(0.006f, 0.0056f, 0.0075f), size));
}

static float head_distance(const void *context, ScrimVec3 point) {
    const Face *face = context;
    ScrimVec3 left = {sqrtf(point.x * point.x + squared(0.001f)), point.y, point.z};
    float distance = scrim_form_distance(&face->skull, point);
    // The underside of the jaw is a slope from the chin up to the nape.
    float floor = by_body(face, -0.1025f, -0.1065f) +
                  by_body(face, 0.37f, 0.31f) * (0.07f - point.z) +
                  13 * squared(scrim_max(0.02f - point.z, 0));
    distance = smooth_max(distance, 0.85f * (smooth_min(floor, -0.045f, 0.03f) - point.y),
                          by_body(face, 0.028f, 0.018f));
    distance = scrim_form_blend(&face->cheek, left, distance, 0.022f);
    distance = scrim_form_blend(&face->chin, point, distance, 0.014f);
    if (point.z > 0.06f && left.x < 0.05f && fabsf(point.y + 0.02f) < 0.055f) {
        float nose = scrim_form_distance(&face->bridge, point);
        nose = scrim_form_blend(&face->nose_tip, point, nose, 0.006f);
        distance =
            smooth_min(distance, nose, scrim_lerp(0.008f, 0.016f, ramp(-0.04f, -0.02f, point.y)));
        distance = scrim_form_blend(&face->nostril, left, distance, 0.0075f);
    }
    if (point.y < 0) {
        float trunk = scrim_anatomy_trunk(face->anatomy, scrim_vec3_add(point, HEAD_ORIGIN));
        distance = smooth_min(distance, trunk, scrim_lerp(0.03f, 0.014f, ramp(-0.04f, 0, point.z)));
    }
    return distance;
}

Solid scrim_face_solid(const Face *face) {
    return (Solid){head_distance, face};
}

/// From 0 at the eye's inner corner to 1 at its outer.
static float across_eye(float round) {
    return scrim_clamp((round - EYE_INNER) / (EYE_OUTER - EYE_INNER), 0, 1);
}

/// The line through the corners, which tilts up toward the temple.
static float eye_axis(const Face *face, float across) {
    return EYE_LINE + by_body(face, 0.0042f, 0.0022f) * (across - 0.55f);
}

/// Rises from 0 at each end, to 1. With a positive lean, the top is nearer the end.
static float almond(float across, float lean, float roundness) {
    float middle = 2 * (across - lean * across * (1 - across)) - 1;
    float height = 1 - middle * middle;
    return height * (1 + roundness) / (1 + roundness * height);
}

float scrim_face_upper_lid(const Face *face, float round) {
    float across = across_eye(round);
    return eye_axis(face, across) + by_body(face, 0.0093f, 0.0076f) * almond(across, -0.15f, 0.45f);
}

float scrim_face_lower_lid(const Face *face, float round) {
    float across = across_eye(round);
    return eye_axis(face, across) - by_body(face, 0.006f, 0.0049f) * almond(across, 0.35f, 0.3f);
}

float scrim_face_lip_line(const Face *face, float round) {
    float across = scrim_min(round / MOUTH_CORNER, 1);
    return MOUTH_LINE + by_body(face, 0.0019f, 0.0014f) * squared(across) * across -
           0.0006f * bell(across / 0.4f);
}

float scrim_face_upper_lip(const Face *face, float round) {
    float across = round / MOUTH_CORNER;
    float bow =
        ramp(1.25f, 0.2f, across) * ramp(1.02f, 0.85f, across) - 0.1f * bell(across / 0.25f);
    return by_body(face, 0.0064f, 0.0045f) * bow;
}

float scrim_face_lower_lip(const Face *face, float round) {
    float fullness = scrim_max(1 - squared(round / MOUTH_CORNER), 0);
    return by_body(face, 0.0078f, 0.0064f) * fullness * (1.5f - 0.5f * fullness);
}

float scrim_face_lip_relief(const Face *face, ScrimVec2 place) {
    float above = place.y - scrim_face_lip_line(face, place.x), away = fabsf(above);
    float height = 0.0012f + (above > 0 ? scrim_face_upper_lip(face, place.x)
                                        : scrim_face_lower_lip(face, place.x));
    float full = bell(place.x / (1.35f * MOUTH_CORNER)) * by_body(face, 1, 0.75f);
    // Each lip rolls out from the line between them, and then falls away into the face.
    float roll = arch(1 - scrim_min(away / (0.6f * height) + 0.04f, 1));
    float fall = above > 0 ? squared(ramp(height + 0.016f, 0.45f * height, away))
                           : ramp(height + 0.0045f, 0.35f * height, away);
    float lips = full * fall * (0.0012f + (above > 0 ? 0.0034f : 0.0032f) * roll);
    float philtrum = 0.0006f * spot(place, 0, MOUTH_LINE + 0.011f, 0.0045f, 0.01f);
    float corner = 0.001f * spot(place, MOUTH_CORNER, scrim_face_lip_line(face, MOUTH_CORNER),
                                 0.006f, 0.0065f);
    return lips - philtrum - corner;
}

/// Broad swells and hollows, which are easier to place on the chart than in space.
static float modelling(const Face *face, ScrimVec2 place) {
    return -by_body(face, 0.0038f, 0.0042f) * spot(place, 0.029f, 0.001f, 0.032f, 0.027f) -
           0.0012f * spot(place, 0.056f, 0.001f, 0.022f, 0.022f) +
           by_body(face, 0.0002f, 0.0014f) * spot(place, 0.031f, 0.019f, 0.031f, 0.016f) +
           0.002f * spot(place, 0, MOUTH_LINE + 0.002f, 0.036f, 0.028f) -
           0.001f * spot(place, 0, MOUTH_LINE - 0.016f, 0.024f, 0.011f);
}

/// Draws the skin near the eye onto the eyeball, so that the lids lie on it.
static float lay_on_eye(const Face *face, ScrimVec2 place, ScrimVec3 origin, ScrimVec3 outward,
                        float radius) {
    float above = place.y - scrim_face_upper_lid(face, place.x);
    float below = scrim_face_lower_lid(face, place.x) - place.y;
    float beside = scrim_max(scrim_max(EYE_INNER + 0.003f - place.x, place.x - EYE_OUTER), 0);
    float gap = sqrtf(squared(scrim_max(scrim_max(above * 0.85f, below), 0)) + squared(beside));
    if (gap > 0.012f) {
        return radius;
    }
    ScrimVec3 offset = scrim_vec3_subtract(EYE_CENTRE, origin);
    float middle = scrim_vec3_dot(offset, outward);
    float miss = scrim_vec3_dot(offset, offset) - middle * middle;
    // A paraboloid takes over from the sphere toward its edge, where that gets too steep.
    float lid = EYE_RADIUS + LID_THICKNESS, share = miss / (lid * lid);
    float height = share < 0.6f ? sqrtf(1 - share) : 0.6325f - 0.79f * (share - 0.6f);
    float covering = middle + lid * height;
    return scrim_lerp(smooth_max(radius, covering - 0.0007f, 0.003f), covering,
                      squared(ramp(0.012f, -0.001f, gap)));
}

float scrim_face_neck_seam(const Face *face, float round) {
    const ScrimVec3 origin = {0, NECK_SEAM - 0.005f - HEAD_ORIGIN.y, AXIS_Z};
    ScrimVec3 way = {sine(round / CHART_RADIUS), 0, cosine(round / CHART_RADIUS)};
    float radius = scrim_solid_exit(scrim_face_solid(face), origin, way, 0.125f);
    return LOW_FAN - CHART_RADIUS * (float)scrim_atan2(LOW_FAN - origin.y, radius);
}

ScrimVec3 scrim_face_point(const Face *face, ScrimVec2 place, ScrimVec3 *outward) {
    ScrimVec3 origin = {0, scrim_clamp(place.y, LOW_FAN, HIGH_FAN), AXIS_Z};
    float rise = (place.y - origin.y) / CHART_RADIUS, turn = place.x / CHART_RADIUS;
    float level = rise == 0 ? 1 : cosine(rise);
    *outward = scrim_vec3(level * sine(turn), rise == 0 ? 0 : sine(rise), level * cosine(turn));
    float radius =
        scrim_solid_exit(scrim_face_solid(face), origin, *outward, rise < -0.7f ? 0.09f : 0.125f);
    radius = lay_on_eye(face, place, origin, *outward, radius + modelling(face, place));
    return scrim_vec3_add_scaled(origin, *outward, radius);
}
