/// How the skin of the face moves: it slides over the chart, and then the jaw carries it.
#include "face.h"

static float slide_lids(const Face *face, const Expression *expression, ScrimVec2 place,
                        bool is_upper) {
    float upper = scrim_face_upper_lid(face, place.x), lower = scrim_face_lower_lid(face, place.x);
    if (is_upper) {
        return -(upper - lower) * LID_MEETING * expression->blink *
               ramp(0.0048f, 0, place.y - upper);
    }
    float share = expression->squint + (1 - LID_MEETING) * expression->blink;
    return (upper - lower) * share * ramp(0.016f, 0, lower - place.y);
}

static ScrimVec2 slide_brow(const Face *face, const Expression *expression, ScrimVec2 place) {
    float above_lid = place.y - scrim_face_upper_lid(face, place.x);
    float hold = ramp(0.001f, 0.013f, above_lid) * ramp(0.07f, 0.026f, place.y) *
                 ramp(0.085f, 0.055f, place.x);
    float lift =
        scrim_lerp(expression->inner_brow, expression->outer_brow, ramp(0.006f, 0.052f, place.x));
    float inward = expression->frown * ramp(0, 0.014f, place.x) * ramp(0.06f, 0.02f, place.x);
    return (ScrimVec2){-inward * hold, lift * hold};
}

/// From 1 in the middle of the lips to 0 at their corners. It spreads and softens away from them.
static float parting(float round, float above) {
    float away = fabsf(above), open = arch(round / (MOUTH_CORNER + 1.3f * away));
    return scrim_lerp(open * (0.35f + 0.65f * open), squared(open * open), ramp(0, 0.012f, away));
}

static ScrimVec2 slide_mouth(const Expression *expression, ScrimVec2 place, float above,
                             bool is_upper) {
    float across = place.x / MOUTH_CORNER;
    float hold = bell(above / (above > 0 ? 0.055f : 0.04f)) * ramp(0.075f, 0.018f, place.x);
    // The nose stays where it is.
    hold *= 1 - ramp(0.008f, 0.022f, above) * ramp(0.028f, 0.008f, place.x);
    float corner = smooth_min(across, 1.1f, 0.5f);
    float lift = expression->smile * corner * corner * hold;
    if (is_upper) {
        lift += expression->bare * parting(place.x, above) * ramp(0.026f, 0, above);
    }
    return (ScrimVec2){expression->spread * corner * hold, lift};
}

ScrimVec3 scrim_face_jaw_motion(const Expression *expression, ScrimVec3 point) {
    // A small turn about a hinge in front of the ears.
    return scrim_vec3_scale(scrim_vec3(0, -point.z, 0.7f * (point.y + 0.035f)),
                            expression->jaw / CHART_RADIUS);
}

ScrimVec3 scrim_face_move(const Face *face, const Expression *expression, ScrimVec2 place,
                          bool is_upper, const ScrimVec3 *resting) {
    bool is_near_eye = place.y > (EYE_LINE + MOUTH_LINE) / 2;
    bool is_over_mouth = is_near_eye || is_upper;
    float above = place.y - scrim_face_lip_line(face, place.x);
    ScrimVec2 brow = slide_brow(face, expression, place);
    ScrimVec2 mouth = slide_mouth(expression, place, above, is_over_mouth);
    ScrimVec2 slid = {place.x + brow.x + mouth.x, place.y + brow.y + mouth.y};
    slid.y += is_near_eye ? slide_lids(face, expression, place, is_upper) : 0;

    ScrimVec3 point;
    if (resting && slid.x == place.x && slid.y == place.y) {
        point = *resting;
    } else {
        ScrimVec3 outward, skin = scrim_face_point(face, slid, &outward);
        // A smile rounds the cheek, and draws the corner of the mouth in beneath it.
        float cheek = scrim_max(expression->smile, 0) *
                      (0.6f * spot(place, 0.036f, -0.036f, 0.026f, 0.026f) -
                       0.3f * spot(place, MOUTH_CORNER, MOUTH_LINE, 0.014f, 0.014f));
        point = scrim_vec3_add_scaled(skin, outward, scrim_face_lip_relief(face, place) + cheek);
    }
    point.z += expression->pout * spot(place, 0, MOUTH_LINE, 0.045f, 0.026f);

    float carried =
        scrim_lerp(ramp(0.03f, -0.028f, above), is_over_mouth ? 0 : 1, parting(place.x, above)) *
        ramp(0.13f, 0.03f, place.x) * ramp(-0.15f, -0.108f, place.y);
    return scrim_vec3_add_scaled(point, scrim_face_jaw_motion(expression, point), carried);
}
