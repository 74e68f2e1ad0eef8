/// What moves with the skin of the face but is not skin: lashes, teeth and the inside of the mouth.
#include "face.h"

enum { LID_STEPS = 16, MOUTH_STEPS = 10, TOOTH_COUNT = 6 };

static ScrimVec3 lid_point(const Face *face, const Expression *expression, float across,
                           float above, bool is_upper) {
    float round = scrim_lerp(EYE_INNER, EYE_OUTER, across);
    float height = is_upper ? scrim_face_upper_lid(face, round) : scrim_face_lower_lid(face, round);
    return scrim_face_move(face, expression, (ScrimVec2){round, height + above}, is_upper, NULL);
}

static ScrimVec3 on_eye(ScrimVec3 point, float gap) {
    ScrimVec3 way = scrim_vec3_normalize(scrim_vec3_subtract(point, EYE_CENTRE), point);
    return scrim_vec3_add_scaled(EYE_CENTRE, way, EYE_RADIUS + gap);
}

/// The upper lashes, as one wedge that sweeps out to a point at the corner of the eye.
static void add_lashes(Shell *shell, const Face *face, const Expression *expression,
                       const ScrimFigureDef *def) {
    ScrimVec3 dark = scrim_vec3_lerp(scrim_vec3(0.01f, 0.005f, 0.005f), def->hair_color, 0.06f);
    ScrimVec3 duct = scrim_vec3_multiply(def->skin, scrim_vec3(0.5f, 0.25f, 0.25f));
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column <= LID_STEPS; column++) {
            float across = (float)column / LID_STEPS,
                  wing = ramp(0.6f, 1.1f, across) * by_body(face, 1, 0);
            float size =
                ramp(-0.1f, 0.7f, across) * by_body(face, 1, 0.5f * ramp(1.15f, 0.8f, across));
            float above = row == 3 ? 0.0012f * size + 0.001f * wing : 0;
            ScrimVec3 point = lid_point(face, expression, across, above, true);
            ScrimVec3 out = scrim_vec3_normalize(scrim_vec3_subtract(point, EYE_CENTRE), point);
            ScrimVec3 sweep = {0.0012f * across + 0.0028f * wing,
                               0.0016f + 0.001f * wing - 0.0045f * expression->blink,
                               0.003f - 0.002f * wing};
            point = row == 0 ? on_eye(point, 0.0001f) : scrim_vec3_add_scaled(point, out, 0.0002f);
            point.y -= row < 2 ? 0.0002f : 0;
            point = scrim_vec3_add_scaled(point, sweep, row == 2 ? size : 0);
            ScrimVec3 color = scrim_vec3_lerp(duct, dark, ramp(0, 0.14f, across));
            scrim_shell_add_vertex(shell, (ShellVertex){.position = point, .color = color});
        }
    }
    scrim_shell_join_grid(shell, LID_STEPS + 1, 4, false);
}

/// A pouch behind the lips, from the lower round to the upper.
static void add_mouth(Shell *shell, const Face *face, const Expression *expression) {
    // How far back from the lip, how far up or down, and how light.
    static const ScrimVec3 PROFILE[] = {
        {0.004f, 0, 0.9f},     {0.009f, 0.008f, 0.6f}, {0.015f, 0.009f, 0.5f},
        {0.018f, 0.001f, 1},   {0.035f, 0, 0.4f},      {0.045f, 0, 0.1f},
        {0.040f, 0.01f, 0.1f}, {0.007f, 0.009f, 0.3f}, {0.004f, 0, 0.7f}};
    for (int row = 0; row < SCRIM_COUNT(PROFILE); row++) {
        for (int column = 0; column <= MOUTH_STEPS + 1; column++) {
            bool is_upper = row > 5, is_end = column > MOUTH_STEPS;
            float round = MOUTH_CORNER * scrim_min((float)column / MOUTH_STEPS, 1);
            ScrimVec2 place = {round, scrim_face_lip_line(face, round)};
            ScrimVec3 point = scrim_face_move(face, expression, place, is_upper, NULL);
            bool is_lip = row == 0 || row + 1 == SCRIM_COUNT(PROFILE);
            point.z -= is_end ? 0.004f : PROFILE[row].x + (is_lip ? 0 : expression->pout);
            point.y += is_end ? 0 : is_upper ? PROFILE[row].y : -PROFILE[row].y;
            point.x *= is_lip ? 1 : 1.08f;
            ScrimVec3 color =
                scrim_vec3_scale(scrim_vec3(0.26f, 0.045f, 0.05f), is_end ? 0.2f : PROFILE[row].z);
            scrim_shell_add_vertex(shell, (ShellVertex){.position = point, .color = color});
        }
    }
    scrim_shell_join_grid(shell, MOUTH_STEPS + 2, SCRIM_COUNT(PROFILE), false);
}

/// One smooth band, faintly scalloped, which darkens toward the back of the mouth.
static void add_teeth(Shell *shell, const Face *face, const Expression *expression, bool is_upper) {
    const int columns = 3 * TOOTH_COUNT + 1;
    ScrimVec3 outward, front = scrim_face_point(face, (ScrimVec2){0, MOUTH_LINE}, &outward);
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < columns; column++) {
            float across = (float)column / (float)(columns - 1), gap = column % 3 == 0 ? 1 : 0;
            float bite = is_upper ? -0.0034f + 0.00012f * gap + 0.0035f * across * across : 0.0006f;
            // Pursed lips hide the teeth.
            bite += (is_upper ? 0.4f : -0.7f) * expression->pout;
            float root = is_upper ? 0.008f : -0.01f;
            ScrimVec3 point = {0.023f * sine(1.3f * across),
                               MOUTH_LINE + (row == is_upper ? root : bite),
                               front.z - (is_upper ? 0.0032f : 0.007f) - 0.022f * across * across};
            point = scrim_vec3_add_scaled(point, scrim_face_jaw_motion(expression, point),
                                          is_upper ? 0 : 1.1f);
            float light =
                scrim_lerp(is_upper ? 1 : 0.55f, 0.35f, across * across) * (1 - 0.08f * gap);
            scrim_shell_add_vertex(shell, (ShellVertex){.position = point,
                                                        .color = scrim_vec3_scale(
                                                            scrim_vec3(1, 0.95f, 0.88f), light)});
        }
    }
    scrim_shell_join_grid(shell, columns, 2, false);
}

Shell scrim_face_features(const Face *face, const Expression *expression,
                          const ScrimFigureDef *def) {
    Shell shell = {0};
    add_lashes(&shell, face, expression, def);
    add_mouth(&shell, face, expression);
    add_teeth(&shell, face, expression, true);
    add_teeth(&shell, face, expression, false);
    scrim_shell_smooth(&shell);
    return shell;
}

Shell scrim_face_lid_shadow(const Face *face, const Expression *expression) {
    // The share of the way from the lower lid to the upper, and how dark it is there.
    static const ScrimVec2 PROFILE[] = {{0, 0.25f},     {0.14f, 0},    {0.35f, 0},
                                        {0.58f, 0.04f}, {0.8f, 0.36f}, {1, 0.8f}};
    Shell shell = {0};
    for (int row = 0; row < SCRIM_COUNT(PROFILE); row++) {
        for (int column = 0; column <= LID_STEPS; column++) {
            float across = (float)column / LID_STEPS;
            ScrimVec3 point =
                scrim_vec3_lerp(lid_point(face, expression, across, 0, false),
                                lid_point(face, expression, across, 0, true), PROFILE[row].x);
            float corner = 0.6f * scrim_max(ramp(0.25f, 0, across), ramp(0.72f, 1.05f, across));
            scrim_shell_add_vertex(&shell,
                                   (ShellVertex){.position = on_eye(point, 0.0005f),
                                                 .color = {0.07f, 0.025f, 0.025f},
                                                 .clearness = (1 - PROFILE[row].y) * (1 - corner)});
        }
    }
    scrim_shell_join_grid(&shell, LID_STEPS + 1, SCRIM_COUNT(PROFILE), false);
    scrim_shell_smooth(&shell);
    return shell;
}
